//! The pause menu.

use super::Restart;
use crate::choices::Choices;
use crate::{Menu, look};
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
        cx.audio().play("sound/pause.ogg");
        look::panel(cx, 50.0, vec2(112.0, 80.0));
        let title = look::text(cx, "Paused", look::MOON).size(16.0);
        cx.scene.spawn(Node::new("title").at(160.0, 68.0), title);
        self.choices = Choices::spawn(cx, 91.0, &["Resume", "Restart", "Menu"]);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        match self.choices.update(cx).or(cx.input.pressed("pause").then_some("Resume")) {
            Some("Resume") => cx.screens.pop(),
            Some("Restart") => cx.screens.pop_with(Restart),
            Some(_) => cx.screens.transition(look::FADE).go_to(Menu::default()),
            None => {}
        }
        Ok(())
    }
}
