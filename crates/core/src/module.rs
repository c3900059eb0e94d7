//! Modules: the parts of an engine that outlive its screens.

use crate::error::{guard, short_name};
use crate::{AccessibleTree, OpenScreen, Result, Services, Systems};
use footlight_scene::Held;
use std::any::{Any, TypeId};
use std::fmt::Debug;
use std::time::Duration;

/// A service that lives as long as the engine, or until it is removed.
///
/// Modules start in the order in which they were added and stop in reverse, also after an error or
/// a panic. While one of its methods runs, a module is out of [`Modules`], so it can use the others.
///
/// ```
/// # use footlight_core::*;
/// # use std::time::Duration;
/// struct Watchdog;
///
/// impl Module for Watchdog {
///     fn process(&mut self, _: &mut Services, frame_time: Duration) -> Result {
///         if frame_time > Duration::from_millis(50) {
///             eprintln!("a frame took {frame_time:?}");
///         }
///         Ok(())
///     }
/// }
/// ```
#[expect(unused_variables, reason = "default methods name their arguments for the docs")]
pub trait Module: Any {
    /// Runs once, before any other method. If it fails, `deinit` is not called.
    fn init(&mut self, services: &mut Services) -> Result {
        Ok(())
    }

    /// Runs once a frame, before that frame's ticks, with the time that the last frame took.
    ///
    /// Frames differ from run to run. To keep replays true, reach the simulation from here only
    /// through [`Services::send`].
    fn process(&mut self, services: &mut Services, frame_time: Duration) -> Result {
        Ok(())
    }

    /// Runs once a tick, after input and before the screens update. State that the simulation
    /// depends on belongs in [`Services::resources`], or in a module that was added with
    /// [`Modules::add_simulated`]. A tick can be [run again](Services::is_rerun).
    fn tick(&mut self, services: &mut Services) -> Result {
        Ok(())
    }

    /// Runs once a tick, after the screens have updated and the changes to the stack are made.
    fn after_tick(&mut self, services: &mut Services) -> Result {
        Ok(())
    }

    /// Lists systems for each screen that opens or restarts from now on. They run after the screen's
    /// own, and freeze with it.
    fn systems(&self, systems: &mut Systems) {}

    /// Adds what it shows to `tree`. `screens` are those that are drawn, the local ones last. It is for a frame that is `alpha` of the way through the last tick. It runs
    /// once a frame while a screen reader is listening.
    fn describe(
        &self,
        services: &Services,
        screens: &[OpenScreen<'_>],
        alpha: f32,
        tree: &mut AccessibleTree,
    ) {
    }

    /// Runs when the engine is [suspended](crate::Engine::set_suspended), and again when it no longer
    /// is. No frame runs in between, so whatever goes on by itself should be held.
    fn set_suspended(&mut self, suspended: bool) {}

    /// Runs once, after the module is removed or all the screens are cleaned up.
    fn deinit(&mut self, services: &mut Services) {}
}

/// The engine's modules, one of each type.
#[derive(Default)]
pub struct Modules(Vec<Entry>);

crate::opaque_debug!(Modules);

struct Entry {
    id: TypeId,
    name: &'static str,
    /// `None` while it runs.
    module: Option<Box<dyn Module>>,
    started: bool,
    removed: bool,
    /// Set if the module is a part of the simulation's state.
    simulated: Option<Simulated>,
}

#[derive(Clone, Copy)]
struct Simulated {
    duplicate: fn(&dyn Module) -> Option<Box<dyn Module>>,
    held: for<'a> fn(&'a dyn Module) -> Option<Held<'a>>,
}

impl Entry {
    fn snapshot(&self) -> Option<Self> {
        let module = (self.simulated?.duplicate)(self.module.as_deref()?);
        Some(Self { module, ..*self })
    }
}

/// The simulated modules, each with its place among them all.
#[derive(Default)]
pub(crate) struct ModuleStates(Vec<(usize, Entry)>);

impl ModuleStates {
    pub fn simulated(&self) -> Vec<Held<'_>> {
        simulated(self.0.iter().map(|(_, entry)| entry))
    }
}

fn simulated<'a>(entries: impl Iterator<Item = &'a Entry>) -> Vec<Held<'a>> {
    entries.filter_map(|it| (it.simulated?.held)(it.module.as_deref()?)).collect()
}

/// The role of a type that can be a simulated module.
pub struct ModuleRole(pub(crate) fn(Box<dyn Any>, &mut Modules));

impl ModuleRole {
    /// That of `M`.
    pub fn of<M: Module + Clone + Debug>() -> Self {
        Self(|module, modules| {
            module.downcast::<M>().into_iter().for_each(|it| modules.add_simulated(*it))
        })
    }
}

impl Modules {
    /// Adds `module`, in place of any of its type. It starts before the next tick or frame.
    pub fn add<M: Module>(&mut self, module: M) {
        self.remove::<M>();
        let (id, name) = (TypeId::of::<M>(), short_name::<M>());
        self.0.push(Entry {
            id,
            name,
            module: Some(Box::new(module)),
            started: false,
            removed: false,
            simulated: None,
        });
    }

    /// As [`add`](Self::add), for a module whose fields the simulation depends on. It is in snapshots
    /// and hashes, and a restore puts it back, or takes it away, with no hook called.
    pub fn add_simulated<M: Module + Clone + Debug>(&mut self, module: M) {
        self.add(module);
        let last = self.0.len() - 1;
        self.0[last].simulated = Some(Simulated {
            duplicate: |module| Some(Box::new((module as &dyn Any).downcast_ref::<M>()?.clone())),
            held: |module| {
                let value = (module as &dyn Any).downcast_ref::<M>()?;
                Some(Held { value, printed: value, type_name: std::any::type_name::<M>() })
            },
        });
    }

