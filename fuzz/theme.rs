//! Themes, in RON and in JSON.
#![no_main]

use footlight_ui::Theme;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["a.ron", "a.json"] {
        if let Err(error) = Theme::parse(name, bytes) {
            assert!(error.to_string().contains(name), "{error}");
        }
    }
});
