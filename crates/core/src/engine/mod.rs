//! The engine: it holds the parts of a game, and steps them one frame at a time.

mod check;
mod compose;
mod driver;
mod frame;
mod handover;
mod history;
mod journal;
mod launch;
mod local;
mod moment;
mod output;
mod overseer;
mod repeats;
mod snapshot;
mod state_file;
mod succession;
mod thumbnails;
mod tick;
mod timeline;

pub(crate) use compose::Composer;
pub use driver::{TickControl, TickDriver};
pub use launch::{Factory, Launch, Loop, Unpaced};
pub use moment::{Marks, Trail};
pub(crate) use output::Output;
pub use overseer::{Overseer, Oversight};
pub use snapshot::Snapshot;
pub use succession::{Carried, Handoff, Succession};
pub use timeline::Timeline;

use crate::clock::Clock;
use crate::commands::CommandList;
use crate::error::guard;
use crate::journal::Player;
use crate::local::Locals;
use crate::{
    App, Assets, Data, Error, Event, Frame, MemoryFiles, Result, Rng, Rumble, Services, Time, View,
    Window,
};
use footlight_draw::{Pixels, Renderer};
use journal::Journal;
use std::time::Duration;

/// How long a frame waits for an asset that the simulation needs, before showing the last picture
/// again. Most small files arrive within it.
const PATIENCE: Duration = Duration::from_millis(16);

/// One running game. Any number can run in a process.
///
/// Most games never name it, because `footlight::game!` builds and runs one. A host that has a loop
/// of its own calls [`step`](Self::step) from it.
///
/// ```
/// # use footlight_core::*;
/// # fn host(factory: &mut impl Factory) -> Result<u8> {
/// let mut engine = Engine::new(Launch::new("Drift", "1.0"));
/// engine.install(factory)?;
/// while engine.step(std::time::Duration::from_millis(16)) {}
/// engine.shut_down()
/// # }
/// ```
pub struct Engine {
    services: Services,
    output: Output,
    composer: Composer,
    journal: Journal,
    rewind: snapshot::Rewind,
    pace: Pace,
    phase: Phase,
    /// A tick has run, and the modules have yet to hear that it is over.
    mid_tick: bool,
    /// The first thing that went wrong.
    failure: Option<Error>,
    /// Of the settings when they were last acted on.
    settings_revision: Option<u64>,
    /// Events that the local screens have let through, which wait for the next tick.
    passed: Vec<Event>,
    /// Those of the tick that is about to run.
    events: Vec<Event>,
    locals: Locals,
    commands: CommandList,
    driving: driver::Driving,
    start: Option<state_file::Start>,
    live: overseer::Live,
}

/// What says when ticks run, and what they wait for.
struct Pace {
    clock: Clock,
    suspended: bool,
    tick_limit: Option<u64>,
    wait_for_assets: bool,
    /// No clock spaces the frames, so they may wait for the disk.
    is_headless: bool,
}

crate::opaque_debug!(Engine);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    New,
    /// The renderer is not ready.
    Starting,
    /// Changes after a tick, or before the first, are not all made.
    Settling,
    /// A tick can run.
    Ready,
    /// A tick has ended the game, but the driver may yet take it back.
    Ending,
    /// The game has ended, and can still be looked at.
    Over,
    ShutDown,
}

impl Engine {
    /// An engine with no frame, renderer or screen yet.
    pub fn new(launch: Launch) -> Self {
        let Launch {
            name,
            version,
            mut seed,
            mut flags,
            mut settings,
            mut settings_file,
            mut data,
            ..
        } = launch;
        let mut recording = launch.recording.unwrap_or_default();
        let mut live = overseer::Live::default();
        live.arrival =
            launch.succession.map(|succession| succession.begin(&mut recording, settings.clone()));
        if let Some((game, its_version)) = recording.game() {
            if (game, its_version) != (&name, &version) {
                log::warn!(
                    "the recording is of {game} {its_version}, and this is {name} {version}"
                );
            }
            seed = recording.seed().unwrap_or(seed);
            let own = std::mem::replace(&mut data, Box::new(MemoryFiles::default()));
            let own = (own, settings_file.take());
            if let Some(arrival) = &mut live.arrival {
                arrival.files = Some(own);
            }
        }
        let mut player = Player::new(recording, &mut settings, &mut flags);
        settings.check();
        let start = state_file::Start::of(&mut player, launch.state, live.arrival.is_some());
        let (input, modules, resources, screens, stats, inbox, profiler) = Default::default();
        let clock = Clock::new(settings.tick_rate(), settings.catch_up());
        let [rng, cosmetic_rng] = Rng::pair(seed);
        let services = Services {
            window: Window::new(name.clone()),
            app: App { name, version, flags, seed, exit_code: None },
            assets: Assets::new(launch.assets.clone(), launch.types.clone(), launch.hot_reload),
            data: Data::new(
                data,
                settings_file,
                std::mem::take(&mut player.data),
                player.sealed_ticks,
            ),
            rng,
            cosmetic_rng,
            time: Time::new(settings.tick_rate()),
            rumble: Rumble::default(),
            settings,
            input,
            modules,
            resources,
            screens,
            stats,
            inbox,
            profiler,
            setup: Default::default(),
            before_closing: None,
            lost_nodes: Default::default(),
            rerun: false,
            restores: 0,
            local_player: None,
        };
        Self {
            journal: Journal::new(player, launch.recorders, &services, start.as_ref()),
            start,
            output: Output::default(),
            composer: Composer::new(),
            phase: Phase::New,
            pace: Pace {
                clock,
                suspended: false,
                tick_limit: launch.tick_limit,
                wait_for_assets: launch.wait_for_assets,
                is_headless: launch.wait_for_assets,
            },
            failure: None,
            mid_tick: false,
            settings_revision: None,
            events: Vec::new(),
            locals: Locals::new(
                Assets::new(launch.assets, launch.types, false),
                services.app.clone(),
            ),
            commands: CommandList::new(),
            passed: Vec::new(),
            rewind: snapshot::Rewind {
                checker: launch.check_determinism.then(Default::default),
                ..Default::default()
            },
            driving: Default::default(),
            live,
            services,
        }
    }

