//! The light that lamps give to matte surfaces, and how bright light is shown.

use super::vector::{Triple, splat, within};
use fearless_simd::prelude::*;
use footlight_draw::space::{Bounds, Lamp, LampKind, ToneMap};
use glam::Vec3;
use std::f32::consts::FRAC_1_PI;

/// A lamp, placed from the camera.
pub struct Beam {
    /// The brightness of a white surface that faces it from a metre away.
    pub power: Vec3,
    /// Against the way that it shines.
    pub toward: Vec3,
    /// `None` for a sun.
    position: Option<Vec3>,
    range: f32,
    /// Its strength is the cosine of the angle from its axis times the first, plus the second.
    cone: [f32; 2],
    /// How far from the camera it casts shadows.
    pub shadows: f32,
}

impl Beam {
    /// `lamp`, for a camera at `eye`, or `None` if it gives no light that can be reckoned.
    pub fn new(lamp: &Lamp, eye: Vec3) -> Option<Self> {
        let mut beam = Self {
            power: lamp.power * FRAC_1_PI,
            toward: -lamp.direction,
            position: Some(lamp.position - eye),
            range: lamp.range,
            cone: [0.0, 1.0],
            shadows: 0.0,
        };
        match lamp.kind {
            LampKind::Sun { shadows } => (beam.position, beam.shadows) = (None, shadows),
            LampKind::Spot { inner, outer } => {
                let scale = (libm::cosf(inner) - libm::cosf(outer)).max(0.001).recip();
                beam.cone = [scale, -libm::cosf(outer) * scale];
            }
            _ => beam.toward = Vec3::ZERO,
        }
        (beam.power.is_finite() && (beam.position.is_none() || beam.range > 0.0)).then_some(beam)
    }

    pub fn is_sun(&self) -> bool {
        self.position.is_none()
    }

    /// Whether it surely gives no light to anything in `bounds`.
    #[inline(always)]
    pub fn misses(&self, bounds: Bounds) -> bool {
        self.position.is_some_and(|position| {
            (position.min(bounds.max).max(bounds.min) - position).length() > self.range * 1.001
        })
    }

    /// The share of its power that falls on a surface at `offset` from the camera.
    #[inline(always)]
    pub fn on<S: Simd>(&self, simd: S, offset: Triple<S>, normal: Triple<S>) -> S::f32s {
        let axis = Triple::splat(simd, self.toward);
        let Some(position) = self.position else {
            return within(simd, normal.dot(axis), 0.0, 1.0);
        };
        let way = Triple::splat(simd, position) - offset;
        let square = way.dot(way);
        let nearness = (square + 1e-8).sqrt().recip();
        let spent = square * (self.range * self.range).recip();
        let left = within(simd, -spent * spent + 1.0, 0.0, 1.0);
        let cone = within(simd, way.dot(axis) * nearness * self.cone[0] + self.cone[1], 0.0, 1.0);
        let share = way.dot(normal) * (nearness * nearness * nearness) * (left * cone * cone);
        within(simd, share, 0.0, 1e8)
    }
}

/// `light` as it is shown, from 0 to 1.
#[inline(always)]
pub fn tone_mapped<S: Simd>(simd: S, light: Triple<S>, curve: ToneMap) -> Triple<S> {
    let light = light.within(simd, 0.0, 1e6);
    let Triple(r, g, b) = light;
    let shown = match curve {
        ToneMap::Neutral => {
            const KNEE: f32 = 0.76;
            let least = r.min(g).min(b).min(0.08);
            let sheen = least - least * least * 6.25;
            let light = light - Triple(sheen, sheen, sheen);
            let peak = r.max(g).max(b) - sheen;
            let bright = peak.simd_gt(KNEE);
            if bright.any_true() {
                let room = 1.0 - KNEE;
                let shown = splat(simd, -room * room) / (peak + (room - KNEE)) + 1.0;
                let kept = ((peak - shown) * 0.15 + 1.0).recip();
                let white = bright.select(shown - shown * kept, splat(simd, 0.0));
                light.times(bright.select(shown / peak * kept, splat(simd, 1.0)))
                    + Triple(white, white, white)
            } else {
                light
            }
        }
        ToneMap::Filmic => Triple(filmic::<S>(r), filmic::<S>(g), filmic::<S>(b)),
        _ => light,
    };
    shown.within(simd, 0.0, 1.0)
}

#[inline(always)]
fn filmic<S: Simd>(light: S::f32s) -> S::f32s {
    // The fit has an exposure of its own, which this undoes.
    let light = light * 0.6;
    light * (light * 2.51 + 0.03) / (light * (light * 2.43 + 0.59) + 0.14)
}
