//! The debug view: the outlines of what rapier holds.

use super::shapes::for_each_outline;
use super::*;
use footlight_2d::{Camera, DebugDraw, Project, Shape};
use footlight_core::Context;
use footlight_draw::{Color, Rect};
use footlight_scene::NodeId;
use rapier2d::parry::bounding_volume::Aabb;

/// Outlines what any camera can see of the screen's physics, for this tick.
pub(crate) fn show(cx: &mut Context<'_>) {
    let Some(physics) = cx.state.get::<Physics>() else { return };
    let main = cx.projection();
    let cameras =
        cx.scene.read::<NodeId>().with::<Camera>().filter_map(|node| cx.projection_of(node));
    let visible = cameras.map(|camera| camera.visible()).fold(main.visible(), Rect::union);
    let pixel = main.to_world(Vec2::X).distance(main.to_world(Vec2::ZERO));
    let mut shapes = Vec::new();
    physics.outline(visible, |points, color| {
        let shape = match points {
            [_, _] => Shape::line(points.iter().copied()),
            _ => Shape::polygon(points.iter().copied()).fill(color.with_alpha(0.2)),
        };
        shapes.push(shape.stroke(1.5 * pixel, color));
    });
    shapes.into_iter().for_each(|shape| cx.debug_shape(shape, Vec2::ZERO));
}

impl Physics {
    fn outline(&self, visible: Rect, mut draw: impl FnMut(&[Vec2], Color)) {
        let inner = self.inner.get();
        let (world, mut ring) = (&inner.rapier.0, Vec::new());
        let near = Aabb::new(raw(visible.min), raw(visible.max));
        for (_, part) in world.query_pipeline().intersect_aabb_conservative(near) {
            let color = color_of(world, part);
            for_each_outline(part.shape(), part.position(), &near, &mut ring, &mut |ring| {
                draw(ring, color)
            });
            // A spoke shows a circle turning.
            if let Some(ball) = part.shape().as_ball() {
                draw(
                    &[part.translation(), *part.position() * raw(Vec2::X * ball.radius)].map(ours),
                    color,
                );
            }
        }
        for ends in joint_ends(world) {
            draw(&ends, JOINT);
            for (end, arm) in ends.into_iter().flat_map(|end| [(end, Vec2::X), (end, Vec2::Y)]) {
                draw(&[end - arm * 2.0, end + arm * 2.0], JOINT);
            }
        }
    }
}
