//! What an engine is made from.

use crate::{
    Engine, Frame, MemoryFiles, Recorder, Recording, Result, Settings, Source, Storage,
    WindowSettings,
};
use footlight_draw::Renderer;
use std::collections::BTreeMap;
use std::sync::Arc;

/// All that an [`Engine`] is given before it starts. Make one with [`new`](Self::new), then set the
/// fields that matter.
#[non_exhaustive]
pub struct Launch {
    /// The game's name.
    pub name: String,
    /// The game's version.
    pub version: String,
    /// The seed for random numbers. A whole recording brings its own.
    pub seed: u64,
    /// The game's own flags, with their values.
    pub flags: BTreeMap<String, String>,
    /// The settings, with all their layers.
    pub settings: Settings,
    /// Where changed settings are saved, and under what name.
    pub settings_file: Option<(Box<dyn Storage>, String)>,
    /// Where assets come from.
    pub assets: Arc<dyn Source>,
    /// The player's data folder.
    pub data: Box<dyn Storage>,
    /// Whether every load finishes before the next tick, so that two runs agree. If not, frames and
    /// ticks go on meanwhile.
    pub wait_for_assets: bool,
    /// Whether assets are loaded again when their files change. No replay can repeat such a run.
    pub hot_reload: bool,
    /// A script or a replay to play.
    pub recording: Option<Recording>,
    /// Where the run is recorded.
    pub recorders: Vec<Recorder>,
    /// The ticks after which the run stops.
    pub tick_limit: Option<u64>,
    /// Whether every tick is run twice, from a snapshot, and the game fails as
    /// [diverged](crate::ErrorKind::Diverged) if the two differ.
    pub check_determinism: bool,
    /// The name of a file, and the [state](Engine::save_state) in it, which the run starts from.
    pub state: Option<(String, String)>,
    /// How it takes over from an earlier build, under an [`Overseer`](crate::Overseer).
    pub succession: Option<crate::Succession>,
    #[doc(hidden)]
    pub types: footlight_describe::Types,
}

crate::opaque_debug!(Launch);

impl Launch {
    /// A run of the game `name` with seed 0, default settings and no files, which waits for assets.
    pub fn new(name: &str, version: &str) -> Self {
        Self {
            name: name.to_owned(),
            version: version.to_owned(),
            seed: 0,
            flags: BTreeMap::new(),
            settings: Settings::new(),
            settings_file: None,
            assets: Arc::new(MemoryFiles::default()),
            data: Box::new(MemoryFiles::default()),
            wait_for_assets: true,
            hot_reload: false,
            recording: None,
            recorders: Vec::new(),
            tick_limit: None,
            check_determinism: false,
            state: None,
            succession: None,
            types: Default::default(),
        }
    }
}

/// Supplies what an engine cannot run without. See [`Engine::install`].
pub trait Factory {
    /// Opens the window, or whatever stands in for it.
    fn frame(&mut self, title: &str, settings: &WindowSettings) -> Result<Box<dyn Frame>>;

    /// Starts a renderer for `frame`.
    fn renderer(&mut self, frame: &dyn Frame) -> Result<Box<dyn Renderer>>;

    /// Adds modules and views, and pushes the first screen.
    fn setup(&mut self, engine: &mut Engine) -> Result;
}

/// A strategy for stepping an engine: in real time, as fast as possible, or as a host sees fit.
pub trait Loop {
    /// Steps `engine` until it says that the game is over.
    fn run(&mut self, engine: &mut Engine);
}

/// Runs one tick a frame, as fast as it can.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unpaced;

impl Loop for Unpaced {
    fn run(&mut self, engine: &mut Engine) {
        while engine.step_tick() {}
    }
}
