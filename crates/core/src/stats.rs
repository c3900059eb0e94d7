//! Measured rates. They differ from run to run, so only drawing code and modules see them.

use std::cell::RefCell;
use std::time::Duration;

/// How fast the game is really running.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// Frames a second, over the last half second or so.
    pub frame_rate: f32,
    /// Ticks a second of real time, over the same span.
    pub tick_rate: f32,
    /// How long the last frame took.
    pub frame_time: Duration,
    /// The renderer's draw calls for the last frame.
    pub draw_calls: usize,
    span: Duration,
    frames: u32,
    first_tick: u64,
}

impl Stats {
    /// Counts a frame that took `elapsed`, after which `tick` ticks have run in all.
    pub(crate) fn count(&mut self, elapsed: Duration, tick: u64) {
        self.frame_time = elapsed;
        self.span = self.span.saturating_add(elapsed);
        self.frames = self.frames.saturating_add(1);
        if self.span >= Duration::from_millis(500) {
            let seconds = std::mem::take(&mut self.span).as_secs_f32();
            self.frame_rate = std::mem::take(&mut self.frames) as f32 / seconds;
            self.tick_rate =
                tick.saturating_sub(std::mem::replace(&mut self.first_tick, tick)) as f32 / seconds;
        }
    }
}

/// The time that one call took. See [`LocalContext::measure`](crate::LocalContext::measure).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Cost {
    /// The type of the screen or module that it was for, or `Renderer`.
    pub owner: &'static str,
    /// The system or hook.
    pub name: &'static str,
    /// How long it took.
    pub time: Duration,
}

/// Times calls, while a local screen has lent it a clock.
#[derive(Default)]
pub(crate) struct Profiler {
    pub clock: Option<fn() -> Duration>,
    /// Drawing is timed too, and has the services only to read.
    pub costs: RefCell<Vec<Cost>>,
}

impl Profiler {
    #[inline]
    pub fn start(&self) -> Option<Duration> {
        self.clock.map(|clock| clock())
    }

    #[inline]
    pub fn stop(&self, start: Option<Duration>, owner: &'static str, name: &'static str) {
        if let Some((start, clock)) = start.zip(self.clock) {
            self.costs.borrow_mut().push(Cost { owner, name, time: clock().saturating_sub(start) });
        }
    }
}
