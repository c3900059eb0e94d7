//! A scene as a view sees it: between two ticks, in drawing order.

use crate::cluster::{Cluster, Drawn, Word};
use crate::order;
use crate::storage::{Column, PAGE, WORDS, prefetch, words_in_use};
use crate::tree::{Flags, NONE};
use crate::world::{Placement, is_fresh};
use crate::{Component, NodeId, Scene, WorldTransform, WorldTransform3};
use std::ops::Range;

/// How many pages ahead chosen nodes are fetched into the cache.
const LOOKAHEAD: usize = 3;

/// A scene part of the way from its last tick but one to its last. It derefs to the [`Scene`].
#[derive(Clone, Copy)]
pub struct Interpolated<'a> {
    scene: &'a Scene,
    ranks: &'a [u32],
    alpha: f32,
    /// The first page that is visited, and the one after the last.
    pages: (usize, usize),
}

crate::opaque_debug!(Interpolated<'_>);

impl Scene {
    /// Marks the start of a tick: drawing will interpolate from where the nodes are now. The engine
    /// calls this.
    pub fn begin_tick(&mut self) {
        self.refresh_worlds(!0);
        self.world.begin_tick();
        self.world3.begin_tick();
        self.tree.forget_jumps();
    }

    /// Brings all world transforms and the drawing order up to date, at a cost that follows what
    /// changed. The engine calls this before views run.
    pub fn refresh(&mut self) {
        self.refresh_worlds(!0);
        self.order.refresh(&self.tree);
    }

    /// The scene `alpha` of the way through its last tick, from 0 to 1.
    ///
    /// # Panics
    /// If the scene has changed since [`refresh`](Self::refresh).
    pub fn interpolated(&self, alpha: f32) -> Interpolated<'_> {
        let fresh = is_fresh::<WorldTransform>(self) && is_fresh::<WorldTransform3>(self);
        let ranks = self.order.ranks().filter(|_| fresh);
        let ranks = ranks.expect("call `Scene::refresh` before `Scene::interpolated`");
        Interpolated { scene: self, ranks, alpha, pages: (0, self.tree.pages()) }
    }
}

impl<'a> Interpolated<'a> {
    /// How far through the tick this is, from 0 to 1.
    pub fn alpha(&self) -> f32 {
        self.alpha
    }

