//! Changes that wait until the scene is no longer borrowed.

use crate::{Context, Result};
use footlight_scene::{Bundle, Component, HasNoInnerTuple, IsNoTuple, Node, NodeId, Scene};
use std::any::Any;
use std::collections::VecDeque;

/// What is asked for from inside a query, and done in order when the hook or system returns.
///
/// ```
/// # use {footlight_core::*, footlight_scene::*};
/// # #[derive(Clone, Debug)] struct Health(i32);
/// fn bury(cx: &mut Context) {
///     for (node, health) in cx.scene.query::<(NodeId, &Health)>() {
///         if health.0 <= 0 {
///             cx.commands.despawn(node);
///         }
///     }
/// }
/// ```
#[derive(Default)]
pub struct Commands {
    /// One for each type of closure, so that a steady game allocates nothing.
    queues: Vec<(Box<dyn Any>, RunNext)>,
    /// Which queue each change is in.
    order: VecDeque<usize>,
}

/// Takes the first closure from the queue of this index, and calls it.
type RunNext = fn(&mut Context<'_>, usize) -> Result;

crate::opaque_debug!(Commands);

/// What a closure for [`Commands::later`] returns: `()`, or any [`Result`].
pub trait Outcome {
    /// Its error, if it is one.
    fn into_result(self) -> Result;
}

impl Outcome for () {
    fn into_result(self) -> Result {
        Ok(())
    }
}

impl<T> Outcome for Result<T> {
    fn into_result(self) -> Result {
        self.map(drop)
    }
}

impl crate::Sealed for Commands {}

impl Commands {
    /// Queues [`Scene::spawn`]. To use the new node's id, spawn it inside [`run`](Self::run).
    pub fn spawn<M>(&mut self, node: Node, components: impl Bundle + HasNoInnerTuple<M>) {
        self.run(move |scene| _ = scene.spawn::<()>(node, components));
    }

    /// Queues [`Scene::despawn`].
    pub fn despawn(&mut self, node: NodeId) {
        self.run(move |scene| _ = scene.despawn(node));
    }

    /// Queues [`Scene::insert`].
    pub fn insert<T: Component + IsNoTuple<M>, M>(&mut self, node: NodeId, component: T) {
        self.run(move |scene| scene.insert::<T, ()>(node, component));
    }

    /// Queues [`Scene::insert_all`].
    pub fn insert_all<M>(&mut self, node: NodeId, components: impl Bundle + HasNoInnerTuple<M>) {
        self.run(move |scene| scene.insert_all::<()>(node, components));
    }

    /// Queues [`Scene::remove`].
    pub fn remove<T: Component>(&mut self, node: NodeId) {
        self.run(move |scene| _ = scene.remove::<T>(node));
    }

    /// Queues any change to the scene.
    pub fn run<F: FnOnce(&mut Scene) + 'static>(&mut self, change: F) {
        self.later(move |cx| change(cx.scene));
    }

    /// Queues anything that needs the whole context. Its error is that of the hook or system.
    pub fn later<F, R>(&mut self, work: F)
    where
        F: FnOnce(&mut Context<'_>) -> R + 'static,
        R: Outcome,
    {
        let index = self.queues.iter().position(|(queue, _)| queue.is::<VecDeque<F>>());
        let index = index.unwrap_or_else(|| {
            let run_next: RunNext = |cx, index| {
                let queue = cx.commands.queues[index].0.downcast_mut::<VecDeque<F>>();
                queue.and_then(VecDeque::pop_front).map_or(Ok(()), |work| work(cx).into_result())
            };
            self.queues.push((Box::new(VecDeque::<F>::new()), run_next));
            self.queues.len() - 1
        });
        self.queues[index]
            .0
            .downcast_mut::<VecDeque<F>>()
            .expect("it is this type's")
            .push_back(work);
        self.order.push_back(index);
    }
}

impl Context<'_> {
    /// Does now all that [`commands`](Self::commands) has queued. After an error the rest is dropped.
    pub fn run_commands(&mut self) -> Result {
        while let Some(index) = self.commands.order.pop_front() {
            self.commands.queues[index].1(self, index)
                .inspect_err(|_| *self.commands = Commands::default())?;
        }
        Ok(())
    }
}
