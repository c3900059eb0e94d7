//! A column whose type is not known.

use super::column::Displaced;
use super::{Column, PAGE, WORDS, ones};
use crate::{Component, Held};
use footlight_describe::weigh;
use std::any::{Any, TypeId};

pub(crate) trait AnyColumn: Any + Send + Sync {
    /// The id and the full name of the components' type.
    fn identity(&self) -> (TypeId, &'static str);
    fn discard(&mut self, slot: usize);
    fn held(&self, slot: usize) -> Option<Held<'_>>;
    fn value_mut(&mut self, slot: usize) -> Option<&mut dyn Any>;
    /// Does nothing with a value of another type.
    fn insert_copy(&mut self, slot: usize, value: &dyn Any);
    fn duplicate(&self) -> Box<dyn AnyColumn>;
    /// `later`, if it is of this type, or else a new column, taken back to this one.
    fn restored(
        &self,
        later: Option<Box<dyn AnyColumn>>,
        stamp: u64,
        displaced: &mut Displaced,
    ) -> Box<dyn AnyColumn>;
    fn pages(&self) -> usize;
    /// The page's version, and which of its slots have values.
    fn presence(&self, page: usize) -> (u64, [u64; WORDS]);
    /// The bytes of the page itself and whether its values may own more, unless `other` shares it.
    fn page_bytes(&self, page: usize, other: Option<&dyn AnyColumn>) -> Option<(usize, bool)>;
}

impl<T: Component> AnyColumn for Column<T> {
    fn identity(&self) -> (TypeId, &'static str) {
        (TypeId::of::<T>(), std::any::type_name::<T>())
    }

    fn discard(&mut self, slot: usize) {
        Column::discard(self, slot);
    }

    fn held(&self, slot: usize) -> Option<Held<'_>> {
        self.get(slot).map(|value| Held {
            value,
            printed: value,
            type_name: std::any::type_name::<T>(),
        })
    }

    fn value_mut(&mut self, slot: usize) -> Option<&mut dyn Any> {
        self.get_mut(slot).map(|value| value as _)
    }

    fn insert_copy(&mut self, slot: usize, value: &dyn Any) {
        if let Some(value) = value.downcast_ref::<T>() {
            self.insert(slot, value.clone());
        }
    }

    fn duplicate(&self) -> Box<dyn AnyColumn> {
        Box::new(self.clone())
    }

    fn restored(
        &self,
        later: Option<Box<dyn AnyColumn>>,
        stamp: u64,
        displaced: &mut Displaced,
    ) -> Box<dyn AnyColumn> {
        let later = later.map(|later| (later as Box<dyn Any>).downcast::<Self>());
        let later = later.and_then(|later| later.map_err(|other| displaced.push(other)).ok());
        let mut column = later.unwrap_or_else(|| Box::new(Self::new()));
        column.restore(self, stamp, displaced);
        column
    }

    fn pages(&self) -> usize {
        Column::pages(self)
    }

    fn presence(&self, page: usize) -> (u64, [u64; WORDS]) {
        let words = self.page(page).map(|page| std::array::from_fn(|word| page.word(word)));
        (self.version(page), words.unwrap_or_default())
    }

    fn page_bytes(&self, page: usize, other: Option<&dyn AnyColumn>) -> Option<(usize, bool)> {
        let other = other.and_then(|other| (other as &dyn Any).downcast_ref());
        Some((Column::page_bytes(self, page, other)?, std::mem::needs_drop::<T>()))
    }
}

impl dyn AnyColumn {
    /// The name of the components' type, without its path.
    pub fn name(&self) -> &'static str {
        let path = self.identity().1.split('<').next().unwrap_or_default();
        path.rsplit("::").next().unwrap_or(path)
    }

    /// The slots of `page` that have values, from the lowest.
    pub fn slots_of(&self, page: usize) -> impl Iterator<Item = usize> + use<> {
        let words = self.presence(page).1.into_iter().enumerate();
        words.flat_map(move |(word, bits)| ones(bits).map(move |bit| page * PAGE + word * 64 + bit))
    }

    pub fn slots(&self) -> impl Iterator<Item = usize> {
        (0..self.pages()).flat_map(|page| self.slots_of(page))
    }

    /// About how many bytes it holds that `other` does not share.
    pub fn memory_apart_from(&self, other: Option<&Self>) -> usize {
        /// What the values of a fuller page own is judged by this many.
        const SAMPLES: usize = 32;
        let weigh = |page: usize| {
            let (bytes, may_own) = self.page_bytes(page, other)?;
            let owners = if may_own { self.slots_of(page).count() } else { 0 };
            let stride = owners.div_ceil(SAMPLES).max(1);
            let owned = self.slots_of(page).take(owners).step_by(stride).filter_map(|slot| {
                let [own, other] = [Some(self), other].map(|it| it?.held(slot));
                Some(weigh::owned(own.map(Held::parts)?, other.map(Held::parts)))
            });
            Some(bytes + owned.sum::<usize>() * stride)
        };
        128 + 32 * self.pages() + (0..self.pages()).filter_map(weigh).sum::<usize>()
    }
}
