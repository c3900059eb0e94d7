//! All of an engine that modules and a game's setup can reach.

use crate::{
    App, Assets, Data, Event, Input, Modules, Resources, Rng, Rumble, Screens, Settings, Stats,
    Time, Window,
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
    /// Events that wait for the next tick.
    pub(crate) inbox: Vec<Event>,
}

impl Services {
    /// Feeds `event` to the next tick, through the journal, as if a device had sent it. While a
    /// replay plays it is dropped, since the replay has its own.
    pub fn send(&mut self, event: Event) {
        if event.is_valid() && !self.inbox.last_mut().is_some_and(|last| last.absorb(&event)) {
            self.inbox.push(event);
        }
    }
}
