//! Scripts and replays.

use crate::assets::{Gate, Note};
use crate::rig::*;
use footlight_core::*;
use footlight_scene::Node;
use std::io::{Read, Seek};
use std::sync::Arc;
use std::time::Duration;

/// Folds all that a run can depend on into its scene. From tick `slip` on it has a bug.
#[derive(Clone, Default)]
struct Sponge {
    late: Option<Handle<Note>>,
    slip: Option<u64>,
}

impl std::fmt::Debug for Sponge {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.late.fmt(f)
    }
}

impl Screen for Sponge {
    fn init(&mut self, cx: &mut Context) -> Result {
        self.late = Some(cx.assets.load_in_background("late"));
        let start = (
            cx.app.flag("mode"),
            cx.settings.get("game.lives", 3),
            cx.window.metrics(),
            cx.rng.next_u32(),
        );
        cx.scene.spawn(Node::new(format!("{start:?}")), ());
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let mut note =
            |text: String| cx.scene.spawn(Node::new(format!("{}: {text}", cx.time.tick)), ());
        cx.input.events().iter().for_each(|event| _ = note(format!("{event:?}")));
        if let Some(late) = self.late.take_if(|late| !late.is_loading()) {
            note(late.get()?.0.clone());
        }
        if self.slip == Some(cx.time.tick) {
            note("slip".into());
        }
        if cx.time.tick == 7 {
            note(format!("{:?}", cx.data.read("save")?));
            cx.data.write("save", "overwritten")?;
            cx.settings.set("game.lives", 0);
        }
        Ok(())
    }
}

fn random_event(rng: &mut fastrand::Rng) -> Event {
    let mut number = || if rng.bool() { rng.i16(..).into() } else { (rng.f32() - 0.5) * 1e3 };
    let (point, key) = (glam::vec2(number(), number()), *rng.choice(&Key::ALL[..3]).unwrap());
    let (pad, button) = (rng.u8(0..3), *rng.choice(PadButton::ALL).unwrap());
    let pieces = ["a", " ", "#", "\"", "\\", "\n", "\r", "é", "日", "\u{85}", "\u{feff}"];
    let phase = rng
        .choice([TouchPhase::Down, TouchPhase::Move, TouchPhase::Up, TouchPhase::Cancel])
        .unwrap();
    let events = [
        Event::KeyDown(key),
        Event::KeyUp(key),
        Event::KeyRepeat(key),
        Event::PointerMoved(point),
        Event::MouseMotion(point),
        Event::Text((0..rng.u8(0..5)).map(|_| rng.choice(pieces).unwrap()).collect()),
        Event::Wheel(point),
        Event::MouseDown(MouseButton::Back),
        Event::MouseUp(MouseButton::Back),
        Event::Touch(phase, Touch::new(pad.into(), point)),
        Event::PadConnected(pad),
        Event::PadDisconnected(pad),
        Event::PadDown(pad, button),
        Event::PadUp(pad, button),
        Event::PadAxis(pad, PadAxis::RightY, rng.f32() * 2.0 - 1.0),
        Event::Focus(rng.u8(0..4) > 0),
        Event::Resized(glam::uvec2(rng.u32(1..999), rng.u32(1..999))),
        Event::Rescaled(1.0 + rng.f32()),
    ];
    rng.choice(events).unwrap()
}

fn tree(engine: &Engine) -> String {
    format!("{} {:?}", engine.services().time.tick, engine.services().screens)
}

/// Plays with uneven frames and an asset that comes late. Returns the replay and the final tree.
fn record(seed: u64) -> (Vec<u8>, String) {
    let (mut rng, mut file, gate) =
        (fastrand::Rng::with_seed(seed), tempfile::tempfile().unwrap(), Arc::new(Gate::default()));
    let mut launch = launch();
    (launch.seed, launch.wait_for_assets, launch.assets) = (seed, false, gate.clone());
    launch.flags.insert("mode".into(), "very hard".into());
    launch.settings.insert(Layer::Player, "file", "game.lives", "9");
    launch.data = Box::new(MemoryFiles::default().with("save", [0, 255, b'"']));
    launch.recorders.push(Recorder::new("file", file.try_clone().unwrap()).with_checks());
    let mut engine = engine_with(launch, Sponge::default());
    for frame in 0.. {
        gate.set_shut(frame < 10);
        (0..rng.u8(0..4)).for_each(|_| engine.send(random_event(&mut rng)));
        engine.step(Duration::from_millis(rng.u64(0..50)));
        if frame > 60 && tree(&engine).contains(": late") {
            break;
        }
    }
    let (tree, mut bytes) = (tree(&engine), Vec::new());
    engine.shut_down().unwrap();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
    (bytes, tree)
}

