//! Mixed sound, and ways to measure it.

use super::Harness;
use crate::engine::AudioModule;
use std::f64::consts::TAU;
use std::fmt;

impl Harness {
    /// The paths of the sounds that have started since this was last asked, in order, up to the last
    /// 256.
    #[track_caller]
    pub fn played(&mut self) -> Vec<String> {
        self.audio().take_played()
    }

    /// Runs `ticks` ticks, as [`step`](Self::step) does, and returns their sound. No other ticks are
    /// mixed, so after any of those, the sounds that are under way are joined with a fade of one tick.
    #[track_caller]
    pub fn listen(&mut self, ticks: u64) -> Mix {
        self.audio().capture(true);
        let audio = self.step(ticks).audio();
        audio.capture(false);
        Mix { frames: audio.take_captured() }
    }

    #[track_caller]
    fn audio(&mut self) -> &mut AudioModule {
        self.engine_mut().services_mut().modules.get_mut().expect("the game has no `AudioModule`")
    }
}

/// What [`Harness::listen`] heard. Each measure is of the left and the right.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct Mix {
    /// Left and right, from -1 to 1, at [`AudioModule::CAPTURE_RATE`].
    pub frames: Vec<[f32; 2]>,
}

impl Mix {
    /// Whether every sample is 0.
    pub fn is_silent(&self) -> bool {
        self.peak() == [0.0; 2]
    }

    /// The size of the largest sample.
    pub fn peak(&self) -> [f32; 2] {
        [0, 1].map(|side| self.frames.iter().fold(0.0, |peak, frame| frame[side].abs().max(peak)))
    }

    /// The root of the mean square, which follows loudness.
    pub fn rms(&self) -> [f32; 2] {
        [0, 1].map(|side| self.mean(side, |_, sample| sample * sample).sqrt() as f32)
    }

    /// The amplitude of the tone of `hertz` in it.
    pub fn tone(&self, hertz: f32) -> [f32; 2] {
        let step = TAU * f64::from(hertz) / f64::from(AudioModule::CAPTURE_RATE);
        [0, 1].map(|side| {
            let part =
                |wave: fn(f64) -> f64| self.mean(side, |at, sample| sample * wave(at * step));
            2.0 * part(f64::sin).hypot(part(f64::cos)) as f32
        })
    }

    fn mean(&self, side: usize, term: impl Fn(f64, f64) -> f64) -> f64 {
        let frames = self.frames.iter().enumerate();
        let sum: f64 = frames.map(|(at, frame)| term(at as f64, frame[side].into())).sum();
        sum / self.frames.len().max(1) as f64
    }
}

impl fmt::Debug for Mix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mix({} frames, peak {:?}, rms {:?})", self.frames.len(), self.peak(), self.rms())
    }
}
