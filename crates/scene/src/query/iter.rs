//! Runs a query: intersects its bitsets a word at a time, in slot order.

use super::term::{Source, Term, With, Without};
use crate::Component;
use crate::storage::{WORDS, ones};
use crate::tree::Flags;
use std::marker::PhantomData;

/// The nodes that match `Q` and the filters `F`, as an iterator.
///
/// The order is that of the nodes' storage. It is the same on every run, but is neither the order of
/// spawning nor of the tree. `for_each` is a little faster than a `for` loop, because it lets the
/// compiler vectorise over runs of nodes.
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
    column: (Q::Column, F::Column),
    flags: &'a [Flags],
    include_disabled: bool,
    /// The next word of `flags` to look at.
    word: usize,
    /// The open page, unless `word` is at the start of one.
    page: Option<(Q::Page, F::Page)>,
    /// What is left of the word before `word`.
    bits: u64,
    items: PhantomData<Q::Item<'a>>,
}

impl<'a, Q: Term, F: Term> Query<'a, Q, F> {
    /// # Safety
    /// The scene of `source` is borrowed for `'a`, mutably unless `Q` only reads.
    #[inline]
    pub(super) unsafe fn new(source: Source) -> Self {
        // SAFETY: as the caller promises.
        let (column, tree) = unsafe { (<(Q, F)>::column(source), source.tree()) };
        let (flags, items) = (&tree.flags[..], PhantomData);
        Self { source, column, flags, include_disabled: false, word: 0, page: None, bits: 0, items }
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
    pub fn include_disabled(self) -> Self {
        Self { include_disabled: true, ..self }
    }

    #[inline]
    fn filtered<G: Term>(self) -> Query<'a, Q, G> {
        assert_eq!(self.word, 0, "a query is filtered before it is iterated");
        // SAFETY: the borrow passes to the new query, and no item has been given out.
        Query { include_disabled: self.include_disabled, ..unsafe { Query::new(self.source) } }
    }

    /// The matches among the 64 slots of `word`, which is on `page`.
    #[inline]
    fn mask(&self, page: (Q::Page, F::Page), word: usize) -> u64 {
        // SAFETY: the scene is still borrowed.
        let mask = unsafe { <(Q, F)>::mask(page, word % WORDS) };
        if mask == 0 {
            return 0;
        }
        let flags = &self.flags[word];
        mask & if self.include_disabled { flags.alive } else { flags.active }
    }

    /// Moves to the next word that has a match, and returns its page.
    #[inline]
    fn advance(&mut self) -> Option<Q::Page> {
        loop {
            if self.word.is_multiple_of(WORDS) {
                self.open_next_page();
            }
            let page = self.page?;
            self.bits = self.mask(page, self.word);
            self.word += 1;
            if self.bits != 0 {
                return Some(page.0);
            }
        }
    }

    /// Only pages with a match are opened, so that the others do not count as changed.
    #[inline]
    fn open_next_page(&mut self) {
        self.page = None;
        while self.word < self.flags.len() {
            let number = self.word / WORDS;
            // SAFETY: the scene is still borrowed, has this page, and lent no item from it.
            let page = unsafe { <(Q, F)>::peek(self.column, number) };
            if (self.word..self.word + WORDS).any(|word| self.mask(page, word) != 0) {
                // SAFETY: likewise.
                self.page = Some(unsafe { <(Q, F)>::open(self.column, number) });
                return;
            }
            self.word += WORDS;
        }
    }

    /// Where on its page the word in `bits` starts.
    #[inline]
    fn first_index(&self) -> usize {
        self.word.wrapping_sub(1) % WORDS * 64
    }
}

impl<'a, Q: Term, F: Term> Iterator for Query<'a, Q, F> {
    type Item = Q::Item<'a>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.bits == 0 {
            std::hint::cold_path();
            self.advance()?;
        }
        let index = self.first_index() + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        // SAFETY: bits come only from the mask of an open page, and each is used once.
        Some(unsafe { Q::item(self.page.unwrap_unchecked().0, index) })
    }

    #[inline]
    fn fold<B, G: FnMut(B, Self::Item) -> B>(mut self, mut total: B, mut step: G) -> B {
        let mut next = if self.bits == 0 { self.advance() } else { self.page.map(|page| page.0) };
        while let Some(page) = next {
            let first = self.first_index();
            // SAFETY: every index below is from the mask of the open page, and is used once.
            let mut visit = |total, index| step(total, unsafe { Q::item(page, index) });
            if self.bits == !0 {
                let mut end = first + 64;
                while let Some(open) = self.page.filter(|_| !self.word.is_multiple_of(WORDS))
                    && self.mask(open, self.word) == !0
                {
                    (self.word, end) = (self.word + 1, end + 64);
                }
                total = (first..end).fold(total, &mut visit);
            } else {
                total = ones(self.bits).fold(total, |total, bit| visit(total, first + bit));
            }
            next = self.advance();
        }
        total
    }
}

impl<Q: Term, F: Term> std::iter::FusedIterator for Query<'_, Q, F> {}
