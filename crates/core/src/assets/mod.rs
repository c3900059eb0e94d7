//! Assets: asked for by path, loaded on other threads, and handed over between ticks.

mod entry;
mod group;
mod handle;
mod kinds;
mod library;
mod loader;
mod paths;
mod pending;
mod snapshot;
mod watcher;
mod workers;

use crate::files::FileHash;
pub use entry::AssetInfo;
pub(crate) use entry::Slot;
use footlight_describe::Internal;
pub use group::Group;
pub use handle::Handle;
pub use kinds::SerdeAsset;
pub use loader::{Asset, Loader};
pub use paths::ReadCheck;
pub(crate) use snapshot::AssetStates;

use crate::Source;
use crate::journal::Record;
use entry::Kind;
use footlight_describe::Types;
use footlight_formats::path;
use library::Library;
use pending::{Pending, PendingLoads};
use rustc_hash::FxHashMap;
use std::any::TypeId;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;
use watcher::Watcher;
use workers::{Finished, LoadJob, Workers};

/// Loads assets, and shares each among all who ask for it.
///
/// Paths are relative to the game's asset folder, and their letter case matters on every system. A
/// load that fails is logged once, and its handle gives the error.
pub struct Assets {
    library: Arc<Library>,
    workers: Workers,
    /// With none, hot reload is off.
    watcher: Option<Watcher>,
    slots: Arc<Slots>,
    /// Those from before the last restore, whose assets the ticks that are run again may ask for.
    lately: Arc<Slots>,
    /// What the simulation takes to be loaded, and has been [shelved](Self::shelve_unused).
    shelved: Arc<Shelved>,
    pending: PendingLoads,
    jobs: u64,
    /// What `load` gave out during the present hook, for its screen to keep.
    pub(crate) to_keep: Vec<Arc<Slot>>,
    /// The files behind what was handed over, which the journal has not had yet.
    pub(crate) newly_read: Vec<FileHash>,
}

crate::opaque_debug!(Assets);

/// By path, a slot for each type. Snapshots hold handles too, so when the last one goes is news from
/// outside, like an arrival. A slot stays here until the journal has that.
type Slots = FxHashMap<String, Vec<(Kind, Arc<Slot>)>>;
type Shelved = BTreeSet<(String, TypeId)>;

fn find<'a>(slots: &'a Slots, kind: Kind, path: &str) -> Option<&'a Arc<Slot>> {
    let find = |path: &str| slots.get(path)?.iter().find(|(its, _)| its.id == kind.id);
    find(path).or_else(|| find(&path::normalize(path))).map(|(_, slot)| slot)
}

impl Assets {
    pub(crate) fn new(source: Arc<dyn Source>, types: Types, hot_reload: bool) -> Self {
        let library = Library::new(source, types);
        let (slots, lately, shelved, pending, to_keep, newly_read) = Default::default();
        Self {
            workers: Workers::new(Arc::clone(&library)),
            library,
            watcher: hot_reload.then(Watcher::default),
            slots,
            lately,
            shelved,
            pending,
            jobs: 0,
            to_keep,
            newly_read,
        }
    }

    /// The asset at `path`. It is there by the next tick, and before anything more is drawn: the
    /// simulation waits for it while the window goes on showing the last frame.
    ///
    /// The screen that asks keeps the asset in memory until it closes, so asking again is cheap.
    pub fn load<T: Asset>(&mut self, path: &str) -> Handle<T> {
        Handle::of(self.load_slot(Kind::of::<T>(), path))
    }

    fn load_slot(&mut self, kind: Kind, path: &str) -> Arc<Slot> {
        let slot = self.request(kind, path, true);
        if self.to_keep.last().is_none_or(|last| !Arc::ptr_eq(last, &slot)) {
            self.to_keep.push(Arc::clone(&slot));
        }
        slot
    }

    /// The asset at `path`, which arrives on some later tick while the game goes on. Only its handles
    /// keep it in memory.
    pub fn load_in_background<T: Asset>(&mut self, path: &str) -> Handle<T> {
        Handle::of(self.request(Kind::of::<T>(), path, false))
    }

    /// Starts loading all of `group` in the background.
    pub fn start(&mut self, group: &mut Group) {
        group.request(self, false);
    }

    /// The number of assets that were asked for and still have a handle.
    pub fn count(&self) -> usize {
        let slots = self.slots.values().flatten();
        slots.filter(|(kind, slot)| !kind.is_promise() && Arc::strong_count(slot) > 1).count()
    }

