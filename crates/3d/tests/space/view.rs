//! What the 3D view draws.

use super::{card, flat, flat_camera, flat_stage};
use crate::stage::{game, image, ink, stage};
use footlight::draw::space::Pass3;
use footlight::prelude::*;
use footlight::{Morphs, Skin};
use std::cell::RefCell;
use std::rc::Rc;

fn pass3_of(init: impl Fn(&mut Context) + 'static) -> Pass3 {
    let passes3 = Rc::new(RefCell::new(Vec::new()));
    let seen = passes3.clone();
    let screen =
        flat_stage(init).drawing(move |canvas| *seen.borrow_mut() = canvas.list.passes3().to_vec());
    game(100, 100).test(screen).picture();
    passes3.take().remove(0)
}

#[test]
fn a_solid_is_placed_through_its_ancestors_and_the_nearer_hides_the_farther() {
    let picture = flat(|cx| {
        let arm =
            Transform3::at(2.0, 0.0, 0.0).rotation(Quat::from_rotation_z(90_f32.to_radians()));
        let arm = cx.scene.spawn(Node::new("arm"), arm);
        let plain = cx.scene.spawn(Node::new("no 3D transform").child_of(arm).at(50.0, 50.0), ());
        cx.scene.spawn(
            Node::new("near").child_of(plain),
            (Transform3::at(3.0, 0.0, 1.0), card(Color::RED)),
        );
        cx.scene.spawn(Node::new("far"), (Transform3::at(1.0, 3.0, 0.0), card(Color::BLUE)));
        let hidden = cx.scene.spawn(Node::new("hidden"), card(Color::WHITE));
        cx.scene.set_visible(hidden, false);
    })
    .picture();
    assert_eq!(ink(&picture), Region::new(50, 10, 30, 20));
    assert_eq!(
        [55, 65, 75].map(|x| picture.get(x, 20).unwrap()),
        [Color::BLUE, Color::RED, Color::RED]
    );
}

#[test]
fn a_mirrored_solid_keeps_its_front_and_a_billboard_turns_its_own() {
    let turned = Transform3::IDENTITY.rotation(Quat::from_rotation_y(3.0));
    let inked = |transform: Transform3, billboard: bool| {
        let mut game = flat(move |cx| {
            let node = cx.scene.spawn(Node::new("card"), (transform, card(Color::RED)));
            billboard.then(|| cx.scene.insert(node, Billboard::Upright));
        });
        ink(&game.picture()).size()
    };
    assert_eq!(inked(Transform3::IDENTITY.scale(-2.0, 1.0, 1.0), false), uvec2(40, 20));
    assert_eq!(inked(turned, false), UVec2::ZERO);
    assert_eq!(inked(turned.scale(1.0, 3.0, 1.0), true), uvec2(20, 60));
}

#[test]
fn copies_share_a_batch_and_what_is_out_of_view_is_kept_only_for_its_shadow() {
    let pass3 = pass3_of(|cx| {
        let sun = Transform3::IDENTITY.looking_at(Vec3::NEG_Y);
        cx.scene.spawn(Node::new("sun"), (sun, Light::sun()));
        for (x, y, color) in [
            (0.0, 0.0, 1),
            (2.0, 0.0, 2),
            (5.9, 0.0, 1),
            (6.1, 0.0, 1),
            (0.0, 50.0, 1),
            (0.0, -50.0, 2),
        ] {
            let solid = card(Color::hex(color)).tint(Color::rgb(x as u8, 0, 0));
            cx.scene.spawn(Node::new("card"), (Transform3::at(x, y, 0.0), solid));
        }
        cx.scene.spawn(Node::new("ghost"), card(Color::hex(2)).tint(Color::RED).shadow(false));
        cx.scene.spawn(
            Node::new("out of reach"),
            (Transform3::at(9.0, 0.0, 0.0), Light::point().range(3.0)),
        );
    });
    let counts = pass3.batches.iter().map(|batch| (batch.instances.len(), batch.casters.len()));
    assert_eq!((Vec::from_iter(counts), pass3.lamps.len()), (vec![(2, 3), (2, 1)], 1));
}

#[test]
fn materials_that_differ_only_in_colour_share_a_batch_and_keep_their_colours() {
    let colors = [Color::RED, Color::hex(0x204060), Color::WHITE];
    let cards = move |cx: &mut Context| {
        for (x, color) in [-3.0, 0.0, 3.0].into_iter().zip(colors) {
            cx.scene.spawn(Node::default().at3(x, 0.0, 0.0), card(color));
        }
    };
    assert_eq!(pass3_of(cards).batches.len(), 1);
    let picture = flat(cards).picture();
    assert_eq!([20, 50, 80].map(|x| picture.get(x, 50)), colors.map(Some));
}

