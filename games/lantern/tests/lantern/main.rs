//! Lantern, played in the harness, as a program, and in a window.

mod bot;
mod command_line;
#[cfg(target_os = "linux")]
mod desktop;
mod determinism;
mod levels;
mod saves;
mod screens;
mod story;
#[cfg(target_os = "linux")]
mod window;

use footlight::prelude::*;
use footlight::testing::Harness;
use lantern::{Health, Play};

/// The game, in a window of the stored pictures' size.
fn small() -> Game {
    lantern::game().args(["--set", "window.width=640", "--set", "window.height=360"])
}

fn start_at(screen: &str) -> Harness {
    let args = ["--set", "window.width=640", "--set", "window.height=360", "--start", screen];
    lantern::game().args(args).test(lantern::splash())
}

/// The hero's place and hearts.
fn hero(game: &Harness) -> (Vec2, u32) {
    let (scene, hero) = (game.scene::<Play>(), game.screen::<Play>().hero);
    (scene.world(hero).unwrap().position, scene.get::<Health>(hero).unwrap().left)
}

/// As `run_until`, but drawing only every tenth tick.
fn hurry(game: &mut Harness, most_seconds: u32, done: impl Fn(&Harness) -> bool) {
    let tenth = std::time::Duration::from_millis(100);
    assert!(
        (0..most_seconds * 10).any(|_| game.engine_mut().step(tenth) && done(game)),
        "{}",
        game.tree()
    );
}

fn says(game: &Harness, words: &str) -> bool {
    game.shown().iter().any(|shown| shown.contains(words))
}
