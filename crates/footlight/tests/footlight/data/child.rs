//! The games that other tests start as programs of their own.

use super::*;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

const ROLE: &str = "FOOTLIGHT_TEST_ROLE";
const FLAGS: &str = "FOOTLIGHT_TEST_FLAGS";

/// The headless game `role`, on the folder `data` if there is one.
pub fn command(role: &str, data: Option<&Path>, flags: &[&str]) -> Command {
    let name = format!("{}::game_of_its_own", module_path!().split_once("::").unwrap().1);
    let folder = data.into_iter().flat_map(|data| ["--data-dir", data.to_str().unwrap()]);
    let flags =
        ["--headless", "--log", "warn"].into_iter().chain(folder).chain(flags.iter().copied());
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args([&name, "--exact", "--ignored", "--nocapture"]);
    command.env(ROLE, role).env(FLAGS, Vec::from_iter(flags).join("\n"));
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Starts `command`. The lines are those that its game says.
pub fn start(command: &mut Command) -> (Child, impl Iterator<Item = String> + use<>) {
    let mut child = command.spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
    (child, lines.filter_map(|line| Some(line.split_once("says ")?.1.to_owned())))
}

/// The exit status of `command`, and its log.
pub fn run(command: &mut Command) -> (Option<i32>, String) {
    let output = command.output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

fn say(what: impl std::fmt::Display) {
    println!("says {what}");
}

fn waiting() -> Stage {
    stage(|_| say("ready")).updating(|_| std::thread::sleep(Duration::from_millis(2)))
}

/// Counts on from where it last was, in a slot and a file that it shares, and in its own keys.
fn counter(own: String) -> Stage {
    stage(|_| {}).updating(move |cx| {
        let key = format!("count.{own}");
        let count = cx.data.get("a.ini", &key, 0_u32) + 1;
        // A headless tick begins when all of the last one's writes are done.
        if let Some(&ticket) = cx.state.get::<Ticket>() {
            assert_eq!((cx.data.outcome(ticket), cx.data.failure()), (Some(Ok(())), None));
            say(count - 1);
        }
        cx.settings.set(&key, count);
        save(cx, "shared", vec![count; 500]);
        cx.data.write("shared", count.to_le_bytes().repeat(500)).unwrap();
        let ticket = save(cx, &own, vec![count; 500]);
        cx.data.set("a.ini", &key, count);
        cx.state.insert(ticket);
    })
}

/// Says by how many KiB its memory grows while it saves, lists, writes and reads on and on.
fn hoarder() -> Stage {
    stage(|_| {}).updating(|cx| {
        let tick = cx.time.tick;
        match tick % 100 {
            0 => cx.data.write(&format!("ghosts/{tick}"), vec![tick as u8; 300_000]).unwrap(),
            50 => assert!(cx.data.read(&format!("ghosts/{}", tick - 50)).unwrap().is_some()),
            70 => assert_eq!(cx.saves().list(1).unwrap().len(), 1),
            _ => _ = save(cx, "auto", tick),
        }
        if tick == 4000 || tick == 24_000 {
            let status = std::fs::read_to_string("/proc/self/status").unwrap();
            say(status.split_once("RssAnon:").unwrap().1.split_whitespace().next().unwrap());
        }
    })
}

/// Keeps only the last file of each folder, so that the game's own memory can be measured.
#[derive(Clone, Default)]
struct Shallow(MemoryFiles);

impl Storage for Shallow {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.0.get(name))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result {
        let old =
            Storage::list(&self.0, "ghosts")?.into_iter().filter(|_| name.starts_with("ghosts"));
        old.for_each(|old| MemoryFiles::remove(&self.0, &format!("ghosts/{old}")));
        self.0.write(name, bytes)
    }

    fn remove(&mut self, name: &str) -> Result {
        Storage::remove(&mut self.0, name)
    }

    fn list(&self, folder: &str) -> Result<Vec<String>> {
        Storage::list(&self.0, folder)
    }

    fn now(&self) -> std::time::SystemTime {
        self.0.now()
    }
}

#[test]
#[ignore = "needs to be started by another test"]
fn game_of_its_own() {
    let (Ok(role), Ok(flags)) = (std::env::var(ROLE), std::env::var(FLAGS)) else { return };
    let mut game = game(8, 8).args(flags.lines());
    let screen = match &*role {
        "idle" => stage(|_| {}),
        "saves on exit" => waiting().cleaning_up(|cx| _ = save(cx, "one", 5)),
        "hangs on exit" => waiting().cleaning_up(|_| {
            say("cleaning up");
            std::thread::sleep(Duration::from_secs(60));
        }),
        "waits" => waiting(),
        "asks a name" => stage(|cx| _ = cx.scene.spawn(Node::default(), TextField::new(""))),
        "writes and crashes" => stage(|cx| {
            save(cx, "one", 1);
            cx.settings.set("audio.master", 0.5);
        })
        .updating(|cx| assert!(cx.time.tick < 3, "planted")),
        "hoards" => {
            game = game.data(Shallow::default());
            hoarder()
        }
        "slips" => crate::slips::screen(),
        own => counter(own.to_owned()),
    };
    std::process::exit(i32::from(game.run(screen) != ExitCode::SUCCESS));
}
