//! The game, from the title to the finish.

use crate::pilot::{TO_THE_FERRY, TO_THE_GOAL, TO_THE_SWEEPER, follow, place};
use footlight::prelude::*;
use footlight::testing::{Harness, Monkey};
use marble::{Finish, Play, Tally, Title};

fn game() -> Game {
    marble::game().setting("window.width", 640).setting("window.height", 360)
}

fn tally(game: &Harness) -> Tally {
    *game.state::<Play, Tally>().unwrap()
}

#[test]
fn a_pilot_finishes_the_course_without_a_fall_and_the_title_keeps_the_time() {
    let mut game = game().test(Title::new());
    game.step(20).assert_picture("title").press(Key::Enter).step(50).assert_picture("start");
    assert_eq!(tally(&game).hundredths, 0, "the clock waits for the first push");
    follow(&mut game, TO_THE_SWEEPER);
    game.assert_picture("sweeper");
    follow(&mut game, TO_THE_FERRY);
    game.assert_picture("ferry");
    follow(&mut game, TO_THE_GOAL);
    let end = tally(game.run_until(100, Harness::shows::<Finish>));
    assert!(end.finished && end.falls == 0 && end.gems >= 7, "{end:?}");
    assert_eq!(tally(game.step(110).assert_picture("finish")), end);

    let time = game.shown().into_iter().find(|words| words.starts_with("0:")).unwrap();
    game.click_on("Title").step(50);
    assert!(game.shown().contains(&format!("Best time {time}")), "{:?}", game.shown());
}

#[test]
fn a_marble_that_falls_comes_back_at_its_last_checkpoint() {
    let mut game = game().args(["--start", "play"]).test(Title::new());
    follow(&mut game, TO_THE_SWEEPER);
    game.down(Key::ArrowUp).step(70).up(Key::ArrowUp).down(Key::ArrowLeft);
    game.run_until(600, |game| tally(game).falls == 1).up(Key::ArrowLeft).step(150);
    assert!(
        place(&game, "marble").abs_diff_eq(vec3(0.0, -1.1, -17.6), 0.25),
        "{}",
        place(&game, "marble")
    );
}

#[test]
fn pausing_stops_the_clock_and_the_machines_and_the_options_turn_off_shadows() {
    let mut game = game().test(Play::default());
    game.down(Key::ArrowUp).step(250).up(Key::ArrowUp).press(Key::Escape);
    let state = |game: &Harness| (tally(game), place(game, "marble"), place(game, "ferry"));
    let before = state(&game);
    assert_eq!(state(game.step(40).assert_picture("pause")), before);

    game.click_on("Options").step(20).assert_picture("options");
    game.click_on("Shadows").press(Key::Escape).press(Key::Escape).step(2);
    assert_eq!(game.screens(), ["Play", "Hud"]);
    let sun = *game.scene::<Play>().read::<&Light>().next().unwrap();
    assert!(sun == sun.shadows(0.0) && tally(&game).hundredths > before.0.hundredths);
}

#[test]
fn the_monkey_finds_no_panic_and_every_tick_is_deterministic() {
    Monkey::new(1).play(1000, || game().test(Play::default())).unwrap();
    Monkey::new(2).play(150, || game().check_determinism().test(Title::new())).unwrap();
    Monkey::new(3).play(300, || game().check_determinism().test(Play::default())).unwrap();
}

#[test]
fn a_game_that_is_saved_at_any_tick_goes_on_as_if_it_had_not_stopped() {
    Monkey::new(4).check_saves(300, game, Title::new()).unwrap();
    assert!(Monkey::new(5).check_saves(700, game, Play::default()).unwrap() >= 5);
}

#[test]
fn quick_load_brings_back_the_clock() {
    let mut game = game().test(Play::default());
    game.down(Key::ArrowUp).step(60).down(Key::F5).step(1).up(Key::F5);
    let saved = tally(&game);
    assert_ne!(tally(game.step(60)), saved);
    assert_eq!(tally(game.down(Key::F9).step(1)), saved);
}

#[test]
fn a_quick_save_of_the_second_format_opens() {
    let files = MemoryFiles::default().with("saves/quick.save", include_str!("format-2.save"));
    let mut game = game().data(files).test(Play::default());
    assert!(game.step(2).press(Key::F9).step(50).services().time.tick > 250);
}
