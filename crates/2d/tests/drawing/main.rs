//! This crate in whole games, through the facade.

mod cameras;
mod crowds;
mod drawing;
mod effects;
mod modifiers;
mod scenery;
mod sheets;
#[allow(dead_code, reason = "the tests of many crates share it")]
#[path = "../../../footlight/tests/footlight/stage.rs"]
mod stage;
mod viewports;
