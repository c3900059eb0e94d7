//! The character controller.

use super::*;

/// Its node is at its feet.
fn hero() -> (Character3, Collider3) {
    (Character3::new(), Collider3::capsule(0.3, 1.8).offset(0.0, 0.9, 0.0))
}

impl Lab {
    /// Goes `x` and `z` metres at an even speed, if nothing is in the way. Returns whether it kept to
    /// the ground.
    fn walk(&mut self, hero: NodeId, x: f32, z: f32, ticks: usize) -> bool {
        let grounded = (0..ticks).filter(|_| {
            self.act(move |cx| {
                let velocity = &mut cx.scene.get_mut::<Character3>(hero).unwrap().velocity;
                [velocity.x, velocity.z] = [x, z].map(|way| way / ticks as f32 / cx.time.dt);
            });
            self.get::<Character3>(hero).ground().is_some()
        });
        let all = grounded.count() == ticks;
        self.edit(hero, |hero: &mut Character3| hero.velocity *= Vec3::Y);
        all
    }
}

#[test]
fn a_character_slides_along_a_wall_stops_in_a_corner_and_bumps_its_head() {
    let mut lab = Lab::with_floor();
    lab.put(at(2.5, 1.0, 0.0), Collider3::cuboid(1.0, 2.0, 20.0));
    lab.put(at(0.0, 1.0, 6.5).scale(20.0, 2.0, 1.0), Collider3::mesh(cube()));
    let hero = lab.put(at(0.0, 1.0, 0.0), hero());
    assert_near(lab.step(60).at(hero), Vec3::ZERO, 1e-4);
    assert!(lab.walk(hero, 4.0, 4.0, 80));
    assert_near(lab.at(hero), vec3(1.7, 0.0, 4.0), 1e-3);
    assert!(lab.walk(hero, 4.0, 4.0, 80));
    assert_near(lab.at(hero), vec3(1.7, 0.0, 5.7), 1e-3);

    let roof = lab.put(at(0.0, 3.5, 0.0), Collider3::cuboid(20.0, 1.0, 20.0));
    lab.edit(hero, |hero: &mut Character3| hero.velocity.y = 200.0);
    assert_eq!(lab.get::<Character3>(hero).ceiling().map(|it| it.node), Some(roof));
    assert_near(lab.at(hero), vec3(1.7, 1.2, 5.7), 1e-3);
}

#[test]
fn a_character_crosses_a_hilly_mesh_at_full_speed_and_stands_still_on_it() {
    for (origin, ticks) in [(0.0, 400), (0.0, 60), (500.0, 200)] {
        let mut lab = Lab::new();
        let hills = terrain(20, 12, |x, z| (x * 0.7).sin() * 0.8 + (z * 0.9).cos() * 0.5);
        let turn = Quat::from_rotation_y(0.1);
        lab.put(at(origin, 0.0, origin).rotation(turn), Collider3::mesh(hills));
        let hero = lab.put(at(origin + 2.0, 2.0, origin + 1.0), hero());
        lab.step(90);
        assert!(lab.walk(hero, 16.0, 7.0, ticks));
        let end = lab.at(hero);
        assert_near(end.with_y(0.0), vec3(origin + 18.0, 0.0, origin + 8.0), 0.02);
        assert_eq!(lab.step(60).at(hero), end);
    }
}

#[test]
fn a_character_takes_stairs_at_any_angle_but_not_a_ledge_or_a_steep_slope() {
    for (sideways, ticks) in [(0.0, 60), (0.0, 500), (9.0, 200)] {
        let mut lab = Lab::with_floor();
        for (left, top) in [(1.0, 0.25), (1.4, 0.5), (1.8, 0.75), (3.0, 1.1)] {
            lab.put(at(left + 2.0, top - 0.5, 0.0).scale(4.0, 1.0, 40.0), Collider3::mesh(cube()));
        }
        let hero = lab.put(at(0.0, 0.0, 0.0), hero());
        assert!(lab.walk(hero, 4.0, sideways, ticks));
        assert_near(lab.at(hero), vec3(2.7, 0.75, sideways), 0.03);
        assert!(lab.walk(hero, -3.0, 0.0, ticks));
        assert!(lab.at(hero).y.abs() < 1e-3);
    }
    let mut lab = Lab::with_floor();
    lab.put(at(1.0, 0.0, -2.0), Collider3::mesh(terrain(4, 9, |x, _| x * 2.0)));
    let hero = lab.put(at(3.0, 6.0, 0.0), hero());
    lab.step(150).walk(hero, 3.0, 3.0, 100);
    assert_near(lab.at(hero), vec3(0.7, 0.0, 3.0), 0.02);
}

