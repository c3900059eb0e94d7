//! What the tools add to a frame of a game with 100,000 nodes, some of which come and go on each tick.
//! Frames are composed but not rendered.

use footlight_core::*;
use footlight_draw::{Color, DrawList, Pixels, RenderError, RenderStats, Renderer};
use footlight_scene::{Node, NodeId};
use footlight_tools::{Console, Inspector};
use glam::{UVec2, Vec2};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

const NODES: usize = 100_000;
const FRAMES: usize = 200;

#[derive(Clone, Debug, Default)]
struct Crowd(NodeId);

impl Screen for Crowd {
    fn init(&mut self, cx: &mut Context) -> Result {
        for index in 0..NODES {
            let node = Node::new(format!("walker {index}"))
                .at((index % 400 * 2) as f32, (index / 400 * 2) as f32);
            cx.scene.spawn(node, footlight_2d::Rectangle::new(2.0, 2.0, Color::WHITE));
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        cx.scene.despawn(self.0);
        self.0 = cx.scene.spawn(Node::new("spark"), ());
        Ok(())
    }
}

struct Blind;

impl Renderer for Blind {
    fn describe(&self) -> String {
        "blind".to_owned()
    }

    fn render(&mut self, _: &DrawList) -> Result<RenderStats, RenderError> {
        Ok(RenderStats::default())
    }

    fn capture(&mut self, _: &DrawList) -> Result<Pixels, RenderError> {
        Ok(Pixels::new(1, 1, Color::BLACK))
    }
}

/// Runs frames with the events that `input` gives for each, and prints what they took.
fn time(engine: &mut Engine, what: &str, input: impl Fn(usize) -> Vec<Event>) {
    let frame = |index| {
        input(index).into_iter().for_each(|event| engine.send(event));
        let start = Instant::now();
        assert!(engine.step_tick(), "{:?}", engine.failure());
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..FRAMES).map(frame).collect();
    times.sort();
    println!(
        "{what:24} median {:9.2?}   99th percentile {:9.2?}",
        times[FRAMES / 2],
        times[FRAMES * 99 / 100]
    );
}

fn once(events: &[Event]) -> impl Fn(usize) -> Vec<Event> {
    |frame| if frame == 0 { events.to_vec() } else { Vec::new() }
}

fn main() {
    use Event::*;
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let engine = &mut Engine::new(Launch::new("Crowd", "1"));
    engine.set_frame(Box::new(Headless::new(UVec2::new(1280, 720))));
    engine.set_renderer(Box::new(Blind));
    engine.add_view(footlight_2d::View2d::default());
    engine.services_mut().modules.add(footlight_ui::UiModule::default());
    engine.services_mut().screens.push(Crowd::default());
    time(engine, "no tools", once(&[]));
    engine.add_local(Inspector::new(|| START.elapsed()));
    engine.add_local(Console::new());
    time(engine, "closed", once(&[]));
    time(engine, "open", once(&[KeyDown(Key::F12)]));
    time(engine, "scrolling", |_| vec![PointerMoved(Vec2::new(1100.0, 200.0)), Wheel(Vec2::NEG_Y)]);
    let find = [
        KeyDown(Key::ControlLeft),
        KeyDown(Key::KeyF),
        KeyUp(Key::ControlLeft),
        Text("er 9".into()),
    ];
    time(engine, "showing a search", once(&find));
    let erase = [KeyDown(Key::Backspace), KeyUp(Key::Backspace)];
    time(engine, "a new search each frame", |frame| match frame % 2 {
        0 => vec![Text("9".into())],
        _ => erase.to_vec(),
    });
    time(engine, "a pick each frame", |frame| {
        let at = PointerMoved(Vec2::splat(frame as f32));
        vec![at, MouseDown(MouseButton::Left), MouseUp(MouseButton::Left)]
    });
    assert!(engine.local::<Inspector>().is_some_and(|inspector| inspector.selected().is_some()));
}
