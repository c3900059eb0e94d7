//! Drawing directly, with no nodes.

use crate::pen::Pen;
use crate::{Drawable, Project};
use footlight_core::Canvas;
use footlight_scene::Transform;

/// Lets a screen's `draw`, or a view, draw what nodes can. It is in the screen's world, through its
/// first camera, over all that is drawn so far.
///
/// ```
/// # use footlight_2d::*;
/// # use footlight_core::*;
/// # use footlight_scene::*;
/// # use footlight_draw::Color;
/// fn show_frame_rate(canvas: &mut Canvas) {
///     let bar = Rectangle::new(canvas.stats.frame_rate, 4.0, Color::GREEN).anchor(0.0, 0.0);
///     canvas.paint(&bar, Transform::at(4.0, 4.0));
/// }
/// ```
pub trait Paint: footlight_core::Sealed {
    /// Draws `drawable` as a root node with the transform `at` would.
    fn paint(&mut self, drawable: &impl Drawable, at: Transform);
}

impl Paint for Canvas<'_> {
    fn paint(&mut self, drawable: &impl Drawable, at: Transform) {
        let projection = self.projection();
        let mut pen = Pen::new(self, projection, 0);
        pen.draw_node(drawable, &at.into(), 0);
        pen.finish();
    }
}
