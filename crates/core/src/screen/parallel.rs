//! Commands, events and random numbers inside a query that runs on several threads.

use crate::{Commands, Context, Outcome, Result, Rng, Sealed};
use footlight_scene::{Bundle, Component, HasNoInnerTuple, IsNoTuple, Node, NodeId, Query, Term};

/// Lets a parallel query queue commands, send events and draw random numbers.
///
/// ```
/// # use {footlight_core::*, footlight_scene::*};
/// # #[derive(Clone, Debug)] struct Health(i32);
/// # #[derive(Clone, Debug)] struct Died(NodeId);
/// fn poison(cx: &mut Context) {
///     let victims = cx.scene.query::<(NodeId, &mut Health)>();
///     victims.par_for_each_with(cx.commands, cx.rng, |(node, health), worker| {
///         health.0 -= worker.rng.range(0..3);
///         if health.0 <= 0 {
///             worker.send(Died(node));
///             worker.despawn(node);
///         }
///     });
/// }
/// ```
pub trait ParallelQuery: Iterator + Sealed {
    /// As [`Query::par_for_each`], with a [`Worker`]. What the workers queue joins `commands` in the query's order,
    /// and their random numbers follow from one that is drawn from `rng`. So the result is the same on any number of threads.
    fn par_for_each_with(
        self,
        commands: &mut Commands,
        rng: &mut Rng,
        step: impl Fn(Self::Item, &mut Worker) + Sync,
    );
}

impl<Q: Term, F: Term> Sealed for Query<'_, Q, F> {}

impl<Q: Term, F: Term> ParallelQuery for Query<'_, Q, F> {
    #[inline]
    fn par_for_each_with(
        self,
        commands: &mut Commands,
        rng: &mut Rng,
        step: impl Fn(Self::Item, &mut Worker) + Sync,
    ) {
        let (mut seeds, mut workers) = (Rng::new(rng.next_u64()), Vec::new());
        let start = || Worker { rng: Rng::new(seeds.next_u64()), queued: Vec::new() };
        self.par_fold(&mut workers, start, |worker, item| step(item, worker));
        workers.into_iter().flat_map(|worker| worker.queued).for_each(|work| commands.later(work));
    }
}

/// Stands in for `cx.rng`, `cx.commands` and `cx.events` in a [`ParallelQuery`].
pub struct Worker {
    /// The random numbers of this page of nodes.
    pub rng: Rng,
    queued: Vec<Work>,
}

type Work = Box<dyn FnOnce(&mut Context<'_>) -> Result + Send>;

crate::opaque_debug!(Worker);

impl Worker {
    /// As [`Commands::spawn`].
    pub fn spawn<M>(&mut self, node: Node, components: impl Bundle + HasNoInnerTuple<M>) {
        self.later(move |cx| _ = cx.scene.spawn::<()>(node, components));
    }

    /// As [`Commands::despawn`].
    pub fn despawn(&mut self, node: NodeId) {
        self.later(move |cx| _ = cx.scene.despawn(node));
    }

    /// As [`Commands::insert`].
    pub fn insert<T: Component + IsNoTuple<M>, M>(&mut self, node: NodeId, component: T) {
        self.later(move |cx| cx.scene.insert::<T, ()>(node, component));
    }

    /// As [`Commands::remove`].
    pub fn remove<T: Component>(&mut self, node: NodeId) {
        self.later(move |cx| _ = cx.scene.remove::<T>(node));
    }

    /// As [`Events::send`](crate::Events::send).
    pub fn send<T: Component>(&mut self, event: T) {
        self.later(move |cx| cx.events.send(event));
    }

    /// As [`Commands::later`].
    pub fn later<F, R>(&mut self, work: F)
    where
        F: FnOnce(&mut Context<'_>) -> R + Send + 'static,
        R: Outcome,
    {
        self.queued.push(Box::new(move |cx| work(cx).into_result()));
    }
}
