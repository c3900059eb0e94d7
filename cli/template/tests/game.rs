//! These play the game with no window, as fast as it can go.

use footlight::MemoryFiles;
use footlight::prelude::*;
use footlight::testing::{Harness, Monkey};
use game::{GameOver, Play, Title, game};

fn balloon(game: &Harness) -> Vec2 {
    let scene = game.scene::<Play>();
    let balloon = scene.find("balloon").unwrap();
    scene.get::<Transform>(balloon).unwrap().position
}

#[test]
fn the_menu_leads_to_play() {
    let mut game = game().test(Title);
    game.press(Key::Enter)
        .run_until(100, Harness::shows::<Play>);
}

#[test]
fn keys_and_the_mouse_steer() {
    let mut game = game().test(Play::default());
    let start = balloon(&game);
    game.down(Key::ArrowUp).step(30).up(Key::ArrowUp);
    assert!(balloon(&game).y < start.y - 50.0);

    // The middle of the window is the world's origin.
    game.point_at(vec2(640.0, 360.0));
    game.down(MouseButton::Left).step(200);
    assert!(balloon(&game).length() < 5.0);
}

#[test]
fn pause_and_options_open_and_close() {
    let mut game = game().test(Play::default());
    game.press(Key::Escape).click_on("Options");
    assert_eq!(game.screens(), ["Play", "Pause", "Options"]);
    game.press(Key::Escape).click_on("Resume");
    assert_eq!(game.screens(), ["Play"]);
    game.tap_on("Pause");
    assert_eq!(game.screens(), ["Play", "Pause"]);
}

#[test]
fn losing_the_focus_pauses() {
    let mut game = game().test(Play::default());
    game.send(Event::Focus(false)).step(2);
    assert_eq!(game.screens(), ["Play", "Pause"]);
}

#[test]
fn stars_score_storms_end_the_game_and_the_best_is_kept() {
    let files = MemoryFiles::default();
    let mut first = game().data(files.clone()).test(Play::default());
    // Left alone, the balloon meets both stars and storms.
    first.run_until(20_000, Harness::shows::<GameOver>);
    let score = first.screen::<Play>().score;
    assert!(score > 0);

    let second = game().data(files).test(Title);
    assert!(second.shown().contains(&format!("Best score: {score}")));
}

#[test]
fn mashing_buttons_breaks_nothing() {
    let start = || game().test(Play::default());
    Monkey::new(1).play(3_000, start).unwrap();
}

/// After a change of looks, `FOOTLIGHT_ACCEPT=1 cargo test` stores the new picture.
#[test]
fn play_looks_as_it_did() {
    let small = ["--set", "window.width=320", "--set", "window.height=180"];
    let mut game = game().args(small).test(Play::default());
    game.step(400).assert_picture("play");
}
