//! Turns the whole mix down when it would clip.

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

/// Seconds in which the level comes about two thirds of the way back.
const RELEASE: f64 = 0.15;

/// It adds no delay, and leaves a mix that is within full scale exactly as it is.
#[derive(Default)]
pub(super) struct Limiter {
    /// How far the recent peak was over full scale.
    excess: f32,
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        let decay = (1.0 - dt / RELEASE).max(0.0) as f32;
        for frame in frames {
            self.excess = (self.excess * decay).max(frame.left.abs().max(frame.right.abs()) - 1.0);
            if self.excess > 1e-5 {
                *frame /= 1.0 + self.excess;
            } else {
                self.excess = 0.0;
            }
        }
    }
}
