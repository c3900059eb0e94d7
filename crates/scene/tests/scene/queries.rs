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
fn what_is_needed_and_missing_is_named() {
    let mut scene = Scene::new();
    let none = scene.single::<(&mut Health, &Transform)>().unwrap_err();
    assert_eq!(
        none.to_string(),
        "expected one node with `(&mut Health, &Transform)`, and there are 0"
    );
    let [bat, rat] = ["bat", "rat"].map(|tag| scene.spawn(Node::new(tag), (Health(1),)));
    let two = scene.read::<NodeId>().with::<Health>().single().unwrap_err();
    assert_eq!(two.to_string(), "expected one node with `NodeId With<Health>`, and there are 2");
    scene.despawn(rat);
    scene.need::<Health>(bat).unwrap().0 = 5;
    assert_eq!(scene.single::<&Health>(), Ok(&Health(5)));
    assert!(
        scene.need::<Name>(bat).unwrap_err().to_string().contains("`bat` (0:0v1) has no `Name`")
    );
    assert!(scene.need::<Health>(rat).unwrap_err().to_string().contains("is gone"));
    assert!(scene.need_node("batt").unwrap_err().to_string().contains("did you mean `bat`?"));
}

#[test]
fn a_3d_node_is_placed_in_one_call_and_dumped_with_that_place() {
    let mut scene = Scene::new();
    let node = scene.spawn(Node::new("orb").at3(1.0, 2.0, 3.0).scale3(2.0, 2.0, 2.0), (Health(1),));
    assert_eq!(scene.world3(node).unwrap().position.to_array(), [1.0, 2.0, 3.0]);
    assert_eq!(format!("{scene:?}"), "  orb  pos=(1, 2, 3) scale=(2, 2, 2) visible  [Health(1)]\n");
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
    let mut scene = Scene::new();
    let node = scene.spawn(Node::default(), (Health(1),));
    scene.insert_all(node, (Health(2), Name("bat".into()), Transform::at(3.0, 4.0)));
    let found = scene.read::<(&Health, &Name, WorldTransform)>();
    assert_eq!(Vec::from_iter(found.map(|(health, _, at)| (health.0, at.position.x))), [(2, 3.0)]);
    scene.despawn(node);
    scene.insert_all(node, (Health(5),));
    let next = scene.spawn(Node::default(), ());
    assert!(!scene.has::<Name>(next) && !scene.has::<Health>(next));
}

#[test]
fn a_query_gives_the_same_nodes_by_next_by_for_each_and_in_parallel() {
    let (mut rng, mut scene) = (fastrand::Rng::with_seed(1), Scene::new());
    // Whole pages, pages with gaps, and pages with nothing.
    for gaps in [0, 3, 0, 0, 256, 128, 0] {
        for _ in 0..1024 {
            let node = scene.spawn(Node::default(), ());
            if rng.u32(..256) >= gaps {
                scene.insert(node, Health(0));
            }
        }
    }
    let disabled = scene.roots().nth(3500).unwrap();
    scene.set_enabled(disabled, false);
    let wanted = scene.roots().filter(|&node| scene.has::<Health>(node) && scene.is_enabled(node));
    let (wanted, before) = (Vec::from_iter(wanted), scene.clone());
    for by_next in [0, 1, 1023, 1024, 1500, 2100, wanted.len()] {
        let mut query = scene.read::<NodeId>().with::<Health>();
        let mut found = Vec::from_iter((0..by_next).map_while(|_| query.next()));
        query.for_each(|node| found.push(node));
        assert_eq!(found, wanted);
    }
    let mut parts = Vec::new();
    scene.query::<(NodeId, &mut Health)>().par_fold(
        &mut parts,
        Vec::new,
        |found, (node, health)| {
            health.0 += 1;
            found.push(node);
        },
    );
    assert_eq!(parts.concat(), wanted);
    let sums = [&scene, &before]
        .map(|it| it.read::<&Health>().include_disabled().map(|it| it.0 as usize).sum::<usize>());
    assert_eq!(sums, [wanted.len(), 0]);
}
