//! Flush surfaces act as one.

use super::*;

const FLOORS: [&str; 7] =
    ["blocks", "prisms", "one sheet", "sheets", "half one-way", "half lifts", "mixed"];

/// A floor whose top is at y = 0, with a seam at each multiple of 16.
fn lay(world: &mut World, kind: &str, friction: f32) {
    let line = |xs: &[f32]| Form::Sheet(xs.iter().map(|&x| vec2(x, 0.0)).collect(), 200.0);
    let mut add = |thing: Thing| _ = world.add(Thing { friction, ..thing });
    match kind {
        "whole" => return add(floor()),
        "one sheet" => {
            return add(line(&Vec::from_iter((-3..30).map(|at| at as f32 * 16.0))).at(0.0, 0.0));
        }
        _ => {}
    }
    for at in -3..29_i32 {
        let (x, is_odd) = (at as f32 * 16.0, at % 2 != 0);
        let block = slab(16.0, 16.0).at(x + 8.0, -8.0);
        let square = [vec2(0.0, 0.0), vec2(16.0, 0.0), vec2(16.0, -9.0), vec2(0.0, -9.0)];
        let prism = Form::Prism(square.to_vec(), 200.0).at(x, 0.0);
        add(match (kind, at.rem_euclid(3)) {
            ("prisms", _) | ("mixed", 0) => prism,
            ("sheets", _) | ("mixed", 1) => line(&[0.0, 16.0]).at(x, 0.0),
            ("half one-way", _) => block.one_way(is_odd),
            ("half lifts", _) if is_odd => block.moving(Role::Kinematic, 0.0, 0.0),
            _ => block,
        });
    }
}

/// Compares the way that `thing` goes on each floor with the way that it goes on a whole one.
fn compare(space: Space, thing: &Thing, ticks: u64, within: f32, faults: &mut Vec<String>) {
    let way = |kind: &str| {
        let mut world = World::new(space);
        lay(&mut world, kind, 0.5);
        let node = world.add(thing.clone());
        Vec::from_iter((0..ticks).map(|_| world.step(1).at(node)))
    };
    let smooth = way("whole");
    for kind in FLOORS {
        let gap =
            way(kind).iter().zip(&smooth).fold(Vec3::ZERO, |gap, (a, b)| gap.max((a - b).abs()));
        // A bounce may come a tick sooner or later.
        if gap.with_y(if thing.bounce > 0.0 { 0.0 } else { gap.y }).length() > within {
            let Thing { form, at, velocity, .. } = thing;
            faults.push(format!(
                "{space:?}, {kind}: {form:?} from {at} at {velocity} is off by {gap}"
            ));
        }
    }
}

#[test]
fn a_ball_that_is_dropped_near_a_seam_bounces_straight_up() {
    let mut faults = Vec::new();
    for space in [Flat, Deep] {
        for (x, height) in
            [(0.0, 30.0), (0.05, 61.0), (-0.5, 75.0), (1.0, 12.0), (-2.0, 140.0), (2.5, 58.0)]
        {
            let ball = Thing { bounce: 0.9, ..Form::Ball(5.0).at(x, height).dynamic() };
            compare(space, &ball, 90, 0.25, &mut faults);
        }
    }
    assert_none(faults);
}

#[test]
fn things_slide_and_roll_over_seams() {
    let mut faults = Vec::new();
    for space in [Flat, Deep] {
        for speed in [25.0, 130.0, 700.0] {
            let ticks = f32::min(40_000.0 / speed, 90.0) as u64;
            let puck = Form::Block(Vec3::splat(16.0)).at(8.0, 8.0);
            let ball = Form::Ball(6.0).at(10.0, 6.0);
            for (thing, friction) in
                [(puck.clone(), 0.0), (puck, 0.02), (ball.clone(), 0.0), (ball, 0.5)]
            {
                let thing = Thing { friction, ..thing.moving(Role::Dynamic, speed, 0.0) };
                compare(space, &thing, ticks, 0.5 + speed / 100.0, &mut faults);
            }
        }
    }
    assert_none(faults);
}

