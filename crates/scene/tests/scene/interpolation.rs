//! Where nodes are drawn between ticks.

use footlight_scene::*;
use glam::Vec2;

fn halfway(scene: &mut Scene, node: NodeId) -> WorldTransform {
    scene.refresh();
    scene.interpolated(0.5).drawn(node).unwrap().transform
}

fn family() -> (Scene, NodeId, NodeId) {
    let mut scene = Scene::new();
    let parent = scene.spawn(Node::default(), ());
    let child = scene.spawn(Node::default().child_of(parent).at(1.0, 0.0), ());
    scene.begin_tick();
    (scene, parent, child)
}

#[test]
fn a_moving_node_is_drawn_between_its_last_two_places_and_then_rests() {
    let (mut scene, parent, child) = family();
    for _ in 0..2 {
        // Asking for world transforms in the middle of a tick must not lose the old ones.
        scene.query::<(&mut Transform, WorldTransform)>().next().unwrap().0.position.x += 5.0;
    }
    assert_eq!(halfway(&mut scene, parent).position.x, 5.0);
    assert_eq!(halfway(&mut scene, child).position.x, 6.0);
    scene.begin_tick();
    assert_eq!(halfway(&mut scene, child).position.x, 11.0);
}

#[test]
fn spawned_teleported_and_reparented_nodes_do_not_streak() {
    let (mut scene, parent, child) = family();
    scene.teleport(parent, Vec2::new(100.0, 0.0));
    assert_eq!(halfway(&mut scene, child).position.x, 101.0);

    scene.begin_tick();
    scene.reparent(child, None, Keep::Local).unwrap();
    assert_eq!(halfway(&mut scene, child).position.x, 1.0);

    scene.begin_tick();
    scene.despawn(parent);
    let in_its_slot = scene.spawn(Node::default().at(-40.0, 0.0), ());
    assert_eq!(halfway(&mut scene, in_its_slot).position.x, -40.0);
}

#[test]
fn a_mirrored_node_flips_at_once_and_a_turning_one_turns_smoothly() {
    let (mut scene, parent, _) = family();
    scene.get_mut::<Transform>(parent).unwrap().scale.x = -1.0;
    assert_eq!(halfway(&mut scene, parent).x_axis, Vec2::NEG_X);

    let (mut scene, parent, _) = family();
    scene.get_mut::<Transform>(parent).unwrap().rotation = 0.2;
    assert!((halfway(&mut scene, parent).rotation() - 0.1).abs() < 1e-6);
}
