//! Makes the queued changes to the stack, between ticks, and calls the hooks that they cause.

use super::body::{AnyScreen, Body};
use super::stack::Place;
use super::{Blocks, Paused};
use crate::error::guard;
use crate::{Error, ErrorKind, LoadedGame, Result, Services};
use footlight_describe::Stored;
use std::any::TypeId;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

/// Screens on the stack.
const MOST_SCREENS: usize = 1024;
/// Changes between two ticks. Hooks that keep undoing each other would otherwise hang the game.
const MOST_CHANGES: usize = 10_000;

#[derive(Clone)]
pub(super) struct Change {
    pub from: Option<u32>,
    pub action: Action,
    /// Its screen had asked for a capture of the game first.
    pub follows_capture: bool,
}

#[derive(Clone)]
pub(super) enum Action {
    Push(Rc<dyn AnyScreen>),
    Pop(Option<Arc<dyn Stored>>),
    Replace(Rc<dyn AnyScreen>),
    PopTo(TypeId, &'static str),
    GoTo(Rc<dyn AnyScreen>),
    Restart,
    Park(String),
    Unpark(String),
    Discard(String),
    Load(Rc<LoadedGame>),
    Rehearse(super::rehearsal::Unfinished),
}

#[derive(Clone)]
pub(super) struct Starting {
    body: Box<Body>,
    /// The same screen before a restart.
    before: Option<Box<Body>>,
}

impl Services {
    /// Works until the stack is at rest, and returns true. It returns false, to be called again, if
    /// an asset that is needed is still loading after `patience`.
    pub(crate) fn settle(&mut self, patience: Option<Duration>) -> Result<bool> {
        loop {
            self.commit();
            self.sync_modules()?;
            if !self.assets.deliver_urgent(patience) {
                return Ok(false);
            }
            self.screens.churn += 1;
            if self.screens.churn > MOST_CHANGES {
                return Err(Error::new(format_args!(
                    "the screens changed {MOST_CHANGES} times between two ticks; a hook keeps undoing another"
                )));
            }
            if let Some(starting) = self.screens.starting.take() {
                self.start(starting)?;
            } else if let Some(change) = self.screens.changes.pop_front() {
                self.change(change)?;
            } else if let Some(body) = self.screens.closed.pop_front() {
                self.clean_up(body)?;
            } else if !self.pause_or_resume()? && !self.settle_systems()? {
                (self.screens.churn, self.before_closing) = (0, None);
                self.take_captures();
                return Ok(true);
            }
        }
    }

    /// Cleans up every screen, even if some fail to, and returns the first failure.
    pub(crate) fn close_all_screens(&mut self) -> Result {
        let screens = &mut self.screens;
        let restarting = screens.starting.take().and_then(|starting| starting.before);
        screens.closed.extend(restarting);
        let parked = std::mem::take(&mut screens.parked).into_values().flatten();
        screens.stack.splice(0..0, parked);
        self.close_from(0, None);
        let mut result = Ok(());
        while let Some(body) = self.screens.closed.pop_front() {
            result = result.and(self.last_call(|services| services.clean_up(body)));
        }
        self.screens.changes.clear();
        result
    }

    /// Runs a hook whose failure does not keep the next from being run. After a panic, nothing is saved.
    pub(crate) fn last_call(&mut self, hook: impl FnOnce(&mut Self) -> Result) -> Result {
        self.commit();
        let result = guard(|| hook(self));
        if result.as_ref().is_err_and(|error| error.kind() == ErrorKind::Panicked) {
            self.interrupt(ErrorKind::Panicked);
        }
        result
    }

    /// Runs `call` on the screen at `index`, which is out of the stack meanwhile.
    pub(crate) fn with_screen<T: Default>(
        &mut self,
        index: usize,
        call: impl FnOnce(&mut Body, &mut Self) -> Result<T>,
    ) -> Result<T> {
        let Some(mut body) = self.screens.stack[index].body.take() else { return Ok(T::default()) };
        let result = call(&mut body, self);
        self.screens.stack[index].body = Some(body);
        result
    }

