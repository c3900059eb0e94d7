//! What can be done to a body.

use super::*;
use footlight_describe::Describe;
use footlight_scene::Bundle;

/// A sum of forces or of impulses, which waits for the body's centre of mass to be known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Describe)]
#[describe(short = Self::default())]
pub(crate) struct Push {
    central: Vector,
    /// Acts at `pivot`.
    off_center: Vector,
    pivot: Vector,
    turn: Spin,
}

impl Push {
    pub const NONE: Self = Self {
        central: Vector::ZERO,
        off_center: Vector::ZERO,
        pivot: Vector::ZERO,
        turn: NO_SPIN,
    };

    fn add_at(&mut self, push: Vector, point: Vector) {
        self.turn += cross(self.pivot - point, self.off_center);
        (self.off_center, self.pivot) = (self.off_center + push, point);
    }

    /// The push and the turn that it comes to.
    pub fn about(&self, center: Vector) -> (Vector, Spin) {
        (self.central + self.off_center, self.turn + cross(self.pivot - center, self.off_center))
    }
}

impl Body {
    /// A [kinematic](BodyKind::Kinematic) body.
    pub const fn kinematic() -> Self {
        Self { kind: BodyKind::Kinematic, ..Self::dynamic() }
    }

    /// A [fixed](BodyKind::Fixed) body.
    pub const fn fixed() -> Self {
        Self { kind: BodyKind::Fixed, ..Self::dynamic() }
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

    /// This body as a [`bullet`](#structfield.bullet).
    pub const fn bullet(self) -> Self {
        Self { bullet: true, ..self }
    }

    /// Adds `impulse`, divided by the mass, to the velocity at the next step.
    pub fn apply_impulse(&mut self, impulse: Vector) {
        self.impulse.central += impulse;
        self.pushed = true;
    }

    /// As [`apply_impulse`](Self::apply_impulse), at a `point` of the world, which also turns it.
    pub fn apply_impulse_at(&mut self, impulse: Vector, point: Vector) {
        self.impulse.add_at(impulse, point);
        self.pushed = true;
    }

    /// Pushes it for the next step only.
    pub fn apply_force(&mut self, force: Vector) {
        self.force.central += force;
        self.pushed = true;
    }

    /// As [`apply_force`](Self::apply_force), at a `point` of the world, which also turns it.
    pub fn apply_force_at(&mut self, force: Vector, point: Vector) {
        self.force.add_at(force, point);
        self.pushed = true;
    }

    /// Twists it for the next step only, the way that [`angular_velocity`](#structfield.angular_velocity)
    /// counts.
    pub fn apply_torque(&mut self, torque: Spin) {
        self.force.turn += torque;
        self.pushed = true;
    }

    /// Adds `impulse`, divided by the inertia, to the angular velocity at the next step.
    pub fn apply_angular_impulse(&mut self, impulse: Spin) {
        self.impulse.turn += impulse;
        self.pushed = true;
    }

    /// The area or volume of its colliders times their density, or 1 if that is nothing. It is 0 until the
    /// body's first step.
    pub fn mass(&self) -> f32 {
        self.mass
    }

    /// Whether it has come to rest, and is not stepped until something disturbs it.
    pub fn is_asleep(&self) -> bool {
        self.asleep
    }
}

impl Bundle for Body {}
