//! The program itself.

use crate::pilot::follow;
use crate::routes::CAVE;
use std::path::Path;
use std::process::Command;

/// Runs the game headless in `folder`, and returns its exit status and all that it printed.
fn run(folder: &Path, args: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hop"));
    command.current_dir(folder).args(["--headless", "--data-dir", "data", "--log", "warn"]);
    let output = command.args(args.split(' ')).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn the_flags_choose_the_screen_the_level_and_the_players() {
    let folder = tempfile::tempdir().unwrap();
    let dump = |flags| run(folder.path(), &format!("--ticks 2 --dump-tree {flags}")).1;
    assert!(dump("--start title").starts_with("screen Title"));
    let alone = dump("--start play");
    assert!(
        alone.starts_with("screen Play") && alone.contains("\n  hero ") && alone.contains("Meadow")
    );
    assert!(!alone.contains("\n  hero2 "));
    let together = dump("--level 3 --players 2");
    assert!(together.contains("Dusk") && together.contains("\n  hero2 "));
}

#[test]
fn a_wrong_flag_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for flags in [
        "--start cave",
        "--level 0",
        "--level 4",
        "--level x",
        "--players 3",
        "--level 2 --start title",
    ] {
        let (status, message) = run(folder.path(), &format!("--ticks 1 {flags}"));
        assert!(
            status == 2 && message.contains(flags.split(' ').next().unwrap()),
            "{flags}: {message}"
        );
    }
}

#[test]
fn a_recorded_run_replays_to_the_same_state() {
    let mut game = hop::game().args(["--level", "2"]).test(hop::Title);
    follow(&mut game, &[CAVE[0], &CAVE[1][..6]].concat());
    game.step(1);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cave.txt"), game.into_recording().to_script()).unwrap();

    let recorded = run(folder.path(), "--script cave.txt --record cave.replay --dump-tree");
    assert!(recorded.0 == 0 && recorded.1.contains("beetle_flat"), "{}", recorded.1);
    assert_eq!(run(folder.path(), "--replay cave.replay --dump-tree"), recorded);
}
