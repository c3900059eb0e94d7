//! The player's own files, seen through the journal.
//!
//! `Data` has three parts. What the outside has said, under keys that each have one answer for the
//! whole run, only grows, so a tick that is run again hears the same. The simulation's own part is
//! `DataState`. The rest waits for the end of the frame.

mod errand;
mod runner;
mod snapshot;

pub(crate) use errand::Subject;
pub use errand::{Errand, Ticket};
pub(crate) use snapshot::DataSnapshot;

use crate::files::Contents;
use crate::{Error, Result, Storage};
use footlight_draw::Pixels;
use footlight_formats::ini::{Entry, Ini, Value};
use footlight_formats::{Warnings, limits, path};
use runner::Runner;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

/// How many readings of files that errands have since replaced are kept, for ticks that are run again.
const MOST_OUTDATED: usize = 64;

/// The game's files in the player's data folder: high scores, progress and the like.
///
/// A file is read from the folder once, and what was read goes into the journal. Writes can be read
/// back at once, and reach the folder, atomically, when the frame ends. A replay never touches the
/// folder.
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
    pub(crate) state: Arc<DataState>,
    /// The ticks that have begun, and the errands that were sent since the last one did.
    pub(crate) place: (u64, u32),
    /// Files by name, listings by `folder/`, either with `:ticket` once an errand has changed it, and
    /// the outcomes of errands by `:errand:ticket`.
    known: BTreeMap<String, Contents>,
    outdated: VecDeque<String>,
    /// First reads that the journal has not had yet.
    pub(crate) newly_read: Vec<(String, Contents)>,
    /// Files that are written when the frame ends.
    pub(crate) unsaved: Vec<String>,
    unsent: Vec<(Ticket, Errand)>,
    /// For each errand so far, its fingerprint, and the first tick that has not been told that it is
    /// still away.
    sent: BTreeMap<Ticket, (u64, u64)>,
    runner: Runner,
    disk: snapshot::Disk,
    warnings: Warnings,
}

crate::opaque_debug!(Data);

/// What the simulation has done to the folder.
#[derive(Clone, Debug, Default)]
pub(crate) struct DataState {
    written: BTreeMap<String, Arc<[u8]>>,
    /// For each file and listing, the last errand that may have changed it.
    changed_by: BTreeMap<String, Ticket>,
    /// Errands whose outcomes are still to come, in order, with the files that they may change.
    away: VecDeque<(Ticket, Vec<String>)>,
}

impl Data {
    /// Files that are `known` already, from a recording, are not sought in `storage`.
    pub(crate) fn new(storage: Box<dyn Storage>, known: BTreeMap<String, Contents>) -> Self {
        let (state, place, outdated, unsaved, unsent, sent, disk, warnings) = Default::default();
        let (newly_read, runner) = (known.clone().into_iter().collect(), Runner::new(storage));
        Self {
            state,
            place,
            known,
            outdated,
            newly_read,
            unsaved,
            unsent,
            sent,
            runner,
            disk,
            warnings,
        }
    }

