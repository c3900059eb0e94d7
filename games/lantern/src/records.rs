//! The player's name and best times, kept in the data folder.

use crate::Mode;
use footlight::formats::ini::Ini;
use footlight::prelude::*;

const FILE: &str = "records.ini";
const NAME: &str = "keeper.name";
/// What the name screen offers.
pub const USUAL_NAME: &str = "Robin";

/// The name that the player gave, if they have played before.
pub fn name(cx: &mut Context) -> Option<String> {
    Some(read(cx)?.get(NAME, String::new())).filter(|name| !name.is_empty())
}

pub fn keep_name(cx: &mut Context, name: &str) -> Result {
    let Some(mut records) = read(cx) else { return Ok(()) };
    records.set(NAME, name.to_owned())?;
    cx.data.write(FILE, records.to_bytes())
}

pub fn best(cx: &mut Context, mode: Mode) -> Option<u32> {
    Some(read(cx)?.get(best_key(mode), 0)).filter(|&seconds| seconds > 0)
}

/// Keeps `seconds` if it is the best yet, and returns whether it is.
pub fn offer(cx: &mut Context, mode: Mode, seconds: u32) -> Result<bool> {
    let is_best = best(cx, mode).is_none_or(|best| seconds < best);
    if is_best && let Some(mut records) = read(cx) {
        records.set(best_key(mode), seconds)?;
        cx.data.write(FILE, records.to_bytes())?;
    }
    Ok(is_best)
}

/// A file that cannot be read costs the records, and not the game.
fn read(cx: &mut Context) -> Option<Ini> {
    cx.data.read_ini(FILE).inspect_err(|error| footlight::log::warn!("{error}")).ok()
}

fn best_key(mode: Mode) -> &'static str {
    match mode {
        Mode::Story => "best_seconds.story",
        Mode::Timed => "best_seconds.timed",
    }
}
