//! Bodies, their contacts, and questions about them.

use super::*;

#[test]
fn each_shape_falls_rests_at_its_own_height_and_sleeps() {
    let mut lab = Lab::with_floor();
    let shapes = [
        (Collider3::cuboid(1.0, 0.5, 2.0), 0.25, 1.0),
        (Collider3::ball(0.5), 0.5, PI / 6.0),
        (Collider3::capsule(0.5, 2.0), 1.0, PI / 4.0 + PI / 6.0),
        (Collider3::cylinder(0.5, 0.6), 0.3, PI * 0.15),
        (Collider3::cone(0.5, 1.2), 0.6, PI * 0.1),
        (Collider3::hull(cube().data().positions.clone()), 0.5, 1.0),
        (Collider3::mesh(cube()), 0.5, 1.0),
    ];
    for (index, (shape, height, mass)) in shapes.into_iter().enumerate() {
        let x = index as f32 * 3.0;
        let node = lab.put(at(x, 1.5, 0.0), (Body3::dynamic().upright(), shape));
        assert_near(lab.step(240).at(node), vec3(x, height, 0.0), 0.01);
        let body = lab.get::<Body3>(node);
        assert!(body.is_asleep() && (body.mass() - mass).abs() < 1e-3, "{index}: {body:?}");
    }
}

#[test]
fn pushes_and_twists_act_by_mass_and_inertia_and_not_along_locked_axes() {
    let mut lab = Lab::new();
    let floating = Body3::dynamic().gravity_scale(0.0);
    let locked = floating.lock_position(true, false, false).lock_rotation(false, true, false);
    let [free, locked] = [(floating, 0.0), (locked, 9.0)]
        .map(|(body, z)| lab.put(at(0.0, 0.0, z), (body, block().1.density(2.0))));
    for node in [free, locked] {
        lab.edit(node, |body: &mut Body3| {
            body.apply_impulse(vec3(2.0, 4.0, 0.0));
            body.apply_angular_impulse(Vec3::Y);
        });
    }
    assert_near(lab.get::<Body3>(free).velocity, vec3(1.0, 2.0, 0.0), 1e-4);
    assert_near(lab.get::<Body3>(free).angular_velocity, Vec3::Y * 3.0, 1e-3);
    assert_near(lab.get::<Body3>(locked).velocity, vec3(0.0, 2.0, 0.0), 1e-4);
    assert_eq!(lab.get::<Body3>(locked).angular_velocity, Vec3::ZERO);

    let node = lab.put(at(20.0, 0.0, 0.0), (floating, block().1));
    let dt = lab.act(|cx| cx.time.dt);
    lab.edit(node, move |body: &mut Body3| body.apply_force_at(Vec3::Z / dt, vec3(20.5, 0.0, 0.0)));
    assert_near(lab.step(3).get::<Body3>(node).velocity, Vec3::Z, 1e-3);
    assert_near(lab.get::<Body3>(node).angular_velocity, Vec3::NEG_Y * 3.0, 0.02);
}

#[test]
fn a_body_under_a_turned_and_mirrored_parent_moves_as_one_that_is_free() {
    let turn = Quat::from_scaled_axis(vec3(0.3, 1.0, -0.6));
    for scale in [Vec3::ONE, vec3(-1.0, 1.0, 1.0), vec3(1.0, -1.0, 1.0), vec3(1.0, -1.0, -1.0)] {
        let mut lab = Lab::new();
        let parent = lab.put(at(3.0, 0.0, 0.0).rotation(turn).scale(2.0, 2.0, -2.0), ());
        let start = Transform3 { scale, ..at(1.0, 0.0, 0.0) };
        let body = Body3::dynamic().gravity_scale(0.0);
        let nodes =
            [lab.put(start, (body, block().1)), lab.put_under(parent, start, (body, block().1))];
        let before = nodes.map(|node| lab.scene().world3(node).unwrap());
        let dt = lab.act(move |cx| {
            for body in cx.scene.query::<&mut Body3>() {
                (body.velocity, body.angular_velocity) = (Vec3::NEG_Y, Vec3::Z);
            }
            cx.time.dt
        });
        lab.step(39);
        for (node, before) in nodes.into_iter().zip(before) {
            let (now, turn) = (lab.scene().world3(node).unwrap(), Quat::from_rotation_z(40.0 * dt));
            assert_near(now.position, before.position - Vec3::Y * 40.0 * dt, 1e-3);
            assert_near(now.x_axis, turn * before.x_axis, 0.01);
            assert_near(now.y_axis, turn * before.y_axis, 0.01);
            assert_eq!(lab.get::<Transform3>(node).scale, scale);
        }
    }
}

