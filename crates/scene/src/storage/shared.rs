//! A copy-on-write pointer that is cheap to write through.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{Ordering, fence};

/// Like `Arc::make_mut`, but with a plain load where that takes a locked instruction. It can do so
/// because no `Weak` is ever made.
pub(crate) struct Shared<T: ?Sized>(Arc<T>);

impl<T: ?Sized> Shared<T> {
    /// `value` must have no weak references.
    pub(super) fn from_arc(value: Arc<T>) -> Self {
        Self(value)
    }

    pub fn new(value: T) -> Self
    where
        T: Sized,
    {
        Self(Arc::new(value))
    }

    /// A pointer that may be written through if [`unshare`](Self::unshare) was called since the
    /// last clone. Making it does not disturb other pointers into the value.
    #[inline]
    pub fn as_ptr(&self) -> *mut T {
        Arc::as_ptr(&self.0).cast_mut()
    }

    /// Whether the two are one value, which neither has written to since.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Makes this the value's only owner, replacing it with a `copy` if there are others.
    #[inline]
    pub fn unshare(&mut self, copy: impl FnOnce(&T) -> Self) {
        if self.get_mut().is_none() {
            self.replace(copy);
        }
    }

    #[cold]
    #[inline(never)]
    fn replace(&mut self, copy: impl FnOnce(&T) -> Self) {
        *self = copy(self);
        assert_eq!(Arc::strong_count(&self.0), 1);
    }

    /// The value, if this is its only owner.
    #[inline]
    pub fn get_mut(&mut self) -> Option<&mut T> {
        (Arc::strong_count(&self.0) == 1).then(|| {
            // Orders our writes after the reads of a clone that another thread has just dropped.
            fence(Ordering::Acquire);
            // SAFETY: this is the only reference, weak or strong, and it is borrowed mutably.
            unsafe { &mut *self.as_ptr() }
        })
    }

    #[inline]
    pub fn make_mut(&mut self, copy: impl FnOnce(&T) -> Self) -> &mut T {
        self.unshare(copy);
        // SAFETY: this is the only reference, weak or strong, and it is borrowed mutably.
        unsafe { &mut *self.as_ptr() }
    }
}

impl<T: ?Sized> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T: ?Sized> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}
