//! The data folder across a restore: the simulation goes back, and the disk does not.

use super::{Contents, Data, DataState};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) struct DataSnapshot(Arc<DataState>, (u64, u32));

/// What writes have done to the disk, once there is a snapshot to go back to.
#[derive(Default)]
pub(super) struct Disk {
    is_watched: Cell<bool>,
    /// What files held that were written before they were read, by key.
    pub overwritten: BTreeMap<String, Contents>,
    /// What each file was last given.
    pub saved: BTreeMap<String, Arc<[u8]>>,
}

impl Data {
    pub(crate) fn snapshot(&self) -> DataSnapshot {
        self.disk.is_watched.set(true);
        DataSnapshot(Arc::clone(&self.state), self.place)
    }

    pub(crate) fn restore(&mut self, DataSnapshot(state, place): &DataSnapshot) {
        (self.state, self.place) = (Arc::clone(state), *place);
    }

    /// Writes `name`, unless a tick that was run before has written the same.
    pub(super) fn save(&mut self, name: String) {
        let Some(bytes) = self.state.written.get(&name) else { return };
        let (key, disk, mut storage) = (self.key(&name), &mut self.disk, self.runner.storage());
        if disk.is_watched.get() {
            if disk.saved.get(&name) == Some(bytes) {
                return;
            } else if !self.known.contains_key(&key) {
                disk.overwritten.entry(key).or_insert_with(|| storage.read(&name));
            }
        }
        match storage.write(&name, bytes) {
            Ok(()) => _ = disk.saved.insert(name, Arc::clone(bytes)),
            Err(error) => log::error!("could not save {error}"),
        }
    }
}
