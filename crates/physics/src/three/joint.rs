//! The component that ties one body to another in 3D.

use super::*;
use footlight_describe::Describe;
use rapier::dynamics::{JointAxesMask, JointAxis};

/// Ties the body on its node, or the nearest above, to another body or to the world. For several
/// joints on one body, put them on child nodes.
///
/// The bodies are joined as they stand when the joint first runs, and limits count from there. The
/// joint lapses while either is gone or disabled.
///
/// ```
/// # use footlight_physics::*;
/// # use footlight_scene::*;
/// # use glam::Vec3;
/// # let mut scene = Scene::new();
/// let hinge = Joint3::hinge(None, Vec3::Y).anchor(-0.5, 0.0, 0.0).limits(0.0, 1.5);
/// scene.spawn(Node::new("door"), (Body3::dynamic(), Collider3::cuboid(1.0, 2.0, 0.1), hinge));
/// ```
#[derive(Clone, Copy, PartialEq, Describe)]
#[describe(component, short = Self::fixed(None))]
#[non_exhaustive]
#[must_use]
pub struct Joint3 {
    /// What it lets the bodies do.
    pub kind: JointKind3,
    /// A node of the other body. With `None`, or a node that has no body, it holds on to the world.
    pub other: Option<NodeId>,
    /// Where it takes hold, in its node's own space.
    pub anchor: Vec3,
    /// The least and the most that a hinge turns, in radians, or a ball joint about each of its node's
    /// axes, or that a slider slides, in metres.
    pub limits: Option<(f32, f32)>,
    /// What drives a hinge or a slider.
    pub motor: Option<Motor>,
    /// Whether the two bodies collide with each other. By default only those on springs and ropes do.
    pub collide: bool,
}

/// What a [`Joint3`] lets its bodies do. The far end of a spring or rope is the origin of the
/// [`other`](Joint3::other) node, or with none, where the anchor was at first.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub enum JointKind3 {
    /// Nothing: they move as one.
    Fixed,
    /// Turn about a line through the anchor.
    Hinge {
        /// The way, in the node's own space.
        axis: Vec3,
    },
    /// Turn any way about the anchor.
    Ball,
    /// Slide along a line.
    Slider {
        /// The way, in the node's own space.
        axis: Vec3,
    },
    /// Bounce about a distance.
    Spring {
        /// The distance at rest.
        length: f32,
        /// Bounces a second, whatever the mass.
        frequency: f32,
        /// From 0, which bounces on, to 1, which settles without a bounce.
        damping: f32,
    },
    /// Move freely within a distance.
    Rope {
        /// The distance.
        length: f32,
    },
}

impl Joint3 {
    /// A [hinge](JointKind3::Hinge).
    pub fn hinge(other: impl Into<Option<NodeId>>, axis: Vec3) -> Self {
        Self::new(JointKind3::Hinge { axis }, other.into())
    }

    /// A [ball](JointKind3::Ball) joint.
    pub fn ball(other: impl Into<Option<NodeId>>) -> Self {
        Self::new(JointKind3::Ball, other.into())
    }

    /// This joint with another [`anchor`](#structfield.anchor).
    pub const fn anchor(self, x: f32, y: f32, z: f32) -> Self {
        Self { anchor: Vec3::new(x, y, z), ..self }
    }
}

impl JointKind3 {
    /// The line that it turns about or slides along.
    pub(super) fn axis(self) -> Option<Vec3> {
        match self {
            Self::Hinge { axis } | Self::Slider { axis } => Some(axis),
            Self::Ball => Some(Vec3::X),
            _ => None,
        }
    }

    /// What a rigid joint locks, and what it leaves for limits and motors.
    pub(super) fn freedom(self) -> (JointAxesMask, &'static [JointAxis]) {
        use JointAxis::{AngX, AngY, AngZ, LinX};
        match self {
            Self::Hinge { .. } => (JointAxesMask::LOCKED_REVOLUTE_AXES, &[AngX]),
            Self::Ball => (JointAxesMask::LOCKED_SPHERICAL_AXES, &[AngX, AngY, AngZ]),
            Self::Slider { .. } => (JointAxesMask::LOCKED_PRISMATIC_AXES, &[LinX]),
            _ => (JointAxesMask::LOCKED_FIXED_AXES, &[]),
        }
    }
}
