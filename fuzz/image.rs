//! PNG, JPEG, GIF and WebP files, still and animated.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = footlight_formats::image::decode("a", bytes);
    if let Ok(Some(animated)) = footlight_formats::image::Animated::parse("a", bytes) {
        let _ = animated.into_atlas();
    }
});
