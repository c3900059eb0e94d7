//! Opus, and chains of Ogg streams. `tones.opus` has 30,011 frames of the other `tones` files' tones, and
//! `voice.opus` has 12,000 of 300 Hz at half level, in mono and in the codec's mode for speech.

use crate::{refusal, strength};
use footlight_audio::{Music, Sound};

const VORBIS: &[u8] = include_bytes!("files/tones.ogg");
const OPUS: &[u8] = include_bytes!("files/tones.opus");

/// Damages the pages of `file`, and puts their checksums right.
pub fn survives_damage(file: &[u8]) {
    let starts = (0..file.len()).filter(|&at| file[at..].starts_with(b"OggS"));
    let starts: Vec<_> = starts.chain([file.len()]).collect();
    crate::survives_damage(file, |bytes| {
        for page in starts.windows(2) {
            let page = &mut bytes[page[0]..page[1]];
            page[22..26].fill(0);
            let sum = page.iter().fold(0u32, |sum, &byte| {
                let shift = |sum: u32, _| (sum << 1) ^ ((sum >> 31) * 0x04c1_1db7);
                (0..8).fold(sum ^ u32::from(byte) << 24, shift)
            });
            page[22..26].copy_from_slice(&sum.to_le_bytes());
        }
    });
}

/// The `frames` of a stereo `sound` from `start` on.
fn part(sound: &Sound, start: u64, frames: u64) -> Sound {
    let samples = &sound.samples()[2 * start as usize..][..2 * frames as usize];
    Sound::from_samples(sound.rate(), 2, samples).unwrap()
}

#[test]
fn chained_streams_play_one_after_another() {
    let one = Sound::parse("a", VORBIS).unwrap();
    let tagged = [VORBIS, b"TAG and what a tagger left", VORBIS, VORBIS].concat();
    let three = Sound::parse("a", &tagged).unwrap();
    assert!(three.samples() == one.samples().repeat(3));
    assert_eq!(Music::parse("a", &tagged).unwrap().frames(), 3 * one.frames());
    assert!(refusal(&tagged[..tagged.len() - 9]).contains("cut short"));
}

#[test]
fn a_chain_can_change_its_channels() {
    let surround = include_bytes!("files/surround.ogg");
    let (chain, alone) = (
        Sound::parse("a", &[VORBIS, surround].concat()).unwrap(),
        Sound::parse("a", surround).unwrap(),
    );
    let start = (10_007 * u64::from(chain.rate())).div_ceil(16_000);
    assert!((strength(&part(&chain, 0, start), 0, 440.0) - 0.5).abs() < 0.02);
    let rest = part(&chain, start, chain.frames() - start);
    assert!((strength(&rest, 1, 400.0) - strength(&alone, 1, 400.0)).abs() < 0.01);
    survives_damage(&[VORBIS, surround].concat());
}

#[test]
#[cfg(not(feature = "opus"))]
fn a_build_without_opus_names_its_feature() {
    for bytes in [OPUS, &[VORBIS, OPUS].concat()] {
        assert!(refusal(bytes).contains("the feature `opus`"));
    }
}

#[cfg(feature = "opus")]
mod opus {
    use super::*;
    use std::f32::consts::TAU;

    const VOICE: &[u8] = include_bytes!("files/voice.opus");
    const SURROUND: &[u8] = include_bytes!("files/surround.opus");

    #[test]
    fn it_gives_what_was_encoded_with_no_delay_or_padding() {
        let sound = Sound::parse("a", OPUS).unwrap();
        assert_eq!((sound.frames(), sound.rate(), sound.channels()), (30_011, 48_000, 2));
        assert_eq!(Music::parse("a", OPUS).unwrap().loop_points(), Some(3001..7001));
        let errors = sound.samples().chunks(2).enumerate().map(|(frame, sides)| {
            let tone = |hertz: f32| (TAU * hertz * frame as f32 / 48_000.0).sin();
            (sides[0] - tone(440.0) / 2.0).abs().max((sides[1] - tone(1000.0) / 4.0).abs())
        });
        let error = errors.sum::<f32>() / 30_011.0;
        assert!(error < 0.015, "{error}");
    }

    #[test]
    fn surround_sound_keeps_its_sides() {
        let sounds = [SURROUND, include_bytes!("files/surround.flac")]
            .map(|it| Sound::parse("a", it).unwrap());
        assert_eq!(sounds[0].channels(), 6);
        for (hertz, side) in
            [200., 400., 600., 50., 1000., 1200.].into_iter().flat_map(|it| [(it, 0), (it, 1)])
        {
            let [found, expected] = sounds.each_ref().map(|sound| strength(sound, side, hertz));
            assert!((found - expected).abs() < 0.02, "{hertz} {side}: {found} for {expected}");
        }
    }

    #[test]
    fn a_chain_can_change_its_codec_its_rate_and_its_width() {
        let chain = Sound::parse("a", &[VOICE, VORBIS, OPUS].concat()).unwrap();
        assert_eq!((chain.rate(), chain.frames()), (48_000, 12_000 + 3 * 10_007 + 30_011));
        assert_eq!(chain.loop_points(), Some(12_000 + 3 * 3001..12_000 + 3 * 7001));
        let (voice, tones) = (part(&chain, 0, 12_000), part(&chain, 12_000, 30_021));
        assert!([0, 1].iter().all(|&side| strength(&voice, side, 300.0) > 0.4));
        assert!((strength(&tones, 1, 1000.0) - 0.25).abs() < 0.02);
        let steps = tones.samples().chunks(2).map(|frame| frame[0]).collect::<Vec<_>>();
        assert!(
            steps[300..29_000].windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.04),
            "no block clicks"
        );
        assert!(
            part(&chain, 42_021, 30_011).samples() == Sound::parse("a", OPUS).unwrap().samples()
        );
    }

    #[test]
    fn a_cut_or_changed_file_is_refused_and_damage_never_panics() {
        assert!(refusal(&OPUS[..OPUS.len() - 1]).contains("cut short"));
        let mut changed = OPUS.to_vec();
        changed[3000] ^= 1;
        assert!(refusal(&changed).contains("damaged, in or before the page at byte"));
        for bytes in [OPUS, SURROUND, &[VOICE, VORBIS].concat()] {
            survives_damage(bytes);
        }
    }
}
