//! The selection in the game's own picture: finding it under a click, and outlining it.

use super::tree::Item;
use crate::look::{AMBER, WELL};
use footlight_2d::{Paint, Pick, Project, Shape, drawn_bounds as bounds};
use footlight_core::{Canvas, LocalContext};
use footlight_draw::Rect;
use footlight_scene::{NodeId, Scene, Transform, Transform3};
use glam::{Affine2, Vec2};

/// The most descendants that are measured for a node that draws nothing itself.
const MOST_PARTS: usize = 64;

/// The top node at `pixel`, or if `selected` is there, the one under that. One that fills most of the
/// view, such as a vignette, comes after the others.
pub(super) fn pick(cx: &LocalContext<'_>, pixel: Vec2, selected: Option<Item>) -> Option<Item> {
    let mut hits = Vec::new();
    for screen in cx.game.screens.iter().filter(|screen| screen.shown) {
        let found = cx.ask(screen.id, |copy| (copy.pick_all(pixel), copy.projection().visible()));
        let (nodes, view) = found.unwrap_or_default();
        let is_veil = |node| {
            let placed = bounds(screen.scene, node).zip(screen.scene.world(node));
            placed.is_some_and(|(rect, at)| {
                rect.transformed(at.into()).size().cmpge(view.size() * 0.9).all()
            })
        };
        hits.splice(
            0..0,
            nodes.into_iter().map(|node| (is_veil(node), Item::Node(screen.id, node))),
        );
    }
    hits.sort_by_key(|(is_veil, _)| *is_veil);
    let hits = Vec::from_iter(hits.into_iter().map(|(_, item)| item));
    let next = hits.iter().position(|&hit| Some(hit) == selected).map_or(0, |at| at + 1);
    hits.get(next).or(hits.first()).copied()
}

/// Outlines the node `item`, and marks its origin.
pub(super) fn draw(canvas: &mut Canvas<'_>, item: Item) {
    let screen = item.screen(canvas.screens).filter(|screen| screen.shown);
    let Some((node, screen)) = item.node().zip(screen) else { return };
    let scene = screen.scene.interpolated(if screen.frozen { 1.0 } else { canvas.scene.alpha() });
    let Some(at) = scene.drawn(node).filter(|_| !scene.has::<Transform3>(node)) else { return };
    let own = std::mem::replace(&mut canvas.scene, scene);
    let (projection, hair) = (canvas.projection(), canvas.metrics.scale.round().max(1.0));
    let place = |point| projection.to_window(at.transform.to_world(point));
    if let Some(shape) = screen.scene.get::<Shape>(node) {
        let (world, origin) = (at.transform, place(Vec2::ZERO));
        let pixels = (place(Vec2::X) - origin).perp_dot(place(Vec2::Y) - origin).abs().sqrt();
        let (rotation, scale) = (world.rotation(), world.scale());
        let at = Transform { rotation, scale, ..Transform::new(world.position) };
        trace(canvas, &[Shape::new(shape.path.clone())], hair / pixels, at);
    }
    canvas.scene = own;
    // Its own resources have no resolution to fit, so the rest is in the window's pixels.
    (canvas.resources, canvas.metrics.scale) = (canvas.state, 1.0);

    let origin = place(Vec2::ZERO).round();
    let arm = |axis: Vec2| Shape::line([origin - axis * 6.0 * hair, origin + axis * 6.0 * hair]);
    let mut shapes = vec![arm(Vec2::X), arm(Vec2::Y)];
    if let Some(Rect { min, max }) =
        bounds(screen.scene, node).or_else(|| parts(screen.scene, node))
    {
        let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
        shapes.push(Shape::polygon(corners.map(|corner| place(corner).round())));
    }
    trace(canvas, &shapes, hair, Transform::IDENTITY);
}

/// Draws the edges of `shapes` light on dark, so that they show against anything.
fn trace(canvas: &mut Canvas<'_>, shapes: &[Shape], hair: f32, at: Transform) {
    for (width, color) in [(4.0, WELL.with_alpha(0.6)), (2.0, AMBER)] {
        for shape in shapes {
            canvas.paint(&shape.clone().stroke(width * hair, color), at);
        }
    }
}

/// Around what the first of the descendants of `node` draw, in its own space.
fn parts(scene: &Scene, node: NodeId) -> Option<Rect> {
    let into_node = Affine2::from(scene.world(node)?).inverse();
    let placed = |part| {
        Some(bounds(scene, part)?.transformed(into_node * Affine2::from(scene.world(part)?)))
    };
    let shown = scene.descendants(node).take(MOST_PARTS).filter(|&part| scene.is_visible(part));
    shown.filter_map(placed).reduce(Rect::union).filter(|rect| rect.size().is_finite())
}
