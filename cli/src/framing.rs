//! A prefab, framed.

use footlight::prelude::*;
use footlight::{Drawable, NineSlice, Overlay, Parallax, Plate};

/// Spawns the prefab at `path` under `node`, with the top left corner of all that it draws at the
/// origin. Returns that node and the size, which is zero if it draws nothing.
pub(crate) fn spawn_prefab(cx: &mut Context<'_>, path: &str, node: Node) -> Result<(NodeId, Vec2)> {
    let (prefab, outer) = (cx.assets.load::<Prefab>(path).get()?, cx.scene.spawn(node, ()));
    let root = cx.scene.spawn(Node::default().child_of(outer), ());
    prefab.spawn_known(cx.scene, root)?;
    let scene = &mut *cx.scene;
    for node in Vec::from_iter([root].into_iter().chain(scene.descendants(root))) {
        // These would take over the view, or move the node out of its frame.
        let _ = (scene.remove::<Camera>(node), scene.remove::<Camera3>(node));
        let _ = (scene.remove::<Overlay>(node), scene.remove::<Parallax>(node));
        let _ = (scene.remove::<Layers>(node), scene.remove::<Follow>(node));
    }
    let mut alone = Scene::new();
    let copy = alone.spawn(Node::default(), ());
    prefab.spawn_known(&mut alone, copy)?;
    let bounds = bounds(&alone);
    scene.teleport(outer, -bounds.min);
    Ok((outer, bounds.size()))
}

/// The whole pixels around all that is drawn.
fn bounds(scene: &Scene) -> Rect {
    let mut points = Vec::new();
    for node in scene.read::<NodeId>().filter(|&node| scene.is_visible(node)) {
        let Some(world) = scene.world(node) else { continue };
        for Rect { min, max } in boxes_of(scene, node).into_iter().flatten() {
            let corners = [min, max, min.with_x(max.x), min.with_y(max.y)];
            points.extend(corners.map(|it| Rect::centered(world.to_world(it), Vec2::ZERO)));
        }
    }
    let Rect { min, max } = points.into_iter().reduce(Rect::union).unwrap_or_default();
    // A quarter turn leaves a corner a hair past its pixel.
    Rect { min: (min + 0.01).floor(), max: (max - 0.01).ceil() }
}

/// What each of the node's drawables covers in its own space.
fn boxes_of(scene: &Scene, node: NodeId) -> [Option<Rect>; 7] {
    fn of<D: Drawable>(scene: &Scene, node: NodeId) -> Option<Rect> {
        scene.get::<D>(node)?.local_bounds()
    }
    [
        of::<Sprite>(scene, node),
        of::<Animation>(scene, node),
        of::<NineSlice>(scene, node),
        of::<Shape>(scene, node),
        of::<Rectangle>(scene, node),
        of::<Plate>(scene, node),
        scene.get::<Text>(node).and_then(|text| Some(text.local_bounds()?.grown(text.outline))),
    ]
}
