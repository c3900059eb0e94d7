//! One tick: the journal's input, the screens' events, the modules, the updates, and then the
//! changes that all those asked for.

use super::snapshot::Step;
use super::{Engine, PATIENCE, Phase};
use crate::error::guard;
use crate::input::Actions;
use crate::journal::Record;
use crate::{Blocks, Event, Flow, Result, Secrecy, Services};
use std::sync::Arc;

impl Engine {
    pub(super) fn tick(&mut self) -> Result {
        self.prepare_tick();
        let arrivals = self.take_input();
        self.advance(arrivals)?;
        self.settle()
    }

    /// Lets the history and the checker keep the state that a new tick starts from.
    pub(super) fn prepare_tick(&mut self) {
        self.apply_settings();
        self.extend_history();
        self.prepare_check();
    }

    /// Journals `arrivals` and the events that were gathered, and runs a tick on them up to its settling.
    pub(super) fn advance(&mut self, arrivals: Vec<Record>) -> Result {
        let (tick, services) = (self.services.time.run_tick(), &mut self.services);
        services.rerun = services.data.outbox.is_silent || tick < self.rewind.furthest;
        services.input.begin_tick(false);
        services.input.age(services.time.dt);
        arrivals.iter().for_each(|news| services.assets.announce(news));
        let waits = self.pace.is_headless || self.pace.wait_for_assets && !self.driving.leads;
        services.data.begin_tick(tick, &arrivals, waits);
        self.journal.begin_tick(&arrivals);
        if !self.journal.muted && (self.rewind.history.is_on() || self.rewind.checker.is_some()) {
            let events = self.events.clone();
            self.rewind.step = Some(Step { tick, arrivals, events, after: self.journal.mark });
        }
        self.live.moment.note_input(tick, &self.events);
        services.rumble.tick(services.time.dt);
        services.window.announcements.age(services.time.dt);
        self.offer_events()?;
        let services = &mut self.services;
        self.journal.note_files(services);
        services.each_module(|module, services| module.tick(services))?;
        for index in (0..services.screens.stack.len()).rev() {
            services.with_screen(index, |body, services| {
                body.input.catch_up(&services.input);
                if body.moving { body.update(services) } else { Ok(()) }
            })?;
        }
        services.time.tick += 1;
        services.commit();
        self.mid_tick = true;
        self.take_pictures();
        self.phase = Phase::Settling;
        Ok(())
    }

    /// Journals the tick's events and offers them to the screens. The journal comes first, so that it has
    /// what kills the process, unless only the screens can tell whether the events are a secret.
    fn offer_events(&mut self) -> Result {
        let Self { services, journal, events, .. } = self;
        let (is_typing, before) =
            (services.window.caret.take().is_some(), services.window.secrecy.take());
        services.window.captured = false;
        if before.is_none() {
            journal.add_events(events, is_typing, None);
        }
        let result = guard(|| {
            (0..services.screens.stack.len())
                .try_for_each(|index| services.prepare_screen(index))?;
            events.iter().try_for_each(|event| services.offer(event))
        });
        if before.is_some() {
            let cut_short = result.is_err().then_some(Secrecy::Typed);
            journal.add_events(
                events,
                is_typing,
                before.max(services.window.secrecy).max(cut_short),
            );
        }
        events.clear();
        result
    }

    /// Goes from settling to ready or over, unless an asset is still to come.
    pub(super) fn settle(&mut self) -> Result {
        while self.phase == Phase::Settling && self.come_to_rest()? {
            if let Some(step) = self.rewind.step.take() {
                let step = Step { after: self.journal.here(), ..step };
                self.check_tick(&step)?;
                self.log_step(step);
            }
            self.turn_lap();
            let services = &self.services;
            let (tick, ended) = (
                services.time.run_tick(),
                services.app.exit_code.is_some() || services.screens.is_empty(),
            );
            if ended && !self.journal.interrupted {
                self.journal.player.check_end(tick)?;
            }
            if ended || !self.obey()? {
                self.phase = match ended || self.is_at_limit() {
                    true if self.driving.leads => Phase::Ending,
                    true => Phase::Over,
                    false => Phase::Ready,
                };
                self.note_good();
            }
        }
        Ok(())
    }

