//! Folds any number of channels into two.

use std::f32::consts::FRAC_1_SQRT_2 as HALF_POWER;

/// How much of each channel goes left and right. Mono and stereo have none, and pass unchanged.
pub(super) struct Downmix(Vec<[f32; 2]>);

impl Downmix {
    /// `speakers` is a WAV channel mask, or 0 for the layout that is usual for the count.
    pub fn new(channels: u16, speakers: u64) -> Self {
        let mut speakers = match (channels, speakers) {
            (..=2, _) => return Self(Vec::new()),
            (3, 0) => 0x7,
            (4, 0) => 0x33,
            (5, 0) => 0x37,
            (6, 0) => 0x3f,
            (7, 0) => 0x70f,
            (8, 0) => 0x63f,
            _ => speakers,
        };
        let mut gains = Vec::new();
        for channel in 0..channels {
            // ITU-R BS.775: the centre and surrounds at half power, and no low-frequency channel.
            gains.push(match speakers.trailing_zeros() {
                0 | 6 => [1.0, 0.0],
                1 | 7 => [0.0, 1.0],
                2 => [HALF_POWER; 2],
                3 => [0.0; 2],
                4 | 9 | 12 | 15 => [HALF_POWER, 0.0],
                5 | 10 | 14 | 17 => [0.0, HALF_POWER],
                8 | 11 | 13 | 16 => [0.5; 2],
                // Channels with no speaker are taken as stereo pairs.
                _ if channel % 2 == 0 => [1.0, 0.0],
                _ => [0.0, 1.0],
            });
            speakers &= speakers.wrapping_sub(1);
        }
        // Scaled so that full level in every channel does not clip.
        let total = |side: usize| gains.iter().map(|gain| gain[side]).sum::<f32>();
        let most = total(0).max(total(1)).max(1.0);
        Self(gains.iter().map(|gain| gain.map(|side| side / most)).collect())
    }

    /// Adds `samples`, mixed down, to `out`. One that is not a number would poison the whole mix, and
    /// becomes silence.
    pub fn apply(&self, samples: &[f32], out: &mut Vec<f32>) {
        let clean = |sample: f32| if sample.is_finite() { sample } else { 0.0 };
        if self.0.is_empty() {
            return out.extend(samples.iter().copied().map(clean));
        }
        for frame in samples.chunks_exact(self.0.len()) {
            let side = |side: usize| {
                clean(frame.iter().zip(&self.0).map(|(sample, gain)| sample * gain[side]).sum())
            };
            out.extend([side(0), side(1)]);
        }
    }
}

/// `samples` as mono or stereo, from the layout that is usual for `channels`.
pub(crate) fn mix_down(channels: u16, samples: &[f32]) -> Vec<f32> {
    let mut out = Vec::with_capacity(samples.len() / usize::from(channels.div_ceil(2)));
    Downmix::new(channels, 0).apply(samples, &mut out);
    out
}
