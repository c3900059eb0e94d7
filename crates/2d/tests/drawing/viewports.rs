//! Cameras that follow, stay in bounds, shake, share the window and draw into images.

use crate::modifiers::picked;
use crate::stage::*;
use footlight::prelude::*;

fn hero(cx: &mut Context, x: f32) -> NodeId {
    cx.scene.spawn(Node::new("hero").at(x, 0.0), Rectangle::new(2.0, 2.0, Color::WHITE))
}

#[test]
fn a_camera_starts_on_its_target_lets_it_roam_the_dead_zone_and_stops_at_its_bounds() {
    let screen = stage(|cx| {
        let follow = Follow::new(hero(cx, 500.0)).dead_zone(20.0, 20.0);
        cx.scene.spawn(
            Node::new("camera"),
            (Camera::new().bounds(Rect::new(0.0, -5.0, 580.0, 10.0)), follow),
        );
    });
    let mut game = game(100, 40).test(screen.updating(|cx| {
        if cx.time.tick > 0 {
            move_by(cx, "hero", Vec2::X)
        }
    }));
    let places = [0, 6, 25, 30].map(|ticks| ink(&game.step(ticks).picture()));
    assert_eq!(places, [49, 54, 59, 79].map(|x| Region::new(x, 19, 2, 2)));
}

#[test]
fn a_shake_stays_within_its_strength_and_dies_away() {
    let mut game = game(40, 40).test(stage(|cx| {
        let (hero, mut camera) = (hero(cx, 0.0), Camera::new());
        camera.shake(6.0, 0.12);
        cx.scene.insert(hero, camera);
    }));
    let places = Vec::from_iter((0..20).map(|_| ink(&game.step(1).picture()).x));
    assert!(BTreeSet::from_iter(&places).len() > 3 && places.iter().all(|x| x.abs_diff(19) <= 6));
    assert_eq!(places[14..], [19; 6]);
}

#[test]
fn each_viewport_shows_and_picks_its_own_layers() {
    let screen = stage(|cx| {
        for (index, (name, color)) in (0..).zip([("left", Color::RED), ("right", Color::BLUE)]) {
            let (layers, viewport) =
                (Layers::only(index), Rect::new(index as f32 / 2.0, 0.0, 0.5, 1.0));
            cx.scene.spawn(Node::new("camera"), Camera::new().viewport(viewport).layers(layers));
            cx.scene.spawn(Node::new(name), (Rectangle::new(500.0, 10.0, color), layers));
        }
    });
    let picture = game(100, 40).test(screen.clone()).picture();
    assert_eq!([49, 50].map(|x| picture.get(x, 20).unwrap()), [Color::RED, Color::BLUE]);
    assert_eq!(picked(game(100, 40), screen, vec2(70.0, 20.0)), ["right"]);
}

#[test]
fn in_pixel_perfect_mode_even_a_circle_is_made_of_large_pixels() {
    let screen = stage(|cx| {
        _ = cx
            .scene
            .spawn(Node::new("ball"), (Camera::new().pixel_perfect(true), Shape::circle(7.3)))
    });
    let game = || game(90, 84).resolution(20, 20, Fit::Whole);
    let picture = game().test(screen.clone()).picture();
    assert_eq!(ink(&picture), Region::new(13, 10, 64, 64));
    for (x, y) in (0..80).flat_map(|x| (0..80).map(move |y| (x, y))) {
        assert_eq!(picture.get(5 + x, 2 + y), picture.get(5 + x / 4 * 4, 2 + y / 4 * 4));
    }
    assert_eq!([72.0, 76.0].map(|x| picked(game(), screen.clone(), vec2(x, 42.0)).len()), [1, 0]);
}

#[test]
fn what_a_camera_draws_into_an_image_shows_in_the_same_frame() {
    let mut game = game(40, 40).test(stage(|cx| {
        let picture = Handle::new("picture", Image::target(uvec2(16, 16)));
        cx.scene.spawn(Node::new("monitor").at(20.0, 20.0), Sprite::new(picture.clone()));
        let hero = hero(cx, 900.0);
        cx.scene.insert(hero, Camera::new().zoom(3.0).target(picture));
    }));
    assert_eq!(ink(&game.picture()), Region::new(17, 17, 6, 6));
}

#[test]
fn mirroring_a_cameras_parent_does_not_turn_the_view() {
    let mut game = game(40, 40).test(stage(|cx| {
        let parent = cx.scene.spawn(Node::new("parent").scale(-1.0, 1.0), ());
        cx.scene.spawn(Node::new("camera").child_of(parent), Camera::new());
        hero(cx, 10.0);
    }));
    assert_eq!(ink(&game.picture()), Region::new(29, 19, 2, 2));
}

#[test]
fn an_inset_does_not_become_the_main_camera_and_is_not_picked_through() {
    let screen = stage(|cx| {
        let old = cx.scene.spawn(Node::new("old"), ());
        cx.scene
            .spawn(Node::new("ground"), (Rectangle::new(99.0, 99.0, Color::RED), Camera::new()));
        cx.scene.despawn(old);
        let inset = Camera::new().viewport(Rect::new(0.0, 0.0, 0.5, 0.5)).background(Color::BLUE);
        cx.scene.spawn(Node::new("inset").at(500.0, 0.0), inset);
        assert_eq!(cx.projection().to_world(vec2(20.0, 20.0)), Vec2::ZERO);
    });
    assert_eq!(
        [5.0, 30.0].map(|x| picked(game(40, 40), screen.clone(), vec2(x, 5.0)).len()),
        [0, 1]
    );
}
