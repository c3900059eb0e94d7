//! INI files, and what is written to them.
#![no_main]

use footlight_formats::ini::Ini;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut ini, _) = Ini::salvage("a", bytes);
    let end = String::from_utf8_lossy(&bytes[bytes.len().saturating_sub(16)..]);
    for (name, value) in [("game.name", "Zoë; #1"), (&end, &end)] {
        if ini.set(name, value).is_ok() {
            let again = Ini::parse("a", &ini.to_bytes()).expect("what was written can be read");
            assert_eq!(again.text(name), Some(value));
        }
    }
});
