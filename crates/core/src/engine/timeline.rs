//! Going back and forth through the last minute, or through a replay.

use super::snapshot::Step;
use super::{Engine, Phase};
use crate::{Event, Result};
use std::time::Duration;

/// How far back live play is remembered.
const SECONDS: u64 = 60;
/// The most seconds between two snapshots of live play, when memory is short.
const WIDEST: u64 = 15;
/// How long one frame spends on a seek, if it has a clock.
const PATIENCE: Duration = Duration::from_millis(30);

/// The ticks that an engine can [seek](Engine::seek) to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timeline {
    /// The earliest.
    pub first: u64,
    /// The latest: where play had got to, or the last of a replay.
    pub last: u64,
    /// About how many bytes the history takes, which is within the setting `engine.history_mb`.
    pub memory: usize,
}

impl Engine {
    /// Starts or stops keeping a history for [`seek`](Self::seek): of the last minute, or of all of a
    /// replay. A hot reload clears it.
    pub fn keep_history(&mut self, keep: bool) {
        self.rewind.history.wanted = Some(keep);
        if !keep {
            self.rewind.history.clear();
        }
    }

    /// What the history covers, if there is any.
    pub fn timeline(&self) -> Option<Timeline> {
        // A replay's last tick may end the game.
        let replayed = self.journal.player.sealed_ticks.map(|ticks| ticks.saturating_sub(1));
        let last = self
            .rewind
            .history
            .last_tick()
            .max(replayed)
            .unwrap_or(0)
            .max(self.services.time.run_tick());
        Some(Timeline {
            first: self.rewind.history.first_tick()?,
            last,
            memory: self.rewind.history.memory(),
        })
    }

    /// Takes the game to `tick`, or the nearest on the [`timeline`](Self::timeline), with no sound and
    /// nothing saved. The ticks after it stay there until the game is played on or changed. It then
    /// hears of the keys that have been let go and of the window's size.
    ///
    /// It is an error if the game fails on the way.
    pub fn seek(&mut self, tick: u64) -> Result {
        self.attempt(|engine| engine.travel(tick, || true).map(drop))
    }

    /// Goes where a local screen has asked, or a frame's worth of the way.
    pub(super) fn obey_seek(&mut self) -> Result {
        let requests = &mut self.locals.requests;
        requests.seek.take_if(|_| self.driving.leads || self.live.moment.is_looping());
        if requests.keep_history {
            self.rewind.history.wanted.get_or_insert(true);
        }
        let Some(tick) = requests.seek.filter(|_| self.phase == Phase::Ready) else {
            return Ok(());
        };
        let clock = requests.clock.filter(|_| !self.pace.wait_for_assets);
        let deadline = clock.map(|clock| (clock, clock() + PATIENCE));
        if self.travel(tick, || deadline.is_none_or(|(clock, deadline)| clock() < deadline))? {
            self.locals.requests.seek = None;
        }
        Ok(())
    }

    /// Returns whether it got as far as it can, before it ran out of time.
    fn travel(&mut self, tick: u64, has_time: impl Fn() -> bool) -> Result<bool> {
        if self.phase != Phase::Ready || self.driving.leads {
            return Ok(true);
        }
        self.finish_check()?;
        if self.rewind.history.disturbed {
            self.keep_present();
        }
        let (Some(timeline), now) = (self.timeline(), self.services.time.run_tick()) else {
            return Ok(true);
        };
        let target = tick.clamp(timeline.first, timeline.last);
        let key =
            self.rewind.history.key_for(target).filter(|key| key.tick() > now || now > target);
        key.cloned().iter().for_each(|key| self.go_back_to(key));
        self.rewind.history.travelled |= target != now;
        let mut arrived = true;
        while arrived && self.services.time.run_tick() < target && self.phase == Phase::Ready {
            let tick = self.services.time.run_tick();
            if self.journal.player.is_sealed(tick) {
                self.silently(Self::tick)?;
            } else if let Some(step) = self.rewind.history.step(tick).cloned() {
                self.leave_foothold(target);
                self.repeat(&step)?;
                self.phase = Phase::Ready;
            } else {
                break;
            }
            arrived = has_time();
        }
        if self.journal.player.sealed_ticks.is_none() {
            self.journal.script_lead += now as i64 - self.services.time.run_tick() as i64;
        }
        self.apply_settings();
        self.note_good();
        Ok(arrived || self.services.time.run_tick() == target)
    }

