//! Where widgets go, and when that is worked out.

use super::*;

#[test]
fn flex_grid_and_anchors_are_right_before_the_first_tick_and_after_a_resize() {
    let mut game = start(|cx| {
        let bar = root(
            cx,
            "bar",
            Layout::row()
                .size(percent(50.0), 40.0)
                .anchor(1.0, 1.0)
                .margin(10.0)
                .gap(20.0)
                .align(Arrange::Stretch),
        );
        add(cx, bar, "fixed", Layout::new().width(100.0));
        let grid = add(cx, bar, "grid", Layout::grid(2).grow(1.0).gap(0.0));
        add(cx, grid, "wide", Layout::new().span(2, 1).height(10.0));
        add(cx, grid, "cell", Layout::new().height(10.0));
        add(cx, bar, "badge", Layout::new().size(8.0, 8.0).anchor(1.0, 0.0));
    });
    assert_eq!(game.rect_of("bar"), Rect::new(310.0, 310.0, 320.0, 40.0));
    assert_eq!(game.rect_of("cell"), Rect::new(430.0, 320.0, 100.0, 10.0));
    assert_eq!(game.rect_of("badge"), Rect::new(622.0, 310.0, 8.0, 8.0));
    game.send(Event::Resized(uvec2(1000, 500))).step(1);
    assert_eq!(game.rect_of("wide"), Rect::new(610.0, 450.0, 380.0, 10.0));
}

#[test]
fn every_edge_is_on_a_whole_pixel_at_any_size_and_scale() {
    for (width, height, scale) in
        [(641, 361, 1.0), (1000, 777, 1.25), (2560, 1080, 0.75), (333, 999, 3.0)]
    {
        let game = game(width, height)
            .resolution(640, 360, Fit::Letterbox)
            .setting("ui.scale", scale)
            .test(stage(menu));
        for rect in ["menu", "Play", "Options", "Quit"].map(|tag| game.rect_of(tag)) {
            assert!(
                [rect.min, rect.max].iter().all(|at| at.abs_diff_eq(at.round(), 0.01)),
                "{rect:?}"
            );
            assert!(
                rect.min.min_element() >= 0.0
                    && rect.max.x <= width as f32
                    && rect.max.y <= height as f32
            );
        }
    }
}

#[test]
fn widgets_stay_put_under_any_camera_unless_they_hang_from_the_world() {
    let moved = |cx: &mut Context| {
        cx.scene.spawn(
            Node::new("camera").at(900.0, 50.0).rotation(0.3),
            Camera::new().zoom(2.0).pixel_perfect(true),
        );
        menu(cx);
    };
    assert!(start(moved).picture() == start(menu).picture());
    assert_eq!(log(start(moved).click_on("Quit")), ["clicked Quit"]);

    let game = start(|cx| {
        cx.scene.spawn(Node::new("camera").at(100.0, 0.0), Camera::new().zoom(2.0));
        let enemy = cx.scene.spawn(Node::new("enemy").at(110.0, 0.0), ());
        add(
            cx,
            enemy,
            "health",
            (Progress::new(0.5), Layout::new().size(20.0, 4.0).anchor(0.5, 1.0)),
        );
    });
    assert_eq!(game.rect_of("health"), Rect::new(320.0, 172.0, 40.0, 8.0));
}

#[test]
fn an_idle_ui_does_no_layout_and_nor_do_focus_values_or_tweens() {
    let mut game = start(|cx| {
        menu(cx);
        let panel = cx.scene.find("menu").unwrap();
        add(cx, panel, "slider", Slider::new("Oil", 0.5));
        let slide = Tween::to(|layout: &mut Layout| &mut layout.offset, vec2(30.0, 0.0), 0.2);
        cx.scene.insert(panel, Layout::new());
        cx.scene.insert(panel, slide.with(Tween::move_by(vec2(0.0, 10.0), 0.2)));
    });
    let (count, before) = (laid_out(&game), game.rect_of("Play").min);
    game.step(100).press(Key::ArrowUp).press(Key::ArrowRight).step(100);
    assert_eq!((count, laid_out(&game)), (5, 5));
    assert!(game.rect_of("Play").min.abs_diff_eq(before + vec2(30.0, 10.0), 0.01));
    game.send(Event::Resized(uvec2(740, 360))).step(1);
    assert!(game.rect_of("Play").min.abs_diff_eq(before + vec2(80.0, 10.0), 0.01));
}

#[test]
fn a_hidden_widget_takes_no_room_and_a_label_wraps_to_its_own() {
    let screen = stage(|cx| {
        let column = root(cx, "column", Layout::column().width(120.0).anchor(0.0, 0.0));
        add(cx, column, "long", Label::new("The path climbs on through the pines"));
        add(cx, column, "short", Label::new("On"));
    });
    let mut game = game(640, 360)
        .test(screen.updating(|cx| cx.scene.set_visible(cx.scene.find("long").unwrap(), false)));
    assert!(game.rect_of("long").size().y >= 3.0 * game.rect_of("short").size().y - 3.0);
    assert!(crate::stage::ink(&game.picture()).width <= 120);
    assert_eq!(game.step(1).rect_of("short").min, Vec2::ZERO);
}