    /// Removes the `M`, which stops before the next tick or frame. Returns whether there was one.
    pub fn remove<M: Module>(&mut self) -> bool {
        self.position::<M>().map(|index| self.0[index].removed = true).is_some()
    }

    /// The `M`, unless there is none or it is the one asking.
    pub fn get<M: Module>(&self) -> Option<&M> {
        (self.0[self.position::<M>()?].module.as_deref()? as &dyn Any).downcast_ref()
    }

    /// As [`get`](Self::get), to change.
    pub fn get_mut<M: Module>(&mut self) -> Option<&mut M> {
        let index = self.position::<M>()?;
        (self.0[index].module.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    pub(crate) fn snapshot(&self) -> ModuleStates {
        let entries = self.0.iter().enumerate();
        ModuleStates(entries.filter_map(|(at, entry)| Some((at, entry.snapshot()?))).collect())
    }

    pub(crate) fn restore(&mut self, earlier: &ModuleStates) {
        self.0.retain(|entry| entry.simulated.is_none());
        for (at, entry) in &earlier.0 {
            let at = self.0.len().min(*at);
            self.0.splice(at..at, entry.snapshot());
        }
    }

    pub(crate) fn simulated(&self) -> Vec<Held<'_>> {
        simulated(self.0.iter())
    }

    /// Gives the simulated modules what they had at `setup`, then drops the `removed`, and takes in the `loaded`.
    pub(crate) fn load(&mut self, setup: &ModuleStates, removed: &[String], loaded: &Self) {
        self.restore(setup);
        self.0.retain(|entry| {
            entry.simulated.is_none() || !removed.iter().any(|name| name == entry.name)
        });
        for entry in loaded
            .0
            .iter()
            .filter_map(Entry::snapshot)
            .map(|entry| Entry { started: true, ..entry })
        {
            match self.0.iter_mut().find(|old| old.id == entry.id) {
                Some(old) => *old = entry,
                None => self.0.push(entry),
            }
        }
    }

    pub(crate) fn list_systems(&self, systems: &mut Systems) {
        let live = self.0.iter().filter(|entry| !entry.removed);
        live.filter_map(|entry| entry.module.as_ref()).for_each(|module| module.systems(systems));
    }

    fn position<M: Module>(&self) -> Option<usize> {
        self.0.iter().position(|entry| entry.id == TypeId::of::<M>() && !entry.removed)
    }
}

// Entries leave the list only here, between calls, so an index is good for the length of one.
impl Services {
    /// Stops the modules that were removed, then starts those that were added.
    pub(crate) fn sync_modules(&mut self) -> Result {
        loop {
            if let Some(index) = self.modules.0.iter().rposition(|entry| entry.removed) {
                self.stop_module(index)?;
            } else if let Some(index) = self.modules.0.iter().position(|entry| !entry.started) {
                self.call_module(index, |module, services| module.init(services))?;
                self.modules.0[index].started = true;
            } else {
                return Ok(());
            }
        }
    }

    pub(crate) fn describe(&mut self, locals: &crate::local::Locals, alpha: f32) -> AccessibleTree {
        self.screens.refresh();
        let mut tree = AccessibleTree::default();
        let screens =
            Vec::from_iter(self.screens.iter().chain(locals.open()).filter(|it| it.shown));
        let live = self.modules.0.iter().filter(|entry| entry.started && !entry.removed);
        live.filter_map(|it| it.module.as_ref())
            .for_each(|it| it.describe(self, &screens, alpha, &mut tree));
        self.window.announcements.add_to(&mut tree, 0);
        locals.window.announcements.add_to(&mut tree, 1);
        tree
    }

    pub(crate) fn each_module(
        &mut self,
        call: impl Fn(&mut dyn Module, &mut Self) -> Result,
    ) -> Result {
        for index in 0..self.modules.0.len() {
            if let Entry { started: true, removed: false, .. } = self.modules.0[index] {
                self.call_module(index, &call)?;
            }
        }
        Ok(())
    }

    pub(crate) fn suspend_modules(&mut self, suspended: bool) -> Result {
        self.each_module(|module, _| {
            module.set_suspended(suspended);
            Ok(())
        })
    }

    /// Stops every module, even if some fail to, and returns the first failure.
    pub(crate) fn stop_modules(&mut self) -> Result {
        let mut result = Ok(());
        while let Some(last) = self.modules.0.len().checked_sub(1) {
            result = result.and(self.last_call(|services| services.stop_module(last)));
        }
        result
    }

    fn stop_module(&mut self, index: usize) -> Result {
        let started = self.modules.0[index].started;
        let result = self.call_module(index, |module, services| {
            if started {
                module.deinit(services);
            }
            Ok(())
        });
        self.modules.0.remove(index);
        result
    }

    fn call_module(
        &mut self,
        index: usize,
        call: impl FnOnce(&mut dyn Module, &mut Self) -> Result,
    ) -> Result {
        let Some(mut module) = self.modules.0[index].module.take() else { return Ok(()) };
        let start = self.profiler.start();
        let result = guard(|| call(&mut *module, self));
        let entry = &mut self.modules.0[index];
        self.profiler.stop(start, entry.name, "module");
        entry.module = Some(module);
        result.map_err(|error| error.context(format_args!("module {}", entry.name)))
    }
}
