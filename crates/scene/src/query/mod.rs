//! Typed access to many nodes, or to several components of one.
#![expect(unsafe_code, reason = "a query lends out parts of several columns at once")]

mod cursor;
mod iter;
mod parallel;
mod slips;
mod term;

pub use iter::Query;
pub use term::{ReadOnly, Term, With, Without};

use crate::storage::PAGE;
use crate::{NodeId, Scene};
use term::Source;

impl Scene {
    /// The enabled nodes that have all that `Q` asks for. See [`Term`] for what it can ask.
    ///
    /// # Panics
    /// If `Q` names a type twice and writes to it, such as `(&mut A, &A)`. Rust cannot yet compare
    /// types at compile time.
    #[inline]
    pub fn query<Q: Term>(&mut self) -> Query<'_, Q> {
        // SAFETY: the scene is borrowed mutably for as long as the query and its items live.
        unsafe { Query::new(Source::exclusive::<Q, ()>(self)) }
    }

    /// As [`query`](Self::query), for reading only. Any number can be in use at once.
    #[inline]
    pub fn read<Q: ReadOnly>(&self) -> Query<'_, Q> {
        // SAFETY: `Q` only reads, and the scene is borrowed for as long as its items live.
        unsafe { Query::new(Source::shared(self)) }
    }

    /// What `Q` asks for, from one node, enabled or not.
    ///
    /// # Panics
    /// As [`query`](Self::query) does.
    pub fn query_one<Q: Term>(&mut self, node: NodeId) -> Option<Q::Item<'_>> {
        let slot = self.tree.slot(node)? as usize;
        // SAFETY: the scene is borrowed mutably for as long as the item lives, and `slot` is alive.
        unsafe {
            let column = Q::column(Source::exclusive::<Q, ()>(self));
            matches::<Q>(column, slot).then(|| Q::item(Q::open(column, slot / PAGE), slot % PAGE))
        }
    }

    /// What `A` asks for from `a`, with what `B` asks for from `b`. It is `None` if either lacks
    /// something, or if they are the same node.
    ///
    /// ```
    /// # use footlight_scene::*;
    /// # #[derive(Clone, Debug)] struct Gold(u32);
    /// # let mut scene = Scene::new();
    /// # let thief = scene.spawn(Node::default(), (Gold(0),));
    /// # let victim = scene.spawn(Node::default(), (Gold(9),));
    /// if let Some((mine, yours)) = scene.query_pair::<&mut Gold, &mut Gold>(thief, victim) {
    ///     mine.0 += std::mem::take(&mut yours.0);
    /// }
    /// # assert_eq!(scene.get::<Gold>(thief).unwrap().0, 9);
    /// ```
    ///
    /// # Panics
    /// As [`query`](Self::query) does, for `A` or for `B`.
    pub fn query_pair<A: Term, B: Term>(
        &mut self,
        a: NodeId,
        b: NodeId,
    ) -> Option<(A::Item<'_>, B::Item<'_>)> {
        let (a, b) = (self.tree.slot(a)? as usize, self.tree.slot(b)? as usize);
        // SAFETY: the scene is borrowed mutably for as long as the items live, and the slots are
        // alive and distinct.
        unsafe {
            let source = Source::exclusive::<A, B>(self);
            let (first, second) = (A::column(source), B::column(source));
            (a != b && matches::<A>(first, a) && matches::<B>(second, b)).then(|| {
                // Opening may move a page that both use, so each is opened before either is held.
                B::open(second, b / PAGE);
                let pages = (A::open(first, a / PAGE), B::open(second, b / PAGE));
                (A::item(pages.0, a % PAGE), B::item(pages.1, b % PAGE))
            })
        }
    }
}

/// # Safety
/// `column` is of a scene that is still borrowed, and `slot` is one of its slots.
unsafe fn matches<Q: Term>(column: Q::Column, slot: usize) -> bool {
    // SAFETY: as the caller promises.
    unsafe { Q::mask(Q::peek(column, slot / PAGE), slot % PAGE / 64) >> (slot % 64) & 1 == 1 }
}
