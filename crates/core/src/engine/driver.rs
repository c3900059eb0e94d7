//! Handing the choice of ticks and their input to someone else, as online play needs.

use super::{Engine, Phase, Snapshot};
use crate::journal::Record;
use crate::{Error, Event, Input, Layer, Meeting, Result, Rng, Services, Source};
use std::sync::Arc;

/// The ticks between two looks for assets that are no longer used.
const SHELVE_EVERY: u64 = 64;

/// Takes the lead from the devices: it says which ticks run and on what input, and takes them back.
/// Online play is one. See [`Engine::set_driver`].
///
/// While it leads, the simulation hears nothing of keys, focus or the window. Local screens can
/// neither pause it nor change it, hot reload waits, and a tick that ends the game can be taken back.
/// What a tick writes or copies waits until that tick is [confirmed](TickControl::confirm).
pub trait TickDriver: 'static {
    /// Runs whenever a tick is due, and returns whether it leads. If not, the tick runs as usual.
    fn drive(&mut self, control: &mut TickControl<'_>) -> Result<bool>;

    /// Opens the first screen of a game that was [begun](TickControl::begin). A replay calls it too.
    fn open(&self, services: &mut Services, meeting: &Meeting) -> Result;
}

/// What a [`TickDriver`] can do.
pub struct TickControl<'a>(&'a mut Engine);

#[derive(Default)]
pub(super) struct Driving {
    /// `None` while it runs.
    driver: Option<Box<dyn TickDriver>>,
    /// The game after its setup, before any screen.
    origin: Option<Snapshot>,
    pub leads: bool,
    /// It leads, and its last turn ran no new tick.
    pub stalled: bool,
    begun: Option<Meeting>,
    /// The game before the ticks that are guesses, if there are any.
    known: Option<Snapshot>,
    /// The tick that a script had reached when the last game was begun. A limit counts from there, since
    /// machines that met on different ticks must stop on the same one.
    pub met: u64,
    /// What the devices have done while it leads, less what local screens took.
    input: Input,
    focused: bool,
}

impl TickControl<'_> {
    /// The game.
    pub fn services(&self) -> &Services {
        &self.0.services
    }

    /// Where the game's assets come from.
    pub fn assets(&self) -> Arc<dyn Source> {
        self.0.services.assets.source()
    }

    /// Whether a replay is playing, in which case it must not lead.
    pub fn is_replaying(&self) -> bool {
        self.0.journal.player.is_sealed(self.0.services.time.run_tick())
    }

    /// Whether the run is headless, so that no clock spaces its turns and no one is watching.
    pub fn is_headless(&self) -> bool {
        self.0.pace.is_headless
    }

    /// This machine's own input, with the presses since it was last taken.
    pub fn take_input(&mut self) -> Input {
        let own = &mut self.0.driving.input;
        own.set_actions(self.0.locals.input.actions());
        let input = own.clone();
        own.begin_tick(false);
        input
    }

    /// When this turn is over, closes every screen and starts afresh at tick 0, from the game's setup and
    /// `meeting`. This machine is the [local player](Services::local_player) `player`. A recording starts
    /// afresh too.
    pub fn begin(&mut self, meeting: Meeting, player: usize) {
        (self.0.driving.begun, self.0.services.local_player) = (Some(meeting), Some(player));
    }

    /// Whether the last tick ended the game. It is over once the driver lets go.
    pub fn has_ended(&self) -> bool {
        self.0.phase == Phase::Ending
    }

    /// As [`Engine::snapshot`].
    pub fn snapshot(&self) -> Snapshot {
        self.0.snapshot()
    }

    /// As [`Engine::restore`].
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result {
        self.0.restore(snapshot)
    }

    /// As [`Engine::run_tick`], for a tick that may be taken back. It does nothing if the game
    /// [has ended](Self::has_ended).
    pub fn run_tick(&mut self, events: impl IntoIterator<Item = Event>) -> Result {
        if self.has_ended() {
            return Ok(());
        }
        self.0.services.commit();
        self.0.services.data.outbox.is_guessing = true;
        self.0.tick_on(events).inspect(|()| self.0.services.data.outbox.is_guessing = false)
    }

    /// Says that the first `ticks` will never be taken back, so what they wrote can be saved. All are
    /// confirmed once the driver lets go.
    pub fn confirm(&mut self, ticks: u64) {
        self.0.services.data.outbox.confirm(ticks);
    }

    /// Says which ticks are guesses: those since `known`, or with `None`, none. If the game is closed, it
    /// goes back there before its screens are cleaned up.
    pub fn guess_since(&mut self, known: Option<Snapshot>) {
        self.0.driving.known = known;
    }
}

