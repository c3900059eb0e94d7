//! Suns, bulbs and spotlights.

use footlight_describe::Describe;
use footlight_draw::Color;
use footlight_draw::space::LampKind;
use footlight_scene::{Bundle, write_changed};
use std::fmt;

/// Lights the solids around it. It shines the way that its node faces, and is off while that is hidden.
///
/// ```
/// # use footlight_3d::*;
/// # use {footlight_scene::*, glam::{Quat, Vec3, vec3}};
/// # use footlight_scene::*;
/// # let mut scene = Scene::new();
/// scene.spawn(Node::new("sun"), (Transform3::at(2.0, 4.0, 3.0).looking_at(Vec3::ZERO), Light::sun()));
/// ```
#[derive(Clone, Copy, PartialEq, Describe)]
#[describe(component, short = Self::point())]
#[non_exhaustive]
#[must_use]
pub struct Light {
    /// How its light spreads.
    pub kind: LampKind,
    /// Its colour.
    pub color: Color,
    /// Lux for a sun, and otherwise candelas. A white surface looks white in π lux, which π candelas give
    /// at a metre.
    #[describe(range = 0.0..)]
    pub intensity: f32,
    /// How far a point or a spot reaches. It may be infinite.
    pub range: f32,
}

impl Light {
    /// Parallel rays of 2.8 lux, a little warm, which cast shadows within 60 metres of the camera.
    pub const fn sun() -> Self {
        Self::new(LampKind::Sun { shadows: 60.0 }, 2.8).color(Color::hex(0xfff0d8))
    }

    /// A bulb of 20 candelas.
    pub const fn point() -> Self {
        Self::new(LampKind::Point, 20.0)
    }

    /// A cone of 60 candelas, which fades between `inner` and `outer` radians from its axis.
    pub const fn spot(inner: f32, outer: f32) -> Self {
        Self::new(LampKind::Spot { inner, outer }, 60.0)
    }

    const fn new(kind: LampKind, intensity: f32) -> Self {
        Self { kind, color: Color::WHITE, intensity, range: f32::INFINITY }
    }

    /// This with another [`color`](#structfield.color).
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// This with another [`intensity`](#structfield.intensity).
    pub const fn intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// This with another [`range`](#structfield.range).
    pub const fn range(self, range: f32) -> Self {
        Self { range, ..self }
    }

    /// This, casting shadows within `distance` of the camera, or none for 0. Less is sharper. Only a sun
    /// casts shadows.
    pub const fn shadows(mut self, distance: f32) -> Self {
        if let LampKind::Sun { shadows } = &mut self.kind {
            *shadows = distance;
        }
        self
    }
}

impl Bundle for Light {}

impl fmt::Debug for Light {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Light({:?}, intensity={}", self.kind, self.intensity)?;
        write_changed!(f, self, Self::point(), color range)
    }
}
