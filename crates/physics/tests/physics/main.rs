//! This crate in whole games, through the facade.

mod lab;
mod physics;
mod physics3;
mod physics_alike;
#[allow(dead_code, reason = "the tests of many crates share it")]
#[path = "../../../footlight/tests/footlight/stage.rs"]
mod stage;
