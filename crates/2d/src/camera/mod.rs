//! Cameras: what a screen shows, and where.

mod camera_view;
mod follow;
pub(crate) mod projection;
mod resolution;

pub(crate) use camera_view::{CameraView, Stage};
pub use follow::Follow;
pub use projection::{Project, Projection};
pub use resolution::{Fit, Resolution};

use crate::Material;
use footlight_core::EachNode;
use footlight_core::{Context, Handle, Systems};
use footlight_describe::Describe;
use footlight_draw::{Color, Image, Rect};
use footlight_scene::Bundle;
use footlight_scene::Layers;
use glam::Vec2;
use std::fmt;

/// Makes its node the centre of a view of the screen. It follows the node's position and rotation,
/// but not its scale.
///
/// Every enabled camera draws: those with a [`target`](#structfield.target) first, and then by z and
/// tree order. A screen with no camera on the window has the world's origin at the top left.
///
/// ```
/// # use footlight_2d::*;
/// # use footlight_scene::*;
/// # let mut scene = Scene::new();
/// # let hero = scene.spawn(Node::new("hero"), ());
/// scene.spawn(Node::new("camera").child_of(hero), Camera::new().zoom(2.0));
/// ```
#[derive(Clone, PartialEq, Describe)]
#[describe(component, short = Self::new())]
#[non_exhaustive]
#[must_use]
pub struct Camera {
    /// How much larger than usual things look.
    pub zoom: f32,
    /// Overrides the game's [`Resolution`] for this screen.
    pub resolution: Option<Resolution>,
    /// Keeps the view, and at whole-number scales also nearest-filtered sprites, on the window's
    /// pixels, so that pixel art does not shimmer. Turn it off for slow pans over smooth art.
    pub snap: bool,
    /// Draws at the [`Resolution`] itself and enlarges the result, so that everything, even what is
    /// turned or smooth, is made of the same large pixels.
    pub pixel_perfect: bool,
    /// A part of the world that the view stays inside, however it is turned or zoomed. If the view is the
    /// larger, it is centred.
    pub bounds: Option<Rect>,
    /// The part of the picture that it fills, from (0, 0) at top left to (1, 1) at bottom right.
    pub viewport: Rect,
    /// It shows the nodes that are on any of these.
    pub layers: Layers,
    /// What its viewport is first filled with.
    pub background: Option<Color>,
    /// An [`Image::target`] to draw into, in place of the window.
    pub target: Option<Handle<Image>>,
    /// Materials that its whole picture goes through, in order.
    pub effects: Vec<Material>,
    shake: Shake,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Describe)]
#[describe(short = Self::default())]
struct Shake {
    strength: f32,
    /// How much strength is lost in a second.
    decay: f32,
    offset: Vec2,
}

impl Camera {
    /// A camera with no zoom, which snaps and shows everything in all of the picture.
    pub fn new() -> Self {
        Self {
            zoom: 1.0,
            resolution: None,
            snap: true,
            pixel_perfect: false,
            bounds: None,
            viewport: Rect::new(0.0, 0.0, 1.0, 1.0),
            layers: Layers::ALL,
            background: None,
            target: None,
            effects: Vec::new(),
            shake: Shake::default(),
        }
    }

    /// This with another [`zoom`](#structfield.zoom).
    pub fn zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// This with another [`resolution`](#structfield.resolution).
    pub fn resolution(self, resolution: Resolution) -> Self {
        Self { resolution: Some(resolution), ..self }
    }

    /// This with another [`snap`](#structfield.snap).
    pub fn snap(self, snap: bool) -> Self {
        Self { snap, ..self }
    }

    /// This with another [`pixel_perfect`](#structfield.pixel_perfect).
    pub fn pixel_perfect(self, pixel_perfect: bool) -> Self {
        Self { pixel_perfect, ..self }
    }

    /// This with another [`bounds`](#structfield.bounds).
    pub fn bounds(self, bounds: Rect) -> Self {
        Self { bounds: Some(bounds), ..self }
    }

    /// This with another [`viewport`](#structfield.viewport).
    pub fn viewport(self, viewport: Rect) -> Self {
        Self { viewport, ..self }
    }

    /// This with another [`layers`](#structfield.layers).
    pub fn layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// This with another [`background`](#structfield.background).
    pub fn background(self, background: Color) -> Self {
        Self { background: Some(background), ..self }
    }

    /// This with another [`target`](#structfield.target).
    pub fn target(self, target: Handle<Image>) -> Self {
        Self { target: Some(target), ..self }
    }

    /// This with one more of the [`effects`](#structfield.effects).
    pub fn effect(mut self, effect: Material) -> Self {
        self.effects.push(effect);
        self
    }

    /// Shakes the view by up to `strength` units, dying away over `seconds`. The node does not move,
    /// and a stronger shake that is under way goes on.
    pub fn shake(&mut self, strength: f32, seconds: f32) {
        if strength >= self.shake.strength && seconds > 0.0 && strength.is_finite() {
            self.shake = Shake { strength, decay: strength / seconds, ..self.shake };
        }
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::new()
    }
}

impl Bundle for Camera {}

impl fmt::Debug for Camera {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Camera(zoom={}", self.zoom)?;
        footlight_scene::write_changed!(f, self, Self::new(), resolution snap pixel_perfect bounds viewport layers background target effects shake)
    }
}

pub(crate) fn systems(systems: &mut Systems) {
    systems.add(EachNode::new::<Follow>(follow::follow_targets)).add(shake_cameras);
}

fn shake_cameras(cx: &mut Context<'_>) {
    for Camera { shake, .. } in cx.scene.query::<&mut Camera>() {
        *shake = if shake.strength > 0.0 {
            let mut jolt = || cx.cosmetic_rng.range(-1.0..1.0) * shake.strength;
            let offset = Vec2::new(jolt(), jolt());
            Shake { strength: shake.strength - shake.decay * cx.time.dt, offset, ..*shake }
        } else {
            Shake::default()
        };
    }
}
