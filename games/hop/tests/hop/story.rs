//! The game from the title to the ending.

use crate::pilot::{follow, place, tally};
use crate::routes::{CAVE, DUSK, MEADOW};
use footlight::prelude::*;
use footlight::testing::{Harness, Monkey};
use hop::{Clear, Ending, Play, Title};

/// The game in a window of its own resolution, which keeps the stored pictures small.
pub fn start(screen: impl Screen) -> Harness {
    hop::game().args(["--set", "window.width=384", "--set", "window.height=216"]).test(screen)
}

#[test]
fn one_player_finishes_every_level_and_is_back_at_the_title() {
    let mut game = start(Title);
    game.step(50).assert_picture("title").press(Key::Enter);
    let levels = [
        ("meadow", MEADOW, 30, "stomp spring checkpoint text-blip"),
        ("cave", CAVE, 35, "stomp spring checkpoint push"),
        ("dusk", DUSK, 25, "stomp checkpoint"),
    ];
    for (level, (name, [first, second], all_coins, sounds)) in levels.into_iter().enumerate() {
        assert_eq!((game.screens(), game.screen::<Play>().level), (vec!["Play", "Hud"], level));
        follow(&mut game, first);
        if name == "meadow" {
            game.step(80);
        }
        game.assert_picture(name);
        follow(&mut game, second);

        let tally = game.screen::<Clear>().tally;
        assert!(tally.coins > 8 && tally.all_coins == all_coins && tally.tumbles == 0, "{tally:?}");
        // A jump that comes too soon does not skip the tally.
        game.press(Key::Space).step(200);
        if name == "meadow" {
            game.assert_picture("clear");
        }
        let played = game.played();
        let count =
            |sound: &str| played.iter().filter(|it| **it == format!("sound/{sound}.ogg")).count();
        for sound in format!("{sounds} jump land music-{name} jingle-level-clear").split(' ') {
            assert!(count(sound) > 0, "no {sound} in {played:?}");
        }
        assert_eq!((count("coin"), count("hurt")), (tally.coins as usize, 0));
        game.press(Key::Space);
    }
    assert!(game.shows::<Ending>());
    game.step(200).assert_picture("ending").press(Key::Enter);
    assert_eq!(game.screens(), ["Title"]);
}

#[test]
fn two_players_finish_a_level_on_a_split_screen() {
    let mut game = start(Title);
    game.press(Key::ArrowDown).press(Key::Enter);
    follow(&mut game, MEADOW[0]);
    game.down(Key::KeyA).step(55).up(Key::KeyA).step(60).assert_picture("split");
    game.press(Key::KeyW).step(60);
    follow(&mut game, &MEADOW[1][..MEADOW[1].len() - 1]);

    // The first at the flag waits for the other.
    game.down(Key::ArrowRight).step(250);
    assert!(place(&game, "hero").x > 1280.0 && !game.shows::<Clear>());
    game.down(Key::KeyD).run_until(250, Harness::shows::<Clear>);
    game.step(200).press(Key::KeyW);
    assert_eq!((game.screen::<Play>().level, game.screen::<Play>().players), (1, 2));
}

#[test]
fn pausing_or_losing_the_focus_freezes_the_level_and_its_music() {
    let mut game = start(Play::new(0, 1));
    game.down(Key::ArrowRight)
        .step(40)
        .up(Key::ArrowRight)
        .step(300)
        .press(Key::Space)
        .press(Key::Escape);
    let before = (place(&game, "hero"), tally(&game));
    game.step(50).assert_picture("pause");
    assert_eq!(before, (place(&game, "hero"), tally(&game)));
    game.listen(30);
    assert_eq!(game.listen(20).rms(), [0.0, 0.0]);

    game.press(Key::Escape);
    assert!(game.listen(50).rms()[0] > 0.01 && tally(&game).seconds > before.1.seconds);
    game.send(Event::Focus(false)).step(2).send(Event::Focus(true)).step(2);
    assert_eq!(game.screens(), ["Play", "Hud", "Pause"]);

    game.press(Key::ArrowDown).press(Key::Enter);
    assert_eq!((game.screens(), place(&game, "hero").x), (vec!["Play", "Hud"], 56.0));
}

#[test]
fn holding_r_takes_back_a_run_with_its_coins_and_its_time() {
    let mut game = start(Play::new(0, 1));
    let before = (place(game.step(151), "hero"), tally(&game));
    let fetch_a_coin = |game: &mut Harness| {
        game.down(Key::ArrowRight);
        let found =
            (0..6).any(|_| tally(game.down(Key::Space).step(59).up(Key::Space).step(1)).coins > 0);
        game.up(Key::ArrowRight);
        found
    };
    assert!(fetch_a_coin(&mut game));
    game.down(Key::KeyR).step(15).assert_picture("rewind");
    game.run_until(200, |game| tally(game).seconds <= before.1.seconds);
    assert_eq!((place(&game, "hero"), tally(&game)), before);
    assert!(fetch_a_coin(game.up(Key::KeyR)));
}

#[test]
fn every_tick_under_the_monkey_is_deterministic() {
    Monkey::new(5).play(200, || hop::game().check_determinism().test(Title)).unwrap();
    for level in 0..3 {
        let start = || hop::game().check_determinism().test(Play::new(level, 2));
        Monkey::new(6 + level as u64).play(250, start).unwrap();
    }
}

#[test]
fn the_monkey_finds_no_panic() {
    Monkey::new(1).play(400, || start(Title)).unwrap();
    for level in 0..3 {
        Monkey::new(2 + level as u64).play(400, || start(Play::new(level, 2))).unwrap();
    }
}

#[test]
fn a_game_that_is_saved_at_any_tick_goes_on_as_if_it_had_not_stopped() {
    assert!(Monkey::new(12).check_saves(500, hop::game, Play::new(0, 2)).unwrap() >= 5);
}

#[test]
#[ignore = "needs some minutes"]
fn slow_the_menus_and_the_later_levels_can_be_saved_at_any_tick() {
    Monkey::new(11).check_saves(600, hop::game, Title).unwrap();
    for level in 1..3 {
        let saves = Monkey::new(12 + level as u64).check_saves(500, hop::game, Play::new(level, 2));
        assert!(saves.unwrap() >= 5);
    }
}

#[test]
fn quick_load_goes_back_to_where_quick_save_was_pressed() {
    let mut game = start(Play::new(0, 1));
    let hero = |game: &Harness| {
        let scene = game.scene::<Play>();
        scene.world(scene.find("hero").unwrap()).unwrap().position
    };
    assert_eq!(game.step(130).press(Key::F9).shown(), ["Nothing is saved yet"]);
    let saved = hero(game.down(Key::ArrowRight).step(20).up(Key::ArrowRight).step(30));
    game.press(Key::F5).step(2).assert_picture("quick-save");
    assert!(hero(game.down(Key::ArrowLeft).step(20).up(Key::ArrowLeft)).x < saved.x - 10.0);
    assert_eq!(hero(game.step(30).press(Key::F9)), saved);
}

#[test]
fn a_quick_save_of_the_second_format_opens() {
    let files = MemoryFiles::default().with("saves/quick.save", include_str!("format-2.save"));
    let mut game = hop::game().data(files).test(Play::new(0, 1));
    let play = game.step(2).press(Key::F9).step(100).screen::<Play>();
    assert_eq!((play.level, play.players), (1, 2));
}
