//! What is shown over a level.

use crate::look::{self, VIEW};
use crate::play::REWIND_SECONDS;
use crate::{Clear, Play, Tally};
use footlight::prelude::*;

/// The coins, the time, the line down a split screen, and for a moment the level's title.
#[derive(Clone, Debug, Default, Describe)]
pub struct Hud {
    title: String,
    players: usize,
    coins: NodeId,
    time: NodeId,
}

impl Hud {
    pub(crate) fn new(title: String, players: usize) -> Self {
        Self { title, players, ..Self::default() }
    }
}

impl Screen for Hud {
    fn blocks(&self) -> Blocks {
        Blocks::NONE
    }

    fn systems(&self, systems: &mut Systems) {
        systems.add(ready_made::QuickSave::new());
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        if self.players == 2 {
            for (width, color) in [(4.0, look::INK), (2.0, look::DUST)] {
                let line = Rectangle::new(width, VIEW.y, color);
                cx.scene.spawn(Node::new("divider").position(VIEW / 2.0), line);
            }
        }
        let (coin, text) = (look::thing(cx, "coin"), look::text(cx, ""));
        cx.scene.spawn(Node::new("coin").at(12.0, 20.0), coin);
        self.coins =
            cx.scene.spawn(Node::new("coins").at(21.0, 12.0), text.clone().anchor(0.0, 0.5));
        self.time = cx.scene.spawn(Node::new("time").at(376.0, 12.0), text.anchor(1.0, 0.5));

        let title = look::heading(cx, &self.title);
        let drop = Tween::move_by(vec2(0.0, 52.0), 0.6).ease(Ease::OutBack);
        let show =
            Tween::wait(0.3).then(drop).then(Tween::wait(1.5)).then(Tween::fade_to(0.0, 0.5));
        cx.scene.spawn(Node::new("title").at(192.0, -16.0), (title, show.despawn()));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        // The level goes on behind its tally, but the clock has stopped.
        if let Some(tally) = cx.screens.state::<Play>().and_then(|state| state.get::<Tally>())
            && !cx.screens.contains::<Clear>()
        {
            for (node, words) in [(self.coins, tally.coins_text()), (self.time, tally.time_text())]
            {
                if let Some(text) = cx.scene.get_mut::<Text>(node) {
                    text.set(words);
                }
            }
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        // Online, a line marks this machine's half.
        if let Some(player) = canvas.local_player {
            let at = vec2(96.0 + 192.0 * player as f32, VIEW.y - 1.0);
            canvas.paint(&Rectangle::new(188.0, 2.0, look::GOLD), Transform::new(at));
        }
        // While the level goes back, it is tinted, and a bar shows how much further it can.
        let Some(past) = canvas.screens.past::<Play>().filter(|past| past.is_rewinding()) else {
            return;
        };
        let left = (60.0 * past.seconds() / REWIND_SECONDS).min(60.0).round();
        for (at, size, color) in [
            (VIEW / 2.0, VIEW, look::INK.lerp(look::LILAC, 0.4).with_alpha(0.35)),
            (vec2(192.0, 12.0), vec2(64.0, 8.0), look::INK),
            (vec2(162.0 + left / 2.0, 12.0), vec2(left, 4.0), look::TEAL),
        ] {
            canvas.paint(&Rectangle::new(size.x, size.y, color), Transform::new(at));
        }
    }
}