#[test]
fn a_character_is_stopped_by_each_shape_and_by_another_character() {
    let points =
        (0..300).map(|at| Quat::from_scaled_axis(vec3(at as f32, 9.0, at as f32 * 0.37)) * Vec3::X);
    let shapes = [
        Collider3::ball(1.0),
        Collider3::cylinder(1.0, 2.0),
        Collider3::capsule(1.0, 4.0),
        Collider3::cone(1.0, 4.0).offset(0.0, 1.0, 0.0),
        Collider3::hull(cube().data().positions.iter().map(|point| point * 2.0)),
        Collider3::hull(points.chain(Vec3::AXES).flat_map(|point| [point, -point])),
    ];
    for (index, shape) in shapes.into_iter().enumerate() {
        let mut lab = Lab::with_floor();
        let obstacle = lab.put(at(3.0, 1.0, 0.0), shape);
        let hero = lab.put(at(0.0, 0.0, 0.0), hero());
        lab.walk(hero, 1.6, 0.0, 30);
        lab.edit(hero, |hero: &mut Character3| hero.velocity.x = 14.0);
        assert_eq!(lab.get::<Character3>(hero).wall().map(|it| it.node), Some(obstacle), "{index}");
        assert_near(lab.at(hero), vec3(1.7, 0.0, 0.0), 0.03);
    }
    let mut lab = Lab::with_floor();
    let [a, b] = [0.0, 2.0].map(|x| lab.put(at(x, 0.0, 0.0), hero()));
    lab.walk(a, 3.0, 0.0, 60);
    assert_near(lab.at(a), Vec3::X * 1.4, 1e-3);
    assert_near(lab.at(b), Vec3::X * 2.0, 1e-3);
}

#[test]
fn a_character_rides_a_turning_lift_and_pushes_a_crate() {
    let mut lab = Lab::new();
    let lift = lab.put(at(0.0, -0.5, 0.0), (Body3::kinematic(), Collider3::cylinder(4.0, 1.0)));
    let rider = lab.put(at(3.0, 0.0, 0.0), hero());
    for _ in 0..100 {
        lab.edit(lift, |lift: &mut Transform3| {
            lift.position.y -= 0.05;
            lift.turn(Vec3::Y, FRAC_PI_2 / 100.0);
        });
        assert!(lab.get::<Character3>(rider).ground().is_some());
    }
    assert_near(lab.at(rider), vec3(0.0, -5.0, -3.0), 0.01);

    let mut lab = Lab::with_floor();
    let [light, heavy] = [(0.0, 1.0), (5.0, 50.0)].map(|(z, density)| {
        let load = lab.put(at(1.0, 0.5, z), (Body3::dynamic(), block().1.density(density)));
        let hero = lab.put(at(0.0, 0.0, z), hero());
        lab.walk(hero, 3.0, 0.0, 150);
        lab.at(load).x
    });
    assert!(light > 3.0 && heavy < 1.05, "{light} {heavy}");
}

#[test]
fn a_character_comes_up_out_of_a_fine_mesh_and_stands_at_the_bottom_of_a_funnel() {
    let mut lab = Lab::new();
    lab.put(at(-1.0, 0.0, -1.0).scale(0.1, 1.0, 0.1), Collider3::mesh(terrain(20, 20, |_, _| 0.0)));
    let sunk = lab.put(at(0.03, -0.9, 0.01), hero());
    assert_near(lab.step(5).at(sunk), vec3(0.03, 0.0, 0.01), 0.01);

    let funnel = terrain(4, 4, |x, z| ((x - 2.0).abs() + (z - 2.0).abs()) * 3.0);
    lab.put(at(8.0, 0.0, -2.0), Collider3::mesh(funnel));
    let fallen = lab.put(at(10.7, 8.0, 0.4), hero());
    assert_near(lab.step(200).at(fallen).with_y(0.0), Vec3::X * 10.0, 0.1);
    assert!(lab.get::<Character3>(fallen).ground().is_some());
}
