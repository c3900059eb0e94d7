//! Hop, a platformer for one rabbit or two. `play` is the game itself, and `screens` all around it.

mod controls;
mod look;
mod online;
mod play;
mod screens;
mod tally;
mod theme;

pub use play::Play;
pub use screens::{Clear, Ending, Hud, Pause, Title};
pub use tally::Tally;

use footlight::prelude::*;

/// The game, ready to run or to test.
pub fn game() -> Game {
    footlight::game!("Hop")
        .resolution(look::VIEW.x as u32, look::VIEW.y as u32, Fit::Whole)
        .setting("window.width", 1152)
        .setting("window.height", 648)
        .icon("icon.png")
        .theme("theme.ron")
        .bindings(controls::bindings())
        .local(controls::touch())
        .flag("start", "SCREEN", "begin at `title` or `play`")
        .flag("level", "N", "begin playing at level 1, 2 or 3")
        .flag("players", "N", "begin playing with 1 or 2 players")
        .flag("host", "PORT", "wait for a second player to join, over UDP")
        .flag("join", "ADDRESS:PORT", "play with the host there")
        .online(online::module())
        .module(online::Parting)
        .setup(setup)
}

fn setup(services: &mut Services) -> Result {
    let level = number_flag(services, "level", play::LEVELS)?;
    let players = number_flag(services, "players", 2)?;
    online::connect(services, level.unwrap_or(1) - 1)?;
    if services.app.switch("host") || services.app.switch("join") {
        return Ok(());
    }
    match (services.app.flag("start"), level.or(players)) {
        (None | Some("title"), None) => {}
        (None | Some("play"), _) => {
            services.screens.push(Play::new(level.unwrap_or(1) - 1, players.unwrap_or(1)));
        }
        (Some("title"), _) => return Err(Error::usage("--level and --players need --start play")),
        (Some(other), _) => {
            return Err(Error::usage(format!("--start takes `title` or `play`, not `{other}`")));
        }
    }
    Ok(())
}

fn number_flag(services: &Services, name: &str, most: usize) -> Result<Option<usize>> {
    match services.app.parse_flag(name)? {
        Some(number) if !(1..=most).contains(&number) => {
            Err(Error::usage(format!("--{name} takes 1 to {most}, not {number}")))
        }
        number => Ok(number),
    }
}
