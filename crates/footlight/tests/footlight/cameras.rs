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
