//! Seeking through the history, by the engine and by the inspector.

use super::*;
use crate::stage::{Stage, move_by, stage};
use footlight::Timeline;

fn remembering(game: Game, screen: impl Screen) -> Harness {
    let mut game = game.test(screen);
    game.engine_mut().keep_history(true);
    game
}

fn seek(game: &mut Harness, tick: u64) -> &mut Harness {
    game.engine_mut().seek(tick).unwrap();
    game
}

fn timeline(game: &mut Harness) -> Timeline {
    game.engine_mut().timeline().unwrap()
}

/// Its hero walks by the arrow keys, among `crowd` others who always move.
fn street(crowd: usize) -> Stage {
    let init = move |cx: &mut Context| {
        cx.scene.spawn(Node::new("hero"), ());
        (0..crowd).for_each(|_| _ = cx.scene.spawn(Node::default(), (Ball,)));
    };
    stage(init).updating(|cx| {
        move_by(cx, "hero", cx.input.arrows());
        cx.scene.query::<&mut Transform>().with::<Ball>().for_each(|at| at.position.y += 1.0);
    })
}

fn x(game: &Harness) -> f32 {
    x_of::<Stage>(game, "hero")
}

fn replay_of(game: Harness, folder: &tempfile::TempDir) -> [std::path::PathBuf; 2] {
    let replay = folder.path().join("run.replay");
    std::fs::write(&replay, game.into_recording().to_replay()).unwrap();
    ["--replay".into(), replay]
}

#[test]
fn every_tick_of_the_history_is_as_it_was_and_seeking_is_silent() {
    let mut game = remembering(yard_game(), Yard::default());
    let hashes = [vec![game.state_hash()], mash(&mut game, 4, 260)].concat();
    assert!(!game.played().is_empty());
    let mut rng = fastrand::Rng::with_seed(1);
    for tick in (0..30).map(|_| rng.usize(..=260)).chain([0, 260]) {
        assert_eq!(seek(&mut game, tick as u64).state_hash(), hashes[tick], "tick {tick}");
    }
    assert!(game.played().is_empty());
}

#[test]
fn playing_on_forgets_the_future_lets_go_of_keys_and_still_replays() {
    let mut game = remembering(game(8, 8).tools(true), street(0));
    game.down(Key::ArrowRight).step(100).up(Key::ArrowRight).step(100);
    assert_eq!((x(seek(&mut game, 30)), timeline(&mut game).last), (30.0, 200));
    assert_eq!((x(game.step(10)), timeline(&mut game).last), (30.0, 40));

    let folder = tempfile::tempdir().unwrap();
    let mut again = crate::stage::game(8, 8).args(replay_of(game, &folder)).test(street(0));
    assert_eq!((x(again.step(u64::MAX)), tick(&again)), (30.0, 40));
}

#[test]
fn a_change_from_outside_is_in_the_history() {
    let mut game = remembering(game(8, 8), street(0));
    let nudge = |_: &mut Stage, cx: &mut Context| {
        move_by(cx, "hero", Vec2::X);
        Ok(())
    };
    let services = game.step(10).engine_mut().services_mut();
    services.in_screen(nudge).unwrap();
    game.step(10);
    assert_eq!([9, 15, 0, 20].map(|tick| x(seek(&mut game, tick))), [0.0, 1.0, 0.0, 1.0]);
}

#[test]
fn the_last_minute_is_kept() {
    let mut game = remembering(game(8, 8).setting("engine.tick_rate", 10), street(0));
    let Timeline { first, last, .. } = timeline(game.step(1000));
    assert!((390..=400).contains(&first) && last == 1000, "{first} to {last}");
    assert_eq!(tick(seek(&mut game, 0)), first);
}

#[test]
fn the_history_thins_out_and_then_shortens_to_stay_within_its_budget() {
    let game = game(8, 8).setting("engine.tick_rate", 10).setting("engine.history_mb", 1);
    let mut game = remembering(game, street(8000));
    game.down(Key::ArrowRight);
    let mut firsts = Vec::new();
    for _ in 0..60 {
        let Timeline { first, memory, .. } = timeline(game.step(10));
        assert!((100_000..=1 << 20).contains(&memory), "{memory}");
        firsts.push(first);
    }
    assert!(firsts[10] == 0 && firsts[59] > 0, "{firsts:?}");
    for tick in (510..590).rev() {
        assert_eq!(x(seek(&mut game, tick)), tick as f32);
        assert!(timeline(&mut game).memory <= 1 << 20 && timeline(&mut game).first == firsts[59]);
    }
}

#[test]
fn a_replay_is_sought_to_where_it_has_not_been_and_back() {
    let mut game = yard();
    let hashes = mash(&mut game, 5, 200);
    let folder = tempfile::tempdir().unwrap();
    let mut game = remembering(yard_game().args(replay_of(game, &folder)), Yard::default());
    assert_eq!(timeline(game.step(1)).last, 199);
    for tick in [170, 20, 199, 75] {
        assert_eq!(seek(&mut game, tick).state_hash(), hashes[tick as usize - 1], "tick {tick}");
    }
    assert_eq!(game.step(u64::MAX).state_hash(), hashes[199]);
}

#[test]
fn the_inspector_drags_back_steps_either_way_and_plays_on() {
    let mut game = game(900, 400).tools(true).test(street(0));
    game.press(Key::F12).down(Key::ArrowRight).step(198).up(Key::ArrowRight);
    let start = timeline(&mut game).first;
    game.point_at(vec2(300.0, 390.0)).send(Event::MouseDown(MouseButton::Left)).step(5);
    let (middle, last) = (tick(&game), timeline(&mut game).last);
    assert!((60..140).contains(&middle) && x(&game) == middle as f32 - 2.0, "{middle}");
    assert_eq!(tick(game.point_at(vec2(-50.0, 100.0)).step(2)), start);
    game.point_at(vec2(300.0, 100.0)).send(Event::MouseUp(MouseButton::Left)).step(5);
    assert_eq!(tick(game.press(Key::F8).press(Key::F8)), middle - 2);
    assert_eq!((tick(game.press(Key::F10)), x(&game)), (middle - 1, middle as f32 - 3.0));
    assert_eq!(timeline(&mut game).last, last);
    assert_eq!((tick(game.press(Key::F9)), x(&game)), (middle + 1, middle as f32 - 3.0));
    assert_eq!(timeline(&mut game).last, middle + 1);
}

#[test]
fn the_tools_pause_speed_up_and_seek_a_replay() {
    let mut recorded = game(900, 400).test(street(0));
    recorded.down(Key::ArrowRight).step(500);
    let folder = tempfile::tempdir().unwrap();
    let mut game = game(900, 400).tools(true).args(replay_of(recorded, &folder)).test(street(0));
    let paused = x(game.press(Key::F12).press(Key::F9));
    game.press(Key::Backquote).type_text("seek 300").step(10);
    assert_eq!(x(&game), paused);
    assert_eq!(x(game.press(Key::Enter).press(Key::Escape)), 300.0);
    game.press(Key::F7).press(Key::F7).press(Key::F9);
    let before = x(&game);
    game.engine_mut().step(std::time::Duration::from_millis(100));
    assert_eq!(x(&game) - before, 40.0);
}