#[test]
fn wild_layouts_and_deep_trees_do_not_stop_the_game() {
    let mut game = start(|cx| {
        for wild in [f32::NAN, f32::INFINITY, -5.0, 0.0, 1e30] {
            let layout = Layout::grid(0)
                .size(wild, percent(wild))
                .gap(wild)
                .padding(wild)
                .grow(wild)
                .offset(wild, wild);
            let panel = root(cx, "wild", (Panel, layout.anchor(wild, wild)));
            add(cx, panel, "slider", Slider::new("", wild).range(wild..=0.0).step(wild));
            add(cx, panel, "list", List::of(["a"]).row_height(wild).columns(0).selected(9));
            add(cx, panel, "choice", Choice::new("", [""; 0]).selected(9));
            add(cx, panel, "tabs", Tabs::new([""; 0]).selected(9));
            add(cx, panel, "progress", Progress::new(wild));
        }
        (0..500)
            .fold(root(cx, "deep", Layout::new()), |parent, _| add(cx, parent, "", Layout::new()));
    });
    (0..25).for_each(|_| {
        _ = game.press(Key::ArrowRight).press(Key::Enter).press(Key::End).press(Key::Tab)
    });
    assert_eq!(game.click(vec2(320.0, 180.0)).picture().size(), uvec2(640, 360));
}

#[test]
fn a_caret_stands_between_characters_on_any_line_and_in_either_direction() {
    let text = Text::new("ab\n\nשלום").anchor(0.0, 0.0);
    let at = |byte| text.caret(byte).min;
    assert!(
        at(0).x < at(1).x
            && at(2).abs_diff_eq(vec2(Text::new("ab").measure().unwrap().x, 0.0), 0.01)
    );
    assert_eq!((at(3), at(4).y), (vec2(0.0, 20.0), 40.0));
    assert!(at(4).x > at(6).x && at(99).x.abs() < 0.01);
}

#[test]
fn a_row_scrolls_sideways_and_a_plain_box_fits_its_drawable() {
    let mut game = start(|cx| {
        let strip = root(cx, "strip", (Scroll, Layout::row().width(200.0)));
        buttons(cx, strip, &["one", "two", "three", "four", "five"]);
        root(
            cx,
            "mark",
            (
                Layout::new().anchor(1.0, 0.0),
                Rectangle::new(30.0, 10.0, Color::RED).anchor(0.0, 0.0),
            ),
        );
    });
    assert_eq!(game.shown(), ["one", "two", "three"]);
    assert_eq!(log(game.click_on("five")), ["clicked five"]);
    let picture = game.picture();
    assert_eq!(
        [(610, 0), (639, 9), (609, 0)].map(|(x, y)| picture.get(x, y) == Some(Color::RED)),
        [true, true, false]
    );
}

#[test]
fn an_overlay_is_drawn_and_picked_over_a_world_of_any_z() {
    let screen = stage(|cx| {
        cx.scene.spawn(
            Node::new("badge").at(10.0, 10.0),
            (Overlay::scaled(2.0), Plate::new(10.0, 10.0, Color::RED).radius(5.0)),
        );
        cx.scene.spawn(Node::new("camera").at(500.0, 0.0), Camera::new());
        cx.scene.spawn(Node::new("world").z(9.0), Rectangle::new(4e3, 4e3, Color::BLUE));
        assert_eq!(cx.pick(vec2(20.0, 20.0)), cx.scene.find("badge"));
    });
    let picture = game(64, 64).test(screen).picture();
    assert_eq!(
        [(20, 11), (10, 10)].map(|(x, y)| picture.get(x, y).unwrap()),
        [Color::RED, Color::BLUE]
    );
}

#[test]
fn new_words_that_take_the_same_room_need_no_layout_and_others_move_what_follows() {
    let mut game = start(|cx| {
        let column = root(cx, "column", Layout::column().width(200.0).anchor(0.0, 0.0));
        add(cx, column, "first", Label::new("One"));
        add(cx, column, "second", Label::new("Two"));
    });
    let (count, before) = (laid_out(&game), game.rect_of("Two"));
    let mut say = |words: &'static str| {
        game.in_screen(|_: &mut Stage, cx| cx.ui().say("first", words));
        assert_eq!(game.step(1).shown()[0], words);
        (laid_out(&game) > count, game.rect_of("Two").min.y > before.min.y)
    };
    assert_eq!(say("A few words"), (false, false));
    assert_eq!(say("So many words that they have to go on in another line"), (true, true));
    assert_eq!(say("One"), (true, false));
}
