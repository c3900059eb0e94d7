//! The player's own files, seen through the journal.
//!
//! The simulation has its own view of them, which snapshots hold (`state`). What the disk has said
//! comes in under keys that each have one answer, so a tick that is run again hears the same
//! (`readings`, `outcomes`). What a tick changes waits until that tick is certain (`outbox`), and is
//! then written on another thread (`writer`).

mod change;
mod file;
mod job;
mod outbox;
mod outcomes;
mod readings;
mod snapshot;
mod state;
mod ticks;
mod volume;
mod writer;

pub use change::set_aside;
pub(crate) use job::Subject;
pub use job::{Job, Ticket};
pub(crate) use snapshot::DataSnapshot;

use crate::files::Contents;
use crate::{Error, Result, Storage};
use change::{Change, Edit};
use file::File;
use footlight_formats::ini::{Ini, Value};
use footlight_formats::{Warnings, limits, path};
use outbox::{Item, Outbox};
use outcomes::Outcomes;
use readings::{Found, Part, Readings};
use state::DataState;
use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use writer::{Target, Writer};

/// The game's files in the player's data folder: high scores, progress and the like.
///
/// What is read goes into the journal, and a replay never touches the folder. A write can be read back
/// at once. It reaches the folder atomically, on another thread, once its tick is certain. If the disk
/// refuses it, it is tried again until the game exits, and [`failure`](Self::failure) says why.
///
/// ```
/// # use footlight_core::*;
/// fn record(cx: &mut Context, score: u32) {
///     let best = cx.data.get("scores.ini", "best.score", 0);
///     cx.data.set("scores.ini", "best.score", score.max(best));
/// }
/// ```
pub struct Data {
    /// Shared with snapshots.
    state: Arc<DataState>,
    /// What the next job is called: the ticks that have begun, and the jobs sent since.
    next: Ticket,
    readings: Readings,
    outcomes: Outcomes,
    pub(crate) outbox: Outbox,
    writer: Writer,
    pins: snapshot::Pins,
    /// What the journal has not had yet.
    pub(crate) newly_read: Vec<(String, Contents)>,
    /// A recording stands in for the folder, so what is forgotten could not be read again.
    is_scripted: bool,
    /// The simulation has gone back and the disk has not, so the two may differ.
    is_rewound: bool,
    warnings: Warnings,
}

crate::opaque_debug!(Data);

impl Data {
    /// What is `recorded` is not sought in `storage`, and the jobs of the `sealed_ticks` are not done.
    pub(crate) fn new(
        storage: Box<dyn Storage>,
        settings_file: Option<(Box<dyn Storage>, String)>,
        recorded: BTreeMap<String, Contents>,
        sealed_ticks: Option<u64>,
    ) -> Self {
        Self {
            state: Arc::default(),
            next: Ticket(0, 0),
            readings: Readings::of_recording(&recorded),
            outcomes: Outcomes::of_recording(&recorded, sealed_ticks),
            outbox: Outbox::default(),
            writer: Writer::new(storage, settings_file),
            pins: Default::default(),
            is_scripted: !recorded.is_empty(),
            newly_read: recorded.into_iter().collect(),
            is_rewound: false,
            warnings: Warnings::default(),
        }
    }

