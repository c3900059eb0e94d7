//! Sound files, sound and damaged. What is played is tested through the facade.

mod compressed;
mod corpus;
mod ogg;
mod wav;

use footlight_audio::{Music, Sound};
use std::f32::consts::TAU;

/// How strong `hertz` is in one `side` of `sound`.
fn strength(sound: &Sound, side: usize, hertz: f32) -> f32 {
    let samples = sound.samples().iter().skip(side).step_by(sound.channels().min(2).into());
    let (x, y) = samples.enumerate().fold((0.0, 0.0), |(x, y), (frame, sample)| {
        let (sin, cos) = (TAU * hertz * frame as f32 / sound.rate() as f32).sin_cos();
        (x + sample * cos, y + sample * sin)
    });
    2.0 * f32::hypot(x, y) / sound.frames() as f32
}

/// Why neither kind of asset takes `bytes`.
#[track_caller]
fn refusal(bytes: &[u8]) -> String {
    assert!(Music::parse("bad.snd", bytes).unwrap_err().to_string().starts_with("bad.snd: "));
    let error = Sound::parse("bad.snd", bytes).unwrap_err().to_string();
    assert!(error.starts_with("bad.snd: "), "{error}");
    error
}

/// Damages `bytes` in many ways, each of which must load whole or be refused by name, with no
/// panic caught on the way. `mend` can put checksums right, so that damage gets further.
fn survives_damage(bytes: &[u8], mend: impl Fn(&mut [u8])) {
    let rounds = std::env::var("DAMAGE_ROUNDS").map_or(120, |rounds| rounds.parse().unwrap());
    let mut rng = fastrand::Rng::with_seed(bytes.len() as u64);
    for _ in 0..rounds {
        let mut bytes = bytes.to_vec();
        for _ in 0..rng.u32(1..4) {
            let reach = if rng.bool() { bytes.len().min(80) } else { bytes.len() };
            let any = rng.u8(..);
            bytes[rng.usize(..reach)] = rng.choice([0, 0xff, any]).unwrap();
        }
        mend(&mut bytes);
        match Sound::parse("damaged", &bytes) {
            Ok(sound) => {
                let width = u64::from(sound.channels().min(2));
                assert_eq!(sound.samples().len() as u64, sound.frames() * width);
                assert!(sound.samples().iter().all(|sample| sample.is_finite()));
            }
            Err(error) => {
                let error = error.to_string();
                assert!(error.starts_with("damaged: ") && !error.contains("stopped"), "{error}");
            }
        }
    }
}

#[test]
fn a_sound_can_be_made_from_samples() {
    let sound = Sound::from_samples(8000, 2, &[0.5, -0.5, f32::NAN, 1.0]).unwrap();
    assert_eq!((sound.frames(), sound.duration()), (2, 0.00025));
    assert_eq!(sound.samples(), [0.5, -0.5, 0.0, 1.0]);
    for (rate, channels, samples) in [(0, 1, 1), (8000, 0, 1), (8000, 1, 0), (8000, 2, 3)] {
        assert!(Sound::from_samples(rate, channels, &vec![0.0; samples]).is_err());
    }
}

#[test]
fn what_is_not_a_supported_sound_is_named() {
    for (bytes, cause) in [
        (&b""[..], "the file is empty"),
        (b"\x89PNG\r\n\x1a\n", "not a WAV, Ogg Vorbis, MP3 or FLAC"),
        (b"RIFF\0\0\0\0WEBP", "not a WAV"),
        (b"ID3\x03\0\0\0\0\x7f\x7f", "cut short"),
        (b"FORM\0\0\0\0AIFF", "AIFF is not supported"),
        (b"\0\0\0\x20ftypM4A ", "M4A is not supported"),
    ] {
        assert!(refusal(bytes).contains(cause), "{}", refusal(bytes));
    }
}
