//! Footlight's window, gamepads, wall clock, folders and log, on the desktop and in a browser.
//!
//! This is the only crate of the engine that talks to the operating system, apart from the
//! renderers' own surfaces and the sound device.

mod archive;
mod asset_folder;
#[cfg_attr(target_family = "wasm", path = "web/data_folder.rs")]
mod data_folder;
mod disk;
#[cfg(feature = "gamepad")]
mod gamepads;
#[cfg_attr(target_family = "wasm", path = "web/lettering.rs")]
mod lettering;
#[cfg(not(target_family = "wasm"))]
pub mod link;
mod logger;
#[cfg(feature = "gamepad")]
mod motors;
mod raw_view;
#[cfg(not(target_family = "wasm"))]
mod real_time;
#[cfg(unix)]
mod signals;
mod terminal;
#[cfg(target_family = "wasm")]
pub mod web;
#[cfg(not(target_os = "ios"))]
mod window;

pub use archive::Archive;
pub use asset_folder::AssetFolder;
pub use data_folder::DataFolder;
pub use disk::{read_file, write_atomically};
#[cfg(feature = "gamepad")]
pub use gamepads::Gamepads;
pub use lettering::letter;
pub use logger::{LOG_BYTES, start_logging};
pub use raw_view::RawView;
#[cfg(not(target_family = "wasm"))]
pub use real_time::RealTime;
#[cfg(unix)]
pub use signals::Signals;
pub use terminal::Terminal;
#[cfg(not(target_os = "ios"))]
pub use window::SystemWindow;
#[cfg(not(any(target_family = "wasm", target_os = "ios")))]
pub use window::{Application, Desktop, Spot};

/// A game's name as a folder or a desktop knows it: `Hop 2!` is `hop-2-`.
fn plain_name(name: &str) -> String {
    name.to_lowercase().chars().map(|c| if c.is_alphanumeric() { c } else { '-' }).collect()
}
