//! INI files, and what is written to them.
#![no_main]

use footlight_formats::ini::Ini;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(mut ini) = Ini::parse("a", bytes) else { return };
    if ini.set("game.name", "Zoë; #1").is_ok() {
        let again = Ini::parse("a", &ini.to_bytes()).expect("what was written can be read");
        assert_eq!(again.text("game.name"), Some("Zoë; #1"));
    }
});
