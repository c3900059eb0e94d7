//! The player's name and best times, kept in the data folder.

use crate::Mode;
use footlight::prelude::*;

const FILE: &str = "records.ini";
const NAME: &str = "keeper.name";
/// What the name screen offers.
pub const USUAL_NAME: &str = "Robin";

/// The name that the player gave, if they have played before.
pub fn name(cx: &mut Context) -> Option<String> {
    Some(cx.data.get(FILE, NAME, String::new())).filter(|name| !name.is_empty())
}

pub fn keep_name(cx: &mut Context, name: &str) {
    cx.data.set(FILE, NAME, name);
}

pub fn best(cx: &mut Context, mode: Mode) -> Option<u32> {
    Some(cx.data.get(FILE, best_key(mode), 0)).filter(|&seconds| seconds > 0)
}

/// Keeps `seconds` if it is the best yet, and returns whether it is.
pub fn offer(cx: &mut Context, mode: Mode, seconds: u32) -> bool {
    let is_best = best(cx, mode).is_none_or(|best| seconds < best);
    if is_best {
        cx.data.set(FILE, best_key(mode), seconds);
    }
    is_best
}

fn best_key(mode: Mode) -> &'static str {
    match mode {
        Mode::Story => "best_seconds.story",
        Mode::Timed => "best_seconds.timed",
    }
}
