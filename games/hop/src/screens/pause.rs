//! The pause menu.

use super::choices::Choices;
use super::fade_to;
use crate::{Play, Title, look};
use footlight::prelude::*;

/// Freezes and dims the level.
#[derive(Clone, Debug, Default)]
pub struct Pause {
    choices: Choices,
}

impl Screen for Pause {
    fn blocks(&self) -> Blocks {
        Blocks::UPDATE | Blocks::INPUT
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::dim(0.5)
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        let (panel, heading) = (look::panel(cx, 128.0, 88.0), look::heading(cx, "Paused"));
        cx.scene.spawn(Node::new("panel").at(192.0, 108.0), panel);
        cx.scene.spawn(Node::new("heading").at(192.0, 84.0), heading);
        self.choices = Choices::spawn(cx, 106.0, &["Resume", "Restart", "Title"]);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let Some(&play) = cx.screens.get::<Play>() else { return Ok(()) };
        let unpause = (0..play.players).any(|player| cx.input.player(player).pressed("pause"));
        match self.choices.update(cx).or(unpause.then_some("Resume")) {
            Some("Resume") => cx.screens.pop(),
            Some("Restart") => fade_to(cx, Play::new(play.level, play.players)),
            Some(_) => fade_to(cx, Title::default()),
            None => {}
        }
        Ok(())
    }
}
