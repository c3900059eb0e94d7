//! Whole games, through the facade.

mod cameras;
mod collision;
mod crashes;
mod drawing;
mod maps;
mod parity;
#[cfg(feature = "physics2d")]
mod physics;
mod sheets;
mod sound;
mod stage;
mod text;
