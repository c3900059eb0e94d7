//! Cameras, and the virtual resolution that a game is designed for.

use footlight_scene::Bundle;
use glam::Vec2;

/// Makes its node the centre of what a screen shows. The first enabled one counts. It follows the
/// node's position and rotation, but not its scale.
///
/// A screen with no camera has the world's origin at the top left.
///
/// ```
/// # use footlight_2d::*;
/// # use footlight_scene::*;
/// # let mut scene = Scene::new();
/// # let hero = scene.spawn(Node::new("hero"), ());
/// scene.spawn(Node::new("camera").child_of(hero), Camera::new().zoom(2.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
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
}

impl Camera {
    /// A camera with no zoom, which snaps.
    pub const fn new() -> Self {
        Self { zoom: 1.0, resolution: None, snap: true }
    }

    /// This camera with another [`zoom`](#structfield.zoom).
    pub const fn zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// This camera with a [`resolution`](#structfield.resolution) of its own.
    pub const fn resolution(self, resolution: Resolution) -> Self {
        Self { resolution: Some(resolution), ..self }
    }

    /// This camera with [`snap`](#structfield.snap) on or off.
    pub const fn snap(self, snap: bool) -> Self {
        Self { snap, ..self }
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::new()
    }
}

impl Bundle for Camera {}

/// The size that a game is designed for, and how that fits a window of another.
///
/// As a resource of the game it holds for every screen. With none, one unit is one logical pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Resolution {
    /// Width and height, in world units.
    pub size: Vec2,
    /// How it is scaled.
    pub fit: Fit,
}

impl Resolution {
    /// `width` by `height` world units, fitted as `fit` says.
    pub const fn new(width: u32, height: u32, fit: Fit) -> Self {
        Self { size: Vec2::new(width as f32, height as f32), fit }
    }
}

/// How a [`Resolution`] is scaled to the window. None of them stretches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fit {
    /// As large as fits, with black bars on two sides.
    Letterbox,
    /// As large as fits, showing more of the world where the bars would be.
    Expand,
    /// By the largest whole number that fits, with bars around, as pixel art wants. In a window
    /// smaller than the resolution it shrinks as `Letterbox` does.
    Whole,
}
