//! 3D scenes, on the CPU renderer.

mod cameras;
mod corpus;
mod models;
mod picking;
#[allow(dead_code, reason = "the tests of many crates share it")]
#[path = "../../../footlight/tests/footlight/stage.rs"]
mod stage;
mod view;

use crate::stage::{Stage, game, stage};
use footlight::prelude::*;
use footlight::testing::Harness;
use std::cell::RefCell;
use std::rc::Rc;

/// Spawns a camera at z = 10 that shows 10 metres on black: in a window 100 pixels tall, ten to a metre.
fn flat_camera(cx: &mut Context) -> NodeId {
    let (camera, night) =
        (Camera3::orthographic(10.0), Environment::new().background(Color::BLACK));
    cx.scene.spawn(Node::new("camera"), (Transform3::at(0.0, 0.0, 10.0), camera, night))
}

/// A square of two metres in exactly `color`, facing +z.
fn card(color: Color) -> Solid {
    Solid::new(Mesh::quad(2.0, 2.0), Material3::new(color).unlit())
}

/// A game of 100 by 100 pixels with a [`flat_camera`].
fn flat(init: impl Fn(&mut Context) + 'static) -> Harness {
    game(100, 100).test(flat_stage(init))
}

fn flat_stage(init: impl Fn(&mut Context) + 'static) -> Stage {
    stage(move |cx| {
        flat_camera(cx);
        init(cx);
    })
}

/// What `ask` finds on the first tick of `screen`, in a window of 200 by 100.
fn answer<T: 'static>(screen: Stage, ask: impl Fn(&mut Context) -> T + 'static) -> T {
    let found = Rc::new(RefCell::new(None));
    let place = found.clone();
    game(200, 100).test(screen.updating(move |cx| drop(place.replace(Some(ask(cx)))))).step(1);
    found.take().unwrap()
}

fn world(game: &Harness, tag: &str) -> WorldTransform3 {
    let scene = game.scene::<Stage>();
    scene.world3(scene.find(tag).unwrap()).unwrap()
}

#[track_caller]
fn assert_near(found: Vec3, expected: Vec3) {
    assert!(found.abs_diff_eq(expected, 2e-3), "{found} is not {expected}");
}