impl Engine {
    /// Gives it a driver. This is done before it starts.
    pub fn set_driver(&mut self, driver: impl TickDriver) {
        self.driving.driver = Some(Box::new(driver));
    }

    pub(super) fn keep_origin(&mut self) {
        self.driving.origin = self.driving.driver.is_some().then(|| self.snapshot());
        self.services.data.unpin();
    }

    /// Makes the game one that really happened, so that it can be saved.
    pub(super) fn take_back_guesses(&mut self) -> Result {
        if let Some(known) = self.driving.known.take() {
            let exit_code = self.services.app.exit_code;
            self.go_back_to(&known);
            self.services.app.exit_code = exit_code;
        }
        self.services.data.outbox.confirm(u64::MAX);
        Ok(())
    }

    /// Gives the driver its turn, and returns whether it leads.
    pub(super) fn drive(&mut self) -> Result<bool> {
        let (led, tick) = (self.driving.leads, self.services.time.run_tick());
        if led && self.passed.contains(&Event::CloseRequested) {
            self.services.app.quit(0);
            self.phase = Phase::Over;
            return Ok(true);
        }
        let Some(mut driver) = self.driving.driver.take() else { return Ok(false) };
        let own = &mut self.driving;
        if led {
            for event in self.passed.drain(..) {
                own.input.digest(&event, own.focused);
                own.focused = if let Event::Focus(now) = event { now } else { own.focused };
            }
        }
        let leads = driver.drive(&mut TickControl(self));
        self.driving.driver = Some(driver);
        let (leads, own) = (leads?, &mut self.driving);
        (own.leads, own.stalled) = (leads, leads && self.services.time.run_tick() == tick);
        if leads && !own.stalled && self.services.time.run_tick().is_multiple_of(SHELVE_EVERY) {
            self.services.assets.shelve_unused();
        }
        if leads && !led {
            (own.input, own.focused) = (Input::default(), self.services.window.is_focused());
            self.finish_check()?;
            self.forget_history();
        } else if led && !leads {
            self.take_the_lead_back();
        }
        if let Some(meeting) = self.driving.begun.take() {
            self.driving.met = self.script_tick();
            self.journal.script_lead += self.services.time.run_tick() as i64;
            self.open_meeting(meeting, false)?;
            self.waiting_for_assets(Self::settle)?;
        }
        Ok(leads)
    }

    fn take_the_lead_back(&mut self) {
        // The next tick is told what the devices and the window are really like.
        self.rewind.history.travelled = true;
        self.driving.known = None;
        self.services.data.outbox.confirm(u64::MAX);
        if self.phase == Phase::Ending {
            self.phase = Phase::Over;
        } else if self.services.local_player.take().is_some() {
            self.close_meeting();
        }
    }

    /// If it `is_recorded`, the recording that is being played has only this line of play.
    pub(super) fn open_meeting(&mut self, meeting: Meeting, is_recorded: bool) -> Result {
        let origin = self.driving.origin.clone();
        let origin = origin.ok_or_else(|| Error::new("this game has no online play"))?;
        self.services.close_all_screens()?;
        // The player's own settings and files stay as they have become.
        self.services.commit();
        let (settings, data) = (self.services.settings.clone(), self.services.data.snapshot());
        let mark = self.journal.here();
        self.go_back_to(&origin);
        self.forget_history();
        if is_recorded {
            self.journal.go_to(mark);
        }
        let services = &mut self.services;
        services.data.share(&data);
        (services.settings, self.settings_revision, self.rewind.furthest) = (settings, None, 0);
        services.settings.forget(Layer::Host);
        for (name, value) in &meeting.settings {
            services.settings.insert(Layer::Host, "the host's settings", name, value);
        }
        services.screens.forget_changes();
        [services.rng, services.cosmetic_rng] = Rng::pair(meeting.seed);
        (services.app.seed, services.window.metrics) = (meeting.seed, meeting.window);
        self.journal.add_command(&Record::Online(Box::new(meeting.clone())));
        let driver = self.driving.driver.as_ref();
        driver.map_or(Ok(()), |driver| driver.open(services, &meeting))
    }

    pub(super) fn close_meeting(&mut self) {
        self.disturb();
        self.journal.add_command(&Record::Offline);
        self.services.settings.forget(Layer::Host);
        self.services.data.stop_sharing();
    }
}
