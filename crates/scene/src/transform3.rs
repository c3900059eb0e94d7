//! Where a node is in 3D: relative to its parent, and in the world.

use crate::Bundle;
use footlight_describe::Describe;
use glam::{Affine3, Mat3, Quat, Vec3};
use std::fmt;

/// A node's place in 3D, relative to the nearest ancestor that has one. Lengths are metres, y is up,
/// and a node faces along its -z.
///
/// It is an ordinary component. A node without one is exactly where its parent is, and the 2D
/// [`Transform`](crate::Transform) has no bearing on it.
///
/// ```
/// # use footlight_scene::*;
/// # use glam::{Vec3, vec3};
/// # let mut scene = Scene::new();
/// let tower = scene.spawn(Node::new("tower"), Transform3::at(4.0, 0.0, 0.0).looking_at(Vec3::ZERO));
/// let flag = scene.spawn(Node::new("flag").child_of(tower), Transform3::at(0.0, 9.0, 0.0));
/// assert!(scene.world3(flag).unwrap().position.abs_diff_eq(vec3(4.0, 9.0, 0.0), 1e-5));
/// ```
#[derive(Clone, Copy, PartialEq, Describe)]
#[describe(component, short = Self::IDENTITY)]
#[must_use]
pub struct Transform3 {
    /// The offset from the parent's origin.
    pub position: Vec3,
    /// The turn. Its length does not matter, so it may be multiplied for ever.
    #[describe(with = crate::rotation)]
    pub rotation: Quat,
    /// The size along the node's own axes. A negative value mirrors.
    pub scale: Vec3,
}

impl Transform3 {
    /// Exactly where the parent is.
    pub const IDENTITY: Self = Self::new(Vec3::ZERO);

    /// At `position`, neither turned nor scaled.
    pub const fn new(position: Vec3) -> Self {
        Self { position, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }

    /// As [`new`](Self::new), from three numbers.
    pub const fn at(x: f32, y: f32, z: f32) -> Self {
        Self::new(Vec3::new(x, y, z))
    }

    /// This with another [`rotation`](#structfield.rotation).
    pub const fn rotation(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// This with another [`scale`](#structfield.scale).
    pub const fn scale(self, x: f32, y: f32, z: f32) -> Self {
        Self { scale: Vec3::new(x, y, z), ..self }
    }

    /// This, turned to face `target`, which is in its parent's space.
    pub fn looking_at(mut self, target: Vec3) -> Self {
        self.look_at(target);
        self
    }

    /// Turns it to face `target`, which is in its parent's space, and to be upright. Its own position
    /// as a target changes nothing.
    pub fn look_at(&mut self, target: Vec3) {
        if let Some(back) = (self.position - target).try_normalize() {
            let right = Vec3::Y.cross(back).normalize_or(Vec3::X);
            self.rotation = Quat::from_rotation_axes(right, back.cross(right), back).normalize();
        }
    }

    /// Turns it further about an `axis` of its parent's space: anticlockwise, as seen from the axis's tip.
    pub fn turn(&mut self, axis: Vec3, radians: f32) {
        if let Some(axis) = axis.try_normalize() {
            self.rotation = (Quat::from_axis_angle(axis, radians) * self.rotation).normalize();
        }
    }

    /// The way that it faces, in its parent's space.
    pub fn forward(&self) -> Vec3 {
        -self.axes()[2]
    }

    /// The way to its right, in its parent's space.
    pub fn right(&self) -> Vec3 {
        self.axes()[0]
    }

    /// The way to its top, in its parent's space.
    pub fn up(&self) -> Vec3 {
        self.axes()[1]
    }

    /// Of length 1, whatever the length of the rotation. One of no length is no turn.
    #[inline]
    fn axes(&self) -> [Vec3; 3] {
        let [x, y, z, w] = self.rotation.to_array();
        let two = 2.0 / (x * x + y * y + z * z + w * w).max(f32::MIN_POSITIVE);
        let (x2, y2, z2) = (x * two, y * two, z * two);
        let (xx, xy, xz, yy, yz, zz) = (x * x2, x * y2, x * z2, y * y2, y * z2, z * z2);
        let (wx, wy, wz) = (w * x2, w * y2, w * z2);
        [
            Vec3::new(1.0 - (yy + zz), xy + wz, xz - wy),
            Vec3::new(xy - wz, 1.0 - (xx + zz), yz + wx),
            Vec3::new(xz + wy, yz - wx, 1.0 - (xx + yy)),
        ]
    }
}

impl Default for Transform3 {
    #[inline]
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Bundle for Transform3 {}

/// Leaves out a rotation or a scale that changes nothing.
impl fmt::Debug for Transform3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { position, rotation, scale } = self;
        write!(f, "Transform3(pos=({}, {}, {})", position.x, position.y, position.z)?;
        if *rotation != Quat::IDENTITY {
            write!(f, ", rot=({}, {}, {}, {})", rotation.x, rotation.y, rotation.z, rotation.w)?;
        }
        if *scale != Vec3::ONE {
            write!(f, ", scale=({}, {}, {})", scale.x, scale.y, scale.z)?;
        }
        f.write_str(")")
    }
}

/// A node's place in its scene's 3D world: its own [`Transform3`] after those of all its ancestors.
///
/// It is only ever a result. Get one from [`Scene::world3`](crate::Scene::world3), or name it in a
/// query.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[non_exhaustive]
#[repr(C)]
pub struct WorldTransform3 {
    /// Where a step of one along the node's x axis leads.
    pub x_axis: Vec3,
    /// Where a step of one along the node's y axis leads.
    pub y_axis: Vec3,
    /// Where a step of one along the node's z axis leads.
    pub z_axis: Vec3,
    /// Where the node's origin is.
    pub position: Vec3,
}

impl WorldTransform3 {
    /// The world's own origin and axes.
    pub const IDENTITY: Self =
        Self { x_axis: Vec3::X, y_axis: Vec3::Y, z_axis: Vec3::Z, position: Vec3::ZERO };

