//! One build of a game hands its play to the next: as a saved state, or else as the journal that leads to it.

use super::moment::{Moment, Stretch};
use super::overseer::Oversight;
use super::{Engine, Phase};
use crate::error::guard;
use crate::journal::{Player, Record};
use crate::state::Outline;
use crate::{Error, Event, Recording, Result, Settings, Storage};
use footlight_describe::{Describe, Internal};
use std::collections::BTreeMap;

/// What a build leaves for the next.
#[derive(Debug)]
pub struct Handoff {
    /// The game for [`Launch::state`](crate::Launch::state), or why it cannot be saved.
    pub state: Result<String>,
    /// Whether its recorders have all that led to it.
    pub can_replay: bool,
    /// The rest.
    pub carried: Carried,
}

/// What is not in a saved state or a journal, and goes with either.
#[derive(Clone, Describe)]
pub struct Carried {
    tick: u64,
    outline: Outline,
    /// Those that no tick has had.
    events: Vec<Event>,
    is_focused: bool,
    speed: f32,
    stretch: Option<Stretch>,
}

crate::opaque_debug!(Carried);

/// How a run takes over from an earlier build's. It is then [frozen](Oversight::is_frozen).
#[derive(Debug)]
pub enum Succession {
    /// From the state that it is launched with.
    Kept(Carried),
    /// By running the ticks of this journal, with no drawing, sound or writing.
    Replayed(Carried, Vec<u8>),
    /// From the game's start.
    Restarted,
}

pub(super) struct Arrival {
    carried: Option<Carried>,
    /// The script that the run was launched with, while the journal has its place.
    script: Option<Recording>,
    /// The player's files and settings, while the journal's have their place.
    pub files: Option<Files>,
    settings: Settings,
    failure: Option<Error>,
}

type Files = (Box<dyn Storage>, Option<(Box<dyn Storage>, String)>);

impl Succession {
    /// Puts any journal in place of `recording`.
    pub(super) fn begin(self, recording: &mut Recording, settings: Settings) -> Arrival {
        let mut arrival =
            Arrival { carried: None, script: None, files: None, settings, failure: None };
        match self {
            Self::Kept(carried) => arrival.carried = Some(carried),
            Self::Replayed(carried, journal) => {
                match Recording::up_to(carried.tick, &journal) {
                    Ok(journal) => arrival.script = Some(std::mem::replace(recording, journal)),
                    Err(error) => arrival.failure = Some(error),
                }
                arrival.carried = Some(carried);
            }
            Self::Restarted => {}
        }
        arrival
    }
}

impl Engine {
    /// Brings a game that has just started to where the earlier build stands.
    pub(super) fn arrive(&mut self, arrival: Arrival) -> Result {
        self.live.is_frozen = true;
        arrival.failure.map_or(Ok(()), Err)?;
        let Some(carried) = arrival.carried else { return self.waiting_for_assets(Self::settle) };
        // Until it has arrived, no tick is one to go back to.
        self.live.is_overseen = false;
        let kept_history = self.rewind.history.wanted.replace(false);
        let catch_up = |engine: &mut Self| {
            engine.settle()?;
            while engine.services.time.run_tick() < carried.tick && engine.phase == Phase::Ready {
                engine.tick()?;
            }
            Ok(())
        };
        let result = self.waiting_for_assets(|it| it.silently(|it| guard(|| catch_up(it))));
        (self.live.is_overseen, self.rewind.history.wanted) = (true, kept_history);
        result?;
        let tick = self.services.time.run_tick();
        if self.phase != Phase::Ready {
            self.phase = Phase::Settling;
            return Err(Error::new(format_args!(
                "the game ended at tick {tick} of {}",
                carried.tick
            )));
        }
        if let Some(script) = arrival.script {
            let mut settings = arrival.settings;
            self.journal.player = Player::new(script, &mut settings, &mut BTreeMap::new());
            self.services.settings.take_files_of(&settings);
            self.journal.player.skip_to(tick);
            self.live.drift = carried.outline.difference(&Outline::of(&self.services.screens));
            if let Some((data, settings_file)) = arrival.files {
                self.services.data.leave_recording(data, settings_file);
            }
        }
        match carried.stretch {
            Some(stretch) => self.live.moment = Moment::Looping(None, stretch),
            None => {
                self.locals.input.clone_from(&self.services.input);
                self.locals.input.begin_tick(false);
            }
        }
        (self.locals.focused, self.locals.requests.speed) = (carried.is_focused, carried.speed);
        self.rewind.history.travelled = true;
        self.services.inbox.extend(carried.events);
        self.note_good();
        Ok(())
    }

    fn state_for_successor(&self) -> Result<String> {
        if self.driving.leads {
            return Err(Error::new("it was online"));
        } else if self.live.good.is_none() {
            return Err(Error::new("it had not begun"));
        }
        self.save_state().map_err(|error| {
            let types = self.services.assets.types(Internal);
            let names = self.services.state().undescribed(types);
            match Vec::from_iter(names.iter().map(|name| format!("`{name}`"))).join(", ") {
                none if none.is_empty() => error,
                names => Error::new(format_args!("add `#[derive(Describe)]` to {names}")),
            }
        })
    }
}

impl Oversight<'_> {
    /// Freezes the game, and returns once all that it has saved is on the disk. It gives `None`, to be called
    /// again, while the game is not at rest.
    pub fn hand_over(&mut self) -> Option<Handoff> {
        let engine = &mut *self.0;
        if engine.live.fault.is_none() && !matches!(engine.phase, Phase::Ready | Phase::Ending) {
            return None;
        }
        engine.live.is_frozen = true;
        let stretch = engine.live.moment.for_successor();
        engine.begin_lap();
        engine.flush();
        engine.services.data.wait_for_writer();
        let mut events = Vec::new();
        if stretch.is_none() {
            if engine.live.fault.is_some() || engine.rewind.history.travelled {
                engine.tell_of_devices();
                events.append(&mut engine.events);
            }
            if engine.live.fault.is_none() {
                events.extend(engine.passed.iter().cloned());
            }
        }
        let was_muted = std::mem::replace(&mut engine.journal.muted, false);
        engine.journal.note_files(&mut engine.services);
        engine.journal.add_command(&Record::Reached);
        engine.journal.muted = was_muted;
        let carried = Carried {
            tick: engine.services.time.run_tick(),
            outline: Outline::of(&engine.services.screens),
            events,
            is_focused: engine.locals.focused,
            speed: engine.locals.requests.speed,
            stretch,
        };
        let can_replay = engine.live.good.is_some() && engine.journal.is_whole();
        Some(Handoff { state: engine.state_for_successor(), can_replay, carried })
    }

    /// What the next build must not miss of the input that has come while this one was frozen.
    pub fn late_events(&self) -> Vec<Event> {
        let matters = |event: &&Event| {
            event.is_release() || matches!(event, Event::CloseRequested | Event::Focus(_))
        };
        self.0.passed.iter().filter(matters).cloned().collect()
    }

    /// If this run has taken over by a replay that went another way, the first thing that differs.
    pub fn drift(&self) -> Option<&str> {
        self.0.live.drift.as_deref()
    }
}
