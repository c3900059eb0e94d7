//! Places and turns in space, between the nodes' terms and rapier's.

use super::*;
use footlight_scene::Scene;
use rapier::dynamics::MassProperties;

#[inline]
pub(super) fn cross(arm: Vec3, push: Vec3) -> Vec3 {
    arm.cross(push)
}

/// A turning speed or a torque for rapier, with no part larger than `most`.
#[inline]
pub(super) fn raw_spin(spin: Vec3, most: f32) -> rapier::math::Vector {
    raw(tamed(spin, most))
}

#[inline]
pub(super) fn our_spin(spin: rapier::math::Vector) -> Vec3 {
    ours(spin)
}

#[inline]
pub(super) fn our_rotation(rotation: Rotation) -> Quat {
    Quat::from_array(rotation.to_array())
}

fn raw_rotation(rotation: Quat) -> Rotation {
    Rotation::from_array(rotation.normalize().to_array())
}

/// The square of the part of `turn` that rolls a ball along a floor with this `normal`.
pub(super) fn roll_squared(turn: Vec3, normal: Vec3) -> f32 {
    turn.cross(normal).length_squared()
}

/// Either normal of a flat side that has these `corners`.
pub(super) fn normal_of(corners: &[Vec3]) -> Option<Vec3> {
    let &[a, b, c, ..] = corners else { return None };
    (b - a).cross(c - a).try_normalize()
}

pub(super) fn turned(rotation: Rotation, turn: Vec3) -> Rotation {
    raw_rotation(Quat::from_scaled_axis(turn) * our_rotation(rotation))
}

/// A hinge's `frame`, turned by `angle` about its own x axis.
pub(super) fn hinged(frame: Rotation, angle: f32) -> Rotation {
    raw_rotation(our_rotation(frame) * Quat::from_rotation_x(angle))
}

/// A rotation whose x axis is the way that `axis` goes under `at`.
pub(super) fn along(at: WorldTransform, axis: Vec3) -> Option<Rotation> {
    let axes = axes_of(at.into());
    let own = our_rotation(Place::of(Affine::from_mat3(axes))?.pose.rotation);
    let way = (own.inverse() * (axes * axis)).try_normalize()?;
    Some(raw_rotation(own * Quat::from_rotation_arc(Vec3::X, way)))
}

/// How easily a body turns: one over its least inertia.
pub(super) fn nimbleness(mass: &MassProperties) -> f32 {
    mass.inv_principal_inertia.max_element()
}

#[inline]
pub(super) fn world_of(scene: &Scene, node: NodeId) -> Option<WorldTransform> {
    scene.world3(node)
}

/// A body needs a transform to be moved by.
pub(super) fn ready_transforms(scene: &mut Scene) {
    let bare: Vec<_> = scene.read::<NodeId>().with::<Body>().without::<Transform>().collect();
    bare.into_iter().for_each(|node| scene.insert(node, Transform::IDENTITY));
}

/// Turns `transform` to a body's `rotation`. `undo` takes the world's directions to its parent's.
#[inline]
pub(super) fn write_rotation(transform: &mut Transform, rotation: Rotation, undo: Option<Mat3>) {
    let (rotation, signs) = (our_rotation(rotation), transform.scale.signum());
    if undo.is_none() && signs.y > 0.0 && signs.z > 0.0 {
        transform.rotation = rotation;
        return;
    }
    let axes = undo.unwrap_or(Mat3::IDENTITY) * Mat3::from_quat(rotation);
    if let Some(square) = squared(axes.y_axis * signs.y, axes.z_axis * signs.z) {
        transform.rotation = Quat::from_mat3(&square).normalize();
    }
}

/// The rotation that has this `up`, and is as near as can be to this `back`.
fn squared(up: Vec3, back: Vec3) -> Option<Mat3> {
    let up = up.try_normalize()?;
    let right = up.cross(back).try_normalize()?;
    Some(Mat3::from_cols(right, up, right.cross(up)))
}

#[inline]
pub(super) fn axes_of(transform: Affine) -> Mat3 {
    transform.matrix3
}

/// The axes from which a place takes its rotation.
#[inline]
pub(super) fn leading(axes: Mat3) -> [Vec3; 2] {
    [axes.y_axis, axes.z_axis]
}

pub(super) fn scaling(scale: Mat3) -> Affine {
    Affine::from_mat3(scale)
}

impl Place {
    /// `None` if `transform` has no volume, or is out of range. Skew stays in the scale, for the shapes
    /// that are made of points.
    pub fn of(transform: Affine) -> Option<Self> {
        let axes = transform.matrix3;
        let square = squared(axes.y_axis, axes.z_axis)?;
        let scale = square.transpose() * axes;
        let columns = [scale.x_axis, scale.y_axis, scale.z_axis];
        if !is_near(transform.translation)
            || !columns.into_iter().all(is_near)
            || scale.x_axis.x == 0.0
        {
            return None;
        }
        let [x, y, z] = columns.map(rounded);
        let pose =
            Pose::from_parts(raw(transform.translation), raw_rotation(Quat::from_mat3(&square)));
        Some(Self { pose, scale: Mat3::from_cols(x, y, z) })
    }

    /// Whether `scale` differs from this one's by no more than turning a node can make it.
    pub fn has_scale(&self, scale: Mat3) -> bool {
        (0..3)
            .all(|at| self.scale.col(at).abs_diff_eq(scale.col(at), scale.col(at).length() * 1e-4))
    }
}

/// Drops the noise that turning leaves in a scale, so that copies which are turned share a shape.
fn rounded(axis: Vec3) -> Vec3 {
    let least = axis.abs().max_element() * 1e-5;
    axis.map(
        |part| {
            if part.abs() < least { 0.0 } else { f32::from_bits((part.to_bits() + 0x40) & !0x7f) }
        },
    )
}
