//! Fly a balloon through the dusk: catch the stars, and keep clear of the storms.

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
/// The file in the player's data folder that has the best score.
const SCORES: &str = "scores.ini";

/// The game, ready to run or to test.
pub fn game() -> Game {
    footlight::game!("{{title}}")
        .resolution(VIEW.x as u32, VIEW.y as u32, Fit::Letterbox)
        .icon("icon.png")
        .theme("theme.ron")
        .bindings(bindings())
        .local(ready_made::TouchControls::new().only_with::<Play>().corner("pause", "II"))
}

/// The options screen lists these actions, and lets the player rebind them.
fn bindings() -> Bindings {
    Bindings::new()
        .movement("move_x", "move_y")
        .bind("pause", Key::Escape)
        .bind("pause", PadButton::Start)
}
