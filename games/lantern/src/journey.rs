//! What lasts from one level to the next.

use crate::{Bag, Ending, Play, look, records};
use footlight::prelude::*;

/// The names of the maps, their music and their messages.
const LEVELS: [&str; 3] = ["garden", "crypt", "summit"];

/// A way to play.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
pub enum Mode {
    /// At any pace.
    Story,
    /// The lantern's oil runs out, and each ember adds some.
    Timed,
}

/// One game, from the menu to its end.
#[derive(Clone, Debug, Describe)]
pub struct Journey {
    /// The player's name.
    pub keeper: String,
    /// How it is played.
    pub mode: Mode,
    /// From 0 to 2.
    pub level: usize,
    /// What the keeper carries.
    pub bag: Bag,
    /// The time spent in the levels before this one, without battles and menus.
    pub seconds: u32,
}

impl Default for Journey {
    fn default() -> Self {
        let keeper = records::USUAL_NAME.to_owned();
        Self { keeper, mode: Mode::Story, level: 0, bag: Bag::default(), seconds: 0 }
    }
}

impl Journey {
    /// The name of the level.
    pub fn place(&self) -> &'static str {
        LEVELS[self.level.min(LEVELS.len() - 1)]
    }

    /// Leaves a level that was won in `seconds`, for the next one or the ending.
    pub(crate) fn go_on(mut self, cx: &mut Context, seconds: u32) {
        self.seconds += seconds;
        self.level += 1;
        let screens = cx.screens.transition(look::FADE);
        let Some(&place) = LEVELS.get(self.level) else { return screens.go_to(Ending(self)) };
        let (next, mut group) = (Play::new(self), Group::new());
        next.assets(&mut group);
        screens.go_to(ready_made::Loading::new(group, next).title(tr(place)).at_least(1.5));
    }
}
