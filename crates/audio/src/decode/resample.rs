//! Brings a stream of a chain up to the rate and the channels of the whole.

use std::ops::Range;

/// How many frames at `to` Hz start before frame `frame` at `from` Hz.
pub(super) fn scaled(frame: u64, from: u32, to: u32) -> u64 {
    (frame * u64::from(to)).div_ceil(from.into())
}

/// Cubic interpolation, two frames late, so that a block needs only the frames before it.
#[derive(Default)]
pub(super) struct Resampler {
    /// The last three frames of the block before, and then those of this one.
    frames: Vec<[f32; 2]>,
}

impl Resampler {
    pub fn reset(&mut self) {
        self.frames.clear();
    }

    /// Replaces `samples`, which are a stream's frames from `start` on, with the `wanted` frames of
    /// the same stream at another rate and width. Each pair is from and to.
    pub fn apply(
        &mut self,
        samples: &mut Vec<f32>,
        start: u64,
        wanted: Range<u64>,
        [from, to]: [u32; 2],
        [own, width]: [usize; 2],
    ) {
        self.frames.drain(..self.frames.len().saturating_sub(3));
        self.frames.resize(3, [0.0; 2]);
        self.frames.extend(samples.chunks_exact(own).map(|frame| [frame[0], frame[own - 1]]));
        samples.clear();
        for time in wanted.map(|frame| frame * u64::from(from)) {
            let (at, t) = (time / u64::from(to) - start, (time % u64::from(to)) as f32 / to as f32);
            let near = &self.frames[at as usize..][..4];
            samples.extend((0..width).map(|side| {
                let [a, b, c, d] = [0, 1, 2, 3].map(|at| near[at][side]);
                let curve = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a);
                if from == to { d } else { b + 0.5 * t * (c - a + t * curve) }
            }));
        }
    }
}
