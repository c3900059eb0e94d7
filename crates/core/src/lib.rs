//! Footlight's engine: loop, modules, screens, input, assets, settings and replays.
//!
//! This crate knows no window, GPU, file system or wall clock. They come in through [`Frame`],
//! [`Renderer`](footlight_draw::Renderer), [`Source`], [`Storage`] and [`Loop`].

extern crate self as footlight_core;

mod accessible;
mod app;
mod assets;
pub mod attachments;
mod clock;
mod commands;
mod data;
mod edit;
mod engine;
mod error;
mod events;
mod files;
mod frame;
mod input;
mod journal;
mod local;
pub mod math;
mod meeting;
mod module;
mod resources;
mod rng;
mod saving;
mod screen;
mod services;
mod settings;
mod simulation;
mod state;
mod stats;
mod time;
mod transition;
mod view;
mod window;

pub use accessible::{Accessible, AccessibleTree, ReaderAction, Role};
pub use app::App;
pub use assets::{Asset, AssetInfo, Assets, Group, Handle, Loader, SerdeAsset};
pub use commands::Reply;
pub use data::{Data, Job, Ticket, set_aside};
pub use engine::{
    Carried, Engine, Factory, Handoff, Launch, Loop, Marks, Overseer, Oversight, Snapshot,
    Succession, TickControl, TickDriver, Timeline, Trail, Unpaced,
};
pub use error::{Error, ErrorKind, Result};
pub use events::Events;
pub use files::{Layered, MemoryFiles, Source, Storage};
#[doc(hidden)]
pub use footlight_scene::opaque_debug;
pub use frame::{Appearance, Frame, Headless, Metrics, Visibility};
pub use input::{
    Binding, Bindings, Control, Drag, Event, Input, Key, MenuControl, MouseButton, PadAxis,
    PadButton, PlayerAction, PlayerInput, Rumble, Touch, TouchPhase,
};
pub use journal::{Recorder, Recording, Secrecy};
pub use local::{LocalContext, LocalScreen};
pub use meeting::Meeting;
pub use module::{Module, Modules};
pub use resources::Resources;
pub use rng::{RandomRange, Rng};
pub use screen::{
    Backdrop, Blocks, Commands, Context, EachNode, Flow, IntoSystem, OpenScreen, Outcome,
    ParallelQuery, Past, Paused, Screen, Screens, System, Systems, Worker,
};
pub use services::Services;
pub use settings::{Layer, Settings, WindowSettings};
pub use stats::{Cost, Stats};
pub use time::Time;
pub use transition::{CrossFade, Fade, Slide, Transition};
pub use view::{Caches, Canvas, View};
pub use window::{Cursor, Window};
pub use {
    assets::ReadCheck, edit::fields_of, module::ModuleRole, saving::Capture, saving::LoadedGame,
    screen::ScreenRole, screen::SomeAnswer, screen::SomeScreen,
};

/// Keeps the traits that give the engine's types more methods from being implemented by a game, so that
/// they can grow. The facade does not pass it on.
pub trait Sealed {}

impl Sealed for Context<'_> {}
impl Sealed for Canvas<'_> {}
impl Sealed for LocalContext<'_> {}
impl Sealed for Services {}
impl Sealed for footlight_scene::Scene {}
