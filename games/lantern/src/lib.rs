//! Lantern, a small top-down adventure: gather the embers, beat the wardens, and light three beacons.

mod battle;
mod cheats;
mod items;
mod journey;
mod look;
mod play;
mod records;
mod screens;

pub use battle::{Battle, Fight, Fighter, Foe};
pub use items::{Bag, Item};
pub use journey::{Journey, Mode};
pub use play::{Brazier, Chest, Health, Play, Progress};
pub use screens::{Ending, GameOver, Hud, Menu, Satchel, splash};

use footlight::prelude::*;

/// Input that plays the game from the splash to the ending.
pub const WALKTHROUGH: &str = include_str!("../walkthrough.txt");

/// The game, ready to run or to test.
pub fn game() -> Game {
    let game = footlight::game!("Lantern")
        .resolution(320, 180, Fit::Whole)
        .bindings(bindings())
        .flag("start", "SCREEN", "begin at `name`, `menu`, `play`, `crypt`, `summit` or `battle`")
        .demo(WALKTHROUGH)
        .tools(true)
        .setup(setup);
    Hud::PARTS.into_iter().fold(cheats::add(game), |game, (_, setting)| game.setting(setting, true))
}

fn setup(services: &mut Services) -> Result {
    services.window.icon = Some(services.assets.load("icon.png"));
    services.window.clear_color = look::INK;
    services.resources.insert(services.assets.load::<Theme>("ui/theme.ron"));
    services.resources.insert(services.assets.load::<Strings>("text/en.ftl"));
    let level = |level| Play::new(Journey { level, ..Journey::default() });
    match services.app.flag("start") {
        None => {}
        Some("name") => services.screens.push(Menu::Naming),
        Some("menu") => services.screens.push(Menu::Plain),
        Some("play") => services.screens.push(level(0)),
        Some("crypt") => services.screens.push(level(1)),
        Some("summit") => services.screens.push(level(2)),
        Some("battle") => services.screens.push(level(0).ambushed()),
        Some(other) => {
            let known = "`name`, `battle`, `crypt`, `summit`, `menu` or `play`";
            return Err(Error::usage(format!("--start takes {known}, not `{other}`")));
        }
    }
    Ok(())
}

fn bindings() -> Bindings {
    Bindings::new()
        .bind("move_x", (Key::ArrowLeft, Key::ArrowRight))
        .bind("move_x", (Key::KeyA, Key::KeyD))
        .bind("move_x", (PadButton::Left, PadButton::Right))
        .bind("move_x", PadAxis::LeftX)
        .bind("move_y", (Key::ArrowUp, Key::ArrowDown))
        .bind("move_y", (Key::KeyW, Key::KeyS))
        .bind("move_y", (PadButton::Up, PadButton::Down))
        .bind("move_y", PadAxis::LeftY)
        .bind("act", Key::Space)
        .bind("act", PadButton::South)
        .bind("satchel", Key::KeyI)
        .bind("satchel", PadButton::North)
        .bind("pause", Key::Escape)
        .bind("pause", PadButton::Start)
}
