//! Lets a view pass over what stands still out of sight.

use crate::storage::{Column, PAGE, Page, WORDS};
use crate::{Cluster, Component, Interpolated, Scene, WorldTransform};
use glam::{Vec2, Vec4, Vec4Swizzles};
use std::marker::PhantomData;

/// The visits for which a page must have stayed the same before its boxes are worked out.
const PATIENCE: u8 = 3;
/// A page with fewer nodes to draw is quicker to visit than to look up.
const FEWEST: usize = 16;

/// Remembers the boxes of the nodes with a `T` that stand still, so that a view of a large 2D world
/// costs about what is in sight. A view keeps one for each scene that it draws.
///
/// It works by pages of 1,024 nodes, which hold nodes that were spawned together. A page is visited in
/// full while any of its nodes moves, or any `T` on it is borrowed to be changed.
pub struct Scenery<T> {
    /// The identity of the scene's world transforms.
    scene: u64,
    plots: Vec<Plot>,
    /// For each view, by page.
    vicinities: Vec<Vec<Vicinity>>,
    /// What the last look found, by page.
    chosen: Vec<[u64; WORDS]>,
    kind: PhantomData<fn(&T)>,
}

/// What is known of a page.
#[derive(Default)]
struct Plot {
    /// The tick on which its transforms last changed, and the version of its components.
    state: (u64, u64),
    /// The visits that have found it in that state, up to `PATIENCE`.
    visits: u8,
    /// Whether `boxes` are of that state.
    known: bool,
    /// Counts the times that they were worked out.
    surveys: u64,
    /// By index on the page.
    boxes: Vec<Bounds>,
    /// Around them all.
    whole: Bounds,
}

/// The nodes of a page that are near a view. It serves until the view has left `area`.
#[derive(Clone, Default)]
struct Vicinity {
    survey: u64,
    area: Bounds,
    /// Each with its index on the page. They are copied here to be side by side in memory.
    boxes: Vec<(Bounds, usize)>,
}

/// The lowest corner and minus the highest, so that one comparison tests all four sides.
#[derive(Clone, Copy, Default)]
struct Bounds(Vec4);

impl Bounds {
    const NOWHERE: Self = Self(Vec4::INFINITY);
    const EVERYWHERE: Self = Self(Vec4::NEG_INFINITY);

    #[inline]
    fn new([min, max]: [Vec2; 2]) -> Self {
        let sides = Vec4::new(min.x, min.y, -max.x, -max.y);
        if sides.is_finite() { Self(sides) } else { Self::EVERYWHERE }
    }

    #[inline]
    fn touches(self, other: Self) -> bool {
        self.0.cmple(-other.0.zwxy()).all()
    }

    #[inline]
    fn holds(self, other: Self) -> bool {
        self.0.cmple(other.0).all()
    }

    /// With `share` of its size added on each side.
    #[inline]
    fn grown(self, share: f32) -> Self {
        Self(self.0 + (self.0 + self.0.zwxy()) * share)
    }
}

/// The nodes with a `T` that may be in sight.
pub struct Near<'a, T> {
    scene: Interpolated<'a>,
    chosen: &'a [[u64; WORDS]],
    kind: PhantomData<fn(&T)>,
}

impl<'a, T: Component> Near<'a, T> {
    /// All that are visible, wherever they are.
    pub fn all(scene: Interpolated<'a>) -> Self {
        Self { scene, chosen: &[], kind: PhantomData }
    }

