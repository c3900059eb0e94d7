//! Files that real programs wrote.

use footlight_audio::{Music, Sound};
use std::fs;
use std::path::PathBuf;

fn folder() -> PathBuf {
    let default = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    std::env::var_os("FOOTLIGHT_CORPUS").map_or_else(default, PathBuf::from).join("audio")
}

fn load(path: &str) -> Sound {
    Sound::parse(path, &fs::read(folder().join(path)).unwrap()).unwrap()
}

/// 1 for the same wave in step, and near 0 for unrelated ones.
fn likeness(a: &Sound, b: &Sound) -> f32 {
    let dot = |a: &Sound, b: &Sound| a.samples().iter().zip(b.samples()).map(|(a, b)| a * b).sum();
    let (ab, aa, bb): (f32, f32, f32) = (dot(a, b), dot(a, a), dot(b, b));
    ab / (aa * bb).sqrt()
}

#[test]
#[ignore = "needs the corpus"]
fn every_corpus_sound_loads_as_both_kinds() {
    let folders = fs::read_dir(folder()).unwrap();
    let files = folders.flat_map(|folder| fs::read_dir(folder.unwrap().path()).unwrap());
    let mut count = 0;
    for path in files.map(|file| file.unwrap().path()) {
        if path.extension().is_some_and(|it| ["wav", "ogg", "mp3", "flac"].iter().any(|e| it == *e))
        {
            let (name, bytes) = (path.to_string_lossy(), fs::read(&path).unwrap());
            let sound = Sound::parse(&name, &bytes).unwrap();
            assert_eq!(Music::parse(&name, &bytes).unwrap().frames(), sound.frames(), "{name}");
            assert!(sound.samples().iter().any(|&sample| sample != 0.0), "{name}");
            count += 1;
        }
    }
    assert!(count >= 28, "{count}");
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_wavs_have_their_stated_samples() {
    let cases: [(&str, i32, &[f32]); 6] = [
        ("pcmwaveformat-8bit-44100Hz-mono", 7, &[19., -53., 89., -127.]),
        ("pcmwaveformat-16bit-44100Hz-mono", 15, &[2., -3., 5., -7.]),
        ("waveformatex-16bit-44100Hz-stereo", 15, &[2., -3., 5., -7., 11., -13., 17., -19.]),
        ("waveformatex-ieeefloat-44100Hz-mono", 0, &[2., 3., -16411., 1019.]),
        ("waveformatextensible-24bit-192kHz-mono", 23, &[-17., 4194319., -6291437., 8355817.]),
        ("waveformatextensible-32bit-48kHz-stereo", 31, &[19., -229373., 33587161., -2147483497.]),
    ];
    for (name, bits, expected) in cases {
        let expected: Vec<_> = expected.iter().map(|value| value / 2f32.powi(bits)).collect();
        assert_eq!(load(&format!("hound/{name}.wav")).samples(), expected, "{name}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn one_corpus_sound_is_the_same_in_each_format() {
    let wav = load("beep/valid_44100hz_22050_samples.wav");
    for name in ["22050_samples.ogg", "22050_samples_ffmpeg.flac", "x_padded_samples.mp3"] {
        let other = load(&format!("beep/valid_44100hz_{name}"));
        assert_eq!((other.frames(), other.rate()), (22_050, 44_100), "{name}");
        assert!(likeness(&wav, &other) > 0.98, "{name}: {}", likeness(&wav, &other));
    }
    let (ogg, flac) = (load("raylib/target.ogg"), load("raylib/target.flac"));
    assert!(ogg.frames() == flac.frames() && likeness(&ogg, &flac) > 0.9);
    for name in ["16bit.wav", "16bit_level5.flac", "24bit_level8.flac"] {
        assert_eq!(load(&format!("rodio/audacity{name}")).duration(), 3.0);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_flacs_match_the_reference_decoder() {
    // Hashes of what `flac -d` gives, widened to 16 bits.
    for (name, expected) in
        [("60 - mono audio", 0x70f1_9fc6), ("23 - 8 bit per sample", 0x8090_1d00)]
    {
        let mix = |hash: u32, sample: &f32| {
            hash.wrapping_mul(31).wrapping_add_signed((sample * 32768.0) as i32)
        };
        let sound = load(&format!("flac-testbench/{name}.flac"));
        assert_eq!(sound.samples().iter().fold(0, mix), expected, "{name}");
    }
}
