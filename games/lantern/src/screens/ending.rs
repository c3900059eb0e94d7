//! The end of a game that is won.

use crate::{Journey, Menu, look, records};
use footlight::prelude::*;

/// The dawn, and how long the journey took.
#[derive(Clone, Debug, Describe)]
pub struct Ending(pub Journey);

impl Screen for Ending {
    fn init(&mut self, cx: &mut Context) -> Result {
        look::scenery(cx, "dawn.png");
        let sparks = look::fireflies(20.0, Area::Rect(320.0, 180.0)).gravity(0.0, -6.0).warm();
        cx.scene.spawn(Node::new("sparks").position(look::CENTER), sparks);

        let Journey { ref keeper, mode, seconds, .. } = self.0;
        let time = if records::offer(cx, mode, seconds) { "won-best" } else { "won-time" };
        let corner = Layout::new().anchor(1.0, 1.0).margin(6.0).width(200.0);
        let panel = cx.scene.spawn(Node::new("panel"), (Panel, corner));
        for (name, words, class) in [
            ("title", tr("won"), "title"),
            ("story", tr("won-story").arg("name", keeper), "label"),
            ("time", tr(time).arg("time", look::as_clock(seconds)), "caption"),
        ] {
            let label = Label::new(words).align(Align::Center);
            cx.scene.spawn(Node::new(name).child_of(panel), (label, Class(class)));
        }
        let button = (Button::new(tr("menu")), Layout::new().align_self(Arrange::Center));
        cx.scene.spawn(Node::new("menu").child_of(panel), button);
        cx.audio().play_music("sound/music-title.ogg", 2.0);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.ui().clicked("menu") {
            cx.screens.transition(CrossFade::new(1.0)).replace(Menu::Plain);
        }
        Ok(())
    }
}
