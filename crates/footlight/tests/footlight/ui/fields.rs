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
    game.point_at(x, y)
        .send(Event::MouseDown(MouseButton::Left))
        .step(1)
        .point_at(639.0, y)
        .step(1);
    assert_eq!(selection(&game), 0..7);
    game.send(Event::MouseUp(MouseButton::Left)).step(100).click(x + 55.0, y).click(x + 55.0, y);
    assert_eq!(selection(&game), 4..7);
}

#[test]
fn a_gamepad_alone_enters_text() {
    use PadButton::*;
    let mut game = field("", 99);
    [South, South, Right, South, South, West, North, Down, South, Start]
        .iter()
        .for_each(|&button| _ = game.press_pad(button));
    assert_eq!(
        (log(&mut game).last().unwrap().as_str(), game.shown()),
        ("clicked field", vec!["Qw s".into()])
    );
    assert_eq!(log(game.press_pad(South).press_pad(East)), [""; 0]);
}