    /// The bytes of `name`, or `None` if there is no such file.
    pub fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.file(&checked(name)?)?.map(|file| file.bytes().to_vec()))
    }

    /// As [`read`](Self::read), for a list of large files: it gives what `head` picks out of the bytes, and
    /// only that is kept and journalled. Give one file the same `head` each time.
    pub fn read_head(
        &mut self,
        name: &str,
        head: impl Fn(&[u8]) -> Vec<u8>,
    ) -> Result<Option<Vec<u8>>> {
        let name = checked(name)?;
        let has = |part| self.readings.has(&name, self.state.version(&name), part);
        if self.state.written(&name).is_some() || has(Part::Whole) && !has(Part::Head) {
            return Ok(self.file(&name)?.map(|file| head(file.bytes())));
        }
        let read = |data: &Self| Ok(data.read_outside(&name)?.map(|bytes| head(&bytes)));
        Ok(self.ask(&name, Part::Head, read)?.map(|file| file.bytes().to_vec()))
    }

    /// The INI file `name`, which is empty if there is no such file. Of a damaged one, it is what comes
    /// before the damage. To [`write`](Self::write) it back changes only the keys that differ from these.
    pub fn read_ini(&mut self, name: &str) -> Result<Ini> {
        let name = checked(name)?;
        let ini = self.file(&name)?.unwrap_or_default().ini(&name, &self.warnings).clone();
        Arc::make_mut(&mut self.state).note_original(name, ini.clone());
        Ok(ini)
    }

    /// The value of `section.key` in the INI file `file`, or `default` if it has none. A file that cannot
    /// be read is warned of, and has none.
    pub fn get<T: Value>(&mut self, file: &str, name: &str, default: T) -> T {
        match checked(file).and_then(|file| Ok((self.file(&file)?, file))) {
            Ok((Some(found), file)) => found.ini(&file, &self.warnings).get(name, default),
            Ok((None, _)) => default,
            Err(error) => {
                self.warnings.warn(error);
                default
            }
        }
    }

    /// Changes `section.key` in the INI file `file`, and keeps the rest of it. The name and the value can
    /// be any text. It is refused, with a warning, if `file` would leave the folder or outgrow its limit, or
    /// if the game has just failed to read it, since the value may then rest on a default.
    pub fn set(&mut self, file: &str, name: &str, value: impl std::fmt::Display) {
        if let Err(error) =
            checked(file).and_then(|file| self.try_set(file, name, value.to_string()))
        {
            self.warnings.warn(format_args!("{name} was not saved: {error}"));
        }
    }

    fn try_set(&mut self, file: String, name: &str, value: String) -> Result {
        let was_asked = self.state.has_read(&file, Part::Whole);
        // If it cannot be read now, the writer adds the key to what it holds once it can.
        let old =
            self.file(&file).or_else(|error| if was_asked { Err(error) } else { Ok(None) })?;
        let old = old.unwrap_or_default();
        if old.ini(&file, &self.warnings).text(name) != Some(&value) {
            Arc::make_mut(&mut self.state).set(&file, old, name, &value)?;
        } else if !self.is_rewound {
            return Ok(());
        }
        self.outbox.add(Item::Edit(Target::File(file), Edit::Key(name.to_owned(), Some(value))));
        Ok(())
    }

    /// The names of the files in `folder`, sorted.
    pub fn list(&mut self, folder: &str) -> Result<Vec<String>> {
        let folder = checked(folder)?;
        let listing = self.ask(&format!("{folder}/"), Part::Whole, |data| {
            let mut names = data.writer.list(&folder)?;
            let waiting = data.outbox.edits().filter_map(|(file, _)| path::name_in(&folder, file));
            names.extend(waiting.map(str::to_owned));
            Ok((!names.is_empty()).then(|| names.join("/").into_bytes()))
        })?;
        let listing = listing.unwrap_or_default();
        let listing = String::from_utf8_lossy(listing.bytes());
        let written = self.state.written_names().filter_map(|file| path::name_in(&folder, file));
        let names = BTreeSet::from_iter(listing.split_terminator('/').chain(written));
        Ok(names.into_iter().map(str::to_owned).collect())
    }

    /// Replaces `name` with `bytes`. It fails if the name would leave the folder, or the file would
    /// be too large to read back. A [`failure`](Self::failure) of the disk comes later.
    pub fn write(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Result {
        let (name, bytes) = (checked(name)?, bytes.into());
        if bytes.len() as u64 > limits::FILE_BYTES {
            return Err(Error::new(format_args!(
                "{name}: a file is limited to {} bytes",
                limits::FILE_BYTES
            )));
        }
        self.keep_for_snapshots(&name);
        let bytes = Arc::<[u8]>::from(bytes);
        let state = Arc::make_mut(&mut self.state);
        for edit in change::edits_of(&name, &bytes, state.original(&name), self.is_rewound) {
            self.outbox.add(Item::Edit(Target::File(name.clone()), edit));
        }
        state.write(name, bytes);
        Ok(())
    }

    /// Why a file or a setting that the game has changed is not on the disk, for as long as that lasts.
    /// The engine logs it and goes on trying; a game can tell the player. Online it is `None`, since it
    /// would differ between machines.
    pub fn failure(&self) -> Option<&Error> {
        self.state.failure.as_ref().filter(|_| !self.state.is_shared)
    }

    /// Has `job` done once this tick is certain, after those that were sent before it. The game goes
    /// on meanwhile, and does not exit until it is done. It fails if a name would leave the folder.
    pub fn send(&mut self, mut job: Job) -> Result<Ticket> {
        job.files = job.files.iter().map(|name| checked(name)).collect::<Result<_>>()?;
        let ticket = self.next;
        self.next.1 += 1;
        Arc::make_mut(&mut self.state).send(ticket, &mut job);
        let inputs = (job.fingerprint, job.is_always_done);
        if !self.outbox.is_muted
            && let Some(claim) = self.outcomes.claim(ticket, inputs, self.outbox.is_silent)
        {
            self.readings.drop_those_after(ticket);
            self.outbox.add(Item::Job(claim, job));
        }
        Ok(ticket)
    }

    /// How the job went, or `None` while it is under way. A failure is also logged. In a headless
    /// run and in a test, the outcome is there on the next tick. Online it is `Ok` from the next tick on,
    /// since all the machines must agree.
    pub fn outcome(&self, ticket: Ticket) -> Option<Result> {
        match self.state.is_shared {
            _ if ticket == Ticket::LOADED => Some(Ok(())),
            true => (ticket.0 < self.next.0).then_some(Ok(())),
            false => self.state.outcome(ticket).filter(|_| ticket < self.next),
        }
    }

    /// Whether the game is in an online match, in which no machine's own files may change it.
    pub fn is_online(&self) -> bool {
        self.state.is_shared
    }

    /// The [notes](Job::with_note) of type `T` on the jobs that are under way, the latest first.
    pub fn notes<T: Any>(&self) -> impl Iterator<Item = &T> {
        self.state.notes().filter_map(|note| note.downcast_ref())
    }

    /// `name` as the simulation has it.
    fn file(&mut self, name: &str) -> Found {
        match self.state.written(name) {
            Some(file) => Ok(Some(Arc::clone(file))),
            None => self.ask(name, Part::Whole, |data| data.read_outside(name)),
        }
    }

    /// `name` as the disk will have it, once all that is on its way has been written.
    fn read_outside(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let (bytes, mut waiting) = (self.writer.read(name)?, Change::default());
        let edits = self.outbox.edits().filter(|(file, _)| *file == name);
        edits.for_each(|(_, edit)| waiting.add(edit.clone()));
        Ok(waiting.applied_to(name, bytes))
    }

    fn ask(
        &mut self,
        name: &str,
        part: Part,
        read: impl FnOnce(&Self) -> Result<Option<Vec<u8>>>,
    ) -> Found {
        let version = self.state.version(name);
        let found =
            self.readings.get(name, version, part, &mut self.newly_read).unwrap_or_else(|| {
                let found =
                    read(self).map(|bytes| bytes.map(|bytes| Arc::new(File::new(bytes.into()))));
                self.readings.add(name, version, part, found.clone());
                self.readings.get(name, version, part, &mut self.newly_read).unwrap_or(found)
            });
        if !self.state.has_read(name, part) {
            Arc::make_mut(&mut self.state).note_reading(name, part, &found);
        }
        found
    }
}

fn checked(name: &str) -> Result<String> {
    let clean = path::normalize(name);
    // A colon names a drive or a hidden stream on Windows.
    if clean.is_empty()
        || !path::is_confined(&clean)
        || clean.contains(|c: char| c == ':' || c.is_control())
    {
        return Err(Error::new(format_args!("{name:?} is not a name inside the data folder")));
    }
    Ok(clean)
}
