//! Colliders that are made from meshes, and rolling over them.

use super::*;

#[test]
fn one_collider_makes_a_subtree_solid_and_follows_its_changes() {
    let (mut lab, cube) = (Lab::new(), cube());
    let model = lab.put(at(0.0, 1.0, 0.0).scale(2.0, 2.0, 2.0), Collider3::meshes());
    let [wall, tree, gate] =
        [0.0, 2.0, 4.0].map(|x| lab.put_under(model, at(x, 0.0, 0.0), solid(&cube)));
    let leaves = lab.put_under(tree, at(0.0, 1.0, 0.0), solid(&cube));
    let tops = |lab: &Lab| [0.0, 4.0, 8.0].map(|x| lab.top(x, 0.1));
    assert_eq!(tops(&lab), [Some((wall, 2.0)), Some((leaves, 4.0)), Some((gate, 2.0))]);
    assert_eq!(lab.physics().cast_ray(Vec3::Y * 9.0, Vec3::Y, Targets::ALL).unwrap().body, model);

    lab.act(move |cx| {
        cx.scene.get_mut::<Solid>(wall).unwrap().mesh = terrain(1, 1, |_, _| 3.0);
        cx.scene.insert(tree, Collider3::meshes().layers(0));
        cx.scene.insert(gate, Collider3::ball(0.25).offset(0.0, 0.0, 0.05));
    });
    assert_eq!(tops(&lab), [Some((wall, 7.0)), None, Some((gate, 1.5))]);
    lab.act(move |cx| {
        cx.scene.set_enabled(wall, false);
        cx.scene.remove::<Collider3>(tree);
        cx.scene.despawn(leaves);
    });
    assert_eq!(tops(&lab)[..2], [None, Some((tree, 2.0))]);
    lab.act(move |cx| cx.scene.remove::<Collider3>(model));
    assert_eq!(tops(&lab), [None, None, Some((gate, 1.5))]);
}

#[test]
fn meshes_and_hulls_are_mirrored_and_skewed_as_they_are_drawn() {
    for collider in [Collider3::meshes(), Collider3::hulls()] {
        let mut lab = Lab::new();
        let parent = lab.put(at(0.0, 0.0, 0.0).scale(-3.0, 1.0, 1.0), collider);
        let diamond = at(1.0, 0.0, 0.0).rotation(Quat::from_rotation_z(PI / 4.0));
        let node = lab.put_under(parent, diamond, solid(&cube()));
        assert_eq!(
            [-3.0, -4.5, 3.0].map(|x| lab.top(x, 0.0)),
            [Some((node, 0.707)), Some((node, 0.207)), None]
        );
    }
}

#[test]
fn a_mesh_is_solid_unless_a_skin_bends_it() {
    let mut data = cube().data().clone();
    let count = data.positions.len();
    (data.joints, data.weights) = (vec![[0; 4]; count], vec![[1.0, 0.0, 0.0, 0.0]; count]);
    let (mut lab, flesh) = (Lab::new(), Mesh::new(data).unwrap());
    let bone = lab.put(at(0.0, 0.0, 0.0), ());
    let body = lab.put(at(0.0, 0.0, 0.0), (Collider3::meshes(), footlight::Skin::new([bone], [])));
    lab.put_under(body, at(0.0, 0.0, 0.0), solid(&flesh));
    let rigid = (solid(&flesh), footlight::Skin::new([], []));
    let badge = lab.put_under(body, at(4.0, 0.0, 0.0), rigid);
    assert_eq!([0.0, 4.0].map(|x| lab.top(x, 0.1)), [None, Some((badge, 0.5))]);
}

#[test]
fn the_hulls_of_a_model_are_one_dynamic_body() {
    let (mut lab, cube) = (Lab::with_floor(), cube());
    let model = lab.put(at(0.0, 2.0, 0.0), (Body3::dynamic(), Collider3::hulls()));
    for x in [-1.0, 1.0] {
        lab.put_under(model, at(x, 0.0, 0.0), solid(&cube));
    }
    assert_near(lab.step(150).at(model), Vec3::Y * 0.5, 0.02);
    assert!((lab.get::<Body3>(model).mass() - 2.0).abs() < 1e-3);
}

