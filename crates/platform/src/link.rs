//! What `footlight run` and a game's process say to each other. Nothing listens on the network.
//!
//! Orders are lines on the game's standard input, whose end tells it that the tool has gone. Reports are lines of
//! a file in the process's own folder, so that its output stays the terminal's. Both work through Wine.

use footlight_describe::{Describe, Raw, to_text};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

/// The environment variable that names the process's folder.
pub const FOLDER: &str = "FOOTLIGHT_RUN";
const REPORTS: &str = "reports";
/// How long a game has to end in once the tool has gone.
const GRACE: Duration = Duration::from_secs(3);

/// How a process takes over from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Describe)]
pub enum Way {
    /// From its saved state.
    Kept,
    /// By replaying its journal.
    Replayed,
    /// From the game's start, in its window's place.
    Restarted,
}

/// From the tool to the game.
#[derive(Clone, Debug, PartialEq, Describe)]
pub enum Order {
    /// The first. It has the folder of the process that this one takes over from, if any.
    Start(Option<(Way, String)>),
    /// A build has begun.
    Building,
    /// Go on, and show what has gone wrong with the new build, if anything.
    Resume(Option<String>),
    /// Freeze, and leave all that the next process needs in the folder.
    HandOver,
    /// End the game, and keep the window.
    Close,
    /// The next process shows.
    Leave,
    /// The one before has left these last words. Go on, and show this line.
    Go(Option<String>, String),
}

/// From the game to the tool.
#[derive(Clone, Debug, PartialEq, Describe)]
pub enum Report {
    /// It has heard the order to hand over, and so is not stuck.
    Stopping,
    /// With why its state cannot be kept, if so, and whether its journal can be replayed.
    HandedOver(Option<String>, bool),
    /// Its window shows the game. With how its replay has drifted, if it has.
    Shown(Option<String>),
    /// It cannot take over in this way.
    Refused(String),
    /// It has panicked before it could stand still.
    Panicked(String),
    /// It has failed in a way that has nothing to do with taking over.
    Failed(String),
    /// All that the game saves as it ends is written.
    Closed,
    /// With its last words, for the next.
    Left(String),
}

impl Order {
    /// Writes it to a game's standard input.
    pub fn send(&self, input: &mut impl Write) {
        // A game that has ended is noticed by its status.
        let _ = to_text(self).map(|line| input.write_all((line + "\n").as_bytes()));
    }
}

/// The tool's end.
#[derive(Debug)]
pub struct Reports {
    path: PathBuf,
    taken: usize,
}

impl Reports {
    /// Those of the process that has `folder`.
    pub fn of(folder: &Path) -> Self {
        Self { path: folder.join(REPORTS), taken: 0 }
    }

    /// The next, if it has come.
    pub fn take(&mut self) -> Option<Report> {
        let text = std::fs::read_to_string(&self.path).ok()?;
        let (line, _) = text.get(self.taken..)?.split_once('\n')?;
        self.taken += line.len() + 1;
        Raw::parse(line.to_owned()).and_then(|line| line.read()).ok()
    }
}

/// The game's end.
#[derive(Debug)]
pub struct Link {
    /// The process's own.
    pub folder: PathBuf,
    reports: File,
    orders: Receiver<Order>,
}

impl Link {
    /// The link and the first order, if `footlight run` has started this process. One that the game starts in
    /// its turn has none.
    pub fn join() -> Option<(Self, Order)> {
        let folder = PathBuf::from(std::env::var_os(FOLDER)?);
        let reports = File::options().append(true).create_new(true).open(folder.join(REPORTS));
        let (reports, (sender, orders)) = (reports.ok()?, mpsc::channel());
        let listen = move || {
            let lines = BufReader::new(std::io::stdin()).lines().map_while(Result::ok);
            let orders = lines.filter_map(|line| Raw::parse(line).and_then(|it| it.read()).ok());
            orders.for_each(|order| _ = sender.send(order));
            drop(sender);
            // A game that is stuck in a loop of its own would stay for ever.
            std::thread::sleep(GRACE);
            std::process::exit(1);
        };
        std::thread::Builder::new().name("footlight run".to_owned()).spawn(listen).ok()?;
        let first = orders.recv().ok()?;
        Some((Self { folder, reports, orders }, first))
    }

    /// The next order. `Disconnected` means that the game is to end.
    pub fn order(&self) -> Result<Order, TryRecvError> {
        self.orders.try_recv()
    }

    /// Tells the tool.
    pub fn report(&self, report: &Report) {
        // Without the folder there is no tool, and the orders end too.
        let _ = to_text(report).map(|line| (&self.reports).write_all((line + "\n").as_bytes()));
    }
}
