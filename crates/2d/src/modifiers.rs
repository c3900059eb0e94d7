//! Components that change how a node and all its descendants are drawn.

use footlight_describe::Describe;
use footlight_draw::Rect;
use footlight_scene::Bundle;
use glam::Vec2;

/// Fixes its node and all below it to the window, over all that the screen's cameras show and outside
/// their effects. The origin is the top left corner inside any bars. Modifiers above it do not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Describe)]
#[describe(component, short = Self::default())]
#[non_exhaustive]
pub struct Overlay {
    /// The window's pixels to a unit, or `None` for what the [`Resolution`](crate::Resolution) gives.
    pub scale: Option<f32>,
}

impl Overlay {
    /// An overlay with `scale` of the window's pixels to a unit.
    pub const fn scaled(scale: f32) -> Self {
        Self { scale: Some(scale) }
    }
}

impl Bundle for Overlay {}

/// Makes its node and all below it seem nearer or further, by scrolling at another rate than the
/// world. Only the drawing moves. A `Parallax` further down the tree takes the place of this one.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[describe(component, short = Self::new(1.0, 1.0))]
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

/// Lets its node and all below it show only inside this part of the node's space. If the node is
/// turned, that is the upright box around it. Clips intersect down the tree.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[describe(component)]
pub struct Clip(pub Rect);

impl Bundle for Clip {}

/// Draws its node's children from the top of the world to the bottom, each with all below it, in place
/// of tree order. z still comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Describe)]
#[describe(component)]
pub struct YSort;

impl Bundle for YSort {}