/// Plays `bytes` for a player whose own settings, flags and files are all different.
fn replay(bytes: &[u8], screen: Sponge, asset: &str) -> Result<String> {
    let (recording, own) =
        (Recording::parse("run", bytes)?, MemoryFiles::default().with("save", "mine"));
    let mut launch = launch();
    launch.assets = Arc::new(MemoryFiles::default().with("late", asset));
    launch.flags.insert("mode".into(), "easy".into());
    launch.settings.insert(Layer::Override, "--set", "game.lives", "1");
    (launch.data, launch.settings_file) =
        (Box::new(own.clone()), Some((Box::new(own.clone()) as _, "settings".into())));
    (launch.tick_limit, launch.recording) = (Some(recording.ticks()), Some(recording));
    let mut engine = engine_with(launch, screen);
    engine.send(Event::Text("live input".into()));
    Unpaced.run(&mut engine);
    let tree = tree(&engine);
    engine.shut_down()?;
    assert_eq!((own.get("save").unwrap(), own.get("settings")), (b"mine".to_vec(), None));
    Ok(tree)
}

#[test]
fn a_run_replays_to_the_same_tree_from_its_replay_or_its_script() {
    for seed in 0..8 {
        let (bytes, expected) = record(seed);
        let script = Recording::parse("run", &bytes).unwrap().to_script();
        let back = Recording::parse("run", script.as_bytes()).unwrap().to_replay();
        for form in [&bytes, script.as_bytes(), &back] {
            assert_eq!(replay(form, Sponge::default(), "late").unwrap(), expected);
        }
    }
}

#[test]
fn a_divergence_names_its_tick_and_any_changed_asset() {
    let (bytes, _) = record(1);
    let error = replay(&bytes, Sponge { slip: Some(33), late: None }, "late").unwrap_err();
    assert!(
        error.to_string().starts_with("the run diverged from the replay at tick 33:")
            && error.exit_code() == 3
    );
    assert!(
        replay(&bytes, Sponge::default(), "edited")
            .unwrap_err()
            .to_string()
            .ends_with("(changed assets: late)")
    );
}

#[test]
fn a_replay_that_is_cut_short_plays_as_far_as_it_goes() {
    let (bytes, whole) = record(2);
    let nodes = |tree: &str| tree.split_once(' ').unwrap().1.to_owned();
    let mut longest = 0;
    for length in (200..bytes.len()).step_by(37) {
        let part = nodes(&replay(&bytes[..length], Sponge::default(), "late").unwrap());
        assert!(nodes(&whole).starts_with(&part) && part.len() >= longest, "at {length}");
        longest = part.len();
    }
    assert!(longest > whole.len() * 9 / 10);
}

#[test]
fn damage_to_either_form_is_an_error_that_names_the_file() {
    let (bytes, _) = record(3);
    let mut rng = fastrand::Rng::with_seed(1);
    for form in [Recording::parse("run", &bytes).unwrap().to_script().into_bytes(), bytes] {
        let errors = (0..1000).filter_map(|_| {
            let mut form = form.clone();
            (0..3).for_each(|_| *rng.choice(&mut form).unwrap() = rng.u8(..));
            Recording::parse("run", &form).err()
        });
        assert!(
            errors.inspect(|error| assert!(error.to_string().starts_with("run:"))).count() > 500
        );
    }
    assert!(
        Recording::parse("run", b"\x89FLR\x04\x00")
            .unwrap_err()
            .to_string()
            .contains("use a newer build")
    );
}

#[test]
fn a_replay_of_format_1_still_opens() {
    let recording = Recording::parse("v1", include_bytes!("format-1.replay")).unwrap();
    assert_eq!(recording.to_script(), include_str!("format-1.txt"));
}

#[test]
fn a_replay_of_format_2_still_opens() {
    let recording = Recording::parse("v2", include_bytes!("format-2.replay")).unwrap();
    assert_eq!(recording.to_script(), include_str!("format-2.txt"));
}

#[test]
fn any_moving_input_comes_back_bit_for_bit() {
    let (mut rng, mut script) = (fastrand::Rng::with_seed(4), String::new());
    for tick in 0..3000 {
        let mut number = |most: f32| match rng.u8(..5) {
            0 => (tick as f32 * 0.02).sin() * most,
            1 => f32::from(rng.i16(..)) / 32768.0 * most,
            2 => [0.0, -0.0, most, -most, 1e-40][rng.usize(..5)],
            _ => (rng.f32() * 2.0 - 1.0) * most,
        };
        let lines = [
            format!("pad 0 axis LeftX {}", number(1.0)),
            format!("pad 0 axis LeftY {}", number(1.0)),
            format!("pad {} axis RightPull {}", tick % 3, number(1.0)),
            format!("action 1 axis run {}", number(1.0)),
            format!("move {} {}", number(4000.0), number(f32::MAX)),
            format!("motion {} {}", number(9.0), number(9.0)),
            format!("touch move {} {} {}", tick / 50, number(999.0), number(999.0)),
        ];
        lines
            .iter()
            .filter(|_| rng.u8(..4) > 0)
            .for_each(|line| script += &format!("{tick} {line}\n"));
    }
    let replay = Recording::parse("a", script.as_bytes()).unwrap().to_replay();
    assert!(Recording::parse("a", &replay).unwrap().to_script() == script);
}

