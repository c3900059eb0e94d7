//! Numbers on their way to rapier, which has a glam of its own and must never see a bad one.

use glam::{Affine2, Vec2};
use rapier2d::math::{Pose, Rotation, Vector};
use std::f32::consts::{FRAC_PI_2, PI};

/// The farthest from the origin that anything can be put, and the largest size or speed.
pub(crate) const LARGEST: f32 = 1e7;
/// The smallest size of a shape.
pub(crate) const SMALLEST: f32 = 0.01;

#[inline]
pub(crate) fn raw(vector: Vec2) -> Vector {
    Vector::new(vector.x, vector.y)
}

#[inline]
pub(crate) fn ours(vector: Vector) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

/// `value` kept from `min` to `max`, with 0 in place of NaN.
#[inline]
pub(crate) fn within(value: f32, min: f32, max: f32) -> f32 {
    (if value.is_nan() { 0.0 } else { value }).clamp(min, max)
}

/// `vector` with neither part beyond `most`, and 0 in place of NaN.
#[inline]
pub(crate) fn tamed(vector: Vec2, most: f32) -> Vec2 {
    vector.map(|part| within(part, -most, most))
}

#[inline]
pub(crate) fn is_near(point: Vec2) -> bool {
    point.abs().cmple(Vec2::splat(LARGEST)).all()
}

/// The angle of `way`, to within 4e-7. Every turning body needs one on every tick, and `libm`'s
/// branches cost more than all of this. It too is the same on every machine.
#[inline]
pub(crate) fn angle_of(way: Vec2) -> f32 {
    // Abramowitz and Stegun's 4.4.49, for the arctangent from 0 to 1.
    const TERMS: [f32; 9] = [
        0.002_866_225_7,
        -0.016_165_737,
        0.042_909_615,
        -0.075_289_64,
        0.106_562_64,
        -0.142_089,
        0.199_935_51,
        -0.333_331_46,
        1.0,
    ];
    let (x, y) = (way.x.abs(), way.y.abs());
    let ratio = x.min(y) / x.max(y);
    let angle = ratio * TERMS.iter().fold(0.0, |sum, term| sum * (ratio * ratio) + term);
    // Each of these reflects it, or leaves it, without a branch.
    let angle = f32::from(y > x) * FRAC_PI_2 + angle.copysign(x - y);
    let angle = f32::from(way.x.is_sign_negative()) * PI + angle.copysign(way.x);
    angle.copysign(way.y) + 0.0
}

/// A transform as a rigid pose and a scale. Skew is dropped.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub pose: Pose,
    /// Its y is positive. Mirroring shows in x, so facing the other way does not turn a body.
    pub scale: Vec2,
}

impl Place {
    /// `None` if `transform` has no area, or is out of range.
    pub fn of(transform: Affine2) -> Option<Self> {
        let down = transform.y_axis.try_normalize()?;
        let right = -down.perp();
        let scale = Vec2::new(transform.x_axis.dot(right), transform.y_axis.length());
        let rotation = Rotation::from_cos_sin_unchecked(right.x, right.y + 0.0);
        let sound = is_near(transform.translation) && is_near(scale) && scale.x != 0.0;
        sound.then(|| Self { pose: Pose::from_parts(raw(transform.translation), rotation), scale })
    }

    /// Whether `scale` differs from this one's by no more than turning a node can make it.
    pub fn has_scale(&self, scale: Vec2) -> bool {
        (self.scale - scale).abs().cmple(scale.abs() * 1e-5).all()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn angles_are_as_close_as_promised() {
        let ways = (0..100_000).map(|step| Vec2::from_angle(step as f32 * 1e-4));
        for way in ways.chain([Vec2::X, Vec2::NEG_X, -Vec2::Y, Vec2::Y, Vec2::ONE, -Vec2::ONE]) {
            let exact = libm::atan2(way.y.into(), way.x.into());
            assert!((f64::from(angle_of(way)) - exact).abs() < 4e-7, "{way}");
        }
    }
}
