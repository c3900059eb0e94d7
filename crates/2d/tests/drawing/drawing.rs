//! What ends up in the picture. Each check of pixels is made on both renderers.

use crate::stage::*;
use footlight::formats::png;
use footlight::prelude::*;
use footlight::testing::Harness;
use footlight::{MemoryFiles, Pixels};
use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

/// Starts a screen in a window of 64 by 64.
type Start<'a> = &'a dyn Fn(Stage) -> Harness;

macro_rules! on_both {
    ($($name:ident)*) => {$(
        mod $name {
            #[test]
            fn on_the_cpu() {
                super::$name(&|stage| super::game(64, 64).test(stage));
            }

            #[test]
            #[ignore = "needs a GPU driver"]
            fn on_the_gpu() {
                super::$name(&|stage| super::game(64, 64).args(["--renderer", "gpu"]).test(stage));
            }
        }
    )*};
}

on_both! {
    tiles_and_frames_have_no_seams_and_do_not_bleed
    odd_sized_pixel_art_does_not_jitter_under_a_smooth_camera
    filtered_sprites_have_no_dark_fringe
    a_shape_and_a_picture_of_one_colour_look_the_same
    a_backdrop_dims_or_greys_only_what_is_below
    regions_anchors_and_flips_put_each_pixel_in_its_place
}

fn tiles_and_frames_have_no_seams_and_do_not_bleed(start: Start) {
    // A translucent tile amid red ones: a gap, an overlap or any bleeding changes a pixel.
    let sheet = image(24, 24, |x, y| {
        if (x / 8, y / 8) == (1, 1) { Color::rgba(0, 255, 0, 128) } else { Color::RED }
    });
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..24 {
        let (sheet, zoom, at) =
            (sheet.clone(), 0.7 + rng.f32() * 3.0, vec2(rng.f32(), rng.f32()) * 8.0);
        let filter = if round % 2 == 0 { Filter::Nearest } else { Filter::Linear };
        let picture = start(stage(move |cx| {
            let camera =
                Node::default().position(at).rotation(if round % 8 > 5 { 0.3 } else { 0.0 });
            cx.scene.spawn(camera, Camera::new().zoom(zoom).snap(round % 3 == 0));
            let mut map = TileMap::new(sheet.clone(), 8, 8);
            map.filter = filter;
            for cell in (-12..12).flat_map(|y| (-12..12).map(move |x| ivec2(x, y))) {
                map.tiles.set(cell, Tile::new(5 | (cell.x as u32) << 29));
                if round % 8 < 2 {
                    let frame =
                        Sprite::new(sheet.clone()).region(Region::cell(1, 1, 8, 8)).filter(filter);
                    cx.scene.spawn(Node::default().position(cell.as_vec2() * 8.0), frame);
                }
            }
            if round % 8 >= 2 {
                cx.scene.spawn(Node::default(), map);
            }
        }))
        .picture();
        assert!(picture.rgba().iter().all(|&pixel| pixel == [0, 128, 0, 255]), "round {round}");
    }
}

fn odd_sized_pixel_art_does_not_jitter_under_a_smooth_camera(start: Start) {
    let art = image(5, 7, |x, y| Color::rgb(40 + x as u8 * 40, 40 + y as u8 * 30, 9));
    let screen = stage(move |cx| {
        let hero = cx.scene.spawn(Node::new("hero").at(-1.0, 0.3), Sprite::new(art.clone()));
        cx.scene.spawn(Node::default().child_of(hero), Camera::new().zoom(3.0));
    });
    let mut game = start(screen.updating(|cx| move_by(cx, "hero", vec2(0.125, -0.07))));
    let first = game.picture();
    assert_eq!(ink(&first).size(), uvec2(15, 21));
    assert!((0..30).all(|_| game.step(1).picture() == first));
}

fn filtered_sprites_have_no_dark_fringe(start: Start) {
    let dot = image(4, 4, |x, y| if (x, y) == (1, 2) { Color::WHITE } else { Color::TRANSPARENT });
    let screen = stage(move |cx| {
        cx.window.clear_color = Color::WHITE;
        let node = Node::default().at(30.3, 31.7).scale(9.0, 9.0).rotation(0.4);
        cx.scene.spawn(node, Sprite::new(dot.clone()).filter(Filter::Linear));
    });
    assert!(start(screen).picture().rgba().as_flattened().iter().all(|&value| value >= 254));
}

