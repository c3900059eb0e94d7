//! Whole programs: signals, kills, two copies at once, and what a run leaves behind.

use super::child::{command, run, start};
use super::*;
use footlight::formats::ini::Ini;
use footlight::platform::DataFolder;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|own| own == extension)).collect()
}

#[cfg(unix)]
fn signal(child: &std::process::Child, name: &str) {
    let line = format!("kill -s {name} {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &line]).status().unwrap().success());
}

#[test]
#[cfg(unix)]
fn a_signal_ends_the_game_as_closing_its_window_does() {
    // Under `nohup`, hang-ups are rightly ignored.
    let hangs_up = !std::process::Command::new("sh")
        .args(["-c", "kill -s HUP $$"])
        .status()
        .unwrap()
        .success();
    for name in ["TERM", "INT"].into_iter().chain(hangs_up.then_some("HUP")) {
        let data = tempfile::tempdir().unwrap();
        let (mut child, mut lines) = start(&mut command("saves on exit", Some(data.path()), &[]));
        lines.next().unwrap();
        signal(&child, name);
        assert!(child.wait().unwrap().success(), "{name}");
        assert_eq!(with(&mut over(&DataFolder::new(data.path())), |cx| load(cx, "one")), Some(5));
    }
}

#[test]
#[cfg(unix)]
fn a_second_signal_ends_a_game_that_is_stuck() {
    let data = tempfile::tempdir().unwrap();
    let (mut child, lines) = start(&mut command("hangs on exit", Some(data.path()), &[]));
    lines.take(2).for_each(|_| signal(&child, "TERM"));
    assert_eq!(std::os::unix::process::ExitStatusExt::signal(&child.wait().unwrap()), Some(15));
}

#[test]
#[cfg(target_os = "linux")]
fn a_headless_run_leaves_the_players_folder_alone_and_says_where_its_crash_report_is() {
    let [home, scratch] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let headless = |role| {
        run(command(role, None, &["--ticks", "9"])
            .env("XDG_DATA_HOME", home.path())
            .env("TMPDIR", scratch.path()))
    };
    assert_eq!(headless("counts"), (Some(0), String::new()));
    assert_eq!(scratch.path().read_dir().unwrap().count(), 0);
    let (status, log) = headless("writes and crashes");
    let replay = log.lines().find_map(|line| line.strip_prefix("  replay: ")).unwrap();
    assert!(
        status == Some(1) && Path::new(replay).starts_with(&scratch) && Path::new(replay).exists()
    );
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_run_that_ends_well_leaves_no_typed_text_and_only_its_owner_can_read_a_crash_report() {
    let folder = tempfile::tempdir().unwrap();
    let (data, script) = (folder.path().join("data"), folder.path().join("script.txt"));
    fs::write(&script, "5 text hunter2\n").unwrap();
    assert_eq!(
        run(&mut command("asks a name", Some(&data), &["--script", script.to_str().unwrap()])).0,
        Some(0)
    );
    assert!(files(&data.join("runs"), "replay").is_empty());
    run(&mut command("idle", Some(&data), &["--ticks", "1"]));
    assert_eq!(files(&data.join("runs"), "replay").len(), usize::from(cfg!(debug_assertions)));

    assert_eq!(run(&mut command("writes and crashes", Some(&data), &[])).0, Some(1));
    let kinds = [("crashes", "replay"), ("crashes", "log"), ("runs", "log")];
    let kept = kinds.map(|(folder, extension)| files(&data.join(folder), extension)).concat();
    assert_eq!(kept.len(), 5);
    #[cfg(unix)]
    for path in kept.iter().flat_map(|file| file.ancestors().take(2)) {
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o077, 0);
    }
}

#[test]
fn old_runs_go_by_count_and_by_size_but_not_one_that_is_under_way() {
    let data = tempfile::tempdir().unwrap();
    let (mut child, mut lines) = start(&mut command("waits", Some(data.path()), &[]));
    lines.next().unwrap();
    let runs = data.path().join("runs");
    let own = files(&runs, "replay").pop().unwrap();
    let fake = |number: u64, megabytes: u64| {
        let log = runs.join(format!("{}-1.log", 9_000_000_000_000 + number));
        fs::write(&log, "").unwrap();
        fs::File::create(log.with_extension("replay")).unwrap().set_len(megabytes << 20).unwrap();
    };
    (0..9).for_each(|number| fake(number, if number < 7 { 0 } else { 90 }));
    run(&mut command("idle", Some(data.path()), &["--ticks", "1"]));
    let sizes = Vec::from_iter(
        files(&runs, "replay").iter().map(|file| file.metadata().unwrap().len() >> 20),
    );
    assert!(own.exists() && own.with_extension("log").exists());
    assert_eq!((sizes.len() <= 7, sizes.iter().sum::<u64>()), (true, 90), "{sizes:?}");
    child.kill().and_then(|()| child.wait()).unwrap();
}

/// Kills the counter `own` at `kills` random moments, and checks each time that all it was told of is there.
fn kill_often(data: &Path, own: &str, kills: u64) {
    let mut rng = fastrand::Rng::with_seed(kills + own.len() as u64);
    for _ in 0..kills {
        let (mut child, mut lines) = start(&mut command(own, Some(data), &[]));
        let (first, began) = (lines.next(), Instant::now());
        let second = lines.next();
        // The kill falls anywhere in about the next two ticks, however fast the disk is.
        std::thread::sleep(
            began.elapsed().min(Duration::from_millis(100)).mul_f64(2.0 * rng.f64()),
        );
        child.kill().unwrap();
        assert_eq!(String::from_utf8_lossy(&child.wait_with_output().unwrap().stderr), "");
        let told: u32 = lines.last().or(second).or(first).unwrap().parse().unwrap();

        let read = |name| fs::read(data.join(name)).unwrap();
        let count = |name| Ini::parse(name, &read(name)).unwrap().get(&format!("count.{own}"), 0);
        let [saved, shared] = with(&mut over(&DataFolder::new(data)), |cx| {
            [own, "shared"].map(|slot| cx.saves().load::<Kept<Vec<u32>>>(slot).unwrap().unwrap())
        });
        assert!(
            [&saved, &shared].iter().all(|it| !it.recovered && it.data.0 == [it.data.0[0]; 500])
        );
        let bytes = read("shared");
        assert_eq!(bytes, bytes[..4].repeat(500));
        let counts = [count("a.ini"), count("settings.ini"), saved.data.0[0]];
        assert!(
            counts.iter().all(|count| (told..=told + 1).contains(count)),
            "{counts:?} after {told}"
        );
    }
}

fn kill_two_copies(kills: u64) {
    let data = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| kill_often(data.path(), "left", kills / 2));
        kill_often(data.path(), "right", kills / 2);
    });
}

#[test]
fn kills_at_random_moments_lose_nothing_of_two_copies_on_one_folder() {
    kill_two_copies(100);
}

#[test]
#[ignore = "needs a minute or two"]
fn slow_two_thousand_kills_lose_nothing_of_two_copies_on_one_folder() {
    kill_two_copies(2000);
}

#[test]
#[cfg(target_os = "linux")]
fn memory_does_not_follow_what_was_once_saved_written_or_read() {
    let data = tempfile::tempdir().unwrap();
    let (mut child, lines) =
        start(&mut command("hoards", Some(data.path()), &["--ticks", "24001"]));
    let sizes = Vec::from_iter(lines.map(|line| line.parse::<u64>().unwrap()));
    assert!(child.wait().unwrap().success());
    // It has written 60 MB meanwhile, and up to 4 MiB of that may be held at either time.
    assert!(sizes[1] < sizes[0] + 6000, "{sizes:?}");
}