    fn change(&mut self, Change { from, action, follows_capture }: Change) -> Result {
        let closes = !matches!(
            action,
            Action::Push(_) | Action::Unpark(_) | Action::Discard(_) | Action::Rehearse(_)
        );
        if follows_capture && closes || matches!(action, Action::Load(_)) {
            self.take_captures();
        }
        let asker = self.screens.stack.iter().position(|place| Some(place.id) == from);
        let active = asker.unwrap_or(self.screens.stack.len().saturating_sub(1));
        self.capture_before_closing(match &action {
            Action::Pop(_) | Action::Replace(_) => active,
            Action::GoTo(_) | Action::Load(_) => 0,
            Action::PopTo(kind, _) => self
                .screens
                .stack
                .iter()
                .rposition(|it| it.kind == *kind)
                .map_or(usize::MAX, |it| it + 1),
            _ => usize::MAX,
        });
        let screens = &mut self.screens;
        let opener = screens.stack.get(active).and_then(|place| place.body.as_ref()?.opener);
        // Two hazards on one tick may each ask for this. The second would hit the new screen.
        let renews = |action: &Action| matches!(action, Action::Restart | Action::Replace(_));
        if from.is_some() && renews(&action) {
            screens.changes.retain(|later| later.from != from || !renews(&later.action));
        }
        match action {
            Action::Push(screen) => {
                let opener = screens.stack.get(active).map(|place| place.id);
                self.open(screen, opener, None)?;
            }
            Action::Pop(answer) => {
                if let Some((to, answer)) = opener.zip(answer) {
                    screens.leave_answer(to, answer);
                }
                self.close_from(active, from);
            }
            Action::Replace(screen) => {
                self.close_from(active, from);
                self.open(screen, opener, None)?;
            }
            Action::PopTo(kind, name) => {
                match screens.stack.iter().rposition(|place| place.kind == kind) {
                    Some(index) => self.close_from(index + 1, from),
                    None => log::warn!("cannot pop back to {name}, which is not on the stack"),
                }
            }
            Action::GoTo(screen) => {
                self.close_from(0, from);
                self.open(screen, None, None)?;
            }
            Action::Restart => {
                self.close_from(active + 1, from);
                if let Some(before) = self.screens.stack.pop().and_then(|place| place.body) {
                    self.drop_changes_of(before.id, from);
                    self.screens.answers.retain(|(to, _)| *to != before.id);
                    self.open(before.pristine.duplicate(), opener, Some(before))?;
                }
            }
            Action::Park(name) => self.park(name, active, from)?,
            Action::Unpark(name) => match screens.parked.remove(&name) {
                Some(places) => screens.stack.extend(places),
                None => log::warn!("cannot unpark `{name}`: nothing is parked under that name"),
            },
            Action::Discard(name) => self.discard(&name),
            Action::Load(game) => self.load(&game)?,
            Action::Rehearse(nodes) if asker.is_some() => self.rehearse(active, nodes)?,
            Action::Rehearse(_) => {}
        }
        Ok(())
    }

    fn open(
        &mut self,
        screen: Rc<dyn AnyScreen>,
        opener: Option<u32>,
        before: Option<Box<Body>>,
    ) -> Result {
        self.screens.opened += 1;
        let body = match self.screens.stack.len() {
            MOST_SCREENS.. => Err(Error::new(format_args!(
                "cannot open {}: the stack is limited to {MOST_SCREENS} screens",
                screen.name()
            ))),
            _ => Body::new(self.screens.opened, opener, screen, &self.modules),
        };
        match body {
            Ok(mut body) => {
                Rc::make_mut(&mut body.group).request(&mut self.assets, true);
                self.screens.starting = Some(Starting { body: Box::new(body), before });
                Ok(())
            }
            Err(error) => {
                self.screens.closed.extend(before);
                Err(error)
            }
        }
    }