    /// The bytes of `name`, or `None` if there is no such file.
    pub fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        let name = checked(name)?;
        match self.state.written.get(&name) {
            Some(bytes) => Ok(Some(bytes.to_vec())),
            None => self.ask(&name, |storage| storage.read(&name)),
        }
    }

    /// The INI file `name`, which is empty if there is no such file.
    pub fn read_ini(&mut self, name: &str) -> Result<Ini> {
        Ok(Ini::parse(name, &self.read(name)?.unwrap_or_default())?)
    }

    /// The value of `section.key` in the INI file `file`, or `default` if it has none. A file that cannot
    /// be read is warned of, and has none.
    pub fn get<T: Value>(&mut self, file: &str, name: &str, default: T) -> T {
        let ini = self.read_ini(file).inspect_err(|error| self.warnings.warn(error)).ok();
        let entry =
            ini.and_then(|ini| ini.entries().filter(|it| it.name == name.to_lowercase()).last());
        let parse = |it: Entry| {
            self.warnings.parse(format_args!("{file}:{}", it.line), name, &it.value, T::parse)
        };
        entry.and_then(parse).unwrap_or(default)
    }

    /// Changes `section.key` in the INI file `file`, and keeps the rest of it. A failure is warned of, and
    /// leaves the file as it was.
    pub fn set(&mut self, file: &str, name: &str, value: impl std::fmt::Display) {
        let written = self.read_ini(file).and_then(|mut ini| {
            ini.set(name, value)?;
            self.write(file, ini.to_bytes())
        });
        if let Err(error) = written {
            self.warnings.warn(format_args!("{name} was not saved: {error}"));
        }
    }

    /// The names of the files in `folder`, sorted.
    pub fn list(&mut self, folder: &str) -> Result<Vec<String>> {
        let folder = checked(folder)?;
        let listing = self.ask(&format!("{folder}/"), |storage| {
            let names = storage.list(&folder)?;
            Ok((!names.is_empty()).then(|| names.join("/").into_bytes()))
        })?;
        let listing = String::from_utf8_lossy(listing.as_deref().unwrap_or_default());
        let written = self.state.written.keys().filter_map(|file| path::name_in(&folder, file));
        let names = BTreeSet::from_iter(listing.split_terminator('/').chain(written));
        Ok(names.into_iter().map(str::to_owned).collect())
    }

    /// Replaces `name` with `bytes`. It fails if the name would leave the folder, or the file would
    /// be too large to read back. A failure of the disk comes later, and is logged; to hear of it,
    /// [`send`](Self::send) an errand.
    pub fn write(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Result {
        let (name, bytes) = (checked(name)?, bytes.into());
        if bytes.len() as u64 > limits::FILE_BYTES {
            return Err(Error::new(format_args!(
                "{name}: a file is limited to {} bytes",
                limits::FILE_BYTES
            )));
        }
        if !self.unsaved.contains(&name) {
            self.unsaved.push(name.clone());
        }
        Arc::make_mut(&mut self.state).written.insert(name, bytes.into());
        Ok(())
    }

    /// Has `errand` done once this frame is over, after those that were sent before it. The game goes
    /// on meanwhile, and does not exit until it is done. It fails if a name would leave the folder.
    pub fn send(&mut self, errand: Errand) -> Result<Ticket> {
        let files = errand.files.iter().map(|name| checked(name)).collect::<Result<_>>()?;
        let ticket = Ticket(self.place.0, self.place.1);
        self.place.1 += 1;
        Arc::make_mut(&mut self.state).away.push_back((ticket, files));
        let is_new = match self.sent.get(&ticket) {
            // A recording may have its outcome.
            None => !self.known.contains_key(&ticket.key()),
            // The tick is being run again, perhaps to another end.
            Some((earlier, _)) => *earlier != errand.fingerprint,
        };
        if is_new {
            self.sent.insert(ticket, (errand.fingerprint, 0));
            self.known.remove(&ticket.key());
            self.runner.forget(ticket);
            self.unsent.retain(|(earlier, _)| *earlier != ticket);
            self.unsent.push((ticket, errand));
        }
        Ok(ticket)
    }

    /// How the errand went, or `None` while it is under way. A failure is also logged. In a headless
    /// run and in a test, the outcome is there on the next tick.
    pub fn outcome(&self, ticket: Ticket) -> Option<Result> {
        let is_away = self.state.away.iter().any(|(away, _)| *away == ticket);
        Some(self.report(ticket).filter(|_| !is_away)?.1)
    }

    /// The tick on which the simulation hears of an errand, and what it hears.
    fn report(&self, ticket: Ticket) -> Option<(u64, Result)> {
        let report = match self.known.get(&ticket.key())? {
            Ok(report) => String::from_utf8_lossy(report.as_deref().unwrap_or_default()),
            Err(error) => return Some((0, Err(error.clone()))),
        };
        let (tick, error) = report.split_once(' ').unzip();
        let tick = tick.unwrap_or(&report).parse().unwrap_or(0);
        Some((tick, error.map_or(Ok(()), |error| Err(Error::new(error)))))
    }

    fn key(&self, name: &str) -> String {
        let ticket = self.state.changed_by.get(name);
        ticket.map_or_else(|| name.to_owned(), |Ticket(tick, n)| format!("{name}:{tick}.{n}"))
    }

    fn ask(&mut self, name: &str, read: impl FnOnce(&dyn Storage) -> Contents) -> Contents {
        let contents = self.known.entry(self.key(name)).or_insert_with_key(|key| {
            let before = self.disk.overwritten.remove(key);
            let contents = before.unwrap_or_else(|| read(&**self.runner.storage()));
            self.newly_read.push((key.clone(), contents.clone()));
            contents
        });
        contents.clone()
    }

    /// Tells the simulation of the errands that are done. With `wait`, that is all that have left.
    pub(crate) fn begin_tick(&mut self, tick: u64, wait: bool) {
        self.place = (tick + 1, 0);
        self.take_reports(tick, wait);
        while let Some(&(ticket, _)) = self.state.away.front()
            && self.report(ticket).is_some_and(|(due, _)| due <= tick)
        {
            let files = Arc::make_mut(&mut self.state).away.pop_front().map(|(_, files)| files);
            for file in files.into_iter().flatten() {
                let listing = file.rsplit_once('/').map(|(folder, _)| format!("{folder}/"));
                for name in listing.into_iter().chain([file]) {
                    self.outdate(name, ticket);
                }
            }
        }
        for (ticket, _) in &self.state.away {
            self.sent.entry(*ticket).and_modify(|(_, first)| *first = (tick + 1).max(*first));
        }
    }

    fn outdate(&mut self, name: String, ticket: Ticket) {
        let key = self.key(&name);
        if self.known.contains_key(&key) && !self.outdated.contains(&key) {
            self.outdated.push_back(key);
        }
        if self.outdated.len() > MOST_OUTDATED {
            self.outdated.pop_front().map(|key| self.known.remove(&key));
        }
        let state = Arc::make_mut(&mut self.state);
        state.written.remove(&name);
        self.disk.saved.remove(&name);
        state.changed_by.insert(name, ticket);
    }

    fn take_reports(&mut self, tick: u64, wait: bool) {
        while let Some((ticket, result)) = self.runner.next_done(wait) {
            let tick = self.sent.get(&ticket).map_or(tick, |(_, first)| tick.max(*first));
            let report =
                result.map_or_else(|error| format!("{tick} {error}"), |()| tick.to_string());
            self.newly_read.push((ticket.key(), Ok(Some(report.clone().into_bytes()))));
            self.known.insert(ticket.key(), Ok(Some(report.into_bytes())));
        }
    }

    /// What the first errand that lacks its picture wants one of.
    pub(crate) fn wanted_picture(&self) -> Option<Subject> {
        self.unsent.iter().find_map(|(_, errand)| errand.subject)
    }

    pub(crate) fn give_picture(&mut self, picture: Option<Pixels>) {
        if let Some((_, errand)) = self.unsent.iter_mut().find(|(_, it)| it.subject.is_some()) {
            (errand.subject, errand.picture) = (None, picture);
        }
    }

    /// Writes the files, and starts the errands up to the first that still wants its picture.
    pub(crate) fn flush(&mut self) {
        std::mem::take(&mut self.unsaved).into_iter().for_each(|name| self.save(name));
        let ready = self.unsent.iter().take_while(|(_, errand)| errand.subject.is_none()).count();
        self.unsent.drain(..ready).for_each(|(ticket, errand)| self.runner.start(ticket, errand));
    }

    /// Returns when the errands that have begun are done. Their outcomes are reported as usual.
    pub(crate) fn wait_for_errands(&mut self) {
        self.runner.wait();
    }

    /// Does all that is left to do, before the game exits.
    pub(crate) fn finish(&mut self) {
        self.unsent.iter_mut().for_each(|(_, errand)| errand.subject = None);
        self.flush();
        self.take_reports(self.place.0, true);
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
