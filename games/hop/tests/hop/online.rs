//! Two of the program, playing each other over a bad network.

use crate::relay::Relay;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

/// A headless game, which is killed if the test ends first.
struct Player {
    process: Child,
    folder: PathBuf,
}

impl Player {
    /// It presses the keys at random, by `seed`.
    fn start(folder: PathBuf, seed: u64, ticks: u64, args: &str) -> Self {
        let (mut rng, mut script) = (fastrand::Rng::with_seed(seed), String::new());
        let keys = [("ArrowRight", 90, 30), ("ArrowLeft", 20, 150), ("Space", 40, 40)];
        for (key, held, idle) in keys.into_iter().chain([("ArrowDown", 9, 300), ("KeyR", 30, 900)])
        {
            let mut tick = rng.u64(..idle);
            while tick < ticks {
                let up = tick + rng.u64(1..held);
                script += &format!("{tick} down {key}\n{up} up {key}\n");
                tick = up + rng.u64(1..idle);
            }
        }
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("keys.txt"), script).unwrap();
        let usual = format!("--script keys.txt --ticks {ticks} --set net.timeout_ms=30000 {args}");
        Self::run(folder, &usual)
    }

    fn run(folder: PathBuf, args: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hop"));
        command.current_dir(&folder).args(["--headless", "--dump-tree", "--data-dir", "data"]);
        command.stdout(File::create(folder.join("tree")).unwrap());
        command.stderr(File::create(folder.join("log")).unwrap());
        Self { process: command.args(args.split(' ')).spawn().unwrap(), folder }
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.join(name)).unwrap()
    }

    /// What follows `words` on their line of the log, once that is there.
    fn logged(&mut self, words: &str) -> String {
        loop {
            let (has_ended, log) = (self.process.try_wait().unwrap().is_some(), self.read("log"));
            match log.split_once(words).and_then(|(_, rest)| rest.split_once('\n')) {
                Some((rest, _)) => return rest.to_owned(),
                None => assert!(!has_ended, "no `{words}` in:\n{log}"),
            }
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    fn status(&mut self) -> i32 {
        self.process.wait().unwrap().code().unwrap()
    }

    fn tree(&mut self) -> String {
        assert_eq!(self.status(), 0, "{}", self.read("log"));
        self.read("tree")
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

/// Returns the player who joined, and the tree that both ended with.
fn play(folder: &Path, ticks: u64, more: &str) -> (Player, String) {
    let mut host = Player::start(folder.join("host"), 1, ticks, "--host 127.0.0.1:0 --seed 7");
    let relay = Relay::to(host.logged("hosting at ").parse().unwrap());
    let args = format!("--join {} --set window.width=500 {more}", relay.address);
    let mut guest = Player::start(folder.join("guest"), 2, ticks, &args);

    let tree = guest.tree();
    assert_eq!(host.tree(), tree);
    assert_eq!(host.logged("hash is "), guest.logged("hash is "));
    for player in [&mut host, &mut guest] {
        let rest = player.logged(&format!("over at tick {ticks}; "));
        let repeated: u64 = rest.split(' ').next().unwrap().parse().unwrap();
        assert!(repeated > ticks / 10, "only {rest}");
    }
    (guest, tree)
}

#[test]
fn two_programs_end_in_the_same_state_and_a_recording_of_either_replays() {
    let folder = tempfile::tempdir().unwrap();
    let (guest, tree) = play(folder.path(), 400, "--record run.replay");
    assert!(tree.contains("\n  hero2 ") && !tree.contains("hero2  pos=(40,"), "{tree}");
    assert_eq!(Player::run(guest.folder.clone(), "--replay run.replay").tree(), tree);
}

#[test]
#[ignore = "needs a minute or two"]
fn ten_thousand_ticks_over_a_bad_network_end_in_the_same_state() {
    play(tempfile::tempdir().unwrap().path(), 10_000, "--log info");
}

#[test]
fn a_wrong_address_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for (args, words) in [
        ("--host 70000", "cannot host at `70000`: expected a port"),
        ("--join 7777", "cannot join `7777`: expected ADDRESS:PORT"),
        ("--host 127.0.0.1:0 --join 7777", "cannot be used together"),
    ] {
        let mut player = Player::run(folder.path().to_owned(), args);
        assert_eq!(player.status(), 2, "{args}");
        player.logged(words);
    }
}
