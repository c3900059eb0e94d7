//! The pause menu.

use super::{add_buttons, fade_to};
use crate::{Play, Title};
use footlight::prelude::*;

/// Freezes and dims the level.
#[derive(Clone, Debug, Describe)]
#[describe(menu)]
pub struct Pause;

impl Screen for Pause {
    fn blocks(&self) -> Blocks {
        Blocks::UPDATE | Blocks::INPUT
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::dim(0.5)
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        let menu = cx.scene.spawn(Node::new("menu"), Panel);
        let heading = (Label::new("Paused").align(Align::Center), Class("heading"));
        cx.scene.spawn(Node::new("heading").child_of(menu), heading);
        add_buttons(cx, menu, ["Resume", "Restart", "Options", "Title"]);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let play = *cx.screens.need::<Play>()?;
        let unpause = (0..play.players).any(|player| cx.input.player(player).pressed("pause"));
        if unpause || cx.ui().cancelled() || cx.ui().clicked("Resume") {
            cx.screens.pop();
        } else if cx.ui().clicked("Restart") {
            fade_to(cx, Play::new(play.level, play.players));
        } else if cx.ui().clicked("Options") {
            cx.screens.push(ready_made::Options::new());
        } else if cx.ui().clicked("Title") {
            fade_to(cx, Title);
        }
        Ok(())
    }
}
