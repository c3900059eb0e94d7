//! A game's life cycle as a program: arguments, settings and window, init, loop, cleanup, exit code.

use super::args::{self, Args};
#[cfg(feature = "sound")]
use super::audio_out::AudioOut;
use super::reload::Reload;
use super::run_files::{JOURNAL_BYTES, RunFiles, open_private};
use super::{Stock, gather, schedule};
use crate::draw::RendererChoice;
use crate::engine::{Engine, Frame, Launch, Loop, Recorder, Unpaced};
use crate::formats::png;
use crate::{Error, ErrorKind, Game, MemoryFiles, Recording, Result, WindowSettings};
#[cfg(not(target_os = "ios"))]
use footlight_platform::{Application, Desktop, SystemWindow};
use footlight_platform::{DataFolder, RealTime, Terminal, start_logging, write_atomically};
use log::LevelFilter;
use std::fs::File;
use std::io::Write;
use std::path::Path;

/// Runs `game`, reports what went wrong, and returns the exit status.
pub(crate) fn run(mut game: Game) -> u8 {
    let words = game.args.take().unwrap_or_else(|| std::env::args_os().skip(1).collect());
    let mut program = Program {
        name: game.name.clone(),
        terminal: Terminal::attach(),
        is_watched: false,
        args: Args::default(),
        ready: None,
        is_demo: false,
        files: None,
        journalled: false,
        reload: Reload::join(),
        #[cfg(unix)]
        signals: None,
    };
    match Args::parse(words, &game.flags).and_then(|args| program.prepare(game, args)) {
        Ok(None) => 0,
        #[cfg(not(target_os = "ios"))]
        Ok(Some(Place::Desktop(desktop, settings))) => {
            desktop.run(&program.name.clone(), &settings, program)
        }
        Ok(Some(Place::Frame(frame, mut strategy))) => {
            let engine = program.make_engine(frame).map(|mut engine| {
                strategy.run(&mut engine);
                engine
            });
            program.finish(engine)
        }
        Err(error) => program.finish(Err(error)),
    }
}

/// What a game runs in.
enum Place {
    /// A window, in the system's own loop.
    #[cfg(not(target_os = "ios"))]
    Desktop(Box<Desktop>, WindowSettings),
    /// With no frame, it is headless.
    Frame(Option<Box<dyn Frame>>, Box<dyn Loop>),
}

struct Program {
    name: String,
    terminal: Terminal,
    /// A player is there to be told of an error.
    is_watched: bool,
    args: Args,
    /// From when it is prepared until its engine is made.
    ready: Option<(Game, Launch)>,
    is_demo: bool,
    files: Option<RunFiles>,
    /// The game began, with its journal going to the data folder.
    journalled: bool,
    /// Under `footlight run`.
    reload: Option<Reload>,
    /// Held until all is written.
    #[cfg(unix)]
    signals: Option<footlight_platform::Signals>,
}

#[cfg(not(target_os = "ios"))]
impl Application for Program {
    fn start(&mut self, window: SystemWindow) -> Result<Engine> {
        self.make_engine(Some(Box::new(window)))
    }

    fn end(self: Box<Self>, engine: Result<Engine>) -> u8 {
        self.finish(engine)
    }
}

impl Program {
    /// Returns where the game is to run, unless the flags ask only for something to be printed.
    fn prepare(&mut self, mut game: Game, mut args: Args) -> Result<Option<Place>> {
        self.is_watched = !args.headless;
        let title = format!("{} {}", game.name, game.version);
        if args.help || args.version {
            let text = if args.help { args::help(&title, &game.flags) } else { title + "\n" };
            return print(text).map(|()| None);
        }
        if args.licenses {
            return print(super::inputs::licenses()?).map(|()| None);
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
            return print(&launch.settings).map(|()| None);
        }
        self.reload.iter_mut().try_for_each(|reload| reload.prepare(&mut launch, &args))?;
        log::info!("{title}, on Footlight {}", env!("CARGO_PKG_VERSION"));

        let (frame, strategy) = (game.frame.take(), game.strategy.take());
        let place = if frame.is_some() || args.headless {
            let usual =
                || if args.headless { Box::new(Unpaced) as _ } else { Box::new(RealTime) as _ };
            Ok(Place::Frame(frame, strategy.unwrap_or_else(usual)))
        } else {
            find_display(&game.name, launch.settings.window(), strategy, self.reload.as_ref())
        };
        let plain = launch.recording.is_none()
            && args.record.is_none()
            && launch.state.is_none()
            && args.ticks.is_none()
            && args.flags.is_empty();
        let place = place.or_else(|error| {
            let script = game.demo.filter(|_| plain).ok_or_else(|| error.clone())?;
            log::warn!("{error}");
            log::info!("playing the demo headless instead");
            prepare_demo(&mut launch, script)?;
            let folder = self.files.as_ref().and(folder);
            let folder = folder.map_or_else(std::env::temp_dir, |it| it.path().to_owned());
            args.screenshot.get_or_insert_with(|| folder.join("demo.png"));
            (args.headless, self.is_demo) = (true, true);
            Ok::<_, Error>(Place::Frame(None, Box::new(Unpaced)))
        })?;
        (self.args, self.ready) = (args, Some((game, launch)));
        Ok(Some(place))
    }

