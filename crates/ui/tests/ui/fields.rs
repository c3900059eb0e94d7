//! Entering text.

use super::*;

fn field(text: &'static str, limit: usize) -> Harness {
    start(move |cx| _ = root(cx, "field", TextField::new(text).limit(limit)))
}

fn text(game: &Harness) -> String {
    widget::<TextField>(game, "field").text
}

#[test]
fn editing_goes_by_whole_characters_and_by_words() {
    let mut game = field("old e\u{301}👨‍👩‍👧", 99);
    assert_eq!(text(game.press(Key::Backspace)), "old e\u{301}");
    assert_eq!(text(game.press(Key::ArrowLeft).type_text("caf")), "old cafe\u{301}");
    assert_eq!(text(game.down(Key::ControlLeft).press(Key::Backspace)), "old e\u{301}");
    game.down(Key::ShiftLeft).press(Key::ArrowLeft).up(Key::ShiftLeft).up(Key::ControlLeft);
    assert_eq!(text(game.type_text("{ $x }")), "{ $x }e\u{301}");
    log(&mut game);
    game.press(Key::KeyW).press(Key::Space).press(Key::Enter);
    assert_eq!(log(&mut game), ["clicked field"]);
}

#[test]
fn the_limit_counts_characters_and_a_paste_becomes_one_line() {
    let mut game = field("", 5);
    assert_eq!(text(game.send(Event::Paste("a\r\nb\u{7}🇩🇪éxyz".into())).step(1)), "a b🇩🇪é");
    assert_eq!(text(game.type_text("z").type_text("\u{323}")), "a b🇩🇪é\u{323}");
    assert_eq!(text(game.down(Key::ControlLeft).press(Key::KeyA).press(Key::KeyX)), "");
}

#[test]
fn backspace_during_a_composition_leaves_the_text_alone() {
    let mut game = field("ab", 99);
    game.send(Event::Preedit("nih".into(), Some((3, 3)))).press(Key::Backspace).press(Key::Enter);
    game.send(Event::Preedit("ni".into(), Some((2, 2)))).step(1);
    assert_eq!(
        (text(&game), game.shown(), log(&mut game)),
        ("ab".into(), vec!["abni".into()], vec![])
    );
    assert_eq!(text(game.send(Event::Preedit(String::new(), None)).type_text("你")), "ab你");
}

#[test]
fn the_mouse_selects_by_dragging_and_a_word_by_a_double_click() {
    let mut game = field("one two", 99);
    let (rect, selection) =
        (game.rect_of("field"), |game: &Harness| widget::<TextField>(game, "field").selection());
    let (x, y) = (rect.min.x + 12.0, rect.center().y);
    game.point_at(vec2(x, y))
        .send(Event::MouseDown(MouseButton::Left))
        .step(1)
        .point_at(vec2(639.0, y))
        .step(1);
    assert_eq!(selection(&game), 0..7);
    game.send(Event::MouseUp(MouseButton::Left))
        .step(100)
        .click(vec2(x + 55.0, y))
        .click(vec2(x + 55.0, y));
    assert_eq!(selection(&game), 4..7);
}

#[test]
fn a_gamepad_alone_enters_text() {
    use PadButton::*;
    let mut game = field("", 99);
    [South, South, Right, South, South, West, North, Down, South, Start]
        .iter()
        .for_each(|&button| _ = game.press(button));
    assert_eq!(
        (log(&mut game).last().unwrap().as_str(), game.shown()),
        ("clicked field", vec!["Qw s".into()])
    );
    assert_eq!(log(game.press(South).press(East)), [""; 0]);
}

#[test]
fn a_finger_that_falls_between_two_keys_leaves_the_keyboard_open() {
    let mut game = field("", 99);
    let key = game.tap_on("field").tap_on("W").rect_of("q");
    let gap = footlight::Touch::new(0, vec2(key.max.x + 2.0, key.center().y));
    game.send(Event::Touch(footlight::TouchPhase::Down, gap)).step(1);
    game.send(Event::Touch(footlight::TouchPhase::Up, gap)).step(1);
    assert_eq!(text(game.tap_on("e")), "We");
}

#[test]
fn a_letter_that_moves_the_focus_to_a_field_is_not_typed_there() {
    let screen = logging(|cx| {
        let panel = root(cx, "panel", Panel);
        buttons(cx, panel, &["Play"]);
        add(cx, panel, "field", TextField::new(""));
    });
    let mut game = game(640, 360).setting("ui.down", "KeyS".to_owned()).test(screen);
    game.down(Key::KeyS).type_text("s").send(Event::KeyRepeat(Key::KeyS)).type_text("s");
    assert_eq!(text(game.up(Key::KeyS).step(1)), "");
    assert_eq!(text(game.down(Key::KeyS).type_text("s")), "s");
}

#[test]
fn copy_and_cut_put_the_selection_on_the_clipboard() {
    use footlight::Metrics;
    use footlight::engine::Frame;
    use std::{cell::RefCell, rc::Rc};

    struct Clipboard(Rc<RefCell<Vec<String>>>);

    impl Frame for Clipboard {
        fn poll(&mut self, _: &mut Vec<Event>) -> Result {
            Ok(())
        }

        fn metrics(&self) -> Metrics {
            Metrics::new(uvec2(640, 360), 1.0)
        }

        fn copy(&mut self, text: &str) {
            self.0.borrow_mut().push(text.to_owned());
        }
    }

    let copied = Rc::<RefCell<Vec<String>>>::default();
    let screen = stage(|cx| _ = root(cx, "field", TextField::new("old café")));
    let mut game = game(640, 360).frame(Clipboard(copied.clone())).test(screen);
    game.down(Key::ControlLeft).press(Key::KeyC).down(Key::ShiftLeft).press(Key::ArrowLeft);
    game.up(Key::ShiftLeft).press(Key::KeyC).press(Key::KeyA).press(Key::KeyX);
    assert_eq!(*copied.borrow(), ["café", "old café"]);
    assert_eq!(text(&game), "");
}

#[test]
fn the_keyboard_closes_when_its_field_is_disabled() {
    let screen = stage(|cx| _ = root(cx, "field", TextField::new(""))).updating(|cx| {
        if cx.ui().changed::<TextField>("field").is_some() {
            cx.scene.set_enabled(cx.scene.find("field").unwrap(), false);
        }
    });
    assert_eq!(game(640, 360).test(screen).tap_on("field").tap_on("W").step(1).shown(), ["W"]);
}
