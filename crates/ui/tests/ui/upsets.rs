//! Widgets that come and go under the player's hand, odd values, and random input.

use super::*;
use footlight::testing::Monkey;
use footlight::{Touch, TouchPhase};

/// A screen whose `update` calls `change` when J is pressed, and again when K is.
fn changing(init: fn(&mut Context), change: fn(&mut Context, bool)) -> Harness {
    let screen = stage(init).updating(move |cx| {
        if cx.input.pressed(Key::KeyJ) || cx.input.pressed(Key::KeyK) {
            change(cx, cx.input.pressed(Key::KeyK));
        }
        if cx.ui().clicked("Quit") {
            cx.app.quit(0);
        }
    });
    game(640, 360).test(screen)
}

#[test]
fn a_widget_that_starts_disabled_is_shown() {
    let game = start(|cx| _ = cx.scene.spawn(Node::new("buy").disabled(), Button::new("Buy")));
    assert_eq!((game.shown(), game.focused()), (vec!["Buy".into()], None));
}

#[test]
fn a_press_that_outlasts_every_widget_does_not_block_the_next() {
    let hiding =
        || changing(menu, |cx, on| cx.scene.set_visible(cx.scene.find("menu").unwrap(), on));
    let mut game = hiding();
    let at = game.rect_of("Play").center();
    game.send(Event::Touch(TouchPhase::Down, Touch::new(7, at))).press(Key::KeyJ);
    game.send(Event::Touch(TouchPhase::Up, Touch::new(7, at))).press(Key::KeyK);
    assert!(!game.tap_on("Quit").step(1).is_running());

    let mut game = hiding();
    game.point_at(at).send(Event::MouseDown(MouseButton::Left)).press(Key::KeyJ);
    game.send(Event::MouseUp(MouseButton::Left)).press(Key::KeyK);
    assert!(!game.click_on("Quit").step(1).is_running());
}

#[test]
fn a_slider_that_is_disabled_in_a_drag_stays_put() {
    let mut game = changing(
        |cx| _ = root(cx, "oil", Slider::new("", 0.0)),
        |cx, on| cx.scene.set_enabled(cx.scene.find("oil").unwrap(), on),
    );
    let at = game.rect_of("oil").center();
    game.point_at(at).send(Event::MouseDown(MouseButton::Left)).press(Key::KeyJ);
    let held = widget::<Slider>(&game, "oil").value;
    assert!(held > 0.0 && held < 1.0);
    assert_eq!(widget::<Slider>(game.point_at(vec2(639.0, at.y)).step(1), "oil").value, held);
}

/// One of each widget, with `number` for each of its numbers.
fn everything(cx: &mut Context, number: f32, count: usize) {
    let names = || (0..count).map(|n| format!("שלום {n} e\u{301}\u{202e}👩‍👧"));
    let index = if number.is_normal() { 0 } else { usize::MAX };
    let all = root(cx, "all", (Scroll, Layout::grid(2).fill()));
    add(cx, all, "label", Label::new("a b").size(number));
    add(cx, all, "slider", Slider::new("s", number).range(-number..=number).step(number));
    add(cx, all, "plain", (Slider::new("", number), Tooltip::new("")));
    add(cx, all, "bar", Progress::new(number));
    add(cx, all, "toggle", (Toggle::new("", true), Tooltip::new("hint")));
    add(cx, all, "choice", Choice::new("", names()).selected(index));
    add(cx, all, "list", List::of(names()).selected(index).columns(index).row_height(number));
    add(cx, all, "endless", List::new(index, |_, _, _| {}).columns(3).selected(index));
    add(cx, all, "field", TextField::new(names().collect::<Vec<_>>().join("\n")).limit(index));
    let tabs = add(cx, all, "tabs", Tabs::new(names()).selected(index));
    buttons(cx, tabs, &["one", ""]);
}

#[test]
fn no_value_window_or_input_stops_the_game() {
    let numbers = [20.0, 0.0, -5.0, f32::NAN, f32::INFINITY, 1e30];
    for (seed, number) in numbers.into_iter().enumerate() {
        let screen = stage(move |cx| everything(cx, number, seed % 2 * 3)).updating(|cx| {
            // What has the focus is disabled, hidden or despawned now and then.
            match (cx.ui().focused(), cx.time.tick % 150) {
                (Some(node), 50) => cx.scene.set_enabled(node, false),
                (Some(node), 100) => cx.scene.set_visible(node, false),
                (Some(node), 149) => _ = cx.scene.despawn(node),
                _ => {}
            }
        });
        let mut game = game(320, 180).test(screen.clone());
        for key in [Key::End, Key::ArrowDown, Key::ArrowRight, Key::Enter, Key::Tab].repeat(4) {
            game.down(key).up(key).step(1);
        }
        game.send(Event::Preedit("你好".into(), Some((1, 99))));
        let mut game = Monkey::new(seed as u64).resume(300, game).unwrap();
        assert!(game.picture().size().x > 0);
        let tiny = self::game(1, 1).test(screen);
        assert!(Monkey::new(seed as u64).resume(60, tiny).unwrap().is_running());
    }
}
