//! Places and turns in the plane, between the nodes' terms and rapier's.

use super::*;
use footlight_describe::Describe;
use footlight_scene::{NodeId, Scene};
use rapier::dynamics::MassProperties;
use std::f32::consts::{FRAC_PI_2, PI};

#[inline]
pub(super) fn cross(arm: Vec2, push: Vec2) -> f32 {
    arm.perp_dot(push)
}

/// A turning speed or a torque for rapier, no larger than `most`.
#[inline]
pub(super) fn raw_spin(spin: f32, most: f32) -> f32 {
    within(spin, -most, most)
}

#[inline]
pub(super) fn our_spin(spin: f32) -> f32 {
    spin
}

/// The square of the part of `turn` that rolls a ball along a floor with this `normal`.
pub(super) fn roll_squared(turn: f32, _normal: Vec2) -> f32 {
    turn * turn
}

/// Either normal of a flat side that has these `corners`.
pub(super) fn normal_of(corners: &[Vec2]) -> Option<Vec2> {
    let &[a, b] = corners else { return None };
    (b - a).perp().try_normalize()
}

pub(super) fn turned(rotation: Rotation, turn: f32) -> Rotation {
    let way = Vec2::from_angle(turn).rotate(Vec2::new(rotation.re, rotation.im)).normalize();
    Rotation::from_cos_sin_unchecked(way.x, way.y)
}

/// A hinge's `frame`, turned by `angle`.
pub(super) fn hinged(frame: Rotation, angle: f32) -> Rotation {
    turned(frame, angle)
}

/// The rotation whose x axis is the way that `axis` goes under `at`.
pub(super) fn along(at: WorldTransform, axis: Vec2) -> Option<Rotation> {
    let way = (at.x_axis * axis.x + at.y_axis * axis.y).try_normalize()?;
    Some(Rotation::from_cos_sin_unchecked(way.x, way.y))
}

/// How easily a body turns: one over its inertia.
pub(super) fn nimbleness(mass: &MassProperties) -> f32 {
    mass.inv_principal_inertia
}

#[inline]
pub(super) fn world_of(scene: &Scene, node: NodeId) -> Option<WorldTransform> {
    scene.world(node)
}

/// Brings all world transforms up to date at once, where `read` would walk to each.
pub(super) fn ready_transforms(scene: &mut Scene) {
    _ = scene.query::<WorldTransform>();
}

/// As much of a transform as physics heeds.
#[derive(Clone, Copy, PartialEq, Describe)]
pub(crate) struct Local {
    position: Vec2,
    rotation: f32,
    scale: Vec2,
}

impl From<Transform> for Local {
    #[inline]
    fn from(Transform { position, rotation, scale, .. }: Transform) -> Self {
        Self { position, rotation, scale }
    }
}

#[doc(hidden)]
impl From<Local> for WorldTransform {
    fn from(Local { position, rotation, scale }: Local) -> Self {
        Transform { position, rotation, scale, z: 0.0 }.into()
    }
}

/// Turns `transform` to a body's `rotation`. `undo` takes the world's directions to its parent's.
#[inline(always)]
pub(super) fn write_rotation(transform: &mut Transform, rotation: Rotation, undo: Option<Matrix>) {
    let down = Vec2::new(-rotation.im, rotation.re);
    let down = undo.map_or(down, |undo| undo * down);
    transform.rotation = angle_of(-down.perp() * transform.scale.y.signum());
}

#[inline]
pub(super) fn axes_of(transform: Affine2) -> Matrix {
    transform.matrix2
}

/// The axes from which a place takes its rotation.
#[inline]
pub(super) fn leading(axes: Matrix) -> Vec2 {
    axes.y_axis
}

pub(super) fn scaling(scale: Vec2) -> Affine2 {
    Affine2::from_scale(scale)
}

/// The angle of `way`, to within 4e-7. Every turning body needs one on every tick, and `libm`'s
/// branches cost more than all of this. It too is the same on every machine.
#[inline]
fn angle_of(way: Vec2) -> f32 {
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

impl Place {
    /// `None` if `transform` has no area, or is out of range. Skew is dropped.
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
