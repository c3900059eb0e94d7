//! The title screen.

use crate::choices::Choices;
use crate::{Play, look, records};
use footlight::prelude::*;

/// The title, and the way into the game.
#[derive(Clone, Debug, Default)]
pub struct Menu {
    choices: Choices,
}

impl Screen for Menu {
    fn assets(&self, group: &mut Group) {
        group.add::<Image>("title.png").add::<Image>("logo.png");
        group.add::<Music>("sound/music-title.ogg");
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        cx.scene.spawn(
            Node::new("backdrop").position(look::VIEW / 2.0).z(-1.0),
            Sprite::new(cx.assets.load("title.png")),
        );
        cx.scene.spawn(Node::new("logo").at(160.0, 38.0), Sprite::new(cx.assets.load("logo.png")));
        cx.audio().play_music("sound/music-title.ogg", 1.0);
        self.choices = Choices::spawn(cx, 108.0, &["Begin", "Fullscreen", "Quit"]);

        let help =
            look::text(cx, "Arrows move · Space swings · Esc pauses", look::MIST).anchor(1.0, 1.0);
        look::label(cx, Node::new("help").position(look::VIEW - vec2(6.0, 3.0)), help);
        if let Some(seconds) = records::best(cx) {
            let best =
                look::text(cx, format!("Best time {}", records::as_clock(seconds)), look::MOON);
            look::label(cx, Node::new("best").at(160.0, 152.0), best);
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        match self.choices.update(cx) {
            Some("Begin") => cx.screens.transition(look::FADE).replace(Play::default()),
            Some("Fullscreen") => {
                cx.settings.set("window.fullscreen", !cx.settings.window().fullscreen)
            }
            Some(_) => cx.app.quit(0),
            None => {}
        }
        Ok(())
    }
}
