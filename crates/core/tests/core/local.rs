//! Local screens and commands, and that neither makes a replay wrong.

use crate::rig::*;
use Event::{KeyDown, KeyRepeat, KeyUp, MouseDown, PointerMoved};
use footlight_core::*;
use glam::Vec2;
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

/// F1 to F3 choose what it blocks, F4 steps, and typed text is a command. It also stops `KeyQ`.
struct Remote(Blocks, Log);

impl LocalScreen for Remote {
    fn blocks(&self) -> Blocks {
        self.0
    }

    fn event(&mut self, cx: &mut LocalContext, event: &Event) -> Result<Flow> {
        match event {
            KeyDown(Key::F1) => self.0 = Blocks::NONE,
            KeyDown(Key::F2) => self.0 = Blocks::INPUT,
            KeyDown(Key::F3) => self.0 = Blocks::UPDATE,
            KeyDown(Key::F4) => cx.step(),
            KeyDown(Key::F5) => cx.set_speed(3.0),
            KeyDown(Key::KeyQ) => {}
            Event::Text(line) => cx.command(line),
            _ => return Ok(Flow::Pass),
        }
        Ok(Flow::Stop)
    }

    fn update(&mut self, cx: &mut LocalContext) -> Result {
        cx.replies.iter().for_each(|reply| self.1.add(format_args!("reply {:?}", reply.result)));
        Ok(())
    }
}

#[derive(Clone, Default)]
struct Reel(Rc<RefCell<Vec<u8>>>);

