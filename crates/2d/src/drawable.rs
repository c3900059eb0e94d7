//! What the 2D view can draw.

use crate::pen::Pen;
use crate::y_sorting::YSorting;
use footlight_draw::Rect;
use footlight_scene::{Cluster, Component, WorldTransform};
use glam::Vec2;

/// A component that [`View2d`](crate::View2d) draws, and that can be [painted](crate::Paint::paint)
/// with no node. A game draws its own kinds with a [`View`](footlight_core::View).
pub trait Drawable: Draw {
    /// What it covers in its node's own space. It is `None` while its picture or font loads, and for
    /// what has no box, such as particles.
    fn local_bounds(&self) -> Option<Rect> {
        self.extent()
    }
}

impl<T: Draw> Drawable for T {}

pub trait Draw: Component {
    /// Whether it has a [`reach`](Self::reach).
    const CAN_BE_SCENERY: bool = false;

    /// A box in its node's own space around all that it draws until it is changed or an asset is
    /// reloaded, or `None` if that is not known yet.
    fn reach(&self, _: &mut Pen<'_>) -> Option<Rect> {
        self.extent()
    }

    /// Pushes its quads, as at a node with the transform `world`.
    fn draw(&self, pen: &mut Pen<'_>, world: &WorldTransform);

    /// Draws each of `cluster`, with the order that `sorting` gives it.
    fn draw_cluster(cluster: Cluster<'_, Self>, sorting: &YSorting, pen: &mut Pen<'_>) {
        for (drawable, at) in cluster {
            pen.draw(drawable, &at.transform, sorting.order(&at));
        }
    }

    /// What it covers in its node's own space, or `None` if the pointer cannot pick it. The
    /// simulation may call this.
    fn extent(&self) -> Option<Rect> {
        None
    }

    /// Whether the pointer picks it at `point` of its node's own space.
    fn covers(&self, point: Vec2) -> bool {
        self.extent().is_some_and(|extent| extent.contains(point))
    }
}

/// Something that is done for each type of drawable.
pub(crate) trait Visitor {
    fn visit<D: Draw>(&mut self);
}
