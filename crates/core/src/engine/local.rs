//! Where the simulation meets the local screens: the way to the journal, pauses, and commands.

use super::Engine;
use crate::commands::{LONGEST_LINE, Reply};
use crate::error::guard;
use crate::journal::Record;
use crate::local::{Locals, Surroundings};
use crate::{Blocks, Error, ErrorKind, Event, LocalScreen, Result, Services};
use std::time::Duration;

impl Engine {
    /// Adds a local screen, over those so far.
    pub fn add_local(&mut self, screen: impl LocalScreen) {
        self.locals.add(screen);
    }

    /// The local screen of type `S`.
    pub fn local<S: LocalScreen>(&self) -> Option<&S> {
        self.locals.get()
    }

    /// As [`local`](Self::local), to change.
    pub fn local_mut<S: LocalScreen>(&mut self) -> Option<&mut S> {
        self.locals.get_mut()
    }

    /// Every screen that is open: the game's from the bottom up, its parked ones, and then the local ones.
    pub fn open_screens(&self) -> impl Iterator<Item = crate::OpenScreen<'_>> {
        self.services.screens.iter().chain(self.locals.open())
    }

    /// Adds a command, which a local screen or a script can run between ticks. `function` is given the
    /// words after `name`. It runs again in a replay, so it is bound by the rules for a system. An error
    /// is only its answer, but a panic ends the game.
    ///
    /// # Panics
    /// If `name` is not one word, or is taken. `set`, `edit` and `restart-screen` are.
    pub fn add_command(
        &mut self,
        name: &str,
        help: &str,
        function: impl Fn(&mut Services, &[&str]) -> Result<String> + 'static,
    ) {
        self.commands.add(name, help, Box::new(function));
    }

    /// Runs the command `line` before the next tick, as a console would. Its reply is logged.
    pub fn command(&mut self, line: &str) {
        self.locals.requests.commands.push_back(line.to_owned());
    }

    /// Moves the inbox, less what the local screens take, to the events that wait for a tick.
    pub(super) fn sift_inbox(&mut self) -> Result {
        if self.locals.is_empty() || self.services.inbox.is_empty() {
            self.services.inbox.drain(..).for_each(|event| event.add_to(&mut self.passed));
            return Ok(());
        }
        let mut inbox = std::mem::take(&mut self.services.inbox);
        let result = self.with_locals(|locals, around, passed| {
            inbox.drain(..).try_for_each(|event| locals.sift(around, event, passed))
        });
        self.services.inbox = inbox;
        result
    }

    pub(super) fn is_paused(&self) -> bool {
        self.locals.block(Blocks::UPDATE) && !self.driving.leads
    }

    /// The tick that a script has reached. Its time goes on during a pause, so that it can end one.
    pub(super) fn script_tick(&self) -> u64 {
        let tick = self.services.time.run_tick();
        if self.journal.player.is_sealed(tick) {
            tick
        } else {
            tick.saturating_add_signed(self.journal.script_lead)
        }
    }

    /// A script stands for the devices, so its events come before any others in the inbox.
    pub(super) fn read_script(&mut self) {
        let (tick, mut count) = (self.script_tick(), 0);
        while let Some(record) = self.journal.player.next_input(tick) {
            if let Record::Event(event) = record {
                self.output.follow(&event);
                self.services.inbox.insert(count, event);
                count += 1;
            } else {
                self.journal.arrivals.push(record);
            }
        }
    }

    /// Runs the next command that is due, and returns whether there was one.
    pub(super) fn obey(&mut self) -> Result<bool> {
        let recorded = match self.journal.player.next_command(self.script_tick()) {
            Some(Record::Command(line)) => Some(line),
            Some(Record::Online(meeting)) => {
                return self.open_meeting(*meeting, true).map(|()| true);
            }
            Some(Record::Suspend) => return self.suspend_screens().map(|()| true),
            Some(_) => {
                self.close_meeting();
                return Ok(true);
            }
            None => None,
        };
        let refused =
            recorded.is_none() && self.journal.player.is_sealed(self.services.time.run_tick());
        let Some(line) = recorded.or_else(|| self.locals.requests.commands.pop_front()) else {
            return Ok(false);
        };
        let result = if refused {
            Err(Error::new("the game cannot be changed while a replay plays"))
        } else if self.driving.leads {
            Err(Error::new("the game cannot be changed while it is online"))
        } else if line.len() > LONGEST_LINE {
            Err(Error::new(format_args!("a command is limited to {LONGEST_LINE} bytes")))
        } else {
            self.disturb();
            self.journal.add_command(&Record::Command(line.clone()));
            guard(|| self.commands.run(&mut self.services, &line))
        };
        let shown = footlight_formats::text::excerpt(&line);
        match &result {
            Err(error) if error.kind() == ErrorKind::Panicked => {
                return Err(error.clone().context(format_args!("command `{shown}`")));
            }
            Err(error) => log::warn!(target: "footlight::reply", "`{shown}`: {error}"),
            Ok(text) if text.is_empty() => {}
            Ok(text) => log::info!(target: "footlight::reply", "`{shown}`: {text}"),
        }
        if !self.locals.is_empty() {
            self.locals.replies.push(Reply { line, result });
        }
        Ok(true)
    }

    pub(super) fn suspend_screens(&mut self) -> Result {
        self.disturb();
        self.journal.add_command(&Record::Suspend);
        (0..self.services.screens.stack.len()).rev().try_for_each(|index| {
            self.services.with_screen(index, |body, services| {
                body.call(services, "suspend", |screen, cx| screen.suspend(cx))
            })
        })
    }

    pub(super) fn update_locals(&mut self, elapsed: Duration) -> Result {
        if self.locals.is_empty() {
            return Ok(());
        }
        self.locals.frame_time = elapsed;
        std::mem::swap(&mut self.locals.costs, self.services.profiler.costs.get_mut());
        let wait = self.pace.wait_for_assets;
        self.with_locals(|locals, around, passed| locals.update(around, wait, passed))?;
        let Services { screens, profiler, .. } = &mut self.services;
        screens.local.clear();
        screens.local.extend(self.locals.open().map(|screen| (screen.name, screen.blocks)));
        let (requests, window) = (&self.locals.requests, &mut self.locals.window);
        self.output.copied = window.copied.take().or(self.output.copied.take());
        (self.output.caret, self.output.free_cursor) = (window.caret, requests.free_cursor);
        profiler.clock = requests.clock;
        Ok(())
    }

    fn with_locals(
        &mut self,
        call: impl FnOnce(&mut Locals, &mut Surroundings<'_>, &mut Vec<Event>) -> Result,
    ) -> Result {
        self.services.screens.refresh();
        let around = &mut Surroundings {
            timeline: self.timeline(),
            game: &self.services,
            commands: &self.commands,
            composer: &mut self.composer,
            output: &mut self.output,
            replaying: self.journal.player.is_sealed(self.services.time.run_tick()),
        };
        call(&mut self.locals, around, &mut self.passed)
    }
}

/// Keeps what waits for a paused game from piling up: motion and repeats go, and of a run of moves or
/// of one axis's values, only the last stays.
pub(super) fn thin_out(events: &mut Vec<Event>) {
    events.retain(|event| !matches!(event, Event::MouseMotion(_) | Event::KeyRepeat(_)));
    std::mem::take(events).into_iter().for_each(|event| event.add_to(events));
    for index in (0..events.len()).rev() {
        if let Event::PadAxis(pad, axis, _) = events[index]
            && events[index + 1..]
                .iter()
                .any(|later| matches!(*later, Event::PadAxis(p, a, _) if (p, a) == (pad, axis)))
        {
            events.remove(index);
        }
    }
}
