//! Rays, points, overlaps and shape casts.

use super::*;

fn range() -> (Lab, [NodeId; 3]) {
    let mut lab = Lab::new();
    let mist = lab.spawn(at(20.0, 0.0), Collider::circle(5.0).sensor());
    let post =
        lab.spawn(at(50.0, 0.0).rotation(std::f32::consts::FRAC_PI_2), Collider::rect(40.0, 10.0));
    let wall = lab.spawn(at(90.0, 0.0), Collider::capsule(20.0, 80.0).layers(2));
    (lab, [mist, post, wall])
}

#[test]
fn a_ray_finds_the_first_of_its_targets() {
    let (lab, [mist, post, wall]) = range();
    let ray = |targets| lab.physics().cast_ray(Vec2::ZERO, vec2(100.0, 0.0), targets);
    let hit = ray(Targets::SOLIDS).unwrap();
    assert!(hit.node == post && (hit.fraction - 0.45).abs() < 1e-4);
    assert_near(hit.point, vec2(45.0, 0.0), 1e-3);
    assert_near(hit.normal, Vec2::NEG_X, 1e-3);
    let targets = [
        Targets::ALL,
        Targets::ALL.layers(2),
        Targets::SOLIDS.except(post),
        Targets::SENSORS.layers(2),
    ];
    assert_eq!(
        targets.map(|targets| Some(ray(targets)?.node)),
        [Some(mist), Some(wall), Some(wall), None]
    );
    assert_eq!(lab.physics().cast_ray(Vec2::ZERO, vec2(44.0, 0.0), Targets::SOLIDS), None);
}

#[test]
fn a_shape_stops_where_it_first_touches() {
    let (lab, [_, post, _]) = range();
    let from = Transform::at(0.0, 8.0);
    let hit = lab
        .physics()
        .cast_shape(&Collider::circle(5.0), from, vec2(100.0, 0.0), Targets::SOLIDS)
        .unwrap();
    assert!(hit.node == post && (hit.fraction - 0.4).abs() < 1e-3, "{hit:?}");
    assert_near(hit.point, vec2(45.0, 8.0), 0.1);
    assert_near(hit.normal, Vec2::NEG_X, 0.01);
}

#[test]
fn points_and_shapes_list_what_they_are_in_and_follow_a_moved_collider() {
    let (mut lab, [mist, post, wall]) = range();
    assert_eq!(lab.physics().at_point(vec2(52.0, 18.0), Targets::ALL), [post]);
    let net = Collider::rect(50.0, 4.0);
    assert_eq!(
        lab.physics().overlapping(&net, Transform::at(30.0, 0.0), Targets::ALL),
        [mist, post]
    );
    lab.act(move |cx| cx.scene.teleport(wall, vec2(0.0, 300.0)));
    assert_eq!(lab.physics().at_point(vec2(0.0, 330.0), Targets::ALL), [wall]);
    assert_eq!(lab.physics().at_point(vec2(90.0, 0.0), Targets::ALL), []);
}
