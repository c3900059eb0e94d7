//! One asset in memory, and the slots through which handles see it.

use crate::error::short_name;
use crate::{Error, Result};
use rustc_hash::{FxHashMap, FxHashSet};
use std::any::{Any, TypeId};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

pub(super) type Value = Arc<dyn Any + Send + Sync>;

/// Files, each with its [stamp](crate::Source::stamp). A path that ends in `/` is a folder that was listed.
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

    pub fn describe(&self, own: &impl Fn(&Weak<Slot>) -> usize) -> AssetInfo {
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

/// An asset's type, without the type.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    pub id: TypeId,
    pub name: fn() -> &'static str,
    /// What `loader.rs` makes one with, unless it has no file.
    pub load: Option<&'static (dyn Any + Sync)>,
}

/// Stands for an asset, of any type, that a saved game had in memory. Asking for that loads it on the spot.
struct Promise;

impl Kind {
    pub fn without_file<T: 'static>() -> Self {
        Self { id: TypeId::of::<T>(), name: short_name::<T>, load: None }
    }

    pub fn promise() -> Self {
        Self::without_file::<Promise>()
    }

    pub fn is_promise(self) -> bool {
        self.id == TypeId::of::<Promise>()
    }

    /// A slot for the asset at `path`, which is normalized.
    pub fn slot(self, path: &str) -> Arc<Slot> {
        if self.is_promise() {
            Slot::made(self, path, Arc::new(Promise))
        } else {
            Slot::empty(path)
        }
    }
}

/// What a handle shares with its clones. It changes only between ticks, so that an asset arrives at
/// one point of the simulation.
pub(crate) struct Slot {
    pub(super) path: String,
    pub(super) entry: OnceLock<Arc<Entry>>,
    /// How many of the files behind it the simulation knows to have been read.
    pub(super) files: AtomicU32,
    /// The simulation has been restored to before the entry came.
    pub(super) withheld: AtomicBool,
    /// Its path is that of another asset, a `#` and a key.
    pub(super) part_at: OnceLock<usize>,
}

impl Slot {
    pub(super) fn empty(path: &str) -> Arc<Self> {
        let (entry, files, withheld, part_at) = Default::default();
        Arc::new(Self { path: path.to_owned(), entry, files, withheld, part_at })
    }

    pub(super) fn holding(entry: Arc<Entry>) -> Arc<Self> {
        let slot = Self::empty(&entry.path);
        slot.fill(entry);
        slot
    }

    pub(crate) fn path(&self) -> &str {
        &self.path
    }

    pub(super) fn made(kind: Kind, name: &str, value: Value) -> Arc<Self> {
        let (bytes, files, assets, height) = Default::default();
        Self::holding(Entry::new(
            kind,
            name,
            Contents { value: Ok(value), bytes, files, assets, height },
        ))
    }

    /// Whether it was not made in memory.
    pub(super) fn is_file(&self) -> bool {
        self.entry.get().is_none_or(|entry| !entry.contents().files.is_empty())
    }

    pub(super) fn fill(self: &Arc<Self>, entry: Arc<Entry>) {
        self.entry.get_or_init(|| {
            entry.adopt(self);
            entry
        });
    }

    /// The entry, if the simulation has been given it.
    #[inline]
    pub(super) fn arrived(&self) -> Option<&Arc<Entry>> {
        self.entry.get().filter(|_| !self.withheld.load(Ordering::Relaxed))
    }
}