fn a_shape_and_a_picture_of_one_colour_look_the_same(start: Start) {
    for color in [Color::hex(0x8040c8), Color::rgba(200, 100, 30, 102)] {
        let picture = start(stage(move |cx| {
            cx.scene.spawn(Node::default().at(8.0, 8.0), Rectangle::new(8.0, 8.0, color));
            cx.scene.spawn(Node::default().at(24.0, 8.0), Sprite::new(image(8, 8, |_, _| color)));
        }))
        .picture();
        let expected = Some(Color { a: 255, ..Color::from(color.premultiplied()) });
        assert_eq!((picture.get(8, 8), picture.get(24, 8)), (expected, expected));
    }
}

fn a_backdrop_dims_or_greys_only_what_is_below(start: Start) {
    let patch = |x| {
        stage(move |cx| {
            _ = cx
                .scene
                .spawn(Node::default().at(x, 4.0), Rectangle::new(8.0, 8.0, Color::rgb(200, 0, 0)))
        })
    };
    let mut game = start(patch(4.0));
    game.engine_mut().services_mut().screens.push(patch(12.0).over(Backdrop::grey(1.0)));
    game.engine_mut().services_mut().screens.push(patch(20.0).over(Backdrop::dim(0.5)));
    let picture = game.step(1).picture();
    for (x, expected) in [(4, [30, 30, 30]), (12, [100, 0, 0]), (20, [200, 0, 0])] {
        let found = picture.get(x, 4).unwrap();
        assert!(
            found.to_array().iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1),
            "{found} at {x}"
        );
    }
}

fn regions_anchors_and_flips_put_each_pixel_in_its_place(start: Start) {
    let code = |x: u32, y: u32| Color::rgb(x as u8, y as u8, 255);
    let picture = start(stage(move |cx| {
        let sprite =
            Sprite::new(image(8, 8, code)).region(Region::new(2, 1, 4, 3)).anchor(0.0, 1.0);
        cx.scene.spawn(Node::default().at(10.0, 10.0), sprite.clone().flip(true, false));
        cx.scene
            .spawn(Node::default().at(20.0, 10.0), sprite.flip(false, true).tint(Color::YELLOW));
    }))
    .picture();
    assert_eq!(ink(&picture), Region::new(10, 7, 14, 3));
    assert_eq!(
        (picture.get(10, 7), picture.get(20, 7)),
        (Some(code(5, 1)), Some(Color::rgb(2, 3, 0)))
    );
}

#[test]
fn order_is_by_z_then_by_tree_whatever_else_comes_and_goes() {
    let square = |color| Rectangle::new(8.0, 8.0, color).anchor(0.0, 0.0);
    let screen = stage(move |cx| {
        let gaps = [(); 4].map(|()| cx.scene.spawn(Node::new("extra"), ()));
        cx.scene.spawn(Node::default().z(0.5), square(Color::WHITE));
        let parent = cx.scene.spawn(Node::default().at(2.0, 0.0), square(Color::RED));
        // These take earlier slots than the nodes that they must cover.
        gaps.iter().for_each(|&gap| _ = cx.scene.despawn(gap));
        cx.scene.spawn(
            Node::default().at(10.0, 0.0).z(-0.0),
            Sprite::new(image(8, 8, |_, _| Color::BLUE)).anchor(0.0, 0.0),
        );
        cx.scene.spawn(Node::default().child_of(parent).at(6.0, 0.0), square(Color::GREEN));
        cx.scene.spawn(Node::default().at(12.0, 0.0).z(-1.0), square(Color::YELLOW));
        cx.scene.spawn(Node::default().z(9.0).hidden(), square(Color::BLACK));
    });
    let mut game = game(20, 1).test(screen.updating(move |cx| match cx.scene.find("extra") {
        Some(extra) if cx.rng.chance(0.5) => _ = cx.scene.despawn(extra),
        _ => _ = cx.scene.spawn(Node::new("extra").z(-5.0), square(Color::RED)),
    }));
    for _ in 0..40 {
        let picture = game.step(1).picture();
        assert_eq!(
            [7, 9, 11, 19].map(|x| picture.get(x, 0).unwrap()),
            [Color::WHITE, Color::GREEN, Color::BLUE, Color::YELLOW]
        );
    }
}

