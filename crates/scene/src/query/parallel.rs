//! Runs a query on several threads, a page at a time.

use super::cursor::{Cursor, first_match, is_whole, matches};
use super::iter::fold_page;
use super::{Query, ReadOnly, Term};
use crate::storage::{WORDS, ones};
use crate::tree::Tree;
use footlight_describe::Internal;
use footlight_threads as threads;

impl<'a, Q: Term, F: Term> Query<'a, Q, F> {
    /// As `for_each`, on all the cores if there is enough to do. Each thread takes whole pages of 1,024 nodes.
    ///
    /// `step` can change only the node that it is given, so the result is the same on any number of threads.
    ///
    /// ```
    /// # use footlight_scene::*;
    /// # let mut scene = Scene::new();
    /// scene.query::<&mut Transform>().par_for_each(|transform| transform.rotation += 0.01);
    /// ```
    ///
    /// # Panics
    /// If iteration has begun.
    #[inline]
    pub fn par_for_each(self, step: impl Fn(Q::Item<'a>) + Sync) {
        self.par_fold(&mut Vec::new(), || (), |(), item| step(item));
    }

    /// As [`par_for_each`](Self::par_for_each), with a value for each page to gather results in. `parts` is made as long
    /// as there are pages, with new values from `start`. They are in the query's order, whichever threads had them.
    ///
    /// ```
    /// # use footlight_scene::*;
    /// # let mut scene = Scene::new();
    /// # scene.spawn(Node::default().at(-1.0, 0.0), ());
    /// let mut parts = Vec::new();
    /// scene.read::<(NodeId, &Transform)>().par_fold(&mut parts, Vec::new, |lost, (node, at)| {
    ///     if at.position.x < 0.0 {
    ///         lost.push(node);
    ///     }
    /// });
    /// assert_eq!(parts.concat().len(), 1);
    /// ```
    ///
    /// # Panics
    /// If iteration has begun.
    #[inline]
    pub fn par_fold<S: Send>(
        self,
        parts: &mut Vec<S>,
        start: impl FnMut() -> S,
        step: impl Fn(&mut S, Q::Item<'a>) + Sync,
    ) {
        assert!(!self.cursor.has_begun(), "a query that has begun cannot be shared among threads");
        let (column, tree) = (self.cursor.column, self.cursor.tree);
        let pages = Pages::<(Q, F)> { column, tree, all: self.cursor.include_disabled };
        // Opening changes a column, so it is all done before any thread reads one.
        for number in (0..tree.pages()).filter(|&number| pages.has_match(number)) {
            // SAFETY: the scene is still borrowed, has this page, and has lent no item.
            unsafe { <(Q, F)>::open(column, number) };
        }
        parts.resize_with(tree.pages(), start);
        threads::share(parts, |number, part| {
            // SAFETY: each page that has a match is open, and is given to one call.
            unsafe { pages.visit(number, |(item, _)| step(part, item)) };
        });
    }
}

impl<'a, Q: ReadOnly, F: ReadOnly> Query<'a, Q, F> {
    /// As `for_each`, for the nodes of one page.
    #[doc(hidden)]
    #[inline]
    pub fn for_each_on_page(&self, _: Internal, number: usize, mut step: impl FnMut(Q::Item<'a>)) {
        let Cursor { column, tree, include_disabled: all, .. } = self.cursor;
        if number < tree.pages() {
            // SAFETY: the scene has the page. What only reads need not be opened, and can be lent any number of times.
            unsafe { Pages::<(Q, F)> { column, tree, all }.visit(number, |(item, _)| step(item)) };
        }
    }
}

struct Pages<'a, Q: Term> {
    column: Q::Column,
    tree: &'a Tree,
    /// Whether disabled nodes count.
    all: bool,
}

// SAFETY: threads only read the columns and the tree. Components are `Send` and `Sync`, and each is lent once.
unsafe impl<Q: Term> Sync for Pages<'_, Q> {}

impl<'a, Q: Term> Pages<'a, Q> {
    #[inline]
    fn has_match(&self, number: usize) -> bool {
        // SAFETY: the scene is still borrowed, and has this page.
        unsafe { first_match::<Q>(self.column, self.tree, self.all, number).is_some() }
    }

    /// # Safety
    /// The page is open if it has a match, and is visited only once.
    #[inline(always)]
    unsafe fn visit(&self, number: usize, mut step: impl FnMut(Q::Item<'a>)) {
        // SAFETY: as the caller promises. Only slots that match are lent.
        unsafe {
            if Q::misses(self.column, number) {
                return;
            }
            let page = Q::peek(self.column, number);
            if is_whole::<Q>(self.column, self.tree, number) {
                return fold_page((), |(), index| step(Q::item(page, index)));
            }
            for word in 0..WORDS {
                for bit in ones(matches::<Q>(page, self.tree, self.all, number * WORDS + word)) {
                    step(Q::item(page, word * 64 + bit));
                }
            }
        }
    }
}
