//! Disks that fail or are slow, processes that are killed, and runs that follow one another.

use super::*;
use footlight::platform::DataFolder;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

/// Files that take only so many more writes, and none while the gate is held.
#[derive(Clone, Default)]
pub struct Faulty {
    files: MemoryFiles,
    pub writes_left: Arc<AtomicI32>,
    gate: Arc<Mutex<()>>,
}

impl Faulty {
    pub fn new(files: &MemoryFiles, writes: i32) -> Self {
        Self { files: files.clone(), writes_left: Arc::new(writes.into()), ..Self::default() }
    }
}

impl Storage for Faulty {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        Storage::read(&self.files, name)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result {
        let _gate = self.gate.lock();
        match self.writes_left.fetch_sub(1, Ordering::Relaxed) {
            1.. => self.files.write(name, bytes),
            _ => Err(Error::new(format!("{name}: the disk is full"))),
        }
    }

    fn remove(&mut self, name: &str) -> Result {
        Storage::remove(&mut self.files, name)
    }

    fn list(&self, folder: &str) -> Result<Vec<String>> {
        Storage::list(&self.files, folder)
    }

    fn now(&self) -> SystemTime {
        SystemTime::now()
    }
}

#[test]
fn a_failure_at_any_write_is_reported_and_leaves_the_slot_as_it_was() {
    let starts: [fn() -> MemoryFiles; 5] = [
        || history(&[]),
        || history(&[1]),
        || history(&[1, 2]),
        || history(&[1, 2]).with(MAIN, "wreck"),
        || history(&[1, 2]).with(SPARE, "wreck"),
    ];
    for start in starts {
        let enough = (0..9).find(|&writes| {
            let files = start();
            let (before, mut game) = (found(&files), over(&Faulty::new(&files, writes)));
            let outcome = put(&mut game, "one", purse(3));
            assert_eq!(found(&files), if outcome.is_ok() { Ok(Some((3, false))) } else { before });
            let own = saves(&mut game).load::<Purse>("one").unwrap().map(|it| it.data.gold);
            assert_eq!(own, found(&files).unwrap().map(|(gold, _)| gold));
            outcome
                .inspect_err(|error| assert!(error.to_string().ends_with("the disk is full")))
                .is_ok()
        });
        assert!(matches!(enough, Some(1..)));
    }
}

#[test]
fn ticks_go_on_while_the_disk_is_busy_and_a_replay_hears_the_outcome_on_the_same_tick() {
    use footlight::engine::{Engine, Headless, Launch, Recorder, Unpaced};
    use footlight::{Recording, draw::CpuRenderer};
    let start = |launch| {
        let mut engine = Engine::new(launch);
        engine.set_frame(Box::new(Headless::new(uvec2(64, 36))));
        engine.set_renderer(Box::new(CpuRenderer::new()));
        engine.services_mut().screens.push(Miner::default());
        engine
    };
    let heard = |engine: &Engine| engine.services().screens.get::<Miner>().unwrap().heard.clone();
    let (folder, disk) = (tempfile::tempdir().unwrap(), Faulty::new(&history(&[5]), 2));
    let (path, mut launch) = (folder.path().join("run.replay"), Launch::new("Saves", "1"));
    launch
        .recorders
        .push(Recorder::new("run", std::fs::File::create(&path).unwrap()).with_checks());
    (launch.data, launch.wait_for_assets) = (Box::new(disk.clone()), false);
    let mut engine = start(launch);
    for round in 0..2 {
        let gate = disk.gate.lock();
        engine.send(Event::KeyDown(Key::KeyS));
        engine.send(Event::KeyUp(Key::KeyS));
        assert!((0..30).all(|_| engine.step_tick()) && heard(&engine).len() == round);
        drop(gate);
        while heard(&engine).len() == round {
            std::thread::sleep(Duration::from_millis(1));
            assert!(engine.step_tick());
        }
    }
    let live = heard(&engine);
    assert!(
        live[0].starts_with("Ok") && live[1].starts_with("Err(could not save \"one\""),
        "{live:?}"
    );
    engine.shut_down().unwrap();

    let (untouched, mut launch) = (history(&[77]), Launch::new("Saves", "1"));
    let recording = Recording::parse("run", &std::fs::read(path).unwrap()).unwrap();
    (launch.tick_limit, launch.data) = (Some(recording.ticks()), Box::new(untouched.clone()));
    launch.recording = Some(recording);
    let mut engine = start(launch);
    footlight::engine::Loop::run(&mut Unpaced, &mut engine);
    assert_eq!((heard(&engine), engine.shut_down()), (live, Ok(0)));
    assert_eq!(found(&untouched), Ok(Some((77, false))));
}

#[test]
fn a_second_run_continues_the_first_though_that_quit_on_the_tick_that_it_saved() {
    let folder = tempfile::tempdir().unwrap();
    let data = DataFolder::new(folder.path().join("new"));
    for gold in 1..=3 {
        let mut game = small().data(data.clone()).test(Miner::default());
        game.press(Key::KeyQ);
        assert_eq!(game.finish(), gold);
    }
    assert!(saves(&mut over(&data)).list(1).unwrap()[0].thumbnail.is_some());
}

