//! Input, and the ways in which other engines lose or invent it.

use crate::rig::*;
use Event::{Focus, KeyDown, KeyUp, MouseDown, MouseUp, PadDisconnected, PadDown};
use footlight_core::*;
use glam::Vec2;
use std::time::Duration;

const SPACE: Key = Key::Space;

/// Pressed, held and released.
fn edges(
    control: impl Into<Control<'static>> + Copy,
) -> impl FnOnce(&mut Context<'_>) -> [bool; 3] {
    move |cx| [cx.input.pressed(control), cx.input.held(control), cx.input.released(control)]
}

fn with_bindings(bindings: Bindings, ini: &str) -> Rig {
    let mut launch = launch();
    bindings.declare(&mut launch.settings);
    launch.settings.add_file(
        Layer::Player,
        &footlight_formats::ini::Ini::parse("p.ini", ini.as_bytes()).unwrap(),
    );
    Rig::of(launch)
}

#[test]
fn exactly_one_tick_sees_each_event_whether_a_frame_has_none_or_three() {
    #[derive(Clone, Debug)]
    struct Counter(Log);
    impl Screen for Counter {
        fn update(&mut self, cx: &mut Context) -> Result {
            let input = cx.input;
            self.0.add(format_args!(
                "{} {} {} {}",
                input.pressed(SPACE),
                input.released(SPACE),
                input.wheel().y,
                input.text()
            ));
            Ok(())
        }
    }
    let log = Log::default();
    let mut engine = engine_with(launch(), Counter(log.clone()));
    for event in [
        KeyDown(SPACE),
        Event::Wheel(Vec2::Y),
        Event::Text("é".into()),
        Event::Wheel(Vec2::Y),
        KeyUp(SPACE),
    ] {
        engine.send(event);
        engine.step(Duration::from_millis(1));
    }
    engine.step(Duration::from_millis(30));
    assert_eq!(log.take(""), "true true 2 é, false false 0 , false false 0 ");
}

#[test]
fn losing_the_focus_releases_everything() {
    let mut rig = Rig::new();
    let finger = Event::Touch(TouchPhase::Down, Touch::new(4, Vec2::ONE));
    let all = [
        KeyDown(SPACE),
        MouseDown(MouseButton::Left),
        Event::PadAxis(0, PadAxis::LeftX, 1.0),
        finger,
    ];
    let busy = |cx: &mut Context| {
        let input = cx.input;
        [
            input.held(SPACE),
            input.held(MouseButton::Left),
            input.pad_axis(PadAxis::LeftX) > 0.0,
            !input.touches().is_empty(),
        ]
    };
    assert_eq!(rig.ask("A", all, busy), [true; 4]);
    assert_eq!(rig.ask("A", [Focus(false)], busy), [false; 4]);
    assert!(
        rig.log.take("Touch").ends_with("Touch(Cancel, Touch { id: 4, position: Vec2(1.0, 1.0) })")
    );
    assert_eq!(rig.ask("A", [PadDown(0, PadButton::South)], edges(PadButton::South)), [false; 3]);
}

#[test]
fn alt_tabbing_in_shows_nothing_of_the_tab_key() {
    let mut rig = Rig::new();
    rig.tick([Focus(false)]).log.take("");
    assert_eq!(
        rig.ask("A", [Focus(true), Event::KeyRepeat(Key::Tab), KeyUp(Key::Tab)], edges(Key::Tab)),
        [false; 3]
    );
    assert_eq!(rig.log.take("event"), "A event Focus(true)");
}

#[test]
fn an_unplugged_gamepad_is_zeroed_and_a_late_one_works() {
    let mut rig = Rig::new();
    rig.tick([PadDown(0, PadButton::South), Event::PadAxis(0, PadAxis::LeftY, -1.0)]);
    assert_eq!(rig.ask("A", [PadDisconnected(0)], edges(PadButton::South)), [false, false, true]);
    assert_eq!(
        rig.ask("A", [], |cx| (cx.input.pads().count(), cx.input.pad_axis(PadAxis::LeftY))),
        (0, 0.0)
    );
    let late = [Event::PadConnected(1), PadDown(1, PadButton::South)];
    assert_eq!(rig.ask("A", late, edges(PadButton::South)), [true, true, false]);
}

