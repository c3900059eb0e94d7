//! A query as an iterator.

use super::cursor::Cursor;
use super::term::{Source, Term, With, Without};
use crate::Component;
use crate::storage::{PAGE, ones};
use std::marker::PhantomData;

/// The nodes that match `Q` and the filters `F`, as an iterator.
///
/// The order is that of the nodes' storage. It is the same on every run, but is neither the order of
/// spawning nor of the tree. `for_each` can be faster than a `for` loop, because it lets the
/// compiler vectorise where all the nodes of a page of storage match.
///
/// ```
/// # use footlight_scene::*;
/// # #[derive(Clone, Debug)] struct Enemy;
/// # #[derive(Clone, Debug)] struct Stunned;
/// # let mut scene = Scene::new();
/// for transform in scene.query::<&mut Transform>().with::<Enemy>().without::<Stunned>() {
///     transform.position.x += 1.0;
/// }
/// ```
#[must_use = "a query does nothing until it is iterated"]
pub struct Query<'a, Q: Term, F: Term = ()> {
    source: Source,
    pub(super) cursor: Cursor<'a, (Q, F)>,
    /// What is left of the cursor's word.
    bits: u64,
    /// The next slot of a page that matches whole, which needs no bits. It is `PAGE` when there is none.
    slot: usize,
    items: PhantomData<Q::Item<'a>>,
}

impl<'a, Q: Term, F: Term> Query<'a, Q, F> {
    /// # Safety
    /// The scene of `source` is borrowed for `'a`, mutably unless `Q` only reads.
    #[inline]
    pub(super) unsafe fn new(source: Source) -> Self {
        // SAFETY: as the caller promises.
        let cursor = unsafe { Cursor::new(source) };
        Self { source, cursor, bits: 0, slot: PAGE, items: PhantomData }
    }

    /// Only the nodes that also have a `T`.
    ///
    /// # Panics
    /// If iteration has begun.
    #[inline]
    pub fn with<T: Component>(self) -> Query<'a, Q, (F, With<T>)> {
        self.filtered()
    }

    /// Only the nodes that have no `T`.
    ///
    /// # Panics
    /// If iteration has begun.
    #[inline]
    pub fn without<T: Component>(self) -> Query<'a, Q, (F, Without<T>)> {
        self.filtered()
    }

    /// Also the nodes that are disabled.
    #[inline]
    pub fn include_disabled(mut self) -> Self {
        self.cursor.include_disabled = true;
        self
    }

    #[inline]
    fn filtered<G: Term>(self) -> Query<'a, Q, G> {
        assert!(!self.cursor.has_begun(), "a query is filtered before it is iterated");
        // SAFETY: the borrow passes to the new query, and no item has been given out.
        let mut query = unsafe { Query::new(self.source) };
        query.cursor.include_disabled = self.cursor.include_disabled;
        query
    }
}

impl<'a, Q: Term, F: Term> Iterator for Query<'a, Q, F> {
    type Item = Q::Item<'a>;

    // Always inlined, so that the caller's loop keeps the query in registers.
    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let mut index = self.slot;
        if index < PAGE {
            self.slot += 1;
        } else if self.bits == 0 && self.cursor.take_whole_page().is_some() {
            (index, self.slot) = (0, 1);
        } else {
            if self.bits == 0 {
                self.bits = self.cursor.advance()?;
            }
            index = self.bits.trailing_zeros() as usize;
            self.bits &= self.bits - 1;
        }
        // SAFETY: the index is from the cursor's word or page, and is used once.
        Some(unsafe { self.cursor.item(index) }.0)
    }

    #[inline]
    fn fold<B, G: FnMut(B, Self::Item) -> B>(mut self, mut total: B, mut step: G) -> B {
        // A page that `next` has begun is rare, so it shares the loop over bits.
        let mut rest = self.slot..PAGE;
        loop {
            for bit in rest.by_ref().chain(ones(self.bits)) {
                // SAFETY: the bit is from the cursor's word, and is used once.
                total = step(total, unsafe { self.cursor.item(bit) }.0);
            }
            while let Some((page, _)) = self.cursor.take_whole_page() {
                // SAFETY: the page is open, all its slots match, and each index comes once.
                total =
                    fold_page(total, |total, index| step(total, unsafe { Q::item(page, index) }));
            }
            let Some(bits) = self.cursor.advance() else { return total };
            self.bits = bits;
        }
    }
}

impl<Q: Term, F: Term> std::iter::FusedIterator for Query<'_, Q, F> {}

/// A plain count over a whole page, which the compiler can vectorise.
#[inline(always)]
pub(super) fn fold_page<B>(mut total: B, mut step: impl FnMut(B, usize) -> B) -> B {
    footlight_threads::wide(
        #[inline(always)]
        move || {
            for index in 0..PAGE {
                total = step(total, index);
            }
            total
        },
    )
}
