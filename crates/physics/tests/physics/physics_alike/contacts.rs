//! Contacts come on time, however fast things go.

use super::*;

#[test]
fn a_contact_comes_on_the_tick_that_the_touch_can_be_seen() {
    let mut faults = Vec::new();
    let roles = [Role::Dynamic, Role::Character, Role::Kinematic];
    for (space, role) in [Flat, Deep].into_iter().flat_map(|space| roles.map(|role| (space, role)))
    {
        let wall = slab(10.0, 900.0).at(50.0, 0.0);
        let mut targets = vec![wall.clone().sensor(), wall.clone().dynamic()];
        targets.extend((role != Role::Kinematic).then_some(wall));
        for (target, speed) in
            targets.iter().flat_map(|it| [95.0, 290.0, 333.0, 1100.0].map(|speed| (it, speed)))
        {
            let mut world = World::new(space);
            world.add(target.clone());
            let mover =
                world.add(Form::Block(Vec3::splat(4.0)).at(0.0, 0.0).moving(role, speed, 0.0));
            let late = (0..60).find_map(|_| match world.step(1).contacts().first() {
                Some(_) => Some(world.at(mover).x < 42.0),
                None => (world.at(mover).x > 43.0 - if target.sensor { 0.0 } else { 0.1 })
                    .then_some(true),
            });
            if late != Some(false) {
                faults.push(format!("{space:?}: {role:?} at {speed} into {target:?}"));
            }
        }
    }
    assert_none(faults);
}

#[test]
fn a_sensor_says_at_once_that_it_has_been_entered_and_left_by_hand() {
    for space in [Flat, Deep] {
        let mut world = World::new(space);
        let zone = world.add(slab(10.0, 10.0).at(0.0, 0.0).sensor());
        let hand = world.add(Form::Ball(2.0).at(20.0, 0.0).moving(Role::Kinematic, 0.0, 0.0));
        world.step(2);
        let moves: [(f32, &[bool]); 6] = [
            (0.0, &[true]),
            (20.0, &[false]),
            (-20.0, &[true, false]),
            (0.0, &[true]),
            (1.0, &[]),
            (900.0, &[false]),
        ];
        for (x, wanted) in moves {
            world.put(hand, Vec3::X * x);
            assert_eq!(
                Vec::from_iter(world.listen(1).iter().map(|it| it.began)),
                wanted,
                "{space:?}, {x}"
            );
            let touching = match space {
                Flat => world.cx(|cx| cx.physics().touching(zone)),
                Deep => world.cx(|cx| cx.physics3().touching(zone)),
            };
            assert_eq!(touching.contains(&hand), x.abs() < 7.0);
        }
        world.put(hand, Vec3::X * -900.0);
        assert!(world.listen(3).is_empty(), "a jump crosses nothing");
    }
}

#[test]
fn nothing_is_too_fast_for_a_thin_sensor_and_no_sensor_is_too_fast() {
    let mut faults = Vec::new();
    let roles = [Role::Dynamic, Role::Character, Role::Kinematic];
    for (space, role) in [Flat, Deep].into_iter().flat_map(|space| roles.map(|role| (space, role)))
    {
        for (speed, rise) in [(1500.0, 0.0), (6000.0, 0.0), (1500.0, 1700.0), (0.0, 2900.0)] {
            for y in [-20.0, -117.0, -131.0] {
                let mut world = World::at_rate(space, 30);
                let wire =
                    Form::Sheet(vec![vec2(-50.0, 0.0), vec2(50.0, 0.0)], 200.0).at(0.0, y).sensor();
                world.add(if rise > 0.0 { wire.moving(Role::Kinematic, 0.0, rise) } else { wire });
                world.add(Form::Ball(4.0).at(0.0, 0.0).moving(role, 0.0, -speed));
                let phases = Vec::from_iter(world.listen(10).iter().map(|it| it.began));
                if phases != [true, false] {
                    faults.push(format!(
                        "{space:?}: {role:?} at {speed}, sensor from {y} at {rise}: {phases:?}"
                    ));
                }
            }
        }
    }
    assert_none(faults);
}

#[test]
fn a_sensor_hears_each_of_a_crowd_on_time() {
    for space in [Flat, Deep] {
        let mut world = World::new(space);
        world.add(slab(4000.0, 400.0).at(0.0, -200.0).sensor());
        let balls =
            Vec::from_iter((0..80).map(|at| {
                world.add(Form::Ball(3.0).at(at as f32 * 9.0, 9.3 + at as f32).dynamic())
            }));
        let mut heard = 0;
        for _ in 0..50 {
            heard += world.listen(1).len();
            assert_eq!(heard, balls.iter().filter(|&&ball| world.at(ball).y < 3.0).count());
        }
        assert_eq!(heard, 80);
    }
}

#[test]
fn each_of_a_hail_of_sensors_on_one_layer_reports_a_thin_wall() {
    for space in [Flat, Deep] {
        let mut world = World::new(space);
        world.add(slab(0.5, 900.0).at(100.0, 0.0));
        for at in (0..40).map(|at| at as f32) {
            let bullet =
                world.add(Form::Ball(2.0).at(at, at).sensor().moving(Role::Kinematic, 3000.0, 0.0));
            edit!(world, bullet, Collider | Collider3, |it| (it.layers, it.mask) = (2, 1));
        }
        let contacts = world.listen(4);
        assert_eq!((contacts.iter().filter(|it| it.began).count(), contacts.len()), (40, 80));
    }
}

#[test]
fn a_contact_ends_when_its_sensor_is_despawned_on_hearing_of_it() {
    for space in [Flat, Deep] {
        let mut world = World::new(space);
        let coin = world.add(Form::Ball(3.0).at(0.0, 0.0).sensor());
        world.add(hero(0.0, 20.0));
        assert!((0..50).any(|_| !world.listen(1).is_empty()));
        world.cx(|cx| cx.scene.despawn(coin));
        assert!(matches!(world.listen(9)[..], [Met { began: false, .. }]));
    }
}
