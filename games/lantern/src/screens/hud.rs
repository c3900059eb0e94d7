//! What is shown over the level.

use crate::play::{Health, Play};
use crate::{look, records};
use footlight::prelude::*;

/// Hearts, embers, the clock and hints. It reads the level's state, and blocks nothing.
#[derive(Clone, Debug, Default)]
pub struct Hud {
    hearts: Vec<NodeId>,
    embers: NodeId,
    clock: NodeId,
    hint: NodeId,
}

impl Screen for Hud {
    fn blocks(&self) -> Blocks {
        Blocks::NONE
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        cx.scene.spawn(
            Node::new("vignette").position(look::VIEW / 2.0).z(-1.0),
            Sprite::new(cx.assets.load("vignette.png")),
        );
        for index in 0..hero_health(cx).map_or(0, |health| health.most) {
            let heart = look::item(cx, look::HEART);
            self.hearts.push(
                cx.scene.spawn(Node::new("heart").at(11.0 + index as f32 * 11.0, 10.0), heart),
            );
        }
        let (ember, text) = (look::item(cx, look::EMBER), look::text(cx, "", look::MOON));
        cx.scene.spawn(Node::new("ember").at(284.0, 9.0), ember);
        self.embers =
            look::label(cx, Node::new("embers").at(293.0, 10.0), text.clone().anchor(0.0, 0.5));
        self.clock =
            look::label(cx, Node::new("clock").at(160.0, 10.0), text.clone().color(look::MIST));
        self.hint = look::label(cx, Node::new("hint").at(160.0, 168.0), text);
        self.update(cx)
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let left = hero_health(cx).map_or(0, |health| health.left);
        for (index, &heart) in (0..).zip(&self.hearts) {
            if let Some(sprite) = cx.scene.get_mut::<Sprite>(heart) {
                sprite.region = Some(if index < left { look::HEART } else { look::LOST_HEART });
            }
        }
        if let Some(play) = cx.screens.get::<Play>() {
            look::relabel(
                cx.scene,
                self.embers,
                &format!("{}/{}", play.embers, play.embers_needed),
            );
            look::relabel(cx.scene, self.clock, &records::as_clock(play.seconds));
            look::relabel(cx.scene, self.hint, play.hint);
        }
        Ok(())
    }
}

fn hero_health(cx: &Context) -> Option<Health> {
    cx.screens.scene::<Play>()?.get(cx.screens.get::<Play>()?.hero).copied()
}
