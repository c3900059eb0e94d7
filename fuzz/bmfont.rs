//! BMFont and FontBuilder files.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = footlight_formats::bmfont::BmFont::parse("a", bytes);
});
