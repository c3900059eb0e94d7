//! The parts of bodies and joints that are the same in 2D and 3D.

use footlight_describe::Describe;

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Describe)]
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

/// Drives a joint.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[describe(value)]
#[non_exhaustive]
pub struct Motor {
    /// Radians a second for a hinge, the way that its body's angular velocity counts, and pixels or
    /// metres a second for a slider.
    pub speed: f32,
    /// The most torque or force that it uses. It may be infinite.
    pub strength: f32,
}