#[test]
fn sticks_take_a_few_bytes_a_tick_and_the_same_file_is_stored_once() {
    let size = |script: String| Recording::parse("a", script.as_bytes()).unwrap().to_replay().len();
    let sticks = (0..1000).flat_map(|tick| {
        let axes = ["LeftX", "LeftY", "RightX", "RightY"].into_iter().zip(1..);
        axes.map(move |(axis, n)| {
            format!("{tick} pad 0 axis {axis} {}\n", (tick as f32 * 0.01 * n as f32).cos())
        })
    });
    assert!(size(sticks.collect()) < 13_000);
    let mut rng = fastrand::Rng::with_seed(1);
    let noise = String::from_iter((0..50_000).map(|_| rng.alphanumeric()));
    assert!(size((0..20).map(|n| format!("{n} data a:{n} {noise}\n")).collect()) < 51_000);
    assert!(size(format!("0 data a {}", "gold".repeat(50_000))) < 5000);
}

#[test]
fn a_recorder_stops_at_its_limit_with_a_replay_that_opens() {
    let (mut file, mut launch) = (tempfile::tempfile().unwrap(), launch());
    launch.recorders.push(Recorder::new("file", file.try_clone().unwrap()).with_limit(500));
    let mut rig = Rig::of(launch);
    (0..500).for_each(|tick| _ = rig.tick([Event::Text(tick.to_string())]));
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
    assert!((450..=500).contains(&bytes.len()));
    assert!(Recording::parse("file", &bytes).unwrap().events().count() > 20);
}

#[test]
fn scripts_read_the_same_however_they_are_written() {
    let clean = "30 press Enter\n31 press Enter\n130 click 320 180\n140 text Ada Lovelace\n150 blur\n170 resize 800 600\n";
    let messy = "\u{feff}# intro\r\n\r\n  170\tRESIZE 800  600\r\n31 press enter\r\n030 Press ENTER # go\r\n\
        130 click 320.0 180 left\r\n140 text Ada Lovelace  # a name\r\n150 blur#away";
    let utf16: Vec<u8> = messy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = Recording::parse("a", clean.as_bytes()).unwrap();
    assert_eq!(
        [messy.as_bytes(), &utf16].map(|bytes| Recording::parse("a", bytes).unwrap()),
        [expected.clone(), expected.clone()]
    );
    assert_eq!(
        Vec::from_iter(expected.events().take(3).map(|(tick, event)| format!("{tick} {event:?}")))
            .join(", "),
        "30 KeyDown(Enter), 31 KeyUp(Enter), 31 KeyDown(Enter)"
    );
    assert_eq!(expected.ticks(), 171);
}

#[test]
fn a_wrong_line_is_named_with_its_cause() {
    let error = |line: &str| {
        Recording::parse("a.txt", format!("# one\n{line}").as_bytes()).unwrap_err().to_string()
    };
    assert_eq!(error("1 pres Enter"), "a.txt:2: `pres` is not a verb; did you mean `press`?");
    assert_eq!(error("1 down Right"), "a.txt:2: `Right` is not a key; did you mean `ArrowRight`?");
    for line in [
        "press Enter",
        "-1 blur",
        "1",
        "1 click 3",
        "1 click nan 3",
        "1 blur now",
        "1 resize 0 5",
        "1 pad 99 connect",
        "5 seed 1",
    ] {
        assert!(error(line).starts_with("a.txt:2: "), "{line}");
    }
}

#[test]
fn a_tail_of_zeros_is_a_cut() {
    let (mut bytes, _) = record(2);
    let cut = Recording::parse("run", &bytes[..bytes.len() - 150]).unwrap();
    bytes.iter_mut().rev().take(150).for_each(|byte| *byte = 0);
    // A block that itself ended in a zero is whole again.
    assert!(Recording::parse("run", &bytes).unwrap().ticks().abs_diff(cut.ticks()) < 20);
}

#[test]
fn a_headless_run_keeps_its_keys_past_the_end_of_a_recording_and_its_command_line_over_a_script() {
    let start = |script: &str| {
        let mut launch = launch();
        launch.settings.insert(Layer::Override, "--set", "a.b", "1");
        launch.recording = Some(Recording::parse("script", script.as_bytes()).unwrap());
        Rig::of(launch)
    };
    assert!(
        start("0 recording Test 1\n0 down Space\n1 end")
            .tick([])
            .ask("A", [], |cx| cx.input.held(Key::Space))
    );
    assert_eq!(
        start("0 set A.B 2\n0 set a.c 3")
            .ask("A", [], |cx| ["a.b", "a.c"].map(|name| cx.settings.get(name, 0))),
        [1, 3]
    );
}
