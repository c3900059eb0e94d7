//! The file formats that Footlight reads, from bytes to plain data.
//!
//! Nothing here touches the file system, and no input makes it panic.

pub mod aseprite;
pub mod bmfont;
pub mod deflate;
pub mod features;
pub mod image;
pub mod ini;
pub mod json;
#[cfg(feature = "maps")]
mod ldtk;
pub mod limits;
#[cfg(feature = "maps")]
mod map;
pub mod path;
pub mod png;
pub mod ron;
pub mod sheet;
pub mod text;
#[cfg(feature = "maps")]
pub mod tiled;

mod error;
mod inflate;
mod warnings;
mod xml;

pub use error::FormatError;
pub use footlight_describe::did_you_mean;
pub use warnings::{Warnings, warn_once};
