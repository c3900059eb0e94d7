//! Lantern, a small top-down adventure: gather the embers, mind the shades, and light the beacon.

mod choices;
mod look;
mod play;
mod records;
mod screens;

pub use play::{Health, Play};
pub use screens::{GameOver, Hud, Loading, Menu, Pause, Splash};

use footlight::prelude::*;

/// Input that plays the game from the splash to the lit beacon.
pub const WALKTHROUGH: &str = include_str!("../walkthrough.txt");

/// The game, ready to run or to test.
pub fn game() -> Game {
    footlight::game!("Lantern")
        .resolution(look::VIEW.x as u32, look::VIEW.y as u32, Fit::Whole)
        .bindings(bindings())
        .flag("start", "SCREEN", "begin at `menu` or `play`")
        .demo(WALKTHROUGH)
        .setup(setup)
}

fn setup(services: &mut Services) -> Result {
    services.window.icon = Some(services.assets.load("icon.png"));
    services.window.clear_color = look::INK;
    match services.app.flag("start") {
        None => {}
        Some("menu") => services.screens.push(Menu::default()),
        Some("play") => services.screens.push(Play::default()),
        Some(other) => {
            return Err(Error::usage(format!("--start takes `menu` or `play`, not `{other}`")));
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
        .bind("pause", Key::Escape)
        .bind("pause", PadButton::Start)
        .bind("confirm", Key::Enter)
        .bind("confirm", Key::Space)
        .bind("confirm", PadButton::South)
        .bind("previous", Key::ArrowUp)
        .bind("previous", Key::KeyW)
        .bind("previous", PadButton::Up)
        .bind("previous", PadButton::LeftStickUp)
        .bind("next", Key::ArrowDown)
        .bind("next", Key::KeyS)
        .bind("next", PadButton::Down)
        .bind("next", PadButton::LeftStickDown)
}