/// Where a rolling ball is on each tick.
fn roll_over(floor: &'static str, radius: f32, speed: f32) -> Vec<Vec3> {
    let (mut lab, cube) = (if floor == "one box" { Lab::with_floor() } else { Lab::new() }, cube());
    lab.act(move |cx| {
        let root = cx.scene.spawn(Node::default(), Collider3::meshes());
        let under = || Node::default().child_of(root);
        if floor == "one mesh" {
            cx.scene.spawn(under(), solid(&terrain(30, 8, |_, _| 0.0)));
        }
        let rows = if floor.starts_with("one") { 0 } else { 30 };
        for (x, z) in (0..rows).flat_map(|x| (0..8).map(move |z| (x as f32, z as f32))) {
            let tile = cx.scene.spawn(under(), (at(x + 0.5, -0.5, z + 0.5), solid(&cube)));
            if floor == "boxes" {
                cx.scene.insert(tile, block().1);
            }
        }
    });
    let ball = lab.put(at(0.6, radius, 0.7), (Body3::dynamic(), Collider3::ball(radius)));
    let velocity = vec3(0.98, 0.0, 0.2) * speed;
    lab.step(30).edit(ball, move |body: &mut Body3| {
        (body.velocity, body.angular_velocity) = (velocity, Vec3::Y.cross(velocity) / radius)
    });
    (0..(2600.0 / speed).min(250.0) as usize).map(|_| lab.step(1).at(ball)).collect()
}

#[test]
fn a_ball_rolls_over_seams_as_it_does_on_one_box() {
    for (radius, speed) in [(0.5, 1.0), (0.5, 6.0), (0.2, 12.0), (0.5, 25.0)] {
        let smooth = roll_over("one box", radius, speed);
        for floor in ["one mesh", "closed meshes", "boxes"] {
            let path = roll_over(floor, radius, speed);
            let gap =
                path.iter().zip(&smooth).fold(Vec3::ZERO, |gap, (a, b)| gap.max((a - b).abs()));
            assert!(gap.length() < 1e-3, "{floor}, at {speed}: off by {gap}");
        }
    }
}

#[test]
fn a_box_slides_over_the_edges_of_a_mesh_without_tripping() {
    let mut lab = Lab::new();
    lab.put(at(0.0, 0.0, 0.0), Collider3::mesh(terrain(30, 6, |_, _| 0.0)).friction(0.0));
    let node = lab.put(at(1.0, 0.5, 1.2), block());
    lab.step(30).edit(node, |body: &mut Body3| body.velocity = vec3(8.0, 0.0, 1.0));
    assert_near(lab.step(150).get::<Body3>(node).velocity, vec3(8.0, 0.0, 1.0), 0.02);
    assert_near(lab.get::<Transform3>(node).up(), Vec3::Y, 0.01);
}

#[test]
fn a_ball_swings_in_a_bowl_without_gaining_height_and_stops_at_a_real_kerb() {
    let mut lab = Lab::new();
    lab.put(at(0.0, 0.0, 0.0), Collider3::mesh(terrain(20, 2, |x, _| (x - 10.0).powi(2) * 0.04)));
    let ball = lab.put(at(2.0, 3.2, 1.0), (Body3::dynamic(), Collider3::ball(0.5)));
    let path: Vec<_> = (0..500).map(|_| lab.step(1).at(ball)).collect();
    assert!(
        path.iter().all(|at| (0.47..3.21).contains(&at.y)) && path.iter().any(|at| at.x > 17.0)
    );

    let mut lab = Lab::with_floor();
    lab.put(at(2.0, 0.0, 0.0), Collider3::cuboid(1.0, 0.4, 9.0));
    let ball = lab
        .put(at(0.0, 0.5, 0.0), (Body3::dynamic().velocity(1.5, 0.0, 0.0), Collider3::ball(0.5)));
    let farthest = (0..200).map(|_| lab.step(1).at(ball).x).fold(0.0, f32::max);
    assert!((1.08..1.2).contains(&farthest), "{farthest}");
}
