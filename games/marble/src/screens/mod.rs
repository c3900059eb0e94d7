//! The screens around the game.

mod finish;
mod hud;
mod title;

pub use finish::Finish;
pub use hud::Hud;
pub use title::Title;

use crate::Play;
use footlight::prelude::*;
use ready_made::{Action, Options, Pause};

/// The file that keeps the best time, and its key there.
const BEST: (&str, &str) = ("scores.ini", "best.hundredths");

pub fn pause() -> Pause {
    Pause::new()
        .item("Restart", Action::call(start))
        .item(tr("ui-options"), Action::open(options()))
        .item("Title", Action::call(leave))
}

fn options() -> Options {
    Options::new().toggle("Shadows", "game.shadows")
}

#[described]
fn start(cx: &mut Context) {
    cx.screens.transition(CrossFade::new(0.4));
    cx.screens.go_to(Play::default());
}

#[described]
fn leave(cx: &mut Context) {
    cx.screens.transition(CrossFade::new(0.4));
    cx.screens.go_to(Title::new());
}

/// The best time so far. A file that cannot be read has none.
fn best_time(cx: &mut Context) -> Option<u32> {
    Some(cx.data.get(BEST.0, BEST.1, 0)).filter(|&best| best > 0)
}