#[test]
fn any_name_stays_in_the_folder_and_apart_from_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let (data, longest) = (DataFolder::new(folder.path().join("data")), "?".repeat(64));
    let names = [
        "Zoë",
        "Zoe\u{308}",
        "zoë",
        "龍の谷",
        "CON",
        "con",
        "nul.txt",
        ".",
        "..",
        "../../x",
        "/x",
        "C:\\x",
        "a ",
        "a",
        "\0",
        &longest,
    ];
    let mut game = over(&data);
    for (name, gold) in names.into_iter().zip(0..) {
        put(&mut game, name, purse(gold)).unwrap();
    }
    let mut game = over(&data);
    for (name, gold) in names.into_iter().zip(0..) {
        assert_eq!(saves(&mut game).load::<Purse>(name).unwrap().unwrap().data.gold, gold);
    }
    let listed = saves(&mut game).list(1).unwrap();
    assert_eq!(BTreeSet::from_iter(listed.iter().map(|slot| &*slot.name)), names.into());
    let count = |path: &Path| path.read_dir().unwrap().count();
    assert_eq!(
        [folder.path(), data.path(), &data.path().join("saves")].map(count),
        // On Windows the data folder also has a lock.
        [1, 1 + usize::from(cfg!(windows)), names.len()]
    );
    for name in ["", &"x".repeat(65)] {
        assert!(
            put(&mut game, name, purse(0)).unwrap_err().to_string().contains("from 1 to 64 bytes")
        );
    }
}

const CHILDS_FOLDER: &str = "FOOTLIGHT_TEST_SAVES";

/// A count, and a load that only a whole save has right.
#[derive(Serialize, Deserialize)]
struct Counted(u32, String);

impl SaveData for Counted {}

impl Counted {
    fn new(count: u32) -> Self {
        Self(count, format!("{count:08}").repeat(4000))
    }

    fn in_folder(folder: &Path) -> u32 {
        let loaded = saves(&mut over(&DataFolder::new(folder))).load::<Self>("one").unwrap();
        let Some(Loaded { data: Self(count, load), recovered, .. }) = loaded else { return 0 };
        assert!(!recovered && load == Self::new(count).1);
        count
    }
}

/// The program that the tests below start. It saves higher and higher counts until that fails.
#[test]
#[ignore = "needs to be started by another test"]
fn child() {
    let Some(folder) = std::env::var_os(CHILDS_FOLDER) else { return };
    let mut game = over(&DataFolder::new(&folder));
    let first = Counted::in_folder(folder.as_ref()) + 1;
    println!("\nstarted");
    for count in first..first + 10_000 {
        match put(&mut game, "one", Save::new(&Counted::new(count)).unwrap().without_thumbnail()) {
            Ok(()) => println!("saved {count}"),
            Err(error) => return println!("failed: {error}"),
        }
    }
}

fn with_child<'a>(command: &'a mut Command, folder: &Path) -> &'a mut Command {
    let name = format!("{}::child", module_path!().split_once("::").unwrap().1);
    command
        .args([&name, "--exact", "--ignored", "--nocapture"])
        .env(CHILDS_FOLDER, folder)
        .stdout(Stdio::piped())
}

fn leftovers(folder: &Path) -> usize {
    let files = folder.join("saves").read_dir().unwrap().map(|file| file.unwrap().path());
    files.filter(|file| file.extension().unwrap() == "tmp").count()
}

#[test]
fn five_hundred_kills_at_random_moments_lose_no_save() {
    let kill_many = |seed| {
        let (folder, mut rng) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(seed));
        let (folder, mut caught_writing) = (folder.path(), 0);
        for _ in 0..125 {
            let mut command = Command::new(std::env::current_exe().unwrap());
            let mut child = with_child(&mut command, folder).spawn().unwrap();
            let mut lines =
                BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
            lines.find(|line| line == "started").unwrap();
            // The kill falls anywhere in about the next two saves, however fast the disk is.
            let (start, first) = (Instant::now(), lines.next().unwrap());
            std::thread::sleep(
                start.elapsed().min(Duration::from_millis(100)).mul_f64(rng.f64() * 2.0),
            );
            child.kill().unwrap();
            child.wait().unwrap();
            let told: u32 =
                lines.last().unwrap_or(first).strip_prefix("saved ").unwrap().parse().unwrap();
            let count = Counted::in_folder(folder);
            assert!(count == told || count == told + 1, "{count} after being told of {told}");
            assert!(leftovers(folder) <= 1);
            caught_writing += leftovers(folder);
        }
        put(&mut over(&DataFolder::new(folder)), "two", purse(1)).unwrap();
        assert_eq!(leftovers(folder), 0);
        caught_writing
    };
    let killers = [1, 2, 3, 4].map(|seed| std::thread::spawn(move || kill_many(seed)));
    let caught_writing: usize = killers.into_iter().map(|killer| killer.join().unwrap()).sum();
    println!("{caught_writing} of 500 kills fell while a file was being written");
    assert!(caught_writing > 0);
}

#[test]
#[cfg(unix)]
fn a_write_that_the_system_cuts_short_is_reported_and_leaves_the_old_save() {
    let folder = tempfile::tempdir().unwrap();
    put(&mut over(&DataFolder::new(folder.path())), "one", Save::new(&Counted::new(7)).unwrap())
        .unwrap();
    let mut shell = Command::new("sh");
    shell
        .args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$0\" \"$@\""])
        .arg(std::env::current_exe().unwrap());
    let said =
        String::from_utf8(with_child(&mut shell, folder.path()).output().unwrap().stdout).unwrap();
    assert!(said.contains("failed: could not save \"one\"") && !said.contains("saved"), "{said}");
    assert_eq!((Counted::in_folder(folder.path()), leftovers(folder.path())), (7, 0));
}
