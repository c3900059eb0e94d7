//! The data folder across a restore: the simulation goes back, and the disk does not.

use super::file::File;
use super::readings::Part;
use super::state::DataState;
use super::{Data, Ticket};
use std::cell::RefCell;
use std::sync::{Arc, Weak};

pub(crate) struct DataSnapshot(Arc<DataState>, Arc<Ticket>);

/// How far the simulation can still go back, and how far it has been.
#[derive(Default)]
pub(super) struct Pins {
    snapshots: RefCell<Vec<Weak<Ticket>>>,
    /// The most ticks that have begun, on any line of play.
    pub furthest: u64,
}

impl Pins {
    /// The fewest ticks that had begun in any snapshot that is still held.
    pub fn oldest(&self) -> Option<u64> {
        self.snapshots.borrow().iter().filter_map(Weak::upgrade).map(|next| next.0).min()
    }
}

impl Data {
    pub(crate) fn snapshot(&self) -> DataSnapshot {
        let (next, mut pins) = (Arc::new(self.next), self.pins.snapshots.borrow_mut());
        if pins.len() == pins.capacity() {
            pins.retain(|pin| pin.strong_count() > 0);
        }
        pins.push(Arc::downgrade(&next));
        DataSnapshot(Arc::clone(&self.state), next)
    }

    /// Says that no snapshot so far will be restored as far as the files go.
    pub(crate) fn unpin(&mut self) {
        self.pins.snapshots.take();
    }

    pub(crate) fn restore(&mut self, DataSnapshot(state, next): &DataSnapshot) {
        // Online, nothing that is taken back has reached the disk.
        self.is_rewound |= !state.is_shared && !Arc::ptr_eq(&self.state, state);
        (self.state, self.next, self.outbox.ticks_begun) = (Arc::clone(state), **next, next.0);
        self.outbox.take_back(next.0, |claim| self.outcomes.cancel(claim));
    }

    /// Starts an online game at tick 0, with the files as they were at `snapshot`.
    pub(crate) fn share(&mut self, DataSnapshot(state, _): &DataSnapshot) {
        (self.state, self.next, self.outbox.ticks_begun) = (Arc::clone(state), Ticket(0, 0), 0);
        Arc::make_mut(&mut self.state).share();
        self.pins = Pins::default();
        self.readings.keep_only(&self.state);
        self.outcomes.start_again();
    }

    pub(crate) fn stop_sharing(&mut self) {
        let state = Arc::make_mut(&mut self.state);
        (state.is_shared, state.is_stale) = (false, true);
    }

    /// Reads `name` before it is written over, if a snapshot could go back and ask for it.
    pub(super) fn keep_for_snapshots(&mut self, name: &str) {
        let (state, version) = (&self.state, self.state.version(name));
        if !state.is_shared
            && state.written(name).is_none()
            && !self.readings.has(name, version, Part::Whole)
            && self.pins.oldest().is_some()
        {
            let file = |bytes: Vec<u8>| Arc::new(File::new(bytes.into()));
            let found = self.read_outside(name).map(|bytes| bytes.map(file));
            self.readings.add(name, version, Part::Whole, found);
        }
    }
}
