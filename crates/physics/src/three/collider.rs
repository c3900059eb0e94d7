//! The component that gives a node a solid or sensing shape in 3D.

use super::*;
use footlight_describe::Describe;
use std::fmt;
use std::sync::Arc;

/// A shape that things collide with. It is part of the nearest [`Body3`] on its node or above, and
/// with none it is fixed. It is turned, scaled and mirrored with its node.
///
/// ```
/// # use footlight_physics::*;
/// # use footlight_scene::*;
/// # let mut scene = Scene::new();
/// # let castle = scene.spawn(Node::new("castle"), ());
/// scene.spawn(Node::new("ice"), Collider3::cuboid(20.0, 0.2, 20.0).friction(0.0));
/// scene.insert(castle, Collider3::meshes());
/// ```
#[derive(Clone, PartialEq, Describe)]
#[describe(component, short = Self::ball(0.0))]
#[non_exhaustive]
#[must_use]
pub struct Collider3 {
    /// Its shape.
    pub shape: ColliderShape3,
    /// Where the shape's origin is in the node's own space.
    pub offset: Vec3,
    /// From 0 for ice; the default is 0.5. Two colliders rub by the geometric mean of theirs.
    #[describe(range = 0.0..)]
    pub friction: f32,
    /// The share of its speed that it keeps in a bounce, from 0 to 1. The higher of two counts.
    #[describe(range = 0.0..=1.0)]
    pub bounce: f32,
    /// The mass of a cubic metre. The default is 1.
    pub density: f32,
    /// Whether it only reports [contacts](Contact3), stopping nothing and weighing nothing.
    pub sensor: bool,
    /// Whether it stops only what comes down on to its top, which is its node's +y.
    pub one_way: bool,
    /// The layers that it is on, one for each bit. The default is 1.
    pub layers: u32,
    /// The layers that it meets, by default all. Two colliders meet if each is on a layer of the
    /// other's mask.
    pub mask: u32,
}

/// The shape of a [`Collider3`], in metres. One with no size or a bad number collides with nothing,
/// and is named in the log.
///
/// The first five are centred, and stand along y. Under a node that is stretched, what is round stays
/// round, and takes the larger scale.
#[derive(Clone, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub enum ColliderShape3 {
    /// A box of this size.
    Cuboid(Vec3),
    /// A ball of this radius.
    Ball(f32),
    /// A cylinder with round ends.
    Capsule {
        /// Of the ends.
        radius: f32,
        /// From tip to tip.
        height: f32,
    },
    /// A cylinder.
    Cylinder {
        /// Of the ends.
        radius: f32,
        /// From end to end.
        height: f32,
    },
    /// A cone that points up.
    Cone {
        /// Of the base.
        radius: f32,
        /// From base to tip.
        height: f32,
    },
    /// The smallest convex solid that holds these points.
    Hull(Arc<[Vec3]>),
    /// The triangles of a mesh, from both sides. It is hollow, and weighs as the box around it.
    Mesh(Mesh),
    /// As [`Mesh`](Self::Mesh), for each `Solid` on its node or below. Each acts as a collider on its
    /// own node. Those at or below another [`Collider3`] are left to that one.
    Meshes,
    /// As [`Meshes`](Self::Meshes), with the convex hull of each: for dynamic bodies and sensors.
    Hulls,
}

impl Collider3 {
    /// A centred box.
    pub const fn cuboid(width: f32, height: f32, depth: f32) -> Self {
        Self::new(ColliderShape3::Cuboid(Vec3::new(width, height, depth)))
    }

    /// A ball.
    pub const fn ball(radius: f32) -> Self {
        Self::new(ColliderShape3::Ball(radius))
    }

    /// A [capsule](ColliderShape3::Capsule), whose `height` includes its ends.
    pub const fn capsule(radius: f32, height: f32) -> Self {
        Self::new(ColliderShape3::Capsule { radius, height })
    }

    /// A [cylinder](ColliderShape3::Cylinder).
    pub const fn cylinder(radius: f32, height: f32) -> Self {
        Self::new(ColliderShape3::Cylinder { radius, height })
    }

    /// A [cone](ColliderShape3::Cone).
    pub const fn cone(radius: f32, height: f32) -> Self {
        Self::new(ColliderShape3::Cone { radius, height })
    }

    /// A convex [hull](ColliderShape3::Hull).
    pub fn hull(points: impl IntoIterator<Item = Vec3>) -> Self {
        Self::new(ColliderShape3::Hull(points.into_iter().collect()))
    }

    /// The triangles of a [mesh](ColliderShape3::Mesh), which need not be shown.
    pub const fn mesh(mesh: Mesh) -> Self {
        Self::new(ColliderShape3::Mesh(mesh))
    }

    /// The [meshes](ColliderShape3::Meshes) on its node and below, which it follows as they change.
    pub const fn meshes() -> Self {
        Self::new(ColliderShape3::Meshes)
    }

    /// The [hulls](ColliderShape3::Hulls) of the meshes on its node and below.
    pub const fn hulls() -> Self {
        Self::new(ColliderShape3::Hulls)
    }

    /// This collider with another [`offset`](#structfield.offset).
    pub fn offset(self, x: f32, y: f32, z: f32) -> Self {
        Self { offset: Vec3::new(x, y, z), ..self }
    }
}

impl fmt::Debug for Collider3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Collider3({:?}", self.shape)?;
        crate::write_changed!(f, self, Self::ball(0.0),
            offset friction bounce density sensor one_way layers mask)
    }
}