    /// Takes a frame and a renderer from `factory`, then runs its setup step.
    pub fn install(&mut self, factory: &mut impl Factory) -> Result {
        guard(|| {
            let frame =
                factory.frame(&self.services.window.title, &self.services.settings.window())?;
            self.set_renderer(factory.renderer(&*frame)?);
            self.set_frame(frame);
            factory.setup(self)
        })
        .inspect_err(|error| self.services.interrupt(error.kind()))
    }

    /// Gives it what it runs in. This is done once, before it starts.
    pub fn set_frame(&mut self, mut frame: Box<dyn Frame>) {
        if self.journal.player.sealed_ticks.is_some() {
            frame.configure(&self.services.settings.window());
        }
        let recorded = self.journal.player.window.inspect(|&metrics| frame.follow(metrics));
        // A window that has no size yet is taken to have the one that was asked for.
        let asked = crate::Metrics::new(self.services.settings.window().size, 1.0);
        let own = Some(frame.metrics()).filter(|metrics| Event::Resized(metrics.size).is_valid());
        self.services.window.metrics = recorded.or(own).unwrap_or(asked);
        self.output.attach(frame, self.services.settings.window());
    }

    /// Gives it what draws its frames. It can be swapped at any time.
    pub fn set_renderer(&mut self, renderer: Box<dyn Renderer>) {
        self.output.set_renderer(renderer);
    }

    /// Takes its renderer away, which lets go of the window. Nothing is drawn until it has another.
    pub fn take_renderer(&mut self) -> Option<Box<dyn Renderer>> {
        self.output.renderer.take()
    }

    /// Adds a view, which draws after those so far.
    pub fn add_view(&mut self, view: impl View + 'static) {
        self.composer.views.push(Box::new(view));
    }

    /// Its modules, screens, settings and the rest.
    pub fn services(&self) -> &Services {
        &self.services
    }

    /// As [`services`](Self::services), to change.
    pub fn services_mut(&mut self) -> &mut Services {
        self.disturb();
        &mut self.services
    }

    /// As [`Services::send`], but as a script would: the frame follows a change of size.
    pub fn send(&mut self, event: Event) {
        if event.is_valid() {
            self.output.follow(&event);
            self.services.send(event);
        }
    }

    /// Runs one frame, `elapsed` after the last: events, modules, the ticks that are due, and
    /// drawing. Returns whether the game goes on; when it does not, [`shut_down`](Self::shut_down)
    /// says why.
    pub fn step(&mut self, elapsed: Duration) -> bool {
        self.frame(elapsed, None)
    }

    /// As [`step`](Self::step), with exactly one tick, whatever the time scale, unless a
    /// [local screen](crate::LocalScreen::blocks) has paused the game.
    pub fn step_tick(&mut self) -> bool {
        self.frame(Duration::from_secs(1) / self.services.time.rate(), Some(1))
    }

    /// Stops the game while nobody can be playing, as in a hidden tab or an app in the background, or
    /// lets it go on. Meanwhile steps do nothing and sound is held. The screens' [`suspend`](crate::Screen::suspend)
    /// runs, and what the game has saved is written before this returns, since the system may end the program without warning.
    pub fn set_suspended(&mut self, suspended: bool) {
        if std::mem::replace(&mut self.pace.suspended, suspended) != suspended && self.is_running()
        {
            // A failure is kept, and ends the game.
            let _ = self.attempt(|engine| {
                let is_live = !engine.journal.player.is_sealed(engine.services.time.run_tick());
                if suspended && is_live && engine.phase == Phase::Ready && !engine.driving.leads {
                    engine.suspend_screens()?;
                    engine.phase = Phase::Settling;
                    engine.settle()?;
                    engine.take_pictures();
                }
                engine.flush();
                engine.services.data.wait_for_writer();
                engine.output.forget_picture();
                engine.services.suspend_modules(suspended)
            });
        }
    }

