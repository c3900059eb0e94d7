//! Counting down game time.

use footlight_core::Time;
use footlight_describe::{Describe, Purpose, purpose};

/// Counts the time that it is given, so it freezes with whatever ticks it. Keep it in a component or
/// in the screen.
///
/// ```
/// # use {footlight_2d::*, footlight_motion::*};
/// # use footlight_core::*;
/// fn spawn_waves(cx: &mut Context, timer: &mut Timer) {
///     if timer.tick(cx.time) {
///         println!("here they come");
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Describe)]
#[describe(component, written = Written)]
#[must_use]
pub struct Timer {
    seconds: f32,
    /// Finer than `seconds`, so that a repeating timer does not drift.
    left: f64,
    repeats: bool,
}

impl Timer {
    /// Goes off once, after `seconds`. The default timer has gone off already.
    pub fn once(seconds: f32) -> Self {
        Self { seconds, left: f64::from(seconds).max(f64::MIN_POSITIVE), repeats: false }
    }

    /// Goes off every `seconds`, but at most once a tick.
    pub fn every(seconds: f32) -> Self {
        Self { repeats: true, ..Self::once(seconds) }
    }

    /// Moves it on by one tick, and returns whether it went off.
    pub fn tick(&mut self, time: &Time) -> bool {
        if self.is_done() {
            return false;
        }
        let step = 1.0 / f64::from(time.rate());
        self.left -= step;
        // A tenth of a second as an `f32` is a little over ten ticks, and is meant as ten.
        let due = self.left < step * 0.01;
        if due {
            let ticks = f64::from(self.seconds) / step;
            let period =
                if (ticks - ticks.round()).abs() < 1e-3 { ticks.round() } else { ticks } * step;
            self.left =
                if self.repeats { (self.left + period).max(f64::MIN_POSITIVE) } else { 0.0 };
        }
        due
    }

    /// Starts it again from the beginning.
    pub fn restart(&mut self) {
        self.left = Self::once(self.seconds).left;
    }

    /// Whether it has gone off for the last time.
    pub fn is_done(&self) -> bool {
        self.left == 0.0
    }

    /// The seconds until it goes off.
    pub fn remaining(&self) -> f32 {
        self.left as f32
    }

    /// How far it is on the way to going off, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.seconds > 0.0 {
            (1.0 - self.remaining() / self.seconds).clamp(0.0, 1.0)
        } else {
            1.0
        }
    }
}

/// Its form in saves and prefabs. With nothing `left` given, it is at its start.
#[derive(Default, Describe)]
#[describe(short = Self::default())]
struct Written {
    seconds: f32,
    left: Option<f64>,
    repeats: bool,
}

#[doc(hidden)]
impl From<Written> for Timer {
    fn from(Written { seconds, left, repeats }: Written) -> Self {
        Self { seconds, left: left.unwrap_or(Self::once(seconds).left), repeats }
    }
}

impl From<&Timer> for Written {
    fn from(&Timer { seconds, left, repeats }: &Timer) -> Self {
        Self {
            seconds,
            left: (left.to_bits() != Timer::once(seconds).left.to_bits()
                || purpose() == Purpose::Edit)
                .then_some(left),
            repeats,
        }
    }
}
