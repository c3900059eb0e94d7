//! What the 2D view can draw.

use crate::pen::Pen;
use crate::y_sorting::YSorting;
use footlight_core::{Caches, Systems};
use footlight_describe::Described;
use footlight_draw::Rect;
use footlight_scene::{Cluster, Component, WorldTransform};
use glam::Vec2;

/// A component that [`View2d`](crate::View2d) draws, and that can be [painted](crate::Paint::paint) with no node.
///
/// A game's own needs only this and `#[derive(Describe)]`. It is then sorted, culled, clipped, faded, batched and picked
/// with the engine's. `docs/drawing.md` has an example.
#[expect(unused_variables, reason = "default methods name their arguments for the docs")]
pub trait Drawable: Component + Described {
    /// Of one node's drawables, those with a higher number are drawn later. The engine's are from -11 to -1.
    const ORDER: i32 = 0;

    /// Whether its [`reach`](Self::reach) holds until it is changed, so that one which is still and out of sight can
    /// be passed over.
    const CAN_BE_SCENERY: bool = false;

    /// Draws it as at a node with the transform `world`.
    fn draw(&self, pen: &mut Pen<'_>, world: &WorldTransform);

    /// What it covers in its node's own space. It is `None` while its picture or font loads, and for what the pointer
    /// cannot pick, such as particles. The simulation may call this.
    fn local_bounds(&self) -> Option<Rect> {
        None
    }

    /// Whether the pointer picks it at `point` of its node's own space.
    fn covers(&self, point: Vec2) -> bool {
        self.local_bounds().is_some_and(|bounds| bounds.contains(point))
    }

    /// A box in its node's own space around all that it draws, or `None` if that is not known yet.
    fn reach(&self, pen: &mut Pen<'_>) -> Option<Rect> {
        self.local_bounds()
    }

    /// Draws each node of `clusters`, with the order that `sorting` gives it. A type can do that faster than one by one.
    fn draw_clusters(clusters: &mut [Cluster<'_, Self>], sorting: &YSorting, pen: &mut Pen<'_>) {
        for cluster in clusters {
            for (drawable, at) in cluster.clone() {
                pen.draw_node(drawable, &at.transform, sorting.order(&at));
            }
        }
    }

    /// Lists the systems that every screen runs for this type.
    fn systems(systems: &mut Systems) {}

    /// Runs as each frame begins, with the [caches](Pen#structfield.caches) of every pen.
    fn begin_frame(caches: &mut Caches) {}
}