    /// Whether it is [suspended](Self::set_suspended).
    pub fn is_suspended(&self) -> bool {
        self.pace.suspended
    }

    /// Whether the game has yet to end.
    pub fn is_running(&self) -> bool {
        self.live.lingers || !matches!(self.phase, Phase::Over | Phase::ShutDown)
    }

    /// What ended the game, if something went wrong.
    pub fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }

    /// Whether the journal holds text that was pasted, or typed into a field.
    pub fn has_journalled_text(&self) -> bool {
        self.journal.has_text
    }

    /// The least time that a real-time loop should leave between the starts of two frames, for the
    /// frame cap, vsync, a picture that stands still, or a window that cannot be seen.
    pub fn frame_interval(&self) -> Duration {
        let interval = self.output.frame_interval(self.pace.clock.catch_up());
        // Each step of a handover takes a frame.
        if self.live.is_frozen { interval.min(Duration::from_millis(8)) } else { interval }
    }

    /// The game as it is after the last tick, drawn afresh.
    pub fn picture(&mut self) -> Result<Pixels> {
        let metrics = self.output.metrics().filter(|metrics| metrics.size.min_element() > 0);
        let metrics = metrics.unwrap_or(self.services.window.metrics);
        guard(|| {
            if self.phase != Phase::Settling {
                self.composer.compose_all(&mut self.services, &self.locals, metrics, 1.0)?;
            }
            self.output.capture(self.composer.list(metrics, self.services.window.clear_color))
        })
    }

    /// What a screen reader is told of the game as it is after the last tick.
    pub fn accessible_tree(&mut self) -> crate::AccessibleTree {
        self.services.describe(&self.locals, 1.0)
    }

    /// Steps the game to its end with `strategy`, then shuts down.
    pub fn run(&mut self, strategy: &mut impl Loop) -> Result<u8> {
        strategy.run(self);
        self.shut_down()
    }

    /// Cleans up the screens, stops the modules in reverse, and saves what is unsaved. Returns the
    /// game's exit code, or the first thing that went wrong. Dropping an engine does this too.
    ///
    /// If an error or a panic stopped the game's code halfway, what the screens write now is not saved.
    pub fn shut_down(&mut self) -> Result<u8> {
        self.leave_moment();
        // A failure is kept, and returned below.
        if self.phase == Phase::Ready {
            let _ = self.attempt(Self::finish_check);
        }
        if self.phase != Phase::ShutDown && !self.services.data.outbox.is_closed {
            let _ = self.attempt(Self::take_back_guesses);
        }
        if std::mem::replace(&mut self.phase, Phase::ShutDown) != Phase::ShutDown {
            let last = self.last_capture();
            self.services.before_closing = None;
            let results = [self.services.close_all_screens(), self.services.stop_modules()];
            self.services.give_captures(&last);
            self.services.commit();
            self.services.data.finish();
            for error in results
                .into_iter()
                .chain([self.journal.finish(&mut self.services)])
                .filter_map(Result::err)
            {
                match self.failure {
                    None => self.failure = Some(error),
                    Some(_) => log::error!("while shutting down: {error}"),
                }
            }
        }
        self.failure.clone().map_or(Ok(self.services.app.exit_code.unwrap_or(0)), Err)
    }

    /// Sends off what the ticks that are certain have written or copied.
    fn flush(&mut self) {
        let is_replayed =
            self.journal.player.is_sealed(self.journal.mark.ticks_begun.saturating_sub(1));
        if let Some(text) = self.services.flush().filter(|_| !is_replayed) {
            self.output.copied = Some(text);
        }
    }

    /// Whether the run has reached its last tick.
    fn is_at_limit(&self) -> bool {
        self.pace
            .tick_limit
            .is_some_and(|limit| self.script_tick() >= limit.saturating_add(self.driving.met))
    }

    /// Runs `work`. If that fails, so has the game.
    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result) -> Result {
        guard(|| work(self)).map_err(|error| {
            if !self.output.is_at_work {
                self.services.interrupt(error.kind());
            }
            let last = self.journal.mark.ticks_begun.checked_sub(1);
            let placed = last.filter(|_| error.kind() != crate::ErrorKind::Diverged);
            let error =
                placed.map_or(error.clone(), |tick| error.context(format_args!("tick {tick}")));
            (self.phase, self.journal.muted) = (Phase::Over, false);
            self.failure.get_or_insert(error).clone()
        })
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.services.interrupt(crate::ErrorKind::Panicked);
        }
        if self.phase != Phase::ShutDown
            && let Err(error) = self.shut_down()
        {
            log::error!("{error}");
        }
    }
}
