//! A node's identity, and the description from which one is spawned.

use crate::Transform;
use crate::Transform3;
use footlight_describe::Internal;
use glam::{Quat, Vec2, Vec3};
use std::borrow::Cow;
use std::fmt;

/// Names one node of one scene. Once that node is despawned, it names nothing ever again.
///
/// The default id names nothing, which suits a field that `init` fills in.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId {
    pub(crate) slot: u32,
    /// Never 0 for a real node.
    pub(crate) generation: u32,
    pub(crate) scene: u32,
}

impl NodeId {
    /// An id that stands for the node `index` of a plan, and names none of any scene. `kind` tells two lists apart.
    #[doc(hidden)]
    pub fn planned(_: Internal, index: usize, kind: u32) -> Self {
        Self { slot: index as u32, generation: kind, scene: u32::MAX }
    }

    /// What [`planned`](Self::planned) was given.
    #[doc(hidden)]
    pub fn as_planned(self, _: Internal) -> Option<(usize, u32)> {
        (self.scene == u32::MAX).then_some((self.slot as usize, self.generation))
    }

    /// A small number that no other node of its scene has while it lives, to index a table with.
    #[inline]
    pub fn index(self) -> usize {
        self.slot as usize
    }
}

impl fmt::Debug for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}v{}", self.slot, self.generation)
    }
}

/// Its scene's number, its slot and its generation, as in `2:14v1`. They are the same in a replay.
impl fmt::Display for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}v{}", self.scene, self.slot, self.generation)
    }
}

/// Reads what `Display` writes.
impl std::str::FromStr for NodeId {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (scene, rest) = text.split_once(':').unwrap_or_default();
        let (slot, generation) = rest.split_once('v').unwrap_or_default();
        Ok(Self { slot: slot.parse()?, generation: generation.parse()?, scene: scene.parse()? })
    }
}

/// What every node has, ready to [spawn](crate::Scene::spawn).
///
/// ```
/// # use footlight_scene::*;
/// # let mut scene = Scene::new();
/// let hero = scene.spawn(Node::new("hero").at(160.0, 90.0).z(1.0), ());
/// scene.spawn(Node::new("shield").child_of(hero).hidden(), ());
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Node {
    pub(crate) tag: Cow<'static, str>,
    pub(crate) parent: Option<NodeId>,
    pub(crate) transform: Transform,
    pub(crate) transform3: Option<Transform3>,
    pub(crate) hidden: bool,
    pub(crate) disabled: bool,
}

impl Node {
    /// This, with what `other` has wherever this has the default. Its parent stays.
    #[doc(hidden)]
    #[inline]
    pub fn or(mut self, _: Internal, other: Self) -> Self {
        macro_rules! fields {
            ($($field:ident)*) => {$(
                // A zero's sign counts too.
                let (own, plain) = (self.transform.$field, Transform::IDENTITY.$field);
                if own == plain && own.signum() == plain.signum() {
                    self.transform.$field = other.transform.$field;
                }
            )*};
        }
        fields!(position rotation scale z);
        let tag = if self.tag.is_empty() { other.tag } else { self.tag };
        Self {
            tag,
            hidden: self.hidden || other.hidden,
            disabled: self.disabled || other.disabled,
            ..self
        }
    }

    /// A visible, enabled node at the origin. Tags need not be unique; `Node::default()` has none.
    #[inline]
    pub fn new(tag: impl Into<Cow<'static, str>>) -> Self {
        Self { tag: tag.into(), ..Self::default() }
    }

    /// Makes it the last child of `parent`.
    #[inline]
    pub fn child_of(mut self, parent: NodeId) -> Self {
        self.parent = Some(parent);
        self
    }

    /// Puts it at `x` and `y` from its parent.
    #[inline]
    pub fn at(self, x: f32, y: f32) -> Self {
        self.position(Vec2::new(x, y))
    }

    /// As [`at`](Self::at), from a vector.
    #[inline]
    pub fn position(mut self, position: Vec2) -> Self {
        self.transform.position = position;
        self
    }

    /// Turns it clockwise by `radians`.
    #[inline]
    pub fn rotation(mut self, radians: f32) -> Self {
        self.transform.rotation = radians;
        self
    }

    /// Scales it along its own axes.
    #[inline]
    pub fn scale(mut self, x: f32, y: f32) -> Self {
        self.transform.scale = Vec2::new(x, y);
        self
    }

    /// Sets its [`z`](Transform::z).
    #[inline]
    pub fn z(mut self, z: f32) -> Self {
        self.transform.z = z;
        self
    }

    /// Puts it at `x`, `y` and `z` from its parent in 3D, which gives it a [`Transform3`].
    #[inline]
    pub fn at3(self, x: f32, y: f32, z: f32) -> Self {
        self.position3(Vec3::new(x, y, z))
    }

    /// As [`at3`](Self::at3), from a vector.
    #[inline]
    pub fn position3(mut self, position: Vec3) -> Self {
        self.transform3.get_or_insert_default().position = position;
        self
    }

    /// Turns it in 3D.
    #[inline]
    pub fn rotation3(mut self, rotation: Quat) -> Self {
        self.transform3.get_or_insert_default().rotation = rotation;
        self
    }

    /// Scales it along its own axes in 3D.
    #[inline]
    pub fn scale3(mut self, x: f32, y: f32, z: f32) -> Self {
        self.transform3.get_or_insert_default().scale = Vec3::new(x, y, z);
        self
    }

    /// Keeps it and its subtree from being drawn.
    pub fn hidden(mut self) -> Self {
        self.hidden = true;
        self
    }

    /// Keeps it and its subtree out of queries.
    pub fn disabled(mut self) -> Self {
        self.disabled = true;
        self
    }
}
