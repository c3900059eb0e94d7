//! Typed messages between the systems of one screen.

use crate::Resources;
use footlight_scene::Component;
use std::collections::VecDeque;
use std::sync::Arc;

/// A screen's events. The screen's `update` and each of its systems see every event exactly once:
/// on the same tick if they run after the sender, and otherwise on the next.
///
/// ```
/// # use footlight_core::*;
/// #[derive(Clone, Debug)]
/// struct Scored(u32);
///
/// fn collect(cx: &mut Context) {
///     cx.events.send(Scored(10));
/// }
///
/// fn count(cx: &mut Context) {
///     let points: u32 = cx.events.read::<Scored>().map(|scored| scored.0).sum();
/// }
/// ```
#[derive(Clone, Default)]
pub struct Events {
    queues: Resources,
    /// For each queue, how to move it to the next step.
    advances: Vec<fn(&mut Resources, Step)>,
    /// Counts every run of `update` or a system.
    step: u64,
}

#[derive(Clone, Copy)]
struct Step {
    now: u64,
    /// The steps in one tick, which is how many an event lives for.
    cycle: u64,
}

#[derive(Clone)]
struct Queue<T> {
    /// Each with the step that sent it. Readers share this, so they can send while they read.
    readable: Arc<VecDeque<(u64, T)>>,
    sent: Vec<T>,
}

impl Events {
    /// Sends `event` to all that read its type.
    pub fn send<T: Component>(&mut self, event: T) {
        if let Some(queue) = self.queues.get_mut::<Queue<T>>() {
            return queue.sent.push(event);
        }
        self.queues.insert(Queue { readable: Arc::default(), sent: vec![event] });
        self.advances.push(advance::<T>);
    }

    /// The events of type `T` that are new to this system, oldest first.
    pub fn read<T: Component>(&self) -> impl Iterator<Item = T> + use<T> {
        let events = self.queues.get::<Queue<T>>().map(|queue| Arc::clone(&queue.readable));
        (0..).map_while(move |index| Some(events.as_ref()?.get(index)?.1.clone()))
    }

    /// Called before each of the `cycle` steps of a tick.
    pub(crate) fn begin_step(&mut self, cycle: usize) {
        self.step += 1;
        for advance in &self.advances {
            advance(&mut self.queues, Step { now: self.step, cycle: cycle as u64 });
        }
    }
}

fn advance<T: Component>(queues: &mut Resources, step: Step) {
    let Some(Queue::<T> { readable, sent }) = queues.get_mut() else { return };
    let expired = readable.partition_point(|(sent_at, _)| sent_at + step.cycle < step.now);
    if expired > 0 || !sent.is_empty() {
        let readable = Arc::make_mut(readable);
        readable.drain(..expired);
        readable.extend(sent.drain(..).map(|event| (step.now - 1, event)));
    }
}

/// Without the steps, since their numbers depend on the systems that the engine's features add.
impl<T: std::fmt::Debug> std::fmt::Debug for Queue<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let readable = self.readable.iter().map(|(_, event)| event);
        f.debug_list().entries(readable.chain(&self.sent)).finish()
    }
}

impl std::fmt::Debug for Events {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.queues.fmt(f)
    }
}