#[test]
fn the_dead_zone_is_round_and_a_trembling_stick_presses_once() {
    let mut rig = Rig::new();
    let mut tilt = |x, y| {
        let events = [Event::PadAxis(0, PadAxis::LeftX, x), Event::PadAxis(0, PadAxis::LeftY, y)];
        rig.ask("A", events, |cx| {
            (
                (cx.input.pad_axis(PadAxis::LeftX) * 100.0).round(),
                cx.input.pressed(PadButton::LeftStickRight),
            )
        })
    };
    assert_eq!(
        [tilt(0.1, 0.1), tilt(0.1, 1.0), tilt(0.6, 0.0)],
        [(0.0, false), (10.0, false), (50.0, true)]
    );
    assert_eq!([0.5, 0.6, 0.4, 1.0].map(|x| tilt(x, 0.0).1), [false, false, false, true]);
}

#[test]
fn a_new_screen_does_not_see_the_press_that_opened_it() {
    let mut rig = Rig::new();
    let next = rig.probe("B", Blocks::ALL);
    rig.tell("A", |cx| cx.screens.push(next))
        .tick([Event::PointerMoved(Vec2::ONE), MouseDown(MouseButton::Left)]);
    assert_eq!(rig.ask("B", [], edges(MouseButton::Left)), [false; 3]);
    assert_eq!(rig.ask("B", [MouseUp(MouseButton::Left)], edges(MouseButton::Left)), [false; 3]);
    assert_eq!(rig.ask("B", [], |cx| cx.input.pointer()), Vec2::ONE);
}

#[test]
fn the_key_that_resumes_does_not_jump_and_one_released_meanwhile_is_up() {
    let mut rig = Rig::new();
    rig.tick([KeyDown(Key::ArrowRight)])
        .push("Pause", Blocks::UPDATE | Blocks::INPUT)
        .tick([KeyUp(Key::ArrowRight)]);
    rig.tell("Pause", |cx| cx.screens.pop()).tick([KeyDown(SPACE)]);
    assert_eq!(rig.ask("A", [Event::KeyRepeat(SPACE)], edges(SPACE)), [false; 3]);
    assert_eq!(rig.ask("A", [KeyUp(SPACE)], |cx| cx.input.arrows()), Vec2::ZERO);
    assert_eq!(rig.ask("A", [KeyDown(SPACE)], edges(SPACE)), [true, true, false]);
}

#[test]
fn a_click_on_a_see_through_dialog_or_one_that_is_stopped_does_not_reach_below() {
    let click = MouseDown(MouseButton::Left);
    for (blocks, stops) in [(Blocks::INPUT, None), (Blocks::NONE, Some(click.clone()))] {
        let mut rig = Rig::new();
        let dialog = Probe { stops, ..rig.probe("B", blocks) };
        rig.engine.services_mut().screens.push(dialog);
        assert_eq!(
            rig.ask("A", [click.clone(), MouseUp(MouseButton::Left)], edges(MouseButton::Left)),
            [false; 3]
        );
        assert_eq!(rig.log.take("event"), "B event MouseDown(Left), B event MouseUp(Left)");
    }
}

#[test]
fn an_action_is_one_button_however_many_are_bound() {
    let mut rig =
        with_bindings(Bindings::new().bind("Jump", SPACE).bind("Jump", PadButton::South), "");
    let events = [
        KeyDown(SPACE),
        PadDown(0, PadButton::South),
        KeyUp(SPACE),
        Event::PadUp(0, PadButton::South),
    ];
    let seen = events.map(|event| rig.ask("A", [event], edges("Jump")));
    assert_eq!(
        seen,
        [[true, true, false], [false, true, false], [false, true, false], [false, false, true]]
    );
    rig.ask("A", [], edges("jmup"));
    assert_eq!(
        rig.engine.services().settings.warnings(),
        ["nothing is bound to the action `jmup`; did you mean `jump`?"]
    );
}

