//! Picking by ray.

use super::{answer, assert_near, card, flat_stage};
use footlight::prelude::*;

#[test]
fn the_nearest_triangle_that_is_drawn_is_picked() {
    let screen = flat_stage(|cx| {
        cx.scene.spawn(
            Node::new("ring"),
            (
                Transform3::at(0.0, 0.0, 3.0).rotation(Quat::from_rotation_x(90_f32.to_radians())),
                Solid::new(Mesh::torus(2.0, 0.5), Color::RED),
            ),
        );
        cx.scene.spawn(
            Node::new("wall"),
            (Transform3::IDENTITY.scale(-3.0, 3.0, 1.0), card(Color::BLUE)),
        );
        let away = Transform3::at(0.0, 0.0, 5.0).rotation(Quat::from_rotation_y(3.0));
        cx.scene.spawn(Node::new("facing away"), (away, card(Color::BLUE)));
        let away = Transform3 { position: vec3(8.0, 0.0, 1.0), ..away };
        cx.scene.spawn(
            Node::new("sign"),
            (away, card(Color::BLUE), Billboard::Facing, Layers::only(1)),
        );
    });
    let (tags, ring, rays) = answer(screen, |cx| {
        let picks = [100.0, 120.0, 128.0, 140.0, 180.0].map(|x| cx.pick3(vec2(x, 50.0)));
        let ray = Ray::new(vec3(8.0, 9.0, 1.0), Vec3::NEG_Y * 3.0);
        let rays = [Layers::ALL, Layers::only(0)]
            .map(|it| cx.pick_along(ray, it).map(|it| it.distance.round()));
        (
            picks.map(|it| it.map_or("", |it| cx.scene.tag(it.node).unwrap()).to_owned()),
            picks[1].unwrap(),
            rays,
        )
    });
    assert_eq!(tags, ["wall", "ring", "wall", "", "sign"]);
    assert_near(ring.point, vec3(2.0, 0.0, 3.5));
    assert!(ring.normal.z > 0.95 && (ring.distance - 6.5).abs() < 1e-3);
    assert_eq!(rays, [Some(9.0), None]);
}

#[test]
fn every_part_of_a_large_mesh_is_picked_however_it_is_placed() {
    let place =
        Transform3::at(300.0, -2.0, 1.0).rotation(Quat::from_rotation_y(0.7)).scale(-2.0, 1.0, 3.0);
    let screen = flat_stage(move |cx| {
        let corners = (0..60 * 60).map(|at| vec3((at % 60) as f32, 0.0, (at / 60) as f32));
        let squares = (0..60 * 59).filter(|at| at % 60 != 59);
        let indices = squares.flat_map(|at| [at, at + 60, at + 1, at + 1, at + 60, at + 61]);
        let ground =
            Mesh::new(MeshData::new(Vec::from_iter(corners), Vec::from_iter(indices))).unwrap();
        cx.scene.spawn(Node::new("ground"), (place, Solid::new(ground, Color::GREEN)));
    });
    answer(screen, move |cx| {
        for _ in 0..300 {
            // Whole numbers are on the borders of triangles and of their boxes.
            let [x, z] = [(); 2].map(|()| cx.rng.range(2..116) as f32 / 2.0);
            let point = place.position + place.rotation * (place.scale * vec3(x, 0.0, z));
            let way = vec3(cx.rng.range(-1.0..1.0), -1.0, 0.3);
            assert_near(
                cx.pick_along(Ray::new(point - way * 9.0, way), Layers::ALL).unwrap().point,
                point,
            );
        }
    });
}
