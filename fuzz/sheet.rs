//! Sprite sheets' JSON.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = footlight_formats::sheet::parse("a", bytes, |_| Ok::<_, String>(bytes.to_vec()));
});
