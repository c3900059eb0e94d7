//! The component that makes a node move as a rigid body.

use footlight_scene::Bundle;
use glam::Vec2;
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
    pub damping: f32,
    /// Drag on its turning.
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

/// What moves a [`Body`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyKind {
    /// Gravity, forces, contacts and joints.
    Dynamic,
    /// The game, through its velocity or its node's transform. It pushes and carries other things,
    /// and nothing stops it.
    Kinematic,
    /// Nothing. A collider with no body above it is fixed too.
    Fixed,
}

/// A sum of forces or of impulses, which waits for the body's centre of mass to be known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Push {
    central: Vec2,
    /// Acts at `pivot`.
    off_center: Vec2,
    pivot: Vec2,
    turn: f32,
}

impl Push {
    pub const NONE: Self =
        Self { central: Vec2::ZERO, off_center: Vec2::ZERO, pivot: Vec2::ZERO, turn: 0.0 };

    fn add_at(&mut self, push: Vec2, point: Vec2) {
        self.turn += (self.pivot - point).perp_dot(self.off_center);
        (self.off_center, self.pivot) = (self.off_center + push, point);
    }

    /// The push and the turn that it comes to.
    pub fn about(&self, center: Vec2) -> (Vec2, f32) {
        (
            self.central + self.off_center,
            self.turn + (self.pivot - center).perp_dot(self.off_center),
        )
    }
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

    /// A [kinematic](BodyKind::Kinematic) body.
    pub const fn kinematic() -> Self {
        Self { kind: BodyKind::Kinematic, ..Self::dynamic() }
    }

    /// A [fixed](BodyKind::Fixed) body.
    pub const fn fixed() -> Self {
        Self { kind: BodyKind::Fixed, ..Self::dynamic() }
    }

    /// This body with another [`velocity`](#structfield.velocity).
    pub const fn velocity(self, x: f32, y: f32) -> Self {
        Self { velocity: Vec2::new(x, y), ..self }
    }

    /// This body with another [`angular_velocity`](#structfield.angular_velocity).
    pub const fn angular_velocity(self, angular_velocity: f32) -> Self {
        Self { angular_velocity, ..self }
    }

    /// This body with another [`gravity_scale`](#structfield.gravity_scale).
    pub const fn gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// This body with another [`damping`](#structfield.damping) and
    /// [`angular_damping`](#structfield.angular_damping).
    pub const fn damping(self, damping: f32, angular_damping: f32) -> Self {
        Self { damping, angular_damping, ..self }
    }

    /// This body, kept [`upright`](#structfield.upright).
    pub const fn upright(self) -> Self {
        Self { upright: true, ..self }
    }

    /// This body as a [`bullet`](#structfield.bullet).
    pub const fn bullet(self) -> Self {
        Self { bullet: true, ..self }
    }

    /// Adds `impulse`, divided by the mass, to the velocity at the next step.
    pub fn apply_impulse(&mut self, impulse: Vec2) {
        self.impulse.central += impulse;
        self.pushed = true;
    }

    /// As [`apply_impulse`](Self::apply_impulse), at a `point` of the world, which also turns it.
    pub fn apply_impulse_at(&mut self, impulse: Vec2, point: Vec2) {
        self.impulse.add_at(impulse, point);
        self.pushed = true;
    }

    /// Pushes it for the next step only.
    pub fn apply_force(&mut self, force: Vec2) {
        self.force.central += force;
        self.pushed = true;
    }

    /// As [`apply_force`](Self::apply_force), at a `point` of the world, which also turns it.
    pub fn apply_force_at(&mut self, force: Vec2, point: Vec2) {
        self.force.add_at(force, point);
        self.pushed = true;
    }

    /// Twists it clockwise for the next step only.
    pub fn apply_torque(&mut self, torque: f32) {
        self.force.turn += torque;
        self.pushed = true;
    }

    /// The area of its colliders times their density, or 1 if that is nothing. It is 0 until the
    /// body's first step.
    pub fn mass(&self) -> f32 {
        self.mass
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

    /// Whether it has come to rest, and is not stepped until something disturbs it.
    pub fn is_asleep(&self) -> bool {
        self.asleep
    }
}

impl Bundle for Body {}

impl fmt::Debug for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Body({:?}", self.kind)?;
        crate::write_changed!(f, self, Self::dynamic(), velocity angular_velocity gravity_scale
            damping angular_damping upright bullet force impulse asleep)
    }
}
