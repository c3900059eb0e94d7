//! Whole games, through the facade.

mod assets;
mod cameras;
mod collision;
#[cfg(all(feature = "prefabs", feature = "physics3d"))]
mod commands;
mod crashes;
mod data;
#[cfg(all(feature = "prefabs", feature = "physics2d", feature = "physics3d"))]
mod described;
mod dragging;
mod drawing;
mod effects;
mod hosting;
#[cfg(any(feature = "physics2d", feature = "physics3d"))]
mod lab;
mod maps;
mod modifiers;
mod motion;
#[cfg(feature = "net")]
mod online;
mod parity;
#[cfg(feature = "physics2d")]
mod physics;
#[cfg(feature = "physics3d")]
mod physics3;
#[cfg(all(feature = "physics2d", feature = "physics3d"))]
mod physics_alike;
#[cfg(feature = "prefabs")]
mod prefabs;
mod ready_made;
mod rewind;
mod saves;
mod scenery;
mod sheets;
mod slips;
mod sound;
#[cfg(feature = "3d")]
mod space;
mod stage;
mod stored;
mod systems;
mod text;
mod tools;
mod ui;
mod viewports;
