//! Presses and drags that begin on widgets.

use super::*;
use ready_made::Pause;

/// A bag with a slot and a button. It logs the starts and ends of drags, as the input and the UI tell of them.
fn bag() -> Harness {
    let screen = stage(|cx| {
        let bag = root(cx, "bag", (Panel, Layout::new().padding(30.0)));
        let slot = add(cx, bag, "slot", Panel);
        add(cx, slot, "apple", Label::new("Apple"));
        buttons(cx, bag, &["Sort"]);
    });
    game(640, 360).test(screen.updating(|cx| {
        let plain = cx.input.drag().filter(|it| it.phase != TouchPhase::Move);
        let mut lines = Vec::from_iter(plain.map(|it| format!("input {:?}", it.phase)));
        if let Some(drag) = cx.ui().drag().filter(|it| it.phase != TouchPhase::Move) {
            let in_slot = cx.ui().drag_on("slot").map_or("", |_| " in slot");
            let (tag, gone) =
                (cx.scene.tag(drag.widget).unwrap(), (drag.position - drag.start).x.round());
            lines.push(format!("{tag}{in_slot} {:?} {gone}", drag.phase));
        }
        lines.extend(cx.ui().clicked("Sort").then(|| "sorted".to_owned()));
        cx.resources.get_or_default::<Log>().0.extend(lines);
        if cx.input.pressed(Key::KeyP) {
            cx.screens.push(Pause::new());
        }
    }))
}

#[test]
fn a_drag_starts_on_a_panel_though_there_is_a_button_in_its_tree() {
    for gesture in [Harness::drag, Harness::swipe] {
        let mut game = bag();
        let (apple, edge) = (game.rect_of("Apple").center(), game.rect_of("bag").min + 5.0);
        gesture(&mut game, apple, apple + Vec2::X * 200.0).step(2);
        assert_eq!(
            log(&mut game),
            ["input Down", "apple in slot Down 0", "input Up", "apple in slot Up 200"]
        );
        gesture(&mut game, edge, edge + Vec2::X).step(2);
        assert_eq!(log(&mut game), ["input Down", "bag Down 0", "input Up", "bag Up 1"]);
        gesture(&mut game, Vec2::ONE, apple).step(2);
        assert_eq!(log(&mut game), ["input Down", "input Up"]);
    }
}

#[test]
fn the_ui_tells_of_a_press_that_a_button_takes() {
    for gesture in [Harness::drag, Harness::swipe] {
        let mut game = bag();
        let sort = game.rect_of("Sort").center();
        gesture(&mut game, sort, sort + Vec2::X * 200.0).step(2);
        assert_eq!(log(&mut game), ["Sort Down 0", "Sort Up 200"]);
    }
    let mut game = bag();
    let mut lines = log(game.click_on("Sort").step(2));
    lines.sort();
    assert_eq!(lines, ["Sort Down 0", "Sort Up 0", "sorted"]);
}

#[test]
fn a_pause_or_a_loss_of_focus_cancels_a_drag_on_a_widget() {
    for script in ["0 blur\n3 end", "0 press KeyP\n5 press Escape\n12 end"] {
        let mut game = bag();
        let sort = game.rect_of("Sort").center();
        game.point_at(sort).down(MouseButton::Left).play(script);
        assert_eq!(log(&mut game), ["Sort Down 0", "Sort Cancel 0"], "{script}");
    }
}
