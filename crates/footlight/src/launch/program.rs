//! A game's life cycle as a program: arguments, settings and window, init, loop, cleanup, exit code.

use super::args::{self, Args};
use super::audio_out::AudioOut;
use super::run_files::{JOURNAL_BYTES, RunFiles, open_private};
use super::{Stock, gather, schedule};
use crate::draw::RendererChoice;
use crate::engine::{Engine, Frame, Launch, Recorder, Unpaced};
use crate::formats::png;
use crate::{Error, ErrorKind, Game, MemoryFiles, Recording, Result, WindowSettings};
use footlight_platform::{DataFolder, RealTime, Terminal, start_logging, write_atomically};
use log::LevelFilter;
use std::fs::File;
use std::io::Write;
use std::path::Path;

/// Runs `game`, reports what went wrong, and returns the exit status.
pub(crate) fn run(mut game: Game) -> u8 {
    let words = game.args.take().unwrap_or_else(|| std::env::args_os().skip(1).collect());
    let mut program = Program::default();
    let (terminal, name) = (Terminal::attach(), game.name.clone());
    let args = Args::parse(words, &game.flags);
    let is_watched = args.as_ref().is_ok_and(|args| !args.headless);
    args.and_then(|args| program.run(game, args)).unwrap_or_else(|error| {
        let report = program.report(&error);
        if is_watched {
            terminal.alert_if_absent(&name, &report);
        }
        error.exit_code()
    })
}

#[derive(Default)]
struct Program {
    files: Option<RunFiles>,
    /// The game began, with its journal going to the data folder.
    journalled: bool,
    /// Held until all is written.
    #[cfg(unix)]
    signals: Option<footlight_platform::Signals>,
}

impl Program {
    fn run(&mut self, mut game: Game, mut args: Args) -> Result<u8> {
        let title = format!("{} {}", game.name, game.version);
        if args.help || args.version {
            return print(if args.help { args::help(&title, &game.flags) } else { title + "\n" });
        }
        if args.licenses {
            return print(super::inputs::licenses()?);
        }
        if args.renderer.is_none() {
            args.renderer = RendererChoice::from_environment()?;
        }
        let folder = match &args.data_dir {
            Some(path) => Some(Ok(DataFolder::new(path))),
            None => (!args.headless).then(|| DataFolder::of_game(&game.name)),
        };
        let folder = self.start_log(&mut game, &args, folder);
        let mut launch = gather(&mut game, &args, folder.as_ref())?;
        if args.print_config {
            launch.settings.check();
            return print(&launch.settings);
        }
        log::info!("{title}, on Footlight {}", env!("CARGO_PKG_VERSION"));

        // The window opens before the engine is made, since the run is another one without it.
        let mut frame = game.frame.take();
        let mut is_demo = false;
        if frame.is_none() && !args.headless {
            let plain = launch.recording.is_none()
                && args.record.is_none()
                && args.ticks.is_none()
                && args.flags.is_empty();
            match (open_window(&game.name, &launch.settings.window()), game.demo.filter(|_| plain))
            {
                (Ok(window), _) => frame = Some(window),
                (Err(error), None) => return Err(error),
                (Err(error), Some(script)) => {
                    log::warn!("{error}");
                    log::info!("playing the demo headless instead");
                    prepare_demo(&mut launch, script)?;
                    let place = self
                        .files
                        .as_ref()
                        .and(folder)
                        .map_or_else(std::env::temp_dir, |f| f.path().to_owned());
                    args.screenshot.get_or_insert_with(|| place.join("demo.png"));
                    (args.headless, is_demo) = (true, true);
                }
            }
        }
        schedule(&mut launch, &args, args.headless);
        let journalled = self.add_recorders(&mut launch, &args, game.crash_reports)?;
        let mut engine = Engine::new(launch);
        let has_tools = game.tools.is_some();
        let strategy = game.strategy.take();
        engine.install(&mut Stock::new(game, &args, frame))?;
        // What is worth a look has happened by the time that the inspector is opened.
        if has_tools && !args.headless {
            engine.keep_history(true);
        }
        if let Some(path) = &args.audio_out {
            engine.services_mut().modules.add(AudioOut::create(path)?);
        }

        #[cfg(unix)]
        engine
            .services_mut()
            .modules
            .add(self.signals.insert(footlight_platform::Signals::catch()).clone());

        self.journalled = journalled;
        let usual = || if args.headless { Box::new(Unpaced) as _ } else { Box::new(RealTime) as _ };
        strategy.unwrap_or_else(usual).run(&mut engine);
        let outputs = write_outputs(&mut engine, &args);
        let code = engine.shut_down()?;
        // The game itself ended well, so what fails from here on is no crash.
        self.journalled = false;
        // A developer's is kept to be replayed, unless it has text that may be private.
        if !cfg!(debug_assertions) || engine.has_journalled_text() {
            self.files.iter().for_each(RunFiles::delete_journal);
        }
        outputs?;
        if let Some(path) = args.screenshot.filter(|_| is_demo) {
            print(format_args!("The demo's last frame is in {}\n", path.display()))?;
        }
        Ok(code)
    }

