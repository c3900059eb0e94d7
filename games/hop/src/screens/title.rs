//! The title screen.

use super::choices::Choices;
use super::{fade_to, scenery};
use crate::play::PROJECT;
use crate::tally::Total;
use crate::{Play, look};
use footlight::prelude::*;

/// Asks how many are playing.
#[derive(Clone, Debug, Default)]
pub struct Title {
    choices: Choices,
}

impl Screen for Title {
    fn assets(&self, group: &mut Group) {
        group.add::<Map>(PROJECT);
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        cx.resources.insert(Total::default());
        cx.audio().play_music("sound/music-title.ogg", 0.8);
        scenery::spawn(cx, "Meadow", 0.0)?;

        let logo = Sprite::new(cx.assets.load("logo.png"));
        let bob = Tween::move_by(vec2(0.0, 4.0), 1.2).ease(Ease::InOutSine).yoyo().forever();
        cx.scene.spawn(Node::new("logo").at(192.0, 48.5).z(4.0), (logo, bob));
        for player in 0..2 {
            let rabbit = look::rabbit(cx, player, "idle");
            cx.scene.spawn(Node::new("rabbit").at(88.0 - 20.0 * player as f32, 184.0), rabbit);
        }
        let keys = "White: arrows and Space     Brown: A, D, S and W";
        let keys = look::text(cx, keys);
        cx.scene.spawn(Node::new("keys").at(192.0, 206.0), keys);
        let panel = look::panel(cx, 96.0, 56.0);
        cx.scene.spawn(Node::new("panel").at(192.0, 126.0).z(4.0), panel);
        self.choices = Choices::spawn(cx, 112.0, &["One player", "Two players", "Quit"]);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        match self.choices.update(cx) {
            Some("One player") => fade_to(cx, Play::new(0, 1)),
            Some("Two players") => fade_to(cx, Play::new(0, 2)),
            Some(_) => cx.app.quit(0),
            None => {}
        }
        Ok(())
    }
}
