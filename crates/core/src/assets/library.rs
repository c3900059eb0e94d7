//! The assets that are in memory, which the loading threads share.

use super::handle::Slot;
use super::kinds::Kind;
use super::loader::Loader;
use crate::files::FileHash;
use crate::{Error, Result, Source};
use footlight_describe::Types;
use rustc_hash::{FxHashMap, FxHashSet};
use std::any::{Any, TypeId};
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

pub(super) type Value = Arc<dyn Any + Send + Sync>;

/// Files, each with its [stamp](Source::stamp). A path that ends in `/` is a folder that was listed.
pub(super) type Stamps = FxHashMap<String, u64>;

/// One asset in memory, or the reason why it is not.
pub(super) struct Entry {
    pub kind: Kind,
    pub path: String,
    version: AtomicU32,
    contents: Mutex<Contents>,
    slots: Mutex<Vec<Weak<Slot>>>,
}

/// What one try at loading an asset gave.
pub(super) struct Contents {
    pub value: Result<Value>,
    pub bytes: usize,
    /// Every file behind it, through other assets too, as it was just before it was read.
    pub files: Stamps,
    /// Every asset that it loaded, through others too.
    pub assets: FxHashSet<(TypeId, String)>,
    /// More than that of each asset that it loaded.
    pub height: u32,
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Entry {
    pub fn new(kind: Kind, path: &str, contents: Contents) -> Arc<Self> {
        let (path, contents) = (path.to_owned(), Mutex::new(contents));
        Arc::new(Self { kind, path, version: 1.into(), contents, slots: Mutex::default() })
    }

    pub fn contents(&self) -> MutexGuard<'_, Contents> {
        lock(&self.contents)
    }

    pub fn version(&self) -> u32 {
        self.version.load(Ordering::Relaxed)
    }

    /// Counts the handles of `slot` as this asset's.
    pub fn adopt(&self, slot: &Arc<Slot>) {
        let mut slots = lock(&self.slots);
        slots.retain(|slot| slot.strong_count() > 0);
        slots.push(Arc::downgrade(slot));
    }

    /// Takes what a reload gave. If that failed, a good value stays.
    pub fn replace(&self, new: Contents) {
        let mut contents = self.contents();
        match (&new.value, &contents.value) {
            (Err(error), Ok(_)) => {
                log::error!("{error}; keeping the last good version");
                (contents.files, contents.height) = (new.files, new.height.max(contents.height));
                return;
            }
            (Err(error), Err(_)) => log::error!("{error}"),
            (Ok(_), _) => log::info!("reloaded {}", self.path),
        }
        *contents = new;
        self.version.fetch_add(1, Ordering::Relaxed);
    }

    fn describe(&self, own: &impl Fn(&Weak<Slot>) -> usize) -> AssetInfo {
        let count = |slot: &Weak<Slot>| slot.strong_count().saturating_sub(own(slot));
        let handles = lock(&self.slots).iter().map(count).sum();
        let contents = self.contents();
        let (path, error) = (self.path.clone(), contents.value.as_ref().err().cloned());
        AssetInfo { path, kind: (self.kind.name)(), handles, bytes: contents.bytes, error }
    }
}

/// One line of [`Assets::list`](crate::Assets::list).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AssetInfo {
    /// Where it was loaded from.
    pub path: String,
    /// The name of its type.
    pub kind: &'static str,
    /// The handles, groups, screens and other assets that keep it in memory.
    pub handles: usize,
    /// About how much memory it takes, apart from the assets that it refers to.
    pub bytes: usize,
    /// Why it failed to load, if it did.
    pub error: Option<Error>,
}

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

    /// Loads or shares an asset. `progress` counts the files that it refers to, as they are read.
    pub fn load(
        self: &Arc<Self>,
        kind: Kind,
        path: &str,
        progress: &AtomicU32,
    ) -> (Arc<Entry>, Vec<FileHash>) {
        let mut loader = Loader::new(self, progress);
        (loader.entry(kind, path), loader.hashes)
    }

    /// Loads an asset afresh, sharing those that it refers to.
    pub fn reload(self: &Arc<Self>, entry: &Entry) -> Contents {
        Loader::new(self, &AtomicU32::new(0)).contents(entry.kind, &entry.path)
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

    /// The stamp of one key of [`Stamps`], as of now.
    pub fn stamp(&self, path: &str) -> u64 {
        match path.strip_suffix('/') {
            Some(folder) => {
                xxhash_rust::xxh3::xxh3_64(self.source.list(folder).join("/").as_bytes())
            }
            None => self.source.stamp(path),
        }
    }
}
