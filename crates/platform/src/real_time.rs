//! Stepping an engine by the wall clock.

use footlight_core::{Engine, Loop};
use std::time::Instant;

/// Steps an engine in real time, sleeping as its frame cap, vsync or hidden window calls for.
#[derive(Clone, Copy, Debug, Default)]
pub struct RealTime;

impl Loop for RealTime {
    fn run(&mut self, engine: &mut Engine) {
        let mut pace = Pace::new();
        while pace.step(engine) {
            std::thread::sleep(pace.due.saturating_duration_since(Instant::now()));
        }
    }
}

pub(crate) struct Pace {
    last: Instant,
    /// When the next frame should start.
    pub due: Instant,
}

impl Pace {
    pub fn new() -> Self {
        let now = Instant::now();
        Self { last: now, due: now }
    }

    /// Runs a frame, and returns whether the game goes on.
    pub fn step(&mut self, engine: &mut Engine) -> bool {
        let now = Instant::now();
        let goes_on = engine.step(now - std::mem::replace(&mut self.last, now));
        // Counted from the last deadline, so that oversleeping does not lower the rate, but never
        // from the past, so that a slow frame is not followed by a burst.
        self.due = (self.due + engine.frame_interval()).max(Instant::now());
        goes_on
    }
}
