//! Aseprite files.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ =
        footlight_formats::aseprite::Aseprite::parse("a", bytes).and_then(|file| file.into_atlas());
});