    /// Every loaded asset that is in memory, those that others refer to included, sorted by path.
    /// Loads in the background change it at any moment, so it is for tools and not for a game's logic.
    pub fn list(&self) -> Vec<AssetInfo> {
        let slots = self.slots.values().flatten();
        let own: rustc_hash::FxHashSet<_> = slots.map(|(_, slot)| Arc::as_ptr(slot)).collect();
        self.library.list(|slot| own.contains(&slot.as_ptr()).into())
    }

    /// Whether assets are loaded again when their files change.
    pub fn hot_reloads(&self) -> bool {
        self.watcher.is_some()
    }

    /// The types that the game knows.
    #[doc(hidden)]
    pub fn types(&self, _: Internal) -> &Types {
        &self.library.types
    }

    /// Has the simulation take whatever is at `path` to be loaded, while the slot is held.
    pub(crate) fn promise(&mut self, path: &str) -> Arc<Slot> {
        self.request(Kind::promise(), path, false)
    }

    pub(crate) fn source(&self) -> Arc<dyn Source> {
        Arc::clone(&self.library.source)
    }

    /// Moves hot reload along. With `wait`, all that has changed is reloaded now.
    pub(crate) fn watch(&mut self, elapsed: Duration, wait: bool) {
        match &mut self.watcher {
            Some(_) if wait => Watcher::catch_up(&self.library),
            Some(watcher) => watcher.poll(&self.library, elapsed),
            None => {}
        }
    }

    fn request(&mut self, kind: Kind, path: &str, urgent: bool) -> Arc<Slot> {
        let slot = find(&self.slots, kind, path).cloned().unwrap_or_else(|| {
            let slot = kind.slot(&path::normalize(path));
            self.adopt(kind, &slot);
            slot
        });
        if urgent
            && slot.arrived().is_none()
            && let Some(number) = self.pending.of(&slot)
            && let Some(pending) = self.pending.get_mut(number).filter(|it| !it.urgent)
        {
            pending.urgent = true;
            self.workers.hurry(number);
        }
        slot
    }

    /// Takes in a `slot` that is new, and starts to load it.
    fn adopt(&mut self, kind: Kind, slot: &Arc<Slot>) {
        let slots = Arc::make_mut(&mut self.slots).entry(slot.path.clone()).or_default();
        let is_promised = slots.iter().any(|(kind, _)| kind.is_promise());
        slots.push((kind, Arc::clone(slot)));
        if !kind.is_promise() {
            self.begin_loading(kind, slot, false);
        }
        let name = (slot.path.clone(), kind.id);
        if self.shelved.contains(&name) && Arc::make_mut(&mut self.shelved).remove(&name)
            || is_promised
        {
            self.deliver_now(slot);
        }
    }

    fn deliver_now(&mut self, slot: &Arc<Slot>) {
        let numbers = Vec::from_iter(self.pending.of(slot));
        self.wait(None, &numbers);
        self.deliver(&numbers);
    }

    fn begin_loading(&mut self, kind: Kind, slot: &Arc<Slot>, urgent: bool) {
        self.jobs += 1;
        let (number, path, progress) = (self.jobs, slot.path.clone(), Arc::default());
        let at_hand = slot.entry.get().cloned().or_else(|| self.library.find(kind, &path));
        let finished = at_hand.map(|entry| Finished { number, entry, hashes: Vec::new() });
        if finished.is_none() {
            let (path, progress) = (path.clone(), Arc::clone(&progress));
            self.workers.start(LoadJob { number, kind, path, progress });
        }
        let slot = Arc::downgrade(slot);
        self.pending
            .insert(number, Pending { kind, path: path.into(), slot, urgent, progress, finished });
    }

    /// The assets that nothing holds any more, as news.
    pub(crate) fn unused(&mut self) -> Vec<Record> {
        if !self.lately.is_empty() {
            self.lately = Arc::default();
        }
        let is_unused = |(_, slot): &(Kind, Arc<Slot>)| Arc::strong_count(slot) == 1;
        let unused = self.slots.iter().filter(|(_, slots)| slots.iter().all(is_unused));
        let mut paths: Vec<_> = unused.map(|(path, _)| path.clone()).collect();
        let shelved = self.shelved.iter().map(|(path, _)| path);
        paths.extend(shelved.filter(|path| !self.slots.contains_key(*path)).cloned());
        paths.sort();
        paths.dedup();
        paths.into_iter().map(Record::Dropped).collect()
    }

    /// Frees the assets that nothing holds any more, without the simulation's knowing, since another
    /// machine may still hold them. One that is asked for again is loaded on the spot.
    pub(crate) fn shelve_unused(&mut self) {
        self.lately = Arc::default();
        let is_unused = |(_, slot): &(Kind, Arc<Slot>)| {
            Arc::strong_count(slot) == 1 && slot.arrived().is_some()
        };
        let unused = self.slots.iter().filter(|(_, slots)| slots.iter().all(is_unused));
        for path in Vec::from_iter(unused.map(|(path, _)| path.clone())) {
            let slots = Arc::make_mut(&mut self.slots).remove(&path).unwrap_or_default();
            Arc::make_mut(&mut self.shelved)
                .extend(slots.iter().map(|(kind, _)| (path.clone(), kind.id)));
        }
    }

