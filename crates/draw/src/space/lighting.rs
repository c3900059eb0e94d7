//! The light in a 3D pass. Its units are glTF's: a white matte surface that faces a sun of π lux, or lies
//! under a sky of 1, has a brightness of 1.

use crate::Image;
use footlight_describe::Describe;
use glam::Vec3;

/// A light, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    /// How its light spreads.
    pub kind: LampKind,
    /// Its colour times its intensity: lux for a sun, and otherwise candelas.
    pub power: Vec3,
    /// Where it is. A sun is nowhere.
    pub position: Vec3,
    /// The way that it shines, of length 1. A point shines every way.
    pub direction: Vec3,
    /// Light falls with the square of the distance `d`, times `clamp(1 - (d / range)⁴, 0, 1)`. It may be
    /// infinite.
    pub range: f32,
}

impl Lamp {
    /// A lamp at the origin that shines down, with no limit to its range.
    pub fn new(kind: LampKind, power: Vec3) -> Self {
        Self { kind, power, position: Vec3::ZERO, direction: Vec3::NEG_Y, range: f32::INFINITY }
    }
}

/// How a lamp's light spreads.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub enum LampKind {
    /// In parallel rays.
    Sun {
        /// How far from the camera it casts shadows, or 0 for none. Only one sun in a 3D pass casts them.
        shadows: f32,
    },
    /// Every way.
    Point,
    /// In a cone. It fades between the two angles from its axis, as in glTF.
    Spot {
        /// Radians within which it is at full strength.
        inner: f32,
        /// Radians beyond which it is dark.
        outer: f32,
    },
}

/// The light that comes from all around, and that metals reflect.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sky {
    /// From straight up.
    pub zenith: Vec3,
    /// From the horizon.
    pub horizon: Vec3,
    /// From below.
    pub ground: Vec3,
    /// An equirectangular sRGB picture that multiplies those colours. Its middle lies toward -z, and x
    /// rises to the right of that.
    pub panorama: Option<Image>,
}

impl Sky {
    /// A sky that blends three colours.
    pub fn new(zenith: Vec3, horizon: Vec3, ground: Vec3) -> Self {
        Self { zenith, horizon, ground, panorama: None }
    }

    /// The blend of its three colours in a direction of length 1 whose height is `y`.
    pub fn gradient(&self, y: f32) -> Vec3 {
        let (pole, rest) =
            if y < 0.0 { (self.ground, 1.0 + 4.0 * y) } else { (self.zenith, 1.0 - y) };
        let rest = rest.clamp(0.0, 1.0);
        pole.lerp(self.horizon, rest * rest * rest)
    }
}

/// Haze that hides what is far from the camera. It is mixed in after tone mapping, so that it can match
/// a background exactly.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[describe(value)]
#[non_exhaustive]
pub struct Fog {
    /// What is seen in the end.
    pub color: Vec3,
    /// The distance at which it begins. It thickens along a smoothstep.
    pub start: f32,
    /// The distance at which it hides everything.
    pub end: f32,
}

impl Fog {
    /// Fog of `color`, from `start` to `end`.
    pub fn new(color: Vec3, start: f32, end: f32) -> Self {
        Self { color, start, end }
    }
}

/// How light that is brighter than white is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default, Describe)]
#[non_exhaustive]
pub enum ToneMap {
    /// Each channel is cut at 1.
    Clip,
    /// Khronos PBR Neutral: colours stay true, and highlights roll off to white.
    #[default]
    Neutral,
    /// Narkowicz's fit of the ACES curve, which has more contrast.
    Filmic,
}
