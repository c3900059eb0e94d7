//! A planted panic, and the two ways of catching it in the act.

use crate::stage::*;
use footlight::prelude::*;
use footlight::testing::Monkey;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Panics some random ticks after Space is pressed while an arrow is held, and notes the tick.
fn trap(sprung: &Arc<AtomicU64>) -> Stage {
    let sprung = Arc::clone(sprung);
    stage(|_| {}).updating(move |cx| {
        if cx.input.pressed(Key::Space) && cx.input.arrows() != Vec2::ZERO {
            cx.state.insert(cx.time.tick + cx.rng.range(5..500_u64));
        }
        if cx.state.get() == Some(&cx.time.tick) {
            sprung.store(cx.time.tick, Ordering::Relaxed);
            panic!("planted");
        }
    })
}

fn files(folder: PathBuf, extension: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().unwrap() == extension).collect()
}

fn headless(data: &Path, more: &[&str]) -> Game {
    game(8, 8).args(["--headless", "--data-dir", data.to_str().unwrap()].iter().chain(more))
}

#[test]
fn a_crash_leaves_a_log_and_a_replay_that_hits_it_on_the_same_tick() {
    let (folder, sprung) = (tempfile::tempdir().unwrap(), Arc::default());
    let (data, script) = (folder.path(), folder.path().join("input.txt"));
    std::fs::write(&script, "10 down ArrowUp\n20 press Space\n").unwrap();
    let crash = ["--seed", "77", "--ticks", "9999", "--script", script.to_str().unwrap()];
    assert_eq!(headless(data, &crash).run(trap(&sprung)), ExitCode::FAILURE);
    let tick = sprung.swap(0, Ordering::Relaxed);

    let [replay] = &files(data.join("crashes"), "replay")[..] else {
        panic!("expected one report")
    };
    assert!(tick > 20 && replay.with_extension("log").exists());
    assert_eq!(
        headless(data, &["--replay", replay.to_str().unwrap()]).run(trap(&sprung)),
        ExitCode::FAILURE
    );
    assert_eq!(sprung.load(Ordering::Relaxed), tick);

    let quiet = data.join("quiet");
    assert_eq!(headless(&quiet, &crash).crash_reports(false).run(trap(&sprung)), ExitCode::FAILURE);
    assert_eq!(
        files(quiet.join("runs"), "replay").len() + files(quiet.join("crashes"), "log").len(),
        0
    );
}

#[test]
fn the_monkey_finds_a_panic_and_leaves_a_script_that_repeats_it() {
    let (folder, sprung) = (tempfile::tempdir().unwrap(), Arc::default());
    let start = || game(8, 8).args(["--seed", "5"]).test(trap(&sprung));
    let failure = Monkey::new(1).script_folder(folder.path()).play(50_000, start).unwrap_err();
    assert!(failure.error.to_string().ends_with("screen Stage, in update: panicked: planted"));

    let script = failure.script.unwrap();
    let mut again = game(8, 8).args(["--script".as_ref(), script.as_os_str()]).test(trap(&sprung));
    assert_eq!(again.try_step(u64::MAX), Err(failure.error));
}

#[test]
fn a_crash_in_drawing_code_replays_too() {
    let fragile = || stage(|_| {}).drawing(|canvas| assert!(canvas.time.tick < 7, "planted"));
    let (folder, mut first) = (tempfile::tempdir().unwrap(), game(8, 8).test(fragile()));
    let (error, replay) = (first.try_step(99).unwrap_err(), folder.path().join("replay"));
    std::fs::write(&replay, first.into_recording().to_replay()).unwrap();
    assert_eq!(
        game(8, 8).args(["--replay".as_ref(), replay.as_os_str()]).test(fragile()).try_step(99),
        Err(error)
    );
}

#[test]
fn a_wrong_value_for_a_games_own_flag_is_a_usage_error_and_no_crash() {
    let folder = tempfile::tempdir().unwrap();
    let run = |rows| {
        let game = headless(folder.path(), &["--rows", rows, "--hard"])
            .flag("rows", "N", "")
            .switch("hard", "");
        let game = game.setup(|services| {
            let rows: Option<u8> = services.app.parse_flag("rows")?;
            services.app.quit(rows.unwrap_or(0) + u8::from(services.app.switch("hard")));
            Ok(())
        });
        game.run(stage(|_| {}))
    };
    assert_eq!([run("40"), run("many")], [41, 2].map(ExitCode::from));
    assert!(!folder.path().join("crashes").exists());
}
