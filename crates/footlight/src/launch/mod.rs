//! Makes an engine from a [`Game`](crate::Game), and runs it as a program or on a page.

mod args;
#[cfg(not(target_family = "wasm"))]
mod audio_out;
mod factory;
mod inputs;
#[cfg_attr(target_family = "wasm", path = "page.rs")]
mod program;
#[cfg(not(target_family = "wasm"))]
mod run_files;
mod settings_watcher;
mod tools;

pub(crate) use args::{Args, Flag, is_taken};
pub(crate) use factory::Stock;
pub(crate) use inputs::{gather, schedule};
pub(crate) use program::run;
pub(crate) use tools::{AddTools, ReadLog, add_tools};