    /// The scene itself, as of its last tick.
    pub fn scene(&self) -> &'a Scene {
        self.scene
    }

    /// Where `node` is in this frame, or `None` if it is gone.
    #[inline]
    pub fn drawn(&self, node: NodeId) -> Option<Drawn> {
        self.place(node)
    }

    /// As [`drawn`](Self::drawn), in 3D.
    #[inline]
    pub fn drawn3(&self, node: NodeId) -> Option<Drawn<WorldTransform3>> {
        self.place(node)
    }

    #[inline(always)]
    fn place<W: Placement>(&self, node: NodeId) -> Option<Drawn<W>> {
        let (tree, world) = (&self.scene.tree, W::cache(self.scene));
        let slot = tree.slot(node)?;
        let (page, index) = (slot as usize / PAGE, slot as usize % PAGE);
        let mut transform = world.current(page).unwrap_or(W::UNPLACED)[index];
        if let Some(previous) =
            world.previous(page).filter(|_| !tree.flag(slot, |flags| flags.jumped))
        {
            transform = transform.blend(&previous[index], self.alpha);
        }
        Some(Drawn { node, transform, order: self.ranks[slot as usize] })
    }

    /// A range that holds the [orders](Drawn::order) of `node` and all below it, and no others.
    pub fn orders(&self, node: NodeId) -> Option<Range<u32>> {
        let tree = &self.scene.tree;
        let slot = tree.slot(node)?;
        let after = tree.lineage(slot).map(|slot| tree.link(slot).next).find(|&next| next != NONE);
        let end = after.map_or(order::END, |next| self.ranks[next as usize]);
        Some(self.ranks[slot as usize]..end)
    }

    /// The same scene several times over, each of which visits the next `nodes` or so in
    /// [`for_each_visible`](Self::for_each_visible), so that threads can share the work.
    pub fn parts(self, nodes: usize) -> impl ExactSizeIterator<Item = Self> {
        let (step, (first, end)) = (nodes.div_ceil(PAGE).max(1), self.pages);
        (first..end)
            .step_by(step)
            .map(move |page| Self { pages: (page, end.min(page + step)), ..self })
    }

    /// Calls `visit` for each visible node that has a `T`. They come in the order of their storage,
    /// not of drawing.
    #[inline]
    pub fn for_each_visible<T: Component>(&self, visit: impl FnMut(&'a T, Drawn)) {
        self.visit_visible(visit);
    }

    /// As [`for_each_visible`](Self::for_each_visible), in 3D.
    #[inline]
    pub fn for_each_visible3<T: Component>(
        &self,
        visit: impl FnMut(&'a T, Drawn<WorldTransform3>),
    ) {
        self.visit_visible(visit);
    }

    #[inline]
    fn visit_visible<T: Component, W: Placement>(&self, mut visit: impl FnMut(&'a T, Drawn<W>)) {
        self.visit_clusters(&[], |cluster| {
            for (value, drawn) in cluster {
                visit(value, drawn);
            }
        });
    }

    /// Visits the visible nodes whose bits are set in `chosen`, and all on the pages past its end.
    #[inline]
    pub(crate) fn visit_clusters<T: Component, W: Placement>(
        &self,
        chosen: &[[u64; WORDS]],
        mut visit: impl FnMut(Cluster<'a, T, W>),
    ) {
        let (Scene { tree, columns, .. }, world) = (self.scene, W::cache(self.scene));
        let Some(column) = columns.get::<T>() else { return };
        for page in (self.pages.0..self.pages.1).filter(|&page| column.len_of(page) > 0) {
            if let Some(soon) = chosen.get(page + LOOKAHEAD) {
                self.prefetch::<T, W>(column, page + LOOKAHEAD, soon);
            }
            let chosen = chosen.get(page).unwrap_or(&[!0; WORDS]);
            let Some(values) = column.page(page) else { continue };
            for word in words_in_use(chosen) {
                let Flags { shown, jumped, .. } = tree.flags[page * WORDS + word];
                let values = values.among(word, chosen[word] & shown);
                if values.mask() == 0 {
                    continue;
                }
                let (current, previous) =
                    (world.current(page).unwrap_or(W::UNPLACED), world.previous(page));
                let slot = page * PAGE + word * 64;
                let word = Word {
                    current: &current.as_chunks().0[word],
                    previous: &previous.unwrap_or(current).as_chunks().0[word],
                    moving: previous.map_or(0, |_| !jumped),
                    alpha: self.alpha,
                    ranks: &self.ranks.as_chunks().0[slot / 64],
                    links: &tree.page(page).as_chunks().0[word],
                    first: NodeId { slot: slot as u32, generation: 0, scene: tree.number },
                };
                visit(Cluster { values, word });
            }
        }
    }

    /// The few nodes that a view sees of a large world are far apart in memory, and would each be
    /// waited for in turn.
    #[inline]
    fn prefetch<T: Component, W: Placement>(
        &self,
        column: &Column<T>,
        page: usize,
        chosen: &[u64; WORDS],
    ) {
        let (Some(values), Some(places)) = (column.page(page), W::cache(self.scene).current(page))
        else {
            return;
        };
        for word in words_in_use(chosen) {
            let index = word * 64 + chosen[word].trailing_zeros() as usize;
            values.prefetch(index);
            prefetch(&places[index]);
            prefetch(&self.ranks[page * PAGE + index]);
            prefetch(&self.scene.tree.flags[page * WORDS + word].shown);
        }
    }
}

impl std::ops::Deref for Interpolated<'_> {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        self.scene
    }
}
