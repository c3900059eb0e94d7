//! The life cycle, modules and the loop.

use crate::rig::*;
use footlight_core::*;
use glam::UVec2;
use std::time::Duration;

struct Part<const N: u8>(Log);

impl<const N: u8> Module for Part<N> {
    fn init(&mut self, _: &mut Services) -> Result {
        self.0.add(format_args!("{N} init"));
        if N == 9 { Err(Error::new("no device")) } else { Ok(()) }
    }

    fn process(&mut self, services: &mut Services, frame_time: Duration) -> Result {
        let sees = (
            services.modules.get::<Part<1>>().is_some(),
            services.modules.get::<Part<2>>().is_some(),
        );
        self.0.add(format_args!("{N} process {frame_time:?} {sees:?}"));
        Ok(())
    }

    fn tick(&mut self, _: &mut Services) -> Result {
        self.0.add(format_args!("{N} tick"));
        assert!(N != 8, "out of fuel");
        Ok(())
    }

    fn deinit(&mut self, _: &mut Services) {
        self.0.add(format_args!("{N} deinit"));
    }
}

fn with_two_modules() -> Rig {
    let mut rig = Rig::new();
    rig.engine.services_mut().modules.add(Part::<1>(rig.log.clone()));
    rig.engine.services_mut().modules.add(Part::<2>(rig.log.clone()));
    rig
}

#[test]
fn modules_start_in_order_see_each_other_and_stop_in_reverse() {
    let mut rig = with_two_modules();
    rig.engine.step(Duration::from_millis(25));
    let expected = "1 init, 2 init, A init, 1 process 25ms (false, true), 2 process 25ms (true, false), \
        1 tick, 2 tick, A update, 1 tick, 2 tick, A update, A draw";
    assert_eq!(rig.log.take(""), expected);
    rig.tell("A", |cx| cx.app.quit(42));
    assert_eq!(rig.engine.run(&mut Unpaced), Ok(42));
    assert_eq!(rig.log.take("cleanup|deinit"), "A cleanup, 2 deinit, 1 deinit");
}

#[test]
fn modules_come_and_go_while_the_game_runs() {
    let mut rig = with_two_modules();
    let third = Part::<3>(rig.log.clone());
    rig.tick([]).log.take("");
    rig.tell("A", |cx| {
        assert!(cx.modules.remove::<Part<1>>() && cx.modules.get::<Part<1>>().is_none());
        cx.modules.add(third);
    });
    rig.tick([]).tick([]);
    assert_eq!(rig.log.take("init|tick"), "1 tick, 2 tick, 1 deinit, 3 init, 2 tick, 3 tick");
}

#[test]
fn a_panic_or_a_failed_start_still_stops_what_was_started() {
    let mut rig = with_two_modules();
    rig.engine.services_mut().modules.add(Part::<8>(rig.log.clone()));
    let error = rig.engine.run(&mut Unpaced).unwrap_err();
    assert_eq!(
        (error.to_string().as_str(), error.exit_code()),
        ("tick 0: module Part: panicked: out of fuel", 1)
    );
    assert_eq!(rig.log.take("cleanup|deinit"), "A cleanup, 8 deinit, 2 deinit, 1 deinit");

    let mut rig = with_two_modules();
    rig.engine.services_mut().modules.add(Part::<9>(rig.log.clone()));
    assert_eq!(rig.engine.run(&mut Unpaced).unwrap_err().to_string(), "module Part: no device");
    assert_eq!(rig.log.take(""), "1 init, 2 init, 9 init, 2 deinit, 1 deinit");
}

#[test]
fn the_engine_says_what_it_lacks() {
    let lacks = |frame: bool, renderer: bool| {
        let mut engine = Engine::new(launch());
        frame.then(|| engine.set_frame(Box::new(Headless::new(UVec2::ONE))));
        renderer.then(|| engine.set_renderer(Box::<Blind>::default()));
        engine.run(&mut Unpaced).unwrap_err().to_string()
    };
    assert_eq!(lacks(true, true), "the engine cannot run: it has no first screen");
    assert!(lacks(false, true).ends_with("no frame and no first screen"));
    assert!(lacks(true, false).ends_with("no renderer and no first screen"));
}

