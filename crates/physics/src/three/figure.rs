//! The pillar that a character moves as, and the shapes around it as half-spaces.
//!
//! A convex solid that is grown by another has the faces of both, and those across an edge of each.
//! Any plane that touches it bounds it, so for a round shape a spread of directions is enough.

use super::*;
use footlight_describe::Describe;
use rapier::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier::parry::shape::{Shape, Triangle, TypedShape};
use rapier::prelude::{PhysicsWorld, RigidBody};
use std::f32::consts::{FRAC_1_SQRT_2, PI, SQRT_2};

/// Half the width of a side of an octagon whose sides are 1 from its middle.
const HALF_SIDE: f32 = SQRT_2 - 1.0;
/// A hull with more edges than this counts as round.
const MOST_EDGES: usize = 96;
/// The directions around a round shape. There are half as many from pole to pole.
const AROUND: usize = 24;

#[derive(Clone, Copy, Describe)]
pub(crate) struct Figure {
    pub center: Vec3,
    /// From the axis to a side.
    radius: f32,
    half_height: f32,
    /// The ways that its top and four of its sides face. They are also the ways of its edges.
    axes: [Vec3; 5],
}

impl Figure {
    /// `None` if the body has nothing solid.
    pub fn of(world: &PhysicsWorld, body: &RigidBody, up: Vec3) -> Option<Self> {
        let bounds = |part: &Part| {
            part.shape().compute_aabb(part.position_wrt_parent().unwrap_or(&Pose::IDENTITY))
        };
        let bounds = solids(world, body).map(bounds).reduce(|a, b| a.merged(&b))?;
        let (half, turn) =
            (bounds.half_extents(), Quat::from_rotation_arc(Vec3::Y, up.normalize_or(Vec3::Y)));
        let slant = |z: f32| Vec3::new(FRAC_1_SQRT_2, 0.0, z * FRAC_1_SQRT_2);
        Some(Self {
            center: ours(*body.position() * bounds.center()),
            radius: half.x.max(half.z),
            half_height: half.y,
            axes: [Vec3::Y, Vec3::X, Vec3::Z, slant(1.0), slant(-1.0)].map(|axis| turn * axis),
        })
    }

    /// Half of the box around it.
    pub fn half(&self) -> Vec3 {
        Vec3::from(Vec3::AXES.map(|axis| self.reach(axis, 0.0)))
    }

    /// How far it reaches from its centre along `way`.
    pub fn extent(&self, way: Vec3) -> f32 {
        self.reach(way, 0.0)
    }

    /// From its feet to its centre.
    pub fn stature(&self, up: Vec3) -> Vec3 {
        up * self.half_height
    }

    /// How far it may have to be pushed out of things.
    pub fn leeway(&self) -> f32 {
        self.radius
    }

    /// How far it reaches along `way`, if it is `smaller` on each side.
    fn reach(&self, way: Vec3, smaller: f32) -> f32 {
        let [up, x, z] = [0, 1, 2].map(|axis| way.dot(self.axes[axis]).abs());
        up * (self.half_height - smaller).max(0.0)
            + (x.max(z) + x.min(z) * HALF_SIDE) * (self.radius - smaller).max(0.0)
    }

    /// Gives `room` each convex piece of `part` that is `near`, grown by this figure.
    pub fn grow(&self, world: &PhysicsWorld, part: &Part, near: &Aabb, room: &mut Growing<'_>) {
        if part.user_data & CHARACTER != 0 {
            // It moves as a pillar, so it must be met as one.
            let other =
                part.parent().and_then(|body| Self::of(world, &world.bodies[body], self.axes[0]));
            let Some(other) = other else { return };
            let at = other.center - self.center;
            self.add(room, [], [], |way| at.dot(way) + other.reach(way, 0.0));
            return room.end_piece(&[at - other.half(), at + other.half()]);
        }
        let pose = Pose::from_parts(part.translation() - raw(self.center), part.rotation());
        match part.shape().as_trimesh() {
            Some(mesh) => {
                for index in mesh.bvh().intersect_aabb(&near.transform_by(&pose.inverse())) {
                    self.grow_triangle(mesh.triangle(index), &pose, room);
                }
            }
            None => self.grow_convex(part.shape(), &pose, room),
        }
    }

