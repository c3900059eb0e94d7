//! Turns frame times into whole ticks, in integers, so that nothing drifts.

use std::time::Duration;

/// A time scale is a multiple of one part in this many.
const SCALE_UNIT: u128 = 1_000_000;
/// One tick, in nanoseconds times ticks a second times scale units.
const TICK: u128 = 1_000_000_000 * SCALE_UNIT;

pub(crate) struct Clock {
    rate: u32,
    /// The most that one frame counts for. The rest of a long stall is forgotten.
    catch_up: Duration,
    /// Less than a tick.
    owed: u128,
}

impl Clock {
    pub fn new(rate: u32, catch_up: Duration) -> Self {
        Self { rate, catch_up, owed: 0 }
    }

    /// The ticks that are due after `elapsed` more real time.
    pub fn advance(&mut self, elapsed: Duration, scale: f32) -> u32 {
        let scale = (f64::from(scale) * SCALE_UNIT as f64).round() as u128;
        self.owed += elapsed.min(self.catch_up).as_nanos() * u128::from(self.rate) * scale;
        let due = self.owed / TICK;
        self.owed %= TICK;
        due as u32
    }

    /// How far it is from the last tick to the next, from 0 to 1.
    pub fn alpha(&self) -> f32 {
        (self.owed as f64 / TICK as f64) as f32
    }

    pub fn catch_up(&self) -> Duration {
        self.catch_up
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ticks_due_depend_on_the_total_time_and_not_on_how_it_is_cut() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let (rate, quarters) = (rng.u32(1..=1000), rng.u64(1..=12));
            let mut clock = Clock::new(rate, Duration::from_millis(100));
            let (mut nanos, mut ticks) = (0, 0);
            for _ in 0..200 {
                let frame = rng.u64(0..=100_000_000) >> rng.u32(0..12);
                nanos += frame;
                ticks +=
                    u64::from(clock.advance(Duration::from_nanos(frame), quarters as f32 / 4.0));
                assert_eq!(ticks, nanos * u64::from(rate) * quarters / 4_000_000_000);
                assert!((0.0..=1.0).contains(&clock.alpha()));
            }
        }
    }

    #[test]
    fn a_long_sleep_is_not_caught_up() {
        let mut clock = Clock::new(100, Duration::from_millis(100));
        assert_eq!(clock.advance(Duration::MAX, 1.0), 10);
        assert_eq!(clock.advance(Duration::from_millis(15), 1.0), 1);
        assert_eq!(clock.alpha(), 0.5);
    }
}
