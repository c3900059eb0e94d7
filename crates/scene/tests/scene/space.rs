//! World transforms in 3D, under random edits and restores.

use fastrand::Rng;
use footlight_describe::Internal;
use footlight_scene::*;
use glam::{Affine3, Quat, Vec3, vec3};

fn random_transform(rng: &mut Rng) -> Transform3 {
    let mut vector = || Vec3::from([(); 3].map(|()| rng.f32() * 2.0 - 1.0));
    Transform3 {
        position: vector(),
        rotation: Quat::from_scaled_axis(vector()),
        scale: vector() * 0.2 + 1.0,
    }
}

fn edit(scene: &mut Scene, ids: &mut Vec<NodeId>, rng: &mut Rng) {
    let [node, other] = [(); 2].map(|()| rng.choice(&*ids).copied().unwrap_or_default());
    let other = Some(other).filter(|_| rng.bool());
    match rng.u8(0..6) {
        0 => _ = scene.despawn(node),
        1 => _ = scene.reparent(node, other, Keep::Local),
        2 => _ = scene.remove::<Transform3>(node),
        3 => scene.insert(node, random_transform(rng)),
        _ => ids.push(scene.spawn(other.into_iter().fold(Node::default(), Node::child_of), ())),
    }
}

fn check(scene: &mut Scene) {
    let queried = Vec::from_iter(scene.query::<(NodeId, WorldTransform3)>());
    scene.refresh();
    for (node, world) in queried {
        let lineage = std::iter::successors(Some(node), |&node| scene.parent(node));
        let expected = lineage.filter_map(|node| scene.get::<Transform3>(node)).fold(
            Affine3::IDENTITY,
            |below, it| {
                Affine3::from_scale_rotation_translation(it.scale, it.rotation, it.position) * below
            },
        );
        assert!(Affine3::from(world).abs_diff_eq(expected, 1e-3));
        assert_eq!(scene.world3(node), Some(world));
        assert_eq!(scene.interpolated(1.0).drawn3(node).unwrap().transform, world);
    }
}

#[test]
fn every_way_of_asking_agrees_after_random_edits_and_restores() {
    for seed in 0..12 {
        let (mut rng, mut scene, mut ids) = (Rng::with_seed(seed), Scene::new(), Vec::new());
        let mut past = vec![scene.clone()];
        for _ in 0..[0, 30, 2300][seed as usize % 3] {
            let parent = rng.choice(&ids).copied().filter(|_| rng.bool());
            let node = parent.into_iter().fold(Node::default(), Node::child_of);
            ids.push(scene.spawn(node, random_transform(&mut rng)));
        }
        for _ in 0..30 {
            scene.begin_tick();
            (0..rng.u8(0..6)).for_each(|_| edit(&mut scene, &mut ids, &mut rng));
            check(&mut scene);
            past.push(scene.clone());
            if rng.u8(0..4) == 0 {
                scene.restore(Internal, rng.choice(&past).unwrap());
                (0..rng.u8(0..3)).for_each(|_| edit(&mut scene, &mut ids, &mut rng));
                check(&mut scene);
            }
        }
    }
}

#[test]
fn a_frame_is_between_two_ticks_unless_the_node_has_jumped() {
    let mut scene = Scene::new();
    let parent = scene.spawn(Node::new("parent"), Transform3::IDENTITY);
    let child = scene.spawn(Node::new("child").child_of(parent), Transform3::at(0.0, 2.0, 0.0));
    let halfway = |scene: &mut Scene| {
        scene.refresh();
        scene.interpolated(0.5).drawn3(child).unwrap().transform
    };
    scene.begin_tick();
    scene.insert(parent, Transform3::at(4.0, 0.0, 0.0).rotation(Quat::from_rotation_y(0.8)));
    let between = halfway(&mut scene);
    assert_eq!(between.position, vec3(2.0, 2.0, 0.0));
    assert!(between.x_axis.abs_diff_eq(Quat::from_rotation_y(0.4) * Vec3::X, 1e-5));

    scene.begin_tick();
    scene.teleport3(parent, Vec3::Z);
    assert_eq!(halfway(&mut scene).position, vec3(0.0, 2.0, 1.0));
}
