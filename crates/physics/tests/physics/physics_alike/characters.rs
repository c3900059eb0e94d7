//! Characters among things that move or change.

use super::*;

#[test]
fn a_character_that_changes_shape_stays_on_its_floor() {
    let forms = [
        (Form::Block(vec3(10.0, 14.5, 10.0)), 7.25),
        (Form::Pill(7.0, 60.0), 30.0),
        (Form::Ball(2.0), 2.0),
        (Form::Block(vec3(30.0, 30.0, 30.0)), 15.0),
    ];
    for space in [Flat, Deep] {
        for (one_way, rise) in [(true, 0.0), (true, 90.0), (true, -90.0), (false, 0.0)] {
            let mut world = World::new(space);
            let deck = world.add(slab(40.0, 1.0).at(0.0, -0.5).one_way(one_way).moving(
                Role::Kinematic,
                0.0,
                rise,
            ));
            let hero = world.add(hero(21.0, 9.0));
            world.step(40);
            for (form, half) in &forms {
                world.reshape(hero, &form.clone().at(0.0, 0.0));
                world.put(
                    hero,
                    world.at(hero).with_x(if *half < 5.0 { 19.0 } else { world.at(hero).x }),
                );
                let height = world.step(if *half < 5.0 { 60 } else { 1 }).at(hero).y
                    - world.at(deck).y
                    - 0.5;
                assert!(
                    (height - half).abs() < 0.1,
                    "{space:?}, {one_way}, {rise}, {form:?}: {height}"
                );
                assert_eq!(world.ground(hero), Some(deck));
            }
        }
    }
}

#[test]
fn a_character_or_a_crate_that_grows_by_a_tween_stays_on_a_one_way_floor() {
    for (space, role) in [
        (Flat, Role::Character),
        (Deep, Role::Character),
        (Flat, Role::Dynamic),
        (Deep, Role::Dynamic),
    ] {
        for (scale, seconds) in [(1.02, 0.0), (1.5, 0.0), (2.0, 0.1), (1.3, 0.9), (0.3, 0.0)] {
            let mut world = World::new(space);
            world.add(slab(90.0, 4.0).at(0.0, -2.0).one_way(true));
            let node = world.add(Thing { role, ..hero(0.0, 7.0) });
            let grow = Tween::scale_to(Vec2::splat(scale), seconds)
                .with(Tween::scale_to3(Vec3::splat(scale), seconds));
            world.step(10).cx(|cx| cx.scene.insert(node, grow));
            let y = world.step(120).at(node).y;
            assert!(
                (y - 7.0 * scale).abs() < 0.2,
                "{space:?}, {role:?}, to {scale} in {seconds}: {y}"
            );
        }
    }
}

#[test]
fn a_character_that_grows_just_over_a_one_way_floor_lands_on_it() {
    for space in [Flat, Deep] {
        let mut world = World::new(space);
        world.add(slab(90.0, 4.0).at(0.0, -2.0).one_way(true));
        let hero = world.add(hero(0.0, 10.0));
        world.step(2).reshape(hero, &Form::Pill(5.0, 30.0).at(0.0, 0.0));
        assert!((world.step(30).at(hero).y - 15.0).abs() < 0.1);
    }
}

#[test]
fn a_character_falls_away_from_a_ceiling_that_comes_down_as_from_a_still_one() {
    for space in [Flat, Deep] {
        let [still, rest @ ..] = [0.0, 20.0, 100.0, 400.0].map(|speed| {
            let mut world = World::new(space);
            let roof =
                world.add(slab(100.0, 10.0).at(0.0, 30.0).moving(Role::Kinematic, 0.0, -speed));
            let hero = world.add(hero(0.0, 0.0).moving(Role::Character, 0.0, 300.0));
            let gaps =
                Vec::from_iter((0..60).map(|_| world.step(1).at(roof).y - world.at(hero).y - 12.0));
            assert!(gaps.iter().all(|&gap| gap > -0.1));
            gaps.into_iter().filter(|&gap| gap < 3.0).count()
        });
        assert!(
            still > 0 && rest.iter().all(|ticks| ticks.abs_diff(still) <= 2),
            "{still}, {rest:?}"
        );
    }
}

#[test]
fn characters_on_a_lift_keep_their_places_whichever_was_spawned_first() {
    let places =
        [vec2(0.0, 7.0), vec2(2.0, 21.0), vec2(-1.0, 35.0), vec2(10.0, 7.0), vec2(-10.0, 7.0)];
    for space in [Flat, Deep] {
        for velocity in [vec2(60.0, 0.0), vec2(0.0, 200.0), vec2(0.0, -400.0), vec2(-300.0, 900.0)]
        {
            for first in 0..places.len() {
                let mut world = World::new(space);
                let lift = world.add(floor().moving(Role::Kinematic, 0.0, 0.0));
                let order = places.iter().cycle().skip(first).take(places.len());
                let heroes = Vec::from_iter(order.map(|&at| (world.add(hero(at.x, at.y)), at)));
                world.step(5).set_velocity(lift, velocity.extend(0.0));
                for (hero, place) in (0..20).flat_map(|_| heroes.clone()) {
                    let at = world.step(u64::from(hero == heroes[0].0)).at(hero)
                        - world.at(lift)
                        - Vec3::Y * 10.0;
                    assert!(
                        at.truncate().distance(place) < 0.1,
                        "{space:?}, {velocity}: {at} is not {place}"
                    );
                    assert!(world.ground(hero).is_some());
                }
            }
        }
    }
}

#[test]
fn a_character_carries_another_up_a_slope() {
    for space in [Flat, Deep] {
        let mut world = World::new(space);
        world.add(floor());
        world.add(
            Form::Prism(vec![Vec2::ZERO, vec2(200.0, 0.0), vec2(200.0, 100.0)], 200.0)
                .at(20.0, 0.0),
        );
        let [upper, lower] = [21.0, 7.0].map(|y| world.add(hero(0.0, y)));
        for _ in 0..100 {
            world.step(1).set_velocity(lower, Vec3::X * 100.0);
        }
        assert!(
            world.at(lower).x > 98.0
                && (world.at(upper) - world.at(lower)).distance(Vec3::Y * 14.0) < 0.1
        );
    }
}

#[test]
fn a_thin_wall_or_lift_takes_a_character_along_however_fast_it_is() {
    for space in [Flat, Deep] {
        for (form, way) in [(slab(1.0, 4000.0), Vec3::X), (slab(99.0, 1.0), Vec3::Y)] {
            let mut world = World::at_rate(space, 30);
            let pusher = Thing {
                at: way * -50.0,
                velocity: way * 1200.0,
                role: Role::Kinematic,
                ..form.at(0.0, 0.0)
            };
            let [pusher, hero] =
                [pusher.one_way(way == Vec3::Y), hero(0.0, 0.0)].map(|it| world.add(it));
            let lead = (world.step(9).at(hero) - world.at(pusher)).dot(way);
            assert!((5.4..7.6).contains(&lead), "{space:?}, along {way}: {lead}");
        }
    }
}
