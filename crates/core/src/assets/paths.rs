//! Handles in serde data, where they are their paths.
//!
//! Serde gives a value no context, and a loader cannot be lent to a thread-local. So reading is done
//! twice where need be: once to learn the paths, and again with those assets at hand.

use super::handle::{Handle, Slot};
use super::kinds::{Asset, Kind};
use super::{Assets, Loader};
use crate::Result;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use std::any::TypeId;
use std::cell::RefCell;
use std::sync::Arc;

#[derive(Default)]
struct Reading {
    slots: FxHashMap<(TypeId, String), Arc<Slot>>,
    /// Those whose slots are stand-ins, in the order in which they came.
    wanted: Vec<(Kind, String)>,
}

thread_local! {
    static READING: RefCell<Option<Reading>> = const { RefCell::new(None) };
}

/// Puts back the reading that was under way, also after a panic.
struct Outer(Option<Reading>);

impl Drop for Outer {
    fn drop(&mut self) {
        READING.set(self.0.take());
    }
}

fn resolve<T>(
    mut read: impl FnMut() -> Result<T>,
    load: &mut dyn FnMut(Kind, &str) -> Result<Arc<Slot>>,
) -> Result<T> {
    let mut reading = Reading::default();
    loop {
        let outer = Outer(READING.replace(Some(reading)));
        let value = read();
        reading = READING.take().unwrap_or_default();
        drop(outer);
        if value.is_err() || reading.wanted.is_empty() {
            return value;
        }
        for (kind, path) in reading.wanted.drain(..) {
            let slot = load(kind, &path)?;
            reading.slots.insert((kind.id, path), slot);
        }
    }
}

impl Assets {
    /// Calls `read`, which deserializes something, and [loads](Self::load) each [`Handle`] in that.
    /// If there are any, `read` is called twice.
    pub fn deserialize<T>(&mut self, read: impl FnMut() -> Result<T>) -> Result<T> {
        resolve(read, &mut |kind, path| Ok(self.load_slot(kind, path)))
    }

    /// Calls `read` once, on any thread, to learn whether it works. Its handles never load.
    pub fn try_deserializing<T>(read: impl FnOnce() -> Result<T>) -> Result {
        let _outer = Outer(READING.replace(Some(Reading::default())));
        read().map(drop)
    }
}

impl Loader<'_> {
    /// As [`Assets::deserialize`]. The handles' paths start at the asset folder.
    pub fn deserialize<T>(&mut self, read: impl FnMut() -> Result<T>) -> Result<T> {
        resolve(read, &mut |kind, path| self.load_slot(kind, path))
    }
}

/// A handle is written as its path. One to an asset that was made in memory cannot be written.
impl<T> Serialize for Handle<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.slot.is_file() {
            return serializer.serialize_str(self.path());
        }
        Err(ser::Error::custom(format_args!(
            "the asset {self:?} was made in memory, so there is no path to load it from"
        )))
    }
}

/// It can be read in a save, a prefab or a [`SerdeAsset`](super::SerdeAsset), or otherwise within
/// [`Assets::deserialize`].
impl<'de, T: Asset> Deserialize<'de> for Handle<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let slot = slot_for(Kind::of::<T>(), String::deserialize(deserializer)?);
        let outside = || de::Error::custom("a handle is read only within `Assets::deserialize`");
        slot.map(Self::of).ok_or_else(outside)
    }
}

fn slot_for(kind: Kind, path: String) -> Option<Arc<Slot>> {
    READING.with_borrow_mut(|reading| {
        let Reading { slots, wanted } = reading.as_mut()?;
        Some(Arc::clone(slots.entry((kind.id, path)).or_insert_with_key(|(_, path)| {
            wanted.push((kind, path.clone()));
            Slot::empty(path)
        })))
    })
}
