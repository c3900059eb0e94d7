//! Counted references to assets.

use super::entry::{Kind, Slot};
use crate::{Error, Result};
use footlight_describe::Internal;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

/// A counted reference to an asset, which may still be loading. The asset leaves memory on the
/// tick after its last handle goes. A handle prints as its path.
pub struct Handle<T> {
    pub(super) slot: Arc<Slot>,
    kind: PhantomData<fn() -> T>,
}

impl<T: Send + Sync + 'static> Handle<T> {
    /// A handle to an asset that was made in memory. It prints as `name`.
    pub fn new(name: &str, asset: T) -> Self {
        Self::of(Slot::made(Kind::without_file::<T>(), name, Arc::new(asset)))
    }

    /// As [`new`](Self::new), for the part `key` of the asset at `path`, which is how it is saved.
    #[doc(hidden)]
    pub fn part(_: Internal, path: &str, key: &str, asset: T) -> Self {
        let handle = Self::new(&format!("{path}#{key}"), asset);
        handle.slot.part_at.get_or_init(|| path.len());
        handle
    }

    /// The asset. It is an error if loading failed, or has not finished.
    pub fn get(&self) -> Result<Arc<T>> {
        let waiting = || {
            let advice = "to use it in `init`, name it in the screen's `assets`";
            Error::new(format_args!("{} has not loaded yet; {advice}", self.path()))
        };
        let value = self.slot.arrived().ok_or_else(waiting)?.contents().value.clone()?;
        Ok(value.downcast().expect("a slot holds the type of its handles"))
    }
}

impl<T> Handle<T> {
    pub(super) fn of(slot: Arc<Slot>) -> Self {
        Self { slot, kind: PhantomData }
    }

    /// The path that it was loaded from.
    pub fn path(&self) -> &str {
        &self.slot.path
    }

    /// Whether it has neither arrived nor failed.
    pub fn is_loading(&self) -> bool {
        self.slot.arrived().is_none()
    }

    /// 0 while it loads. It goes up when the asset arrives, and each time that it is hot reloaded:
    /// whatever was worked out from another version is out of date.
    #[inline]
    pub fn version(&self) -> u32 {
        self.slot.arrived().map_or(0, |entry| entry.version())
    }

    /// A number that this handle shares only with its clones, while any of them lives. It differs
    /// from run to run: it is a key for a view's caches, and not for a game's logic.
    #[inline]
    pub fn cache_key(&self) -> usize {
        Arc::as_ptr(&self.slot).addr()
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        Self::of(Arc::clone(&self.slot))
    }
}

/// Handles are equal when they are to one file, or to one asset that was made in memory.
impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.slot, &other.slot)
            || self.path() == other.path() && self.slot.is_file() && other.slot.is_file()
    }
}

impl<T> Eq for Handle<T> {}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path().fmt(f)
    }
}
