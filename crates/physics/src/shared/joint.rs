//! The joints that both dimensions have.

use super::*;
use footlight_scene::{Bundle, NodeId};
use std::fmt;

impl Joint {
    pub(crate) fn new(kind: JointKind, other: Option<NodeId>) -> Self {
        let collide = matches!(kind, JointKind::Spring { .. } | JointKind::Rope { .. });
        Self { kind, other, anchor: Vector::ZERO, limits: None, motor: None, collide }
    }

    /// A [fixed](JointKind::Fixed) joint.
    pub fn fixed(other: impl Into<Option<NodeId>>) -> Self {
        Self::new(JointKind::Fixed, other.into())
    }

    /// A [slider](JointKind::Slider).
    pub fn slider(other: impl Into<Option<NodeId>>, axis: Vector) -> Self {
        Self::new(JointKind::Slider { axis }, other.into())
    }

    /// A [spring](JointKind::Spring).
    pub fn spring(
        other: impl Into<Option<NodeId>>,
        length: f32,
        frequency: f32,
        damping: f32,
    ) -> Self {
        Self::new(JointKind::Spring { length, frequency, damping }, other.into())
    }

    /// A [rope](JointKind::Rope).
    pub fn rope(other: impl Into<Option<NodeId>>, length: f32) -> Self {
        Self::new(JointKind::Rope { length }, other.into())
    }

    /// This joint with [`limits`](#structfield.limits).
    pub const fn limits(self, min: f32, max: f32) -> Self {
        Self { limits: Some((min, max)), ..self }
    }

    /// This joint with a [`Motor`].
    pub const fn motor(self, speed: f32, strength: f32) -> Self {
        Self { motor: Some(Motor { speed, strength }), ..self }
    }

    /// This joint with another [`collide`](#structfield.collide).
    pub const fn collide(self, collide: bool) -> Self {
        Self { collide, ..self }
    }
}

impl Bundle for Joint {}

impl fmt::Debug for Joint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Joint{SUFFIX}({:?}", self.kind)?;
        crate::write_changed!(f, self, Self::new(self.kind, None), other anchor limits motor collide)
    }
}
