//! The assets that were asked for and are not yet handed over.

use super::entry::{Kind, Slot};
use super::workers::Finished;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::AtomicU32;
use std::sync::{Arc, Weak};

pub(super) struct Pending {
    pub kind: Kind,
    pub path: Arc<str>,
    pub slot: Weak<Slot>,
    /// The simulation waits for it.
    pub urgent: bool,
    pub progress: Arc<AtomicU32>,
    pub finished: Option<Finished>,
}

/// Each goes by its job's number. Lists of those are in the order of asking.
#[derive(Default)]
pub(super) struct PendingLoads {
    loads: BTreeMap<u64, Pending>,
    by_path: BTreeSet<(Arc<str>, u64)>,
}

impl PendingLoads {
    pub fn insert(&mut self, number: u64, pending: Pending) {
        self.by_path.insert((Arc::clone(&pending.path), number));
        self.loads.insert(number, pending);
    }

    pub fn remove(&mut self, number: u64) -> Option<Pending> {
        let pending = self.loads.remove(&number)?;
        self.by_path.remove(&(Arc::clone(&pending.path), number));
        Some(pending)
    }

    pub fn get_mut(&mut self, number: u64) -> Option<&mut Pending> {
        self.loads.get_mut(&number)
    }

    pub fn values(&self) -> impl Iterator<Item = &Pending> {
        self.loads.values()
    }

    /// Those that are `wanted`.
    pub fn numbers(&self, wanted: impl Fn(&Pending) -> bool) -> Vec<u64> {
        self.loads.iter().filter(|(_, it)| wanted(it)).map(|(&number, _)| number).collect()
    }

    /// Those of `path`, one for each type that it is loaded as.
    pub fn at(&self, path: &str) -> impl Iterator<Item = (u64, &Pending)> {
        let path = Arc::<str>::from(path);
        let numbers = self.by_path.range((Arc::clone(&path), 0)..=(path, u64::MAX));
        numbers.map(|(_, number)| (*number, &self.loads[number]))
    }

    /// The one that is to fill `slot`.
    pub fn of(&self, slot: &Arc<Slot>) -> Option<u64> {
        let is_it = |(_, it): &(u64, &Pending)| it.slot.as_ptr() == Arc::as_ptr(slot);
        self.at(&slot.path).find(is_it).map(|(number, _)| number)
    }

    /// Whether it is still wanted, and has yet to finish.
    pub fn is_late(&self, number: u64) -> bool {
        self.loads
            .get(&number)
            .is_some_and(|it| it.finished.is_none() && it.slot.strong_count() > 0)
    }
}
