//! One screen with all that it owns, and how its code is called.

use super::systems::Listed;
use super::{Backdrop, Blocks, Context, Flow, Past, Paused, Screen, Systems};
use crate::assets::Slot;
use crate::error::{guard, short_name};
use crate::{Canvas, Event, Events, Group, Input, Modules, Resources, Result, Services};
use footlight_describe::Internal;
use footlight_scene::{Held, Scene};
use rustc_hash::FxHashMap;
use std::any::Any;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

/// [`Screen`], without the type.
pub(crate) trait AnyScreen: Any + fmt::Debug {
    fn name(&self) -> &'static str;
    fn held(&self) -> Held<'_>;
    /// Becomes `other`, if that is of the same type.
    fn assign(&mut self, other: Box<dyn Any>);
    fn duplicate(&self) -> Rc<dyn AnyScreen>;
    fn loaded(&mut self, cx: &mut Context<'_>) -> Result;
    fn blocks(&self) -> Blocks;
    fn backdrop(&self) -> Backdrop;
    fn assets(&self, group: &mut Group);
    fn systems(&self, systems: &mut Systems);
    /// `init`, or with the screen as it was `before` a restart, `reinit`.
    fn start(&mut self, cx: &mut Context<'_>, before: Option<Rc<dyn Any>>) -> Result;
    fn event(&mut self, cx: &mut Context<'_>, event: &Event) -> Result<Flow>;
    fn update(&mut self, cx: &mut Context<'_>) -> Result;
    fn draw(&self, canvas: &mut Canvas<'_>);
    /// `pause`, or with no cause, `resume`.
    fn set_paused(&mut self, cx: &mut Context<'_>, cause: Option<Paused>) -> Result;
    fn suspend(&mut self, cx: &mut Context<'_>) -> Result;
    fn cleanup(&mut self, cx: &mut Context<'_>) -> Result;
}

impl<S: Screen> AnyScreen for S {
    fn name(&self) -> &'static str {
        short_name::<S>()
    }
    fn held(&self) -> Held<'_> {
        Held { value: self, printed: self, type_name: std::any::type_name::<S>() }
    }
    fn assign(&mut self, other: Box<dyn Any>) {
        other.downcast().into_iter().for_each(|other| *self = *other);
    }
    fn loaded(&mut self, cx: &mut Context<'_>) -> Result {
        Screen::loaded(self, cx)
    }
    fn duplicate(&self) -> Rc<dyn AnyScreen> {
        Rc::new(self.clone())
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
    fn start(&mut self, cx: &mut Context<'_>, before: Option<Rc<dyn Any>>) -> Result {
        match before.and_then(|before| before.downcast().ok()) {
            Some(before) => self.reinit(cx, Rc::unwrap_or_clone(before)),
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
    fn suspend(&mut self, cx: &mut Context<'_>) -> Result {
        Screen::suspend(self, cx)
    }
    fn cleanup(&mut self, cx: &mut Context<'_>) -> Result {
        Screen::cleanup(self, cx)
    }
}

/// The role of a type that can be a screen.
pub struct ScreenRole(pub(super) fn(Box<dyn Any>) -> Option<Shared>);

type Shared = Rc<dyn AnyScreen>;

impl ScreenRole {
    /// That of `S`.
    pub fn of<S: Screen>() -> Self {
        Self(|screen| Some(Rc::new(*screen.downcast::<S>().ok()?)))
    }
}

/// Snapshots share a screen until one of its hooks is called.
pub(crate) fn unshared(screen: &mut Rc<dyn AnyScreen>) -> &mut dyn AnyScreen {
    if Rc::strong_count(screen) > 1 {
        *screen = screen.duplicate();
    }
    Rc::get_mut(screen).expect("it was just copied")
}

/// Empty whenever a body can be cloned.
#[derive(Default)]
struct Queued(super::Commands);

impl Clone for Queued {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Clone)]
pub(crate) struct Body {
    /// Counts screens in the order of their opening.
    pub id: u32,
    pub opener: Option<u32>,
    pub screen: Rc<dyn AnyScreen>,
    /// The screen as it was pushed, for restarts.
    pub pristine: Rc<dyn AnyScreen>,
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
    pub group: Rc<Group>,
    /// What it asked `load` for, by address.
    pub kept: Rc<FxHashMap<usize, Arc<Slot>>>,
    pub systems: Vec<Listed>,
    pub events: Events,
    pub past: Past,
    commands: Queued,
}

impl Body {
    pub fn new(
        id: u32,
        opener: Option<u32>,
        screen: Rc<dyn AnyScreen>,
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
        let (scene, paused, moving, ticks) = (Scene::numbered(Internal, id), false, false, 0);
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
            group: Rc::new(group),
            kept,
            systems: systems.0,
            events,
            past: Past::default(),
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
        self.run(services, name, |screen, _, cx| hook(unshared(screen), cx))
    }

    /// Gives `event` to the systems, and unless one stops it, to the screen.
    pub fn offer(&mut self, services: &mut Services, event: &Event) -> Result<Flow> {
        self.run(services, "event", |screen, systems, cx| {
            for system in systems {
                let flow = system.get_mut().event(cx, event);
                if flow.map_err(|error| error.context(system.name))? == Flow::Stop {
                    return Ok(Flow::Stop);
                }
            }
            unshared(screen).event(cx, event)
        })
    }

    pub fn settle(&mut self, services: &mut Services) -> Result {
        self.run(services, "settle", |_, systems, cx| {
            systems.iter_mut().try_for_each(|system| {
                system.get_mut().settle(cx).map_err(|error| error.context(system.name))
            })
        })?;
        self.unsettled = services.assets.is_waiting();
        Ok(())
    }

    /// Tells the screen that all it holds is released.
    pub fn release_all(&mut self, services: &mut Services) -> Result {
        self.input.cancel_drag();
        while let Some(release) = self.input.next_release() {
            self.offer(services, &release)?;
            self.input.apply(&release, false);
        }
        Ok(())
    }

    /// One tick: `update`, then each system, unless that asks to go back.
    pub fn update(&mut self, services: &mut Services) -> Result {
        let steps = self.systems.len() + 1;
        self.events.begin_step(steps);
        self.call(services, "update", |screen, cx| screen.update(cx))?;
        if self.go_back() {
            return Ok(());
        }
        for index in 0..self.systems.len() {
            self.events.begin_step(steps);
            self.run(services, self.systems[index].name, |_, systems, cx| {
                systems[index].get_mut().run(cx)
            })?;
        }
        self.ticks += 1;
        self.remember(services.time.rate());
        Ok(())
    }

    fn run<T>(
        &mut self,
        services: &mut Services,
        name: &'static str,
        code: impl FnOnce(&mut Rc<dyn AnyScreen>, &mut [Listed], &mut Context<'_>) -> Result<T>,
    ) -> Result<T> {
        self.unsettled = true;
        services.time.screen_tick = self.ticks;
        services.screens.caller = Some(self.id);
        services.assets.to_keep.clear();
        let start = services.profiler.start();
        let cx = &mut Context {
            scene: &mut self.scene,
            commands: &mut self.commands.0,
            input: &self.input,
            rumble: &mut services.rumble,
            events: &mut self.events,
            state: &mut self.state,
            past: &mut self.past,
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
            let value = code(&mut self.screen, &mut self.systems, cx)?;
            cx.run_commands()?;
            Ok(value)
        });
        if start.is_some() {
            services.profiler.stop(start, self.screen.name(), name);
        }
        for slot in services.assets.to_keep.drain(..) {
            let address = Arc::as_ptr(&slot).addr();
            if !self.kept.contains_key(&address) {
                Rc::make_mut(&mut self.kept).insert(address, slot);
            }
        }
        services.screens.caller = None;
        if cfg!(debug_assertions) {
            services.lost_nodes.look(self, Some(name));
        } else if name == "settle" {
            services.lost_nodes.look(self, None);
        }
        result.map_err(|error| {
            error.context(format_args!("screen {}, in {name}", self.screen.name()))
        })
    }
}
