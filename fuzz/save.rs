//! Saves. With `checksum: off`, the fuzzer reaches all that comes after the checksum.
#![no_main]

use footlight_save::Slot;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for head in [&b""[..], b"footlight save 1\nchecksum: off\n", b"footlight save 2\nchecksum: off\n"] {
        if let Err(error) = Slot::parse("a.save", &[head, bytes].concat()) {
            assert!(error.to_string().contains("a.save"), "{error}");
        }
    }
});
