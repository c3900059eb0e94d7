//! Colliders, bodies, characters and rays.

use super::drawing::{dig, ground};
use super::{Case, Stage, keep, rest};
use footlight::prelude::*;

pub const CASES: &[Case] = &[
    Case("walls", 2000, walls, rest),
    Case("walls-bullet", 2000, walls, |stage, cx| {
        cx.scene.despawn(stage.node);
        stage.node = cx
            .scene
            .spawn(Node::default().at(0.0, -300.0), (Body::dynamic(), Collider::circle(2.0)));
        Ok(())
    }),
    // A hundred among so many walls.
    Case("rays", 2000, walls, |_, cx| {
        (0..100).try_for_each(|ray| {
            let from = vec2(ray as f32 * 30.0, 0.0);
            keep(cx.physics().cast_ray(from, from + 500.0, Targets::ALL))
        })
    }),
    Case("tiles-physics-still", 65_000, solid_ground, rest),
    Case("tile-edit-physics", 65_000, solid_ground, dig),
    Case(
        "characters",
        100,
        |stage, cx| {
            let width = stage.count as f32 * 40.0;
            cx.scene
                .spawn(Node::default().at(width / 2.0, 20.0), Collider::rect(width + 1000.0, 20.0));
            stage.fill(cx, |cx, index, node| {
                cx.scene.spawn(
                    node.at(index as f32 * 40.0, 0.0),
                    (Character::new(), Collider::rect(10.0, 14.0)),
                )
            })
        },
        |_, cx| {
            cx.scene.query::<&mut Character>().for_each(|walker| walker.velocity.x = 30.0);
            Ok(())
        },
    ),
];

/// One ball flies over them.
fn walls(stage: &mut Stage, cx: &mut Context) -> Result {
    stage.fill(cx, |cx, index, node| {
        let place = vec2((index % 200) as f32, (10 + index / 200) as f32) * 40.0;
        cx.scene.spawn(node.position(place), Collider::rect(16.0, 16.0))
    })?;
    let ball = Body::dynamic().gravity_scale(0.0).velocity(50.0, 0.0);
    keep(cx.scene.spawn(Node::default(), (ball, Collider::circle(4.0))))
}

fn solid_ground(stage: &mut Stage, cx: &mut Context) -> Result {
    let map = ground(stage, cx);
    cx.scene.insert(map, Collider::tiles(TileShapes::all_solid()));
    keep(
        cx.scene.spawn(
            Node::default().at(100.0, 200.0),
            (Character::new(), Collider::rect(10.0, 14.0)),
        ),
    )
}
