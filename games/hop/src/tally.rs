//! How well the players are doing.

use footlight::prelude::*;

/// The score of one level. `Play` keeps it in its `cx.state`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Describe)]
pub struct Tally {
    /// The coins that have been taken.
    pub coins: u32,
    /// The coins that the level began with.
    pub all_coins: u32,
    /// How often a hero was sent back to a checkpoint.
    pub tumbles: u32,
    /// The time played.
    pub seconds: f32,
}

/// The sum of the levels cleared since the title screen, in `cx.resources`.
#[derive(Clone, Debug, Default, Describe)]
pub struct Total(pub Tally);

impl Tally {
    pub(crate) fn add(&mut self, other: Self) {
        self.coins += other.coins;
        self.all_coins += other.all_coins;
        self.tumbles += other.tumbles;
        self.seconds += other.seconds;
    }

    pub(crate) fn coins_text(&self) -> String {
        format!("{}/{}", self.coins, self.all_coins)
    }

    pub(crate) fn time_text(&self) -> String {
        let seconds = self.seconds as u32;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }
}

/// A system that runs the level's clock.
pub fn keep_time(cx: &mut Context) {
    cx.state.get_or_default::<Tally>().seconds += cx.time.dt;
}
