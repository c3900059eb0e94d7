//! WAV, MP3 and FLAC files, and Ogg files of Vorbis or Opus, chained or not.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = footlight_audio::Music::parse("a", bytes);
    let _ = footlight_audio::Sound::parse("a", bytes);
});
