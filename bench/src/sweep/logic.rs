//! Scenes, events, tweens, overlaps and routes.

use super::{Case, Stage, keep, rest};
use footlight::prelude::*;

#[derive(Clone, Debug)]
struct Foe(usize);

#[derive(Clone, Debug)]
struct Stunned;

#[derive(Clone, Debug)]
struct Kind<const TENS: usize, const ONES: usize>;

pub const CASES: &[Case] = &[
    Case("find", 1000, crowd, |stage, cx| {
        keep((0..stage.count).filter_map(|_| cx.scene.find("hero")).last())
    }),
    Case("find-each", 1000, crowd, |stage, cx| {
        keep((0..stage.count).filter_map(|index| cx.scene.find(&format!("foe{index}"))).last())
    }),
    Case("find-path", 1000, crowd, |stage, cx| {
        keep((0..stage.count).filter_map(|_| cx.scene.find_path("hero/hat")).last())
    }),
    Case("get-each", 10_000, crowd, |stage, cx| {
        keep(
            stage
                .nodes
                .iter()
                .filter_map(|&node| Some(cx.scene.get::<Foe>(node)?.0))
                .sum::<usize>(),
        )
    }),
    Case("world-each", 10_000, crowd, |stage, cx| {
        stage.nodes.iter().try_for_each(|&node| keep(cx.scene.world(node)))
    }),
    Case("insert-remove", 10_000, crowd, |stage, cx| {
        stage.nodes.iter().for_each(|&node| cx.commands.insert(node, Stunned));
        stage.nodes.iter().for_each(|&node| cx.commands.remove::<Stunned>(node));
        Ok(())
    }),
    Case("reparent-one", 10_000, crowd, |stage, cx| {
        let holder = stage.nodes[cx.rng.range(0..stage.count)];
        Ok(cx.scene.reparent(stage.node, Some(holder), Keep::World)?)
    }),
    Case("types", 25, kinds, |stage, cx| {
        cx.scene.despawn(stage.node);
        stage.node = cx.scene.spawn(Node::default(), ());
        (0..10_000).for_each(|index| {
            _ = cx.scene.spawn(Node::default().child_of(stage.node), (Foe(index), Stunned))
        });
        Ok(())
    }),
    Case("events", 10_000, rest, |stage, cx| {
        (0..stage.count).for_each(|index| cx.events.send(Foe(index)));
        keep(cx.events.read::<Foe>().map(|foe| foe.0).sum::<usize>())
    }),
    Case(
        "tweens",
        1000,
        |stage, cx| {
            let sway = Tween::move_by(vec2(40.0, 0.0), 0.7).ease(Ease::InOutSine).yoyo().forever();
            stage.fill(cx, |cx, _, node| cx.scene.spawn(node, sway.clone()))
        },
        rest,
    ),
    // Each against every other.
    Case(
        "hitboxes",
        500,
        |stage, cx| {
            stage.fill(cx, |cx, _, node| cx.scene.spawn(node, Hitbox::circle(Vec2::ZERO, 4.0)))
        },
        |_, cx| {
            let all = cx
                .scene
                .read::<(&Transform, &Hitbox)>()
                .map(|(at, hitbox)| hitbox.moved(at.position));
            keep(pairs(all.collect(), Hitbox::overlaps))
        },
    ),
    Case("hitboxes-by-hand", 500, crowd, |_, cx| {
        let all = cx.scene.read::<&Transform>().map(|at| at.position);
        keep(pairs(all.collect(), |a, b| a.distance_squared(*b) < 64.0))
    }),
    Case("slide", 1000, crowd, |_, cx| {
        let walls = Obstacles::new(Vec2::splat(16.0), |cell| cell.x % 7 == 0 && cell.y % 3 == 0);
        let slide = |at: &Transform| {
            walls.slide(Rect::centered(at.position, Vec2::splat(10.0)), vec2(3.0, 2.0))
        };
        cx.scene.read::<&Transform>().map(slide).try_for_each(keep)
    }),
    // Across an empty room that is so many cells long.
    Case("route", 200, rest, |stage, _| {
        let size = ivec2(2, 1) * stage.count as i32 / 2 + 1;
        let room = Obstacles::new(Vec2::splat(16.0), |cell| {
            cell.min_element() < 0 || cell.cmpge(size).any()
        });
        let finder = Pathfinder::eight_ways().limit(u32::MAX);
        keep(room.route(Rect::new(4.0, 4.0, 8.0, 8.0), size.as_vec2() * 16.0 - 8.0, finder)?)
    }),
];

/// Foes with tags of their own, and after them a hero with a hat.
fn crowd(stage: &mut Stage, cx: &mut Context) -> Result {
    stage.fill(cx, |cx, index, node| cx.scene.spawn(node, (Foe(index),)))?;
    stage
        .nodes
        .iter()
        .enumerate()
        .for_each(|(index, &node)| cx.scene.set_tag(node, format!("foe{index}")));
    let hero = cx.scene.spawn(Node::new("hero"), ());
    stage.node = cx.scene.spawn(Node::new("hat").child_of(hero), ());
    Ok(())
}

/// A node of each of up to 250 types.
fn kinds(stage: &mut Stage, cx: &mut Context) -> Result {
    fn spawn<const TENS: usize, const ONES: usize>(scene: &mut Scene) {
        scene.spawn(Node::default(), (Kind::<TENS, ONES>,));
    }
    macro_rules! spawners {
        ($($tens:literal)*) => { [$(spawners!($tens: 0 1 2 3 4 5 6 7 8 9)),*] };
        ($tens:literal: $($ones:literal)*) => { [$(spawn::<$tens, $ones> as fn(&mut Scene)),*] };
    }
    let all = spawners!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24);
    all.as_flattened().iter().take(stage.count).for_each(|spawn| spawn(cx.scene));
    Ok(())
}

fn pairs<T>(all: Vec<T>, meet: impl Fn(&T, &T) -> bool) -> u32 {
    let met_by =
        |(index, own)| all[..index].iter().map(|other| u32::from(meet(own, other))).sum::<u32>();
    all.iter().enumerate().map(met_by).sum()
}
