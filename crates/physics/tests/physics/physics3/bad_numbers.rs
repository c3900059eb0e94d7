//! No number and no shape makes physics panic.

use super::*;
use fastrand::Rng;

fn number(rng: &mut Rng) -> f32 {
    let odd = [0.0, -0.0, f32::NAN, f32::INFINITY, f32::MIN, 1e-30, 1e-3, 2e-3, 9e4, 1e9, -1.0];
    if rng.u8(..7) == 0 { odd[rng.usize(..odd.len())] } else { rng.f32() * 3.0 - 0.5 }
}

fn vector(rng: &mut Rng) -> Vec3 {
    vec3(number(rng), number(rng), number(rng))
}

fn place(rng: &mut Rng) -> Transform3 {
    let scale = if rng.bool() { Vec3::ONE } else { vector(rng) };
    Transform3 {
        position: vector(rng),
        rotation: Quat::from_vec4(vector(rng).extend(number(rng))),
        scale,
    }
}

/// Often on a grid, so that many are the same, in line or in a plane.
fn points(rng: &mut Rng) -> Vec<Vec3> {
    let (grid, flatten) = (rng.bool(), vec3(1.0, [1.0, 1.0, 1e-3, 0.0][rng.usize(..4)], 1.0));
    let point = |_| vec3(rng.f32(), rng.f32(), rng.f32()) * 3.0;
    let all: Vec<_> =
        (0..30).map(point).map(|at| if grid { at.round() } else { at } * flatten).collect();
    all[..rng.usize(..30)].to_vec()
}

fn collider(rng: &mut Rng) -> Collider3 {
    let [a, b, c] = vector(rng).into();
    let mut collider = match rng.u8(..10) {
        0 => Collider3::cuboid(a, b, c),
        1 => Collider3::ball(a),
        2 => Collider3::capsule(a, b),
        3 => Collider3::cylinder(a, b),
        4 => Collider3::cone(a, b),
        5 => Collider3::hull(points(rng)),
        6 => Collider3::hull((0..6).map(|_| vector(rng))),
        7 => Collider3::mesh(mesh(points(rng))),
        8 => Collider3::meshes(),
        _ => Collider3::hulls(),
    };
    (collider.sensor, collider.one_way) = (rng.u8(..8) == 0, rng.u8(..8) == 0);
    collider.friction(number(rng)).bounce(number(rng)).density(number(rng)).offset(
        number(rng),
        0.0,
        0.0,
    )
}

fn meddle(cx: &mut Context, rng: &mut Rng) {
    let nodes: Vec<_> = cx.scene.nodes().collect();
    let (node, other) = (rng.choice(&nodes).copied(), rng.choice(&nodes).copied());
    let Some(node) = node.filter(|_| rng.u8(..3) != 0) else {
        let parts = (place(rng), collider(rng), solid(&mesh(points(rng))));
        let node = cx.scene.spawn(Node::default(), parts);
        if rng.bool() {
            cx.scene.insert(node, Body3::dynamic());
        }
        return;
    };
    match rng.u8(..9) {
        0 => cx.scene.insert(node, place(rng)),
        1 => cx.scene.insert(node, collider(rng)),
        2 => {
            let mut body = [Body3::dynamic(), Body3::kinematic(), Body3::fixed()][rng.usize(..3)];
            (body.velocity, body.angular_velocity, body.bullet) =
                (vector(rng), vector(rng), rng.bool());
            body.apply_impulse_at(vector(rng), vector(rng));
            body.apply_torque(vector(rng));
            cx.scene
                .insert(node, body.damping(number(rng), number(rng)).gravity_scale(number(rng)));
        }
        3 => {
            let ([a, b, c], axis) = (vector(rng).into(), vector(rng));
            let kinds = [
                Joint3::hinge(other, axis),
                Joint3::slider(other, axis),
                Joint3::ball(other),
                Joint3::rope(other, a),
                Joint3::spring(other, a, b, c),
                Joint3::fixed(other),
            ];
            cx.scene.insert(node, kinds[rng.usize(..6)].anchor(a, b, c).limits(b, c).motor(a, c));
        }
        4 => {
            let mut hero = Character3::new().max_slope(number(rng)).step_height(number(rng));
            (hero.velocity, hero.up) = (vector(rng), vector(rng));
            cx.scene.insert(node, hero);
        }
        5 => _ = cx.scene.reparent(node, other, Keep::Local),
        6 => cx.scene.set_enabled(node, rng.bool()),
        7 => _ = cx.scene.despawn(node),
        _ => {
            let physics = cx.state.get_or_default::<Physics3>();
            physics.cast_ray(vector(rng), vector(rng), Targets::ALL);
            physics.cast_shape(&collider(rng), place(rng), vector(rng), Targets::ALL);
            physics.overlapping(&collider(rng), place(rng), Targets::ALL);
            physics.at_point(vector(rng), Targets::ALL);
            physics.touching(node);
            (physics.gravity, physics.unit, physics.debug) = (vector(rng), number(rng), rng.bool());
        }
    }
}

#[test]
fn a_sound_body_is_unharmed_by_any_meddling_around_it() {
    for seed in 0..600 {
        let mut lab = Lab::new();
        let apart = (Body3::dynamic().gravity_scale(0.0), Collider3::ball(0.5).mask(0));
        for tick in 0..60 {
            lab.act(move |cx| {
                let mut rng = Rng::with_seed(seed * 100 + tick);
                (0..2).for_each(|_| meddle(cx, &mut rng));
            });
        }
        let node = lab.put(at(1.0, 2.0, 3.0), apart);
        assert_eq!(lab.step(2).at(node), vec3(1.0, 2.0, 3.0), "seed {seed}");
    }
}

#[test]
fn a_shape_that_is_no_shape_collides_with_nothing() {
    let line = [Vec3::ZERO, Vec3::X, Vec3::X * 2.0];
    let mut lab = Lab::new();
    for shape in [
        Collider3::ball(f32::NAN),
        Collider3::cone(0.0, 1.0),
        Collider3::cuboid(1e9, 1.0, 1.0),
        Collider3::hull([]),
        Collider3::hull(terrain(2, 2, |_, _| 0.0).data().positions.clone()),
        Collider3::mesh(mesh([])),
        Collider3::mesh(mesh(line)),
    ] {
        lab.put(at(0.0, 0.0, 0.0), shape);
    }
    assert_eq!(
        lab.physics().overlapping(&Collider3::ball(5.0), at(0.0, 0.0, 0.0), Targets::ALL),
        []
    );
}
