//! What the simulation knows of its assets: which it has asked for, and which are still to come.

use super::entry::{Kind, Slot};
use super::{Assets, Shelved, Slots};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// It keeps all its assets in memory.
pub(crate) struct AssetStates {
    slots: Arc<Slots>,
    shelved: Arc<Shelved>,
    awaited: Vec<Awaited>,
}

struct Awaited {
    kind: Kind,
    slot: Arc<Slot>,
    urgent: bool,
    files: u32,
}

impl Assets {
    pub(crate) fn snapshot(&self) -> AssetStates {
        let awaited = self.pending.values().filter_map(|pending| {
            let slot = pending.slot.upgrade()?;
            let files = slot.files.load(Relaxed);
            Some(Awaited { kind: pending.kind, slot, urgent: pending.urgent, files })
        });
        let (slots, shelved) = (Arc::clone(&self.slots), Arc::clone(&self.shelved));
        AssetStates { slots, shelved, awaited: awaited.collect() }
    }

    /// Handles share their slots with those in snapshots, so one that has since been filled is withheld.
    pub(crate) fn restore(&mut self, earlier: &AssetStates) {
        if !Arc::ptr_eq(&self.slots, &earlier.slots) {
            self.lately = std::mem::replace(&mut self.slots, Arc::clone(&earlier.slots));
        }
        self.shelved = Arc::clone(&earlier.shelved);
        let mut later = std::mem::take(&mut self.pending);
        for slot in later.values().filter_map(|pending| pending.slot.upgrade()) {
            slot.withheld.store(false, Relaxed);
            if let Some(entry) = slot.entry.get() {
                slot.files.store(entry.contents().files.len() as u32, Relaxed);
            }
        }
        for Awaited { kind, slot, urgent, files } in &earlier.awaited {
            slot.withheld.store(slot.entry.get().is_some(), Relaxed);
            slot.files.store(*files, Relaxed);
            match later.of(slot).and_then(|job| Some((job, later.remove(job)?))) {
                Some((job, it)) => {
                    self.pending.insert(job, super::Pending { urgent: *urgent, ..it })
                }
                None => self.begin_loading(*kind, slot, *urgent),
            }
        }
    }

    /// Counts hot reloads.
    pub(crate) fn reloads(&self) -> u64 {
        self.library.reloads.load(Relaxed)
    }
}
