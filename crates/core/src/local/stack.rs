//! The engine's local screens, and the sieve that they make for input on its way to the journal.

use super::context::Requests;
use super::own::{Common, Own};
use super::{LocalContext, LocalScreen};
use crate::assets::Slot;
use crate::commands::{CommandList, Reply};
use crate::engine::{Composer, Output};
use crate::error::{guard, short_name};
use crate::input::{Button, Edge};
use crate::{
    App, Assets, Blocks, Canvas, Cost, Event, Flow, Input, OpenScreen, Result, Services, Systems,
    View, Window,
};
use rustc_hash::FxHashMap;
use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

pub(crate) struct Locals {
    /// From the bottom up.
    screens: Vec<Local>,
    common: Common,
    pub window: Window,
    pub requests: Requests,
    pub replies: Vec<Reply>,
    pub costs: Vec<Cost>,
    pub frame_time: Duration,
    /// What the devices are really doing.
    pub input: Input,
    pub focused: bool,
    /// Down, though not for the game.
    taken: Vec<Button>,
    /// Whether input was blocked when that was last looked at.
    blocked: bool,
    /// The pointer has moved, and the game was not told.
    pointer_owed: bool,
    assets: Assets,
    kept: FxHashMap<usize, Arc<Slot>>,
}

struct Local {
    name: &'static str,
    screen: Box<dyn LocalScreen>,
    own: Own,
    has_started: bool,
}

impl Local {
    fn blocks(&self, what: Blocks) -> bool {
        self.screen.is_open() && self.screen.blocks().contains(what)
    }
}

/// The parts of the engine that a [`LocalContext`] borrows.
pub(crate) struct Surroundings<'a> {
    pub game: &'a Services,
    pub commands: &'a CommandList,
    pub composer: &'a mut Composer,
    pub output: &'a mut Output,
    pub replaying: bool,
    pub timeline: Option<crate::Timeline>,
}

impl Locals {
    pub fn new(assets: Assets, app: App) -> Self {
        let (screens, replies, costs, frame_time, input, taken, kept) = Default::default();
        Self {
            screens,
            window: Window::new(String::new()),
            common: Common::new(app),
            requests: Requests::new(),
            replies,
            costs,
            frame_time,
            input,
            focused: true,
            taken,
            blocked: false,
            pointer_owed: false,
            assets,
            kept,
        }
    }

    pub fn add<S: LocalScreen>(&mut self, screen: S) {
        let (name, own) = (short_name::<S>(), Own::new(self.screens.len()));
        self.screens.push(Local { name, screen: Box::new(screen), own, has_started: false });
    }

    pub fn get<S: LocalScreen>(&self) -> Option<&S> {
        self.screens.iter().find_map(|it| (&*it.screen as &dyn Any).downcast_ref())
    }

    pub fn get_mut<S: LocalScreen>(&mut self) -> Option<&mut S> {
        self.screens.iter_mut().find_map(|it| (&mut *it.screen as &mut dyn Any).downcast_mut())
    }

    /// Returns whether there were others.
    pub fn keep_only_top(&mut self) -> bool {
        self.screens.drain(..self.screens.len().saturating_sub(1)).count() > 0
    }

    pub fn is_empty(&self) -> bool {
        self.screens.is_empty()
    }

