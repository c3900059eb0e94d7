//! Taking and restoring the whole simulation, and running ticks with no frame around them.

use super::check::Checker;
use super::handover::Handover;
use super::history::History;
use super::journal::Mark;
use super::{Engine, Phase};
use crate::journal::Record;
use crate::simulation::Simulation;
use crate::state::Transcript;
use crate::{Error, Event, Result};
use std::fmt;
use std::rc::Rc;

/// The whole simulation of an [`Engine`], between two ticks. It shares all that the game has not changed
/// since, and keeps its assets in memory. Cloning one costs a pointer.
///
/// ```
/// # use footlight_core::*;
/// /// Runs the ticks since `then` again, with the input that they should have had.
/// fn correct(engine: &mut Engine, then: &Snapshot, input: Vec<Vec<Event>>) -> Result {
///     engine.restore(then)?;
///     input.into_iter().try_for_each(|events| engine.run_tick(events))
/// }
/// ```
#[derive(Clone)]
pub struct Snapshot(Rc<Parts>);

struct Parts {
    engine: Rc<()>,
    simulation: Simulation,
    handover: Option<Handover>,
    mark: Mark,
    phase: Phase,
    mid_tick: bool,
}

/// What an engine keeps so that it can go back, and run ticks again.
#[derive(Default)]
pub(super) struct Rewind {
    pub history: History,
    pub checker: Option<Checker>,
    /// The input of the tick that is under way, if either of those wants it.
    pub step: Option<Step>,
    /// The hot reloads that they know of.
    pub reloads: u64,
    /// The furthest tick that this frame has been restored from.
    pub furthest: u64,
    /// Shared with the engine's snapshots, by which it knows them.
    pub identity: Rc<()>,
}

/// All that came into one tick.
#[derive(Clone)]
pub(super) struct Step {
    pub tick: u64,
    pub arrivals: Vec<Record>,
    pub events: Vec<Event>,
    /// The journal's place when it was over.
    pub after: Mark,
}

impl Snapshot {
    /// The number of the tick that comes next.
    pub fn tick(&self) -> u64 {
        self.0.simulation.time.run_tick()
    }

    /// What [`Engine::state_hash`] was when it was taken.
    pub fn state_hash(&self) -> u64 {
        self.0.simulation.state().hash()
    }

    /// If `other` has another hash, the first few places where it differs, each with both values.
    pub fn difference(&self, other: &Self) -> Option<String> {
        Transcript::of(&self.0.simulation.state())
            .difference(&Transcript::of(&other.0.simulation.state()), ["this ", "other"])
    }

    /// About how many bytes it holds that `other` does not share.
    pub(super) fn memory_apart_from(&self, other: Option<&Self>) -> usize {
        size_of::<Parts>() + self.0.simulation.memory_apart_from(other.map(|it| &it.0.simulation))
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Snapshot at tick {} of {:?}",
            self.tick(),
            Vec::from_iter(self.0.simulation.screens.names())
        )
    }
}

impl Engine {
    /// The simulation as it is now. It costs about what the game changes before the next one.
    pub fn snapshot(&self) -> Snapshot {
        let Self {
            services,
            composer,
            journal,
            rewind,
            phase,
            mid_tick,
            // These are outside the simulation.
            output: _,
            pace: _,
            failure: _,
            settings_revision: _,
            passed: _,
            events: _,
            locals: _,
            commands: _,
            driving: _,
            start: _,
            live: _,
        } = self;
        Snapshot(Rc::new(Parts {
            engine: Rc::clone(&rewind.identity),
            simulation: Simulation::of(services),
            handover: composer.handover.clone(),
            mark: journal.here(),
            phase: *phase,
            mid_tick: *mid_tick,
        }))
    }

