//! Footlight's console and inspector, and what `footlight run` shows.
//!
//! All are [local screens](footlight_core::LocalScreen), written against the public API as a game's
//! own would be. `footlight::game!` adds them.

#![cfg(any(debug_assertions, feature = "release"))]

mod console;
mod form;
mod hotkey;
mod inspector;
mod look;
mod reload_notice;
mod words;

pub use console::Console;
pub use inspector::{Inspector, InspectorView};
pub use reload_notice::{Project3d, ReloadNotice};
