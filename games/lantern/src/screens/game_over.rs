//! The end of a game that is lost.

use super::Request;
use footlight::prelude::*;

/// A player who is still swinging should not dismiss the screen unread.
const DEAF_SECONDS: f32 = 0.3;

/// Says why it ended, and offers a restart or the menu.
#[derive(Clone, Debug, Describe)]
pub struct GameOver {
    /// The message that says why.
    pub cause: &'static str,
}

impl Screen for GameOver {
    fn blocks(&self) -> Blocks {
        Blocks::UPDATE | Blocks::INPUT
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::dim(0.4) | Backdrop::grey(1.0)
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        let panel =
            cx.scene.spawn(Node::new("panel"), (Panel, Layout::new().align(Arrange::Center)));
        cx.scene
            .spawn(Node::new("title").child_of(panel), (Label::new(tr("lost")), Class("title")));
        cx.scene.spawn(Node::new("cause").child_of(panel), Label::new(tr(self.cause)));
        for name in ["restart", "menu"] {
            let button = (Button::new(tr(name)), Layout::new().min_width(80.0));
            cx.scene.spawn(Node::new(name).child_of(panel), button);
        }
        cx.audio().play("sound/jingle-lose.ogg");
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for (name, request) in [("restart", Request::Restart), ("menu", Request::Menu)] {
            if cx.ui().clicked(name) && cx.time.elapsed() >= DEAF_SECONDS {
                cx.screens.pop_with(request);
            }
        }
        Ok(())
    }
}
