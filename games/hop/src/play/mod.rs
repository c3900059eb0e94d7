//! The screen on which a level is played. Each kind of thing in a level has a file, with a function
//! that spawns it and the systems that run it.

mod beetles;
mod cameras;
mod checkpoints;
mod coins;
mod crates;
mod feedback;
mod flag;
mod harm;
mod hero;
mod level;
mod lifts;
mod movement;
mod pose;
mod rewind;
mod signs;
mod springs;

pub use level::{LEVELS, PROJECT};
pub use rewind::SECONDS as REWIND_SECONDS;

use crate::{Clear, Hud, Pause, Tally, look, tally};
use footlight::prelude::*;

/// One level, for one player or two.
#[derive(Clone, Copy, Debug, Describe)]
pub struct Play {
    /// Counted from 0.
    pub level: usize,
    /// 1, or 2 on a split screen.
    pub players: usize,
    cleared: bool,
}

impl Play {
    /// The start of `level`.
    pub fn new(level: usize, players: usize) -> Self {
        Self { level, players, cleared: false }
    }
}

impl Screen for Play {
    fn assets(&self, group: &mut Group) {
        group.add::<Map>(PROJECT).add::<Font>(look::FONT);
    }

    fn systems(&self, systems: &mut Systems) {
        systems
            .add(tally::keep_time)
            .add(crates::lean)
            .add(movement::steer)
            .add(springs::launch)
            .add(beetles::turn)
            .add(beetles::fight)
            .add(harm::hurt)
            .add(harm::recover)
            .add(coins::collect)
            .add(checkpoints::reach)
            .add(flag::reach)
            .add(signs::open)
            .add(signs::blip)
            .add(crates::scrape)
            .add(pose::choose)
            .add(feedback::give)
            .add(feedback::kick_up_dust)
            .add(cameras::look_ahead);
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        let level = level::spawn(cx, self.level)?;
        for player in 0..self.players {
            let hero = hero::spawn(cx, player, level.start + vec2(-16.0 * player as f32, 0.0));
            cameras::spawn(cx, hero, player, self.players, level.bounds);
        }
        rewind::begin(cx);
        cx.screens.push(Hud::new(level.title, self.players));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if !self.cleared && flag::all_are_home(cx.scene) {
            self.cleared = true;
            cx.screens.push(Clear::new(*self, *cx.state.get_or_default::<Tally>()));
        } else if (0..self.players).any(|player| cx.input.player(player).pressed("pause")) {
            cx.screens.push(Pause);
        } else if (0..self.players).any(|player| cx.input.player(player).held("rewind")) {
            rewind::go_back(cx);
        }
        Ok(())
    }

    fn pause(&mut self, cx: &mut Context, why: Paused) -> Result {
        if why == Paused::Unfocused {
            cx.screens.push(Pause);
        }
        Ok(())
    }
}
