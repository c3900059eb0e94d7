//! Changes to a scene that wait until it is no longer borrowed.

use crate::{Bundle, Component, HasNoInnerTuple, IsNoTuple, Node, NodeId, Scene};
use std::any::Any;
use std::collections::VecDeque;

/// Spawns, despawns and other changes, asked for from inside a query and made, in order, after it.
///
/// ```
/// # use footlight_scene::*;
/// # #[derive(Clone, Debug)] struct Health(i32);
/// # let (mut scene, mut commands) = (Scene::new(), Commands::default());
/// # scene.spawn(Node::default(), (Health(0),));
/// for (node, health) in scene.query::<(NodeId, &Health)>() {
///     if health.0 <= 0 {
///         commands.despawn(node);
///     }
/// }
/// commands.apply(&mut scene); // The engine does this after each system and hook.
/// # assert!(scene.is_empty());
/// ```
#[derive(Default)]
pub struct Commands {
    /// One for each type of closure, so that a steady game allocates nothing.
    queues: Vec<Box<dyn Queue>>,
    /// Which queue each change is in.
    order: VecDeque<usize>,
}

crate::opaque_debug!(Commands);

trait Queue: Any {
    fn run_next(&mut self, scene: &mut Scene);
}

impl<F: FnOnce(&mut Scene) + 'static> Queue for VecDeque<F> {
    fn run_next(&mut self, scene: &mut Scene) {
        if let Some(change) = self.pop_front() {
            change(scene);
        }
    }
}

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

    /// Queues any change at all.
    pub fn run<F: FnOnce(&mut Scene) + 'static>(&mut self, change: F) {
        let mut queues = self.queues.iter_mut().enumerate();
        let found = queues.find_map(|(index, queue)| {
            Some((index, (&mut **queue as &mut dyn Any).downcast_mut::<VecDeque<F>>()?))
        });
        if let Some((index, queue)) = found {
            queue.push_back(change);
            self.order.push_back(index);
        } else {
            self.order.push_back(self.queues.len());
            self.queues.push(Box::new(VecDeque::from([change])));
        }
    }

    /// Makes the queued changes to `scene`.
    pub fn apply(&mut self, scene: &mut Scene) {
        while let Some(index) = self.order.pop_front() {
            self.queues[index].run_next(scene);
        }
    }
}
