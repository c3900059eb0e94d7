//! The running program: who it is, what it was asked, and whether it should stop.

use std::collections::BTreeMap;

/// The game's name, its own command-line flags, and the way out.
#[derive(Clone, Debug)]
pub struct App {
    pub(crate) name: String,
    pub(crate) version: String,
    pub(crate) flags: BTreeMap<String, String>,
    pub(crate) seed: u64,
    pub(crate) exit_code: Option<u8>,
}

impl App {
    /// The game's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The game's version.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// The seed of this run's random numbers.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The value given for one of the game's own flags. A switch that was given has an empty value.
    pub fn flag(&self, name: &str) -> Option<&str> {
        self.flags.get(name).map(String::as_str)
    }

    /// Ends the game when this tick is over, with `code` as its exit status. Screens are cleaned up
    /// and modules stopped first. Of several calls, the first counts.
    pub fn quit(&mut self, code: u8) {
        self.exit_code.get_or_insert(code);
    }
}
