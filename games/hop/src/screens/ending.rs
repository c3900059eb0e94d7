//! The screen after the last level.

use super::{fade_to, scenery, score_card};
use crate::online::Together;
use crate::play::PROJECT;
use crate::tally::Total;
use crate::{Play, Title, look};
use footlight::prelude::*;

/// The total of all the levels, under fireworks.
#[derive(Clone, Debug, Describe)]
pub struct Ending {
    /// How many rabbits came home.
    pub players: usize,
}

impl Screen for Ending {
    fn assets(&self, group: &mut Group) {
        group.add::<Map>(PROJECT);
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        cx.audio().play_music("sound/music-title.ogg", 0.8);
        scenery::spawn(cx, "Dusk", 1056.0)?;
        for player in 0..self.players {
            let rabbit = look::rabbit(cx, player, "cheer");
            cx.scene.spawn(Node::new("rabbit").at(332.0 - 20.0 * player as f32, 136.0), rabbit);
        }
        let total = cx.resources.get_or_default::<Total>().0;
        score_card::spawn(cx, vec2(140.0, 96.0), "Home at last!", total);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.time.screen_tick.is_multiple_of(45) {
            let at = vec2(cx.cosmetic_rng.range(20.0..364.0), cx.cosmetic_rng.range(16.0..80.0));
            let colors = [look::GOLD, look::TEAL, look::WHITE];
            let color = colors[cx.cosmetic_rng.range(0..colors.len())];
            let firework = Particles::burst(48)
                .speed(45.0..80.0)
                .drag(2.2)
                .gravity(0.0, 24.0)
                .life(0.9..1.5)
                .colors([look::WHITE, color, color])
                .sizes([2.0, 2.0, 0.0]);
            cx.scene.spawn(Node::new("firework").position(at).z(-5.0), firework);
        }
        if score_card::is_dismissed(cx) {
            // The title's menu is for one machine, so online the rabbits start over.
            if cx.resources.get::<Together>().is_some() {
                cx.resources.insert(Total::default());
                fade_to(cx, Play::new(0, self.players));
            } else {
                fade_to(cx, Title);
            }
        }
        Ok(())
    }
}
