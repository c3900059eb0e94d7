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
        .theme("theme.ron")
        .bindings(bindings())
        .local(
            ready_made::TouchControls::new()
                .only_with::<Play>()
                .stick("roll_x", "roll_y")
                .corner("pause", "II"),
        )
        .setting("game.shadows", true)
        .flag("start", "SCREEN", "begin at `title` or `play`")
        .setup(setup)
}

fn bindings() -> Bindings {
    Bindings::new()
        .movement("roll_x", "roll_y")
        .bind("pause", Key::Escape)
        .bind("pause", PadButton::Start)
        .bind("quick_save", Key::F5)
        .bind("quick_load", Key::F9)
}

fn setup(services: &mut Services) -> Result {
    match services.app.flag("start") {
        None | Some("title") => {}
        Some("play") => services.screens.push(Play::default()),
        Some(other) => {
            return Err(Error::usage(format!("--start takes `title` or `play`, not `{other}`")));
        }
    }
    Ok(())
}
