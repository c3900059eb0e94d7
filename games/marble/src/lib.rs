//! Marble: roll a ball over a course in the sky. `play` is the game itself, and `screens` all around it.

mod course;
mod play;
mod screens;
mod tally;

pub use play::Play;
pub use screens::{Finish, Hud, Title};
pub use tally::Tally;

use footlight::prelude::*;

/// The game, ready to run or to test.
pub fn game() -> Game {
    footlight::game!("Marble")
        .resolution(1280, 720, Fit::Expand)
        .bindings(bindings())
        .setting("game.shadows", true)
        .flag("start", "SCREEN", "begin at `title` or `play`")
        .setup(setup)
}

fn bindings() -> Bindings {
    Bindings::new()
        .bind("roll_x", (Key::ArrowLeft, Key::ArrowRight))
        .bind("roll_x", (Key::KeyA, Key::KeyD))
        .bind("roll_x", PadAxis::LeftX)
        .bind("roll_y", (Key::ArrowUp, Key::ArrowDown))
        .bind("roll_y", (Key::KeyW, Key::KeyS))
        .bind("roll_y", PadAxis::LeftY)
        .bind("pause", Key::Escape)
        .bind("pause", PadButton::Start)
}

fn setup(services: &mut Services) -> Result {
    services.resources.insert(services.assets.load::<Theme>("theme.ron"));
    match services.app.flag("start") {
        None | Some("title") => {}
        Some("play") => services.screens.push(Play::default()),
        Some(other) => {
            return Err(Error::usage(format!("--start takes `title` or `play`, not `{other}`")));
        }
    }
    Ok(())
}