#[test]
fn a_kinematic_part_that_is_moved_through_an_ancestor_carries_what_sleeps_on_it() {
    let mut lab = Lab::new();
    let course = lab.put(at(0.0, 0.0, 0.0), Collider3::meshes().friction(2.0));
    let arm = lab.put_under(course, at(0.0, 0.0, 0.0), ());
    let deck = lab.put_under(
        arm,
        at(3.0, -0.5, 0.0).scale(4.0, 1.0, 4.0),
        (solid(&cube()), Body3::kinematic()),
    );
    let cargo = lab.put(at(3.0, 0.5, 0.0), block());
    assert!(lab.step(200).get::<Body3>(cargo).is_asleep());
    for tick in 1..=300 {
        let share = (1.0 - (tick as f32 / 300.0 * PI).cos()) / 2.0;
        let place = at(0.0, 2.0 * share, 0.0).rotation(Quat::from_rotation_y(FRAC_PI_2 * share));
        lab.edit(arm, move |arm: &mut Transform3| *arm = place);
    }
    assert_near(lab.at(cargo), vec3(0.0, 2.5, -3.0), 0.05);
    assert_eq!(lab.physics().touching(cargo), [deck]);
    assert_eq!(lab.contacts().len(), 1);
}

#[test]
fn a_kinematic_body_goes_by_its_velocity_and_is_given_a_transform() {
    let mut lab = Lab::new();
    let dt = lab.act(|cx| cx.time.dt);
    let body = Body3::kinematic().velocity(0.0, 0.0, 2.0).angular_velocity(0.0, 1.0, 0.0);
    let node = lab.spawn(Node::default(), (body, block().1));
    assert_near(lab.step(29).at(node), Vec3::Z * 60.0 * dt, 1e-4);
    assert_near(
        lab.get::<Transform3>(node).right(),
        Quat::from_rotation_y(30.0 * dt) * Vec3::X,
        1e-4,
    );
}

#[test]
fn fast_bodies_stop_at_a_sheet_and_bullets_at_moving_bodies_too() {
    let sheet = Collider3::mesh(terrain(4, 4, |_, _| 0.0));
    let shapes =
        [Collider3::ball(0.05), Collider3::cuboid(0.1, 0.1, 0.1), Collider3::cylinder(0.1, 0.1)];
    for (shape, moving) in shapes.into_iter().flat_map(|it| [(it.clone(), false), (it, true)]) {
        let mut lab = Lab::new();
        lab.put(
            at(0.0, 0.0, 0.0),
            (if moving { Body3::kinematic() } else { Body3::fixed() }, sheet.clone()),
        );
        let mut body = Body3::dynamic().velocity(0.0, -300.0, 0.0);
        body.bullet = moving;
        let shot = lab.put(at(1.7, 13.0, 2.2), (body, shape.clone()));
        assert!(lab.step(10).at(shot).y > 0.0, "{shape:?} {moving}");
    }
}

#[test]
fn contacts_begin_and_end_and_layers_sensors_and_one_way_floors_let_things_through() {
    let mut lab = Lab::with_floor();
    let floor = lab.top(0.0, 0.0).unwrap().0;
    let slab = || Collider3::cuboid(4.0, 0.2, 4.0);
    let gate = lab.put(at(0.0, 2.0, 0.0), slab().sensor());
    lab.put(at(0.0, 3.0, 0.0), slab().layers(2));
    let ball = lab.put(at(0.0, 5.0, 0.0), (Body3::dynamic(), Collider3::ball(0.5).mask(1)));
    lab.step(120).act(move |cx| cx.scene.set_enabled(floor, false));
    let heard: Vec<_> =
        lab.step(2).contacts().iter().map(|it| it.seen_from(ball).unwrap()).collect();
    let story: Vec<_> = heard.iter().map(|it| (it.nodes[1], it.began, it.sensor)).collect();
    assert_eq!(
        story,
        [(gate, true, true), (gate, false, true), (floor, true, false), (floor, false, false)]
    );
    assert_near(heard[2].normal, Vec3::NEG_Y, 1e-4);

    lab.put(at(9.0, 2.0, 0.0), slab().one_way());
    let thrown = lab.put(at(9.0, 0.0, 0.0), (Body3::dynamic().velocity(0.0, 9.0, 0.0), block().1));
    assert_near(lab.step(200).at(thrown), vec3(9.0, 2.6, 0.0), 0.02);
}

