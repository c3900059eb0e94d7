//! Taking and restoring the whole simulation, and running ticks with no frame around them.

use super::handover::Handover;
use super::tape::Mark;
use super::{Engine, Phase};
use crate::assets::AssetStates;
use crate::data::DataSnapshot;
use crate::journal::Record;
use crate::module::ModuleStates;
use crate::state::{State, Transcript, resources_apart_from};
use crate::{Error, Event, Input, Resources, Result, Rng, Rumble, Screens, Settings, Time, Window};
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
    screens: Screens,
    resources: Resources,
    modules: ModuleStates,
    rngs: [Rng; 2],
    time: Time,
    input: Input,
    settings: Settings,
    assets: AssetStates,
    data: DataSnapshot,
    window: Window,
    rumble: Rumble,
    exit_code: Option<u8>,
    handover: Option<Handover>,
    mark: Mark,
    phase: Phase,
    mid_tick: bool,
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
        self.0.time.run_tick()
    }

    /// What [`Engine::state_hash`] was when it was taken.
    pub fn state_hash(&self) -> u64 {
        self.state().hash()
    }

    /// If `other` has another hash, the first few places where it differs, each with both values.
    pub fn difference(&self, other: &Self) -> Option<String> {
        Transcript::of(&self.state())
            .difference(&Transcript::of(&other.state()), ["this ", "other"])
    }

    /// About how many bytes it holds that `other` does not share.
    pub(super) fn memory_apart_from(&self, other: Option<&Self>) -> usize {
        let (own, other) = (&*self.0, other.map(|other| &*other.0));
        let screens = own.screens.bodies().map(|body| {
            let same = other.and_then(|other| other.screens.bodies().find(|it| it.id == body.id));
            body.memory_apart_from(same)
        });
        size_of::<Parts>()
            + screens.sum::<usize>()
            + resources_apart_from(&own.resources, other.map(|other| &other.resources))
    }

    fn state(&self) -> State<'_> {
        let Parts { screens, resources, modules, rngs, .. } = &*self.0;
        State { screens, resources, modules: modules.simulated(), rngs: rngs.each_ref() }
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Snapshot at tick {} of {:?}",
            self.tick(),
            Vec::from_iter(self.0.screens.names())
        )
    }
}

impl Engine {
    /// The simulation as it is now. It costs about what the game changes before the next one.
    pub fn snapshot(&self) -> Snapshot {
        let services = &self.services;
        Snapshot(Rc::new(Parts {
            engine: Rc::clone(&self.identity),
            screens: services.screens.snapshot(),
            resources: services.resources.clone(),
            modules: services.modules.snapshot(),
            rngs: [services.rng.clone(), services.cosmetic_rng.clone()],
            time: services.time.clone(),
            input: services.input.clone(),
            settings: services.settings.clone(),
            assets: services.assets.snapshot(),
            data: services.data.snapshot(),
            window: services.window.clone(),
            rumble: services.rumble.clone(),
            exit_code: services.app.exit_code,
            handover: self.composer.handover.clone(),
            mark: self.tape.here(),
            phase: self.phase,
            mid_tick: self.mid_tick,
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
            _ if !Rc::ptr_eq(&snapshot.0.engine, &self.identity) => "it is of another engine",
            _ if self.failure.is_some() => "the game has failed",
            _ if self.phase == Phase::ShutDown => "the engine has shut down",
            Phase::New | Phase::Starting => "it was taken before the game began",
            _ => {
                self.forget_history();
                self.furthest = self.furthest.max(self.services.time.run_tick());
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
        let waited = std::mem::replace(&mut self.wait_for_assets, true);
        let result = work(self);
        self.wait_for_assets = waited;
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
        let (services, parts) = (&mut self.services, &*snapshot.0);
        services.screens.restore(&parts.screens);
        services.modules.restore(&parts.modules);
        services.assets.restore(&parts.assets);
        services.data.restore(&parts.data);
        if services.settings.restore(&parts.settings) {
            self.settings_revision = None;
        }
        (services.resources, services.time) = (parts.resources.clone(), parts.time.clone());
        [services.rng, services.cosmetic_rng] = parts.rngs.clone();
        (services.input, services.rumble) = (parts.input.clone(), parts.rumble.clone());
        services.window = parts.window.clone();
        (services.window.copied, services.app.exit_code) = (None, parts.exit_code);
        services.restores += 1;
        self.composer.handover.clone_from(&parts.handover);
        self.tape.go_to(parts.mark);
        (self.phase, self.mid_tick, self.step) = (parts.phase, parts.mid_tick, None);
    }

    /// Runs a tick again just as it was, unheard and unjournalled.
    pub(super) fn repeat(&mut self, step: &Step) -> Result {
        self.tape.muted = true;
        let result = self.silently(|engine| {
            engine.events.clone_from(&step.events);
            engine.advance(step.arrivals.clone())?;
            engine.come_to_rest().map(drop)
        });
        self.tape.muted = false;
        self.tape.go_to(step.after);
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
