//! The ready-made touch controls.

use super::*;
use TouchPhase::{Down, Move, Up};
use ready_made::TouchControls;

const JUMP: Vec2 = vec2(579.0, 266.0);

fn start() -> Harness {
    let bindings =
        Bindings::new().movement("x", "y").bind("jump", Key::Space).bind("pause", Key::Escape);
    let controls = TouchControls::new()
        .stick("x", "y")
        .button("jump", "Jump")
        .button("x", "Other")
        .corner("pause", "II");
    let screen = stage(|cx| cx.window.clear_color = Color::hex(0x406080));
    game(640, 360).bindings(bindings).local(controls).test(screen)
}

fn finger(game: &mut Harness, id: u64, phase: TouchPhase, at: Vec2) -> (Vec2, bool, usize) {
    game.send(Event::Touch(phase, Touch::new(id, at))).step(1);
    game.in_screen(|_: &mut Stage, cx| {
        (cx.input.vector("x", "y"), cx.input.held("jump"), cx.input.touches().len())
    })
}

fn are_shown(game: &mut Harness) -> bool {
    game.step(1).picture().get(JUMP.x as u32, JUMP.y as u32 + 25) != Some(Color::hex(0x406080))
}

#[test]
fn they_appear_on_the_first_touch_and_go_for_a_key_or_a_menu() {
    let game = &mut start();
    assert!(!are_shown(game));
    assert_eq!(finger(game, 0, Down, vec2(400.0, 100.0)), (Vec2::ZERO, false, 1));
    assert!(are_shown(game) && !are_shown(game.press(Key::KeyQ)));
    assert!(finger(game, 1, Down, JUMP).1);
    game.in_screen(|_: &mut Stage, cx| menu(cx));
    assert!(!are_shown(game.step(2)) && !finger(game, 1, Move, JUMP).1);
}

#[test]
fn two_thumbs_steer_and_jump_and_the_journal_has_only_the_actions() {
    let mut game = start();
    let home = vec2(120.0, 250.0);
    assert_eq!(finger(&mut game, 0, Down, home), (Vec2::ZERO, false, 0));
    assert_eq!(finger(&mut game, 0, Move, home + vec2(3.0, 3.0)).0, Vec2::ZERO);
    assert_eq!(finger(&mut game, 0, Move, home + vec2(200.0, 0.0)).0, Vec2::X);
    assert_eq!(finger(&mut game, 1, Down, JUMP), (Vec2::X, true, 0));
    // The stick has followed the thumb.
    assert_eq!(finger(&mut game, 0, Move, home + vec2(148.0, -50.0)).0, Vec2::NEG_Y);
    game.assert_picture("touch-controls");
    assert_eq!(finger(&mut game, 0, Up, home), (Vec2::ZERO, true, 0));
    game.send(Event::Focus(false)).send(Event::Focus(true));
    assert!(!finger(&mut game, 1, Move, JUMP).1);
    let script = game.into_recording().to_script();
    assert!(script.contains("action 0 down jump") && !script.contains("touch down"), "{script}");
}
