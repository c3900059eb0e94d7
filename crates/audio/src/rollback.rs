//! Tells which voices are still the same sounds after ticks were run again on other input.
//!
//! Ids cannot tell: one sound more or less changes those of all that follow.

use crate::VoiceId;
use crate::voices::VoiceState;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// A sound that turns out to have begun up to this many seconds sooner or later is left to play.
const TOLERANCE: f64 = 0.15;

/// The voices as the last tick that was heard left them.
#[derive(Default)]
pub(crate) struct Sounding(Vec<Known>);

#[derive(Clone, Copy)]
struct Known {
    id: VoiceId,
    /// Stands for its name and length. A sound that a tick makes in memory has a new address each time.
    clip: u64,
    position: f64,
    pitch: f64,
}

/// A voice that goes on, under what may be another id.
pub(crate) struct Kept {
    pub old: VoiceId,
    /// Its place among the voices.
    pub index: usize,
}

fn known(voice: &VoiceState) -> Option<Known> {
    let marks = (voice.track.path(), voice.track.clip()?.shape().frames);
    let clip = BuildHasherDefault::<DefaultHasher>::default().hash_one(marks);
    Some(Known { id: voice.id, clip, position: voice.position, pitch: voice.pitch.into() })
}

impl Sounding {
    pub fn note(&mut self, voices: &[VoiceState]) {
        self.0.clear();
        self.0.extend(voices.iter().filter(|voice| voice.begun).filter_map(known));
    }

    /// Pairs what was sounding with those of `voices` that have the same clip, the nearest first.
    pub fn pair_with(&self, voices: &[VoiceState]) -> Vec<Kept> {
        let mut new: Vec<_> = voices.iter().map(known).collect();
        let (mut kept, mut rest) = (Vec::new(), Vec::new());
        let gap = |old: &Known, new: &Option<Known>| {
            let new = new.filter(|new| new.clip == old.clip)?;
            Some((new.position - old.position).abs() / old.pitch).filter(|gap| *gap <= TOLERANCE)
        };
        for old in &self.0 {
            match voices.binary_search_by_key(&old.id, |voice| voice.id) {
                Ok(index) if gap(old, &new[index]) == Some(0.0) => {
                    new[index] = None;
                    kept.push(Kept { old: old.id, index });
                }
                _ => rest.push(old),
            }
        }
        let mut pairs = Vec::new();
        for (which, old) in rest.iter().enumerate() {
            let near = new.iter().enumerate().filter_map(|(at, new)| Some((gap(old, new)?, at)));
            pairs.extend(near.map(|(gap, index)| (gap, which, index)));
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut paired = vec![false; rest.len()];
        for (_, which, index) in pairs {
            if !paired[which] && new[index].take().is_some() {
                paired[which] = true;
                kept.push(Kept { old: rest[which].id, index });
            }
        }
        kept
    }
}
