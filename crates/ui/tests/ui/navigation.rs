//! The focus, the four ways to work a widget, and what reaches the game.

use super::*;
use footlight::{Touch, TouchPhase};

#[test]
fn a_button_is_clicked_once_by_each_device_and_the_game_sees_none_of_it() {
    let mut game = start(menu);
    game.press(Key::Enter).press(PadButton::Down).press(PadButton::South);
    game.click_on("Quit").tap_on("Play").step(5);
    assert_eq!(log(&mut game), ["clicked Play", "clicked Options", "clicked Quit", "clicked Play"]);
    game.press(Key::KeyJ).click(vec2(2.0, 2.0)).press(Key::Escape);
    assert_eq!(
        log(&mut game),
        ["KeyDown(KeyJ)", "MouseDown(Left)", "cancelled", "KeyDown(Escape)"]
    );
}

#[test]
fn a_press_that_slides_off_its_button_is_no_click() {
    let mut game = start(menu);
    let (play, quit) = (game.rect_of("Play").center(), game.rect_of("Quit").center());
    game.point_at(play).send(Event::MouseDown(MouseButton::Left)).step(1);
    game.point_at(quit).send(Event::MouseUp(MouseButton::Left)).step(2);
    assert_eq!(log(&mut game), [""; 0]);
}

#[test]
fn a_hud_takes_nothing_and_a_pointer_only_button_takes_only_its_clicks() {
    let mut game = start(|cx| {
        let hud = root(cx, "hud", Panel);
        add(cx, hud, "score", Label::new("120"));
        root(cx, "map", (Button::new("Map"), PointerOnly, Layout::new().anchor(1.0, 0.0)));
    });
    game.press(Key::ArrowDown).press(Key::Space).click(vec2(320.0, 180.0)).click_on("Map");
    assert_eq!(
        log(&mut game),
        ["KeyDown(ArrowDown)", "KeyDown(Space)", "MouseDown(Left)", "clicked map"]
    );
}

#[test]
fn the_focus_moves_by_place_skips_what_is_disabled_and_wraps() {
    let mut game = start(|cx| {
        let grid = root(cx, "grid", Layout::grid(3));
        buttons(cx, grid, &["a", "b", "c", "d", "e", "f", "g", "h", "i"]);
        cx.scene.set_enabled(cx.scene.find("e").unwrap(), false);
    });
    use Key::*;
    let keys = [ArrowRight, ArrowDown, ArrowRight, ArrowRight, ArrowDown, Tab, Tab, Tab, Tab];
    assert_eq!(keys.map(|key| focus(game.press(key))).concat(), "bhigabcdf");
    assert_eq!(focus(game.down(ShiftLeft).press(Tab)), "d");
    game.send(Event::PadAxis(0, PadAxis::LeftY, -1.0)).step(1);
    assert_eq!(focus(&game), "a");
}

#[test]
fn a_held_key_repeats_by_ticks_scrolls_the_focus_into_view_and_stops_at_the_end() {
    let mut game = start(|cx| {
        let scroll = root(cx, "scroll", (Scroll, Layout::new().height(150.0)));
        (0..20).for_each(|n| _ = add(cx, scroll, n, Button::new(n.to_string())));
    });
    assert_eq!(
        focus(game.down(Key::ArrowDown).send(Event::KeyRepeat(Key::ArrowDown)).step(40)),
        "1"
    );
    assert_eq!(focus(game.step(1)), "2");
    assert_eq!(focus(game.step(14)), "4");
    assert_eq!(focus(game.step(300)), "19");
    assert!(game.rect_of("19").max.y <= game.rect_of("scroll").max.y);
    game.up(Key::ArrowDown).click_on("3");
    assert_eq!(log(&mut game), ["clicked 3"]);
}

#[test]
fn values_follow_the_keys_the_mouse_and_a_finger() {
    let mut game = start(|cx| {
        let panel = root(cx, "panel", Panel);
        add(cx, panel, "slider", Slider::new("Oil", 0.3));
        add(cx, panel, "choice", Choice::new("Route", ["Coast", "Forest", "Pass"]));
        add(cx, panel, "toggle", Toggle::new("Lamp", false));
    });
    game.press(Key::ArrowRight).press(Key::ArrowDown).press(Key::ArrowLeft).tap_on("Lamp");
    assert_eq!(log(&mut game), ["changed slider", "changed choice", "changed toggle"]);
    assert_eq!(game.shown(), ["Oil", "35%", "Route", "Pass", "Lamp"]);
    assert_eq!(widget::<Slider>(&game, "slider").value, 0.35);
    assert!(widget::<Toggle>(&game, "toggle").on);

    let at = game.rect_of("slider").center();
    game.point_at(at)
        .send(Event::MouseDown(MouseButton::Left))
        .step(1)
        .point_at(vec2(639.0, 0.0))
        .step(1);
    assert_eq!(widget::<Slider>(&game, "slider").value, 1.0);
    let touch = |phase, x| Event::Touch(phase, Touch::new(1, vec2(x, at.y)));
    game.send(Event::MouseUp(MouseButton::Left)).send(touch(TouchPhase::Down, at.x));
    game.send(touch(TouchPhase::Move, 0.0)).step(1);
    assert_eq!(widget::<Slider>(&game, "slider").value, 0.0);
}

