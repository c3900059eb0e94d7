//! The player's best time, kept in the data folder.

use footlight::prelude::*;

const FILE: &str = "records.ini";
const BEST: &str = "garden.best_seconds";

/// A file that cannot be read costs the record, and not the game.
pub fn best(cx: &mut Context) -> Option<u32> {
    let records =
        cx.data.read_ini(FILE).inspect_err(|error| footlight::log::warn!("{error}")).ok()?;
    Some(records.get(BEST, 0)).filter(|&seconds| seconds > 0)
}

/// Keeps `seconds` if it is the best yet, and returns whether it is.
pub fn offer(cx: &mut Context, seconds: u32) -> Result<bool> {
    let is_best = best(cx).is_none_or(|best| seconds < best);
    if is_best && let Ok(mut records) = cx.data.read_ini(FILE) {
        records.set(BEST, seconds)?;
        cx.data.write(FILE, records.to_bytes())?;
    }
    Ok(is_best)
}

pub fn as_clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
