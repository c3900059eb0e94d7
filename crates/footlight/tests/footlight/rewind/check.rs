//! `--check-determinism`.

use super::*;
use crate::stage::{Stage, stage};
use footlight::ErrorKind;
use footlight::testing::Monkey;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Instant;

#[derive(Clone, Debug)]
struct Fuse {
    #[expect(dead_code, reason = "only printed")]
    left: u128,
}

/// Gives the bomb's fuse what `read` says, on tick 13.
fn bomb(read: impl Fn() -> u128 + 'static) -> Stage {
    let init = |cx: &mut Context| {
        cx.scene.spawn(Node::new("rock"), ());
        cx.scene.spawn(Node::new("bomb"), (Fuse { left: 0 },));
    };
    stage(init).updating(move |cx| {
        if cx.time.tick == 13 {
            cx.scene.query::<&mut Fuse>().for_each(|fuse| *fuse = Fuse { left: read() });
        }
    })
}

fn wall_clock() -> Stage {
    let start = Instant::now();
    bomb(move || start.elapsed().as_nanos())
}

#[track_caller]
fn divergence(screen: impl Screen) -> String {
    let error = game(8, 8).check_determinism().test(screen).try_step(100).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Diverged, "{error}");
    error.to_string()
}

#[test]
fn a_read_of_the_wall_clock_is_named_by_tick_screen_node_and_component() {
    let message = divergence(wall_clock());
    assert!(message.starts_with("tick 13 is not deterministic"), "{message}");
    for part in ["screen Stage, node bomb (", "), component Fuse, field left"] {
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn state_in_a_static_is_caught_with_both_values() {
    static CALLS: AtomicU32 = AtomicU32::new(40);
    let message = divergence(bomb(|| CALLS.fetch_add(1, Ordering::Relaxed).into()));
    let values = "first: Fuse { left: 40 }\n    again: Fuse { left: 41 }";
    assert!(message.starts_with("tick 13 ") && message.contains(values), "{message}");
}

#[test]
fn state_that_snapshots_share_through_a_pointer_is_caught() {
    let init = |cx: &mut Context| _ = cx.state.insert(Arc::new(Mutex::new(0)));
    let count = |cx: &mut Context| *cx.state.get::<Arc<Mutex<i32>>>().unwrap().lock().unwrap() += 1;
    let message = divergence(stage(init).updating(count));
    assert!(message.contains("screen Stage, resource Arc"), "{message}");
}

#[test]
fn a_node_that_only_one_run_spawns_is_named() {
    static SPAWNED: AtomicU32 = AtomicU32::new(0);
    let message = divergence(stage(|_| {}).updating(|cx| {
        if SPAWNED.fetch_add(1, Ordering::Relaxed) == 0 {
            cx.scene.spawn(Node::new("ghost"), ());
        }
    }));
    assert!(message.starts_with("tick 0 ") && message.contains("node ghost"), "{message}");
}

#[test]
fn the_program_exits_with_3_even_if_it_is_the_last_tick_that_differs() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flags: &str| {
        let args = ["--headless", "--log", "off", "--data-dir", folder.path().to_str().unwrap()];
        game(8, 8).args(args.into_iter().chain(flags.split(' '))).run(wall_clock())
    };
    assert_eq!(run("--ticks 14 --check-determinism"), ExitCode::from(3));
    assert_eq!(run("--ticks 13 --check-determinism"), ExitCode::SUCCESS);
    assert_eq!(run("--ticks 14"), ExitCode::SUCCESS);
}

#[test]
fn the_monkey_finds_what_is_not_deterministic() {
    let folder = tempfile::tempdir().unwrap();
    let mut monkey = Monkey::new(1).script_folder(folder.path());
    let failure = monkey.play(50, || game(8, 8).check_determinism().test(wall_clock()));
    assert_eq!(failure.unwrap_err().error.kind(), ErrorKind::Diverged);
}

#[test]
fn a_deterministic_game_plays_sounds_and_records_just_as_it_does_unchecked() {
    let run = |game: Game| {
        let mut game = game.test(Yard::default());
        (mash(&mut game, 9, 300).pop(), game.played(), game.into_recording().events().count())
    };
    let unchecked = run(yard_game());
    assert!(unchecked.1.len() > 2);
    assert_eq!(run(yard_game().check_determinism()), unchecked);
}
