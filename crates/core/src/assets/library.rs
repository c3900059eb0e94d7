//! The assets that are in memory, which the loading threads share.

use super::entry::{AssetInfo, Contents, Entry, Kind, Slot, lock};
use crate::Source;
use footlight_describe::Types;
use rustc_hash::FxHashMap;
use std::any::TypeId;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, Weak};

/// It only saves work: what the simulation sees of an asset never depends on what else is here.
pub(super) struct Library {
    pub source: Arc<dyn Source>,
    pub types: Types,
    /// Counts hot reloads.
    pub reloads: AtomicU64,
    alive: Mutex<FxHashMap<(TypeId, String), Weak<Entry>>>,
}

impl Library {
    pub fn new(source: Arc<dyn Source>, types: Types) -> Arc<Self> {
        Arc::new(Self { source, types, reloads: 0.into(), alive: Mutex::default() })
    }

    /// Gives each entry what reloading it gave.
    pub fn replace(&self, reloaded: Vec<(Arc<Entry>, Contents)>) {
        self.reloads.fetch_add(reloaded.len() as u64, Ordering::Relaxed);
        reloaded.into_iter().for_each(|(entry, contents)| entry.replace(contents));
    }

    pub fn find(&self, kind: Kind, path: &str) -> Option<Arc<Entry>> {
        lock(&self.alive).get(&(kind.id, path.to_owned()))?.upgrade()
    }

    /// Adds `new`, unless another thread has been quicker, and returns the one to use.
    pub fn share(&self, new: Arc<Entry>) -> Arc<Entry> {
        let mut alive = lock(&self.alive);
        if alive.len() == alive.capacity() {
            alive.retain(|_, entry| entry.strong_count() > 0);
        }
        let known = alive.entry((new.kind.id, new.path.clone())).or_default();
        known.upgrade().unwrap_or_else(|| {
            *known = Arc::downgrade(&new);
            new
        })
    }

    pub fn entries(&self) -> Vec<Arc<Entry>> {
        lock(&self.alive).values().filter_map(Weak::upgrade).collect()
    }

    /// `own` says how many references to a slot are the engine's own.
    pub fn list(&self, own: impl Fn(&Weak<Slot>) -> usize) -> Vec<AssetInfo> {
        let mut list: Vec<_> = self.entries().iter().map(|entry| entry.describe(&own)).collect();
        list.retain(|info| info.handles > 0);
        list.sort_by(|a, b| (&a.path, a.kind).cmp(&(&b.path, b.kind)));
        list
    }

    /// The stamp of one key of [`Stamps`](super::entry::Stamps), as of now.
    pub fn stamp(&self, path: &str) -> u64 {
        match path.strip_suffix('/') {
            Some(folder) => {
                xxhash_rust::xxh3::xxh3_64(self.source.list(folder).join("/").as_bytes())
            }
            None => self.source.stamp(path),
        }
    }
}