    /// Makes the changes that a tick or a command asked for, and returns whether all are made.
    pub(super) fn come_to_rest(&mut self) -> Result<bool> {
        self.apply_settings();
        let services = &mut self.services;
        if services.app.exit_code.is_none() {
            self.composer.start_transition(services, false)?;
            let waits = self.pace.wait_for_assets || services.data.outbox.is_silent;
            let settled = services.settle((!waits).then_some(PATIENCE));
            self.journal.note_files(services);
            self.composer.start_transition(services, true)?;
            if !settled? {
                return Ok(false);
            }
            self.journal.check_state(services)?;
        }
        if std::mem::take(&mut self.mid_tick) {
            services.each_module(|module, services| module.after_tick(services))?;
            services.rerun = false;
            services.take_captures();
        }
        services.commit();
        Ok(true)
    }

    pub(super) fn apply_settings(&mut self) {
        let Services { settings, input, .. } = &mut self.services;
        if self.settings_revision.replace(settings.revision) != Some(settings.revision) {
            let actions = Arc::new(Actions::read(settings));
            self.locals.input.set_actions(Arc::clone(&actions));
            input.set_actions(actions);
            self.output.configure(settings.window());
        }
    }

    /// Gathers this tick's events, and returns its news of assets and files.
    fn take_input(&mut self) -> Vec<Record> {
        let (services, journal) = (&mut self.services, &mut self.journal);
        let tick = services.time.run_tick();
        if let Some(events) = self.live.moment.input_of(tick) {
            self.events.extend_from_slice(events);
            self.passed.retain(|event| *event == Event::CloseRequested);
            return services.assets.news(true);
        }
        let mut arrivals = std::mem::take(&mut journal.arrivals);
        if journal.player.sealed_ticks == Some(tick) && self.output.has_window() {
            // The player takes over from a replay, in the real window and with nothing held.
            self.events.extend([Event::Focus(false), Event::Focus(true)]);
            self.events.extend(
                self.output
                    .metrics()
                    .iter()
                    .flat_map(|m| [Event::Resized(m.size), Event::Rescaled(m.scale)]),
            );
            self.events.retain(Event::is_valid);
        }
        while let Some(record) = journal.player.next_input(tick) {
            match record {
                Record::Event(event) => {
                    self.output.follow(&event);
                    self.events.push(event);
                }
                news => arrivals.push(news),
            }
        }
        if journal.player.is_sealed(tick) {
            if self.passed.drain(..).any(|event| event == Event::CloseRequested) {
                journal.interrupted = true;
                services.app.quit(0);
            }
        } else {
            self.events.append(&mut self.passed);
            arrivals.extend(services.assets.unused());
            arrivals.extend(services.assets.news(self.pace.wait_for_assets));
            arrivals.extend(services.data.news(services.time.rate()));
        }
        arrivals
    }
}

impl Services {
    /// Starts the tick for the screen at `index`. If input no longer reaches it, it is first told
    /// that all it held is released.
    fn prepare_screen(&mut self, index: usize) -> Result {
        let blocked = self.screens.blocked(index);
        self.with_screen(index, |body, services| {
            body.unsettled = true;
            body.scene.begin_tick();
            body.input.begin_tick(body.asleep);
            body.input.age(services.time.dt);
            body.moving = !blocked.contains(Blocks::UPDATE);
            body.asleep = blocked.contains(Blocks::UPDATE | Blocks::INPUT);
            body.input.follow(&services.input, !blocked.contains(Blocks::INPUT));
            if blocked.contains(Blocks::INPUT) { body.release_all(services) } else { Ok(()) }
        })
    }

    /// Dispatches all that `event` implies.
    fn offer(&mut self, event: &Event) -> Result {
        let told = self.input.events().len();
        self.input.digest(event, self.window.is_focused());
        (told..self.input.events().len())
            .try_for_each(|at| self.dispatch(&self.input.events()[at].clone()))
    }

    /// Offers `event` to the screens, from the top down.
    fn dispatch(&mut self, event: &Event) -> Result {
        self.window.apply(event);
        if *event == Event::Focus(true) {
            self.data.doubt();
        }
        let closing = *event == Event::CloseRequested;
        let unstoppable = (event.is_broadcast() && !closing) || event.is_release();
        for index in (0..self.screens.stack.len()).rev() {
            let stopped = self.with_screen(index, |body, services| {
                if !body.input.expects(event) {
                    return Ok(false);
                }
                let flow = body.offer(services, event)?;
                let stopped = flow == Flow::Stop && !unstoppable;
                body.input.apply(event, stopped);
                Ok(stopped)
            })?;
            if stopped
                || (self.screens.stack[index].blocks.contains(Blocks::INPUT)
                    && !event.is_broadcast())
            {
                return Ok(());
            }
        }
        if closing {
            self.app.quit(0);
        }
        Ok(())
    }
}