    fn start(&mut self, Starting { mut body, before }: Starting) -> Result {
        body.input.follow(&self.input, false);
        // The old scene lives on until the new one is built, so that no asset is dropped between.
        let (before, _old_scene) = before
            .map(|old| {
                body.kept = old.kept;
                (old.screen as _, (old.scene, old.state))
            })
            .unzip();
        let name = if before.is_some() { "reinit" } else { "init" };
        self.screens.stack.push(Place::new(body));

        // What `init` asks for comes before the rest, so that a level's HUD is right above it.
        let rest = std::mem::take(&mut self.screens.changes);
        let top = self.screens.stack.len() - 1;
        let result = self.with_screen(top, |body, services| {
            body.call(services, name, |screen, cx| screen.start(cx, before))
        });
        self.screens.changes.extend(rest);
        result
    }

    /// Closes the screens from `index` up, at the request of `asker`.
    fn close_from(&mut self, index: usize, asker: Option<u32>) {
        while self.screens.stack.len() > index {
            if let Some(body) = self.screens.stack.pop().and_then(|place| place.body) {
                self.drop_changes_of(body.id, asker);
                self.screens.closed.push_back(body);
            }
        }
    }

    fn drop_changes_of(&mut self, closed: u32, asker: Option<u32>) {
        if asker != Some(closed) {
            self.screens.changes.retain(|change| change.from != Some(closed));
        }
    }

    fn clean_up(&mut self, mut body: Box<Body>) -> Result {
        let (id, earlier) = (body.id, std::mem::take(&mut self.screens.captures));
        let result = body.call(self, "cleanup", |screen, cx| screen.cleanup(cx));
        self.before_closing.clone().inspect(|taken| self.give_captures(taken));
        self.screens.captures.splice(..0, earlier);
        self.screens.answers.retain(|(to, _)| *to != id);
        result
    }

    fn park(&mut self, name: String, active: usize, asker: Option<u32>) -> Result {
        self.discard(&name);
        for index in (active..self.screens.stack.len()).rev() {
            self.with_screen(index, |body, services| {
                body.moving = false;
                body.input.begin_tick(std::mem::replace(&mut body.asleep, true));
                body.input.follow(&services.input, false);
                body.release_all(services)
            })?;
            self.set_paused(index, Some(Paused::Parked))?;
            self.drop_changes_of(self.screens.stack[index].id, asker);
        }
        let places = self.screens.stack.split_off(active);
        self.screens.parked.extend((!places.is_empty()).then_some((name, places)));
        Ok(())
    }

    fn discard(&mut self, name: &str) {
        let places = self.screens.parked.remove(name).unwrap_or_default();
        self.screens.closed.extend(places.into_iter().rev().filter_map(|place| place.body));
    }

    /// Settles the systems of the lowest screen that needs it, and returns whether there was one.
    fn settle_systems(&mut self) -> Result<bool> {
        let unsettled = |place: &Place| place.body.as_ref().is_some_and(|body| body.unsettled);
        let Some(index) = self.screens.stack.iter().position(unsettled) else { return Ok(false) };
        self.with_screen(index, |body, services| body.settle(services).map(|()| true))
    }

    /// Tells the highest screen whose being paused has changed, and returns whether there was one.
    fn pause_or_resume(&mut self) -> Result<bool> {
        let mut above = Blocks::NONE;
        for index in (0..self.screens.stack.len()).rev() {
            let unfocused =
                (self.window.blurred || !self.window.is_focused()).then_some(Paused::Unfocused);
            if self.set_paused(
                index,
                (above != Blocks::NONE).then_some(Paused::Covered).or(unfocused),
            )? {
                return Ok(true);
            }
            let place = &mut self.screens.stack[index];
            if let Some(body) = &place.body {
                place.blocks = guard(|| Ok(body.screen.blocks()))
                    .map_err(|error| error.context(place.name))?;
            }
            above = above | place.blocks;
        }
        // If the focus is back already, they are resumed on the next round.
        Ok(std::mem::take(&mut self.window.blurred))
    }

    fn set_paused(&mut self, index: usize, cause: Option<Paused>) -> Result<bool> {
        self.with_screen(index, |body, services| {
            if std::mem::replace(&mut body.paused, cause.is_some()) == cause.is_some() {
                return Ok(false);
            }
            let name = if cause.is_some() { "pause" } else { "resume" };
            body.call(services, name, |screen, cx| screen.set_paused(cx, cause)).map(|()| true)
        })
    }
}
