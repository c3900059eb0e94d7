//! One frame: events, modules, the ticks that are due, and drawing.

use super::{Engine, Phase};
use crate::{Error, Event, Result};
use std::time::Duration;

impl Engine {
    pub(super) fn frame(&mut self, elapsed: Duration, ticks: Option<u32>) -> bool {
        if self.live.is_overseen && self.is_running() && !self.pace.suspended {
            self.overseen_frame(elapsed, ticks);
            return self.is_running();
        }
        self.is_running()
            && (self.pace.suspended
                || self.attempt(|engine| engine.try_frame(elapsed, ticks)).is_ok())
            && self.is_running()
    }

    pub(super) fn try_frame(&mut self, elapsed: Duration, ticks: Option<u32>) -> Result {
        if self.phase == Phase::New {
            self.check_parts()?;
            self.journal.begin(&self.services);
            self.phase = Phase::Starting;
        }
        self.rewind.furthest = 0;
        self.services.commit();
        self.output.at_work(|output| output.poll(&mut self.events))?;
        self.events.drain(..).for_each(|event| self.services.send(event));
        if self.phase == Phase::Starting {
            if !self.output.is_ready()? {
                return self.stop_if_closed();
            }
            self.phase = Phase::Settling;
            self.keep_origin();
            self.services.keep_setup();
            self.start_from_state()?;
            if let Some(arrival) = self.live.arrival.take() {
                return self.arrive(arrival).and_then(|()| self.held_frame(elapsed));
            }
            self.settle()?;
        }
        if !self.driving.leads {
            self.services.assets.watch(elapsed, self.pace.wait_for_assets);
        }
        self.services.sync_modules()?;
        let revision = self.services.settings.revision;
        self.services.each_module(|module, services| module.process(services, elapsed))?;
        self.services.commit();
        self.notice_changes(revision);
        self.sift_inbox()?;
        // What modules asked for is done before the tick, as it would be with no frame between.
        if self.phase == Phase::Ready {
            self.phase = Phase::Settling;
        }
        self.settle()?;

        self.obey_seek()?;
        let due = match self.phase {
            Phase::Ready | Phase::Ending => {
                let requests = &mut self.locals.requests;
                if self.driving.leads {
                    (requests.speed, requests.steps) = (1.0, 0);
                }
                let scale = (self.services.time.scale() * requests.speed).min(100.0);
                ticks.unwrap_or_else(|| {
                    self.pace.clock.advance(elapsed, scale).max(requests.steps.min(1))
                })
            }
            _ => 0,
        };
        for _ in 0..due {
            if matches!(self.phase, Phase::Ready | Phase::Ending) {
                self.turn()?;
            }
        }
        self.services.stats.count(elapsed, self.services.time.run_tick());
        if self.phase != Phase::Settling {
            self.take_pictures();
        }
        self.flush();
        self.services.data.end_frame(elapsed, self.pace.is_headless);
        self.update_locals(elapsed)?;
        match self.phase {
            Phase::Ready | Phase::Ending => {
                let is_still = self.is_paused() || self.driving.stalled;
                self.show(Some(if is_still { 1.0 } else { self.pace.clock.alpha() }))
            }
            Phase::Settling => {
                self.show(None)?;
                self.stop_if_closed()
            }
            // A replay of a crash in drawing code ends here, and must reach that code too.
            _ if self.services.app.exit_code.is_none() => self.show(Some(1.0)),
            _ => Ok(()),
        }
    }

    /// Runs the tick that is due, or lets its time pass if the game is paused.
    fn turn(&mut self) -> Result {
        let sealed = self.journal.player.is_sealed(self.services.time.run_tick());
        if !sealed {
            self.read_script();
        }
        self.sift_inbox()?;
        if !self.locals.requests.commands.is_empty() && self.phase == Phase::Ready {
            self.phase = Phase::Settling;
            self.settle()?;
        }
        if matches!(self.phase, Phase::Ready | Phase::Ending) && self.drive()? {
            return Ok(());
        }
        if self.phase != Phase::Ready || self.locals.requests.seek.is_some() {
            return Ok(());
        }
        let steps = &mut self.locals.requests.steps;
        let stepped = steps.checked_sub(1).map(|left| *steps = left).is_some();
        // Only a tick can offer the screens a request to close.
        if stepped || !self.is_paused() || self.passed.contains(&Event::CloseRequested) {
            return self.tick();
        }
        super::local::thin_out(&mut self.passed);
        self.journal.script_lead += i64::from(!sealed);
        self.phase = Phase::Settling;
        self.settle()
    }

    pub(super) fn show(&mut self, alpha: Option<f32>) -> Result {
        self.output
            .at_work(|it| it.show(&mut self.services, &self.locals, &mut self.composer, alpha))
    }

    fn check_parts(&mut self) -> Result {
        let parts = [
            ("frame", self.output.metrics().is_some()),
            ("renderer", self.output.renderer.is_some()),
        ];
        let mut missing: Vec<_> =
            parts.iter().filter(|(_, there)| !there).map(|(name, _)| *name).collect();
        if missing.is_empty() {
            // A module may be what pushes the first screen.
            self.services.sync_modules()?;
        }
        if self.services.screens.is_empty() && self.services.app.exit_code.is_none() {
            missing.push("first screen");
        }
        match missing[..] {
            [] => Ok(()),
            _ => Err(Error::new(format_args!(
                "the engine cannot run: it has no {}",
                missing.join(" and no ")
            ))),
        }
    }

    /// While no tick can run to offer it to the screens, a second request to close is obeyed.
    fn stop_if_closed(&mut self) -> Result {
        let waiting = self.passed.iter().chain(&self.services.inbox);
        if waiting.filter(|event| **event == Event::CloseRequested).count() > 1 {
            self.phase = Phase::Over;
        }
        Ok(())
    }
}