#[test]
fn a_scene_that_threads_share_still_has_one_batch_for_each_material_in_the_order_of_its_nodes() {
    let pass3 = pass3_of(|cx| {
        let cards = [0.1, 0.2]
            .map(|it| Solid::new(Mesh::quad(2.0, 2.0), Material3::default().roughness(it)));
        for index in 0..20_000 {
            let place = Transform3::at(0.0, 0.0, index as f32 / -100.0).scale(0.01, 0.01, 1.0);
            cx.scene.spawn(Node::default(), (place, cards[index % 2].clone()));
        }
    });
    assert_eq!(
        Vec::from_iter(pass3.batches.iter().map(|it| it.instances.clone())),
        [0..10_000, 10_000..20_000]
    );
    assert!(
        pass3
            .instances
            .chunks(10_000)
            .all(|half| half.is_sorted_by_key(|it| -it.transform.translation.z))
    );
}

#[test]
fn see_through_solids_come_last_from_back_to_front() {
    let pass3 = pass3_of(|cx| {
        let glass = card(Color::RED.with_alpha(0.5));
        let faded = card(Color::BLUE).tint(Color::WHITE.with_alpha(0.5));
        for (z, solid) in
            [(3.0, &glass), (2.0, &faded), (0.0, &glass), (5.0, &card(Color::BLUE)), (1.0, &glass)]
        {
            cx.scene.spawn(Node::new("card"), (Transform3::at(0.0, 0.0, z), solid.clone()));
        }
    });
    let depths = Vec::from_iter(pass3.instances.iter().map(|it| it.transform.translation.z));
    let sizes = Vec::from_iter(pass3.batches.iter().map(|batch| batch.instances.len()));
    assert_eq!((depths, sizes), (vec![5.0, 0.0, 1.0, 2.0, 3.0], vec![1, 2, 1, 1]));
}

#[test]
fn skins_and_morphs_move_a_mesh_into_view_from_outside() {
    let mut data = Mesh::quad(2.0, 2.0).data().clone();
    (data.joints, data.weights) = (vec![[0; 4]; 4], vec![[1.0, 0.0, 0.0, 0.0]; 4]);
    data.morphs.push(Default::default());
    data.morphs[0].positions = vec![vec3(0.0, -40.0, 0.0); 4];
    let mesh = Mesh::new(data).unwrap();
    let mut game = flat(move |cx| {
        let bone = cx.scene.spawn(Node::new("bone"), Transform3::at(-3.0, 20.0, 0.0));
        let solid = Solid::new(mesh.clone(), Material3::default().unlit());
        let (skin, morphs) = (Skin::new([bone], []), Morphs(vec![0.5]));
        cx.scene.spawn(Node::new("flesh"), (Transform3::at(99.0, 0.0, 0.0), solid, skin, morphs));
    });
    assert_eq!(ink(&game.picture()), Region::new(10, 40, 20, 20));
}

#[test]
fn cameras_split_the_window_and_choose_their_layers() {
    let screen = stage(|cx| {
        for (left, layers) in [(0.0, Layers::only(0)), (0.5, Layers::only(1))] {
            let camera = flat_camera(cx);
            let half = Rect::new(left, 0.0, 0.5, 1.0);
            cx.scene.insert(camera, Camera3::orthographic(10.0).viewport(half).layers(layers));
        }
        let group = cx.scene.spawn(Node::new("group"), Layers::only(1));
        cx.scene.spawn(
            Node::new("unseen").child_of(group),
            (Transform3::at(0.0, 0.0, 1.0), card(Color::WHITE), Layers(4)),
        );
        cx.scene.spawn(Node::new("right").child_of(group), card(Color::BLUE));
        cx.scene.spawn(Node::new("left"), card(Color::RED));
    });
    let picture = game(200, 100).test(screen).picture();
    assert_eq!([50, 150].map(|x| picture.get(x, 50).unwrap()), [Color::RED, Color::BLUE]);
}

