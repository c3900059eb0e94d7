//! A sleeping body feels every change.

use super::*;

fn is_asleep(world: &World, node: NodeId) -> bool {
    world
        .get::<Body>(node)
        .map_or_else(|| world.get::<Body3>(node).unwrap().is_asleep(), Body::is_asleep)
}

#[test]
fn a_sleeping_body_falls_or_rises_when_its_gravity_scale_changes() {
    for space in [Flat, Deep] {
        for (from, to) in [(0.0, 1.0), (0.0, 0.05), (1.0, -1.0)] {
            let mut world = World::new(space);
            world.add(floor());
            let icicle =
                world.add(Form::Block(Vec3::splat(10.0)).at(0.0, 900.0 - 895.0 * from).dynamic());
            edit!(world, icicle, Body | Body3, |it| it.gravity_scale = from);
            let start = world.step(100).at(icicle).y;
            assert!(is_asleep(&world, icicle));
            edit!(world, icicle, Body | Body3, |it| it.gravity_scale = to);
            let fallen = start - world.step(100).at(icicle).y;
            assert!((fallen / to - 490.0).abs() < 10.0, "{space:?}, {from} to {to}: {fallen}");
        }
    }
}

#[test]
fn a_sleeping_stack_feels_a_change_to_what_holds_it() {
    type Change = fn(&mut World, [NodeId; 2]);
    let changes: [Change; 8] = [
        |world, [ramp, _]| edit!(world, ramp, Collider | Collider3, |it| it.friction = 0.0),
        |world, [ramp, _]| edit!(world, ramp, Collider | Collider3, |it| it.sensor = true),
        |world, [ramp, _]| world.put(ramp, Vec3::Y * -50.0),
        |world, [_, low]| edit!(world, low, Collider | Collider3, |it| it.friction = 0.0),
        |world, [_, low]| edit!(world, low, Collider | Collider3, |it| it.mask = 0),
        |world, [_, low]| edit!(world, low, Body | Body3, |it| it.gravity_scale = -4.0),
        |world, _| _ = world.add(slab(10.0, 10.0).at(10.0, 16.0)),
        |world, _| {
            let far = world.add(slab(10.0, 10.0).at(10.0, 900.0));
            world.step(1).put(far, vec3(10.0, 16.0, 0.0));
        },
    ];
    for space in [Flat, Deep] {
        for (index, change) in changes.iter().enumerate() {
            let mut world = World::new(space);
            let outline = vec![vec2(-200.0, -20.0), vec2(200.0, 20.0), vec2(200.0, -20.0)];
            let ramp = world.add(Form::Prism(outline, 200.0).at(0.0, 0.0));
            let [low, high] = [7.0, 18.0]
                .map(|y| world.add(Form::Block(vec3(20.0, 10.0, 20.0)).at(0.0, y).dynamic()));
            let start = world.step(200).at(high);
            assert!(is_asleep(&world, high));
            change(&mut world, [ramp, low]);
            let moved = (0..60).map(|_| world.step(1).at(high).distance(start)).fold(0.0, f32::max);
            assert!(moved > 0.5, "{space:?}, change {index}");
        }
    }
}
