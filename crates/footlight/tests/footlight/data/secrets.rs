//! Passwords.

use super::*;

fn form() -> Harness {
    game(640, 360).test(stage(|cx| {
        let panel = cx.scene.spawn(Node::new("form"), Panel);
        cx.scene.spawn(Node::new("name").child_of(panel), TextField::new(""));
        cx.scene.spawn(Node::new("password").child_of(panel), TextField::new("").secret());
    }))
}

fn password(game: &mut Harness) -> String {
    with(game, |cx| cx.ui().get::<TextField>("password").unwrap().text.clone())
}

#[test]
fn a_secret_is_shown_as_dots_and_reaches_no_journal_dump_or_clipboard() {
    let mut game = form();
    game.press(Key::KeyB).type_text("Bo");
    // All on one tick, as after a slow frame.
    game.down(Key::Tab).up(Key::Tab).down(Key::KeyQ).send(Event::Text("qué".into())).step(1);
    game.send(Event::Preedit("zhong".into(), Some((5, 5)))).step(1);
    game.send(Event::Text("中".into())).send(Event::Paste("4111".into())).step(1);
    game.press(Key::ArrowLeft).press(Key::Backspace);
    game.down(Key::ControlLeft).press(Key::KeyA).press(Key::KeyX).up(Key::ControlLeft);
    assert_eq!(
        (password(&mut game), game.shown()),
        ("qué中411".into(), vec!["Bo".into(), "•".repeat(7)])
    );
    // A key that is let go after the focus has moved on is still a part of it.
    game.press(Key::Tab).up(Key::KeyQ).press(Key::KeyC).type_text("b");
    let (tree, script) = (game.tree(), game.into_recording().to_script());
    for part in ["qu", "KeyQ", "zhong", "中", "411"] {
        assert!(
            !script.contains(part) && !tree.contains(&format!("\"{part}")),
            "{part} is in {script}{tree}"
        );
    }
    for line in ["press KeyB", "text Bo", "text xxx", "press Backspace", "press KeyC", "text b"] {
        assert!(script.contains(line), "{line} is not in {script}");
    }
}

#[test]
fn a_secret_that_is_picked_with_a_gamepad_ends_the_journal() {
    let mut game = form();
    game.press(PadButton::Down).press(PadButton::South).step(2);
    game.press(PadButton::Right).press(PadButton::South).press(PadButton::South);
    assert_eq!(password(&mut game).len(), 2);
    assert!(game.shown().iter().filter(|words| *words == "••").count() == 2, "{:?}", game.shown());
    let script = game.into_recording().to_script();
    assert!(script.contains("down South") && !script.contains("Right"), "{script}");
}