#[test]
fn the_2d_nodes_and_a_pause_screen_are_over_the_3d_world() {
    let screen = flat_stage(|cx| {
        cx.scene.spawn(Node::new("hud").at(40.0, 50.0), Rectangle::new(10.0, 10.0, Color::BLUE));
        cx.scene.spawn(Node::new("card"), card(Color::WHITE));
    });
    let mut game = game(100, 100).test(screen);
    assert_eq!([42, 55].map(|x| game.picture().get(x, 50).unwrap()), [Color::BLUE, Color::WHITE]);
    game.engine_mut().services_mut().screens.push(stage(|_| {}).over(Backdrop::dim(0.5)));
    assert!(game.step(1).picture().get(55, 50).unwrap().r.abs_diff(127) <= 1);
}

#[test]
fn an_inlaid_camera_draws_among_the_2d_nodes() {
    let screen = stage(|cx| {
        cx.scene.spawn(Node::new("under").at(30.0, 30.0), Rectangle::new(50.0, 50.0, Color::BLUE));
        let camera =
            Camera3::orthographic(4.0).inlay(Rect::centered(Vec2::ZERO, Vec2::splat(40.0)));
        cx.scene.spawn(Node::new("camera").at(30.0, 30.0), (Transform3::at(0.0, 0.0, 5.0), camera));
        cx.scene.spawn(Node::new("over").at(22.0, 30.0), Rectangle::new(4.0, 4.0, Color::WHITE));
        cx.scene.spawn(Node::new("card"), card(Color::RED));
    });
    let picture = game(100, 100).test(screen).picture();
    let colors = [19, 22, 25, 39, 40].map(|x| picture.get(x, 30).unwrap());
    assert_eq!(colors, [Color::BLUE, Color::WHITE, Color::RED, Color::RED, Color::BLUE]);
}

#[test]
fn a_camera_can_draw_into_a_texture_of_its_own_world() {
    let mut game = flat(|cx| {
        let picture = Handle::new("monitor", Image::target(uvec2(16, 16)));
        let spy = Camera3::orthographic(1.0).target(picture.clone());
        cx.scene.spawn(Node::new("spy"), (Transform3::at(50.0, 0.0, 1.0), spy));
        let green = Material3::textured(image(1, 1, |_, _| Color::GREEN)).unlit();
        cx.scene.spawn(
            Node::new("far"),
            (Transform3::at(50.0, 0.0, 0.0), Solid::new(Mesh::quad(2.0, 2.0), green)),
        );
        cx.scene.spawn(
            Node::new("monitor"),
            Solid::new(Mesh::quad(2.0, 2.0), Material3::textured(picture).unlit()),
        );
    });
    assert_eq!(game.picture().get(50, 50), Some(Color::GREEN));
}

#[test]
fn debug_lines_last_for_one_tick() {
    let screen = flat_stage(|_| {}).updating(|cx| {
        if cx.time.screen_tick == 0 {
            cx.debug_box(Bounds { min: Vec3::splat(-2.05), max: Vec3::splat(2.05) }, Color::RED);
        }
    });
    let mut game = game(100, 100).test(screen);
    assert_eq!(ink(&game.step(1).picture()), Region::new(29, 29, 42, 42));
    assert_eq!(ink(&game.step(1).picture()).size(), UVec2::ZERO);
}

#[test]
fn no_number_makes_drawing_or_picking_panic() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..60 {
        let numbers = [0.0, 1.0, -1.0, 0.5, 1e30, -1e-30, f32::NAN, f32::INFINITY];
        let [a, b, c, d, e, f] = [(); 6].map(|()| rng.choice(numbers).unwrap());
        let screen = flat_stage(move |cx| {
            let odd = Transform3::at(a, 0.0, b)
                .scale(c, 1.0, 1.0)
                .rotation(Quat::from_xyzw(d, 0.0, 0.0, 1.0));
            let ball =
                cx.scene.spawn(Node::new("ball"), (odd, Solid::new(Mesh::ball(e), Color::RED)));
            cx.scene.spawn(Node::new("sun"), (odd, Light::sun().intensity(e).shadows(f)));
            let camera = Camera3::perspective(e).range(f, a).viewport(Rect::new(b, 0.0, c, 1.0));
            let follow = Follow3::new(ball).lag(d);
            cx.scene.spawn(
                Node::new("chaser"),
                (camera, follow, Environment::new().fog(Color::RED, a, f)),
            );
            let inlay = Camera3::orthographic(d).inlay(Rect::new(0.0, a, 20.0 * b, 20.0));
            cx.scene.spawn(Node::new("inlay"), (inlay, Orbit::new(Vec3::splat(c), f)));
        });
        let screen = screen.updating(|cx| _ = cx.pick3(vec2(8.0, 8.0)));
        assert_eq!(game(16, 16).test(screen).step(2).picture().size(), uvec2(16, 16));
    }
}
