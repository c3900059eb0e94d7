//! `footlight run`: builds the game on each save, and has a new process take over from the old.

mod build;
mod process;
mod sources;
mod takeover;

use build::{Build, Outcome, Program};
use footlight::raw::link::{Order, Report};
use footlight::{Error, Result};
use process::Process;
use sources::Sources;
use std::ffi::OsString;
use std::io::Write;
use std::process::{ExitCode, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// The time between two looks at the processes.
const TURN: Duration = Duration::from_millis(2);
/// The same while nothing is under way.
const IDLE_TURN: Duration = Duration::from_millis(20);
/// The status of a shell's command that was interrupted.
const INTERRUPTED: u8 = 130;

/// Why the run is over.
enum End {
    Status(u8),
    Failed(Error),
}

impl From<Error> for End {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

struct Session {
    cargo_flags: Vec<OsString>,
    game_flags: Vec<OsString>,
    sources: Sources,
    game: Option<Process>,
    /// Those that are on their way out.
    leaving: Vec<Process>,
    is_interrupted: Arc<AtomicBool>,
}

/// `words` are cargo's flags, and after `--` the game's.
pub(crate) fn run(mut words: impl Iterator<Item = OsString>) -> Result<ExitCode> {
    let mut session = Session {
        cargo_flags: words.by_ref().take_while(|word| word != "--").collect(),
        game_flags: words.collect(),
        sources: Sources::default(),
        game: None,
        leaving: Vec::new(),
        is_interrupted: Arc::default(),
    };
    // On Windows the tool just ends, and its games notice.
    #[cfg(unix)]
    for signal in
        [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM, signal_hook::consts::SIGHUP]
    {
        signal_hook::flag::register(signal, Arc::clone(&session.is_interrupted))?;
    }
    let Err(end) = session.serve();
    match end {
        End::Status(status) => Ok(status.into()),
        End::Failed(error) => Err(error),
    }
}

fn say(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

impl Session {
    fn serve(&mut self) -> Result<std::convert::Infallible, End> {
        let (mut saved, mut is_new) = (None, true);
        loop {
            self.order(&Order::Building);
            let outcome = self.build(saved.is_none())?;
            is_new |= matches!(&outcome, Outcome::Built(program) if !program.is_fresh);
            if let Some(later) = self.sources.changed(true) {
                saved = Some(later);
                continue;
            }
            match outcome {
                Outcome::Built(program) if is_new || self.game.is_none() => {
                    is_new = !self.replace(&program, saved)?;
                }
                Outcome::Built(_) => self.order(&Order::Resume(None)),
                Outcome::Broken(errors) => self.order(&Order::Resume(Some(errors))),
                // Cargo has said what is wrong with the command line or the folder.
                Outcome::Refused(status) if saved.is_none() => return Err(End::Status(status)),
                Outcome::Refused(_) => {
                    let problem = "Cargo has failed. The terminal says why.";
                    self.order(&Order::Resume(Some(problem.to_owned())));
                }
            }
            if self.game.is_none() {
                say("waiting for a save");
            }
            saved = Some(self.next_save()?);
        }
    }

    fn order(&mut self, order: &Order) {
        self.game.iter_mut().for_each(|game| game.order(order));
    }

    fn build(&mut self, is_first: bool) -> Result<Outcome, End> {
        let mut build = Build::start(&self.cargo_flags, is_first)?;
        loop {
            if let Some(outcome) = build.outcome(&mut self.sources)? {
                return Ok(outcome);
            }
            self.pass(TURN)?;
        }
    }

    /// Returns when the save was made.
    fn next_save(&mut self) -> Result<Instant, End> {
        loop {
            if let Some(saved) = self.sources.changed(false) {
                return Ok(saved);
            }
            self.pass(IDLE_TURN)?;
        }
    }

    /// Lets `time` pass. The run is over if the game is, unless it has crashed.
    fn pass(&mut self, time: Duration) -> Result<(), End> {
        std::thread::sleep(time);
        self.leaving.retain_mut(|process| !process.has_left());
        if self.is_interrupted.load(Ordering::Relaxed) {
            return Err(End::Status(INTERRUPTED));
        }
        let Some(status) = self.game.as_mut().and_then(Process::status) else { return Ok(()) };
        let mut game = self.game.take();
        let mut reports = std::iter::from_fn(|| game.as_mut()?.report());
        match own_status(status) {
            Some(own) if !reports.any(|it| matches!(it, Report::Panicked(_))) => {
                Err(End::Status(own))
            }
            _ => {
                say(format_args!("the game has crashed ({status}); save to start it again"));
                Ok(())
            }
        }
    }

    fn start(&self, program: &Program, first: &Order) -> Result<Process> {
        Process::start(program, &self.game_flags, first)
    }
}

/// The status with which a game has chosen to end, as it has not after a signal or a panic in `main`.
fn own_status(status: ExitStatus) -> Option<u8> {
    u8::try_from(status.code()?).ok().filter(|code| *code != 101)
}
