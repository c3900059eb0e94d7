//! Fly a balloon through the dusk: catch the stars, and keep clear of the storms.

mod best;
mod game_over;
mod look;
mod play;
mod title;
mod wind;

pub use game_over::GameOver;
pub use play::Play;
pub use title::Title;

use footlight::prelude::*;

/// The size of the world, whatever the window's. The origin is in its middle, and y is down.
const VIEW: Vec2 = vec2(1280.0, 720.0);

/// The game, ready to run or to test.
pub fn game() -> Game {
    footlight::game!("{{title}}")
        .resolution(VIEW.x as u32, VIEW.y as u32, Fit::Letterbox)
        .bindings(bindings())
        .setup(setup)
}

/// The options screen lists these actions, and lets the player rebind them.
fn bindings() -> Bindings {
    Bindings::new()
        .bind("move_x", (Key::ArrowLeft, Key::ArrowRight))
        .bind("move_x", (Key::KeyA, Key::KeyD))
        .bind("move_x", PadAxis::LeftX)
        .bind("move_y", (Key::ArrowUp, Key::ArrowDown))
        .bind("move_y", (Key::KeyW, Key::KeyS))
        .bind("move_y", PadAxis::LeftY)
        .bind("pause", Key::Escape)
        .bind("pause", PadButton::Start)
}

fn setup(services: &mut Services) -> Result {
    services.window.icon = Some(services.assets.load("icon.png"));
    let theme = services.assets.load::<Theme>("theme.ron");
    services.resources.insert(theme);
    Ok(())
}
