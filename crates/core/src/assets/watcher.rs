//! Hot reload: finds the assets whose files have changed, and loads them again.
//!
//! It asks the source for stamps, so it works alike on every system, through layers, and however an
//! editor saves. Until it finds a change it asks about only a part of a large game at a time.

use super::entry::{Contents, Entry, Stamps};
use super::library::Library;
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;
use std::time::Duration;

/// The time between two looks at the files. A file is read once it is the same on two in a row.
const INTERVAL: Duration = Duration::from_millis(100);

/// How many assets are looked at in their turn, and how many that have changed are looked at every time.
const SAMPLE: usize = 500;
const RECENT: usize = 64;

#[derive(Default)]
pub(super) struct Watcher {
    idle: Duration,
    /// It is with the thread while that runs.
    search: Search,
    running: Option<JoinHandle<(Search, Reloaded)>>,
}

type Reloaded = Vec<(Arc<Entry>, Contents)>;

#[derive(Default)]
struct Search {
    /// The stamps of the last look, if that found a change.
    seen: Stamps,
    /// Those that have yet to have their turn.
    waiting: Vec<Weak<Entry>>,
    recent: Vec<Weak<Entry>>,
}

struct Look {
    seen: Stamps,
    /// Whether any file is not as it was read, settled or not.
    has_changes: bool,
    reloaded: Reloaded,
}

impl Search {
    fn go_on(mut self, library: &Arc<Library>) -> (Self, Reloaded) {
        if self.seen.is_empty() && !self.finds_change(library) {
            return (self, Vec::new());
        }
        let Look { seen, has_changes, reloaded } = look(library, Some(&self.seen));
        self.seen = if has_changes { seen } else { Stamps::default() };
        self.recent.extend(reloaded.iter().map(|(entry, _)| Arc::downgrade(entry)));
        self.recent.drain(..self.recent.len().saturating_sub(RECENT));
        (self, reloaded)
    }

    fn finds_change(&mut self, library: &Library) -> bool {
        if self.waiting.is_empty() {
            self.waiting.extend(library.entries().iter().map(Arc::downgrade));
        }
        let turn = self.waiting.drain(self.waiting.len().saturating_sub(SAMPLE)..);
        let entries = self.recent.iter().cloned().chain(turn).filter_map(|entry| entry.upgrade());
        let mut files = entries.flat_map(|entry| entry.contents().files.clone());
        files.any(|(file, then)| library.stamp(&file) != then)
    }
}

impl Watcher {
    /// Hands over what the last look reloaded, and starts the next on another thread when it is due.
    pub fn poll(&mut self, library: &Arc<Library>, elapsed: Duration) {
        self.idle = self.idle.saturating_add(elapsed);
        if let Some(Ok((search, reloaded))) =
            self.running.take_if(|thread| thread.is_finished()).map(JoinHandle::join)
        {
            // What depends on the reloaded assets is next.
            self.idle = if reloaded.is_empty() { Duration::ZERO } else { INTERVAL };
            library.replace(reloaded);
            self.search = search;
        }
        if self.running.is_none() && self.idle >= INTERVAL {
            let (library, search) = (Arc::clone(library), std::mem::take(&mut self.search));
            let thread = std::thread::Builder::new().name("hot reload".to_owned());
            self.running = thread.spawn(move || search.go_on(&library)).ok();
        }
    }

    /// Reloads all that has changed, on this thread.
    pub fn catch_up(library: &Arc<Library>) {
        for _ in 0..=footlight_formats::limits::NESTING {
            let reloaded = look(library, None).reloaded;
            if reloaded.is_empty() {
                return;
            }
            library.replace(reloaded);
        }
    }
}

/// Of the assets that are out of date, reloads those that cannot depend on one another or on the rest.
fn look(library: &Arc<Library>, last: Option<&Stamps>) -> Look {
    let (mut seen, mut stale, mut has_changes) = (Stamps::default(), Vec::new(), false);
    for entry in library.entries() {
        // The lock is not held while the source is asked, which may be slow.
        let (files, height) = {
            let contents = entry.contents();
            (contents.files.clone(), contents.height)
        };
        let (mut changed, mut settled) = (false, true);
        for (file, then) in files {
            let before = last.map(|last| last.get(&file).copied());
            let now = *seen.entry(file).or_insert_with_key(|file| library.stamp(file));
            changed |= now != then;
            settled &= now == then || before.is_none_or(|before| before == Some(now));
        }
        has_changes |= changed;
        if changed && settled {
            stale.push((height, entry));
        }
    }
    stale.sort_by(|a, b| (a.0, &a.1.path).cmp(&(b.0, &b.1.path)));
    let lowest = stale.first().map(|(height, _)| *height);
    stale.retain(|(height, _)| Some(*height) == lowest);
    let reloaded = stale.into_iter().map(|(_, entry)| (Arc::clone(&entry), library.reload(&entry)));
    Look { seen, has_changes, reloaded: reloaded.collect() }
}
