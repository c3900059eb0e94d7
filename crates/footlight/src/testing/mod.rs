//! Tests for real games, with pictures and sound, in plain `cargo test`: no window, GPU or clock.
//!
//! [`Game::test`](crate::Game::test) gives a [`Harness`] to drive, and a [`Monkey`] drives one at
//! random. Each has an engine of its own, so tests run in parallel.

mod expected;
mod harness;
mod journal;
#[cfg(feature = "sound")]
mod mix;
mod monkey;
mod pressable;
mod twins;
#[cfg(feature = "ui")]
mod widgets;

pub use harness::Harness;
#[cfg(feature = "sound")]
pub use mix::Mix;
pub use monkey::{Monkey, MonkeyFailure};
pub use pressable::Pressable;