#[test]
fn tabs_show_one_page_and_the_bumpers_take_the_focus_along() {
    let mut game = start(|cx| {
        let tabs = root(cx, "tabs", Tabs::new(["One", "Two"]));
        buttons(cx, tabs, &["first", "second"]);
    });
    assert_eq!(game.shown(), ["One", "Two", "first"]);
    assert_eq!(focus(game.press(Key::ArrowDown).press(PadButton::RightBumper)), "second");
    assert_eq!(game.click_on("One").shown(), ["One", "Two", "first"]);
}

#[test]
fn a_modal_takes_everything_and_then_gives_the_focus_back() {
    let screen = stage(menu).updating(|cx| {
        assert!(!cx.input.any_pressed());
        if cx.ui().clicked("Options") {
            let modal = root(cx, "modal", (Modal, Layout::new().anchor(0.0, 0.0)));
            buttons(cx, modal, &["Close"]);
        } else if cx.ui().cancelled() {
            cx.scene.despawn(cx.scene.find("modal").unwrap());
        }
        assert!(!cx.ui().clicked("Quit"));
    });
    let mut game = game(640, 360).test(screen);
    let quit = game.click_on("Options").rect_of("Quit").center();
    assert_eq!(focus(game.click(quit).press(Key::ArrowDown).press(Key::KeyJ)), "Close");
    assert_eq!(focus(game.press(Key::Escape)), "Options");
}

#[test]
fn the_focus_goes_to_a_neighbour_when_its_widget_goes() {
    let screen = stage(menu).updating(|cx| {
        if cx.ui().clicked("Options") {
            cx.scene.despawn(cx.scene.find("Options").unwrap());
        }
    });
    assert_eq!(focus(game(640, 360).test(screen).click_on("Options")), "Quit");
}

#[test]
fn a_tooltip_waits_stays_in_the_window_and_goes() {
    let mut game = start(|cx| {
        root(
            cx,
            "b",
            (
                Button::new("?"),
                PointerOnly,
                Tooltip::new("A long hint"),
                Layout::new().anchor(1.0, 1.0),
            ),
        );
    });
    assert_eq!(game.point_at(vec2(630.0, 350.0)).step(45).shown(), ["?"]);
    let tip = game.step(10).rect_of("A long hint");
    assert!(tip.max.x <= 640.0 && tip.max.y <= game.rect_of("b").min.y, "{tip:?}");
    assert_eq!(game.point_at(vec2(0.0, 0.0)).step(1).shown(), ["?"]);
}

#[test]
#[should_panic(expected = "no widget says or is tagged `Optons`")]
fn the_harness_says_when_there_is_no_such_widget() {
    start(menu).click_on("Optons");
}

#[test]
fn a_gamepad_can_leave_a_slider_whose_neighbours_are_beside_it() {
    let mut game = start(|cx| {
        let row = root(cx, "row", Layout::row());
        add(cx, row, "slider", Slider::new("Oil", 0.5));
        buttons(cx, row, &["Buy"]);
    });
    assert_eq!(focus(game.press(PadButton::Down)), "Buy");
    assert_eq!(focus(game.press(PadButton::Left)), "Oil");
}

#[test]
fn the_page_keys_scroll_through_text_that_shares_its_box_with_a_button() {
    let mut game = start(|cx| {
        let scroll = root(cx, "scroll", (Scroll, Layout::new().height(150.0)));
        (0..30).for_each(|n| _ = add(cx, scroll, n, Label::new(n.to_string())));
        buttons(cx, scroll, &["Agree"]);
    });
    assert_eq!(game.press(Key::Home).step(100).shown()[0], "0");
    let shown = game.press(PadButton::RightStickDown).step(100).shown();
    assert!(shown[0] != "0" && !shown.contains(&"Agree".into()), "{shown:?}");
    assert_eq!(game.press(Key::End).step(100).shown().last().unwrap(), "Agree");
}

#[test]
fn a_slider_lands_on_every_step_exactly() {
    let values = |slider: Slider, key| {
        let mut game = start(move |cx| _ = root(cx, "slider", slider.clone()));
        [(); 3].map(|()| widget::<Slider>(game.press(key), "slider").value)
    };
    let at = |value, end, step| Slider::new("", value).range(0.0..=end).step(step);
    assert_eq!(values(at(10.0, 10.0, 3.0), Key::ArrowLeft), [9.0, 6.0, 3.0]);
    assert_eq!(values(at(6.0, 10.0, 3.0), Key::ArrowRight), [9.0, 10.0, 10.0]);
    for end in [9_999.0, 50_000.0, 65_535.0, 1e7] {
        let below = [end - 1.0, end - 2.0, end - 3.0];
        assert_eq!(values(at(end, end, 1.0), Key::ArrowLeft), below);
    }
    let falling = Slider::new("", 1.0).range(1.0..=-1.0);
    assert_eq!(values(falling, Key::ArrowRight), [0.9, 0.8, 0.7]);
}
