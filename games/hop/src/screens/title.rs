//! The title screen.

use super::{add_buttons, fade_to, scenery};
use crate::play::PROJECT;
use crate::tally::Total;
use crate::{Play, look};
use footlight::prelude::*;

/// Asks how many are playing.
#[derive(Clone, Debug, Describe)]
pub struct Title;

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
        let keys = "White: arrows, Space    Brown: A, D, S, W    R rewinds";
        let keys = look::text(cx, keys);
        cx.scene.spawn(Node::new("keys").at(192.0, 206.0), keys);
        let under_logo = Layout::new().anchor(0.5, 0.0).offset(0.0, 96.0);
        let menu = cx.scene.spawn(Node::new("menu"), (Panel, under_logo));
        add_buttons(cx, menu, ["One player", "Two players", "Options", "Quit"]);
        let shown = !cx.settings.window().hosted;
        cx.ui().set_visible("Quit", shown);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.ui().clicked("One player") {
            fade_to(cx, Play::new(0, 1));
        } else if cx.ui().clicked("Two players") {
            fade_to(cx, Play::new(0, 2));
        } else if cx.ui().clicked("Options") {
            cx.screens.push(ready_made::Options::new());
        } else if cx.ui().clicked("Quit") {
            cx.app.quit(0);
        }
        Ok(())
    }
}
