//! The best score, which is kept in the player's data folder.

use footlight::prelude::*;

const FILE: &str = "scores.ini";

pub fn load(cx: &mut Context) -> u32 {
    let scores = cx.data.read_ini(FILE);
    scores.map_or(0, |scores| scores.get("scores.best", 0))
}

/// A full disk is no reason to end the game, so a failure is only logged.
pub fn save(cx: &mut Context, best: u32) {
    let text = format!("[scores]\nbest = {best}\n");
    if let Err(error) = cx.data.write(FILE, text.into_bytes()) {
        footlight::log::warn!("the best score was not saved: {error}");
    }
}
