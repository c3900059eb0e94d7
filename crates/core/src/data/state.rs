//! The simulation's own view of the data folder.

use super::file::File;
use super::readings::{Found, Part, Version};
use super::{Job, Ticket};
use crate::{Error, Result};
use footlight_formats::ini::Ini;
use std::any::Any;
use std::collections::{BTreeMap, VecDeque};
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

/// The bytes of files that are kept for as long as the game runs, and for a second.
const BUDGET: (usize, usize) = (4 << 20, 16 << 20);
/// About what a file takes besides its contents, here and among the readings.
const OVERHEAD: usize = 1024;
/// How many INI files that the game has read whole are remembered, to tell what it then changes.
const MOST_ORIGINALS: usize = 16;
/// Runs of failed jobs that are told apart. Past this the oldest two count as one.
const MOST_FAILURES: usize = 256;

#[derive(Clone, Default)]
pub(super) struct DataState {
    /// The files and listings that have been touched since they were last forgotten.
    files: BTreeMap<String, Touched>,
    /// The INI files that the game has read whole, as it knows them. The latest is last.
    originals: VecDeque<(String, Arc<Ini>)>,
    /// Names the time since then, or is 0 at first.
    era: u64,
    /// The ticks that had begun by then.
    era_began: u64,
    /// About the bytes of all the `files`.
    weight: usize,
    /// A hash of all that has been written or sent, which tells one line of play from another.
    trail: u64,
    /// The folder may have changed, or failed to answer.
    pub is_stale: bool,
    /// The game is online.
    pub is_shared: bool,
    /// Jobs whose outcomes are still to come, in order.
    away: VecDeque<Away>,
    /// Each from its first ticket to its last.
    failed: VecDeque<(Ticket, Ticket, Error)>,
    last_failed: bool,
    pub failure: Option<Error>,
}

#[derive(Clone, Default)]
struct Touched {
    /// The last job that may have changed it.
    changed_by: Option<Ticket>,
    written: Option<Arc<File>>,
    /// For each [`Part`].
    is_read: [bool; 2],
    weight: usize,
}

#[derive(Clone)]
struct Away {
    ticket: Ticket,
    files: Vec<String>,
    note: Option<Arc<dyn Any + Send + Sync>>,
}

fn hash(value: impl Hash) -> u64 {
    xxhash_rust::xxh3::Xxh3DefaultBuilder::new().hash_one(value)
}

impl DataState {
    pub fn version(&self, name: &str) -> Version {
        let changed_by = self.files.get(name).and_then(|file| file.changed_by);
        changed_by.map_or(Version::Era(self.era), Version::After)
    }

    pub fn written(&self, name: &str) -> Option<&Arc<File>> {
        self.files.get(name)?.written.as_ref()
    }

    pub fn written_names(&self) -> impl Iterator<Item = &str> {
        self.files.iter().filter(|(_, file)| file.written.is_some()).map(|(name, _)| &**name)
    }

    pub fn has_read(&self, name: &str, part: Part) -> bool {
        self.files.get(name).is_some_and(|file| file.is_read[part as usize])
    }

    pub fn note_reading(&mut self, name: &str, part: Part, found: &Found) {
        let length = found.iter().flatten().map(|file| file.bytes().len()).sum::<usize>();
        self.is_stale |= found.is_err();
        self.touch(name, |file| {
            file.is_read[part as usize] = true;
            file.weight += length;
        });
    }

    pub fn note_original(&mut self, name: String, ini: Ini) {
        self.originals.retain(|(other, _)| *other != name);
        self.originals.drain(..self.originals.len().saturating_sub(MOST_ORIGINALS - 1));
        self.originals.push_back((name, Arc::new(ini)));
    }

    pub fn original(&mut self, name: &str) -> Option<&mut Ini> {
        let (_, ini) = self.originals.iter_mut().find(|(other, _)| other == name)?;
        Some(Arc::make_mut(ini))
    }

    pub fn write(&mut self, name: String, bytes: Arc<[u8]>) {
        self.trail = hash((self.trail, &name, &bytes));
        self.touch(&name, |file| {
            // What was read of it is held too, and may have been as large.
            file.weight = file.weight.max(bytes.len());
            file.written = Some(Arc::new(File::new(bytes)));
        });
    }

