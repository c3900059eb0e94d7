//! Makes the nodes of a map's objects, and keeps them in step with an editor.

use super::MapObject;
use super::layers::update;
use super::object::scope;
use super::picture::has_picture;
use footlight_formats::tiled::{LayerKind, Level, Object};
use footlight_scene::{Node, NodeId, Opacity, Scene, Transform};
use std::collections::BTreeSet;
use std::sync::Arc;

/// All those of `level`, in drawing order.
pub(crate) fn objects_of(level: &Level) -> impl Iterator<Item = &Arc<Object>> {
    level.all_layers().flat_map(|(layer, _)| match &layer.kind {
        LayerKind::Objects(objects) => &objects[..],
        _ => &[],
    })
}

/// Whether an edit can be followed by ids. In old files all objects have the same one.
pub(crate) fn have_own_ids(levels: &[Level], chosen: &[usize]) -> bool {
    let mut seen = BTreeSet::new();
    chosen.iter().all(|&at| objects_of(&levels[at]).all(|it| seen.insert(scope(at, &it.id))))
}

fn tag(object: &Object) -> &String {
    if object.name.is_empty() { &object.class } else { &object.name }
}

fn opacity(object: &Object) -> Option<Opacity> {
    (object.opacity != 1.0).then_some(Opacity(object.opacity))
}

fn spawn_picture(scene: &mut Scene, node: NodeId, object: &Object) -> Option<NodeId> {
    has_picture(object).then(|| scene.spawn(Node::new("picture").child_of(node), ()))
}

/// Its links are still to be given.
pub(crate) fn spawn(
    scene: &mut Scene,
    level: usize,
    layer: NodeId,
    object: &Arc<Object>,
) -> MapObject {
    let node = Node::new(tag(object).clone()).child_of(layer).position(object.position);
    let node = scene.spawn(node.rotation(object.rotation), ());
    if object.hidden {
        scene.set_visible(node, false);
    }
    update(scene, node, None, opacity(object));
    let picture_node = spawn_picture(scene, node, object);
    MapObject {
        node,
        picture_node,
        level,
        object: Arc::clone(object),
        links: Arc::default(),
        is_half_made: false,
    }
}

/// Gives the node of `old` what differs in `new`, which leaves the game's other changes alone.
pub(crate) fn edit(
    scene: &mut Scene,
    old: &MapObject,
    level: usize,
    new: &Arc<Object>,
) -> MapObject {
    let node = old.node;
    if tag(new) != tag(old) {
        scene.set_tag(node, tag(new).clone());
    }
    if new.hidden != old.hidden {
        scene.set_visible(node, !new.hidden);
    }
    if new.position != old.position {
        scene.teleport(node, new.position);
    }
    if new.rotation != old.rotation {
        scene.get_mut::<Transform>(node).into_iter().for_each(|it| it.rotation = new.rotation);
        scene.reset_interpolation(node);
    }
    update(scene, node, opacity(old), opacity(new));
    let mut picture_node = old.picture_node;
    if has_picture(new) != has_picture(old) {
        picture_node.inspect(|&picture| _ = scene.despawn(picture));
        picture_node = spawn_picture(scene, node, new);
    }
    MapObject { picture_node, level, object: Arc::clone(new), ..old.clone() }
}

/// Whether a component that was made from `old` may no longer be right.
pub(crate) fn needs_new_components(old: &Object, new: &Object) -> bool {
    (old.size, &old.shape, &old.properties) != (new.size, &new.shape, &new.properties)
}
