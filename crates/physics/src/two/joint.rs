//! The component that ties one body to another.

use super::*;
use footlight_describe::Describe;
use footlight_scene::NodeId;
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
/// # let mut scene = Scene::new();
/// let cart = scene.spawn(Node::new("cart"), (Body::dynamic(), Collider::rect(40.0, 8.0)));
/// let axle = Joint::hinge(cart).motor(10.0, f32::INFINITY);
/// scene.spawn(Node::new("wheel").at(14.0, 6.0), (Body::dynamic(), Collider::circle(6.0), axle));
/// ```
#[derive(Clone, Copy, PartialEq, Describe)]
#[describe(component, short = Self::fixed(None))]
#[non_exhaustive]
#[must_use]
pub struct Joint {
    /// What it lets the bodies do.
    pub kind: JointKind,
    /// A node of the other body. With `None`, or a node that has no body, it holds on to the world.
    pub other: Option<NodeId>,
    /// Where it takes hold, in its node's own space.
    pub anchor: Vec2,
    /// The least and the most that a hinge turns, in radians, or that a slider slides, in pixels.
    pub limits: Option<(f32, f32)>,
    /// What drives a hinge or a slider.
    pub motor: Option<Motor>,
    /// Whether the two bodies collide with each other. By default only those on springs and ropes do.
    pub collide: bool,
}

/// What a [`Joint`] lets its bodies do. The far end of a spring or rope is the origin of the
/// [`other`](Joint::other) node, or with none, where the anchor was at first.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub enum JointKind {
    /// Nothing: they move as one.
    Fixed,
    /// Turn about the anchor.
    Hinge,
    /// Slide along a line.
    Slider {
        /// The way, in the node's own space.
        axis: Vec2,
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

impl Joint {
    /// A [hinge](JointKind::Hinge).
    pub fn hinge(other: impl Into<Option<NodeId>>) -> Self {
        Self::new(JointKind::Hinge, other.into())
    }

    /// This joint with another [`anchor`](#structfield.anchor).
    pub const fn anchor(self, x: f32, y: f32) -> Self {
        Self { anchor: Vec2::new(x, y), ..self }
    }
}

impl JointKind {
    /// The line that it slides along.
    pub(super) fn axis(self) -> Option<Vec2> {
        if let Self::Slider { axis } = self { Some(axis) } else { None }
    }

    /// What a rigid joint locks, and what it leaves for limits and motors.
    pub(super) fn freedom(self) -> (JointAxesMask, &'static [JointAxis]) {
        match self {
            Self::Hinge => (JointAxesMask::LOCKED_REVOLUTE_AXES, &[JointAxis::AngX]),
            Self::Slider { .. } => (JointAxesMask::LOCKED_PRISMATIC_AXES, &[JointAxis::LinX]),
            _ => (JointAxesMask::LOCKED_FIXED_AXES, &[]),
        }
    }
}
