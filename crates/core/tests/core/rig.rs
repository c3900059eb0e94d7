//! An engine that draws nothing, and a screen that reports its hooks and does as it is told.

use footlight_core::*;
use footlight_draw::{Color, DrawList, Pixels, RenderError, RenderStats, Renderer};
use glam::UVec2;
use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

/// Lines that a test and the code under test share.
#[derive(Clone, Default)]
pub struct Log(Rc<RefCell<Vec<String>>>);

impl Log {
    pub fn add(&self, line: impl fmt::Display) {
        self.0.borrow_mut().push(line.to_string());
    }

    /// The lines since the last call that contain any of the `|`-separated `words`, joined.
    pub fn take(&self, words: &str) -> String {
        let mut lines = self.0.take();
        lines.retain(|line| words.split('|').any(|word| line.contains(word)));
        lines.join(", ")
    }
}

impl fmt::Debug for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Log")
    }
}

#[derive(Default)]
pub struct Blind {
    pub log: Log,
    /// The times that it says it is not ready.
    pub delay: u32,
}

impl Renderer for Blind {
    fn describe(&self) -> String {
        "blind".to_owned()
    }

    fn is_ready(&mut self) -> Result<bool, RenderError> {
        Ok(self.delay.checked_sub(1).map(|delay| self.delay = delay).is_none())
    }

    fn render(&mut self, list: &DrawList) -> Result<RenderStats, RenderError> {
        self.log.add(format_args!("render {}", list.quads().len()));
        Ok(RenderStats::default())
    }

    fn capture(&mut self, list: &DrawList) -> Result<Pixels, RenderError> {
        Ok(Pixels::new(list.size().x, list.size().y, Color::BLACK))
    }
}

pub fn launch() -> Launch {
    Launch::new("Test", "1")
}

/// An engine with `first` pushed, which has not begun.
pub fn engine_with(launch: Launch, first: impl Screen) -> Engine {
    let mut engine = Engine::new(launch);
    engine.set_frame(Box::new(Headless::new(UVec2::new(64, 48))));
    engine.set_renderer(Box::<Blind>::default());
    engine.services_mut().screens.push(first);
    engine
}

type Order = Box<dyn FnOnce(&mut Context<'_>)>;

/// Logs `NAME hook` for each hook. Its `update` carries out what it is [told](Rig::tell).
#[derive(Clone)]
pub struct Probe {
    pub name: String,
    pub blocks: Blocks,
    pub updates: u32,
    /// An event that it stops.
    pub stops: Option<Event>,
    pub log: Log,
    pub orders: Rc<RefCell<Vec<(String, Order)>>>,
}

impl Probe {
    fn say(&self, what: impl fmt::Display) -> Result {
        self.log.add(format_args!("{} {what}", self.name));
        Ok(())
    }
}

impl fmt::Debug for Probe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Screen for Probe {
    fn blocks(&self) -> Blocks {
        self.blocks
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        cx.scene.spawn(footlight_scene::Node::new(self.name.clone()), ());
        self.say("init")
    }

    fn reinit(&mut self, cx: &mut Context, before: Self) -> Result {
        cx.scene.spawn(footlight_scene::Node::new(self.name.clone()), ());
        self.say(format_args!("restart from {} to {}", before.updates, self.updates))
    }

    fn event(&mut self, _: &mut Context, event: &Event) -> Result<Flow> {
        self.say(format_args!("event {event:?}"))?;
        Ok(if self.stops.as_ref() == Some(event) { Flow::Stop } else { Flow::Pass })
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        self.updates += 1;
        let orders: Vec<_> =
            self.orders.borrow_mut().extract_if(.., |(name, _)| *name == self.name).collect();
        orders.into_iter().for_each(|(_, order)| order(cx));
        self.say("update")
    }

    fn draw(&self, _: &mut Canvas) {
        self.log.add(format_args!("{} draw", self.name));
    }

    fn pause(&mut self, _: &mut Context, cause: Paused) -> Result {
        self.say(format_args!("pause {cause:?}"))
    }

    fn resume(&mut self, _: &mut Context) -> Result {
        self.say("resume")
    }

    fn cleanup(&mut self, _: &mut Context) -> Result {
        self.say("cleanup")
    }
}

/// An engine whose first screen is the probe `A`.
pub struct Rig {
    pub engine: Engine,
    pub log: Log,
    first: Probe,
}

impl Rig {
    pub fn new() -> Self {
        Self::of(launch())
    }

    pub fn of(launch: Launch) -> Self {
        let log = Log::default();
        let first = Probe {
            name: "A".into(),
            blocks: Blocks::ALL,
            updates: 0,
            stops: None,
            log: log.clone(),
            orders: Rc::default(),
        };
        Self { engine: engine_with(launch, first.clone()), log, first }
    }

    pub fn probe(&self, name: &str, blocks: Blocks) -> Probe {
        Probe { name: name.into(), blocks, ..self.first.clone() }
    }

    /// Pushes a probe, and runs a tick.
    pub fn push(&mut self, name: &str, blocks: Blocks) -> &mut Self {
        let probe = self.probe(name, blocks);
        self.engine.services_mut().screens.push(probe);
        self.tick([])
    }

    /// Has the probe `name` do `order` in its next update.
    pub fn tell(
        &mut self,
        name: &str,
        order: impl FnOnce(&mut Context<'_>) + 'static,
    ) -> &mut Self {
        self.first.orders.borrow_mut().push((name.to_owned(), Box::new(order)));
        self
    }

    /// Runs a tick with `events`, and returns what the probe `name` makes of it.
    pub fn ask<T: 'static>(
        &mut self,
        name: &str,
        events: impl IntoIterator<Item = Event>,
        question: impl FnOnce(&mut Context<'_>) -> T + 'static,
    ) -> T {
        let (answer, answers) = std::sync::mpsc::channel();
        self.tell(name, move |cx| _ = answer.send(question(cx))).tick(events);
        answers
            .try_recv()
            .unwrap_or_else(|_| panic!("{name} was not updated: {:?}", self.engine.failure()))
    }

    pub fn tick(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        events.into_iter().for_each(|event| self.engine.send(event));
        self.engine.step_tick();
        self
    }

    /// The probes on the stack, from the bottom up.
    pub fn stack(&self) -> String {
        let dump = format!("{:?}", self.engine.services().screens);
        Vec::from_iter(dump.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next()))
            .join(" ")
    }
}