    /// Makes the simulation what it was at `snapshot`, with no hook called, even if the game has quit
    /// since. A recording goes on from there too. Files that were saved stay as they are, and the
    /// [history](Self::keep_history) is cleared.
    ///
    /// Until the next frame, ticks up to the one that it came from are
    /// [reruns](crate::Services::is_rerun), which are not heard.
    ///
    /// It is an error if the snapshot is of another engine or from before the first frame, or if this
    /// one has failed or shut down. If a component's `Clone` or `Drop` panics, the game has failed.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result {
        let refusal = match snapshot.0.phase {
            _ if !Rc::ptr_eq(&snapshot.0.engine, &self.rewind.identity) => {
                "it is of another engine"
            }
            _ if self.failure.is_some() => "the game has failed",
            _ if self.phase == Phase::ShutDown => "the engine has shut down",
            Phase::New | Phase::Starting => "it was taken before the game began",
            _ => {
                self.forget_history();
                self.rewind.furthest = self.rewind.furthest.max(self.services.time.run_tick());
                return self.attempt(|engine| {
                    engine.go_back_to(snapshot);
                    Ok(())
                });
            }
        };
        Err(Error::new(format_args!("cannot restore the snapshot: {refusal}")))
    }

    /// Runs one tick on `events` and nothing else, with no frame: nothing is polled or drawn, and what it
    /// saves waits for the next frame's end. Background loads finish first, and no asset leaves memory,
    /// so the outcome depends on the state and `events` alone.
    ///
    /// It is an error if the game is not running, or fails.
    pub fn run_tick(&mut self, events: impl IntoIterator<Item = Event>) -> Result {
        if !matches!(self.phase, Phase::Ready | Phase::Settling) {
            return Err(Error::new("cannot run a tick: the game is not running"));
        }
        self.attempt(|engine| engine.tick_on(events))
    }

    pub(super) fn tick_on(&mut self, events: impl IntoIterator<Item = Event>) -> Result {
        self.waiting_for_assets(|engine| {
            engine.settle()?;
            if engine.phase == Phase::Ready {
                engine.prepare_tick();
                engine.events.extend(events.into_iter().filter(Event::is_valid));
                let mut arrivals = engine.services.assets.news(true);
                arrivals.extend(engine.services.data.news(engine.services.time.rate()));
                engine.advance(arrivals)?;
            }
            engine.settle()
        })
    }

    pub(super) fn waiting_for_assets(&mut self, work: impl FnOnce(&mut Self) -> Result) -> Result {
        let waited = std::mem::replace(&mut self.pace.wait_for_assets, true);
        let result = work(self);
        self.pace.wait_for_assets = waited;
        result
    }

    /// A hash of the screens, their nodes and systems, the resources, the simulated modules and the random
    /// numbers. Input, settings and the window are not in it. Of the nodes, only pages that have changed cost anything.
    pub fn state_hash(&self) -> u64 {
        self.services.state().hash()
    }

    pub(super) fn go_back_to(&mut self, snapshot: &Snapshot) {
        // What is unsaved belongs to ticks that may not be run again.
        self.take_pictures();
        self.services.take_captures();
        self.flush();
        let Parts { engine: _, simulation, handover, mark, phase, mid_tick } = &*snapshot.0;
        if simulation.restore(&mut self.services) {
            self.settings_revision = None;
        }
        self.composer.handover.clone_from(handover);
        self.journal.go_to(*mark);
        (self.phase, self.mid_tick, self.rewind.step) = (*phase, *mid_tick, None);
    }

    /// Runs a tick again just as it was, unheard and unjournalled.
    pub(super) fn repeat(&mut self, step: &Step) -> Result {
        self.journal.muted = true;
        let result = self.silently(|engine| {
            engine.events.clone_from(&step.events);
            engine.advance(step.arrivals.clone())?;
            engine.come_to_rest().map(drop)
        });
        self.journal.muted = false;
        self.journal.go_to(step.after);
        result
    }

    /// Does `work`, and drops all that it would save or copy.
    pub(super) fn silently(&mut self, work: impl FnOnce(&mut Self) -> Result) -> Result {
        self.services.commit();
        let was = std::mem::replace(&mut self.services.data.outbox.is_silent, true);
        let result = work(self);
        self.services.commit();
        self.services.data.outbox.is_silent = was;
        result
    }
}
