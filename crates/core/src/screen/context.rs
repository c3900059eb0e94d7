//! What a hook or a system is given.

use crate::{
    App, Assets, Commands, Data, Events, Input, Modules, Past, Resources, Rng, Rumble, Screens,
    Settings, Time, Window,
};
use footlight_scene::Scene;

/// All that a screen's hooks and systems can reach. The fields are public so that they can be
/// borrowed apart: a loop over `cx.scene` can use `cx.input`, `cx.rng` and `cx.commands`.
#[non_exhaustive]
pub struct Context<'a> {
    /// This screen's nodes.
    pub scene: &'a mut Scene,
    /// What is done when this hook or system returns.
    pub commands: &'a mut Commands,
    /// The input that has reached this screen.
    pub input: &'a Input,
    /// Shakes gamepads.
    pub rumble: &'a mut Rumble,
    /// Messages between this screen's systems.
    pub events: &'a mut Events,
    /// Resources of this screen alone.
    pub state: &'a mut Resources,
    /// Takes this screen back in time.
    pub past: &'a mut Past,
    /// Resources of the whole game.
    pub resources: &'a mut Resources,
    /// The clock.
    pub time: &'a mut Time,
    /// Random numbers for anything that affects play.
    pub rng: &'a mut Rng,
    /// Random numbers for looks alone. Using more or fewer of them does not disturb `rng`.
    pub cosmetic_rng: &'a mut Rng,
    /// Loads assets.
    pub assets: &'a mut Assets,
    /// Changes the stack, and reads the other screens.
    pub screens: &'a mut Screens,
    /// The settings.
    pub settings: &'a mut Settings,
    /// The player's files.
    pub data: &'a mut Data,
    /// The window.
    pub window: &'a mut Window,
    /// The modules.
    pub modules: &'a mut Modules,
    /// The game's name and flags, and `quit`.
    pub app: &'a mut App,
}

crate::opaque_debug!(Context<'_>);
