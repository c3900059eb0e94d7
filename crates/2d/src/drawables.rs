//! The list of all that the 2D view can draw: each described type that is a [`Drawable`].

use crate::Drawable;
use crate::collage::AnyDraw;
use crate::pick::Probe;
use crate::view::{OverlayRound, Round};
use footlight_core::{Caches, Systems};
use footlight_describe::Types;
use footlight_draw::Rect;
use footlight_scene::{NodeId, Scene};
use std::any::Any;
use std::sync::{Arc, LazyLock};

/// The role of a type that is a [`Drawable`]. The derive gives it.
pub struct DrawableRole {
    order: i32,
    pub(crate) draw: fn(&mut Round<'_>),
    pub(crate) draw_overlaid: fn(&mut OverlayRound<'_>),
    pub(crate) pick: fn(&mut Probe<'_>),
    bounds: fn(&Scene, NodeId) -> Option<Rect>,
    pub(crate) for_collage: fn(&dyn Any) -> Option<Arc<dyn AnyDraw>>,
    pub(crate) systems: fn(&mut Systems),
    pub(crate) begin_frame: fn(&mut Caches),
}

impl DrawableRole {
    /// That of `D`.
    pub fn of<D: Drawable>() -> Self {
        Self {
            order: D::ORDER,
            draw: |round| round.draw::<D>(),
            draw_overlaid: |round| round.draw::<D>(),
            pick: |probe| probe.pick::<D>(),
            bounds: |scene, node| scene.get::<D>(node)?.local_bounds(),
            for_collage: |value| Some(Arc::new(value.downcast_ref::<D>()?.clone())),
            systems: D::systems,
            begin_frame: D::begin_frame,
        }
    }
}

/// In the order in which one node's are drawn, and then by name.
pub(crate) fn drawables() -> impl Iterator<Item = &'static DrawableRole> {
    static ALL: LazyLock<Vec<&DrawableRole>> = LazyLock::new(|| {
        let mut all = Vec::<&DrawableRole>::from_iter(
            Types::default().all().into_iter().filter_map(|it| it.role()),
        );
        all.sort_by_key(|role| role.order);
        all
    });
    ALL.iter().copied()
}

/// The box around all that `node` itself draws, in its own space.
pub fn drawn_bounds(scene: &Scene, node: NodeId) -> Option<Rect> {
    drawables().filter_map(|role| (role.bounds)(scene, node)).reduce(Rect::union)
}
