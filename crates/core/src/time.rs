//! Time, as the simulation sees it.

/// The simulation's clock. It counts ticks, and never looks at the wall clock.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Time {
    /// The seconds that one tick stands for. It never changes during a run.
    pub dt: f32,
    /// The number of this tick, from 0. Between ticks it is that of the next. Loading a whole game sets it to what it was.
    pub tick: u64,
    /// The ticks for which this screen has been updated since it started or restarted. It stands
    /// still while the screen is frozen.
    pub screen_tick: u64,
    rate: u32,
    scale: f32,
    /// How far `tick` is ahead of `run_tick`.
    lead: u64,
}

impl Time {
    pub(crate) fn new(rate: u32) -> Self {
        Self { dt: 1.0 / rate as f32, tick: 0, screen_tick: 0, rate, scale: 1.0, lead: 0 }
    }

    /// As [`tick`](Self::tick), but loading a game does not change it. Scripts, replays and the timeline count in these.
    pub fn run_tick(&self) -> u64 {
        self.tick.wrapping_sub(self.lead)
    }

    pub(crate) fn set_ticks(&mut self, tick: u64, run_tick: u64) {
        (self.tick, self.lead) = (tick, tick.wrapping_sub(run_tick));
    }

    /// Ticks in a second of game time: the setting `engine.tick_rate`.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// [`screen_tick`](Self::screen_tick), in seconds.
    pub fn elapsed(&self) -> f32 {
        (self.screen_tick as f64 / f64::from(self.rate)) as f32
    }

    /// How fast game time passes: 1 is real time.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Makes ticks come faster or slower, from the next frame. `dt` stays the same, so slow motion
    /// changes no outcome.
    ///
    /// It is kept from 0.01 to 100: with no ticks, nothing could start them again. To stop time,
    /// push a screen that blocks updates.
    pub fn set_scale(&mut self, scale: f32) {
        self.scale = if scale.is_nan() { 1.0 } else { scale.clamp(0.01, 100.0) };
    }
}
