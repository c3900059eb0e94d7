//! All of an engine that modules and a game's setup can reach.

use crate::error::short_name;
use crate::saving::Setup;
use crate::screen::LostNodes;
use crate::stats::Profiler;
use crate::{
    App, Assets, Context, Data, Error, Event, Input, Modules, Resources, Result, Rng, Rumble,
    Screen, Screens, Settings, Stats, Time, Window,
};

/// What a [`Module`](crate::Module) or a setup step is given. The fields are public so that they
/// can be borrowed apart.
#[non_exhaustive]
pub struct Services {
    /// The game's name and flags, and `quit`.
    pub app: App,
    /// Loads assets.
    pub assets: Assets,
    /// The player's files.
    pub data: Data,
    /// All the input of the last tick, whichever screens it reached.
    pub input: Input,
    /// The modules.
    pub modules: Modules,
    /// State for the whole game.
    pub resources: Resources,
    /// Random numbers for anything that affects play.
    pub rng: Rng,
    /// Random numbers for looks alone.
    pub cosmetic_rng: Rng,
    /// What gamepads' motors are to do.
    pub rumble: Rumble,
    /// The stack of screens.
    pub screens: Screens,
    /// The settings.
    pub settings: Settings,
    /// Measured rates.
    pub stats: Stats,
    /// The simulation's clock.
    pub time: Time,
    /// The window.
    pub window: Window,
    /// Events that the local screens have yet to see, on their way to the next tick.
    pub(crate) inbox: Vec<Event>,
    pub(crate) profiler: Profiler,
    pub(crate) setup: Setup,
    /// The game that a save in `cleanup` holds.
    pub(crate) before_closing: Option<crate::Capture>,
    pub(crate) lost_nodes: LostNodes,
    pub(crate) rerun: bool,
    pub(crate) restores: u64,
    pub(crate) local_player: Option<usize>,
}

crate::opaque_debug!(Services);

impl Services {
    /// Whether this tick is catching up after a [restore](crate::Engine::restore), or is passed over in
    /// a [seek](crate::Engine::seek). A module then leaves the outside world alone, and does to the
    /// simulation just what it would otherwise.
    pub fn is_rerun(&self) -> bool {
        self.rerun
    }

    /// How often the simulation has been restored. When it changes, whatever a module has worked out
    /// from the simulation may be out of date.
    pub fn restores(&self) -> u64 {
        self.restores
    }

    /// In online play, the player who is at this machine. The simulation must not depend on it.
    pub fn local_player(&self) -> Option<usize> {
        self.local_player
    }

    /// Runs `code` as a hook of the highest `S` on the stack, which is how a
    /// [command](crate::Engine::add_command) reaches a scene. It is an error if there is no `S`.
    pub fn in_screen<S: Screen, T>(
        &mut self,
        code: impl FnOnce(&mut S, &mut Context<'_>) -> Result<T>,
    ) -> Result<T> {
        let missing = || Error::new(format_args!("the screen {} is not open", short_name::<S>()));
        let kind = std::any::TypeId::of::<S>();
        let index = self.screens.stack.iter().rposition(|place| place.kind == kind);
        let value = self.with_screen(index.ok_or_else(missing)?, |body, services| {
            // An error comes back as it was given, for a command to answer with.
            body.call(services, "command", |screen, cx| {
                Ok((screen as &mut dyn std::any::Any).downcast_mut().map(|screen| code(screen, cx)))
            })
        })?;
        value.ok_or_else(missing)?
    }

    /// Feeds `event` to the next tick, through the journal, as if a device had sent it. While a
    /// replay plays it is dropped, since the replay has its own.
    pub fn send(&mut self, event: Event) {
        if event.is_valid() {
            event.add_to(&mut self.inbox);
        }
    }
}
