//! Hot reload: finds the assets whose files have changed, and loads them again.
//!
//! It asks the source for stamps, so it works alike on every system, through layers, and however an
//! editor saves.

use super::entry::{Contents, Entry, Stamps};
use super::library::Library;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

/// The time between two looks at the files. A file is read once it is the same on two in a row.
const INTERVAL: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Watcher {
    idle: Duration,
    /// The stamps of the last look.
    seen: Stamps,
    running: Option<JoinHandle<Look>>,
}

struct Look {
    seen: Stamps,
    reloaded: Vec<(Arc<Entry>, Contents)>,
}

impl Watcher {
    /// Hands over what the last look reloaded, and starts the next on another thread when it is due.
    pub fn poll(&mut self, library: &Arc<Library>, elapsed: Duration) {
        self.idle = self.idle.saturating_add(elapsed);
        if let Some(Ok(look)) =
            self.running.take_if(|thread| thread.is_finished()).map(JoinHandle::join)
        {
            // What depends on the reloaded assets is next.
            self.idle = if look.reloaded.is_empty() { Duration::ZERO } else { INTERVAL };
            library.replace(look.reloaded);
            self.seen = look.seen;
        }
        if self.running.is_none() && self.idle >= INTERVAL {
            let (library, last) = (Arc::clone(library), std::mem::take(&mut self.seen));
            let thread = std::thread::Builder::new().name("hot reload".to_owned());
            self.running = thread.spawn(move || look(&library, Some(&last))).ok();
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
    let (mut seen, mut stale) = (Stamps::default(), Vec::new());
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
        if changed && settled {
            stale.push((height, entry));
        }
    }
    stale.sort_by(|a, b| (a.0, &a.1.path).cmp(&(b.0, &b.1.path)));
    let lowest = stale.first().map(|(height, _)| *height);
    stale.retain(|(height, _)| Some(*height) == lowest);
    let reloaded = stale.into_iter().map(|(_, entry)| (Arc::clone(&entry), library.reload(&entry)));
    Look { seen, reloaded: reloaded.collect() }
}