    /// The turn that gives the node's [`forward`](Self::forward), and its top as nearly as can be.
    pub fn rotation(&self) -> Quat {
        let back = -self.forward();
        let right = self.y_axis.cross(back).try_normalize();
        let right = right.or_else(|| self.x_axis.reject_from_normalized(back).try_normalize());
        let right = right.unwrap_or_else(|| back.any_orthonormal_vector());
        Quat::from_rotation_axes(right, back.cross(right), back).normalize()
    }

    /// The lengths of the node's axes. If it is mirrored, x is negative.
    pub fn scale(&self) -> Vec3 {
        let x = self.x_axis.length();
        let x = if self.linear().determinant() < 0.0 { -x } else { x };
        Vec3::new(x, self.y_axis.length(), self.z_axis.length())
    }

    /// The way that the node faces, of length 1.
    pub fn forward(&self) -> Vec3 {
        let back = self.z_axis.try_normalize();
        -back.unwrap_or_else(|| self.x_axis.cross(self.y_axis).normalize_or(Vec3::Z))
    }

    /// A point of the node's own space, in the world.
    #[inline]
    pub fn to_world(&self, local: Vec3) -> Vec3 {
        self.position + self.turn(local)
    }

    /// A point of the world, in the node's own space. It is not finite if the node has no volume.
    pub fn to_local(&self, world: Vec3) -> Vec3 {
        self.turn_back(world - self.position)
    }

    /// The local transform that comes closest to this under `parent`, if there is one. A local
    /// transform cannot hold skew, and nothing has a place under a parent with no volume.
    pub fn relative_to(&self, parent: &Self) -> Option<Transform3> {
        self.relative_with_signs(parent, Vec3::ONE)
    }

    /// As `relative_to`, with a y and a z scale that have the signs of `like`.
    pub(crate) fn relative_with_signs(&self, parent: &Self, like: Vec3) -> Option<Transform3> {
        let signs = Vec3::new(1.0, like.y.signum(), like.z.signum());
        let local = Self {
            x_axis: parent.turn_back(self.x_axis),
            y_axis: parent.turn_back(self.y_axis) * signs.y,
            z_axis: parent.turn_back(self.z_axis) * signs.z,
            position: parent.to_local(self.position),
        };
        let (position, scale) = (local.position, local.scale() * signs);
        (position.is_finite() && scale.is_finite()).then(|| Transform3 {
            position,
            rotation: local.rotation(),
            scale,
        })
    }