    /// Changes a key of `name`, which is `old` so far.
    pub fn set(&mut self, name: &str, mut old: Arc<File>, key: &str, value: &str) -> Result {
        self.trail = hash((self.trail, name, key, value));
        self.touch(name, |file| {
            // That leaves no other reference to copy it for, unless a snapshot or a reading has one.
            file.written = None;
            let result = Arc::make_mut(&mut old).set(key, value);
            file.written = Some(old);
            result.map(|growth| file.weight += growth)
        })?;
        self.original(name).map_or(Ok(()), |original| Ok(original.set(key, value)?))
    }

    fn touch<T>(&mut self, name: &str, change: impl FnOnce(&mut Touched) -> T) -> T {
        let file = self.files.entry(name.to_owned()).or_insert_with(|| {
            self.weight += OVERHEAD;
            Touched::default()
        });
        self.weight -= file.weight;
        let value = change(file);
        self.weight += file.weight;
        value
    }

    /// A name for a new era, if it is time to forget the files. That keeps memory flat, and shows what
    /// another copy of the game has changed.
    pub fn wanted_era(&self, ticks_begun: u64, rate: u32) -> Option<u64> {
        let has_rested = ticks_begun >= self.era_began + u64::from(rate);
        let is_due =
            self.weight > BUDGET.1 || has_rested && (self.is_stale || self.weight > BUDGET.0);
        is_due.then(|| hash((self.trail, self.era, ticks_begun)) >> 16 | 1)
    }

    pub fn forget(&mut self, era: u64, ticks_begun: u64) {
        self.files.clear();
        (self.era, self.era_began, self.weight, self.is_stale) = (era, ticks_begun, 0, false);
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// Starts again at tick 0, online. No one holds a ticket from before.
    pub fn share(&mut self) {
        (self.away, self.failed, self.last_failed, self.era_began) = Default::default();
        self.is_shared = true;
        // The first tick then forgets the files, whose readings are named after the old tickets.
        self.weight = usize::MAX / 2;
    }

    pub fn send(&mut self, ticket: Ticket, job: &mut Job) {
        self.trail = hash((self.trail, job.fingerprint));
        let replaced = |away: &&mut Away| job.is_replaceable && away.files == job.files;
        self.away.iter_mut().rfind(replaced).into_iter().for_each(|away| away.note = None);
        self.away.push_back(Away { ticket, files: job.files.clone(), note: job.note.take() });
    }

    pub fn away(&self) -> impl Iterator<Item = Ticket> {
        self.away.iter().map(|away| away.ticket)
    }

    pub fn first_away(&self) -> Option<Ticket> {
        self.away().next()
    }

    pub fn is_away(&self, ticket: Ticket) -> bool {
        self.away.binary_search_by_key(&ticket, |away| away.ticket).is_ok()
    }

    pub fn notes(&self) -> impl Iterator<Item = &(dyn Any + Send + Sync)> {
        self.away.iter().rev().filter_map(|away| away.note.as_deref())
    }

    /// Takes the outcome of the first job that is away.
    pub fn hear(&mut self, outcome: Result) {
        let Some(Away { ticket, files, .. }) = self.away.pop_front() else { return };
        for file in files {
            let listing = file.rsplit_once('/').map(|(folder, _)| format!("{folder}/"));
            for name in listing.into_iter().chain([file]) {
                self.touch(&name, |file| {
                    *file = Touched { changed_by: Some(ticket), ..Touched::default() }
                });
            }
        }
        let follows_failure = std::mem::replace(&mut self.last_failed, outcome.is_err());
        let Err(error) = outcome else { return };
        match self.failed.back_mut() {
            Some((_, last, same)) if follows_failure && *same == error => *last = ticket,
            _ => self.failed.push_back((ticket, ticket, error)),
        }
        if self.failed.len() > MOST_FAILURES
            && let Some((first, ..)) = self.failed.pop_front()
        {
            self.failed[0].0 = first;
        }
    }

    /// Of a job that has been sent.
    pub fn outcome(&self, ticket: Ticket) -> Option<Result> {
        let failure =
            self.failed.iter().find(|(first, last, _)| (*first..=*last).contains(&ticket));
        (!self.is_away(ticket)).then(|| failure.map_or(Ok(()), |(.., error)| Err(error.clone())))
    }
}
