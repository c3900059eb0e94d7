//! One screen going back in time, as a part of play.

use super::*;
use crate::stage::{Stage, move_by, stage};

/// Its hero walks a pixel a tick. It keeps a second, and goes back at twice the speed while R is held.
fn walker() -> Stage {
    let init = |cx: &mut Context| {
        cx.scene.spawn(Node::new("hero"), ());
        cx.past.keep(1.0, 2);
    };
    stage(init).updating(|cx| {
        cx.resources.get_or_default::<Score>().0 += 1;
        if cx.input.held(Key::KeyR) {
            cx.past.rewind();
        } else if cx.input.pressed(Key::KeyD) {
            cx.scene.despawn(cx.scene.find("hero").unwrap());
        } else if cx.scene.find("hero").is_some() {
            move_by(cx, "hero", Vec2::X);
        }
    })
}

fn x(game: &Harness) -> f32 {
    x_of::<Stage>(game, "hero")
}

#[test]
fn the_screen_goes_back_while_the_game_goes_on_and_plays_on_from_there() {
    let mut game = game(8, 8).test(walker());
    assert_eq!(x(game.step(51).down(Key::KeyR).step(10)), 31.0);
    assert!(game.services().screens.past::<Stage>().unwrap().is_rewinding());
    assert_eq!((tick(&game), game.services().resources.get()), (61, Some(&Score(61))));
    assert_eq!(x(game.up(Key::KeyR).step(5)), 36.0);
}

#[test]
fn it_stands_still_at_the_oldest_moment_that_is_kept() {
    let mut game = game(8, 8).test(walker());
    let seconds = |game: &Harness| game.services().screens.past::<Stage>().unwrap().seconds();
    assert_eq!(seconds(game.step(301)), 1.0);
    assert_eq!((x(game.down(Key::KeyR).step(200)), seconds(&game)), (201.0, 0.0));
}

#[test]
fn a_node_that_was_despawned_comes_back_under_its_id() {
    let mut game = game(8, 8).test(walker());
    let hero = game.step(20).scene::<Stage>().find("hero").unwrap();
    assert!(!game.press(Key::KeyD).step(10).scene::<Stage>().contains(hero));
    assert!(game.down(Key::KeyR).step(8).scene::<Stage>().contains(hero));
}

#[test]
fn a_snapshot_holds_the_past_too() {
    let mut game = game(8, 8).check_determinism().test(walker());
    let then = game.step(51).snapshot();
    game.down(Key::KeyR).step(40).up(Key::KeyR).step(3);
    assert_eq!(x(game.restore(&then).down(Key::KeyR).step(10)), 31.0);
}
