//! The pointer that the mouse and fingers share, and controls that repeat.

use crate::stage::{game, stage};
use footlight::prelude::*;
use footlight::testing::Harness;
use ready_made::Pause;

#[derive(Clone, Debug, Default)]
struct Seen(Vec<String>);

/// A game that notes what `look` says on each tick, and pauses on P.
fn watching(look: fn(&Context) -> Option<String>) -> Harness {
    let screen = stage(|_| {}).updating(move |cx| {
        let seen = look(cx);
        cx.resources.get_or_default::<Seen>().0.extend(seen);
        if cx.input.pressed(Key::KeyP) {
            cx.screens.push(Pause::new());
        }
    });
    game(320, 180).tools(true).bindings(Bindings::new().movement("x", "y")).test(screen)
}

fn drags() -> Harness {
    watching(|cx| {
        let Drag { phase, start, position, .. } = cx.input.drag()?;
        Some(format!("{phase:?} {} {}", start.x, position.x))
    })
}

fn seen(game: &Harness) -> String {
    game.services().resources.get::<Seen>().unwrap().0.join(", ")
}

#[test]
fn the_mouse_and_a_finger_drag_alike() {
    let (from, to) = (vec2(10.0, 5.0), vec2(18.0, 5.0));
    let moves = String::from_iter((11..=18).map(|x| format!("Move 10 {x}, ")));
    let whole = format!("Down 10 10, {moves}Up 10 18");
    assert_eq!(seen(drags().drag(from, to).step(5)), whole);
    assert_eq!(seen(drags().swipe(from, to).step(5)), whole);
}

#[test]
fn a_click_within_one_tick_has_both_its_ends_where_they_were() {
    let script = "0 move 3 3\n0 mouse down Left\n0 move 4 3\n0 mouse up Left\n0 move 9 3\n5 end";
    assert_eq!(seen(drags().play(script)), "Down 3 3, Up 3 4");
}

#[test]
fn a_second_finger_does_not_take_a_drag_over() {
    let script =
        "0 touch down 1 3 3\n1 touch down 2 50 3\n2 touch up 1 4 3\n3 touch up 2 50 3\n6 end";
    assert_eq!(seen(drags().play(script)), "Down 3 3, Move 3 3, Up 3 4");
}

#[test]
fn a_pause_or_a_loss_of_focus_cancels_a_drag() {
    let paused = "0 mouse down Left\n1 press KeyP\n5 mouse up Left\n9 press Escape\n15 end";
    assert_eq!(seen(drags().play(paused)), "Down 0 0, Move 0 0, Cancel 0 0");
    assert_eq!(seen(drags().play("0 mouse down Left\n1 blur\n5 end")), "Down 0 0, Cancel 0 0");
    let finished = "0 mouse down Left\n1 mouse up Left\n1 blur\n5 end";
    assert_eq!(seen(drags().play(finished)), "Down 0 0, Up 0 0");
    let mut console = drags();
    console.down(MouseButton::Left).step(1).press(Key::Backquote).step(2);
    assert!(seen(&console).ends_with("Cancel 0 0"), "{}", seen(&console));

    let is_told = |cx: &Context| {
        cx.input.events().contains(&Event::MouseUp(MouseButton::Left)).then(|| "up".to_owned())
    };
    assert_eq!(seen(watching(is_told).play(paused)), "up");
}

#[test]
fn a_held_action_repeats_after_its_delay_whichever_bindings_hold_it() {
    let mut game =
        watching(|cx| cx.input.repeated("x", 0.3, 0.1).then(|| cx.time.tick.to_string()));
    game.play(
        "5 down KeyD\n20 down ArrowRight\n56 up KeyD\n56 up ArrowRight\n90 press KeyA\n150 end",
    );
    assert_eq!(seen(&game), "5, 35, 45, 55, 90");
}

#[test]
fn a_card_is_picked_through_its_face_and_under_what_is_no_card() {
    let mut game = game(320, 180).test(stage(|cx| {
        let square = |side| Rectangle::new(side, side, Color::RED);
        let card = cx.scene.spawn(Node::new("card").at(50.0, 50.0), (Seen::default(),));
        cx.scene.spawn(Node::new("face").child_of(card), square(20.0));
        cx.scene.spawn(Node::new("glass").z(1.0), square(900.0));
    }));
    game.in_screen(|_: &mut crate::stage::Stage, cx| {
        let picked = [55.0, 65.0].map(|x| cx.pick_with::<Seen>(vec2(x, 50.0)));
        assert_eq!(picked, [cx.scene.find("card"), None]);
    });
}
