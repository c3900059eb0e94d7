//! Screens: what a game is made of.

mod body;
mod changes;
mod commands;
mod context;
mod each;
mod lost;
mod parallel;
mod past;
mod rehearsal;
mod saved;
mod some;
mod stack;
mod systems;

pub use body::ScreenRole;
pub(crate) use body::{Body, unshared};
pub use commands::{Commands, Outcome};
pub use context::Context;
pub use each::EachNode;
pub(crate) use lost::LostNodes;
pub use parallel::{ParallelQuery, Worker};
pub use past::Past;
pub(crate) use saved::{LoadedStack, StackFile};
pub use some::{SomeAnswer, SomeScreen};
pub use stack::{OpenScreen, Screens};
pub(crate) use systems::Listed;
pub use systems::{IntoSystem, System, Systems};

use crate::{Canvas, Event, Group, Result};
use std::fmt;

/// One layer of a game: a menu, a level, a HUD, a dialog. It owns a scene and the systems that run
/// over it. Every method has a default.
///
/// On each tick, events go from the top screen down, and then so do updates. Changes to the stack
/// are made between ticks. Drawing goes from the bottom up.
///
/// ```
/// # use footlight_core::*;
/// #[derive(Clone, Debug)]
/// struct Pause;
///
/// impl Screen for Pause {
///     fn blocks(&self) -> Blocks {
///         Blocks::UPDATE | Blocks::INPUT
///     }
///
///     fn backdrop(&self) -> Backdrop {
///         Backdrop::dim(0.5)
///     }
///
///     fn update(&mut self, cx: &mut Context) -> Result {
///         if cx.input.pressed(Key::Escape) {
///             cx.screens.pop();
///         }
///         Ok(())
///     }
/// }
/// ```
#[expect(unused_variables, reason = "default methods name their arguments for the docs")]
pub trait Screen: Clone + fmt::Debug + 'static {
    /// What it keeps from the screens below. By default, everything. It is asked on every tick.
    fn blocks(&self) -> Blocks {
        Blocks::ALL
    }

    /// How the screens below it look, if it lets them be drawn.
    fn backdrop(&self) -> Backdrop {
        Backdrop::NONE
    }

    /// Names the assets whose contents `init` needs. They are loaded first, and kept until the
    /// screen closes. An image that is only shown need not be here.
    fn assets(&self, group: &mut Group) {}

    /// Lists its systems, which run in this order after `update`. This is the only place where
    /// [`Systems`] can be had, so none can be added later.
    fn systems(&self, systems: &mut Systems) {}

    /// Runs once, between ticks, when the screen is on the stack and the renderer is ready.
    fn init(&mut self, cx: &mut Context<'_>) -> Result {
        Ok(())
    }

    /// Runs on a [restart](Screens::restart), when the screen is again as it was first pushed, with
    /// an empty scene and new systems. `before` is what it had become. By default it calls `init`.
    fn reinit(&mut self, cx: &mut Context<'_>, before: Self) -> Result {
        self.init(cx)
    }

    /// Runs in place of `init` when the screen has come from a save of the whole game, from the bottom up. Make
    /// again here whatever was left out.
    fn loaded(&mut self, cx: &mut Context<'_>) -> Result {
        Ok(())
    }

    /// Runs for each event that reaches the screen, before `cx.input` takes it in. Window events and
    /// gamepads coming and going reach every screen.
    fn event(&mut self, cx: &mut Context<'_>, event: &Event) -> Result<Flow> {
        Ok(Flow::Pass)
    }

    /// Runs once a tick, unless a screen above blocks updates.
    fn update(&mut self, cx: &mut Context<'_>) -> Result {
        Ok(())
    }

    /// Runs once a frame, after the views have drawn the scene, unless a screen above blocks drawing.
    fn draw(&self, canvas: &mut Canvas<'_>) {}

    /// Runs between ticks when the screen stops being the one that the player is using. It takes
    /// turns with `resume`, so a screen that is paused already is not told of a second cause. It is
    /// only news: what freezes a screen is another that blocks its updates.
    fn pause(&mut self, cx: &mut Context<'_>, cause: Paused) -> Result {
        Ok(())
    }

    /// Runs between ticks when no cause to be paused is left.
    fn resume(&mut self, cx: &mut Context<'_>) -> Result {
        Ok(())
    }

    /// Runs between ticks, for each screen on the stack, when the game's tab is hidden or its app goes to
    /// the background. The system may then end it with no `cleanup`, so save here. It does not run online.
    fn suspend(&mut self, cx: &mut Context<'_>) -> Result {
        Ok(())
    }

    /// Runs exactly once for each screen that had `init` or `loaded`, also after an error. It comes between
    /// ticks, after the `init` of any screen that takes its place, so that the two share assets.
    fn cleanup(&mut self, cx: &mut Context<'_>) -> Result {
        Ok(())
    }
}

/// What a screen keeps from those below it. Combine them with `|`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Blocks(u8);

impl Blocks {
    /// Nothing, as suits a HUD.
    pub const NONE: Self = Self(0);
    /// They are not drawn.
    pub const DRAW: Self = Self(1);
    /// They are frozen.
    pub const UPDATE: Self = Self(2);
    /// They get no input.
    pub const INPUT: Self = Self(4);
    /// All three.
    pub const ALL: Self = Self(7);

    /// Whether it blocks all that `other` does.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl std::ops::BitOr for Blocks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// As a dump has it: `draw,update,input`, or `none`.
impl fmt::Debug for Blocks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = [(Self::DRAW, "draw"), (Self::UPDATE, "update"), (Self::INPUT, "input")];
        let names: Vec<_> =
            all.iter().filter(|(one, _)| self.contains(*one)).map(|(_, name)| *name).collect();
        if names.is_empty() { f.write_str("none") } else { f.write_str(&names.join(",")) }
    }
}

/// What is done to the picture of the screens below one. Combine them with `|`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Backdrop {
    pub(crate) dim: f32,
    pub(crate) grey: f32,
}

impl Backdrop {
    /// They look as they would.
    pub const NONE: Self = Self { dim: 0.0, grey: 0.0 };

    /// Darkens them by `amount`, from 0 to 1.
    pub const fn dim(amount: f32) -> Self {
        Self { dim: amount, ..Self::NONE }
    }

    /// Drains their colour by `amount`, from 0 to 1.
    pub const fn grey(amount: f32) -> Self {
        Self { grey: amount, ..Self::NONE }
    }
}

impl std::ops::BitOr for Backdrop {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { dim: self.dim.max(other.dim), grey: self.grey.max(other.grey) }
    }
}

/// What becomes of an event after [`Screen::event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// It goes into the screen's `cx.input`, and on to the screens below unless input is blocked.
    Pass,
    /// It goes no further. Releases and news of the window go on regardless, except that stopping
    /// [`Event::CloseRequested`] keeps the game open.
    Stop,
}

/// Why a screen was [paused](Screen::pause).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paused {
    /// A screen above it blocks something.
    Covered,
    /// The window lost the focus.
    Unfocused,
    /// It was [parked](Screens::park).
    Parked,
}
