//! The tally at the end of a level.

use super::{Ending, fade_to, score_card};
use crate::play::LEVELS;
use crate::tally::Total;
use crate::{Play, Tally};
use footlight::prelude::*;

/// Shown over the level, where the heroes go on cheering.
#[derive(Clone, Debug, Describe)]
pub struct Clear {
    play: Play,
    /// The level's score as the last hero reached the flag.
    pub tally: Tally,
}

impl Clear {
    pub(crate) fn new(play: Play, tally: Tally) -> Self {
        Self { play, tally }
    }
}

impl Screen for Clear {
    fn blocks(&self) -> Blocks {
        Blocks::INPUT
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        cx.resources.get_or_default::<Total>().0.add(self.tally);
        cx.audio().stop_music(0.3);
        cx.audio().play("sound/jingle-level-clear.ogg").bus("music");
        score_card::spawn(cx, vec2(192.0, 96.0), "Level clear!", self.tally);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if score_card::is_dismissed(cx) {
            match self.play.level + 1 {
                LEVELS => fade_to(cx, Ending { players: self.play.players }),
                next => fade_to(cx, Play::new(next, self.play.players)),
            }
        }
        Ok(())
    }
}
