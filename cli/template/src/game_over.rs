//! The result of a flight. It is built from widgets, as any screen of your own can be.

use crate::{Play, SCORES, Title};
use footlight::prelude::*;

#[derive(Clone, Debug, Describe)]
pub struct GameOver {
    pub score: u32,
}

impl Screen for GameOver {
    /// The sky below goes on moving.
    fn blocks(&self) -> Blocks {
        Blocks::INPUT
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::dim(0.4)
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        let best = cx.data.get(SCORES, "scores.best", 0);
        let verdict = if self.score > best {
            cx.data.set(SCORES, "scores.best", self.score);
            "A new best score!".to_owned()
        } else {
            format!("Best score: {best}")
        };

        let layout = Layout::column().width(em(14.0));
        let panel = cx.scene.spawn(Node::new("panel"), (Panel, layout));
        let row = |tag| Node::new(tag).child_of(panel);
        for (class, words) in [
            ("heading", "Game over".to_owned()),
            ("title", format!("★ {}", self.score)),
            ("caption", verdict),
        ] {
            let label = Label::new(words).align(Align::Center);
            cx.scene.spawn(row(class), (label, Class(class)));
        }
        cx.scene.spawn(row("again"), Button::new("Play again"));
        cx.scene.spawn(row("menu"), Button::new("Main menu"));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.ui().clicked("again") {
            Play::start(cx);
        } else if cx.ui().clicked("menu") || cx.ui().cancelled() {
            cx.screens.go_to(Title);
        }
        Ok(())
    }
}
