//! The component that makes a node move as a rigid body.

use super::*;
use footlight_describe::Describe;
use std::fmt;

/// Makes its node a rigid body, whose shape is each [`Collider`](crate::Collider) on the node or
/// below it. Any field can be changed at any time, and so can the node's transform.
///
/// ```
/// # use footlight_physics::*;
/// # use footlight_scene::*;
/// # let mut scene = Scene::new();
/// let ball = (Body::dynamic().velocity(200.0, -300.0), Collider::circle(6.0).bounce(0.7));
/// scene.spawn(Node::new("ball").at(40.0, 100.0), ball);
/// ```
#[derive(Clone, Copy, PartialEq)]
#[non_exhaustive]
#[must_use]
// What is read on every tick comes first.
#[derive(Describe)]
#[describe(component, short = Self::dynamic())]
#[repr(C)]
pub struct Body {
    /// What moves it.
    pub kind: BodyKind,
    /// Pixels a second, in the world.
    pub velocity: Vec2,
    /// Radians a second, clockwise.
    pub angular_velocity: f32,
    /// Multiplies the world's gravity.
    pub gravity_scale: f32,
    /// Drag. With 1, it loses about two thirds of its speed each second.
    #[describe(range = 0.0..)]
    pub damping: f32,
    /// Drag on its turning.
    #[describe(range = 0.0..)]
    pub angular_damping: f32,
    /// Whether contacts and joints are kept from turning it.
    pub upright: bool,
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

impl Body {
    /// A [dynamic](BodyKind::Dynamic) body.
    pub const fn dynamic() -> Self {
        Self {
            kind: BodyKind::Dynamic,
            velocity: Vec2::ZERO,
            angular_velocity: 0.0,
            gravity_scale: 1.0,
            damping: 0.0,
            angular_damping: 0.0,
            upright: false,
            bullet: false,
            force: Push::NONE,
            impulse: Push::NONE,
            mass: 0.0,
            asleep: false,
            pushed: false,
        }
    }

    /// This body with another [`velocity`](#structfield.velocity).
    pub const fn velocity(self, x: f32, y: f32) -> Self {
        Self { velocity: Vec2::new(x, y), ..self }
    }

    /// This body with another [`angular_velocity`](#structfield.angular_velocity).
    pub const fn angular_velocity(self, angular_velocity: f32) -> Self {
        Self { angular_velocity, ..self }
    }

    /// This body, kept [`upright`](#structfield.upright).
    pub const fn upright(self) -> Self {
        Self { upright: true, ..self }
    }

    /// Whether it has nothing new since `before`.
    #[inline]
    pub(crate) fn is_as(&self, before: &Self) -> bool {
        let numbers = |body: &Self| {
            let Self {
                velocity,
                angular_velocity,
                gravity_scale,
                damping,
                angular_damping,
                mass,
                ..
            } = *body;
            [
                velocity.x,
                velocity.y,
                angular_velocity,
                gravity_scale,
                damping,
                angular_damping,
                mass,
            ]
            .map(f32::to_bits)
        };
        let flags = |body: &Self| (body.kind, body.upright, body.bullet, body.asleep, body.pushed);
        numbers(self) == numbers(before) && flags(self) == flags(before)
    }

    pub(super) fn lock(&self, rigid: &mut rapier::dynamics::RigidBody) {
        rigid.lock_rotations(self.upright, true);
    }
}

impl fmt::Debug for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Body({:?}", self.kind)?;
        crate::write_changed!(f, self, Self::dynamic(), velocity angular_velocity gravity_scale
            damping angular_damping upright bullet force impulse asleep)
    }
}
