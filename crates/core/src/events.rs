//! Typed messages between the systems of one screen.

use crate::Resources;
use footlight_describe::{Stored, Tagged};
use footlight_scene::{Component, Held};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};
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
    /// For each queue, how to move it to the next step and how to list it.
    kinds: Vec<(Advance, List)>,
    /// Those of a loaded game, which have no queues. They are older than any that do.
    loaded: Vec<(u64, Arc<dyn Stored>)>,
    step: Step,
}

type Advance = fn(&mut Resources, Step);
/// Gives each event, with the step that sent it.
type List = for<'a> fn(&'a Resources, Step, &mut dyn FnMut(u64, Held<'a>));

#[derive(Clone, Copy, Default)]
struct Step {
    /// Counts every run of `update` or a system.
    now: u64,
    /// The steps in one tick, which is how many an event lives for.
    cycle: u64,
}

#[derive(Clone, Debug)]
struct Queue<T> {
    /// Each with the step that sent it. Readers share this, so they can send while they read.
    readable: Arc<VecDeque<(u64, T)>>,
    sent: Vec<T>,
}

impl Events {
    /// Sends `event` to all that read its type.
    pub fn send<T: Component>(&mut self, event: T) {
        self.send_all([event]);
    }

    /// Sends each of `events`, in order.
    pub fn send_all<T: Component>(&mut self, events: impl IntoIterator<Item = T>) {
        let mut events = events.into_iter().peekable();
        if events.peek().is_none() {
            return;
        }
        if let Some(queue) = self.queues.get_mut::<Queue<T>>() {
            return queue.sent.extend(events);
        }
        self.queues.insert(Queue { readable: Arc::default(), sent: events.collect() });
        self.kinds.push((advance::<T>, list::<T>));
    }

    /// The events of type `T` that are new to this system, oldest first.
    pub fn read<T: Component>(&self) -> impl Iterator<Item = T> + use<T> {
        let events = self.queues.get::<Queue<T>>().map(|queue| Arc::clone(&queue.readable));
        let loaded =
            Vec::from_iter(self.loaded.iter().filter_map(|(_, event)| event.get::<T>().cloned()));
        loaded
            .into_iter()
            .chain((0..).map_while(move |index| Some(events.as_ref()?.get(index)?.1.clone())))
    }

    /// Called before each of the `cycle` steps of a tick.
    pub(crate) fn begin_step(&mut self, cycle: usize) {
        let step = Step { now: self.step.now + 1, cycle: cycle as u64 };
        self.step = step;
        self.loaded.retain(|(sent_at, _)| sent_at + step.cycle >= step.now);
        self.kinds.iter().for_each(|(advance, _)| advance(&mut self.queues, step));
    }

    /// Readies those that were loaded for a screen whose ticks have `cycle` steps. One that was sent after the last
    /// of those, as by a system that this build lacks, is seen by all.
    pub(crate) fn resume(&mut self, cycle: usize) {
        self.step = Step { now: cycle as u64, cycle: cycle as u64 };
        self.loaded.iter_mut().for_each(|(sent_at, _)| *sent_at = self.step.now.min(*sent_at));
    }

    /// Each that has yet to be read by all, with the step of the last tick that sent it, from 1. Those of one type
    /// are in order.
    pub(crate) fn waiting(&self) -> Vec<(u64, Held<'_>)> {
        let (Step { now, cycle }, mut all) = (self.step, Vec::new());
        all.extend(
            self.loaded.iter().map(|(sent_at, event)| (*sent_at, crate::state::held(&**event))),
        );
        self.kinds.iter().for_each(|(_, list)| {
            list(&self.queues, self.step, &mut |at, event| all.push((at, event)))
        });
        let numbered =
            all.into_iter().map(|(sent_at, event)| ((sent_at + cycle).saturating_sub(now), event));
        let is_last = |step: u64| if step >= cycle { u64::from(u32::MAX) } else { step };
        numbered
            .filter(|&(step, _)| step > 0 || cycle == 0)
            .map(|(step, event)| (is_last(step), event))
            .collect()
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

fn list<'a, T: Component>(queues: &'a Resources, step: Step, give: &mut dyn FnMut(u64, Held<'a>)) {
    let Some(Queue::<T> { readable, sent }) = queues.get() else { return };
    for (sent_at, value) in
        readable.iter().map(|(at, it)| (*at, it)).chain(sent.iter().map(|it| (step.now, it)))
    {
        give(sent_at, Held { value, printed: value, type_name: std::any::type_name::<T>() });
    }
}

impl Serialize for Events {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let tagged = |(step, event): (u64, Held<'_>)| {
            Ok(Tagged::of(event.value, event.type_name)?.map(|it| (step, it)))
        };
        let each = self.waiting().into_iter().map(tagged).filter_map(Result::transpose);
        each.collect::<footlight_describe::Result<Vec<_>>>()
            .map_err(ser::Error::custom)?
            .serialize(to)
    }
}

impl<'de> Deserialize<'de> for Events {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut events = Self::default();
        for (step, tagged) in Vec::<(u64, Tagged)>::deserialize(from)? {
            events
                .loaded
                .extend(tagged.read_stored().map_err(|it| it.pass())?.map(|event| (step, event)));
        }
        Ok(events)
    }
}

impl std::fmt::Debug for Events {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.waiting().iter().map(|(_, event)| event.printed)).finish()
    }
}