#[test]
fn a_crate_that_has_slept_at_a_seam_slides_off_and_meets_the_next_piece_softly() {
    for space in [Flat, Deep] {
        let mut world = World::new(space);
        lay(&mut world, "blocks", 0.0);
        let puck = world.add(Form::Block(Vec3::splat(12.0)).at(10.0, 6.0).dynamic());
        world.step(100).set_velocity(puck, Vec3::X * 90.0);
        let contacts = world.listen(100);
        assert!((world.at(puck).x - 100.0).abs() < 0.5, "{space:?}: {}", world.at(puck));
        assert!(contacts.len() > 8 && contacts.iter().all(|it| it.strength < 15.0), "{contacts:?}");
    }
}

#[test]
fn a_step_and_a_wall_at_a_seam_still_stop_a_crate() {
    for (space, height) in [(Flat, 1.0), (Flat, 40.0), (Deep, 1.0), (Deep, 40.0)] {
        let mut world = World::new(space);
        lay(&mut world, "blocks", 0.0);
        world.add(slab(16.0, height).at(72.0, height / 2.0));
        let puck = world.add(Form::Block(vec3(24.0, 4.0, 24.0)).at(10.0, 2.0).moving(
            Role::Dynamic,
            60.0,
            0.0,
        ));
        assert!(
            (49.0..52.5).contains(&world.step(120).at(puck).x),
            "{space:?}, {height}: {}",
            world.at(puck)
        );
    }
}

#[test]
fn a_ball_bounces_true_where_solid_and_one_way_tiles_and_two_maps_meet() {
    for x in (-6..=6).map(|at| at as f32 * 0.5).flat_map(|x| [32.0 + x, 64.0 + x]) {
        let mut world = World::new(Flat);
        for (left, ids) in [(0.0, [1, 1, 2, 2]), (64.0, [1; 4])] {
            let mut map = TileMap::new(crate::stage::image(16, 16, |_, _| Color::BLACK), 16, 16);
            map.tiles.set_row(IVec2::ZERO, &ids.map(Tile::new));
            let shapes = Collider::tiles(TileShapes::new().solid([1]).one_way([2]));
            world.cx(|cx| cx.scene.spawn(Node::default().at(left, 0.0), (map, shapes)));
        }
        let ball = world.add(Thing { bounce: 0.9, ..Form::Ball(5.0).at(x, 40.0 + x).dynamic() });
        assert!((world.step(90).at(ball).x - x).abs() < 0.25, "from {x} to {}", world.at(ball));
    }
}

#[test]
fn crates_and_pills_land_bounce_and_cross_seams_at_an_angle() {
    let mut faults = Vec::new();
    for space in [Flat, Deep] {
        for x in [0.0, 3.0, 5.9, 6.1] {
            let block = Form::Block(Vec3::splat(12.0)).at(x, 40.0).dynamic();
            compare(space, &block, 60, 0.5, &mut faults);
            if space == Flat {
                // In 3D a bouncing crate tumbles even on a whole floor, so no two runs are alike.
                compare(space, &Thing { bounce: 0.6, ..block }, 60, 2.0, &mut faults);
            }
            let pill =
                Thing { friction: 0.0, bounce: 0.6, ..Form::Pill(4.0, 8.5).at(x, 30.0).dynamic() };
            compare(space, &pill, 50, 0.5, &mut faults);
            let ball = Thing {
                bounce: 0.7,
                ..Form::Ball(5.0).at(x, 30.0).moving(Role::Dynamic, 66.0, -200.0)
            };
            compare(space, &ball, 80, 1.0, &mut faults);
        }
        let puck = Form::Block(Vec3::splat(12.0)).at(3.0, 6.0).dynamic();
        let puck = Thing { yaw: 0.4, friction: 0.0, velocity: vec3(150.0, 0.0, 60.0), ..puck };
        compare(space, &puck, 90, 0.5, &mut faults);
    }
    assert_none(faults);
}

