//! Lists, whose rows exist only while they are in view.

use super::*;
use footlight::{Touch, TouchPhase};

fn row(cx: &mut Context, row: NodeId, index: usize) {
    add(cx, row, "name", Label::new(format!("Row {index}")));
}

fn rows(len: usize) -> Harness {
    start(move |cx| {
        _ = root(
            cx,
            "list",
            (List::new(len, row).row_height(30.0), Layout::new().size(200.0, 300.0).padding(0.0)),
        )
    })
}

#[test]
fn ten_thousand_rows_cost_what_a_hundred_do() {
    let costs = [100, 10_000].map(|len| {
        let mut game = rows(len);
        assert_eq!(game.shown().len(), 10);
        let first = laid_out(&game);
        game.point_at(vec2(320.0, 180.0)).send(Event::Wheel(vec2(0.0, -10.0))).step(100);
        assert_eq!(game.shown()[0], "Row 18");
        let scrolled = laid_out(&game) - first;
        assert_eq!(laid_out(game.step(100)), first + scrolled);
        (game.scene::<Stage>().len(), first, scrolled)
    });
    // The list, and a row and a label for each row that is in view or has come into it.
    assert_eq!(costs, [(21, 22, 36); 2]);
}

#[test]
fn the_keys_reach_the_end_of_any_list() {
    let mut game = rows(50_000_000);
    assert_eq!(focus(game.press(Key::PageDown).press(Key::ArrowDown)), "Row 11");
    assert_eq!(game.press(Key::End).shown().last().unwrap(), "Row 49999999");
    assert!((game.rect_of("Row 49999999").center().y - 315.0).abs() <= 1.0);
    assert_eq!(focus(game.press(Key::ArrowDown)), "Row 0");
}

#[test]
fn the_harness_scrolls_to_a_row_and_clicks_it() {
    let mut game = rows(300);
    assert_eq!(log(game.click_on("Row 123")).last().unwrap(), "clicked list");
    assert_eq!(widget::<List>(&game, "list").selected, 123);
}

#[test]
fn a_finger_drags_without_clicking_and_the_bar_can_be_dragged() {
    let mut game = rows(1000);
    let touch = |phase, y| Event::Touch(phase, Touch::new(0, vec2(320.0, y)));
    game.send(touch(TouchPhase::Down, 300.0)).step(1).send(touch(TouchPhase::Move, 150.0)).step(20);
    assert_eq!(game.send(touch(TouchPhase::Up, 150.0)).step(50).shown()[0], "Row 5");
    game.point_at(vec2(416.0, 40.0))
        .send(Event::MouseDown(MouseButton::Left))
        .step(1)
        .point_at(vec2(416.0, 359.0))
        .step(1);
    assert_eq!((log(&mut game), &*game.shown()[9]), (vec![], "Row 999"));
}

#[test]
fn a_grid_moves_both_ways_and_follows_its_length() {
    let screen = stage(|cx| {
        _ = root(cx, "grid", (List::new(10, row).columns(4), Layout::new().size(500.0, 200.0)))
    });
    let mut game = game(640, 360).test(screen.updating(|cx| {
        if cx.ui().clicked("grid") {
            cx.ui().get::<List>("grid").unwrap().len = 3;
        }
    }));
    use Key::*;
    assert_eq!(
        [ArrowRight, ArrowRight, ArrowDown, ArrowDown].map(|key| focus(game.press(key))),
        ["Row 1", "Row 2", "Row 6", "Row 9"]
    );
    assert_eq!((focus(game.press(Enter)), game.shown().len()), ("Row 2".into(), 3));
}
