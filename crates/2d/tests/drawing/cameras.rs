//! Cameras, resolutions and the pointer.

use crate::stage::*;
use footlight::prelude::*;

fn flood() -> Stage {
    stage(|cx| _ = cx.scene.spawn(Node::default(), Rectangle::new(9e3, 9e3, Color::WHITE)))
}

#[test]
fn each_fit_covers_its_part_of_the_window() {
    let covered = |fit, width, height| {
        ink(&game(width, height).resolution(32, 18, fit).test(flood()).picture())
    };
    assert_eq!(covered(Fit::Letterbox, 80, 60), Region::new(0, 7, 80, 45));
    assert_eq!(covered(Fit::Whole, 80, 60), Region::new(8, 12, 64, 36));
    assert_eq!(covered(Fit::Expand, 80, 60), Region::new(0, 0, 80, 60));
    assert_eq!(covered(Fit::Whole, 16, 20), Region::new(0, 5, 16, 9));
}

#[test]
fn a_marker_put_at_the_pointer_is_drawn_under_it() {
    let fits = [None, Some(Fit::Letterbox), Some(Fit::Whole), Some(Fit::Expand)];
    for (fit, has_camera) in fits.into_iter().flat_map(|fit| [(fit, false), (fit, true)]) {
        let screen = stage(move |cx| {
            has_camera.then(|| {
                cx.scene
                    .spawn(Node::default().at(500.0, -70.0).rotation(0.5), Camera::new().zoom(1.5))
            });
        });
        let screen = screen.updating(|cx| {
            if cx.input.pressed(MouseButton::Left) {
                let point = cx.projection().to_world(cx.input.pointer());
                cx.scene
                    .spawn(Node::default().position(point), Rectangle::new(2.0, 2.0, Color::WHITE));
            }
        });
        let mut game = fit
            .into_iter()
            .fold(game(64, 64), |game, fit| game.resolution(40, 30, fit))
            .test(screen);
        let picture = game
            .send(Event::Rescaled(2.0))
            .send(Event::Resized(uvec2(200, 110)))
            .click(vec2(131.0, 42.0))
            .picture();
        let marker = Rect::from(ink(&picture)).center();
        assert!(marker.distance(vec2(131.0, 42.0)) <= 1.0, "{fit:?}, {has_camera}: {marker}");
    }
}

#[test]
fn with_no_resolution_a_unit_is_a_logical_pixel() {
    let square = stage(|cx| {
        _ = cx.scene.spawn(Node::default().at(10.0, 10.0), Rectangle::new(4.0, 4.0, Color::WHITE))
    });
    assert_eq!(
        ink(&game(64, 64).test(square).send(Event::Rescaled(2.0)).step(1).picture()),
        Region::new(16, 16, 8, 8)
    );
}

#[test]
fn a_turned_view_stays_inside_its_bounds_and_reaches_their_edges() {
    let level = Rect::new(0.0, 0.0, 900.0, 900.0);
    for (turn, zoom) in [(0.0, 1.0), (0.4, 1.0), (1.57, 0.5), (-2.5, 3.0)] {
        let camera = Camera::new().zoom(zoom).bounds(level).snap(false);
        let node = Node::default().at(2000.0, -300.0).rotation(turn);
        let mut game =
            game(160, 90).test(stage(move |cx| _ = cx.scene.spawn(node.clone(), camera.clone())));
        let seen = game.in_screen(|_: &mut Stage, cx| cx.projection().visible());
        assert!(
            vec2(seen.max.x, seen.min.y).abs_diff_eq(vec2(900.0, 0.0), 0.01),
            "{turn}: {seen:?}"
        );
    }
}

#[test]
fn a_follower_holds_still_while_its_target_is_at_nan() {
    for cuts in [false, true] {
        let mut game = game(8, 8).test(stage(|cx| {
            let hero = cx.scene.spawn(Node::new("hero").at(50.0, 20.0), ());
            cx.scene.spawn(Node::default(), (Camera::new(), Follow::new(hero).lag(0.1)));
        }));
        let mut center_after = |place: Vec2| {
            game.step(1).in_screen(|_: &mut Stage, cx| {
                cx.scene.teleport(cx.scene.find("hero").unwrap(), place);
                cx.scene.query::<&mut Follow>().filter(|_| cuts).for_each(Follow::cut);
            });
            game.step(200).in_screen(|_: &mut Stage, cx| cx.projection().visible().center().round())
        };
        assert_eq!(center_after(Vec2::NAN), vec2(50.0, 20.0));
        assert_eq!(center_after(vec2(f32::INFINITY, 0.0)), vec2(50.0, 20.0));
        assert_eq!(center_after(vec2(90.0, 0.0)), vec2(90.0, 0.0));
    }
}
