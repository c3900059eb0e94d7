//! Makes an engine from a [`Game`](crate::Game), and runs it as a program or on a page.

mod args;
#[cfg(all(feature = "sound", not(target_family = "wasm")))]
mod audio_out;
mod factory;
mod inputs;
#[cfg_attr(target_family = "wasm", path = "page.rs")]
mod program;
#[cfg(not(target_family = "wasm"))]
#[cfg_attr(any(target_os = "ios", not(feature = "reload")), path = "reload/absent.rs")]
mod reload;
#[cfg(not(target_family = "wasm"))]
mod run_files;
mod settings_watcher;

pub(crate) use args::Args;
pub(crate) use factory::Stock;
pub(crate) use inputs::{gather, schedule};

use crate::{Game, Screen};
use std::process::ExitCode;

impl Game {
    /// Runs the game from `first` to its end, and returns the status for `main` to return. In a
    /// browser it returns at once, and the page shows how it ends.
    pub fn run(self, first: impl Screen) -> ExitCode {
        ExitCode::from(program::run(self.starting_with(first)))
    }
}
