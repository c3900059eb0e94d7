//! Filled rectangles.

use crate::drawable::Drawable;
use crate::pen::Pen;
use footlight_describe::Describe;
use footlight_draw::{Blend, Color, Filter, Quad, Rect};
use footlight_scene::{Bundle, WorldTransform};
use glam::Vec2;
use std::fmt;

/// Draws a rectangle of one colour at its node.
///
/// ```
/// # use footlight_2d::*;
/// # use footlight_draw::*;
/// let health_bar = Rectangle::new(12.0, 2.0, Color::RED).anchor(0.0, 0.5);
/// ```
#[derive(Clone, PartialEq, Describe)]
#[describe(component, drawable, short = Self::new(0.0, 0.0, Color::WHITE))]
#[non_exhaustive]
#[must_use]
pub struct Rectangle {
    /// Width and height.
    pub size: Vec2,
    /// Its colour.
    pub color: Color,
    /// The point that is at the node's origin, from (0, 0) at top left to (1, 1) at bottom right.
    pub anchor: Vec2,
    /// How it is combined with what is behind it.
    pub blend: Blend,
}

impl Rectangle {
    /// A centred rectangle.
    pub const fn new(width: f32, height: f32, color: Color) -> Self {
        Self {
            size: Vec2::new(width, height),
            color,
            anchor: Vec2::splat(0.5),
            blend: Blend::Normal,
        }
    }

    /// This rectangle with another [`anchor`](#structfield.anchor).
    pub const fn anchor(self, x: f32, y: f32) -> Self {
        Self { anchor: Vec2::new(x, y), ..self }
    }

    /// This rectangle with another [`blend`](#structfield.blend).
    pub const fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }
}

impl Drawable for Rectangle {
    const ORDER: i32 = -7;
    const CAN_BE_SCENERY: bool = true;

    #[inline]
    fn draw(&self, pen: &mut Pen<'_>, world: &WorldTransform) {
        let (origin, x_axis, y_axis) =
            pen.projection.place(world, true).parallelogram(self.size, self.anchor);
        let quad = Quad { origin, x_axis, y_axis, ..Quad::solid(Rect::default(), self.color) };
        pen.ink.push(pen.list, quad, Filter::Nearest, self.blend);
    }

    fn local_bounds(&self) -> Option<Rect> {
        let min = -self.size * self.anchor;
        Some(Rect { min, max: min + self.size })
    }
}

impl Bundle for Rectangle {}

impl fmt::Debug for Rectangle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rectangle({}x{}, {}", self.size.x, self.size.y, self.color)?;
        footlight_scene::write_changed!(f, self, Self::new(0.0, 0.0, self.color), anchor blend)
    }
}
