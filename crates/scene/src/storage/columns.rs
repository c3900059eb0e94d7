//! A scene's columns, found by type and kept in the order of their first use.

use super::column::Displaced;
use super::indices::Indices;
use super::{AnyColumn, Column, ones};
use crate::{Component, Held, Transform};
use std::any::{Any, TypeId};

/// A node remembers its columns as a mask. Columns are in groups of this many. Each has one low bit for its place
/// in its group and one high bit for the group, so the mask covers a few columns too many when it has several groups.
const GROUP: usize = 48;
/// Its bit also stands for every later group.
const LAST_GROUP: usize = 63 - GROUP;

#[inline]
pub(crate) fn mask_of(index: usize) -> u64 {
    1 << (index % GROUP) | 1 << (GROUP + (index / GROUP).min(LAST_GROUP))
}

/// The indices below `count` that `mask` covers, from the lowest.
#[inline]
fn covered_by(mask: u64, count: usize) -> impl Iterator<Item = usize> {
    let later = LAST_GROUP + 1..if mask >> 63 == 0 { 0 } else { count.div_ceil(GROUP) };
    let of_group = move |group| ones(mask % (1 << GROUP)).map(move |place| group * GROUP + place);
    ones(mask >> GROUP).chain(later).flat_map(of_group).filter(move |&index| index < count)
}

pub(crate) struct Columns {
    /// Has a value for every slot that has had a node, and is too busy to look up.
    pub transforms: Column<Transform>,
    /// `others[indices[T]]` is a `Column<T>`. No component's code may run while the two disagree, since it
    /// could panic and leave them so.
    others: Vec<Box<dyn AnyColumn>>,
    indices: Indices,
}

impl Columns {
    pub fn new() -> Self {
        Self { transforms: Column::new(), others: Vec::new(), indices: Indices::new() }
    }

    /// The column of `T` for reading, or null.
    #[inline]
    pub fn raw<T: Component>(&self) -> *const Column<T> {
        if TypeId::of::<T>() == TypeId::of::<Transform>() {
            return (&raw const self.transforms).cast();
        }
        let index = self.indices.get::<T>();
        index.map_or(std::ptr::null(), |index| (&raw const *self.others[index]).cast())
    }

    /// The column of `T` for writing, or null. Pointers from earlier calls stay good.
    ///
    /// # Safety
    /// `this` is valid for writes.
    #[inline]
    pub unsafe fn raw_mut<T: Component>(this: *mut Self) -> *mut Column<T> {
        // SAFETY: as the caller promises. No reference to `transforms` or a column is made.
        unsafe {
            if TypeId::of::<T>() == TypeId::of::<Transform>() {
                return (&raw mut (*this).transforms).cast();
            }
            let (indices, others) = (&(*this).indices, &mut (*this).others);
            let index = indices.get::<T>();
            index.map_or(std::ptr::null_mut(), |index| (&raw mut *others[index]).cast())
        }
    }

    #[inline]
    pub fn get<T: Component>(&self) -> Option<&Column<T>> {
        // SAFETY: the pointer is null, or to a `Column<T>` inside `self`.
        unsafe { self.raw().as_ref() }
    }

    #[inline]
    pub fn get_mut<T: Component>(&mut self) -> Option<&mut Column<T>> {
        // SAFETY: the pointer is null, or to a `Column<T>` inside `self`, which is borrowed mutably.
        unsafe { Self::raw_mut(self).as_mut() }
    }

    /// Stores `value`, and returns the column's bits for the node's mask.
    #[inline]
    pub fn insert<T: Component>(&mut self, slot: usize, value: T) -> u64 {
        if TypeId::of::<T>() == TypeId::of::<Transform>() {
            if let Some(column) = self.get_mut() {
                column.insert(slot, value);
            }
            return 0;
        }
        let index = self.indices.get::<T>().unwrap_or_else(|| self.add::<T>());
        // SAFETY: the column at `indices[T]` is a `Column<T>`.
        let column = unsafe { &mut *(&raw mut *self.others[index]).cast::<Column<T>>() };
        column.insert(slot, value);
        mask_of(index)
    }

    #[cold]
    fn add<T: Component>(&mut self) -> usize {
        let name = std::any::type_name::<T>();
        assert!(
            !name.starts_with('('),
            "the tuple `{name}` is not a component: give it to `insert_all`, and not inside another tuple"
        );
        self.others.push(Box::new(Column::<T>::new()));
        self.indices.insert(TypeId::of::<T>(), self.others.len() - 1);
        self.others.len() - 1
    }

