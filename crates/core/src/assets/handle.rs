//! Counted references to assets.

use crate::{Error, Result};
use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

pub(super) type Value = Arc<dyn Any + Send + Sync>;

/// What all the handles to one asset share.
pub(crate) struct Slot {
    pub(super) path: String,
    /// Set only between ticks, so that an asset arrives at one point of the simulation.
    pub(super) outcome: OnceLock<Result<Value>>,
}

/// A counted reference to an asset, which may still be loading. The asset leaves memory with its
/// last handle. A handle prints as its path.
pub struct Handle<T> {
    pub(super) slot: Arc<Slot>,
    kind: PhantomData<fn() -> T>,
}

impl<T: Send + Sync + 'static> Handle<T> {
    /// A handle to an asset that was made in memory. It prints as `name`.
    pub fn new(name: &str, asset: T) -> Self {
        Self::ready(name, Arc::new(asset))
    }

    pub(super) fn ready(path: &str, value: Value) -> Self {
        Self::of(Arc::new(Slot { path: path.to_owned(), outcome: Ok(value).into() }))
    }

    /// The asset. It is an error if loading failed, or has not finished.
    pub fn get(&self) -> Result<Arc<T>> {
        let waiting = || {
            let advice = "to use it in `init`, name it in the screen's `assets`";
            Error::new(format_args!("{} has not loaded yet; {advice}", self.path()))
        };
        let value = self.slot.outcome.get().ok_or_else(waiting)?.clone()?;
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
        self.slot.outcome.get().is_none()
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

/// Handles are equal when their paths are.
impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.path() == other.path()
    }
}

impl<T> Eq for Handle<T> {}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path().fmt(f)
    }
}
