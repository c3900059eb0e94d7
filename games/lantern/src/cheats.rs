//! The game's own commands for the console.

use crate::{Item, Play};
use footlight::prelude::*;

/// Adds them to `game`.
pub fn add(game: Game) -> Game {
    game.command("level", "1|2|3: go to a level, with what is in the satchel", level).command(
        "give",
        "ITEM: put an item in the satchel",
        give,
    )
}

fn level(game: &mut Services, words: &[&str]) -> Result<String> {
    let [number @ ("1" | "2" | "3")] = words else { return Err(Error::new("expected 1, 2 or 3")) };
    let mut journey = game.screens.get::<Play>().map(|it| it.journey.clone()).unwrap_or_default();
    journey.level = number.parse::<usize>()? - 1;
    let reply = format!("off to the {}", journey.place());
    game.screens.go_to(Play::new(journey));
    Ok(reply)
}

fn give(game: &mut Services, words: &[&str]) -> Result<String> {
    let item = words.first().and_then(|name| Item::named(name));
    let item = item.ok_or_else(|| Error::new("expected an item, such as `tonic` or `locket`"))?;
    game.in_screen(|play: &mut Play, cx| {
        play.receive(cx, item);
        Ok(format!("the satchel has {} of those", play.journey.bag.count(item.name)))
    })
}