    /// Drops all that `slot` has but its transform. `mask` covers at least the columns that it is in.
    #[inline]
    pub fn discard(&mut self, slot: usize, mask: u64) {
        // Most scenes have one group.
        if mask >> GROUP <= 1 {
            return ones(mask % (1 << GROUP)).for_each(|index| self.others[index].discard(slot));
        }
        self.discard_widely(slot, mask);
    }

    #[inline(never)]
    fn discard_widely(&mut self, slot: usize, mask: u64) {
        covered_by(mask, self.others.len()).for_each(|index| self.others[index].discard(slot));
    }

    /// Returns what it has replaced.
    pub fn restore(&mut self, earlier: &Self, stamp: u64) -> Displaced {
        let mut displaced = Displaced::new();
        self.transforms.restore(&earlier.transforms, stamp, &mut displaced);
        let mut later = std::mem::take(&mut self.others).into_iter();
        let others =
            earlier.others.iter().map(|it| it.restored(later.next(), stamp, &mut displaced));
        self.others = others.collect();
        self.indices.clone_from(&earlier.indices);
        displaced.extend(later.map(|column| column as Box<dyn Any>));
        displaced
    }

    /// Every column, that of the transforms first.
    pub fn all(&self) -> impl Iterator<Item = &dyn AnyColumn> {
        [&self.transforms as &dyn AnyColumn].into_iter().chain(self.others.iter().map(|it| &**it))
    }

    /// The column of the type `id`.
    pub fn find(&self, id: TypeId) -> Option<&dyn AnyColumn> {
        match id == TypeId::of::<Transform>() {
            true => Some(&self.transforms),
            false => Some(&*self.others[self.indices.find(id)?]),
        }
    }

    /// As [`find`](Self::find), with the column's bits for a node's mask.
    #[inline]
    pub fn find_mut(&mut self, id: TypeId) -> Option<(&mut dyn AnyColumn, u64)> {
        if id == TypeId::of::<Transform>() {
            return Some((&mut self.transforms, 0));
        }
        let index = self.indices.find(id)?;
        Some((&mut *self.others[index], mask_of(index)))
    }

    /// Takes `column`, in place of any of its type.
    pub fn adopt(&mut self, column: Box<dyn AnyColumn>) {
        let id = column.identity().0;
        if let Some(transforms) = (&*column as &dyn Any).downcast_ref::<Column<Transform>>() {
            self.transforms = transforms.clone();
        } else if let Some(index) = self.indices.find(id) {
            self.others[index] = column;
        } else {
            self.others.push(column);
            self.indices.insert(id, self.others.len() - 1);
        }
    }

    /// The columns of `mask`, which never has that of the transforms.
    pub fn among(&self, mask: u64) -> impl Iterator<Item = &dyn AnyColumn> {
        covered_by(mask, self.others.len()).map(|index| &*self.others[index])
    }

    /// The components of `slot` with their columns, apart from its transform and any `Except`.
    pub fn held<Except: Component>(
        &self,
        slot: usize,
        mask: u64,
    ) -> impl Iterator<Item = (&dyn AnyColumn, Held<'_>)> {
        let held = self.among(mask).filter_map(move |column| Some((column, column.held(slot)?)));
        held.filter(|(_, held)| !held.value.is::<Except>())
    }

    /// A test of whether a slot has a component, other than an `Except`, whose type's name is `wanted`.
    pub fn having<Except: Component>(
        &self,
        wanted: impl Fn(&str) -> bool,
    ) -> impl Fn(usize, u64) -> bool {
        let except = self.indices.get::<Except>();
        let chosen = |&index: &usize| Some(index) != except && wanted(self.others[index].name());
        let chosen: Vec<_> = (0..self.others.len()).filter(chosen).collect();
        move |slot, mask| {
            chosen.iter().any(|&index| {
                !mask & mask_of(index) == 0 && self.others[index].held(slot).is_some()
            })
        }
    }
}

impl Clone for Columns {
    fn clone(&self) -> Self {
        Self {
            transforms: self.transforms.clone(),
            others: self.others.iter().map(|column| column.duplicate()).collect(),
            indices: self.indices.clone(),
        }
    }
}
