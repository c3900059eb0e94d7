//! Tests for real games, with pictures, in plain `cargo test`: no window, GPU or wall clock.
//!
//! [`Game::test`](crate::Game::test) gives a [`Harness`] to drive, and a [`Monkey`] drives one at
//! random. Each has an engine of its own, so tests run in parallel.

mod expected;
mod harness;
mod journal;
mod monkey;

pub use harness::Harness;
pub use monkey::{Monkey, MonkeyFailure};
