//! Prefabs, with the engine's components in them.
#![no_main]

use footlight_core::{Handle, MemoryFiles};
use footlight_prefab::Prefab;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The entries of a crate that nothing names are not linked.
    let _ = footlight_ui::Panel;
    let files = MemoryFiles::default().with("a.prefab", bytes).with("b.prefab", "(tag: \"b\")");
    if let Err(error) = Handle::<Prefab>::load_from(files, "a.prefab") {
        assert!(error.to_string().contains("a.prefab"), "{error}");
    }
});
