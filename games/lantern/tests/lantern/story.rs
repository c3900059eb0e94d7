//! The whole game, from end to end.

use crate::bot::{Bot, GAMEPAD, KEYBOARD};
use crate::{says, small};
use footlight::MemoryFiles;
use footlight::prelude::*;
use footlight::testing::Harness;
use lantern::*;
use std::time::Duration;

#[test]
fn the_walkthrough_finishes_the_story_with_the_keyboard_and_its_time_is_kept() {
    let args =
        "--script walkthrough.txt --ticks 40000 --set window.width=640 --set window.height=360";
    let saved = MemoryFiles::default();
    let mut game = game().args(args.split(' ')).data(saved.clone()).test(splash());
    let mut played = BTreeSet::new();
    while !game.shows::<Ending>() && game.engine_mut().step(Duration::from_millis(100)) {
        played.extend(game.played());
    }
    game.step(100).assert_picture("won");
    let Ending(Journey { seconds, level: 3, .. }) = *game.screen() else {
        panic!("a level was skipped")
    };
    let records = String::from_utf8(saved.get("records.ini").unwrap()).unwrap();
    assert!(records.contains(&format!("story = {seconds}\n")), "{records}");
    for sound in ["music-crypt", "music-summit", "music-battle", "gate", "gust", "beacon-light"] {
        assert!(played.contains(&format!("sound/{sound}.ogg")), "{sound}");
    }
    assert_eq!(game.press(Key::Enter).step(2).screens(), ["Menu"]);
    assert!(says(&game, "Robin's best time"));
}

#[test]
fn a_gamepad_alone_finishes_the_story() {
    let mut game = small().test(splash());
    game.press(PadButton::South).run_until(100, Harness::shows::<ready_made::NameEntry>).step(2);
    game.press(PadButton::Down).press(PadButton::South);
    let mut bot = Bot::new(GAMEPAD);
    for place in ["The Crypt", "The Summit"] {
        bot.play(&mut game, Harness::shows::<Play>);
        bot.play(&mut game, Harness::shows::<ready_made::Loading>);
        assert_eq!(game.step(80).shown(), [place]);
    }
    game.assert_picture("loading");
    bot.play(&mut game, Harness::shows::<Ending>);
    assert_eq!(game.press(PadButton::South).step(2).screens(), ["Menu"]);
}

#[test]
fn the_mouse_works_every_menu_and_battle_on_the_way_to_the_ending() {
    let mut game = small().test(splash());
    game.click(vec2(10.0, 10.0)).run_until(100, Harness::shows::<ready_made::NameEntry>);
    game.click_on("OK").step(2).click_on("Timed");
    let mut bot = Bot::new(KEYBOARD);
    for _ in 0..3 {
        bot.play(&mut game, Harness::shows::<Battle>);
        while game.step(30).shows::<Battle>() {
            if let Some(command) = crate::bot::command(&game.screen::<Battle>().fight) {
                game.click_on(["strike", "skill", "guard"][command]);
            }
        }
    }
    bot.play(&mut game, Harness::shows::<Ending>);
    assert_eq!(game.screen::<Ending>().0.mode, Mode::Timed);
    game.click_on("Menu").step(2).click_on("Quit");
    assert!(!game.is_running() && game.finish() == 0);
}

#[test]
fn the_state_is_the_same_at_15_60_and_1000_frames_a_second() {
    let [slow, usual, fast] = [15, 60, 1000].map(|rate| {
        let mut game =
            game().args(["--script", "walkthrough.txt", "--ticks", "900"]).test(splash());
        while game.engine_mut().step(Duration::from_secs(1) / rate) {}
        assert_eq!(game.services().time.tick, 900);
        game.tree()
    });
    assert!(slow.contains("screen Play") && slow == usual && usual == fast);
}
