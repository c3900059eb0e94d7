//! RON as descriptions read it, and a whole game in that.
#![no_main]

use footlight_core::LoadedGame;
use footlight_describe::{Raw, Types};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The entries of a crate that nothing names are not linked.
    let _ = footlight_ui::Panel;
    let Ok(raw) = Raw::parse(text.to_owned()) else { return };
    for description in Types::default().all() {
        if let Ok(Some(value)) = raw.with(&mut |piece| description.read(piece)) {
            let _ = description.text(&*value);
        }
    }
    if let Err(error) = LoadedGame::read("a.save", text.to_owned()) {
        assert!(error.to_string().contains("a.save"), "{error}");
    }
});
