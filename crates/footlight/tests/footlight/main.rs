//! Whole games, through the facade.

mod assets;
mod cameras;
mod collision;
mod crashes;
mod drawing;
mod effects;
mod maps;
mod modifiers;
mod motion;
mod parity;
#[cfg(feature = "physics2d")]
mod physics;
mod sheets;
mod sound;
mod stage;
mod text;
mod viewports;
