//! Ogg Vorbis, MP3 and FLAC. The `tones` files have 10,007 frames at 16 kHz: 440 Hz at half level on
//! the left, and 1 kHz at a quarter on the right.

use crate::{refusal, strength, survives_damage};
use footlight_audio::{Music, Sound};
use std::f32::consts::TAU;

const OGG: &[u8] = include_bytes!("files/tones.ogg");
const MP3: &[u8] = include_bytes!("files/tones.mp3");
const FLAC: &[u8] = include_bytes!("files/tones.flac");

#[test]
fn each_format_gives_what_was_encoded_with_no_delay_or_padding() {
    for (bytes, tolerance) in [(FLAC, 0.0005), (OGG, 0.02), (MP3, 0.03)] {
        let (sound, music) = (Sound::parse("a", bytes).unwrap(), Music::parse("a", bytes).unwrap());
        assert_eq!((sound.frames(), sound.rate(), sound.channels()), (10_007, 16_000, 2));
        assert_eq!((music.frames(), music.rate(), music.channels()), (10_007, 16_000, 2));
        let errors = sound.samples().chunks(2).enumerate().map(|(frame, sides)| {
            let tone = |hertz: f32| (TAU * hertz * frame as f32 / 16_000.0).sin();
            (sides[0] - tone(440.0) / 2.0).abs().max((sides[1] - tone(1000.0) / 4.0).abs())
        });
        let error = errors.sum::<f32>() / 10_007.0;
        assert!(error < tolerance, "{error}");
    }
}

#[test]
fn an_mp3_with_no_length_in_it_keeps_every_packet() {
    let sound = Sound::parse("a", include_bytes!("files/headerless.mp3")).unwrap();
    assert!((10_007 + 1105..10_007 + 2304).contains(&sound.frames()), "{sound:?}");
}

#[test]
fn loop_comments_are_read() {
    for bytes in [OGG, FLAC] {
        assert_eq!(Music::parse("a", bytes).unwrap().loop_points(), Some(3001..7001));
    }
}

#[test]
fn surround_sound_keeps_its_sides() {
    for bytes in [&include_bytes!("files/surround.ogg")[..], include_bytes!("files/surround.flac")]
    {
        let sound = Sound::parse("a", bytes).unwrap();
        assert_eq!(sound.channels(), 6);
        // Front left and right, centre, low frequencies, rear left and right, each at half level.
        let (front, other) = (0.207, 0.146);
        let expected = [[front, 0.], [0., front], [other; 2], [0.; 2], [other, 0.], [0., other]];
        for (hertz, sides) in [200., 400., 600., 50., 1000., 1200.].into_iter().zip(expected) {
            let found = [0, 1].map(|side| strength(&sound, side, hertz));
            assert!(
                (0..2).all(|side| (found[side] - sides[side]).abs() < 0.02),
                "{hertz} {found:?}"
            );
        }
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    for bytes in [OGG, MP3, FLAC] {
        (1..bytes.len() * 2 / 3).step_by(97).for_each(|length| _ = refusal(&bytes[..length]));
        assert!(refusal(&bytes[..bytes.len() * 2 / 3]).contains("cut short"));
    }
}

#[test]
fn an_absurd_length_is_refused_from_the_header() {
    let mut bytes = FLAC.to_vec();
    bytes[22] = 0x7f;
    let error = Sound::parse("long.flac", &bytes).unwrap_err().to_string();
    assert!(error.contains("too long") && error.contains("`Music`"), "{error}");
    bytes[21] |= 0xf;
    assert!(refusal(&bytes).contains("too long"));
}

#[test]
fn damage_never_panics() {
    survives_damage(MP3, |_| {});
    survives_damage(FLAC, |_| {});
    crate::ogg::survives_damage(OGG);
}

#[test]
fn an_mp3_is_found_after_stray_bytes_or_inside_a_wav() {
    let clean = Sound::parse("a", MP3).unwrap();
    let frames = &MP3[MP3.iter().position(|&byte| byte == 0xff).unwrap()..];
    let format =
        b"RIFF\xff\xff\xff\xffWAVEfmt \x10\0\0\0\x55\0\x02\0\x80\x3e\0\0\0\0\0\0\x01\0\0\0";
    let wav = [&format[..], b"data\xff\xff\xff\xff"].concat();
    for before in [&b"ID3\x03\0\0\0\0\0\x01\0stray \xff\xfb\x90"[..], &wav] {
        assert!(
            Sound::parse("a", &[before, frames].concat()).unwrap().samples() == clean.samples()
        );
    }
    assert!(Sound::parse("a", &frames[frames.len() / 4 + 1..]).unwrap().frames() > 5000);
}

#[test]
fn joined_mp3s_are_both_heard() {
    let sound = Sound::parse("a", &MP3.repeat(2)).unwrap();
    assert!((20_014..23_000).contains(&sound.frames()), "{sound:?}");
    assert!(sound.samples()[34_000..36_000].iter().any(|sample| *sample > 0.4));
}

#[test]
fn other_kinds_of_mpeg_audio_are_named() {
    assert!(refusal(b"\xff\xfd\x90\0\0\0").contains("layers I and II"));
    assert!(refusal(b"\xff\xfb\0\0\0\0").contains("free-format"));
}
