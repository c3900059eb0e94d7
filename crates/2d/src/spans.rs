//! Works out what the modifiers above a node do to it.
//!
//! A subtree's nodes have one unbroken range of orders, so the cost follows the number of modifiers,
//! and not that of the nodes below them.

use crate::camera::projection::region_of;
use crate::y_sorting::YSorting;
use crate::{Clip, Material, Overlay, Parallax, Projection, YSort};
use footlight_draw::Region;
use footlight_scene::{Component, Drawn, Interpolated, NodeId};
use footlight_scene::{Layers, Opacity};
use glam::Vec2;

/// How some nodes are drawn.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    /// The first order that it holds for. It ends where the next span starts.
    start: u32,
    pub opacity: f32,
    /// How far parallax moves them, in the world.
    pub shift: Vec2,
    pub clip: Option<Region>,
    pub layers: Layers,
    /// The node whose material they have.
    pub material: Option<NodeId>,
    pub overlay: Option<Overlay>,
}

impl Span {
    const PLAIN: Self = Self {
        start: 0,
        opacity: 1.0,
        shift: Vec2::ZERO,
        clip: None,
        layers: Layers::only(0),
        material: None,
        overlay: None,
    };

    /// How its nodes land in the window, given the camera's mapping or that of a plain overlay.
    pub fn projection(&self, of_round: Projection) -> Projection {
        self.overlay.map_or(of_round, |overlay| of_round.for_overlay(overlay)).shifted(self.shift)
    }
}

/// A node with a modifier.
#[derive(Clone, Copy)]
struct Mark {
    order: u32,
    node: NodeId,
}

#[derive(Default)]
pub(crate) struct Spans {
    spans: Vec<Span>,
    marks: Vec<Mark>,
    /// The spans that enclose the mark at hand, each with its end.
    open: Vec<(Span, u32)>,
    pub sorting: YSorting,
}

impl Spans {
    pub fn build(&mut self, scene: Interpolated<'_>, projection: &Projection) {
        self.marks.clear();
        self.sorting.clear();
        self.mark::<Opacity>(scene);
        self.mark::<Parallax>(scene);
        self.mark::<Clip>(scene);
        self.mark::<Layers>(scene);
        self.mark::<Material>(scene);
        self.mark::<Overlay>(scene);
        scene.for_each_visible(|YSort, at| self.sorting.sort_children(scene, at.node));
        self.join_marks(scene, projection);
    }

    /// Works out the spans of the overlays alone, and makes `nodes` all that is visible in them. The
    /// cost does not depend on the rest of the scene.
    pub fn build_overlays(
        &mut self,
        scene: Interpolated<'_>,
        projection: &Projection,
        nodes: &mut Vec<Drawn>,
    ) {
        nodes.clear();
        scene.for_each_visible(|_: &Overlay, at| {
            let below = scene.descendants(at.node).filter(|&node| scene.is_visible(node));
            nodes.extend(below.filter_map(|node| scene.drawn(node)).chain([at]));
        });
        nodes.sort_unstable_by_key(|at| at.order);
        nodes.dedup_by_key(|at| at.order);
        self.marks.clear();
        self.sorting.clear();
        for &Drawn { node, order, .. } in nodes.iter() {
            if scene.has::<Overlay>(node)
                || scene.has::<Opacity>(node)
                || scene.has::<Clip>(node)
                || scene.has::<Material>(node)
            {
                self.marks.push(Mark { order, node });
            }
            if scene.has::<YSort>(node) {
                self.sorting.sort_children(scene, node);
            }
        }
        self.join_marks(scene, projection);
    }

    fn join_marks(&mut self, scene: Interpolated<'_>, projection: &Projection) {
        self.sorting.finish();
        self.marks.sort_unstable_by_key(|mark| mark.order);
        self.marks.dedup_by_key(|mark| mark.order);

        self.spans.clear();
        self.spans.push(Span::PLAIN);
        for index in 0..self.marks.len() {
            let mark = self.marks[index];
            let outer = self.close_before(mark.order);
            let span = modify(outer, mark, scene, projection);
            self.open.push((span, scene.orders(mark.node).map_or(0, |orders| orders.end)));
            self.spans.push(span);
        }
        self.close_before(u32::MAX);
    }

    /// Whether no node is modified, but for its order.
    pub fn is_plain(&self) -> bool {
        self.spans.len() == 1
    }

    /// What parallax does to the nodes outside overlays, with repeats.
    pub fn shifts(&self) -> impl Iterator<Item = Vec2> {
        self.spans.iter().filter(|span| span.overlay.is_none()).map(|span| span.shift)
    }

    /// The span of the node with `order`, and all the orders that it holds for.
    pub fn find(&self, order: u32) -> (&Span, std::ops::Range<u32>) {
        let next = self.spans.partition_point(|span| span.start <= order);
        let span = &self.spans[next - 1];
        (span, span.start..self.spans.get(next).map_or(u32::MAX, |next| next.start))
    }

    fn mark<T: Component>(&mut self, scene: Interpolated<'_>) {
        scene
            .for_each_visible(|_: &T, at| self.marks.push(Mark { order: at.order, node: at.node }));
    }

    /// Ends the spans that do not reach `order`, and returns the one that does.
    fn close_before(&mut self, order: u32) -> Span {
        let innermost = |open: &[(Span, u32)]| open.last().map_or(Span::PLAIN, |(span, _)| *span);
        while let Some((_, end)) = self.open.pop_if(|(_, end)| *end <= order) {
            self.spans.push(Span { start: end, ..innermost(&self.open) });
        }
        innermost(&self.open)
    }
}

/// `span` after the modifiers on the node of `mark`.
fn modify(mut span: Span, mark: Mark, scene: Interpolated<'_>, projection: &Projection) -> Span {
    let node = mark.node;
    if let Some(&overlay) = scene.get::<Overlay>(node) {
        span = Span { overlay: Some(overlay), ..Span::PLAIN };
    }
    span.start = mark.order;
    span.opacity *= scene.get(node).map_or(1.0, |Opacity(opacity)| opacity.clamp(0.0, 1.0));
    span.layers = scene.get(node).copied().unwrap_or(span.layers);
    span.material = scene.has::<Material>(node).then_some(node).or(span.material);
    if let Some(Parallax { factor, origin }) = scene.get(node).filter(|_| span.overlay.is_none()) {
        let parent = scene.parent(node).and_then(|parent| scene.drawn(parent));
        let origin = parent.map_or(*origin, |parent| parent.transform.to_world(*origin));
        span.shift = (projection.center - origin) * (1.0 - factor);
    }
    if let (Some(Clip(rect)), Some(at)) = (scene.get(node), scene.drawn(node)) {
        let placed = span.projection(*projection).place(&at.transform, true);
        let own = region_of(rect.transformed(placed.to_affine()));
        span.clip = Some(span.clip.map_or(own, |outer| outer.intersection(own)));
    }
    span
}
