//! The journal: all that reaches a run from outside, as one list of records.
//!
//! A script and a replay are that list as text and as bytes. Feeding it to the same build repeats
//! the run.

mod binary;
mod censor;
mod line;
mod player;
mod print;
mod recorder;
mod script;

pub(crate) use censor::Censor;
pub use censor::Secrecy;
pub(crate) use player::{Cursor, Player};
pub use recorder::Recorder;

use crate::files::Contents;
use crate::{Event, Meeting, Metrics};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Record {
    /// Says that this is the whole of a run of the game with this name and version.
    Recording(String, String),
    Seed(u64),
    Flag(String, String),
    Setting(String, String),
    /// A value from the game's own settings file, which a reset goes back to.
    Shipped(String, String),
    /// The window before the first tick.
    Window(Metrics),
    /// What a file of the data folder held when it was first read.
    Data(String, Contents),
    Event(Event),
    /// A command that runs before its tick.
    Command(String),
    /// The game starts afresh, shared with other machines.
    Online(Box<Meeting>),
    /// It is this machine's alone again, from before its tick.
    Offline,
    /// The screens are told that the game may never go on, before its tick.
    Suspend,
    /// A background load arrived.
    Loaded(String),
    /// A background load has read this many of the files that it refers to.
    Loading(String, u32),
    /// Nothing held the asset any more, so asking for it again loads it again.
    Dropped(String),
    /// The game reads its files afresh, under names that end with this number.
    Forget(u64),
    /// Why a write has failed, or nothing once all have been made.
    Unsaved(String),
    AssetHash(String, u64),
    /// Of the state when the tick and the changes after it were over.
    StateHash(u16),
    /// The run got at least as far as the start of this tick.
    Reached,
    /// The run stopped before this tick.
    End,
}

/// Input for a run: a script, or the replay of an earlier run. Either form converts to the other.
///
/// ```
/// # use footlight_core::Recording;
/// let script = Recording::parse("jump.txt", b"30 press Space  # over the pit\n")?;
/// assert_eq!(script.ticks(), 32);
/// let replay = script.to_replay();
/// assert_eq!(Recording::parse("jump.replay", &replay)?.to_script(), "30 press Space\n");
/// # Ok::<(), footlight_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recording {
    /// In the order of their ticks.
    pub(crate) records: Vec<(u64, Record)>,
}

impl Recording {
    /// Reads the `bytes` of `file`, which may be a replay or a script. A replay that was cut short
    /// is read as far as it goes, with a warning.
    pub fn parse(file: &str, bytes: &[u8]) -> crate::Result<Self> {
        let records = if Self::is_replay(bytes) {
            binary::read(file, bytes, None)?
        } else {
            script::read(file, bytes)?
        };
        Ok(Self { records })
    }

    /// The first `ticks` of a replay that is still being written.
    pub(crate) fn up_to(ticks: u64, bytes: &[u8]) -> crate::Result<Self> {
        match Self::is_replay(bytes) {
            true => Ok(Self { records: binary::read("the journal", bytes, Some(ticks))? }),
            false => Err(crate::Error::new("the journal is not a replay")),
        }
    }

    /// Whether `bytes` start as a replay does.
    pub fn is_replay(bytes: &[u8]) -> bool {
        bytes.starts_with(binary::MAGIC)
    }

    /// As a script. That leaves out the hashes, so it can be edited and outlives changes to the game.
    pub fn to_script(&self) -> String {
        script::write(self)
    }

    /// As the bytes of a replay.
    pub fn to_replay(&self) -> Vec<u8> {
        let mut encoder = binary::Encoder::new();
        self.records.iter().for_each(|(tick, record)| encoder.add(*tick, record));
        encoder.seal().to_vec()
    }

    /// The ticks that it covers.
    pub fn ticks(&self) -> u64 {
        let after = |(tick, record): &(u64, Record)| match record {
            Record::Event(_)
            | Record::Command(_)
            | Record::Loaded(_)
            | Record::Loading(..)
            | Record::Dropped(_)
            | Record::Forget(_)
            | Record::Unsaved(_)
            | Record::StateHash(_) => tick.saturating_add(1),
            _ => *tick,
        };
        let end = self.records.iter().find(|(_, record)| *record == Record::End);
        end.map_or_else(|| self.records.iter().map(after).max().unwrap_or(0), after)
    }

    /// The name and version of the game, if this is the whole of a run. Such a recording brings its
    /// own settings and data, and the player's are neither used nor changed.
    pub fn game(&self) -> Option<(&str, &str)> {
        self.records.iter().find_map(|(_, record)| match record {
            Record::Recording(name, version) => Some((&**name, &**version)),
            _ => None,
        })
    }

    /// Its events, each with its tick.
    pub fn events(&self) -> impl Iterator<Item = (u64, &Event)> {
        self.records.iter().filter_map(|(tick, record)| {
            if let Record::Event(event) = record { Some((*tick, event)) } else { None }
        })
    }

    /// Its commands, each with the tick that it comes before.
    pub fn commands(&self) -> impl Iterator<Item = (u64, &str)> {
        self.records.iter().filter_map(|(tick, record)| {
            if let Record::Command(line) = record { Some((*tick, &**line)) } else { None }
        })
    }

    /// Its first line that is neither an event, a command nor its end, such as a seed or a file's contents.
    /// Such a line means something only to a run that starts with it.
    pub fn first_setup_line(&self) -> Option<String> {
        let is_input =
            |record: &Record| matches!(record, Record::Event(_) | Record::Command(_) | Record::End);
        let (tick, record) = self.records.iter().find(|(_, record)| !is_input(record))?;
        Some(footlight_formats::text::excerpt(&format!("{tick} {record}")))
    }

    /// The seed that it names.
    pub fn seed(&self) -> Option<u64> {
        self.records.iter().find_map(|(_, record)| {
            if let Record::Seed(seed) = record { Some(*seed) } else { None }
        })
    }
}