#[test]
fn a_ball_bounces_true_off_a_wall_a_ceiling_or_a_slope_of_blocks() {
    for space in [Flat, Deep] {
        for way in [Vec2::X, Vec2::Y, vec2(0.6, -0.8)] {
            for aside in [-2.0, -0.3, 0.0, 1.0] {
                let mut world = World::new(space);
                for side in [-20.0, 20.0] {
                    let outline =
                        [Vec2::ZERO, way.perp() * side, way.perp() * side + way * 9.0, way * 9.0];
                    world.add(Form::Prism(outline.to_vec(), 200.0).at(0.0, 0.0));
                }
                let (start, velocity) = (way * -20.0 + way.perp() * aside, way * 170.0);
                let ball = Form::Ball(5.0).at(start.x, start.y).moving(
                    Role::Dynamic,
                    velocity.x,
                    velocity.y,
                );
                let ball = world.add(Thing { bounce: 1.0, ..ball });
                edit!(world, ball, Body | Body3, |it| it.gravity_scale = 0.0);
                let back = world.step(20).velocity(ball);
                assert!(
                    back.distance(-velocity.extend(0.0)) < 1.0,
                    "{space:?}, {way}, {aside}: {back}"
                );
            }
        }
    }
}

#[test]
fn a_crate_whose_edge_comes_exactly_to_a_seam_slides_on() {
    let mut faults = Vec::new();
    for space in [Flat, Deep] {
        for (size, speed) in [(4.0, 50.0), (8.0, 100.0), (12.0, 150.0), (30.0, 200.0)] {
            let puck = Form::Block(Vec3::splat(size)).at(size / 2.0, size / 2.0).moving(
                Role::Dynamic,
                speed,
                0.0,
            );
            compare(space, &Thing { friction: 0.0, ..puck }, 90, 0.5, &mut faults);
        }
    }
    assert_none(faults);
}

#[test]
fn a_game_that_is_restored_on_each_tick_crosses_seams_and_sensors_alike() {
    for space in [Flat, Deep] {
        let [straight, restored] = [false, true].map(|restores| {
            let mut world = World::new(space);
            lay(&mut world, "mixed", 0.1);
            world.add(slab(1.0, 90.0).at(70.0, 0.0).sensor());
            world.add(Form::Block(Vec3::splat(12.0)).at(3.0, 9.0).moving(
                Role::Dynamic,
                300.0,
                0.0,
            ));
            world.add(Form::Ball(5.0).at(30.0, 20.0).moving(Role::Dynamic, 500.0, -90.0));
            Vec::from_iter((0..60).map(|_| {
                if restores {
                    let snapshot = world.game.snapshot();
                    world.step(2).game.restore(&snapshot);
                }
                world.step(1).game.state_hash()
            }))
        });
        assert_eq!(straight, restored);
    }
}

#[test]
fn a_can_and_a_cone_slide_across_closed_meshes() {
    for shape in [Collider3::cylinder(0.3, 0.4), Collider3::cone(0.3, 0.4)] {
        let mut world = World::at_rate(Deep, 60);
        let node = world.cx(|cx| {
            let cube = Collider3::mesh(Mesh::cuboid(1.0, 1.0, 1.0));
            for (x, z) in (-1..8).flat_map(|x| (-1..3).map(move |z| (x as f32, z as f32))) {
                cx.scene.spawn(Node::default(), (Transform3::at(x, -0.5, z), cube.clone()));
            }
            let body = Body3::dynamic().velocity(6.25, 0.0, 1.0);
            cx.scene.spawn(
                Node::default(),
                (Transform3::at(0.03, 0.202, 0.4), body, shape.friction(0.0)),
            )
        });
        let end = world.step(60).at(node) / METRE;
        assert!(end.distance(vec3(6.25 + 0.03, 0.2, 1.4)) < 0.02, "{end}");
    }
}

#[test]
fn a_character_pushes_a_crate_over_seams_and_through_a_tunnel_of_its_height() {
    for (space, kind) in [Flat, Deep].into_iter().flat_map(|space| FLOORS.map(|kind| (space, kind)))
    {
        for speed in [7.0, 40.0] {
            let mut world = World::new(space);
            lay(&mut world, kind, 0.5);
            // In 3D, each collider has a skin of 1/32 of a pixel.
            world.add(slab(16.0, 16.0).at(40.0, if space == Flat { 24.0 } else { 24.13 }));
            let block = world.add(Form::Block(Vec3::splat(16.0)).at(8.0, 8.0).dynamic());
            let hero = world.add(hero(-5.0, 7.0));
            for _ in 0..(2400.0 / speed) as u32 {
                world.step(1).set_velocity(hero, Vec3::X * speed * 4.0);
            }
            assert!(world.at(block).x > 60.0, "{space:?}, {kind}, at {speed}: {}", world.at(block));
        }
    }
}