    /// Those that are open, from the bottom up.
    pub fn open(&self) -> impl Iterator<Item = OpenScreen<'_>> {
        let lowest = self.lowest_shown();
        let open = self.screens.iter().enumerate().filter(|(_, it)| it.screen.is_open());
        open.map(move |(index, Local { name, screen, own, .. })| OpenScreen {
            id: own.id,
            name,
            scene: &own.scene,
            state: &own.state,
            frozen: false,
            shown: index >= lowest,
            parked: false,
            blocks: screen.blocks(),
            value: name,
        })
    }

    fn lowest_shown(&self) -> usize {
        self.screens.iter().rposition(|it| it.blocks(Blocks::DRAW)).unwrap_or(0)
    }

    pub fn block(&self, what: Blocks) -> bool {
        self.screens.iter().any(|it| it.blocks(what))
    }

    /// Offers `event` to the screens, and adds to `passed` what the game is to be told.
    pub fn sift(
        &mut self,
        around: &mut Surroundings,
        event: Event,
        passed: &mut Vec<Event>,
    ) -> Result {
        let owned = event.edge().is_some_and(|(button, _)| self.taken.contains(&button));
        let mut stopped = self.block(Blocks::INPUT);
        let told = self.input.events().len();
        self.input.digest(&event, self.focused);
        if let Event::Focus(focused) = event {
            self.focused = focused;
        }
        for index in told..self.input.events().len() {
            let implied = self.input.events()[index].clone();
            let took = self.offer(around, &implied)?;
            match implied.edge() {
                Some((button, Edge::Down)) if took => self.taken.push(button),
                Some((button, Edge::Up)) => self.taken.retain(|&taken| taken != button),
                _ => {}
            }
            stopped |= took;
        }
        let passes = !owned && (!stopped || event.is_broadcast() || event.is_release());
        match event {
            Event::PointerMoved(_) => self.pointer_owed = !passes,
            Event::MouseDown(_) | Event::Wheel(_) if passes && self.pointer_owed => {
                self.pointer_owed = false;
                passed.push(Event::PointerMoved(self.input.pointer()));
            }
            _ => {}
        }
        if passes {
            event.add_to(passed);
        }
        passed.append(&mut self.requests.events);
        self.release_if_blocked(passed);
        Ok(())
    }

    /// Ends a frame. With `wait`, the assets that were asked for are there when it returns.
    pub fn update(
        &mut self,
        around: &mut Surroundings,
        wait: bool,
        passed: &mut Vec<Event>,
    ) -> Result {
        let requests = &mut self.requests;
        (self.window.caret, requests.free_cursor, requests.clock) = Default::default();
        self.window.announcements.age(self.frame_time.as_secs_f32());
        self.common.begin_frame(self.frame_time);
        for index in (0..self.screens.len()).rev() {
            self.call(around, index, "update", |screen, cx| {
                cx.scene.begin_tick();
                cx.events.begin_step(if screen.is_open() { cx.steps() } else { 1 });
                screen.update(cx)?;
                if screen.is_open() {
                    cx.run_systems()?;
                    cx.settle_systems()?;
                    screen.settle(cx)?;
                    cx.settle_systems()?;
                    cx.scene.refresh();
                }
                Ok(())
            })?;
        }
        passed.append(&mut self.requests.events);
        self.release_if_blocked(passed);
        self.requests.free_cursor |= self.blocked;
        self.input.begin_tick(false);
        self.input.age(self.frame_time.as_secs_f32());
        self.replies.clear();
        self.costs.clear();

        let assets = &mut self.assets;
        self.kept.extend(assets.to_keep.drain(..).map(|slot| (Arc::as_ptr(&slot).addr(), slot)));
        assets.unused().iter().for_each(|news| assets.announce(news));
        assets.news(wait).iter().for_each(|news| assets.announce(news));
        assets.newly_read.clear();
        Ok(())
    }

    pub fn draw<'a>(&'a self, canvas: &mut Canvas<'a>, views: &mut [Box<dyn View>]) -> Result {
        let (resources, metrics, alpha) = (canvas.resources, canvas.metrics, canvas.scene.alpha());
        let shown = self.screens[self.lowest_shown()..].iter().filter(|it| it.screen.is_open());
        for Local { name, screen, own, .. } in shown {
            (canvas.scene, canvas.state) = (own.scene.interpolated(1.0), &own.state);
            let drawn = guard(|| {
                if !own.scene.is_empty() {
                    canvas.resources =
                        if screen.looks_like_game() { resources } else { &own.state };
                    views.iter_mut().for_each(|view| view.draw(canvas));
                    canvas.resources = resources;
                }
                // The hook may draw on what is in the game, and so needs the game's moment.
                canvas.scene = own.scene.interpolated(alpha);
                screen.draw(canvas);
                Ok(())
            });
            drawn.map_err(|error| error.context(format_args!("screen {name}, in draw")))?;
            (canvas.resources, canvas.metrics) = (resources, metrics);
            canvas.depth += 1;
        }
        Ok(())
    }

    /// Returns whether a screen took it.
    fn offer(&mut self, around: &mut Surroundings, event: &Event) -> Result<bool> {
        let unstoppable = event.is_broadcast() || event.is_release();
        for index in (0..self.screens.len()).rev() {
            let blocks = self.screens[index].blocks(Blocks::INPUT);
            let took = self.call(around, index, "event", |screen, cx| {
                let mut flow = screen.event(cx, event)?;
                // Widgets that were closed with a key held must hear of its release.
                if !cx.has_offered && (unstoppable || flow == Flow::Pass && screen.is_open()) {
                    flow = cx.offer(event)?;
                } else if screen.is_open()
                    && !matches!(event, Event::PointerMoved(_) | Event::MouseMotion(_))
                {
                    // The next event may come in the same frame.
                    cx.settle_systems()?;
                }
                cx.scene.refresh();
                Ok(flow == Flow::Stop || blocks)
            })?;
            if took && !unstoppable {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// If input has just become blocked, lets go of all that the game holds.
    fn release_if_blocked(&mut self, passed: &mut Vec<Event>) {
        let blocked = self.block(Blocks::INPUT);
        if !std::mem::replace(&mut self.blocked, blocked) && blocked {
            self.input.take_over(&mut self.taken, passed);
        }
    }

    fn call<T>(
        &mut self,
        around: &mut Surroundings,
        index: usize,
        hook: &str,
        call: impl FnOnce(&mut dyn LocalScreen, &mut LocalContext<'_>) -> Result<T>,
    ) -> Result<T> {
        let metrics = around.output.metrics().filter(|metrics| metrics.size.min_element() > 0);
        let metrics = metrics.unwrap_or(around.game.window.metrics);
        self.window.resume(metrics, self.focused);
        let Local { name, screen, own, has_started } = &mut self.screens[index];
        let cx = &mut LocalContext {
            game: around.game,
            scene: &mut own.scene,
            state: &mut own.state,
            events: &mut own.events,
            window: &mut self.window,
            input: &self.input,
            assets: &mut self.assets,
            metrics,
            frame_time: self.frame_time,
            replies: &self.replies,
            costs: &self.costs,
            timeline: around.timeline,
            systems: &mut own.systems,
            has_systems: own.has_systems,
            common: &mut self.common,
            looks_like_game: screen.looks_like_game(),
            has_offered: false,
            replaying: around.replaying,
            commands: around.commands,
            requests: &mut self.requests,
            composer: around.composer,
            output: around.output,
        };
        let failed =
            |error: crate::Error, hook| error.context(format_args!("screen {name}, in {hook}"));
        if !std::mem::replace(has_started, true) {
            let started = guard(|| {
                let mut systems = Systems(Vec::new());
                screen.systems(&mut systems);
                cx.has_systems = !systems.0.is_empty();
                cx.game.modules.list_systems(&mut systems);
                *cx.systems = systems.0;
                screen.init(cx)
            });
            own.has_systems = cx.has_systems;
            started.map_err(|error| failed(error, "init"))?;
        }
        guard(|| call(&mut **screen, cx)).map_err(|error| failed(error, hook))
    }
}
