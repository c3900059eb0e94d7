//! Links, tags, flags and transforms.

use crate::{Health, Name};
use footlight_describe::Internal;
use footlight_scene::*;
use glam::Vec2;

#[test]
fn a_stale_id_never_reaches_the_node_that_took_its_place() {
    let mut scene = Scene::new();
    let old = scene.spawn(Node::new("old"), (Health(1),));
    scene.despawn(old);
    let new = scene.spawn(Node::new("new"), (Health(2),));

    assert_eq!((scene.get::<Health>(old), scene.tag(old), scene.world(old)), (None, None, None));
    scene.insert(old, Health(9));
    scene.set_visible(old, false);
    assert!(!scene.despawn(old));
    assert_eq!(scene.reparent(old, None, Keep::Local), Err(ReparentError::Gone));
    assert_eq!(scene.reparent(new, Some(old), Keep::Local), Err(ReparentError::Gone));
    let orphan = scene.spawn(Node::default().child_of(old), ());
    assert!(!scene.contains(orphan) && !scene.contains(NodeId::default()));
    assert_eq!((scene.get(new), scene.is_visible(new), scene.len()), (Some(&Health(2)), true, 1));
}

#[test]
fn an_id_means_nothing_to_another_scene() {
    let (mut first, mut second) = (Scene::numbered(Internal, 1), Scene::numbered(Internal, 2));
    let node = first.spawn(Node::default(), ());
    second.spawn(Node::default(), ());
    assert!(!second.contains(node));
}

#[test]
fn making_two_nodes_each_others_parent_is_refused() {
    let mut scene = Scene::new();
    let parent = scene.spawn(Node::new("parent").at(1.0, 2.0), ());
    let child = scene.spawn(Node::new("child").child_of(parent), ());
    let before = format!("{scene:?}");
    assert_eq!(scene.reparent(parent, Some(child), Keep::World), Err(ReparentError::Cycle));
    assert_eq!(scene.reparent(child, Some(child), Keep::World), Err(ReparentError::Cycle));
    assert_eq!(format!("{scene:?}"), before);
}

#[test]
fn a_node_spawned_under_a_parent_that_just_moved_has_its_true_world_position() {
    let mut scene = Scene::new();
    let parent = scene.spawn(Node::default(), ());
    scene.refresh();
    scene.get_mut::<Transform>(parent).unwrap().position.x = 100.0;
    let body = scene.spawn(Node::default().child_of(parent).at(5.0, 0.0), (Health(1),));
    assert_eq!(scene.world(body).unwrap().position.x, 105.0);
    assert_eq!(scene.read::<WorldTransform>().with::<Health>().next().unwrap().position.x, 105.0);
}

#[test]
fn reparenting_keeps_the_local_or_the_world_transform() {
    let mut scene = Scene::new();
    let ship = scene.spawn(Node::default().at(50.0, 9.0).rotation(1.0).scale(2.0, 2.0).z(3.0), ());
    for scale_x in [1.5, -1.5] {
        let node = Node::default().at(7.0, 8.0).rotation(-0.3).scale(scale_x, 0.5).z(1.0);
        let (stays, follows) = (scene.spawn(node.clone(), ()), scene.spawn(node, ()));
        let (world, local) = (scene.world(stays).unwrap(), *scene.get::<Transform>(stays).unwrap());
        scene.reparent(stays, Some(ship), Keep::World).unwrap();
        scene.reparent(follows, Some(ship), Keep::Local).unwrap();

        let now = scene.world(stays).unwrap();
        for point in [Vec2::ZERO, Vec2::X, Vec2::Y] {
            assert!(now.to_world(point).distance(world.to_world(point)) < 1e-4);
        }
        assert_eq!(now.z, 1.0);
        assert!((scene.get::<Transform>(stays).unwrap().scale.x - scale_x / 2.0).abs() < 1e-5);
        assert_eq!(scene.get(follows), Some(&local));
        assert_eq!(scene.world(follows).unwrap().z, 4.0);
    }
}

