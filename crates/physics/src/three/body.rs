//! The component that makes a node move as a rigid body in 3D.

use super::*;
use footlight_describe::Describe;
use glam::BVec3;
use rapier::dynamics::{LockedAxes, RigidBody};
use std::fmt;

/// Makes its node a rigid body, whose shape is each [`Collider3`] on the node or below it. Any field
/// can be changed at any time, and so can the node's `Transform3`, which it is given if it has none.
///
/// ```
/// # use footlight_physics::*;
/// # use footlight_scene::*;
/// # let mut scene = Scene::new();
/// let (body, shape) = (Body3::dynamic().velocity(0.0, 4.0, -6.0), Collider3::ball(0.2).bounce(0.7));
/// scene.spawn(Node::new("ball"), (Transform3::at(0.0, 1.0, 0.0), body, shape));
/// ```
#[derive(Clone, Copy, PartialEq)]
#[non_exhaustive]
#[must_use]
// What is read on every tick comes first.
#[derive(Describe)]
#[describe(component, short = Self::dynamic())]
#[repr(C)]
pub struct Body3 {
    /// What moves it.
    pub kind: BodyKind,
    /// Metres a second, in the world.
    pub velocity: Vec3,
    /// Its length is radians a second, anticlockwise as seen from its tip. It is in the world.
    pub angular_velocity: Vec3,
    /// Multiplies the world's gravity.
    pub gravity_scale: f32,
    /// Drag. With 1, it loses about two thirds of its speed each second.
    #[describe(range = 0.0..)]
    pub damping: f32,
    /// Drag on its turning. A ball needs some, to stop rolling.
    #[describe(range = 0.0..)]
    pub angular_damping: f32,
    /// The world's axes along which gravity, forces, contacts and joints are kept from moving it.
    pub lock_position: BVec3,
    /// The world's axes about which they are kept from turning it.
    pub lock_rotation: BVec3,
    /// No body passes through what is fixed, however fast it goes. A bullet does not pass through
    /// moving bodies either, except other bullets.
    pub bullet: bool,
    pub(crate) asleep: bool,
    /// Whether `force` or `impulse` has anything in it.
    pub(crate) pushed: bool,
    pub(crate) mass: f32,
    pub(crate) force: Push,
    pub(crate) impulse: Push,
}

impl Body3 {
    /// A [dynamic](BodyKind::Dynamic) body.
    pub const fn dynamic() -> Self {
        Self {
            kind: BodyKind::Dynamic,
            velocity: Vec3::ZERO,
            angular_velocity: Vec3::ZERO,
            gravity_scale: 1.0,
            damping: 0.0,
            angular_damping: 0.0,
            lock_position: BVec3::FALSE,
            lock_rotation: BVec3::FALSE,
            bullet: false,
            force: Push::NONE,
            impulse: Push::NONE,
            mass: 0.0,
            asleep: false,
            pushed: false,
        }
    }

    /// This body with another [`velocity`](#structfield.velocity).
    pub const fn velocity(self, x: f32, y: f32, z: f32) -> Self {
        Self { velocity: Vec3::new(x, y, z), ..self }
    }

    /// This body with another [`angular_velocity`](#structfield.angular_velocity).
    pub const fn angular_velocity(self, x: f32, y: f32, z: f32) -> Self {
        Self { angular_velocity: Vec3::new(x, y, z), ..self }
    }

    /// This body with another [`lock_position`](#structfield.lock_position).
    pub const fn lock_position(self, x: bool, y: bool, z: bool) -> Self {
        Self { lock_position: BVec3::new(x, y, z), ..self }
    }

    /// This body with another [`lock_rotation`](#structfield.lock_rotation).
    pub const fn lock_rotation(self, x: bool, y: bool, z: bool) -> Self {
        Self { lock_rotation: BVec3::new(x, y, z), ..self }
    }

    /// This body, kept from tipping over. It can still turn about y.
    pub const fn upright(self) -> Self {
        self.lock_rotation(true, self.lock_rotation.y, true)
    }

    /// Whether it has nothing new since `before`. One with a NaN always has.
    #[inline]
    pub(crate) fn is_as(&self, before: &Self) -> bool {
        self == before
    }

    pub(super) fn lock(&self, rigid: &mut RigidBody) {
        let bits = self.lock_position.bitmask() | self.lock_rotation.bitmask() << 3;
        rigid.set_locked_axes(LockedAxes::from_bits_truncate(bits as u8), true);
        // Rapier's wobble of a spinning body heeds no lock.
        rigid.enable_gyroscopic_forces(!self.lock_rotation.any());
    }
}

impl fmt::Debug for Body3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Body3({:?}", self.kind)?;
        crate::write_changed!(f, self, Self::dynamic(), velocity angular_velocity gravity_scale
            damping angular_damping lock_position lock_rotation bullet force impulse asleep)
    }
}