    fn make_engine(&mut self, frame: Option<Box<dyn Frame>>) -> Result<Engine> {
        let (game, mut launch) = self.ready.take().expect("a program is prepared, and starts once");
        schedule(&mut launch, &self.args, self.args.headless);
        let (journalled, args) = (self.add_recorders(&mut launch, game.crash_reports)?, &self.args);
        self.reload.iter().try_for_each(|reload| reload.record(&mut launch))?;
        let mut engine = Engine::new(launch);
        let has_tools = game.tools.is_some();
        engine.install(&mut Stock::new(game, args, frame).with_system_fonts())?;
        // What is worth a look has happened by the time that the inspector is opened.
        if has_tools && !args.headless {
            engine.keep_history(true);
        }
        #[cfg(feature = "sound")]
        if let Some(path) = &args.audio_out {
            engine.services_mut().modules.add(AudioOut::create(path)?);
        }

        #[cfg(unix)]
        engine
            .services_mut()
            .modules
            .add(self.signals.insert(footlight_platform::Signals::catch()).clone());

        self.reload.iter_mut().for_each(|reload| reload.oversee(&mut engine));
        self.journalled = journalled;
        Ok(engine)
    }

    /// Shuts `engine` down, reports what went wrong, and returns the exit status.
    fn finish(mut self, engine: Result<Engine>) -> u8 {
        engine.and_then(|engine| self.shut_down(engine)).unwrap_or_else(|error| {
            self.reload.iter().for_each(|reload| reload.fail(&error));
            let report = self.report(&error);
            if self.is_watched {
                self.terminal.alert_if_absent(&self.name, &report);
            }
            error.exit_code()
        })
    }

    fn shut_down(&mut self, mut engine: Engine) -> Result<u8> {
        let outputs =
            if engine.is_retired() { Ok(()) } else { write_outputs(&mut engine, &self.args) };
        let code = engine.shut_down()?;
        // The game itself ended well, so what fails from here on is no crash.
        self.journalled = false;
        // A developer's is kept to be replayed, unless it has text that may be private.
        if !cfg!(debug_assertions) || engine.has_journalled_text() {
            self.files.iter().for_each(RunFiles::delete_journal);
        }
        outputs?;
        if let Some(path) = self.args.screenshot.as_ref().filter(|_| self.is_demo) {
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
    fn add_recorders(&mut self, launch: &mut Launch, crash_reports: bool) -> Result<bool> {
        let args = &self.args;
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

/// A game that has a `strategy` of its own gets its window at once.
#[cfg(not(target_os = "ios"))]
fn find_display(
    title: &str,
    settings: WindowSettings,
    strategy: Option<Box<dyn Loop>>,
    reload: Option<&Reload>,
) -> Result<Place> {
    let desktop = Desktop::replacing(reload.and_then(Reload::spot))?;
    Ok(match strategy {
        Some(strategy) => Place::Frame(Some(Box::new(desktop.open(title, &settings)?)), strategy),
        None => Place::Desktop(Box::new(desktop), settings),
    })
}

#[cfg(target_os = "ios")]
fn find_display(
    _: &str,
    _: WindowSettings,
    _: Option<Box<dyn Loop>>,
    _: Option<&Reload>,
) -> Result<Place> {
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
    if let Some(path) = args.save_state.as_ref().filter(|_| engine.failure().is_none()) {
        let state = engine.save_state().map_err(|error| error.context(path.display()))?;
        write_atomically(
            path,
            &footlight_save::state::write(&state, engine.services().app.version()),
        )?;
    }
    #[cfg(feature = "sound")]
    AudioOut::save(engine)?;
    Ok(())
}

/// A reader that has seen enough, such as `head`, is no failure.
fn print(text: impl std::fmt::Display) -> Result {
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    match write!(out, "{text}").and_then(|()| out.flush()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Error::from(error).context("standard output"))
        }
        _ => Ok(()),
    }
}