    /// Where the snapshots have thinned out, one a little before `target` makes steps back from it quick.
    fn leave_foothold(&mut self, target: u64) {
        let (tick, rate) = (self.services.time.run_tick(), u64::from(self.services.time.rate()));
        let is_far = self.rewind.history.key_for(tick).is_some_and(|key| key.tick() + rate < tick);
        if is_far && tick + rate.div_ceil(2) == target {
            let (snapshot, budget) = (self.snapshot(), self.services.settings.history_budget());
            self.rewind.history.add_foothold(snapshot, budget);
        }
    }

    /// Notes that something other than a tick may change the game.
    pub(super) fn disturb(&mut self) {
        self.rewind.history.disturbed = true;
        self.rewind.checker.iter_mut().for_each(|checker| checker.disturbed = true);
    }

    /// Notes what hot reload and the modules have done to the game this frame. The settings had
    /// `revision` before.
    pub(super) fn notice_changes(&mut self, revision: u64) {
        let services = &self.services;
        let reloads = services.assets.reloads();
        if std::mem::replace(&mut self.rewind.reloads, reloads) != reloads {
            self.forget_history();
            self.vary_laps();
        } else if services.settings.revision != revision || services.screens.is_changing() {
            self.disturb();
        }
        if self.services.settings.revision != revision {
            self.vary_laps();
        }
    }

    pub(super) fn forget_history(&mut self) {
        self.rewind.history.clear();
        self.rewind.checker = self.rewind.checker.take().map(|_| Default::default());
    }

    /// Runs before each new tick.
    pub(super) fn extend_history(&mut self) {
        let tick = self.services.time.run_tick();
        if self.driving.leads || self.live.moment.is_looping() {
            return;
        }
        if self.rewind.history.is_on() {
            let interval = u64::from(self.services.time.rate()).div_ceil(2);
            let has_key = self.rewind.history.key_for(tick).is_some();
            let is_due = tick.is_multiple_of(interval)
                && self.rewind.history.key_for(tick).is_none_or(|key| key.tick() < tick);
            // With too small a budget there is never a key, and none is sought on every tick.
            if is_due || self.rewind.history.disturbed || (!has_key && !self.rewind.history.starved)
            {
                self.keep_present();
            }
        }
        if !self.journal.player.is_sealed(tick) {
            self.rewind.history.forget_from(tick);
            if std::mem::take(&mut self.rewind.history.travelled) {
                self.tell_of_devices();
            }
        }
    }

    pub(super) fn log_step(&mut self, step: Step) {
        if !self.journal.player.is_sealed(step.tick) {
            self.rewind.history.add_step(step);
        }
    }

    fn keep_present(&mut self) {
        let (tick, rate) = (self.services.time.run_tick(), u64::from(self.services.time.rate()));
        let is_live = !self.journal.player.is_sealed(tick);
        // A replay repeats its own commands.
        let changed = std::mem::take(&mut self.rewind.history.disturbed) && is_live;
        let budget = self.services.settings.history_budget();
        if !self.rewind.history.is_on() || budget == 0 {
            return self.rewind.history.clear();
        } else if changed {
            self.rewind.history.forget_from(tick);
        }
        self.rewind.history.add_key(self.snapshot(), changed);
        let (oldest, widest) = match is_live {
            true => (tick.saturating_sub(SECONDS * rate), WIDEST * rate),
            false => (0, u64::MAX),
        };
        // The rest is left for a foothold.
        self.rewind.history.trim(oldest, budget - budget / 8, widest);
        self.rewind.history.starved = self.rewind.history.first_tick().is_none();
    }

    /// The game remembers the keys and the window as they were at the tick that it has gone to.
    pub(super) fn tell_of_devices(&mut self) {
        let (window, events) = (&self.services.window, &mut self.events);
        if window.is_focused() != self.locals.focused {
            events.push(Event::Focus(self.locals.focused));
        }
        self.services.input.catch_up_with(&self.locals.input, events);
        if let Some(real) = self.output.metrics().filter(|real| *real != window.metrics) {
            events.extend([Event::Resized(real.size), Event::Rescaled(real.scale)]);
        }
        events.retain(Event::is_valid);
    }
}