#[test]
fn no_screen_starts_before_the_renderer_is_ready() {
    let mut rig = Rig::new();
    rig.engine.set_renderer(Box::new(Blind { delay: 2, ..Blind::default() }));
    assert_eq!(rig.tick([]).tick([]).log.take(""), "");
    assert_eq!(rig.tick([]).log.take(""), "A init, A update, A draw");
}

#[test]
fn a_stall_is_capped_and_drawing_and_input_go_on() {
    let mut rig = Rig::new();
    rig.engine.send(Event::KeyDown(Key::Space));
    rig.engine.step(Duration::from_secs(3600));
    assert_eq!(rig.engine.services().time.tick, 10);
    assert_eq!(rig.log.take("event|draw"), "A event KeyDown(Space), A draw");
}

#[test]
fn the_time_scale_changes_the_measured_tick_rate_and_not_the_step() {
    let mut launch = launch();
    launch.settings.declare("engine.tick_rate", 50);
    let mut rig = Rig::of(launch);
    rig.tell("A", |cx| cx.time.set_scale(0.5));
    (0..100).for_each(|_| _ = rig.engine.step(Duration::from_millis(20)));
    let Services { stats, time, .. } = rig.engine.services();
    assert_eq!((stats.frame_rate, time.dt, time.tick), (50.0, 0.02, 50));
    assert!((stats.tick_rate - 25.0).abs() <= 1.0);
}

#[test]
fn a_minimised_or_empty_window_draws_nothing_and_slows_the_loop() {
    for (size, visibility) in [(UVec2::ONE, Visibility::Hidden), (UVec2::ZERO, Visibility::Shown)] {
        let mut rig = Rig::new();
        rig.engine.set_frame(Box::new(Headless::new(size).with_visibility(visibility)));
        rig.engine.set_renderer(Box::new(Blind { log: rig.log.clone(), delay: 0 }));
        assert_eq!(rig.tick([]).log.take(""), "A init, A update");
        assert_eq!(rig.engine.frame_interval(), Duration::from_millis(50));
    }
}

#[test]
fn frames_are_paced_by_the_cap_or_else_by_the_display() {
    let mut rig = Rig::new();
    let mut interval = |vsync: bool, cap: u32| {
        rig.tell("A", move |cx| {
            cx.settings.set("window.vsync", vsync);
            cx.settings.set("window.frame_cap", cap);
        });
        rig.tick([]).engine.frame_interval().as_secs_f32().recip().round()
    };
    assert_eq!([interval(true, 0), interval(true, 30), interval(false, 200)], [60.0, 30.0, 200.0]);
    assert_eq!(interval(false, 0), f32::INFINITY);
}

#[test]
fn closing_the_window_ends_the_game_unless_a_screen_stops_it() {
    let mut rig = Rig::new();
    let guard = Probe { stops: Some(Event::CloseRequested), ..rig.probe("B", Blocks::ALL) };
    rig.engine.services_mut().screens.push(guard);
    assert!(rig.push("C", Blocks::ALL).tick([Event::CloseRequested]).engine.is_running());
    rig.engine.services_mut().screens.pop();
    rig.engine.services_mut().screens.pop();
    assert!(!rig.tick([Event::CloseRequested]).engine.is_running());
    assert_eq!(rig.engine.shut_down(), Ok(0));
}

#[test]
fn a_still_picture_is_not_rendered_again_until_the_window_loses_it() {
    struct Pane(std::rc::Rc<std::cell::Cell<bool>>);
    impl Frame for Pane {
        fn poll(&mut self, _: &mut Vec<Event>) -> Result {
            Ok(())
        }
        fn metrics(&self) -> Metrics {
            Metrics::new(UVec2::new(64, 48), 1.0)
        }
        fn keeps_picture(&self) -> bool {
            self.0.get()
        }
    }
    let (mut rig, log) = (Rig::new(), Log::default());
    let keeps = std::rc::Rc::new(std::cell::Cell::new(true));
    rig.engine.set_frame(Box::new(Pane(keeps.clone())));
    rig.engine.set_renderer(Box::new(Blind { log: log.clone(), delay: 0 }));
    let mut renders = |frames| {
        (0..frames).for_each(|_| assert!(rig.engine.step_tick()));
        (log.take("render").matches("render").count(), rig.engine.frame_interval().as_millis())
    };
    assert_eq!(renders(50), (2, 16));
    keeps.set(false);
    assert_eq!(renders(5).0, 5);
    keeps.set(true);
    assert_eq!(renders(50).0, 2);
}
