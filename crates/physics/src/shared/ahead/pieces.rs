//! The convex pieces of colliders, as a contact names them.

use super::*;
use footlight_describe::Describe;
use rapier::parry::shape::{PolygonalFeature, Shape, TypedShape};
use rapier::prelude::ContactManifold;

/// A convex collider, or one triangle, segment or member of any other.
#[derive(Clone, Copy)]
pub(super) struct Convex<'a> {
    pub part: &'a Part,
    pub index: u32,
}

/// The pieces that a contact is between: one of a collider, and one of what it lies on or runs into.
#[derive(Clone, Copy, PartialEq, Describe)]
pub(super) struct Pieces {
    pub own: u32,
    pub floor: (ColliderHandle, u32),
}

impl Pieces {
    /// `own` is the collider's side of `manifold`, 0 or 1.
    pub fn of(manifold: &ContactManifold, own: usize, floor: ColliderHandle) -> Self {
        let indices = [manifold.subshape1, manifold.subshape2];
        Self { own: indices[own], floor: (floor, indices[1 - own]) }
    }

    pub fn floor(self, world: &PhysicsWorld) -> Convex<'_> {
        Convex { part: &world.colliders[self.floor.0], index: self.floor.1 }
    }

    /// How far the piece of `part` is in front of that of the floor, along `way`.
    pub fn gap_along(self, world: &PhysicsWorld, part: &Part, way: Vector) -> Option<f32> {
        let (own, origin) = (Convex { part, index: self.own }, ours(part.translation()));
        Some(-own.reach(origin, -way)? - self.floor(world).reach(origin, way)?)
    }
}

/// Calls `visit` with the index of each piece of `part` that may be in the box `near`, of the world.
pub(super) fn pieces_near(part: &Part, near: impl FnOnce() -> Aabb, mut visit: impl FnMut(u32)) {
    let Some(pieces) = part.shape().as_composite_shape() else { return visit(0) };
    pieces.bvh().intersect_aabb(&near().transform_by(&part.position().inverse())).for_each(visit);
}

impl Convex<'_> {
    pub fn bounds(self) -> Aabb {
        self.with(Vector::ZERO, |shape, pose| Some(shape.compute_aabb(pose)))
            .unwrap_or(Aabb::new_invalid())
    }

    /// How far it reaches along `way`, from `origin`.
    pub fn reach(self, origin: Vector, way: Vector) -> Option<f32> {
        self.with(origin, |shape, pose| {
            Some(ours(shape.as_support_map()?.support_point(pose, raw(way))).dot(way))
        })
    }

    /// The normal of its flat side that most nearly faces along `way`.
    pub fn face(self, way: Vector) -> Option<Vector> {
        self.with(Vector::ZERO, |shape, pose| {
            let (sides, mut side) =
                (shape.as_polygonal_feature_map()?.0, PolygonalFeature::default());
            sides.local_support_feature(pose.rotation.inverse() * raw(way), &mut side);
            let corners = side.vertices.map(ours);
            let normal = ours(pose.rotation * raw(normal_of(&corners[..side.num_vertices])?));
            Some(normal * normal.dot(way).signum())
        })
    }

    /// Whether it is a triangle that bends only gently into its neighbours. Rapier itself keeps bodies from
    /// catching on those.
    pub fn is_smooth(self) -> bool {
        let mesh = self.part.shape().as_trimesh();
        let normals = mesh.and_then(|mesh| mesh.triangle_normal_constraints(self.index));
        normals.is_some_and(|it| it.edges.iter().all(|edge| edge.dot(it.face) > 0.95))
    }

    /// The radius of a ball or a capsule, and 0 for any other.
    pub fn radius(self) -> f32 {
        match self.part.shape().as_typed_shape() {
            TypedShape::Ball(ball) => ball.radius,
            TypedShape::Capsule(capsule) => capsule.radius,
            _ => 0.0,
        }
    }

    /// Calls `ask` with its shape, and its pose as seen from `origin`.
    pub fn with<T>(
        self,
        origin: Vector,
        ask: impl FnOnce(&dyn Shape, &Pose) -> Option<T>,
    ) -> Option<T> {
        let pose = Pose::from_parts(self.part.translation() - raw(origin), self.part.rotation());
        match self.part.shape().as_typed_shape() {
            TypedShape::Compound(compound) => {
                let (place, shape) = compound.shapes().get(self.index as usize)?;
                ask(&**shape, &(pose * *place))
            }
            TypedShape::Polyline(line) => ask(&line.segment(self.index), &pose),
            TypedShape::TriMesh(mesh) => ask(&mesh.triangle(self.index), &pose),
            _ => ask(self.part.shape(), &pose),
        }
    }
}
