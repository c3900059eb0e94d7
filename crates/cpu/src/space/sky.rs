//! The sky: as a background, and as the light that falls from it on matte surfaces.

use super::mipmaps::Mipmaps;
use super::vector::{Triple, polynomial, splat, within};
use crate::simd::{lanes, ramp};
use fearless_simd::prelude::*;
use footlight_draw::space::{Sampler, Sky, Wrap};
use glam::Vec3;
use std::f32::consts::TAU;

#[derive(Clone, Copy)]
pub struct Dome<'a> {
    pub sky: &'a Sky,
    pub panorama: Option<&'a Mipmaps>,
}

impl Dome<'_> {
    /// The light from `direction`, which is of length 1, in pixels that are `angle` radians wide.
    #[inline(always)]
    pub fn light<S: Simd>(&self, simd: S, direction: Triple<S>, angle: f32) -> Triple<S> {
        // This is `Sky::gradient`.
        let (Triple(x, y, z), sky) = (direction, self.sky);
        let below = y.simd_lt(0.0);
        let rest = within(simd, below.select(y * 4.0, -y) + 1.0, 0.0, 1.0);
        let ground = below.select(splat(simd, 1.0), splat(simd, 0.0));
        let color = Triple::splat(simd, sky.zenith)
            .mix(Triple::splat(simd, sky.ground), ground)
            .mix(Triple::splat(simd, sky.horizon), rest * rest * rest);
        let Some(panorama) = self.panorama else { return color };
        let mut sampler = Sampler::default();
        sampler.wrap[1] = Wrap::Clamp;
        let u = half_turns(simd, x, -z) * 0.5 + 0.5;
        let v = half_turns(simd, (x * x + z * z).sqrt(), y);
        let texels = panorama.size.x as f32 * angle / TAU;
        let texels = panorama.sample(simd, &sampler, [u, v], splat(simd, texels * texels));
        color * panorama.light(simd, texels).0
    }
}

/// The angle of the point at `x` and `y`, from -1 to 1.
#[inline(always)]
fn half_turns<S: Simd>(simd: S, y: S::f32s, x: S::f32s) -> S::f32s {
    const FIT: [f32; 5] = [0.318_267_3, -0.105_139_2, 0.057_346_17, -0.027_105_62, 0.006_634_957];
    let steep = y.abs().simd_gt(x.abs());
    let slope = within(simd, steep.select(x / y, y / x).abs(), 0.0, 1.0);
    let angle = polynomial(simd, slope * slope, FIT) * slope;
    let angle = steep.select(-angle + 0.5, angle);
    let angle = x.simd_lt(0.0).select(-angle + 1.0, angle);
    y.simd_lt(0.0).select(-angle, angle)
}

/// The brightness of a white matte surface under a sky, in nine spherical harmonics of its normal.
pub struct Ambient {
    terms: [Vec3; 9],
    /// The rest are zero. Three are enough for a sky that is the same all around.
    len: usize,
}

/// The sky is sampled in this many rings of equal area, each at this many points.
const SAMPLES: usize = 32;

/// The mean square of the rings' heights. It stands for a third, so that an even sky gives even light.
const THIRD: f32 = (1.0 - 1.0 / (SAMPLES * SAMPLES) as f32) / 3.0;

impl Ambient {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, dome: Dome) -> Self {
        // Each harmonic's scale, squared, times the share of it that a matte surface passes.
        const WEIGHTS: [f32; 9] = [1.0, 2.0, 45.0 / 16.0, 2.0, 2.0, 3.75, 3.75, 3.75, 15.0 / 16.0];
        let around: [(f32, f32); SAMPLES] =
            std::array::from_fn(|step| libm::sincosf(step as f32 * (TAU / SAMPLES as f32)));
        let (len, around) =
            if dome.panorama.is_some() { (9, &around[..]) } else { (3, &around[..1]) };
        let mut terms = [Vec3::ZERO; 9];
        for &(sin, cos) in around {
            for first in (0..SAMPLES).step_by(lanes::<S>()) {
                let y = (ramp(simd) + (first as f32 + 0.5)) * (2.0 / SAMPLES as f32) - 1.0;
                let radius = (-y * y + 1.0).sqrt();
                let direction = Triple::<S>(radius * sin, y, radius * cos);
                let light = dome.light(simd, direction, TAU / SAMPLES as f32);
                for (term, harmonic) in terms[..len].iter_mut().zip(harmonics(simd, direction)) {
                    let Triple(r, g, b) = light.times(harmonic);
                    // Lane by lane, so that every SIMD level adds in the same order.
                    for lane in 0..lanes::<S>() {
                        *term += Vec3::new(r[lane], g[lane], b[lane]);
                    }
                }
            }
        }
        for (term, weight) in terms.iter_mut().zip(WEIGHTS) {
            *term *= weight / (SAMPLES * around.len()) as f32;
        }
        Self { terms, len }
    }

    #[inline(always)]
    pub fn on<S: Simd>(&self, simd: S, normal: Triple<S>) -> Triple<S> {
        let (harmonics, mut sum) = (harmonics(simd, normal), Triple::splat(simd, self.terms[0]));
        for (&term, harmonic) in self.terms[1..3].iter().zip(&harmonics[1..]) {
            sum = sum + Triple::splat(simd, term).times(*harmonic);
        }
        if self.len > 3 {
            for (&term, harmonic) in self.terms[3..].iter().zip(&harmonics[3..]) {
                sum = sum + Triple::splat(simd, term).times(*harmonic);
            }
        }
        sum.within(simd, 0.0, f32::MAX)
    }
}

#[inline(always)]
fn harmonics<S: Simd>(simd: S, Triple(x, y, z): Triple<S>) -> [S::f32s; 9] {
    [splat(simd, 1.0), y, y * y - THIRD, x, z, x * y, y * z, z * x, x * x - z * z]
}