    /// Whether the simulation has to wait for an asset.
    pub(crate) fn is_waiting(&self) -> bool {
        self.pending.values().any(|pending| pending.urgent)
    }

    /// Hands over all that the simulation is waiting for, or returns false if some of it is still
    /// loading after a wait of `patience`.
    pub(crate) fn deliver_urgent(&mut self, patience: Option<Duration>) -> bool {
        self.to_keep.clear();
        self.drop_abandoned();
        let urgent = self.pending.numbers(|pending| pending.urgent);
        let done = self.wait(patience, &urgent);
        if done {
            self.deliver(&urgent);
        }
        done
    }

    /// What the background loads have done that the simulation does not know. With `wait`, all of
    /// them finish first.
    pub(crate) fn news(&mut self, wait: bool) -> Vec<Record> {
        self.drop_abandoned();
        self.wait(if wait { None } else { Some(Duration::ZERO) }, &self.pending.numbers(|_| true));
        let news = |pending: &Pending| {
            if pending.finished.is_some() {
                // The journal knows only the path, so all the types that it is loaded as arrive together.
                let is_whole = self.pending.at(&pending.path).all(|(_, it)| it.finished.is_some());
                return is_whole.then(|| Record::Loaded(pending.path.to_string()));
            }
            let files = pending.progress.load(Ordering::Relaxed);
            let known = pending.slot.upgrade()?.files.load(Ordering::Relaxed);
            (files > known).then(|| Record::Loading(pending.path.to_string(), files))
        };
        self.pending.values().filter_map(news).collect()
    }

    /// Tells the simulation one piece of [`news`](Self::news), waiting for the asset if need be.
    pub(crate) fn announce(&mut self, news: &Record) {
        match news {
            Record::Loaded(path) => {
                let numbers = Vec::from_iter(self.pending.at(path).map(|(number, _)| number));
                self.wait(None, &numbers);
                self.deliver(&numbers);
            }
            Record::Dropped(path) => {
                if !self.shelved.is_empty() {
                    Arc::make_mut(&mut self.shelved).retain(|(shelved, _)| shelved != path);
                }
                let slots = Arc::make_mut(&mut self.slots).remove(path).unwrap_or_default();
                // An edited script may say this of an asset that is still wanted.
                if slots.iter().all(|(_, slot)| Arc::strong_count(slot) == 1) {
                    for number in Vec::from_iter(self.pending.at(path).map(|(number, _)| number)) {
                        self.pending.remove(number);
                    }
                }
            }
            Record::Loading(path, files) => {
                for slot in self.pending.at(path).filter_map(|(_, it)| it.slot.upgrade()) {
                    slot.files.fetch_max(*files, Ordering::Relaxed);
                }
            }
            _ => {}
        }
    }

    fn drop_abandoned(&mut self) {
        for number in self.pending.numbers(|pending| pending.slot.strong_count() == 0) {
            self.pending.remove(number);
        }
    }

    /// Takes in results until all the `wanted` jobs have finished, and returns whether they have.
    fn wait(&mut self, mut patience: Option<Duration>, wanted: &[u64]) -> bool {
        let mut wanted = wanted.iter().peekable();
        loop {
            while wanted.next_if(|&&number| !self.pending.is_late(number)).is_some() {}
            let done = wanted.peek().is_none();
            // Each wait is halved, so that together they stay within `patience`.
            patience = patience.map(|patience| patience / 2);
            let Some(finished) =
                self.workers.receive(if done { Some(Duration::ZERO) } else { patience })
            else {
                return done;
            };
            if let Some(pending) = self.pending.get_mut(finished.number) {
                pending.finished = Some(finished);
            }
        }
    }

    fn deliver(&mut self, numbers: &[u64]) {
        for pending in numbers.iter().filter_map(|&number| self.pending.remove(number)) {
            if let (Some(slot), Some(finished)) = (pending.slot.upgrade(), pending.finished) {
                let contents = finished.entry.contents();
                let is_new = !slot.withheld.swap(false, Ordering::Relaxed);
                if let Some(error) = contents.value.as_ref().err().filter(|_| is_new) {
                    log::error!("{error}");
                }
                slot.files.fetch_max(contents.files.len() as u32, Ordering::Relaxed);
                drop(contents);
                self.newly_read.extend(finished.hashes);
                slot.fill(finished.entry);
            }
        }
    }
}