    #[inline]
    fn linear(&self) -> Mat3 {
        Mat3::from_cols(self.x_axis, self.y_axis, self.z_axis)
    }

    #[inline]
    fn turn(&self, vector: Vec3) -> Vec3 {
        self.x_axis * vector.x + self.y_axis * vector.y + self.z_axis * vector.z
    }

    fn turn_back(&self, vector: Vec3) -> Vec3 {
        let Self { x_axis: x, y_axis: y, z_axis: z, .. } = *self;
        Vec3::new(y.cross(z).dot(vector), z.cross(x).dot(vector), x.cross(y).dot(vector))
            / x.dot(y.cross(z))
    }

    /// Where `child`, given as if it were a root, is under this.
    #[inline]
    pub(crate) fn then(&self, child: &Self) -> Self {
        Self {
            x_axis: self.turn(child.x_axis),
            y_axis: self.turn(child.y_axis),
            z_axis: self.turn(child.z_axis),
            position: self.to_world(child.position),
        }
    }

    /// The way from `previous` to this, `alpha` along.
    #[inline(always)]
    pub(crate) fn after(&self, previous: &Self, alpha: f32) -> Self {
        // Measured back from this end, so that what stands still is exactly where it stands.
        let back = 1.0 - alpha;
        if back == 0.0 {
            return *self;
        }
        let is_slight =
            |now: Vec3, before: Vec3| now.distance_squared(before) <= now.length_squared() * 2e-3;
        let mix = |now: Vec3, before: Vec3| now + (before - now) * back;
        let position = mix(self.position, previous.position);
        // So slight a turn shortens an axis by under one part in 4,000.
        let Mat3 { x_axis, y_axis, z_axis } = if is_slight(self.x_axis, previous.x_axis)
            & is_slight(self.y_axis, previous.y_axis)
            & is_slight(self.z_axis, previous.z_axis)
        {
            let (x, y) = (mix(self.x_axis, previous.x_axis), mix(self.y_axis, previous.y_axis));
            Mat3::from_cols(x, y, mix(self.z_axis, previous.z_axis))
        } else {
            self.turned_back(previous, back)
        };
        Self { x_axis, y_axis, z_axis, position }
    }

    /// Its axes, `back` of the way to those of `previous`.
    fn turned_back(&self, previous: &Self, back: f32) -> Mat3 {
        let (now, before) = (self.linear(), previous.linear());
        let dots = |a: &Mat3, b: &Mat3| {
            Vec3::new(a.x_axis.dot(b.x_axis), a.y_axis.dot(b.y_axis), a.z_axis.dot(b.z_axis))
        };
        let lengths = |axes: &Mat3| dots(axes, axes).map(f32::sqrt);
        let (long_now, long_before) = (lengths(&now), lengths(&before));
        // A turn of over 60° or a mirroring is a cut: blending across it would squash the node.
        if !dots(&now, &before).cmpge(long_now * long_before * 0.5).all() {
            return now;
        }
        let axes = now + (before - now) * back;
        // A chord is inside its arc, so each axis is given its length again.
        let stretch = long_now.lerp(long_before, back) / lengths(&axes).max(Vec3::splat(1e-20));
        Mat3::from_cols(axes.x_axis * stretch.x, axes.y_axis * stretch.y, axes.z_axis * stretch.z)
    }

    #[inline]
    pub(crate) fn to_bits(self) -> [u32; 12] {
        Affine3::from(self).to_cols_array().map(f32::to_bits)
    }
}

/// The world transform of a node that has no parent.
impl From<Transform3> for WorldTransform3 {
    #[inline]
    fn from(transform: Transform3) -> Self {
        let ([x, y, z], Transform3 { position, scale, .. }) = (transform.axes(), transform);
        Self { x_axis: x * scale.x, y_axis: y * scale.y, z_axis: z * scale.z, position }
    }
}

impl From<WorldTransform3> for Affine3 {
    #[inline]
    fn from(world: WorldTransform3) -> Self {
        Self { matrix3: world.linear(), translation: world.position }
    }
}
