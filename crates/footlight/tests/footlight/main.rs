//! Whole games, in what crosses several crates. Each crate has the tests of its own part.

mod assets;
#[cfg(all(feature = "prefabs", feature = "physics3d"))]
mod commands;
mod crashes;
mod data;
#[cfg(all(feature = "prefabs", feature = "physics2d", feature = "physics3d"))]
mod described;
mod hosting;
#[cfg(all(feature = "3d", feature = "gpu"))]
mod instancing;
mod overseen;
mod parity;
mod rewind;
mod saves;
mod slips;
#[allow(dead_code, reason = "the tests of many crates share it")]
mod stage;
mod stored;
mod systems;
mod text;
mod threads;
