//! Components that change how a node and all its descendants are drawn.

use footlight_scene::Bundle;
use glam::Vec2;

/// Fades its node and all below it, from 0 for unseen to 1. Opacities multiply down the tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opacity(pub f32);

impl Bundle for Opacity {}

/// Makes its node and all below it seem nearer or further, by scrolling at another rate than the
/// world. Only the drawing moves. A `Parallax` further down the tree takes the place of this one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Parallax {
    /// The rate along each axis: 1 is that of the world, and 0 stays with the camera.
    pub factor: Vec2,
    /// Where the centre of the view is, in this node's parent's space, when the node is drawn at
    /// its own place.
    pub origin: Vec2,
}

impl Parallax {
    /// Scrolling at `x` and `y` times the rate of the world.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { factor: Vec2::new(x, y), origin: Vec2::ZERO }
    }

    /// This parallax with another [`origin`](#structfield.origin).
    pub const fn origin(self, origin: Vec2) -> Self {
        Self { origin, ..self }
    }
}

impl Bundle for Parallax {}