    /// Calls `visit` with all of them, a few at a time, in the order of their storage.
    #[inline]
    pub fn for_each_cluster(self, visit: impl FnMut(Cluster<'a, T>)) {
        self.scene.visit_clusters(self.chosen, visit);
    }
}

impl<T: Component> Scenery<T> {
    /// The visible nodes, without most of those that are outside all of `views`.
    ///
    /// Each view is a rectangle of the world, as its lowest and highest corners. They are numbered
    /// from `first_view`: each should keep its number from frame to frame, and not share it.
    ///
    /// `reach` gives such a rectangle around all that a node draws, or `None` if that is not known yet.
    /// If it would answer otherwise for a node that has not changed, make a new `Scenery`.
    pub fn look<'a>(
        &'a mut self,
        scene: Interpolated<'a>,
        views: &[[Vec2; 2]],
        first_view: usize,
        mut reach: impl FnMut(&T, &WorldTransform) -> Option<[Vec2; 2]>,
    ) -> Near<'a, T> {
        let Some(column) = scene.columns.get::<T>() else { return Near::all(scene) };
        if self.scene != scene.world.identity {
            *self = Self { scene: scene.world.identity, ..Self::default() };
        }
        let pages = scene.tree.pages();
        self.plots.resize_with(pages, Plot::default);
        self.vicinities.resize(self.vicinities.len().max(first_view + views.len()), Vec::new());
        let vicinities = &mut self.vicinities[first_view..][..views.len()];
        vicinities.iter_mut().for_each(|all| all.resize(pages, Vicinity::default()));
        self.chosen.resize(pages, [0; WORDS]);
        for (page, (plot, chosen)) in self.plots.iter_mut().zip(&mut self.chosen).enumerate() {
            let known = plot.update(&scene, column, page, &mut reach);
            *chosen = [if known { 0 } else { !0 }; WORDS];
            let views = views.iter().copied().map(Bounds::new).filter(|_| known);
            for (view, vicinities) in views.zip(&mut *vicinities) {
                vicinities[page].choose(plot, page, view, chosen);
            }
        }
        Near { scene, chosen: &self.chosen, kind: PhantomData }
    }
}

impl Plot {
    /// Returns whether its boxes are up to date.
    #[inline]
    fn update<T: Component>(
        &mut self,
        scene: &Scene,
        column: &Column<T>,
        page: usize,
        reach: impl FnMut(&T, &WorldTransform) -> Option<[Vec2; 2]>,
    ) -> bool {
        let since = scene.world.still_since(page).filter(|_| column.len_of(page) >= FEWEST);
        let Some(state) = since.map(|since| (since, column.version(page))) else { return false };
        if self.state != state {
            (self.state, self.visits, self.known) = (state, 0, false);
        }
        if !self.known {
            self.visits = (self.visits + 1) % PATIENCE;
            let parts =
                column.page(page).zip(scene.world.current(page)).filter(|_| self.visits == 0);
            self.known =
                parts.and_then(|(values, places)| self.measure(values, places, reach)).is_some();
        }
        self.known
    }

    #[inline(never)]
    fn measure<T>(
        &mut self,
        values: &Page<T>,
        places: &[WorldTransform; PAGE],
        mut reach: impl FnMut(&T, &WorldTransform) -> Option<[Vec2; 2]>,
    ) -> Option<()> {
        self.boxes.clear();
        self.boxes.reserve_exact(PAGE);
        (self.whole, self.surveys) = (Bounds::NOWHERE, self.surveys + 1);
        for (index, place) in places.iter().enumerate() {
            let bounds = match values.get(index) {
                Some(value) => Bounds::new(reach(value, place)?),
                None => Bounds::NOWHERE,
            };
            self.whole.0 = self.whole.0.min(bounds.0);
            self.boxes.push(bounds);
        }
        Some(())
    }
}

impl Vicinity {
    /// Adds the nodes of `plot` that touch `view` to `chosen`.
    fn choose(&mut self, plot: &Plot, page: usize, view: Bounds, chosen: &mut [u64; WORDS]) {
        if view.holds(plot.whole) {
            return *chosen = [!0; WORDS];
        }
        if !view.touches(plot.whole) {
            return;
        }
        if self.survey != plot.surveys
            || !self.area.holds(view)
            || !view.grown(2.0).holds(self.area)
        {
            // The margins differ, so that a moving view does not leave those of all pages at once.
            let area = view.grown(0.125 + (page % 64) as f32 / 256.0);
            (self.survey, self.area) = (plot.surveys, area);
            self.boxes.clear();
            self.boxes.extend(plot.boxes.iter().copied().zip(0..).filter(|it| it.0.touches(area)));
        }
        for &(bounds, index) in &self.boxes {
            chosen[index / 64 % WORDS] |= u64::from(bounds.touches(view)) << (index % 64);
        }
    }
}

impl<T> Default for Scenery<T> {
    fn default() -> Self {
        let (plots, vicinities, chosen) = Default::default();
        Self { scene: 0, plots, vicinities, chosen, kind: PhantomData }
    }
}