#[test]
fn each_player_has_their_own_bindings_and_gamepad_and_settings_override_them() {
    let first =
        Bindings::new().bind("run", (Key::ArrowLeft, Key::ArrowRight)).bind("run", PadAxis::LeftX);
    let mut rig = with_bindings(
        first.player(1).bind("run", PadAxis::LeftX),
        "[Player2]\nRun = a/d, pad.leftx",
    );
    let both = |cx: &mut Context| [0, 1].map(|player| cx.input.player(player).axis("run"));
    assert_eq!(rig.ask("A", [Event::PadAxis(1, PadAxis::LeftX, 1.0)], both), [0.0, 1.0]);
    assert_eq!(rig.ask("A", [KeyDown(Key::ArrowLeft), KeyDown(Key::KeyA)], both), [-1.0, 0.0]);
    rig.tell("A", |cx| cx.settings.set("player1.run", "Mouse.Right/A")).tick([]);
    assert_eq!(rig.ask("A", [], both), [1.0, 0.0]);
}

#[test]
fn a_screen_that_was_paused_or_parked_learns_that_its_keys_were_released() {
    let mut rig = Rig::new();
    rig.tick([KeyDown(SPACE)])
        .push("Pause", Blocks::ALL)
        .tick([])
        .tell("Pause", |cx| cx.screens.pop())
        .tick([]);
    assert_eq!(rig.ask("A", [], edges(SPACE)), [false, false, true]);
    assert_eq!(rig.ask("A", [KeyUp(SPACE)], edges(SPACE)), [false; 3]);

    rig.push("B", Blocks::ALL).tell("B", |cx| cx.screens.park("b")).tick([KeyDown(SPACE)]);
    assert_eq!(rig.log.take("B event"), "B event KeyDown(Space), B event KeyUp(Space)");
    assert_eq!(
        rig.tell("A", |cx| cx.screens.unpark("b")).tick([]).ask("B", [], edges(SPACE)),
        [false, false, true]
    );
}

#[test]
fn an_options_screen_lists_actions_in_order_rebinds_them_and_restores_the_defaults() {
    let declared = Bindings::new().bind("run", (Key::KeyA, Key::KeyD)).bind("Jump", SPACE);
    let mut rig = with_bindings(declared.bind("run", PadAxis::LeftX), "[player1]\njump = Z");
    let settings = &mut rig.engine.services_mut().settings;
    assert_eq!(Vec::from_iter(settings.actions()), [(0, "run"), (0, "jump")]);
    assert_eq!(settings.bindings(0, "jump"), [Key::KeyZ.into()]);
    let [keys, stick] = settings.bindings(0, "run")[..] else { panic!("run has two bindings") };
    let pressed = Binding::pressed_by(&KeyDown(Key::KeyD)).unwrap();
    assert!(keys.overlaps(pressed) && !stick.overlaps(pressed) && stick.is_pad() && !keys.is_pad());
    assert_eq!(keys.ends().and_then(|(less, more)| Binding::pair(less, more)), Some(keys));

    settings.rebind(0, "jump", [pressed]);
    assert!(rig.ask("A", [KeyDown(Key::KeyD)], |cx| cx.input.pressed("jump")));
    rig.tell("A", |cx| cx.settings.reset_bindings()).tick([KeyUp(Key::KeyD)]);
    assert!(rig.ask("A", [KeyDown(SPACE)], |cx| cx.input.pressed("jump")));
}

#[test]
fn compositions_and_pastes_go_through_scripts_and_replays() {
    let script = "1 preedit にほ 3 6\n2 preedit \"\"\n3 paste \"a\\nb\"\n";
    let replay = Recording::parse("ime.txt", script.as_bytes()).unwrap().to_replay();
    assert_eq!(Recording::parse("ime.replay", &replay).unwrap().to_script(), script);
    let inside_a_character = Recording::parse("ime.txt", "1 preedit に 1 1".as_bytes());
    assert!(inside_a_character.unwrap_err().to_string().contains("out of range"));
}