#[test]
fn a_contact_with_a_mesh_tells_where_and_how_hard() {
    let mut lab = Lab::new();
    lab.put(at(0.0, 0.0, 0.0), Collider3::mesh(terrain(4, 4, |_, _| 0.0)));
    let body = Body3::dynamic().gravity_scale(0.0).velocity(0.0, -3.0, 0.0);
    lab.put(at(2.0, 1.0, 2.0), (body, Collider3::ball(0.5)));
    let contact = lab.step(30).contacts()[0];
    assert_near(contact.point, vec3(2.0, 0.0, 2.0), 0.05);
    assert!((contact.strength - 3.0).abs() < 0.01, "{contact:?}");
}

#[test]
fn questions_find_what_is_there_at_its_scale() {
    let mut lab = Lab::new();
    let tower = lab.put(at(5.0, 0.0, 0.0).scale(-2.0, 4.0, 1.0), block().1.offset(1.0, 0.0, 0.0));
    let zone = lab.put(at(1.0, 0.0, 0.0), Collider3::ball(0.5).sensor());
    let physics = lab.physics();
    let hit = physics.cast_ray(Vec3::ZERO, Vec3::X * 10.0, Targets::SOLIDS).unwrap();
    assert_eq!((hit.node, hit.normal, hit.fraction), (tower, Vec3::NEG_X, 0.2));
    let ball = Collider3::ball(0.5);
    let hit = physics.cast_shape(&ball, at(3.0, 5.0, 0.0), Vec3::Y * -5.0, Targets::ALL).unwrap();
    assert_near(hit.point.with_z(hit.fraction), vec3(3.0, 2.0, 0.5), 1e-2);
    assert_eq!(physics.at_point(vec3(1.2, 0.0, 0.0), Targets::ALL), [zone]);
    assert_eq!(physics.overlapping(&ball, at(1.8, 0.0, 0.0), Targets::ALL), [tower, zone]);
    assert_eq!(physics.overlapping(&ball, at(1.8, 0.0, 0.0), Targets::ALL.except(zone)), [tower]);
}

#[test]
fn a_clone_from_any_tick_runs_on_bit_for_bit() {
    let mut lab = Lab::new();
    let bowl = terrain(12, 12, |x, z| ((x - 6.0).powi(2) + (z - 6.0).powi(2)) * 0.08);
    lab.put(at(-6.0, 0.0, -6.0), (solid(&bowl), Collider3::meshes()));
    let paddle =
        (Body3::kinematic().angular_velocity(0.0, 1.0, 0.0), Collider3::cuboid(3.0, 1.0, 0.2));
    lab.put(at(0.0, 0.5, 0.0), paddle);
    lab.put(at(3.0, 3.0, 0.0), (Character3::new(), Collider3::capsule(0.3, 1.8)));
    let mut last = None;
    for index in 0..18 {
        let shape = [block().1, Collider3::ball(0.4), Collider3::cone(0.4, 1.0)][index % 3].clone();
        let turn = Quat::from_rotation_y(index as f32);
        let place = Transform3::new(turn * vec3(2.5, 2.0 + index as f32 * 0.2, 0.0)).rotation(turn);
        let node = lab.put(place, (Body3::dynamic(), shape));
        if index % 4 == 1 {
            lab.act(move |cx| cx.scene.insert(node, Joint3::rope(last, 3.0)));
        }
        last = Some(node);
    }
    let save = |lab: &mut Lab| lab.act(|cx| (cx.scene.clone(), cx.state.clone()));
    let saved: Vec<_> = (0..6).map(|_| save(lab.step(16))).collect();
    let first = format!("{:?}", lab.step(50).scene());
    for (index, saved) in saved.into_iter().enumerate() {
        lab.act(|cx| (*cx.scene, *cx.state) = saved);
        for _ in 0..(5 - index) * 17 + 50 {
            lab.act(|cx| (*cx.scene, *cx.state) = (cx.scene.clone(), cx.state.clone()));
        }
        assert_eq!(format!("{:?}", lab.scene()), first, "from clone {index}");
    }
}

#[test]
fn both_kinds_of_physics_run_in_one_screen_and_freeze_with_it() {
    let mut lab = Lab::new();
    let node =
        lab.put(at(0.0, 0.0, 0.0), (block().0, block().1, Body::dynamic(), Collider::circle(4.0)));
    let fallen = |lab: &Lab| (lab.scene().world(node).unwrap().position.y, -lab.at(node).y);
    let (pixels, metres) = fallen(lab.step(30));
    assert!(metres > 0.1 && (pixels / 980.0 - metres / 9.81).abs() < 1e-4);

    lab.act(|cx| cx.screens.push(Pause));
    let frozen = fallen(&lab);
    assert_eq!(fallen(lab.step(20)), frozen);

    #[derive(Clone, Debug)]
    struct Pause;
    impl Screen for Pause {}
}
