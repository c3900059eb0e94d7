//! WAV, Ogg Vorbis, MP3 and FLAC files.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = footlight_audio::Music::parse("a", bytes);
    let _ = footlight_audio::Sound::parse("a", bytes);
});
