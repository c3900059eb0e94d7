//! The engine, driven headless through its public API.

mod assets;
mod engine;
mod input;
mod journal;
mod local;
mod rig;
mod screens;
mod settings;
mod systems;
