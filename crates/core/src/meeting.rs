//! How a game that several machines share begins.

use crate::Metrics;

/// All that the machines of an online game agree on before its first tick. With the game's own setup,
/// it is all that their state comes from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Meeting {
    /// How many are playing.
    pub players: usize,
    /// What the host chose to play, in the game's own words.
    pub choice: String,
    /// The seed for random numbers.
    pub seed: u64,
    /// The window that the simulation takes there to be.
    pub window: Metrics,
    /// Names and values, which become the [host's layer](crate::Layer::Host) of the settings.
    pub settings: Vec<(String, String)>,
}

impl Meeting {
    /// One with no choice and no settings.
    pub fn new(players: usize, seed: u64, window: Metrics) -> Self {
        Self { players, choice: String::new(), seed, window, settings: Vec::new() }
    }

    /// Whether its numbers are ones that a game can rely on.
    pub fn is_valid(&self) -> bool {
        use crate::Event::{Rescaled, Resized};
        (1..=crate::input::MAX_PLAYERS).contains(&self.players)
            && Resized(self.window.size).is_valid()
            && Rescaled(self.window.scale).is_valid()
    }
}
