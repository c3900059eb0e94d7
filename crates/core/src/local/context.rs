//! What a local screen is given: the game to read, and a few things to ask of the engine.

use super::own::Common;
use crate::commands::{CommandList, Reply};
use crate::engine::{Composer, Output};
use crate::screen::Listed;
use crate::{
    Assets, Context, Cost, Data, Events, Input, Key, MemoryFiles, Metrics, Resources, Result,
    Services, Window,
};
use footlight_draw::Pixels;
use footlight_scene::Scene;
use std::collections::VecDeque;
use std::time::Duration;

/// All that a [`LocalScreen`](crate::LocalScreen) can reach. Nothing in it can change the simulation,
/// except through the journal.
#[non_exhaustive]
pub struct LocalContext<'a> {
    /// The game, between two ticks.
    pub game: &'a Services,
    /// This screen's own nodes, which are drawn while it is open.
    pub scene: &'a mut Scene,
    /// This screen's own resources.
    pub state: &'a mut Resources,
    /// Messages between this screen's hooks, systems and widgets.
    pub events: &'a mut Events,
    /// The real window, for text input, the clipboard and announcements. Its looks are the game's to set.
    pub window: &'a mut Window,
    /// All the input of this frame, whoever took it. A replay's is not in it.
    pub input: &'a Input,
    /// Loads assets apart from the game's, and never makes a frame wait. What `load` gives stays for as
    /// long as the engine runs.
    pub assets: &'a mut Assets,
    /// The window's real size and scale, which a paused or replayed game may not know.
    pub metrics: Metrics,
    /// How long the last frame took.
    pub frame_time: Duration,
    /// What commands have answered since the last update, whoever sent them.
    pub replies: &'a [Reply],
    /// What has been [measured](Self::measure) since the last update.
    pub costs: &'a [Cost],
    /// The ticks that can be [sought](Self::seek), if a history is [kept](Self::keep_history).
    pub timeline: Option<crate::Timeline>,
    pub(super) systems: &'a mut Vec<Listed>,
    pub(super) has_systems: bool,
    pub(super) common: &'a mut Common,
    pub(super) looks_like_game: bool,
    /// The systems have had the event that is being handled.
    pub(super) has_offered: bool,
    pub(super) replaying: bool,
    pub(super) commands: &'a CommandList,
    pub(super) requests: &'a mut Requests,
    pub(super) composer: &'a mut Composer,
    pub(super) output: &'a mut Output,
}

crate::opaque_debug!(LocalContext<'_>);

/// What local screens have asked for.
pub(crate) struct Requests {
    pub commands: VecDeque<String>,
    /// For the game.
    pub events: Vec<crate::Event>,
    /// Ticks to run in spite of a pause.
    pub steps: u32,
    pub speed: f32,
    pub keep_history: bool,
    pub seek: Option<u64>,
    // These last for one frame.
    pub free_cursor: bool,
    pub clock: Option<fn() -> Duration>,
}

impl Requests {
    pub fn new() -> Self {
        let (commands, steps, free_cursor, clock) = Default::default();
        let (keep_history, seek, events) = Default::default();
        Self { commands, events, steps, speed: 1.0, keep_history, seek, free_cursor, clock }
    }
}

impl<'a> LocalContext<'a> {
    /// Runs `line` before the next tick, even while paused, and journals it. Its first word names one
    /// of the [`commands`](Self::commands). While a replay plays, the [reply](Self::replies) is a refusal.
    pub fn command(&mut self, line: impl Into<String>) {
        self.requests.commands.push_back(line.into());
    }

    /// Gives the game `event` through the journal, as if a device had sent it. No local screen sees it.
    pub fn send(&mut self, event: crate::Event) {
        self.requests.events.extend(event.is_valid().then_some(event));
    }

    /// The name and help of each command, sorted.
    pub fn commands(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        self.commands.iter()
    }

    /// Whether the game's input comes from a replay.
    pub fn is_replaying(&self) -> bool {
        self.replaying
    }

    /// Lets one tick run, though a local screen blocks updates.
    pub fn step(&mut self) {
        self.requests.steps = self.requests.steps.saturating_add(1);
    }

    /// As [`Engine::keep_history`](crate::Engine::keep_history), unless that has turned it off.
    pub fn keep_history(&mut self) {
        self.requests.keep_history = true;
    }

    /// As [`Engine::seek`](crate::Engine::seek), before the next tick. While the game's code is being
    /// [measured](Self::measure), a long way takes several frames.
    pub fn seek(&mut self, tick: u64) {
        self.requests.seek = Some(tick);
    }

    /// The tick that the game is at, or that a [`seek`](Self::seek) is on its way to.
    pub fn sought_tick(&self) -> u64 {
        self.requests.seek.unwrap_or(self.game.time.run_tick())
    }

    /// How much faster than the game asks for its ticks come.
    pub fn speed(&self) -> f32 {
        self.requests.speed
    }

    /// Changes the [`speed`](Self::speed), within 0.01 to 100. The game cannot tell.
    pub fn set_speed(&mut self, speed: f32) {
        self.requests.speed = if speed.is_nan() { 1.0 } else { speed.clamp(0.01, 100.0) };
    }

    /// Whether the game has bound `key` to an action.
    pub fn is_bound(&self, key: Key) -> bool {
        self.game.input.binds(key)
    }

    /// Whether the player is entering text in the game.
    pub fn is_typing(&self) -> bool {
        self.game.window.caret.is_some()
    }

    /// Shows the usual cursor and lets it go, whatever the game has asked. Call it in every update.
    pub fn free_cursor(&mut self) {
        self.requests.free_cursor = true;
    }

    /// Times each hook, system and module by `clock` until the next update, which has the
    /// [`costs`](Self::costs).
    pub fn measure(&mut self, clock: fn() -> Duration) {
        self.requests.clock = Some(clock);
    }

    /// The game as it is now, with no local screens.
    pub fn picture(&mut self) -> Result<Pixels> {
        self.composer.compose(self.game, self.metrics, 1.0)?;
        self.output.capture(self.composer.list(self.metrics, self.game.window.clear_color))
    }

    /// Asks `question` of a copy of the screen whose [id](crate::OpenScreen::id) is `screen`, if it is
    /// open, such as what is under the pointer. The copy has the screen's scene and resources, but no
    /// other screens, modules, assets or files, and is thrown away with all that was done to it.
    pub fn ask<T>(&self, screen: u32, question: impl FnOnce(&mut Context<'_>) -> T) -> Option<T> {
        let game = self.game;
        let body = game.screens.bodies().find(|body| body.id == screen)?;
        let (mut window, mut time) = (game.window.clone(), game.time.clone());
        (window.metrics, time.screen_tick) = (self.metrics, body.ticks);
        Some(question(&mut Context {
            scene: &mut body.scene.clone(),
            commands: &mut Default::default(),
            input: &body.input,
            rumble: &mut Default::default(),
            events: &mut Default::default(),
            state: &mut body.state.clone(),
            past: &mut body.past.clone(),
            resources: &mut game.resources.clone(),
            time: &mut time,
            rng: &mut game.rng.clone(),
            cosmetic_rng: &mut game.cosmetic_rng.clone(),
            assets: &mut Assets::new(
                std::sync::Arc::new(MemoryFiles::default()),
                Default::default(),
                false,
            ),
            screens: &mut Default::default(),
            settings: &mut game.settings.clone(),
            data: &mut Data::new(Box::new(MemoryFiles::default()), None, Default::default(), None),
            window: &mut window,
            modules: &mut Default::default(),
            app: &mut game.app.clone(),
        }))
    }
}
