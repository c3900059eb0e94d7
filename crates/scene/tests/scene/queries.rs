//! Queries, commands and components.

use crate::{Health, Name};
use footlight_scene::*;
use std::sync::Arc;

#[test]
#[should_panic = "borrows `scene::Health` mutably, and again"]
fn a_query_that_would_alias_is_refused_by_name() {
    let _ = Scene::new().query::<(&Health, (NodeId, Option<&mut Health>))>();
}

#[test]
#[should_panic(expected = "is not a component")]
fn a_tuple_that_generic_code_has_hidden_from_the_compiler_is_refused() {
    fn give(scene: &mut Scene, component: impl Component) {
        scene.spawn(Node::default(), (component,));
    }
    give(&mut Scene::new(), (Health(1), Name(String::new())));
}

#[test]
fn world_transforms_can_be_read_beside_changing_local_ones() {
    let mut scene = Scene::new();
    let parent = scene.spawn(Node::default().at(10.0, 0.0), ());
    let child = scene.spawn(Node::default().child_of(parent).at(1.0, 0.0), ());
    for (local, world) in scene.query::<(&mut Transform, WorldTransform)>() {
        local.position.y = world.position.x;
    }
    assert_eq!(scene.world(child).unwrap().position.y, 21.0);
}

#[test]
fn two_nodes_can_be_changed_at_once_but_not_one_twice() {
    let mut scene = Scene::new();
    let [a, b] = [1, 2].map(|health| scene.spawn(Node::default(), (Health(health),)));
    let snapshot = scene.clone();
    let (from, to) = scene.query_pair::<&Health, &mut Health>(a, b).unwrap();
    to.0 += from.0;
    assert_eq!((scene.get(b), snapshot.get(b)), (Some(&Health(3)), Some(&Health(2))));
    assert!(scene.query_pair::<&mut Health, &mut Health>(a, a).is_none());
    assert!(scene.query_pair::<&Health, &Name>(a, b).is_none());
    assert!(scene.query_one::<(&mut Health, Option<&Name>)>(a).is_some_and(|(_, n)| n.is_none()));
}

#[test]
fn commands_run_in_the_order_they_were_given() {
    let (mut scene, mut commands) = (Scene::new(), Commands::default());
    let node = scene.spawn(Node::default(), ());
    commands.insert(node, Health(1));
    commands.remove::<Health>(node);
    commands.insert(node, Health(2));
    commands.spawn(Node::new("child").child_of(node), ());
    assert_eq!(scene.len(), 1);
    commands.apply(&mut scene);
    assert_eq!((scene.get(node), scene.children(node).count()), (Some(&Health(2)), 1));
}

#[test]
fn every_component_is_dropped_once_even_past_sixty_four_types() {
    #[derive(Clone, Debug)]
    struct Counted<const A: u8, const B: u8>(#[expect(dead_code, reason = "only counted")] Arc<()>);

    let (mut scene, count) = (Scene::new(), Arc::new(()));
    let nodes = [(); 2].map(|()| scene.spawn(Node::default(), ()));
    macro_rules! insert {
        ($($a:literal)*) => { $(insert!($a: 0 1 2 3 4 5 6 7 8);)* };
        ($a:literal: $($b:literal)*) => {
            $(nodes.iter().for_each(|&n| scene.insert(n, Counted::<$a, $b>(count.clone())));)*
        };
    }
    insert!(0 1 2 3 4 5 6 7);
    let snapshot = scene.clone();
    assert_eq!(Arc::strong_count(&count), 1 + 144, "a clone shares its pages");
    scene.despawn(nodes[0]);
    drop(snapshot);
    assert_eq!(Arc::strong_count(&count), 1 + 72);
    drop(scene);
    assert_eq!(Arc::strong_count(&count), 1);
}

#[test]
fn whole_pages_and_broken_ones_give_the_same_nodes_in_the_same_order() {
    let mut scene = Scene::new();
    let nodes: Vec<_> =
        (0..9000).map(|index| scene.spawn(Node::default(), (Health(index),))).collect();
    scene.set_enabled(nodes[1500], false);
    scene.insert(nodes[4000], Name(String::new()));
    scene.remove::<Health>(nodes[6000]);
    let snapshot = scene.clone();

    let mut seen = Vec::new();
    scene.query::<(&mut Health, Option<&Transform>)>().without::<Name>().for_each(|(health, _)| {
        seen.push(std::mem::take(&mut health.0));
    });
    assert!(seen.into_iter().eq((0..9000).filter(|index| ![1500, 4000, 6000].contains(index))));
    assert_eq!(snapshot.get(nodes[2500]), Some(&Health(2500)));
}

#[test]
fn components_that_are_inserted_together_replace_match_and_go_with_their_node() {
    let (mut scene, mut commands) = (Scene::new(), Commands::default());
    let node = scene.spawn(Node::default(), (Health(1),));
    commands.insert_all(node, (Health(2), Name("bat".into()), Transform::at(3.0, 4.0)));
    commands.apply(&mut scene);
    let found = scene.read::<(&Health, &Name, WorldTransform)>();
    assert_eq!(Vec::from_iter(found.map(|(health, _, at)| (health.0, at.position.x))), [(2, 3.0)]);
    scene.despawn(node);
    scene.insert_all(node, (Health(5),));
    let next = scene.spawn(Node::default(), ());
    assert!(!scene.has::<Name>(next) && !scene.has::<Health>(next));
}
