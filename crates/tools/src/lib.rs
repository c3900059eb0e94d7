//! Footlight's console and inspector.
//!
//! Both are [local screens](footlight_core::LocalScreen), written against the public API as a game's
//! own would be. `footlight::game!` adds them.

#![cfg(any(debug_assertions, feature = "release"))]

mod console;
mod form;
mod hotkey;
mod inspector;
mod look;
mod words;

pub use console::Console;
pub use inspector::Inspector;
