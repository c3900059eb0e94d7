//! Finds the node that is drawn at a point of the window.

use crate::camera::Stage;
use crate::drawable::Drawable;
use crate::drawables::drawables;
use crate::sorting::Depth;
use crate::spans::Spans;
use crate::view::list_cameras;
use crate::{Camera, Overlay, Projection};
use footlight_core::Context;
use footlight_draw::Rect;
use footlight_scene::Layers;
use footlight_scene::{Interpolated, NodeId};
use glam::Vec2;

/// Lets a [`Context`] ask what is under the pointer.
///
/// ```
/// # use footlight_2d::*;
/// # use footlight_core::*;
/// fn pop_bubbles(cx: &mut Context) {
///     if cx.input.pressed(MouseButton::Left)
///         && let Some(bubble) = cx.pick(cx.input.pointer())
///     {
///         cx.scene.despawn(bubble);
///     }
/// }
/// ```
pub trait Pick: footlight_core::Sealed {
    /// The topmost node at `pixel` of the window.
    fn pick(&mut self, pixel: Vec2) -> Option<NodeId> {
        self.pick_all(pixel).first().copied()
    }

    /// The topmost node with a `T` that is drawn at `pixel`, itself or through any node below it.
    fn pick_with<T: footlight_scene::Component>(&mut self, pixel: Vec2) -> Option<NodeId>;

    /// Every node at `pixel` of the window, from the top down, as the cameras show them. A shape counts
    /// where it is drawn, and anything else over all of its box. Tile maps and particles do not count.
    fn pick_all(&mut self, pixel: Vec2) -> Vec<NodeId>;
}

impl Pick for Context<'_> {
    fn pick_with<T: footlight_scene::Component>(&mut self, pixel: Vec2) -> Option<NodeId> {
        let (hits, scene) = (self.pick_all(pixel), &*self.scene);
        let lineage = |hit| std::iter::successors(Some(hit), |&node| scene.parent(node));
        hits.into_iter().flat_map(lineage).find(|&node| scene.has::<T>(node))
    }

    fn pick_all(&mut self, pixel: Vec2) -> Vec<NodeId> {
        self.scene.refresh();
        let (scene, stage) = (self.scene.interpolated(1.0), Stage::of_context(self));
        let (mut cameras, mut nodes) = (Vec::new(), Vec::new());
        list_cameras(scene, &mut cameras);
        cameras.retain(|&node| {
            scene.get::<Camera>(node).is_some_and(|camera| camera.target.is_none())
        });
        let unseen = cameras.is_empty().then_some(None);
        let cameras = cameras.into_iter().rev().map(Some).chain(unseen);
        let camera_views =
            cameras.map(|camera| (camera, stage.camera_view(camera).projection(), false));
        let overlays = scene.read::<&Overlay>().next().map(|_| (None, stage.overlay(), true));
        for (camera, projection, overlaid) in overlays.into_iter().chain(camera_views) {
            if !Rect::from(projection.viewport()).contains(pixel) {
                continue;
            }
            let layers =
                camera.and_then(|node| scene.get::<Camera>(node)).map_or(Layers::ALL, |c| c.layers);
            let mut probe = Probe {
                scene,
                projection,
                layers,
                overlaid,
                pixel,
                spans: Spans::default(),
                hits: Vec::new(),
            };
            match overlaid {
                true => probe.spans.build_overlays(scene, &projection, &mut Vec::new()),
                false => probe.spans.build(scene, &projection),
            }
            drawables().for_each(|role| (role.pick)(&mut probe));
            probe.hits.sort_by_key(|(depth, _)| std::cmp::Reverse(*depth));
            probe.hits.dedup_by_key(|(_, node)| *node);
            nodes.extend(probe.hits.into_iter().map(|(_, node)| node));
            let background = camera.and_then(|node| scene.get::<Camera>(node)?.background);
            if background.is_some_and(|color| color.a == u8::MAX) {
                break;
            }
        }
        nodes
    }
}

pub(crate) struct Probe<'a> {
    scene: Interpolated<'a>,
    projection: Projection,
    layers: Layers,
    /// Whether it looks at the overlays, and not at the rest.
    overlaid: bool,
    pixel: Vec2,
    spans: Spans,
    hits: Vec<(Depth, NodeId)>,
}

impl Probe<'_> {
    pub fn pick<D: Drawable>(&mut self) {
        self.scene.for_each_visible(|drawable: &D, at| {
            let (span, _) = self.spans.find(at.order);
            if span.overlay.is_some() == self.overlaid
                && span.layers.0 & self.layers.0 != 0
                && span.opacity > 0.0
                && span.clip.is_none_or(|clip| Rect::from(clip).contains(self.pixel))
                && drawable.covers(
                    at.transform.to_local(span.projection(self.projection).to_world(self.pixel)),
                )
            {
                self.hits
                    .push((Depth::new(at.transform.z, self.spans.sorting.order(&at)), at.node));
            }
        });
    }
}
