//! The debug view: the edges of what rapier holds.

use super::*;
use footlight_3d::DebugDraw3;
use footlight_core::Context;
use footlight_draw::Color;
use rapier::parry::shape::{Shape, TypedShape};

/// Outlines the screen's colliders and joints, for this tick.
pub(super) fn show(cx: &mut Context<'_>) {
    let Some(physics) = cx.state.get::<Physics>() else { return };
    let inner = physics.inner.get();
    let (world, mut lines) = (&inner.rapier.0, Vec::<([Vec3; 2], Color)>::new());
    for (_, part) in world.colliders.iter_enabled() {
        let (color, (points, edges)) = (color_of(world, part), outline(part.shape()));
        let place = |point: u32| ours(*part.position() * points[point as usize]);
        lines.extend(edges.into_iter().map(|edge| (edge.map(place), color)));
    }
    let joints = Vec::from_iter(joint_ends(world));
    lines.into_iter().for_each(|([from, to], color)| cx.debug_line(from, to, color));
    for [from, to] in joints {
        cx.debug_line_on_top(from, to, JOINT);
        [from, to].into_iter().for_each(|end| cx.debug_ball(end, 0.05, JOINT));
    }
}

/// Points, and the edges between them.
fn outline(shape: &dyn Shape) -> (Vec<rapier::math::Vector>, Vec<[u32; 2]>) {
    const AROUND: u32 = 20;
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => cuboid.to_outline(),
        TypedShape::Ball(ball) => ball.to_outline(AROUND),
        TypedShape::Capsule(capsule) => capsule.to_outline(AROUND),
        TypedShape::Cylinder(cylinder) => cylinder.to_outline(AROUND),
        TypedShape::Cone(cone) => cone.to_outline(AROUND),
        TypedShape::ConvexPolyhedron(hull) => {
            (hull.points().to_vec(), hull.edges().iter().map(|edge| edge.vertices).collect())
        }
        TypedShape::TriMesh(mesh) => {
            let edges = mesh.indices().iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
            (mesh.vertices().to_vec(), edges.collect())
        }
        _ => shape.compute_local_aabb().to_outline(),
    }
}
