//! The running program: who it is, what it was asked, and whether it should stop.

use crate::{Error, Result};
use std::collections::BTreeMap;
use std::str::FromStr;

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

    /// The value given for one of the game's own flags.
    pub fn flag(&self, name: &str) -> Option<&str> {
        self.flags.get(name).map(String::as_str)
    }

    /// As [`flag`](Self::flag), read as a `T`. A value that is not one is a usage error, which
    /// names the flag.
    pub fn parse_flag<T: FromStr<Err: std::fmt::Display>>(&self, name: &str) -> Result<Option<T>> {
        let parse = |text: &str| {
            text.parse().map_err(|cause| Error::usage(format_args!("--{name} {text}: {cause}")))
        };
        self.flag(name).map(parse).transpose()
    }

    /// Whether one of the game's own switches was given.
    pub fn switch(&self, name: &str) -> bool {
        self.flags.contains_key(name)
    }

    /// Ends the game when this tick is over, with `code` as its exit status. Screens are cleaned up
    /// and modules stopped first. Of several calls, the first counts.
    pub fn quit(&mut self, code: u8) {
        self.exit_code.get_or_insert(code);
    }
}
