//! Systems: the code that runs over a screen's scene on each tick.

use crate::error::short_name;
use crate::{Context, Event, Flow, Result};
use footlight_scene::Held;
use std::any::{Any, TypeId};
use std::fmt;
use std::rc::Rc;

/// A system that keeps state of its own. One that does not is simply a function.
///
/// ```
/// # use footlight_core::*;
/// # use footlight_scene::Tracker;
/// # #[derive(Clone, Debug)] struct Enemy;
/// #[derive(Clone, Debug, Default)]
/// struct Census {
///     enemies: Tracker<&'static Enemy>,
///     born: usize,
/// }
///
/// impl System for Census {
///     fn run(&mut self, cx: &mut Context) -> Result {
///         self.enemies.update(cx.scene);
///         self.born += self.enemies.joined().len();
///         Ok(())
///     }
/// }
/// ```
#[expect(unused_variables, reason = "default methods name their arguments for the docs")]
pub trait System: Clone + fmt::Debug + 'static {
    /// Runs once a tick, in the system's place in the order.
    fn run(&mut self, cx: &mut Context<'_>) -> Result;

    /// As [`Screen::event`](crate::Screen::event), and before it. What a system stops reaches no later
    /// system, nor the screen's hook or its input.
    fn event(&mut self, cx: &mut Context<'_>, event: &Event) -> Result<Flow> {
        Ok(Flow::Pass)
    }

    /// Runs when the screen may be drawn next: after `init` and after each tick, even while the screen
    /// is frozen, once the assets that were asked for are there. It is for work such as layout, which
    /// must be right in every frame, and should change nothing if it is run again.
    fn settle(&mut self, cx: &mut Context<'_>) -> Result {
        Ok(())
    }
}

/// A screen's systems, in order. See [`Screen::systems`](crate::Screen::systems).
pub struct Systems(pub(crate) Vec<Listed>);

crate::opaque_debug!(Systems);

/// A system and its name. Snapshots share it until it is next called.
#[derive(Clone)]
pub(crate) struct Listed {
    pub name: &'static str,
    /// Whether there is nothing in it to save.
    pub is_stateless: bool,
    pub system: Rc<dyn AnySystem>,
}

impl Listed {
    pub fn get_mut(&mut self) -> &mut dyn AnySystem {
        if Rc::strong_count(&self.system) > 1 {
            self.system = self.system.duplicate();
        }
        Rc::get_mut(&mut self.system).expect("it was just copied")
    }
}

impl Systems {
    /// Adds `system` after those so far.
    pub fn add<M, S: IntoSystem<M>>(&mut self, system: S) -> &mut Self {
        let pointers =
            [TypeId::of::<fn(&mut Context<'_>)>(), TypeId::of::<fn(&mut Context<'_>) -> Result>()];
        let is_stateless = size_of::<S>() == 0 || pointers.contains(&TypeId::of::<S>());
        self.0.push(Listed {
            name: short_name::<S>(),
            is_stateless,
            system: system.boxed().into(),
        });
        self
    }
}

/// A [`System`], or a function or closure that takes `&mut Context` and returns `()` or [`Result`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system",
    note = "a system is a `fn(&mut Context)`, a `fn(&mut Context) -> Result`, or implements `System`"
)]
pub trait IntoSystem<Marker>: 'static {
    #[doc(hidden)]
    fn boxed(self) -> Box<dyn AnySystem>;
}

pub trait AnySystem: Any + fmt::Debug {
    fn held(&self) -> Held<'_>;
    /// A copy of `other`, if that is of the same type.
    fn replacement(&self, other: &dyn Any) -> Option<Rc<dyn AnySystem>>;
    fn duplicate(&self) -> Rc<dyn AnySystem>;
    fn run(&mut self, cx: &mut Context<'_>) -> Result;
    fn event(&mut self, cx: &mut Context<'_>, event: &Event) -> Result<Flow>;
    fn settle(&mut self, cx: &mut Context<'_>) -> Result;
}

impl<S: System> AnySystem for S {
    fn held(&self) -> Held<'_> {
        Held { value: self, printed: self, type_name: std::any::type_name::<S>() }
    }

    fn replacement(&self, other: &dyn Any) -> Option<Rc<dyn AnySystem>> {
        Some(other.downcast_ref::<S>()?.duplicate())
    }

    fn duplicate(&self) -> Rc<dyn AnySystem> {
        Rc::new(self.clone())
    }

    fn run(&mut self, cx: &mut Context<'_>) -> Result {
        System::run(self, cx)
    }

    fn event(&mut self, cx: &mut Context<'_>, event: &Event) -> Result<Flow> {
        System::event(self, cx, event)
    }

    fn settle(&mut self, cx: &mut Context<'_>) -> Result {
        System::settle(self, cx)
    }
}

impl<S: System> IntoSystem<()> for S {
    fn boxed(self) -> Box<dyn AnySystem> {
        Box::new(self)
    }
}

impl<F: FnMut(&mut Context<'_>) + Clone + 'static> IntoSystem<fn()> for F {
    fn boxed(mut self) -> Box<dyn AnySystem> {
        Box::new(Function(move |cx: &mut Context<'_>| {
            self(cx);
            Ok(())
        }))
    }
}

impl<F: FnMut(&mut Context<'_>) -> Result + Clone + 'static> IntoSystem<fn() -> Result> for F {
    fn boxed(self) -> Box<dyn AnySystem> {
        Box::new(Function(self))
    }
}

#[derive(Clone)]
struct Function<F>(F);

impl<F: FnMut(&mut Context<'_>) -> Result + Clone + 'static> System for Function<F> {
    fn run(&mut self, cx: &mut Context<'_>) -> Result {
        self.0(cx)
    }
}

/// It prints nothing, and so is no part of a hash.
impl<F> fmt::Debug for Function<F> {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}
