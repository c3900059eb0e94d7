//! One screen with all that it owns, and how its code is called.

use super::{Backdrop, Blocks, Context, Flow, Paused, Screen, Systems};
use crate::assets::Slot;
use crate::error::{guard, short_name};
use crate::{Canvas, Event, Events, Group, Input, Modules, Resources, Result, Services};
use footlight_scene::{Commands, Scene};
use rustc_hash::FxHashMap;
use std::any::Any;
use std::fmt;
use std::sync::Arc;

/// [`Screen`], without the type.
pub(crate) trait AnyScreen: Any + fmt::Debug {
    fn name(&self) -> &'static str;
    fn duplicate(&self) -> Box<dyn AnyScreen>;
    fn blocks(&self) -> Blocks;
    fn backdrop(&self) -> Backdrop;
    fn assets(&self, group: &mut Group);
    fn systems(&self, systems: &mut Systems);
    /// `init`, or with the screen as it was `before` a restart, `reinit`.
    fn start(&mut self, cx: &mut Context<'_>, before: Option<Box<dyn Any>>) -> Result;
    fn event(&mut self, cx: &mut Context<'_>, event: &Event) -> Result<Flow>;
    fn update(&mut self, cx: &mut Context<'_>) -> Result;
    fn draw(&self, canvas: &mut Canvas<'_>);
    /// `pause`, or with no cause, `resume`.
    fn set_paused(&mut self, cx: &mut Context<'_>, cause: Option<Paused>) -> Result;
    fn cleanup(&mut self, cx: &mut Context<'_>) -> Result;
}

impl<S: Screen> AnyScreen for S {
    fn name(&self) -> &'static str {
        short_name::<S>()
    }
    fn duplicate(&self) -> Box<dyn AnyScreen> {
        Box::new(self.clone())
    }
    fn blocks(&self) -> Blocks {
        Screen::blocks(self)
    }
    fn backdrop(&self) -> Backdrop {
        Screen::backdrop(self)
    }
    fn assets(&self, group: &mut Group) {
        Screen::assets(self, group);
    }
    fn systems(&self, systems: &mut Systems) {
        Screen::systems(self, systems);
    }
    fn start(&mut self, cx: &mut Context<'_>, before: Option<Box<dyn Any>>) -> Result {
        match before.and_then(|before| before.downcast().ok()) {
            Some(before) => self.reinit(cx, *before),
            None => self.init(cx),
        }
    }
    fn event(&mut self, cx: &mut Context<'_>, event: &Event) -> Result<Flow> {
        Screen::event(self, cx, event)
    }
    fn update(&mut self, cx: &mut Context<'_>) -> Result {
        Screen::update(self, cx)
    }
    fn draw(&self, canvas: &mut Canvas<'_>) {
        Screen::draw(self, canvas);
    }
    fn set_paused(&mut self, cx: &mut Context<'_>, cause: Option<Paused>) -> Result {
        match cause {
            Some(cause) => self.pause(cx, cause),
            None => self.resume(cx),
        }
    }
    fn cleanup(&mut self, cx: &mut Context<'_>) -> Result {
        Screen::cleanup(self, cx)
    }
}

pub(crate) struct Body {
    /// Counts screens in the order of their opening.
    pub id: u32,
    pub opener: Option<u32>,
    pub screen: Box<dyn AnyScreen>,
    /// The screen as it was pushed, for restarts.
    pub pristine: Box<dyn AnyScreen>,
    pub scene: Scene,
    pub state: Resources,
    pub input: Input,
    pub paused: bool,
    /// Whether it was updated on the last tick. A frozen screen is not interpolated.
    pub moving: bool,
    /// Whether it got neither input nor an update on the last tick.
    pub asleep: bool,
    /// Whether its systems have yet to settle what has happened to it.
    pub unsettled: bool,
    pub ticks: u64,
    pub group: Group,
    /// What it asked `load` for, by address.
    pub kept: FxHashMap<usize, Arc<Slot>>,
    systems: Systems,
    events: Events,
    commands: Commands,
}

impl Body {
    pub fn new(
        id: u32,
        opener: Option<u32>,
        screen: Box<dyn AnyScreen>,
        modules: &Modules,
    ) -> Result<Self> {
        let (mut systems, mut group) = (Systems(Vec::new()), Group::new());
        let pristine = guard(|| {
            screen.systems(&mut systems);
            modules.list_systems(&mut systems);
            screen.assets(&mut group);
            Ok(screen.duplicate())
        });
        let pristine =
            pristine.map_err(|error| error.context(format_args!("screen {}", screen.name())))?;
        let (state, input, kept, events, commands) = Default::default();
        let (scene, paused, moving, ticks) = (Scene::numbered(id), false, false, 0);
        Ok(Self {
            id,
            opener,
            screen,
            pristine,
            scene,
            state,
            input,
            paused,
            moving,
            asleep: false,
            unsettled: false,
            ticks,
            group,
            kept,
            systems,
            events,
            commands,
        })
    }

    /// Runs `hook`, which an error will call `name`. The body must be out of the stack.
    pub fn call<T>(
        &mut self,
        services: &mut Services,
        name: &'static str,
        hook: impl FnOnce(&mut dyn AnyScreen, &mut Context<'_>) -> Result<T>,
    ) -> Result<T> {
        self.run(services, name, |screen, _, cx| hook(screen, cx))
    }

    /// Gives `event` to the systems, and unless one stops it, to the screen.
    pub fn offer(&mut self, services: &mut Services, event: &Event) -> Result<Flow> {
        self.run(services, "event", |screen, systems, cx| {
            for (name, system) in &mut systems.0 {
                if system.event(cx, event).map_err(|error| error.context(name))? == Flow::Stop {
                    return Ok(Flow::Stop);
                }
            }
            screen.event(cx, event)
        })
    }

    pub fn settle(&mut self, services: &mut Services) -> Result {
        self.run(services, "settle", |_, systems, cx| {
            systems.0.iter_mut().try_for_each(|(name, system)| {
                system.settle(cx).map_err(|error| error.context(name))
            })
        })?;
        self.unsettled = services.assets.is_waiting();
        Ok(())
    }

    /// Tells the screen that all it holds is released.
    pub fn release_all(&mut self, services: &mut Services) -> Result {
        while let Some(release) = self.input.next_release() {
            self.offer(services, &release)?;
            self.input.apply(&release, false);
        }
        Ok(())
    }

    /// One tick: `update`, then each system.
    pub fn update(&mut self, services: &mut Services) -> Result {
        let steps = self.systems.0.len() + 1;
        self.events.begin_step(steps);
        self.call(services, "update", |screen, cx| screen.update(cx))?;
        for index in 0..self.systems.0.len() {
            self.events.begin_step(steps);
            self.run(services, self.systems.0[index].0, |_, systems, cx| {
                systems.0[index].1.run(cx)
            })?;
        }
        self.ticks += 1;
        Ok(())
    }

    fn run<T>(
        &mut self,
        services: &mut Services,
        name: &'static str,
        code: impl FnOnce(&mut dyn AnyScreen, &mut Systems, &mut Context<'_>) -> Result<T>,
    ) -> Result<T> {
        self.unsettled = true;
        services.time.screen_tick = self.ticks;
        services.screens.caller = Some(self.id);
        services.assets.to_keep.clear();
        let start = services.profiler.start();
        let cx = &mut Context {
            scene: &mut self.scene,
            commands: &mut self.commands,
            input: &self.input,
            rumble: &mut services.rumble,
            events: &mut self.events,
            state: &mut self.state,
            resources: &mut services.resources,
            time: &mut services.time,
            rng: &mut services.rng,
            cosmetic_rng: &mut services.cosmetic_rng,
            assets: &mut services.assets,
            screens: &mut services.screens,
            settings: &mut services.settings,
            data: &mut services.data,
            window: &mut services.window,
            modules: &mut services.modules,
            app: &mut services.app,
        };
        let result = guard(|| {
            let value = code(&mut *self.screen, &mut self.systems, cx)?;
            cx.commands.apply(cx.scene);
            Ok(value)
        });
        if start.is_some() {
            services.profiler.stop(start, self.screen.name(), name);
        }
        self.kept.extend(
            services.assets.to_keep.drain(..).map(|slot| (Arc::as_ptr(&slot).addr(), slot)),
        );
        services.screens.caller = None;
        result.map_err(|error| {
            error.context(format_args!("screen {}, in {name}", self.screen.name()))
        })
    }
}

/// All of its state, for hashing.
impl fmt::Debug for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.systems.0.iter().try_for_each(|(_, system)| system.fmt(f))?;
        (self.id, self.ticks, &self.screen, &self.state, &self.events, &self.scene).fmt(f)
    }
}
