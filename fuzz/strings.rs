//! Fluent files, and each of their messages.
#![no_main]

use footlight_ui::{Strings, tr};

libfuzzer_sys::fuzz_target!(
    // The fuzzer's own hook aborts at any panic, also at those of the library that `Strings` catches.
    // One that is not caught still aborts.
    init: drop(std::panic::take_hook()),
    |bytes: &[u8]| {
        let Ok(strings) = Strings::parse("pl.ftl", bytes) else { return };
        assert_eq!(strings.languages().count(), 1);
        let text = String::from_utf8_lossy(bytes);
        for (key, _) in text.lines().filter_map(|line| line.split_once('=')).take(50) {
            let words = tr(key.trim().to_owned()).arg("count", 3).arg("n", -0.5).arg("action", "é");
            strings.translate("pl", &words.or(""));
        }
    }
);
