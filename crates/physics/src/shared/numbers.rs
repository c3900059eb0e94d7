//! Numbers on their way to rapier, which has a glam of its own and must never see a bad one.

use super::*;
#[inline]
pub(crate) fn raw(vector: Vector) -> rapier::math::Vector {
    vector.to_array().into()
}

#[inline]
pub(crate) fn ours(vector: rapier::math::Vector) -> Vector {
    vector.to_array().into()
}

/// `value` kept from `min` to `max`, with 0 in place of NaN.
#[inline]
pub(crate) fn within(value: f32, min: f32, max: f32) -> f32 {
    (if value.is_nan() { 0.0 } else { value }).clamp(min, max)
}

/// `vector` with neither part beyond `most`, and 0 in place of NaN.
#[inline]
pub(crate) fn tamed(vector: Vector, most: f32) -> Vector {
    vector.map(|part| within(part, -most, most))
}

#[inline]
pub(crate) fn is_near(point: Vector) -> bool {
    point.abs().cmple(Vector::splat(LARGEST)).all()
}

/// A transform as a rigid pose and a scale.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub pose: Pose,
    /// Mirroring shows in x, so facing the other way does not turn a body.
    pub scale: Scale,
}
