//! The stack of screens.

use crate::rig::*;
use footlight_core::*;

const LIFE: &str = "init|cleanup|pause|resume|restart";

#[test]
fn each_combination_of_blocks_keeps_exactly_that_from_below() {
    for bits in 0..8 {
        let pick = |bit: u8, blocks| if bits & bit == 0 { Blocks::NONE } else { blocks };
        let blocks = pick(1, Blocks::DRAW) | pick(2, Blocks::UPDATE) | pick(4, Blocks::INPUT);
        let mut rig = Rig::new();
        rig.push("B", blocks).push("C", Blocks::NONE).log.take("");
        let all = [
            ("C event Text(\"x\")", 0),
            ("B event Text(\"x\")", 0),
            ("A event Text(\"x\")", 4),
            ("C update", 0),
            ("B update", 0),
            ("A update", 2),
            ("A draw", 1),
            ("B draw", 0),
            ("C draw", 0),
        ];
        let expected =
            Vec::from_iter(all.iter().filter(|(_, bit)| bits & bit == 0).map(|(line, _)| *line));
        assert_eq!(
            rig.tick([Event::Text("x".into())]).log.take(""),
            expected.join(", "),
            "{blocks:?}"
        );
    }
}

#[test]
fn changes_wait_for_the_end_of_the_tick_and_the_last_pop_ends_the_game() {
    let mut rig = Rig::new();
    let next = rig.probe("B", Blocks::ALL);
    rig.tell("A", |cx| cx.screens.replace(next)).tick([]);
    assert_eq!(rig.log.take(""), "A init, A update, B init, A cleanup, B draw");
    rig.tell("B", |cx| cx.screens.pop());
    assert_eq!(rig.engine.run(&mut Unpaced), Ok(0));
    assert_eq!(rig.log.take(""), "B update, B cleanup");
}

#[test]
fn a_screen_takes_those_above_it_along() {
    let mut rig = Rig::new();
    rig.push("B", Blocks::ALL).push("Hud", Blocks::NONE).log.take("");
    rig.tell("B", |cx| cx.screens.pop()).tick([]);
    assert_eq!(
        (rig.stack(), rig.log.take(LIFE)),
        ("A".into(), "Hud cleanup, B cleanup, A resume".into())
    );
}

#[test]
fn pop_to_and_go_to_close_what_is_in_the_way() {
    #[derive(Clone, Debug)]
    struct Hub;
    impl Screen for Hub {}

    let mut rig = Rig::new();
    rig.engine.services_mut().screens.push(Hub);
    rig.push("B", Blocks::ALL)
        .push("C", Blocks::ALL)
        .tell("C", |cx| cx.screens.pop_to::<Hub>())
        .tick([]);
    assert_eq!(Vec::from_iter(rig.engine.services().screens.names()), ["Probe", "Hub"]);
    let menu = rig.probe("Menu", Blocks::ALL);
    rig.push("D", Blocks::ALL).log.take("");
    rig.tell("D", |cx| cx.screens.go_to(menu)).tick([]);
    assert_eq!(
        (rig.stack(), rig.log.take(LIFE)),
        ("Menu".into(), "Menu init, D cleanup, A cleanup".into())
    );
}

#[test]
fn what_a_screen_asked_for_is_dropped_if_another_closes_it_first() {
    let mut rig = Rig::new();
    let menu = rig.probe("Menu", Blocks::ALL);
    rig.push("Hud", Blocks::NONE)
        .tell("Hud", |cx| cx.screens.go_to(menu))
        .tell("A", |cx| cx.screens.pop())
        .tick([]);
    assert_eq!(rig.stack(), "Menu");
}

#[test]
fn an_answer_goes_to_the_opener_even_through_a_replacement() {
    let mut rig = Rig::new();
    let (first, second) = (rig.probe("B", Blocks::ALL), rig.probe("C", Blocks::ALL));
    rig.push("Hud", Blocks::NONE).tell("A", |cx| cx.screens.push(first)).tick([]);
    rig.tell("B", |cx| cx.screens.replace(second))
        .tick([])
        .tell("C", |cx| cx.screens.pop_with(7_u8))
        .tick([]);
    assert_eq!(rig.ask("Hud", [], |cx| cx.screens.answer::<u8>()), None);
    let answers = rig.ask("A", [], |cx| {
        (cx.screens.answer::<bool>(), cx.screens.answer::<u8>(), cx.screens.answer::<u8>())
    });
    assert_eq!(answers, (None, Some(7), None));
}

#[test]
fn a_restart_gives_a_fresh_screen_scene_and_clock() {
    let mut rig = Rig::new();
    let old = rig.ask("A", [], |cx| {
        cx.state.insert(1_u8);
        cx.scene.find("A").unwrap()
    });
    rig.push("Hud", Blocks::NONE).log.take("");
    rig.tell("A", |cx| cx.screens.restart()).tick([]);
    assert_eq!(rig.log.take(LIFE), "A restart from 3 to 0, Hud cleanup");
    let fresh = rig.ask("A", [], move |cx| {
        (cx.scene.contains(old), cx.state.get::<u8>().is_some(), cx.time.screen_tick)
    });
    assert_eq!(fresh, (false, false, 0));
}