impl std::io::Write for Reel {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// A rig with a remote, and where its run is recorded.
fn remote(recording: Option<Recording>) -> (Rig, Reel) {
    let (mut launch, reel) = (launch(), Reel::default());
    launch.tick_limit = recording.as_ref().map(Recording::ticks);
    launch.recording = recording;
    launch.recorders.push(Recorder::new("reel", reel.clone()).with_checks());
    let mut rig = Rig::of(launch);
    rig.engine.add_local(Remote(Blocks::NONE, rig.log.clone()));
    let second = rig.probe("B", Blocks::ALL);
    rig.engine.add_command("again", "", move |game, _| {
        game.screens.go_to(second.clone());
        Ok(game.rng.range(0..1000_u32).to_string())
    });
    rig.engine.add_command("crash", "", |_, _| panic!("as asked"));
    (rig, reel)
}

fn finish((mut rig, reel): (Rig, Reel)) -> Recording {
    let _ = rig.engine.shut_down();
    Recording::parse("reel", &reel.0.borrow()).unwrap()
}

fn events(recording: &Recording) -> Vec<Event> {
    recording.events().map(|(_, event)| event.clone()).collect()
}

fn text(line: &str) -> Event {
    Event::Text(line.to_owned())
}

fn dump(rig: &Rig) -> String {
    format!("{:?}", rig.engine.services().screens).split("screen Remote").take(1).collect()
}

#[test]
fn a_press_that_a_local_screen_takes_never_reaches_the_journal_nor_does_its_release() {
    let mut run = remote(None);
    run.0
        .tick([KeyDown(Key::KeyQ), KeyDown(Key::KeyW), KeyRepeat(Key::KeyQ)])
        .tick([KeyUp(Key::KeyQ)]);
    assert_eq!(events(&finish(run)), [KeyDown(Key::KeyW)]);
}

#[test]
fn blocking_input_releases_what_the_game_holds_and_does_not_pause_it() {
    let mut run = remote(None);
    let (stick, at) = (PadAxis::LeftX, Vec2::new(5.0, 6.0));
    run.0.tick([KeyDown(Key::Space), Event::PadAxis(0, stick, 0.9)]);
    let during = [KeyDown(Key::F2), KeyDown(Key::KeyW), PointerMoved(at)];
    let state = move |cx: &mut Context| (cx.input.released(Key::Space), cx.input.pad_axis(stick));
    assert_eq!(run.0.ask("A", during, state), (true, 0.0));
    assert_eq!(run.0.log.take("pause|KeyW"), "");

    let after =
        [KeyDown(Key::F1), KeyRepeat(Key::Space), KeyUp(Key::KeyW), MouseDown(MouseButton::Left)];
    run.0.tick(after);
    let told = "A event PointerMoved(Vec2(5.0, 6.0)), A event MouseDown(Left)";
    assert_eq!(run.0.log.take("event"), told);
    assert!(
        run.0.ask("A", [KeyUp(Key::Space), KeyDown(Key::Space)], |cx| cx.input.pressed(Key::Space))
    );
}

#[test]
fn a_paused_game_steps_takes_commands_at_once_and_can_be_closed() {
    let (mut rig, _) = remote(None);
    rig.tick([]).tick([KeyDown(Key::F3), KeyDown(Key::Space)]).tick([text("edit A x 7")]);
    assert_eq!(rig.engine.services().time.tick, 1);
    assert!(dump(&rig).contains("pos=(7, 0)"));
    assert!(rig.ask("A", [KeyDown(Key::F4)], |cx| cx.input.pressed(Key::Space)));
    assert_eq!(rig.tick([]).engine.services().time.tick, 2);
    assert!(!rig.tick([Event::CloseRequested]).engine.is_running());
}

#[test]
fn a_local_screen_outlives_go_to_and_does_not_keep_the_game_alive() {
    let (mut rig, _) = remote(None);
    rig.tick([text("again")]);
    assert!(
        format!("{:?}", rig.engine.services().screens)
            .ends_with("screen Remote blocks=none local\n")
    );
    assert_eq!(rig.stack(), "B");
    assert!(!rig.tell("B", |cx| cx.screens.pop()).tick([]).engine.is_running());
}

#[test]
fn the_speed_changes_how_fast_ticks_come_and_the_game_cannot_tell() {
    let (mut rig, _) = remote(None);
    rig.tick([KeyDown(Key::F5)]).engine.step(Duration::from_millis(20));
    let time = &rig.engine.services().time;
    assert_eq!((time.tick, time.scale()), (7, 1.0));
}

#[test]
fn any_mix_of_pauses_steps_and_commands_replays_at_any_frame_rate() {
    for seed in 0..40 {
        let (mut run, mut rng) = (remote(None), fastrand::Rng::with_seed(seed));
        for _ in 0..150 {
            let key = [Key::F1, Key::F2, Key::F3, Key::F4, Key::Space, Key::KeyQ][rng.usize(..6)];
            let x = rng.f32();
            let lines = [
                format!("edit A x {x}"),
                format!("edit B rotation {x} visible false"),
                "again".into(),
                "oops".into(),
            ];
            run.0.engine.send(match rng.u8(..5) {
                0 => text(&lines[rng.usize(..4)]),
                1 | 2 => KeyDown(key),
                _ => KeyUp(key),
            });
            run.0.engine.step(Duration::from_millis(rng.u64(..25)));
        }
        run.0.engine.send(text("edit B z 3"));
        run.0.engine.step(Duration::ZERO);
        let (tree, recording) = (dump(&run.0), finish(run));
        let as_script = Recording::parse("script", recording.to_script().as_bytes()).unwrap();
        for recording in [recording, as_script] {
            let (mut replay, _) = remote(Some(recording));
            while replay.engine.step(Duration::from_millis(rng.u64(..40))) {}
            assert_eq!(
                (replay.engine.failure(), dump(&replay)),
                (None, tree.clone()),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_replay_can_be_paused_but_not_changed() {
    let mut run = remote(None);
    run.0.tick([]).tick([KeyDown(Key::Space)]).tick([]).tick([]);
    let (mut rig, _) = remote(Some(finish(run)));
    rig.tick([]).tick([KeyDown(Key::F3)]).tick([text("edit A x 1")]).tick([]).tick([]).tick([]);
    assert_eq!(
        rig.log.take("reply|Space"),
        "reply Err(the game cannot be changed while a replay plays)"
    );
    rig.tick([KeyDown(Key::F1)]).tick([]).tick([]);
    assert_eq!(rig.log.take("Space"), "A event KeyDown(Space)");
    assert_eq!((rig.engine.is_running(), rig.engine.failure()), (false, None));
}

#[test]
fn a_script_that_pauses_the_game_goes_on_and_ends() {
    let script = "2 press F3\n5 command edit A y 4\n6 press F4\n9 end";
    let (mut rig, _) = remote(Some(Recording::parse("script", script.as_bytes()).unwrap()));
    Unpaced.run(&mut rig.engine);
    assert_eq!(rig.engine.services().time.tick, 3);
    assert!(dump(&rig).contains("pos=(0, 4)"));
}

#[test]
fn a_wrong_command_is_answered_and_changes_nothing() {
    let (mut rig, _) = remote(None);
    let before = dump(rig.tick([]));
    for (line, answer) in [
        ("agian", "did you mean `again`?"),
        ("edit C x 1", "there is no node `C`"),
        ("edit A x 1 y NaN", "y takes a number, not `NaN`"),
        ("edit A rotaton 1", "did you mean `rotation`?"),
        ("edit A x", "expected a node, then fields and values"),
        ("edit \"A x 1", "never closed"),
        ("set window.width wide", "window.width: "),
        (&"x".repeat(5000), "limited to 4096 bytes"),
    ] {
        let reply = rig.tick([text(line)]).log.take("reply Err");
        assert!(reply.contains(answer), "{reply}");
    }
    assert_eq!(dump(&rig), before);
}

#[test]
fn a_command_that_panics_ends_the_game_and_its_replay() {
    let mut run = remote(None);
    let failure = run.0.tick([]).tick([text("crash")]).engine.failure().cloned();
    assert!(failure.as_ref().unwrap().to_string().contains("command `crash`: panicked: as asked"));
    let (mut replay, _) = remote(Some(finish(run)));
    assert_eq!(replay.engine.run(&mut Unpaced).err(), failure);
}
