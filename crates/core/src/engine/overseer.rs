//! A game under development: it is held still while another build takes over, and a failure does not end it.

use super::moment::Moment;
use super::succession::Arrival;
use super::{Engine, Phase, Snapshot};
use crate::error::guard;
use crate::{Error, ErrorKind, Event, Frame, Result};
use std::any::Any;
use std::time::Duration;

/// What stands over an engine for `footlight run`. See [`Engine::set_overseer`].
pub trait Overseer {
    /// Runs before each frame.
    fn before(&mut self, game: &mut Oversight<'_>);

    /// Runs after each frame, unless the game has ended.
    fn after(&mut self, game: &mut Oversight<'_>);
}

/// What an [`Overseer`] can do.
pub struct Oversight<'a>(pub(super) &'a mut Engine);

crate::opaque_debug!(Oversight<'_>);

#[derive(Default)]
pub(super) struct Live {
    /// `None` while it runs.
    overseer: Option<Box<dyn Overseer>>,
    pub is_overseen: bool,
    /// The game when it was last at rest. There is none before it has begun, or online.
    pub good: Option<Snapshot>,
    /// Why it stands there.
    pub fault: Option<Error>,
    pub is_frozen: bool,
    /// The modules have been told that no frame runs.
    is_hushed: bool,
    /// It has shut down or given up its screens, and still shows its last picture.
    pub lingers: bool,
    pub is_retired: bool,
    pub moment: Moment,
    /// Until it has taken over from an earlier build.
    pub arrival: Option<Arrival>,
    /// How the replay that brought it here differs from the play that it repeats.
    pub drift: Option<String>,
}

impl Engine {
    /// Puts the game under `overseer`, before its first frame. From then on an error or a panic does not end
    /// it: it goes back to the last tick that went well, and stands there with only its local screens running.
    pub fn set_overseer(&mut self, overseer: impl Overseer + 'static) {
        self.live.overseer = Some(Box::new(overseer));
        self.live.is_overseen = true;
        self.services.data.outbox.unsure = Some(0);
    }

    /// Whether another build has [taken its place](Oversight::retire).
    pub fn is_retired(&self) -> bool {
        self.live.is_retired
    }

    pub(super) fn overseen_frame(&mut self, elapsed: Duration, ticks: Option<u32>) {
        let Some(mut overseer) = self.live.overseer.take() else { return };
        overseer.before(&mut Oversight(self));
        if self.passed.contains(&Event::CloseRequested) && !self.live.is_frozen {
            self.leave_moment();
            if self.live.fault.is_some() {
                Oversight(self).quit();
            }
        }
        while self.is_running() {
            let frame = guard(|| {
                let is_held = self.live.is_frozen || self.live.fault.is_some();
                if std::mem::replace(&mut self.live.is_hushed, is_held) != is_held {
                    self.services.suspend_modules(is_held)?;
                }
                if is_held { self.held_frame(elapsed) } else { self.try_frame(elapsed, ticks) }
            });
            let Err(error) = frame else { break };
            if let Err(error) = guard(|| self.stand(error)) {
                self.live.lingers = false;
                let _ = self.attempt(|_| Err(error));
            }
        }
        if self.is_running() {
            overseer.after(&mut Oversight(self));
        }
        self.live.overseer = Some(overseer);
    }

    /// A frame in which only the local screens run.
    pub(super) fn held_frame(&mut self, elapsed: Duration) -> Result {
        self.output.at_work(|output| output.poll(&mut self.events))?;
        if self.live.lingers {
            self.events.drain(..).for_each(|event| event.add_to(&mut self.passed));
            return self.show(None);
        }
        self.events.drain(..).for_each(|event| self.services.send(event));
        self.sift_inbox()?;
        super::local::thin_out(&mut self.passed);
        if !self.live.is_frozen && self.live.good.is_some() {
            self.obey_seek()?;
            self.services.assets.watch(elapsed, self.pace.wait_for_assets);
        }
        self.update_locals(elapsed)?;
        self.show(Some(1.0))?;
        // An asset may have been the cause.
        if !self.live.is_frozen && self.services.assets.reloads() != self.rewind.reloads {
            Oversight(self).go_on();
        }
        Ok(())
    }

    /// Goes back to the last good tick because of `error`. If it stands there already, what has failed is
    /// drawing or a local screen, and less is shown each time.
    fn stand(&mut self, error: Error) -> Result {
        let has_begun = !matches!(self.phase, Phase::New | Phase::Starting | Phase::ShutDown);
        if error.kind() == ErrorKind::Usage || self.output.is_cut_off || !has_begun {
            return Err(error);
        }
        let last = self.journal.mark.ticks_begun.checked_sub(1);
        if self.live.fault.is_none() {
            let placed = last.map(|tick| error.clone().context(format_args!("tick {tick}")));
            self.live.fault = Some(placed.unwrap_or(error));
        } else if std::mem::replace(&mut self.composer.hides_game, true)
            && !self.locals.keep_only_top()
        {
            return Err(error);
        }
        self.output.is_at_work = false;
        self.events.clear();
        self.services.drop_unsure();
        self.services.screens.captures.clear();
        self.rewind.checker = self.rewind.checker.take().map(|_| Default::default());
        (self.services.rerun, self.services.data.outbox.is_silent) = (false, false);
        self.journal.muted = self.live.moment.is_looping();
        match self.live.good.clone() {
            Some(good) => self.go_back_to(&good),
            None => self.composer.hides_game = true,
        }
        Ok(())
    }

    /// Says that the game is at rest, and that all it has written stands.
    pub(super) fn note_good(&mut self) {
        if self.live.is_overseen {
            self.follow_moment();
            self.live.good = (!self.driving.leads).then(|| self.snapshot());
            self.services.data.outbox.unsure = self.live.good.as_ref().map(|_| 0);
        }
    }
}

impl Oversight<'_> {
    /// The engine.
    pub fn engine(&mut self) -> &mut Engine {
        self.0
    }

    /// What the engine runs in, if that is an `F`. The next frame is drawn afresh.
    pub fn frame<F: Frame>(&mut self) -> Option<&mut F> {
        self.0.output.forget_picture();
        (self.0.output.frame_mut()? as &mut dyn Any).downcast_mut()
    }

    /// Why the game stands still, if something has gone wrong.
    pub fn fault(&self) -> Option<&Error> {
        self.0.live.fault.as_ref()
    }

    /// Whether there is a tick that went well, from which the game can go on.
    pub fn has_good_tick(&self) -> bool {
        self.0.live.good.is_some()
    }

    /// Goes on from the last good tick, after a [fault](Self::fault). The game hears of the keys that have been let go.
    pub fn go_on(&mut self) {
        let engine = &mut *self.0;
        if engine.live.good.is_some() && engine.live.fault.take().is_some() {
            engine.passed.retain(|event| *event == Event::CloseRequested);
            (engine.rewind.history.travelled, engine.composer.hides_game) = (true, false);
            engine.begin_lap();
        }
    }

    /// Whether it waits for another build, or for the one before it to go.
    pub fn is_frozen(&self) -> bool {
        self.0.live.is_frozen
    }

    /// Ends that wait.
    pub fn thaw(&mut self) {
        self.0.live.is_frozen = self.0.live.lingers;
    }

    /// Ends the game as closing its window would, without asking its screens.
    pub fn quit(&mut self) {
        let engine = &mut *self.0;
        engine.leave_moment();
        engine.live.lingers = false;
        // With no good tick to go back to, the game is half changed.
        if engine.live.fault.take().is_some() && engine.live.good.is_none() {
            engine.services.interrupt(ErrorKind::Panicked);
            engine.services.app.quit(1);
        }
        if engine.is_running() {
            engine.phase = Phase::Over;
        }
    }

    /// Ends the game and writes what its screens save as they close. Its last picture stays until it [quits](Self::quit).
    pub fn close(&mut self) {
        self.quit();
        if let Err(error) = self.0.shut_down() {
            log::debug!("{error}");
        }
        // That frees the port of an online game.
        self.0.driving = Default::default();
        self.retire();
    }

    /// Drops the screens with no hook called, since the game goes on in another process. Nothing more is written.
    /// Its last picture stays until it [quits](Self::quit).
    pub fn retire(&mut self) {
        let engine = &mut *self.0;
        engine.services.drop_unsure();
        engine.services.data.outbox.is_muted = true;
        (engine.services.screens, engine.failure) = Default::default();
        let live = &mut engine.live;
        (live.good, live.fault, live.moment) = Default::default();
        (live.is_retired, live.is_frozen, live.lingers) = (true, true, true);
    }
}