#[test]
fn a_parked_screen_comes_back_as_it_was() {
    let mut rig = Rig::new();
    rig.push("B", Blocks::ALL).push("Hud", Blocks::NONE).log.take("");
    rig.tell("B", |cx| {
        cx.state.insert("kept");
        cx.screens.park("cave");
    });
    assert_eq!(
        rig.tick([Event::KeyDown(Key::Space)]).log.take(LIFE),
        "Hud pause Parked, B pause Parked, A resume"
    );
    rig.tell("A", |cx| cx.screens.unpark("cave")).tick([Event::KeyUp(Key::Space)]);
    assert_eq!(
        (rig.stack(), rig.log.take(LIFE)),
        ("A B Hud".into(), "Hud resume, B resume, A pause Covered".into())
    );
    assert_eq!(
        rig.ask("B", [], |cx| (cx.state.get().copied(), cx.input.held(Key::Space))),
        (Some("kept"), false)
    );
}

#[test]
fn pause_and_resume_take_turns_whatever_the_causes() {
    let mut rig = Rig::new();
    assert_eq!(rig.tick([Event::Focus(false)]).log.take("pause"), "A pause Unfocused");
    assert_eq!(rig.push("B", Blocks::INPUT).log.take(LIFE), "B init, B pause Unfocused");
    assert_eq!(rig.tick([Event::Focus(true)]).log.take(LIFE), "B resume");
    assert_eq!(rig.tell("B", |cx| cx.screens.pop()).tick([]).log.take(LIFE), "B cleanup, A resume");
}

#[test]
fn hooks_that_never_settle_are_an_error_and_not_a_hang() {
    #[derive(Clone, Debug)]
    struct Restless(bool);
    impl Screen for Restless {
        fn init(&mut self, cx: &mut Context) -> Result {
            if self.0 {
                cx.screens.restart()
            } else {
                cx.screens.push(self.clone())
            }
            Ok(())
        }
    }
    let error = |restarts| {
        engine_with(launch(), Restless(restarts)).run(&mut Unpaced).unwrap_err().to_string()
    };
    assert!(
        error(true).contains("keeps undoing") && error(false).contains("limited to 1024 screens")
    );
}

#[test]
fn random_changes_agree_with_a_list_and_clean_up_each_screen_once() {
    for seed in 0..60 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (mut rig, mut stack, mut parked) = (Rig::new(), vec!["A".to_owned()], Vec::new());
        for round in 0..40 {
            // The probes that are pushed block no updates, so any can act.
            let (at, name) = (rng.usize(..stack.len()), format!("S{round}"));
            let (asker, new) = (
                stack[at].clone(),
                rig.probe(&name, rng.choice([Blocks::NONE, Blocks::INPUT]).unwrap()),
            );
            let action = rng.u8(0..9);
            rig.tell(&asker, move |cx| match action {
                0 => cx.screens.pop(),
                1 => cx.screens.replace(new),
                2 => cx.screens.go_to(new),
                3 => cx.screens.restart(),
                4 => cx.screens.park("shelf"),
                5 => cx.screens.unpark("shelf"),
                _ => cx.screens.push(new),
            });
            match action {
                0 => stack.truncate(at),
                1 => _ = stack.splice(at.., [name]),
                2 => stack = vec![name],
                3 => stack.truncate(at + 1),
                4 => parked = stack.split_off(at),
                5 => stack.append(&mut parked),
                _ => stack.push(name),
            }
            rig.tick([Event::Focus(rng.bool())]);
            assert_eq!(
                (rig.stack(), rig.engine.is_running()),
                (stack.join(" "), !stack.is_empty())
            );
            if stack.is_empty() {
                break;
            }
            // A screen that blocks updates was brought back over others, which could then not act.
            if stack[1..].contains(&"A".to_owned()) {
                break;
            }
        }
        rig.engine.shut_down().unwrap();

        let log = rig.log.take(LIFE);
        let lines = Vec::from_iter(log.split(", ").map(|line| line.split_once(' ').unwrap()));
        for (name, _) in &lines {
            let hooks = Vec::from_iter(
                lines.iter().filter(|(other, _)| other == name).map(|(_, hook)| &hook[..4]),
            );
            let ["init", middle @ .., "clea"] = &hooks[..] else { panic!("{name}: {hooks:?}") };
            for life in middle.split(|&hook| hook == "rest") {
                assert!(
                    life.iter().zip(["paus", "resu"].iter().cycle()).all(|(a, b)| a == b),
                    "{name}: {hooks:?}"
                );
            }
        }
    }
}

#[test]
fn asking_twice_on_one_tick_restarts_or_replaces_once() {
    #[derive(Clone, Debug)]
    struct Level(Probe);
    impl Screen for Level {
        fn init(&mut self, cx: &mut Context) -> Result {
            cx.screens.push(self.0.clone());
            Ok(())
        }

        fn update(&mut self, cx: &mut Context) -> Result {
            for _ in 0..2 {
                if cx.time.tick == 0 {
                    cx.screens.restart()
                } else {
                    cx.screens.replace(self.clone())
                }
            }
            Ok(())
        }
    }
    let mut engine = engine_with(launch(), Level(Rig::new().probe("Hud", Blocks::NONE)));
    engine.step_tick();
    engine.step_tick();
    assert_eq!(Vec::from_iter(engine.services().screens.names()), ["Level", "Probe"]);
}
