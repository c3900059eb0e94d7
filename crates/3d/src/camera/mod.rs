//! 3D cameras: what a screen shows, and where.

use footlight_2d::Layers;
use footlight_2d::write_changed;
use footlight_core::Handle;
use footlight_draw::space::Projection;
use footlight_draw::{Image, Rect};
use footlight_scene::Bundle;
use std::fmt;

/// Shows the screen's 3D world from its node, looking the way that the node faces. The node's scale does
/// not count.
///
/// Every enabled camera draws, under the screen's 2D nodes: those with a
/// [`target`](#structfield.target) first, and then by z and tree order.
///
/// ```
/// # use footlight_3d::prelude::*;
/// # use footlight_scene::*;
/// # let mut scene = Scene::new();
/// let place = Transform3::at(0.0, 2.0, 6.0).looking_at(Vec3::ZERO);
/// scene.spawn(Node::new("camera"), (place, Camera3::new()));
/// ```
#[derive(Clone, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Camera3 {
    /// What it takes in.
    pub projection: Projection,
    /// The part of the picture that it fills, from (0, 0) at top left to (1, 1) at bottom right.
    pub viewport: Rect,
    /// It shows the solids, and is lit by the lights, that are on any of these.
    pub layers: Layers,
    /// An [`Image::target`] to draw into, in place of the window.
    pub target: Option<Handle<Image>>,
}

impl Camera3 {
    /// A perspective camera that takes in 45° from top to bottom, from 10 cm to 1 km away.
    pub fn new() -> Self {
        let viewport = Rect::new(0.0, 0.0, 1.0, 1.0);
        Self { projection: Projection::default(), viewport, layers: Layers::ALL, target: None }
    }

    /// A perspective camera that takes in `fov` radians from top to bottom.
    pub fn perspective(fov: f32) -> Self {
        Self { projection: Projection::Perspective { fov, near: 0.1, far: 1000.0 }, ..Self::new() }
    }

    /// A camera with no perspective, which takes in `height` metres from top to bottom.
    pub fn orthographic(height: f32) -> Self {
        let projection = Projection::Orthographic { height, near: 0.0, far: 1000.0 };
        Self { projection, ..Self::new() }
    }

    /// This, showing only what is from `near` to `far` metres in front of it.
    pub fn range(mut self, near: f32, far: f32) -> Self {
        if let Projection::Perspective { near: from, far: to, .. }
        | Projection::Orthographic { near: from, far: to, .. } = &mut self.projection
        {
            (*from, *to) = (near, far);
        }
        self
    }

    /// This with another [`viewport`](#structfield.viewport).
    pub fn viewport(self, viewport: Rect) -> Self {
        Self { viewport, ..self }
    }

    /// This with another [`layers`](#structfield.layers).
    pub fn layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// This with another [`target`](#structfield.target).
    pub fn target(self, target: Handle<Image>) -> Self {
        Self { target: Some(target), ..self }
    }
}

impl Default for Camera3 {
    fn default() -> Self {
        Self::new()
    }
}

impl Bundle for Camera3 {}

impl fmt::Debug for Camera3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Camera3({:?}", self.projection)?;
        write_changed!(f, self, Self::new(), viewport layers target)
    }
}
