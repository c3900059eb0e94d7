//! Finds the index of a component type's column.

use rustc_hash::{FxHashMap, FxHasher};
use std::any::TypeId;
use std::hash::{Hash, Hasher};

const SHORTCUTS: usize = 64;

/// Is no component, so it marks a shortcut that is free.
struct Free;

#[derive(Clone)]
pub(super) struct Indices {
    /// Each holds the first type that hashed to it. The compiler knows a type's hash, so finding one
    /// of these takes a single comparison.
    shortcuts: [(TypeId, u32); SHORTCUTS],
    rest: FxHashMap<TypeId, usize>,
}

#[inline]
fn shortcut(id: TypeId) -> usize {
    // `FxBuildHasher` is not inlined where its crate is optimised for size.
    let mut hasher = const { FxHasher::with_seed(0) };
    id.hash(&mut hasher);
    hasher.finish() as usize % SHORTCUTS
}

impl Indices {
    pub fn new() -> Self {
        Self { shortcuts: [(TypeId::of::<Free>(), 0); SHORTCUTS], rest: FxHashMap::default() }
    }

    #[inline]
    pub fn get<T: 'static>(&self) -> Option<usize> {
        self.find(TypeId::of::<T>())
    }

    #[inline(always)]
    pub fn find(&self, id: TypeId) -> Option<usize> {
        match self.shortcuts[shortcut(id)] {
            (first, index) if first == id => Some(index as usize),
            _ => self.look_further(id),
        }
    }

    #[inline(never)]
    fn look_further(&self, id: TypeId) -> Option<usize> {
        self.rest.get(&id).copied()
    }

    pub fn insert(&mut self, id: TypeId, index: usize) {
        match &mut self.shortcuts[shortcut(id)] {
            place if place.0 == TypeId::of::<Free>() => *place = (id, index as u32),
            _ => _ = self.rest.insert(id, index),
        }
    }
}
