//! Footlight's window, gamepads, wall clock, folders and log.
//!
//! This is the only crate of the engine that talks to the operating system, apart from the
//! renderers' own surfaces.

mod archive;
mod asset_folder;
mod data_folder;
#[cfg(feature = "gamepad")]
mod gamepads;
mod logger;
#[cfg(feature = "gamepad")]
mod motors;
mod real_time;
mod window;

pub use archive::Archive;
pub use asset_folder::AssetFolder;
pub use data_folder::{DataFolder, read_file, write_atomically};
#[cfg(feature = "gamepad")]
pub use gamepads::Gamepads;
pub use logger::start_logging;
pub use real_time::RealTime;
pub use window::DesktopWindow;
