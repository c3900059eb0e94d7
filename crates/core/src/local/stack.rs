//! The engine's local screens, and the sieve that they make for input on its way to the journal.

use super::context::Requests;
use super::{LocalContext, LocalScreen};
use crate::assets::Slot;
use crate::commands::{CommandList, Reply};
use crate::engine::{Composer, Output};
use crate::error::{guard, short_name};
use crate::input::{Button, Edge};
use crate::{Assets, Blocks, Canvas, Cost, Event, Flow, Input, Result, Services};
use rustc_hash::FxHashMap;
use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

pub(crate) struct Locals {
    /// From the bottom up.
    screens: Vec<(&'static str, Box<dyn LocalScreen>)>,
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
    pub fn new(assets: Assets) -> Self {
        let (screens, replies, costs, frame_time, input, taken, kept) = Default::default();
        Self {
            screens,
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
        self.screens.push((short_name::<S>(), Box::new(screen)));
    }

    pub fn get<S: LocalScreen>(&self) -> Option<&S> {
        self.screens.iter().find_map(|(_, screen)| (&**screen as &dyn Any).downcast_ref())
    }

    pub fn is_empty(&self) -> bool {
        self.screens.is_empty()
    }

    /// The names of those that are open, from the bottom up, and what each blocks.
    pub fn open(&self) -> impl Iterator<Item = (&'static str, Blocks)> {
        let open = self.screens.iter().filter(|(_, screen)| screen.is_open());
        open.map(|(name, screen)| (*name, screen.blocks()))
    }

    pub fn block(&self, what: Blocks) -> bool {
        self.open().any(|(_, blocks)| blocks.contains(what))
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
        (requests.caret, requests.free_cursor, requests.clock) = Default::default();
        for index in (0..self.screens.len()).rev() {
            self.call(around, index, "update", |screen, cx| screen.update(cx))?;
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

    pub fn draw(&self, canvas: &mut Canvas<'_>) -> Result {
        let (resources, scene, metrics) = (canvas.resources, canvas.scene, canvas.metrics);
        let hides =
            |screen: &dyn LocalScreen| screen.is_open() && screen.blocks().contains(Blocks::DRAW);
        let lowest = self.screens.iter().rposition(|(_, screen)| hides(&**screen)).unwrap_or(0);
        for (name, screen) in self.screens[lowest..].iter().filter(|(_, screen)| screen.is_open()) {
            let drawn = guard(|| {
                screen.draw(canvas);
                Ok(())
            });
            drawn.map_err(|error| error.context(format_args!("screen {name}, in draw")))?;
            (canvas.resources, canvas.scene, canvas.metrics) = (resources, scene, metrics);
            canvas.depth += 1;
        }
        Ok(())
    }

    /// Returns whether a screen took it.
    fn offer(&mut self, around: &mut Surroundings, event: &Event) -> Result<bool> {
        let unstoppable = event.is_broadcast() || event.is_release();
        for index in (0..self.screens.len()).rev() {
            let took = self.call(around, index, "event", |screen, cx| {
                let blocks = screen.is_open() && screen.blocks().contains(Blocks::INPUT);
                Ok(screen.event(cx, event)? == Flow::Stop || blocks)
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
        let cx = &mut LocalContext {
            game: around.game,
            input: &self.input,
            assets: &mut self.assets,
            metrics: metrics.unwrap_or(around.game.window.metrics),
            frame_time: self.frame_time,
            replies: &self.replies,
            costs: &self.costs,
            timeline: around.timeline,
            replaying: around.replaying,
            commands: around.commands,
            requests: &mut self.requests,
            composer: around.composer,
            output: around.output,
        };
        let (name, screen) = &mut self.screens[index];
        guard(|| call(&mut **screen, cx))
            .map_err(|error| error.context(format_args!("screen {name}, in {hook}")))
    }
}
