//! The end of a game, won or lost.

use super::Restart;
use crate::choices::Choices;
use crate::{Menu, look, records};
use footlight::prelude::*;

/// A player who is still swinging should not dismiss the screen unread.
const DEAF_SECONDS: f32 = 0.3;

/// Says how it ended, and offers a restart or the menu.
#[derive(Clone, Debug, Default)]
pub struct GameOver {
    /// The seconds that it took, if the beacon was lit.
    pub won_in: Option<u32>,
    choices: Choices,
}

impl GameOver {
    /// The screen for a game that was won in so many seconds, or with `None` lost.
    pub fn new(won_in: Option<u32>) -> Self {
        Self { won_in, ..Self::default() }
    }
}

impl Screen for GameOver {
    fn blocks(&self) -> Blocks {
        Blocks::UPDATE | Blocks::INPUT
    }

    fn backdrop(&self) -> Backdrop {
        match self.won_in {
            Some(_) => Backdrop::dim(0.1),
            None => Backdrop::dim(0.4) | Backdrop::grey(1.0),
        }
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        let (title, color, detail) = match self.won_in {
            None => {
                ("The light goes out", look::CRIMSON, "The garden waits in the dark.".to_owned())
            }
            Some(seconds) => {
                let praise = if records::offer(cx, seconds)? { ", your best yet" } else { "" };
                (
                    "The beacon burns",
                    look::AMBER,
                    format!("Lit in {}{praise}.", records::as_clock(seconds)),
                )
            }
        };
        let jingle = if self.won_in.is_some() { "win" } else { "lose" };
        cx.audio().play(&format!("sound/jingle-{jingle}.ogg"));
        // The lit beacon is left in sight.
        let top = if self.won_in.is_some() { 100.0 } else { 54.0 };
        look::panel(cx, top, vec2(190.0, 72.0));
        let (title, detail) =
            (look::text(cx, title, color).size(16.0), look::text(cx, detail, look::MOON));
        cx.scene.spawn(Node::new("title").at(160.0, top + 14.0), title);
        cx.scene.spawn(Node::new("detail").at(160.0, top + 30.0), detail);
        self.choices = Choices::spawn(cx, top + 47.0, &["Restart", "Menu"]);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        match self.choices.update(cx).filter(|_| cx.time.elapsed() >= DEAF_SECONDS) {
            Some("Restart") => cx.screens.pop_with(Restart),
            Some(_) => cx.screens.transition(look::FADE).go_to(Menu::default()),
            None => {}
        }
        Ok(())
    }
}