#[test]
fn text_input_lasts_while_it_is_asked_for_and_a_copy_goes_out_once() {
    struct Spy(Log);

    impl Frame for Spy {
        fn poll(&mut self, _: &mut Vec<Event>) -> Result {
            Ok(())
        }
        fn metrics(&self) -> Metrics {
            Metrics::new(glam::UVec2::splat(64), 1.0)
        }
        fn set_appearance(&mut self, appearance: &Appearance) {
            self.0.add(format_args!("typing {}", appearance.text_input.is_some()));
        }
        fn copy(&mut self, text: &str) {
            self.0.add(format_args!("copy {text}"));
        }
    }

    let mut rig = Rig::new();
    rig.engine.set_frame(Box::new(Spy(rig.log.clone())));
    let typing = |cx: &mut Context| cx.window.text_input(Default::default());
    rig.tell("A", typing).tell("A", |cx| cx.window.copy("Ada")).tick([]);
    rig.tell("A", typing).tick([]).tick([]).tick([]);
    assert_eq!(rig.log.take("typing|copy"), "typing true, copy Ada, typing false");
}

#[test]
fn a_direction_that_is_held_across_a_pause_steers_but_is_not_a_press() {
    let right = |cx: &mut Context| {
        (cx.input.arrows().x, cx.input.held(Key::ArrowRight), cx.input.any_pressed())
    };
    let mut rig = Rig::new();
    rig.tick([KeyDown(Key::ArrowRight)])
        .push("B", Blocks::ALL)
        .tell("B", |cx| cx.screens.pop())
        .tick([]);
    assert_eq!(rig.ask("A", [], right), (1.0, false, false));
    assert_eq!(rig.ask("A", [KeyUp(Key::ArrowRight)], right), (0.0, false, false));
}

#[test]
fn a_stick_whose_push_a_menu_took_is_centred_for_the_screens_below() {
    let mut rig = Rig::new();
    let stops = Some(Event::PadDown(0, PadButton::LeftStickDown));
    let menu = Probe { stops, ..rig.probe("B", Blocks::NONE) };
    rig.engine.services_mut().screens.push(menu);
    let seen = [1.0, -1.0].map(|push| {
        rig.ask("A", [Event::PadAxis(0, PadAxis::LeftY, push)], |cx| {
            cx.input.player(0).pad_axis(PadAxis::LeftY)
        })
    });
    assert_eq!(seen, [0.0, -1.0]);
}

#[test]
fn movements_between_two_ticks_are_folded_but_no_press_or_flick_is_lost() {
    use Event::{MouseMotion, PointerMoved};
    let stick = |value| Event::PadAxis(0, PadAxis::LeftX, value);
    let mut rig = Rig::of(launch());
    rig.tick([stick(0.1)]);
    for step in [1.0, 2.0, 3.0] {
        let events =
            [PointerMoved(glam::Vec2::splat(step)), MouseMotion(glam::Vec2::X), stick(step / 8.0)];
        events.into_iter().for_each(|event| rig.engine.send(event));
        rig.engine.step(std::time::Duration::ZERO);
    }
    let click = Event::MouseDown(MouseButton::Left);
    let last = [stick(1.0), stick(0.0), click.clone(), PointerMoved(glam::Vec2::ONE)];
    let (mut events, flicked) = rig.ask("A", last.clone(), |cx| {
        (cx.input.events().to_vec(), cx.input.pressed(PadButton::LeftStickRight))
    });
    events.retain(|event| !matches!(event, Event::PadDown(..) | Event::PadUp(..)));
    let folded =
        [PointerMoved(glam::Vec2::splat(3.0)), MouseMotion(glam::Vec2::X * 3.0), stick(0.375)];
    assert_eq!((events, flicked), ([&folded[..], &last].concat(), true));
}
