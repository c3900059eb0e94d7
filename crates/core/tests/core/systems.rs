//! Systems, events and resources.

use crate::rig::*;
use footlight_core::*;
use footlight_scene::{Node, NodeId, Tracker};

#[derive(Clone, Debug)]
struct Ping(u64);

#[derive(Clone, Debug, Default)]
struct Census(Tracker<&'static Ping>, Log);

impl System for Census {
    fn run(&mut self, cx: &mut Context) -> Result {
        self.0.update(cx.scene);
        self.1.add(format_args!("census +{} -{}", self.0.joined().len(), self.0.left().len()));
        Ok(())
    }
}

#[derive(Clone, Debug)]
struct Relay(Log);

impl Screen for Relay {
    fn systems(&self, systems: &mut Systems) {
        let listener = |name: &'static str| {
            let log = self.0.clone();
            move |cx: &mut Context| {
                cx.events
                    .read()
                    .for_each(|Ping(sent)| log.add(format_args!("{name} {sent}@{}", cx.time.tick)))
            }
        };
        systems
            .add(listener("before"))
            .add(ping)
            .add(listener("after"))
            .add(Census(Tracker::default(), self.0.clone()));
    }
}

/// Replaces the node that has a `Ping`, from inside a query.
fn ping(cx: &mut Context) -> Result {
    cx.events.send(Ping(cx.time.tick));
    cx.scene.query::<NodeId>().with::<Ping>().for_each(|node| cx.commands.despawn(node));
    cx.commands.spawn(Node::default(), (Ping(0),));
    if cx.time.tick == 5 { Err(Error::new("enough")) } else { Ok(()) }
}

#[test]
fn each_system_sees_each_event_once_whatever_its_place() {
    let log = Log::default();
    let mut engine = engine_with(launch(), Relay(log.clone()));
    (0..3).for_each(|_| _ = engine.step_tick());
    assert_eq!(log.take("@"), "after 0@0, before 0@1, after 1@1, before 1@2, after 2@2");
}

#[test]
fn a_later_system_governs_new_nodes_at_once_and_a_failure_names_its_system() {
    let log = Log::default();
    let error = engine_with(launch(), Relay(log.clone())).run(&mut Unpaced).unwrap_err();
    assert!(log.take("census").starts_with("census +1 -0, census +1 -1"));
    assert_eq!(error.to_string(), "tick 5: screen Relay, in ping: enough");
}

#[test]
fn resources_are_shared_between_screens_and_state_is_not() {
    let mut rig = Rig::new();
    rig.tell("A", |cx| _ = (cx.resources.insert(1_u8), cx.state.insert(2_u8)))
        .tick([])
        .push("B", Blocks::NONE);
    let seen = rig.ask("B", [], |cx| {
        let below = cx.screens.scene::<Probe>().and_then(|scene| scene.find("A"));
        (cx.resources.remove::<u8>(), cx.state.get::<u8>().copied(), below.is_some())
    });
    assert_eq!(seen, (Some(1), None, true));
}

#[test]
fn a_system_can_stop_an_event_and_settles_before_the_first_frame_and_while_frozen() {
    #[derive(Clone, Debug)]
    struct Doorman(Log);

    impl System for Doorman {
        fn run(&mut self, cx: &mut Context) -> Result {
            self.0
                .add(format_args!("sees {}", cx.input.held(Key::Space) || cx.input.held(Key::Tab)));
            Ok(())
        }

        fn event(&mut self, _: &mut Context, event: &Event) -> Result<Flow> {
            Ok(if *event == Event::KeyDown(Key::Space) { Flow::Stop } else { Flow::Pass })
        }

        fn settle(&mut self, _: &mut Context) -> Result {
            self.0.add("settles");
            Ok(())
        }
    }

    impl Module for Doorman {
        fn systems(&self, systems: &mut Systems) {
            systems.add(self.clone());
        }
    }

    let mut rig = Rig::new();
    rig.engine.services_mut().modules.add(Doorman(rig.log.clone()));
    let log = rig.tick([Event::KeyDown(Key::Space)]).log.take("init|se|event");
    assert_eq!(log, "A init, settles, sees false, settles");
    assert_eq!(
        rig.tick([Event::KeyDown(Key::Tab)]).log.take("se|event"),
        "A event KeyDown(Tab), sees true, settles"
    );
    rig.push("B", Blocks::ALL).log.take("");
    assert_eq!(rig.tick([]).log.take("settles"), "settles, settles");
}
