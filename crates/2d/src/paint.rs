//! Drawing directly, with no nodes.

use crate::view::Pen;
use crate::{Rectangle, Sprite, Text};
use footlight_core::Canvas;
use footlight_scene::{Transform, WorldTransform};

/// Lets a screen's `draw`, or a view, draw what nodes can. It is in the screen's world, through its
/// camera, over all that is drawn so far.
///
/// ```
/// # use footlight_2d::*;
/// # use footlight_core::*;
/// # use footlight_scene::*;
/// # use glam::Vec2;
/// fn show_frame_rate(canvas: &mut Canvas) {
///     let label = Text::new(format!("{:.0} fps", canvas.stats.frame_rate)).anchor(0.0, 0.0);
///     canvas.text(&label, Transform::at(Vec2::new(4.0, 4.0)));
/// }
/// ```
pub trait Paint {
    /// Draws `sprite` as a root node with the transform `at` would.
    fn sprite(&mut self, sprite: &Sprite, at: Transform);

    /// Draws `rectangle` likewise.
    fn rectangle(&mut self, rectangle: &Rectangle, at: Transform);

    /// Draws `text` likewise.
    fn text(&mut self, text: &Text, at: Transform);
}

impl Paint for Canvas<'_> {
    fn sprite(&mut self, sprite: &Sprite, at: Transform) {
        paint(self, at, |pen, world| pen.sprite(sprite, world, 0));
    }

    fn rectangle(&mut self, rectangle: &Rectangle, at: Transform) {
        paint(self, at, |pen, world| pen.rectangle(rectangle, world, 0));
    }

    fn text(&mut self, text: &Text, at: Transform) {
        paint(self, at, |pen, world| pen.text(text, world, 0));
    }
}

fn paint(canvas: &mut Canvas<'_>, at: Transform, draw: impl FnOnce(&mut Pen<'_>, &WorldTransform)) {
    let mut pen = Pen::direct(canvas);
    draw(&mut pen, &at.into());
    pen.finish();
}
