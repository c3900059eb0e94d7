//! How a run is going.

use footlight::prelude::*;

/// The score of one run. It is in the state of [`Play`](crate::Play).
#[derive(Clone, Copy, Debug, Default, PartialEq, Describe)]
pub struct Tally {
    /// Hundredths of a second since the marble was first pushed.
    pub hundredths: u32,
    /// The gems collected.
    pub gems: usize,
    /// The gems on the course.
    pub all_gems: usize,
    /// How often the marble has fallen off.
    pub falls: u32,
    /// Whether it has crossed the line.
    pub finished: bool,
    ticks: u32,
}

impl Tally {
    pub(crate) fn gems_text(&self) -> String {
        format!("{} / {}", self.gems, self.all_gems)
    }
}

/// As a stopwatch shows it.
pub fn time_text(hundredths: u32) -> String {
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

pub fn keep_time(cx: &mut Context) {
    let is_pushed = cx.input.vector("roll_x", "roll_y") != Vec2::ZERO;
    let tally = cx.state.get_or_default::<Tally>();
    if !tally.finished && (is_pushed || tally.ticks > 0) {
        tally.ticks += 1;
        tally.hundredths = (u64::from(tally.ticks) * 100 / u64::from(cx.time.rate())) as u32;
    }
}
