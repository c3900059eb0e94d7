//! The loop that follows the wall clock.

use footlight_core::{Engine, Loop};
use std::time::Instant;

/// Steps an engine in real time, sleeping as its frame cap, vsync or hidden window calls for.
#[derive(Clone, Copy, Debug, Default)]
pub struct RealTime;

impl Loop for RealTime {
    fn run(&mut self, engine: &mut Engine) {
        let mut last = Instant::now();
        let mut due = last;
        loop {
            let now = Instant::now();
            if !engine.step(now - std::mem::replace(&mut last, now)) {
                return;
            }
            // Counted from the last deadline, so that oversleeping does not lower the rate, but never
            // from the past, so that a slow frame is not followed by a burst.
            let now = Instant::now();
            due = (due + engine.frame_interval()).max(now);
            std::thread::sleep(due - now);
        }
    }
}
