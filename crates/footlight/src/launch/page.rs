//! A game's life cycle on a web page. `run` only starts it, and the browser's frames do the rest.

use super::{Args, Stock, gather, schedule};
use crate::engine::{Engine, Recorder};
use crate::raw::SettingsLayer as Layer;
use crate::{Error, Game, Module, Result, Services};
use footlight_platform::web::{Page, animate};
use footlight_platform::{Archive, DataFolder, SystemWindow, start_logging};
use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

/// The engine's flags that an address can give. The others name places that a page does not have.
const FLAGS: [&str; 10] = [
    "headless",
    "renderer",
    "ticks",
    "seed",
    "script",
    "replay",
    "check-determinism",
    "dump-tree",
    "set",
    "log",
];

/// The journal is kept in memory.
const JOURNAL_BYTES: u64 = 16 << 20;
const FULLSCREEN: &str = "window.fullscreen";

/// Starts `game`. How it ends is shown on the page.
pub(crate) fn run(mut game: Game) -> u8 {
    let journal = Journal::default();
    let for_panics = journal.clone();
    // A browser does not unwind, so this is the last that the game does.
    std::panic::set_hook(Box::new(move |panic| fail(&Error::new(panic), &for_panics)));
    game.log = start_logging(log::LevelFilter::Info, None);
    let (name, own) = (game.name.clone(), journal.clone());
    let then = move || _ = start(game, own.clone()).inspect_err(|error| fail(error, &own));
    DataFolder::fetch(&name, then).inspect_err(|error| fail(error, &journal)).map_or(1, |()| 0)
}

fn start(mut game: Game, journal: Journal) -> Result {
    let page = Page::find()?;
    let args = Args::parse(game.args.take().unwrap_or_else(|| words(&page, &game)), &game.flags)?;
    args.log.inspect(|&level| log::set_max_level(level));
    log::info!("{} {}, on Footlight {}", game.name, game.version, env!("CARGO_PKG_VERSION"));
    if let Some(bytes) = page.take_assets().filter(|_| game.assets.is_none()) {
        game.assets = Some(Arc::new(Archive::from_bytes("the game's assets", bytes)?));
    }
    game.settings.declare("window.hosted", !args.headless);
    let folder = (!args.headless).then(|| DataFolder::of_game(&game.name)).transpose()?;
    let mut launch = gather(&mut game, &args, folder.as_ref())?;
    // A page may fill the screen only when the player asks.
    launch.settings.insert(Layer::Override, "the page", FULLSCREEN, "false");
    schedule(&mut launch, &args, args.headless);
    if game.crash_reports {
        launch
            .recorders
            .push(Recorder::new("the journal", journal.clone()).with_limit(JOURNAL_BYTES));
    }
    let mut frame = game.frame.take();
    if frame.is_none() && !args.headless {
        frame = Some(Box::new(SystemWindow::open(&game.name, &launch.settings.window())?));
    }
    let mut engine = Engine::new(launch);
    engine.keep_history(game.tools.is_some() && !args.headless);
    engine.install(&mut Stock::new(game, &args, frame).with_system_fonts())?;
    engine.services_mut().modules.add(FullscreenWatcher(page.clone(), false));
    page.show_running(engine.services().app.name());
    animate(engine, !args.headless, move |mut engine| {
        let dump = args.dump_tree.then(|| format!("{:?}", engine.services().screens));
        match engine.shut_down() {
            Ok(_) => page.show_ended(&dump.unwrap_or_default()),
            Err(error) => fail(&error, &journal),
        }
    });
    Ok(())
}

/// The address's query as a command line. What is no flag is ignored, since hosts add their own.
fn words(page: &Page, game: &Game) -> Vec<OsString> {
    let names = FLAGS.into_iter().chain(game.flags.iter().map(|flag| flag.name));
    let word = |name, value: String| match value.is_empty() {
        true => format!("--{name}").into(),
        false => format!("--{name}={value}").into(),
    };
    names.flat_map(|name| page.flags(name).into_iter().map(move |it| word(name, it))).collect()
}

/// A file that a flag names, which the page has downloaded.
pub(super) fn read_file(path: &Path) -> Result<Vec<u8>> {
    let missing = || Error::new("the page has no such file").context(path.display());
    Page::find()?.file(&path.to_string_lossy()).ok_or_else(missing)
}

fn fail(error: &Error, journal: &Journal) {
    log::error!("{error}");
    if let Ok(page) = Page::find() {
        let replay = journal.0.try_lock();
        page.show_failure(&error.to_string(), replay.as_deref().map_or(&[], Vec::as_slice));
    }
}

/// Turns the setting off when the player leaves fullscreen by the browser's own means. It knows
/// whether the page filled the screen on the last frame.
struct FullscreenWatcher(Page, bool);

impl Module for FullscreenWatcher {
    fn process(&mut self, services: &mut Services, _: std::time::Duration) -> Result {
        if std::mem::replace(&mut self.1, self.0.is_fullscreen()) && !self.1 {
            services.settings.set(FULLSCREEN, false);
        }
        Ok(())
    }
}

/// The run so far, for the player to download after a crash.
#[derive(Clone, Default)]
struct Journal(Arc<Mutex<Vec<u8>>>);

impl std::io::Write for Journal {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
