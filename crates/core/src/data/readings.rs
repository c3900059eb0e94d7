//! What the folder has said, kept for as long as a tick may ask for it again.

use super::Ticket;
use super::file::File;
use super::state::DataState;
use crate::Result;
use crate::files::Contents;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The most bytes of readings that are kept only for snapshots.
const MOST_OUTDATED: usize = 64 << 20;

pub(super) type Found = Result<Option<Arc<File>>>;

/// Tells the readings of one file apart.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Version {
    Era(u64),
    After(Ticket),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Whole,
    Head,
}

/// What the journal calls a reading. No file has a colon in its name.
fn key(name: &str, version: Version, part: Part) -> String {
    let part = if part == Part::Head { ":head" } else { "" };
    match version {
        Version::Era(0) => [name, part].concat(),
        Version::Era(era) => format!("{name}:{era}{part}"),
        Version::After(Ticket(tick, number)) => format!("{name}:{tick}.{number}{part}"),
    }
}

pub(super) struct Readings {
    recorded: BTreeMap<String, Found>,
    live: BTreeMap<String, Reading>,
}

struct Reading {
    name: String,
    version: Version,
    found: Found,
    is_journalled: bool,
    /// If it is no longer the file's: a count of ticks begun, from which no snapshot needs it.
    outdated: Option<u64>,
}

impl Readings {
    pub fn of_recording(recorded: &BTreeMap<String, Contents>) -> Self {
        let found = |contents: Contents| Ok(contents?.map(|bytes| Arc::new(File::new(bytes))));
        let recorded =
            recorded.iter().map(|(key, contents)| (key.clone(), found(contents.clone())));
        Self { recorded: recorded.collect(), live: BTreeMap::new() }
    }

    pub fn has(&self, name: &str, version: Version, part: Part) -> bool {
        let key = key(name, version, part);
        self.recorded.contains_key(&key) || self.live.contains_key(&key)
    }

    /// The first time that a reading is given out, it is added to `journal`.
    pub fn get(
        &mut self,
        name: &str,
        version: Version,
        part: Part,
        journal: &mut Vec<(String, Contents)>,
    ) -> Option<Found> {
        let key = key(name, version, part);
        let Some(reading) = self.live.get_mut(&key) else {
            return self.recorded.get(&key).cloned();
        };
        // A replay's folder starts empty, so there is no need to say that a file was not there at first.
        let goes_without_saying = key == name && matches!(reading.found, Ok(None));
        if !std::mem::replace(&mut reading.is_journalled, true) && !goes_without_saying {
            let bytes = |file: Arc<File>| Arc::clone(file.bytes());
            journal.push((key, reading.found.clone().map(|file| file.map(bytes))));
        }
        Some(reading.found.clone())
    }

    pub fn add(&mut self, name: &str, version: Version, part: Part, found: Found) {
        let reading =
            Reading { name: name.to_owned(), version, found, is_journalled: false, outdated: None };
        self.live.insert(key(name, version, part), reading);
    }

    /// The `ticket` now names another job.
    pub fn drop_those_after(&mut self, ticket: Ticket) {
        self.live.retain(|_, reading| reading.version != Version::After(ticket));
    }

    /// Drops those that neither `state` nor a snapshot can ask for. The ticks begun have been as many as
    /// `furthest`, and are at least `oldest` in every snapshot.
    pub fn tidy(&mut self, state: &DataState, furthest: u64, oldest: u64) {
        let mut outdated = Vec::new();
        for reading in self.live.values_mut() {
            let is_current = state.version(&reading.name) == reading.version;
            reading.outdated = (!is_current).then(|| reading.outdated.unwrap_or(furthest));
            let length = || reading.found.iter().flatten().map(|file| file.bytes().len()).sum();
            outdated.extend(reading.outdated.map(|since| (since, length())));
        }
        outdated.sort_unstable();
        let mut total = 0_usize;
        let too_many = outdated.into_iter().rfind(|&(_, length): &(u64, usize)| {
            total += length;
            total > MOST_OUTDATED
        });
        // What has only just gone may be wanted by a rollback.
        let last = too_many.map_or(oldest, |(since, _)| oldest.max(since.min(furthest - 1)));
        self.live.retain(|_, reading| reading.outdated.is_none_or(|since| since > last));
    }

    /// Keeps only those of `state`, since the ticks are to be counted from 0 again.
    pub fn keep_only(&mut self, state: &DataState) {
        self.live.retain(|_, reading| state.version(&reading.name) == reading.version);
    }
}
