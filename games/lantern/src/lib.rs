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
        .icon("icon.png")
        .theme("ui/theme.ron")
        .strings("text/en.ftl")
        .bindings(bindings())
        .local(touch_controls())
        .flag("start", "SCREEN", "begin at `name`, `menu`, `play`, `crypt`, `summit` or `battle`")
        .demo(WALKTHROUGH)
        // On a page, they and their font would be a twentieth of the download.
        .tools(cfg!(any(debug_assertions, not(target_family = "wasm"))))
        .setup(setup);
    Hud::PARTS.into_iter().fold(cheats::add(game), |game, (_, setting)| game.setting(setting, true))
}

fn setup(services: &mut Services) -> Result {
    services.window.clear_color = look::INK;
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
        .movement("move_x", "move_y")
        .bind("act", Key::Space)
        .bind("act", PadButton::South)
        .bind("satchel", Key::KeyI)
        .bind("satchel", PadButton::North)
        .bind("pause", Key::Escape)
        .bind("pause", PadButton::Start)
}

fn touch_controls() -> ready_made::TouchControls {
    let controls = ready_made::TouchControls::new().only_with::<Play>().stick("move_x", "move_y");
    controls.button("act", "★").corner("pause", "II").corner("satchel", "☰")
}