    /// A game runs even if it has nowhere to keep files. With no `folder`, it keeps none but a crash report.
    fn start_log(
        &mut self,
        game: &mut Game,
        args: &Args,
        folder: Option<Result<DataFolder>>,
    ) -> Option<DataFolder> {
        let open = || {
            let mut files = match folder.clone().transpose()? {
                Some(folder) => RunFiles::new(folder.path()),
                None => RunFiles::temporary()?,
            };
            let file = files
                .create("log")
                .map_err(|error| Error::from(error).context(files.path("log").display()))?;
            self.files = Some(files);
            Ok::<_, Error>(file)
        };
        let file = (!args.print_config).then(open).transpose();
        let problem = file.as_ref().err().cloned();
        game.log = start_logging(args.log.unwrap_or(LevelFilter::Info), file.unwrap_or_default());
        problem.inspect(|error| log::warn!("{error}; there will be no log file or crash report"));
        folder?.ok()
    }

    /// Returns whether the journal goes to the data folder.
    fn add_recorders(
        &mut self,
        launch: &mut Launch,
        args: &Args,
        crash_reports: bool,
    ) -> Result<bool> {
        if let Some(path) = &args.record {
            let is_input = |input: &Path| {
                path.canonicalize()
                    .is_ok_and(|path| input.canonicalize().is_ok_and(|input| input == path))
            };
            if args.replay.iter().chain(&args.script).any(|input| is_input(input)) {
                return Err(Error::usage(format_args!(
                    "--record would overwrite {}, which is being played",
                    path.display()
                )));
            }
            let file = path
                .parent()
                .map_or(Ok(()), std::fs::create_dir_all)
                .and_then(|()| open_private(File::options().write(true).truncate(true), path));
            let file = file.map_err(|error| Error::from(error).context(path.display()))?;
            launch.recorders.push(Recorder::new(&path.to_string_lossy(), file).with_checks());
        }
        // A headless replay that crashes is its own report.
        if let Some(files) = self
            .files
            .as_mut()
            .filter(|_| crash_reports && !(args.headless && args.replay.is_some()))
        {
            let name = files.path("replay").to_string_lossy().into_owned();
            match files.create("replay") {
                Ok(file) => {
                    launch.recorders.push(Recorder::new(&name, file).with_limit(JOURNAL_BYTES));
                    return Ok(true);
                }
                Err(error) => log::warn!("{name}: {error}; there will be no crash report"),
            }
        }
        Ok(false)
    }

    /// Returns what it has said.
    fn report(&mut self, error: &Error) -> String {
        let mut said = String::new();
        // What ended the game is said even with the log off or not yet begun.
        let mut say = |message: String| {
            match log::log_enabled!(log::Level::Error) {
                true => log::error!("{message}"),
                false => _ = writeln!(std::io::stderr(), "error: {message}"),
            }
            said += &(message + "\n");
        };
        if error.kind() == ErrorKind::Usage {
            say(format!("{error}\nRun with --help for the flags."));
            self.files.iter().for_each(RunFiles::delete_journal);
            return said;
        }
        say(error.to_string());
        match self.files.as_mut().filter(|_| self.journalled).map(RunFiles::keep) {
            Some(Ok([replay, log])) => say(format!(
                "a crash report was saved\n  log:    {}\n  replay: {}\nGive that replay to --replay to see the crash again.",
                log.display(),
                replay.display()
            )),
            Some(Err(error)) => say(format!("could not save a crash report: {error}")),
            None => {}
        }
        said
    }
}

#[cfg(not(target_os = "ios"))]
fn open_window(title: &str, settings: &WindowSettings) -> Result<Box<dyn Frame>> {
    Ok(Box::new(crate::platform::SystemWindow::open(title, settings)?))
}

#[cfg(target_os = "ios")]
fn open_window(_: &str, _: &WindowSettings) -> Result<Box<dyn Frame>> {
    Err(Error::new("on iOS the app owns the window; give the game a view with `Game::host`"))
}

/// A demo goes the same way for everyone, and leaves the player's files alone.
fn prepare_demo(launch: &mut Launch, script: &str) -> Result {
    launch.recording = Some(Recording::parse("the demo", script.as_bytes())?);
    launch.settings.forget(crate::raw::SettingsLayer::Player);
    launch.hot_reload = false;
    (launch.settings_file, launch.data) = (None, Box::new(MemoryFiles::default()));
    Ok(())
}

fn write_outputs(engine: &mut Engine, args: &Args) -> Result {
    if args.dump_tree {
        print(format_args!("{:?}", engine.services().screens))?;
    }
    if let Some(path) = &args.screenshot {
        write_atomically(path, &png::encode(&path.to_string_lossy(), &engine.picture()?)?)?;
    }
    AudioOut::save(engine)
}

/// A reader that has seen enough, such as `head`, is no failure.
fn print(text: impl std::fmt::Display) -> Result<u8> {
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    match write!(out, "{text}").and_then(|()| out.flush()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Error::from(error).context("standard output"))
        }
        _ => Ok(0),
    }
}
