//! The cameras' helpers, 3D tweens, and hearing in 3D.

use super::{answer, assert_near, world};
use crate::stage::{game, stage};
use footlight::prelude::*;
use std::f32::consts::FRAC_PI_2;

#[test]
fn a_point_and_its_pixel_lead_to_each_other_through_either_lens() {
    for camera in [Camera3::perspective(FRAC_PI_2), Camera3::orthographic(8.0)] {
        let place = Transform3::at(4.0, 0.0, 0.0).looking_at(Vec3::ZERO);
        let screen =
            stage(move |cx| _ = cx.scene.spawn(Node::new("camera"), (place, camera.clone())));
        let projection = answer(screen, |cx| cx.projection3().unwrap());
        let point = vec3(0.0, 2.0, -4.0);
        let pixel = projection.to_window(point).unwrap();
        assert_near(pixel.extend(0.0), vec3(150.0, 25.0, 0.0));
        assert_near(projection.ray(pixel).meets_plane(Vec3::ZERO, Vec3::X).unwrap(), point);
        assert_eq!(projection.to_window(vec3(5.0, 0.0, 0.0)), None);
    }
}

#[test]
fn an_orbit_is_in_place_before_its_first_tick_and_follows_the_drag_and_the_wheel() {
    let orbit = Orbit::new(Vec3::Y, 8.0).angles(0.0, 0.0).limits(5.0, 9.0).steered();
    let mut game =
        game(100, 100).test(stage(move |cx| _ = cx.scene.spawn(Node::new("camera"), orbit)));
    assert_near(world(&game, "camera").position, vec3(0.0, 1.0, 8.0));
    game.point_at(vec2(50.0, 50.0)).send(Event::MouseDown(MouseButton::Left)).step(1);
    game.point_at(vec2(50.0 - 25.0 * FRAC_PI_2, 50.0)).step(1);
    assert_near(world(&game, "camera").position, vec3(8.0, 1.0, 0.0));
    game.send(Event::Wheel(vec2(0.0, 20.0))).step(1);
    assert_near(world(&game, "camera").position, vec3(5.0, 1.0, 0.0));
    assert_near(world(&game, "camera").forward(), Vec3::NEG_X);
}

#[test]
fn a_follower_starts_behind_its_target_and_then_lags() {
    let screen = stage(|cx| {
        let car = cx.scene.spawn(Node::new("car"), Transform3::IDENTITY.looking_at(Vec3::X));
        let rig =
            cx.scene.spawn(Node::new("rig"), Transform3::at(7.0, 0.0, 0.0).scale(2.0, 2.0, 2.0));
        cx.scene.spawn(
            Node::new("camera").child_of(rig),
            Follow3::new(car).offset(0.0, 0.0, 5.0).behind().lag(0.5),
        );
    });
    let screen = screen.updating(|cx| cx.scene.teleport3(cx.scene.find("car").unwrap(), Vec3::Y));
    let mut game = game(8, 8).test(screen);
    assert_near(world(&game, "camera").position, vec3(-5.0, 0.0, 0.0));
    assert_near(world(game.step(50), "camera").position, vec3(-5.0, 1.0 - (-1.0_f32).exp(), 0.0));
    assert_near(world(&game, "camera").forward(), Vec3::X);
}

#[test]
fn first_person_looks_with_the_mouse_and_frees_the_pointer_when_frozen() {
    let eyes = (Transform3::IDENTITY, FirstPerson::new().fly(2.0));
    let mut game = game(8, 8).test(stage(move |cx| _ = cx.scene.spawn(Node::new("eyes"), eyes)));
    game.send(Event::MouseMotion(vec2(FRAC_PI_2 / 0.0025, 0.0))).down(Key::ArrowUp).step(100);
    assert_near(world(&game, "eyes").position, vec3(2.0, 0.0, 0.0));
    assert!(game.services().window.is_pointer_captured());
    game.engine_mut().services_mut().screens.push(stage(|_| {}).over(Backdrop::NONE));
    assert!(!game.step(2).services().window.is_pointer_captured());
}

#[test]
fn tweens_move_turn_and_scale_in_3d() {
    let mut game = game(8, 8).test(stage(|cx| {
        let turns = Tween::turn_by3(Vec3::Y, 5.0 * FRAC_PI_2, 0.5)
            .then(Tween::turn_to3(Quat::IDENTITY, 0.5));
        let all = Tween::move_to3(Vec3::Y * 4.0, 1.0)
            .with(Tween::scale_to3(Vec3::splat(3.0), 1.0))
            .with(turns);
        cx.scene.spawn(Node::new("top"), (Transform3::IDENTITY, all));
    }));
    let halfway = world(game.step(50), "top");
    assert_near(halfway.position, Vec3::Y * 2.0);
    assert_near(halfway.z_axis, Vec3::X * 2.0);
    assert_near(world(game.step(25), "top").forward(), vec3(-1.0, 0.0, -1.0).normalize());
}

#[test]
fn a_sound_is_on_the_side_of_the_ears_that_it_is_nearer_and_fades_with_depth() {
    let heard = |source: Vec3| {
        let screen = stage(move |cx| {
            let ears = (Transform3::IDENTITY.looking_at(Vec3::X), Listener::new(20.0));
            cx.scene.spawn(Node::new("ears"), ears);
            let bell = cx.scene.spawn(Node::new("bell"), Transform3::new(source));
            let buzz = Handle::new("buzz", Sound::from_samples(1000, 1, &[0.5, -0.5]).unwrap());
            cx.audio().play(&buzz).looping(true).follow(bell);
        });
        game(8, 8).test(screen).listen(10).rms()
    };
    let ([left, right], ahead, far) =
        (heard(Vec3::Z * 2.0), heard(Vec3::X * 2.0), heard(Vec3::Z * 15.0));
    assert!(right > 2.0 * left && ahead[0] > 0.1 && (ahead[0] - ahead[1]).abs() < 1e-3);
    assert!(far[1] > 0.0 && far[1] < right / 4.0);
}

#[test]
fn a_follower_and_an_orbit_hold_still_while_their_target_is_at_nan() {
    let mut game = game(8, 8).test(stage(|cx| {
        let car = cx.scene.spawn(Node::new("car"), Transform3::IDENTITY);
        cx.scene
            .spawn(Node::new("chase"), Follow3::new(car).offset(0.0, 0.0, 5.0).behind().lag(0.1));
        cx.scene.spawn(Node::new("orbit"), Orbit::new(Vec3::ZERO, 5.0).angles(0.0, 0.0).steered());
    }));
    for (place, wanted) in
        [(Vec3::NAN, Vec3::ZERO), (Vec3::INFINITY, Vec3::ZERO), (Vec3::X, Vec3::X)]
    {
        game.step(1).in_screen(|_: &mut crate::stage::Stage, cx| {
            cx.scene.teleport3(cx.scene.find("car").unwrap(), place);
            cx.scene.query::<&mut Orbit>().for_each(|orbit| orbit.center = place);
        });
        for camera in ["chase", "orbit"] {
            assert_near(world(game.step(100), camera).position, wanted + Vec3::Z * 5.0);
            assert_near(world(&game, camera).forward(), Vec3::NEG_Z);
        }
    }
}
