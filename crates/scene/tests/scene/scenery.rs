//! `Scenery` against looking at every node.

use fastrand::Rng;
use footlight_describe::Internal;
use footlight_scene::*;
use glam::{Vec2, vec2};

/// Half a side, or `None` while that is not known.
#[derive(Clone, Debug)]
struct Tile(Option<f32>);

fn reach(tile: &Tile, world: &WorldTransform) -> Option<[Vec2; 2]> {
    tile.0.map(|half| [world.position - half, world.position + half])
}

fn spawn(scene: &mut Scene, rng: &mut Rng, parent: NodeId) -> NodeId {
    let node = Node::default().at(rng.f32() * 1000.0, rng.f32() * 1000.0);
    scene.spawn(
        if scene.contains(parent) { node.child_of(parent) } else { node },
        (Tile(Some(4.0)),),
    )
}

#[test]
fn it_misses_nothing_in_view_through_random_edits_and_mostly_leaves_out_the_rest() {
    for seed in 0..6 {
        let (mut rng, mut scene) = (Rng::with_seed(seed), Scene::new());
        let layer = scene.spawn(Node::default(), ());
        let mut nodes: Vec<_> = (0..5000)
            .map(|index| spawn(&mut scene, &mut rng, [layer, NodeId::default()][index / 2500]))
            .collect();
        let (mut scenery, mut earlier) = (Scenery::default(), scene.clone());
        let (mut corners, mut side, mut visits) = ([Vec2::ZERO, vec2(500.0, 500.0)], 100.0, 0);
        for _ in 0..200 {
            if rng.u8(..4) > 0 {
                scene.begin_tick();
            }
            let node = *rng.choice(&nodes).unwrap();
            match rng.u8(..80) {
                0..=2 => scene
                    .get_mut::<Transform>(node)
                    .into_iter()
                    .for_each(|it| it.position = corners[0]),
                3..=5 => scene.insert(node, Tile(Some(900.0))),
                6 => scene.insert(node, Tile(None)),
                7 | 8 => _ = scene.despawn(node),
                9 | 10 => nodes.push(spawn(&mut scene, &mut rng, layer)),
                11 => scene.get_mut::<Transform>(layer).unwrap().position.x += 60.0,
                12 => scene.set_visible(node, false),
                13 => earlier = scene.clone(),
                14 => scene.restore(Internal, &earlier),
                15 => scene = earlier.clone(),
                16 | 17 => corners[1] = vec2(rng.f32(), rng.f32()) * 1000.0,
                18 | 19 => side = 10.0 + rng.f32() * 200.0,
                _ => {}
            }
            corners[0] += rng.f32() * 8.0;
            scene.refresh();
            let (frame, views) = (scene.interpolated(0.5), corners.map(|min| [min, min + side]));
            let mut seen = Vec::new();
            scenery.look(frame, &views, 1, reach).for_each_cluster(|mut cluster| {
                while let Some(order) = cluster.next_order() {
                    let orders = order..order.saturating_add(rng.u32(1..) >> 8 | 1);
                    let run = cluster.split_off(orders.clone());
                    assert!(run.clone().all(|(_, at)| orders.contains(&at.order)));
                    assert!(cluster.next_order().is_none_or(|next| !orders.contains(&next)));
                    seen.extend(run.map(|(_, at)| at.node));
                }
            });
            visits += seen.len();
            let mut seen = seen.into_iter().peekable();
            frame.for_each_visible(|tile, at| {
                let is_outside = |[min, max]: [Vec2; 2]| {
                    views.iter().all(|view| min.cmpgt(view[1]).any() || max.cmplt(view[0]).any())
                };
                let left_out = seen.next_if_eq(&at.node).is_none();
                assert!(!left_out || reach(tile, &at.transform).is_some_and(is_outside));
            });
            assert_eq!(seen.next(), None);
        }
        assert!(visits < 200 * 5000 * 3 / 4, "{visits}");
    }
}
