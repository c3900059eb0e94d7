//! What is shown over the level.

use crate::{Health, Play, look};
use footlight::prelude::*;

/// With the locket.
const MOST_HEARTS: u32 = 5;

/// Hearts, embers, the clock, a compass and hints. It reads the level's state, and blocks nothing.
#[derive(Clone, Debug, Default, Describe)]
pub struct Hud {
    /// What is on show, so that only changes cost anything.
    hearts: Option<(u32, u32)>,
    counts: Option<(usize, u32)>,
    way: Option<IVec2>,
    hint: Words,
}

impl Hud {
    /// The tag of each part, and the setting that switches it on and off.
    pub const PARTS: [(&str, &str); 5] = [
        ("hearts", "hud.hearts"),
        ("embers", "hud.embers"),
        ("clock", "hud.clock"),
        ("compass", "hud.compass"),
        ("hint", "hud.hints"),
    ];

    fn show_hearts(&mut self, cx: &mut Context, Health { left, most, .. }: Health) {
        if self.hearts.replace((left, most)) == Some((left, most)) {
            return;
        }
        for (index, node) in (0..).zip(Vec::from_iter(cx.scene.find_all("heart"))) {
            let heart = look::icon(cx, if index < left { "heart" } else { "lost_heart" });
            cx.scene.insert(node, heart);
            cx.scene.set_visible(node, index < most);
        }
    }
}

impl Screen for Hud {
    fn blocks(&self) -> Blocks {
        Blocks::NONE
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        look::scenery(cx, "vignette.png");
        let hearts = cx.scene.spawn(Node::new("hearts").at(11.0, 10.0), ());
        for index in 0..MOST_HEARTS {
            cx.scene.spawn(Node::new("heart").child_of(hearts).at(index as f32 * 11.0, 0.0), ());
        }
        let corner = Layout::row().anchor(1.0, 0.0).margin((6.0, 1.0)).gap(0.0);
        let (embers, icon) = (cx.scene.spawn(Node::new("embers"), corner), look::icon(cx, "ember"));
        cx.scene.spawn(Node::new("icon").child_of(embers), Picture::new(icon));
        cx.scene.spawn(Node::new("count").child_of(embers), (Label::new(""), Class("hud")));
        for (name, y) in [("clock", 0.0), ("hint", 1.0)] {
            let (label, edge) = (Label::new("").align(Align::Center), Layout::new().anchor(0.5, y));
            cx.scene.spawn(Node::new(name), (label, Class("hud"), edge.margin(4.0)));
        }
        cx.scene.spawn(Node::new("compass").at(305.0, 30.0), ());
        self.update(cx)
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for (tag, setting) in Self::PARTS {
            cx.scene.set_visible(cx.scene.need_node(tag)?, cx.settings.get(setting, true));
        }
        let Some(play) = cx.screens.get::<Play>() else { return Ok(()) };
        let Play { hero, embers, embers_needed, bearing, .. } = *play;
        let seconds = play.clock();

        if self.hint != play.hint {
            self.hint = play.hint.clone();
            cx.ui().say("hint", self.hint.clone());
        }
        if self.counts.replace((embers, seconds)) != Some((embers, seconds)) {
            cx.ui().say("count", format!("{embers}/{embers_needed}"));
            cx.ui().say("clock", look::as_clock(seconds));
        }
        if let Some(&health) = cx.screens.scene::<Play>().and_then(|level| level.get(hero)) {
            self.show_hearts(cx, health);
        }
        // The compass has a frame for each way, laid out as on a keypad.
        let way = (bearing.normalize_or_zero() * 1.3).round().as_ivec2() + 1;
        if self.way.replace(way) != Some(way) {
            let (compass, needle) = (cx.scene.need_node("compass")?, look::sheet(cx, "compass"));
            cx.scene.insert(compass, Sprite::from_sheet(needle, (way.y * 3 + way.x) as u32));
        }
        Ok(())
    }
}
