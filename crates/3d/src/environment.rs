//! The sky, the haze and the exposure through which a camera sees.

use footlight_core::Handle;
use footlight_describe::Describe;
use footlight_draw::space::{Fog, Pass3, Sky, ToneMap};
use footlight_draw::{Color, Image};
use footlight_scene::{Bundle, write_changed};
use glam::Vec3;
use std::fmt;

/// What surrounds the world, for the [`Camera3`](crate::Camera3) on the same node. The sky lights every
/// solid, and is what metals reflect. A camera without one has the default, a clear day.
///
/// ```
/// # use footlight_3d::*;
/// # use {footlight_scene::*, glam::{Quat, Vec3, vec3}};
/// # use footlight_draw::Color;
/// let glow = Color::hex(0xf0a070);
/// let dusk = Environment::new().sky(Color::hex(0x304070), glow, Color::hex(0x302828)).fog(glow, 20.0, 90.0);
/// ```
#[derive(Clone, PartialEq, Describe)]
#[describe(component, short = Self::new())]
#[non_exhaustive]
#[must_use]
pub struct Environment {
    /// The sky straight up.
    pub zenith: Color,
    /// The sky at the horizon.
    pub horizon: Color,
    /// What is below the horizon.
    pub ground: Color,
    /// Multiplies the sky's light.
    pub brightness: f32,
    /// An equirectangular picture, in place of the three colours. Its middle lies toward -z.
    pub panorama: Option<Handle<Image>>,
    /// A colour to show in place of the sky, which still gives its light. It may be transparent.
    pub background: Option<Color>,
    /// The haze, if any.
    pub fog: Option<Fog>,
    /// Multiplies all light.
    pub exposure: f32,
    /// How light that is brighter than white is shown.
    pub tone_map: ToneMap,
    /// Whether edges are smoothed, where the renderer can.
    pub antialias: bool,
}

impl Environment {
    /// A clear day.
    pub const fn new() -> Self {
        Self {
            zenith: Color::hex(0x6f9bd8),
            horizon: Color::hex(0xd5e2ec),
            ground: Color::hex(0x77716a),
            brightness: 1.0,
            panorama: None,
            background: None,
            fog: None,
            exposure: 1.0,
            tone_map: ToneMap::Neutral,
            antialias: true,
        }
    }

    /// Soft white light on a transparent ground, for showing a model by itself.
    pub fn studio() -> Self {
        let [zenith, horizon, ground] = [0xd8d8d8, 0xb4b4b4, 0x707070].map(Color::hex);
        Self::new().sky(zenith, horizon, ground).background(Color::TRANSPARENT)
    }

    /// This with other colours for the sky.
    pub fn sky(self, zenith: Color, horizon: Color, ground: Color) -> Self {
        Self { zenith, horizon, ground, ..self }
    }

    /// This with another [`brightness`](#structfield.brightness).
    pub fn brightness(self, brightness: f32) -> Self {
        Self { brightness, ..self }
    }

    /// This with a [`panorama`](#structfield.panorama).
    pub fn panorama(self, panorama: Handle<Image>) -> Self {
        Self { panorama: Some(panorama), ..self }
    }

    /// This with a [`background`](#structfield.background).
    pub fn background(self, color: Color) -> Self {
        Self { background: Some(color), ..self }
    }

    /// This with fog of `color`, which begins `start` metres away and hides all from `end`.
    pub fn fog(self, color: Color, start: f32, end: f32) -> Self {
        Self { fog: Some(Fog::new(linear(color), start, end)), ..self }
    }

    /// This with another [`exposure`](#structfield.exposure).
    pub fn exposure(self, exposure: f32) -> Self {
        Self { exposure, ..self }
    }

    /// This with another [`tone_map`](#structfield.tone_map).
    pub fn tone_map(self, tone_map: ToneMap) -> Self {
        Self { tone_map, ..self }
    }

    pub(crate) fn apply(&self, pass3: &mut Pass3) {
        let panorama = self.panorama.as_ref().and_then(|handle| handle.get().ok());
        let light =
            |color| self.brightness * if panorama.is_some() { Vec3::ONE } else { linear(color) };
        pass3.sky = Sky::new(light(self.zenith), light(self.horizon), light(self.ground));
        pass3.sky.panorama = panorama.as_deref().cloned();
        (pass3.background, pass3.fog, pass3.exposure) = (self.background, self.fog, self.exposure);
        (pass3.tone_map, pass3.antialias) = (self.tone_map, self.antialias);
    }
}

/// The light that `color` stands for.
pub(crate) fn linear(color: Color) -> Vec3 {
    Vec3::from_slice(&color.to_linear())
}

impl Default for Environment {
    fn default() -> Self {
        Self::new()
    }
}

impl Bundle for Environment {}

impl fmt::Debug for Environment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Environment({}, {}, {}", self.zenith, self.horizon, self.ground)?;
        write_changed!(f, self, Self::new(), brightness panorama background fog exposure tone_map antialias)
    }
}