    fn grow_triangle(&self, triangle: Triangle, pose: &Pose, room: &mut Growing<'_>) {
        let corners = triangle.vertices().map(|corner| ours(*pose * corner));
        let edges = triangle.edges_scaled_directions().map(|edge| ours(pose.rotation * edge));
        let Some(normal) = edges[0].cross(edges[1]).try_normalize() else { return };
        // Where the pillar's axis goes through it, there is no leaving by its edge, which has more
        // triangles beyond. The figure leaves upwards, unless only its head is through.
        let up = self.axes[0];
        let height = corners[0].dot(normal) / up.dot(normal);
        let within = |at: usize| edges[at].cross(up * height - corners[at]).dot(normal) >= 0.0;
        if height.abs() < self.half_height - GRAIN && (0..3).all(within) {
            let out = normal * (up.dot(normal) * (self.half_height * 0.5 - height)).signum();
            room.plane(out, farthest(&corners, out) + self.reach(out, SKIN));
        } else {
            self.add(room, [normal], edges, |way| farthest(&corners, way));
        }
        room.end_piece(&corners);
    }

    fn grow_convex(&self, shape: &dyn Shape, pose: &Pose, room: &mut Growing<'_>) {
        let Some(support) = shape.as_support_map() else { return };
        let reach = |way: Vec3| ours(support.support_point(pose, raw(way))).dot(way);
        let turn = our_rotation(pose.rotation);
        let axes = Vec3::AXES.map(|axis| turn * axis);
        let ring = |rise: f32| {
            (0..AROUND).map(move |step| {
                let [x, z] = glam::Vec2::from_angle(step as f32 * 2.0 * PI / AROUND as f32).into();
                turn * Vec3::new(x, rise, z)
            })
        };
        // Half of the spread is enough, since each plane has its opposite.
        let spread = (0..AROUND / 4)
            .flat_map(|step| ring(libm::tanf(step as f32 * 2.0 * PI / AROUND as f32)));
        let spread = spread.chain([axes[1]]);
        match shape.as_typed_shape() {
            TypedShape::Cuboid(_) => self.add(room, axes, axes, reach),
            TypedShape::ConvexPolyhedron(hull) => {
                let faces = hull.faces().iter().map(|face| turn * ours(face.normal));
                let edges = hull.edges().iter().map(|edge| turn * ours(edge.dir));
                match edges.len() {
                    ..=MOST_EDGES => self.add(room, faces, edges, reach),
                    _ => self.add(room, faces.take(MOST_EDGES).chain(spread), [], reach),
                }
            }
            TypedShape::Cone(cone) => {
                let sides = ring(cone.radius / (2.0 * cone.half_height));
                self.add(room, spread.chain(sides), [], reach)
            }
            _ => self.add(room, spread, [axes[1]], reach),
        }
        let bounds = shape.compute_aabb(pose);
        room.end_piece(&[bounds.mins, bounds.maxs].map(ours));
    }

    /// Adds the planes of a piece that has these `faces` and `edges`, and `reach`es so far each way.
    fn add(
        &self,
        room: &mut Growing<'_>,
        faces: impl IntoIterator<Item = Vec3>,
        edges: impl IntoIterator<Item = Vec3>,
        reach: impl Fn(Vec3) -> f32,
    ) {
        let across = edges.into_iter().flat_map(|edge| {
            let edge = edge.normalize_or_zero();
            self.axes
                .map(|axis| axis.cross(edge))
                .into_iter()
                .filter(|way| way.length_squared() > 1e-6)
        });
        for way in faces.into_iter().chain(self.axes).chain(across).filter_map(Vec3::try_normalize)
        {
            let own = self.reach(way, SKIN);
            room.plane(way, reach(way) + own);
            room.plane(-way, reach(-way) + own);
        }
    }
}
