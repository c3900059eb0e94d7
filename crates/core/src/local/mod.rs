//! Local screens: what one player sees over the game, outside the simulation.

mod context;
mod stack;

pub use context::LocalContext;
pub(crate) use stack::{Locals, Surroundings};

use crate::{Blocks, Canvas, Event, Flow, Result};
use std::any::Any;

/// A screen that is no part of the simulation, such as a console or a frame counter. It is over all
/// the others for as long as the engine runs, and is in no hash or replay.
///
/// It runs once a frame, also while the simulation is paused or a replay plays. It can only read the
/// game: to change anything it sends a [command](LocalContext::command), which goes through the journal.
///
/// ```
/// # use footlight_core::*;
/// /// Holds the game still from one press of Pause to the next.
/// struct Freeze(bool);
///
/// impl LocalScreen for Freeze {
///     fn is_open(&self) -> bool {
///         self.0
///     }
///
///     fn blocks(&self) -> Blocks {
///         Blocks::UPDATE
///     }
///
///     fn event(&mut self, _: &mut LocalContext, event: &Event) -> Result<Flow> {
///         let toggled = *event == Event::KeyDown(Key::Pause);
///         self.0 ^= toggled;
///         Ok(if toggled { Flow::Stop } else { Flow::Pass })
///     }
/// }
/// ```
#[expect(unused_variables, reason = "default methods name their arguments for the docs")]
pub trait LocalScreen: Any {
    /// Whether it shows. A closed one blocks nothing and is neither drawn nor dumped, but still has
    /// its events and updates, so that it can open itself.
    fn is_open(&self) -> bool {
        true
    }

    /// What it keeps from the game while it is open. By default, nothing.
    ///
    /// With [`Blocks::INPUT`] it takes all input, from the local screens below it too, the game is
    /// told that all it held is released, and the cursor is free. With [`Blocks::UPDATE`] no tick
    /// runs, which the game cannot tell.
    fn blocks(&self) -> Blocks {
        Blocks::NONE
    }

    /// Runs for each event of a device or a script, before the journal has it. What it stops is never
    /// journalled, and nor are the repeats and release of a press that it stops. Other releases and
    /// news of the window go on regardless.
    fn event(&mut self, cx: &mut LocalContext<'_>, event: &Event) -> Result<Flow> {
        Ok(Flow::Pass)
    }

    /// Runs once a frame, after that frame's ticks.
    fn update(&mut self, cx: &mut LocalContext<'_>) -> Result {
        Ok(())
    }

    /// Runs once a frame, over the game and its transitions. The canvas has an empty scene.
    fn draw(&self, canvas: &mut Canvas<'_>) {}
}
