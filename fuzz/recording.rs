//! Scripts and replays, and their conversion.
#![no_main]

use footlight_core::Recording;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(recording) = Recording::parse("a", bytes) {
        Recording::parse("a", &recording.to_replay()).expect("a converted replay can be read");
        let _ = recording.to_script();
    }
});