#[test]
fn a_new_screens_first_frame_is_whole_and_a_broken_image_is_a_placeholder() {
    let files = MemoryFiles::default()
        .with("a.png", png::encode("a.png", &Pixels::new(4, 4, Color::GREEN)).unwrap());
    let next = stage(|cx| {
        let parent = cx.scene.spawn(Node::default().at(40.0, 0.0), ());
        cx.scene.spawn(
            Node::default().child_of(parent).at(2.0, 2.0),
            Sprite::new(cx.assets.load("a.png")),
        );
        cx.scene.spawn(Node::default().at(16.0, 16.0), Sprite::new(cx.assets.load("missing.png")));
    });
    let picture = game(64, 64)
        .assets(files)
        .test(stage(|_| {}).updating(move |cx| cx.screens.replace(next.clone())))
        .step(1)
        .picture();
    assert_eq!(
        (picture.get(40, 0), picture.get(0, 0)),
        (Some(Color::GREEN), Some(Color::hex(0xff00ff)))
    );
}

#[test]
fn frames_between_ticks_interpolate_unless_the_screen_is_frozen() {
    let drawn_at = Rc::new(Cell::new(0.0));
    let (seen, screen) = (
        drawn_at.clone(),
        stage(|cx| _ = cx.scene.spawn(Node::new("a"), Rectangle::new(2.0, 2.0, Color::RED))),
    );
    let screen = screen.updating(|cx| move_by(cx, "a", vec2(10.0, 0.0)));
    let mut game = game(64, 64)
        .test(screen.drawing(move |canvas| seen.set(canvas.list.quads()[0].bounds().center().x)));
    game.engine_mut().step(Duration::from_millis(25));
    assert_eq!(drawn_at.get(), 15.0);
    game.engine_mut().services_mut().screens.push(stage(|_| {}).over(Backdrop::NONE));
    for _ in 0..5 {
        game.engine_mut().step(Duration::from_millis(3));
        assert_eq!(drawn_at.get(), 20.0);
    }
}

#[test]
fn a_large_tile_map_adds_only_what_is_in_view() {
    let quads = Rc::new(Cell::new(0));
    let (seen, screen) = (
        quads.clone(),
        stage(|cx| {
            let mut map = TileMap::new(image(8, 8, |_, _| Color::RED), 8, 8);
            (-500..500).for_each(|y| map.tiles.set_row(ivec2(-500, y), &[Tile::new(1); 1000]));
            cx.scene.spawn(Node::default().at(4.0, 4.0), map);
        }),
    );
    game(64, 64).test(screen.drawing(move |canvas| seen.set(canvas.list.quads().len())));
    assert_eq!(quads.get(), 9 * 9);
}

#[test]
fn a_games_own_drawable_sorts_fades_clips_batches_and_is_picked_with_the_others() {
    use footlight::{Drawable, Pen};

    #[derive(Clone, Debug, Describe)]
    struct Bar(f32);

    impl Drawable for Bar {
        fn draw(&self, pen: &mut Pen, world: &WorldTransform) {
            pen.draw(&Rectangle::new(self.0, 10.0, Color::RED), world, Transform::IDENTITY);
        }

        fn local_bounds(&self) -> Option<Rect> {
            Some(Rect::centered(Vec2::ZERO, vec2(self.0, 10.0)))
        }
    }

    let init = |cx: &mut Context| {
        let square = |color| Rectangle::new(10.0, 10.0, color);
        cx.scene.spawn(Node::new("over").at(10.0, 10.0).z(1.0), square(Color::GREEN));
        cx.scene.spawn(Node::new("bar").at(30.0, 10.0), Bar(60.0));
        cx.scene.spawn(Node::new("under").at(30.0, 10.0).z(-1.0), square(Color::BLUE));
        cx.scene.spawn(Node::new("faded").at(30.0, 30.0), (Bar(60.0), Opacity(0.0)));
    };
    let pick = |cx: &mut Context| assert_eq!(cx.pick(vec2(30.0, 10.0)), cx.scene.find("bar"));
    let count = |canvas: &mut Canvas| assert_eq!(canvas.list.batches().len(), 1);
    let mut game = game(64, 64).test(stage(init).updating(pick).drawing(count));
    let picture = game.step(1).picture();
    let seen = [(10, 10), (30, 10), (30, 30)].map(|(x, y)| picture.get(x, y).unwrap());
    assert_eq!(seen, [Color::GREEN, Color::RED, Color::BLACK]);
    let clipped = |cx: &mut Context| {
        let parts = (Bar(60.0), Clip(Rect::new(-5.0, -5.0, 10.0, 10.0)));
        cx.scene.spawn(Node::new("bar").at(30.0, 10.0), parts);
    };
    assert_eq!(
        ink(&crate::stage::game(64, 64).test(stage(clipped)).picture()),
        Region::new(25, 5, 10, 10)
    );
}
