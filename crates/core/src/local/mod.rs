//! Local screens: what one player sees over the game, outside the simulation.

mod context;
mod own;
mod stack;

pub use context::LocalContext;
pub(crate) use stack::{Locals, Surroundings};

use crate::{Blocks, Canvas, Event, Flow, Result, Systems};
use std::any::Any;

/// A screen that is no part of the simulation, such as a console or a frame counter. It is over all
/// the others for as long as the engine runs, and is in no hash or replay.
///
/// It runs once a frame, also while the simulation is paused or a replay plays. It can only read the
/// game: to change anything it sends a [command](LocalContext::command), which goes through the journal.
/// It has a [scene](LocalContext#structfield.scene) of its own, for widgets or anything else.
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

    /// Whether its scene has the game's resolution, theme, language and menu keys. If not, it is in the
    /// window's own points, with the engine's defaults.
    fn looks_like_game(&self) -> bool {
        true
    }

    /// Lists the systems of its scene. They run once a frame while it is open, followed by those of the
    /// modules. All that they do beyond its scene, state and events is thrown away, sound included.
    fn systems(&self, systems: &mut Systems) {}

    /// Runs once, before its other hooks.
    fn init(&mut self, cx: &mut LocalContext<'_>) -> Result {
        Ok(())
    }

    /// Runs for each event of a device or a script, before its widgets and the journal have it. What it stops is never
    /// journalled, and nor are the repeats and release of a press that it stops. Other releases and
    /// news of the window go on regardless.
    fn event(&mut self, cx: &mut LocalContext<'_>, event: &Event) -> Result<Flow> {
        Ok(Flow::Pass)
    }

    /// Runs once a frame, after that frame's ticks.
    fn update(&mut self, cx: &mut LocalContext<'_>) -> Result {
        Ok(())
    }

    /// Runs once a frame while it is open, after its systems have run and its widgets are laid out.
    /// This is the time to fill the rows of a blank list. What it changes is laid out before it is drawn.
    fn settle(&mut self, cx: &mut LocalContext<'_>) -> Result {
        Ok(())
    }

    /// Runs once a frame, over the game, its transitions and this screen's own scene.
    fn draw(&self, canvas: &mut Canvas<'_>) {}
}
