//! The examples about the UI.

examples! {
    menus "../../menus.rs" 1;
    widgets "../../widgets.rs" 20;
}

#[test]
fn a_monkey_cannot_break_the_widgets_or_the_menus() {
    use footlight::testing::Monkey;
    Monkey::new(1).play(1500, || widgets::game().test(widgets::Demo::default())).unwrap();
    Monkey::new(2).play(1500, || menus::game().test(menus::Demo)).unwrap();
}