#[test]
fn nodes_are_found_by_tag_and_by_path() {
    let mut scene = Scene::new();
    let unarmed = scene.spawn(Node::new("guard"), ());
    let armed = scene.spawn(Node::new("guard"), ());
    let hand = scene.spawn(Node::new("hand").child_of(armed), ());
    let sword = scene.spawn(Node::new(String::from("épée")).child_of(hand), ());
    assert_eq!(scene.find_all("guard").collect::<Vec<_>>(), [unarmed, armed]);
    assert_eq!(scene.find("épée"), Some(sword));
    assert_eq!(scene.find_path("guard/hand/épée"), Some(sword));
    assert_eq!(scene.find_child(armed, "hand"), Some(hand));
    assert_eq!((scene.find_path("hand"), scene.find_child(unarmed, "hand")), (None, None));
}

#[test]
fn a_chain_of_a_hundred_thousand_nodes_overflows_nothing() {
    let mut scene = Scene::new();
    let nodes: Vec<_> =
        (0..100_000).map(|_| scene.spawn(Node::default().at(1.0, 0.0), ())).collect();
    // Each parent is stored after its child, which is the hard way round.
    for pair in nodes.windows(2).step_by(2).chain(nodes[1..].windows(2).step_by(2).take(500)) {
        scene.reparent(pair[0], Some(pair[1]), Keep::Local).unwrap();
    }
    let mut tip = nodes[0];
    for _ in 0..100_000 {
        tip = scene.spawn(Node::default().child_of(tip).at(1.0, 0.0), ());
    }
    scene.refresh();
    assert_eq!(scene.interpolated(1.0).drawn(tip).unwrap().transform.position.x, 101_002.0);
    assert_eq!(scene.world(tip).unwrap().position.x, 101_002.0);
    scene.despawn(nodes[1001]);
    assert_eq!(scene.len(), 100_000 - 1002);
}

#[test]
fn the_dump_has_one_line_for_each_node() {
    let mut scene = Scene::new();
    let hero = Node::new("hero").at(-32.0, 1272.5).z(1.0).disabled();
    let hero = scene.spawn(hero, (Health(30), Name("A\nda".into())));
    scene.spawn(Node::new("two\nlines").child_of(hero).z(1.0).scale(2.0, 1.0).hidden(), ());
    scene.spawn(Node::default(), ());
    let expected = r#"  hero  pos=(-32, 1272.5) rot=0 z=1 (local 1) visible disabled  [Health(30), Name("A\nda")]
  | two\nlines  pos=(0, 0) rot=0 scale=(2, 1) z=2 (local 1) hidden disabled (inherited)  []
  _  pos=(0, 0) rot=0 z=0 (local 0) visible  []
"#;
    assert_eq!(format!("{scene:?}"), expected);
}

#[test]
fn a_tool_can_outline_search_and_name_nodes_without_knowing_their_types() {
    #[derive(Clone, Debug)]
    struct Lamp;

    let mut scene = Scene::numbered(Internal, 2);
    let house = scene.spawn(Node::new("house"), ());
    let room = scene.spawn(Node::new("Étage").child_of(house), (Lamp,));
    scene.spawn(Node::new("bed").child_of(room), ());
    let post = scene.spawn(Node::new("lamp post"), ());
    assert_eq!(scene.outline(&[house].into()), [(house, 0), (room, 1), (post, 0)]);
    assert_eq!(scene.outline(&[room].into()), [(house, 0), (post, 0)]);
    assert_eq!((scene.search("LAMP"), scene.search("éta")), (vec![room, post], vec![room]));
    assert_eq!(Vec::from_iter(scene.components(room).map(|(name, _)| name)), ["Lamp"]);
    assert_eq!((room.to_string(), "2:1v1".parse()), ("2:1v1".to_owned(), Ok(room)));
    assert!("2:1".parse::<NodeId>().is_err());
}

#[test]
fn a_child_that_a_restore_brings_back_is_placed_under_its_parent() {
    let mut scene = Scene::new();
    let parent = scene.spawn(Node::default().at(100.0, 0.0), ());
    let child = scene.spawn(Node::default().child_of(parent).at(1.0, 0.0), ());
    let mut later = scene.clone();
    later.despawn(child);
    later.refresh();
    later.restore(Internal, &scene);
    assert_eq!(later.query_one::<WorldTransform>(child).unwrap().position.x, 101.0);
}
