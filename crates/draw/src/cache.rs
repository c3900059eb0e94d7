//! Where a renderer keeps its own form of each image and mesh.

use rustc_hash::FxHashMap;
use std::marker::PhantomData;
use std::sync::Weak;

/// What is shared between its clones, and so can be the key of a [`Cache`].
pub trait CacheKey {
    /// Tells one from another for as long as a strong or weak reference is held.
    fn address(&self) -> usize;

    /// A reference that does not keep it alive.
    fn downgrade(&self) -> Weak<dyn Send + Sync>;
}

/// What a renderer keeps for each image or mesh, without keeping that alive.
pub struct Cache<K, T>(FxHashMap<usize, (Weak<dyn Send + Sync>, T)>, PhantomData<fn(&K)>);

impl<K: CacheKey, T> Cache<K, T> {
    /// What is kept for `key`.
    pub fn get(&self, key: &K) -> Option<&T> {
        self.0.get(&key.address()).map(|(_, value)| value)
    }

    /// What is kept for `key`, to change.
    pub fn get_mut(&mut self, key: &K) -> Option<&mut T> {
        self.0.get_mut(&key.address()).map(|(_, value)| value)
    }

    /// Keeps `value` for `key`, in place of any other.
    pub fn insert(&mut self, key: &K, value: T) {
        self.0.insert(key.address(), (key.downgrade(), value));
    }

    /// Takes out what is kept for `key`.
    pub fn remove(&mut self, key: &K) -> Option<T> {
        self.0.remove(&key.address()).map(|(_, value)| value)
    }

    /// Takes out the values whose keys are gone.
    pub fn take_unused(&mut self) -> impl Iterator<Item = T> {
        self.0.extract_if(|_, (key, _)| key.strong_count() == 0).map(|(_, (_, value))| value)
    }

    /// The number of keys for which something is kept.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether nothing is kept.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<K, T> Default for Cache<K, T> {
    fn default() -> Self {
        Self(FxHashMap::default(), PhantomData)
    }
}
