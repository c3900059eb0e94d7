//! What the timeline remembers: snapshots now and then, and the input of the ticks between them.

use super::Snapshot;
use super::snapshot::Step;
use std::collections::VecDeque;

#[derive(Default)]
pub(super) struct History {
    /// `None` until someone has said.
    pub wanted: Option<bool>,
    /// In the order of their ticks.
    keys: VecDeque<Key>,
    /// An unbroken run of ticks. Those of a replay are not here, since it has them.
    steps: VecDeque<Step>,
    step_bytes: usize,
    /// Something other than a tick may have changed the game since the last one.
    pub disturbed: bool,
    /// It has been sought in since the last tick of live play.
    pub travelled: bool,
    /// The tick of the snapshot that the last seek left near its target.
    foothold: Option<u64>,
    /// The last snapshot did not fit the budget even by itself.
    pub starved: bool,
}

struct Key {
    snapshot: Snapshot,
    /// What it holds that the one before does not.
    bytes: usize,
    /// Running the ticks before it would not arrive at it.
    needed: bool,
}

fn bytes_of(step: &Step) -> usize {
    // The list may have as much room again to spare.
    2 * size_of::<Step>() + size_of_val(&*step.events) + size_of_val(&*step.arrivals)
}

impl History {
    pub fn is_on(&self) -> bool {
        self.wanted == Some(true)
    }

    pub fn clear(&mut self) {
        *self = Self { wanted: self.wanted, travelled: self.travelled, ..Self::default() };
    }

    pub fn memory(&self) -> usize {
        self.step_bytes + self.keys.iter().map(|key| key.bytes).sum::<usize>()
    }

    pub fn first_tick(&self) -> Option<u64> {
        self.keys.front().map(|key| key.snapshot.tick())
    }

    /// The tick after the last one of live play.
    pub fn last_tick(&self) -> Option<u64> {
        self.steps.back().map(|step| step.tick + 1)
    }

    /// The latest snapshot from which `tick` can be reached.
    pub fn key_for(&self, tick: u64) -> Option<&Snapshot> {
        let after = self.keys.partition_point(|key| key.snapshot.tick() <= tick);
        Some(&self.keys[after.checked_sub(1)?].snapshot)
    }

    pub fn step(&self, tick: u64) -> Option<&Step> {
        self.steps.get(usize::try_from(tick.checked_sub(self.steps.front()?.tick)?).ok()?)
    }

    pub fn add_step(&mut self, step: Step) {
        if !self.keys.is_empty() {
            self.step_bytes += bytes_of(&step);
            self.steps.push_back(step);
        }
    }

    /// Adds `snapshot`, in place of any of its tick.
    pub fn add_key(&mut self, snapshot: Snapshot, mut needed: bool) {
        let at = self.keys.partition_point(|key| key.snapshot.tick() < snapshot.tick());
        if self.keys.get(at).is_some_and(|key| key.snapshot.tick() == snapshot.tick()) {
            needed |= self.keys.remove(at).is_some_and(|key| key.needed);
        }
        self.keys.insert(at, Key { snapshot, bytes: 0, needed });
        self.weigh(at);
        self.weigh(at + 1);
    }

    /// Forgets all that came of `tick`, which is about to go another way.
    pub fn forget_from(&mut self, tick: u64) {
        while self.keys.pop_back_if(|key| key.snapshot.tick() > tick).is_some() {}
        self.foothold = None;
        while let Some(step) = self.steps.pop_back_if(|step| step.tick >= tick) {
            self.step_bytes -= bytes_of(&step);
        }
    }

    /// Forgets what is not needed to reach `oldest`, and then as much as it must to fit `budget`. First
    /// the snapshots thin out, down to one in `widest` ticks, which only makes seeking slower. Then the
    /// oldest go.
    pub fn trim(&mut self, oldest: u64, budget: usize, widest: u64) {
        while self.keys.get(1).is_some_and(|key| key.snapshot.tick() <= oldest) {
            self.remove(0);
        }
        while self.memory() > budget && !self.keys.is_empty() {
            let tick = |at: usize| self.keys[at].snapshot.tick();
            let spare = (1..self.keys.len() - 1).filter(|&at| !self.keys[at].needed);
            let narrowest = spare.map(|at| (tick(at + 1) - tick(at - 1), at)).min();
            self.remove(narrowest.filter(|(gap, _)| *gap <= widest).map_or(0, |it| it.1));
        }
    }

    /// Adds `snapshot` as the foothold, if the history then fits `budget` with no tick lost.
    pub fn add_foothold(&mut self, snapshot: Snapshot, budget: usize) {
        let old = self.foothold.replace(snapshot.tick());
        self.remove_spare(old);
        self.add_key(snapshot, false);
        if self.memory() > budget {
            let new = self.foothold.take();
            self.remove_spare(new);
        }
    }

    fn remove_spare(&mut self, tick: Option<u64>) {
        let is_it = |key: &Key| Some(key.snapshot.tick()) == tick && !key.needed;
        if let Some(at) = self.keys.iter().position(is_it).filter(|&at| at > 0) {
            self.remove(at);
        }
    }

    fn remove(&mut self, at: usize) {
        self.keys.remove(at);
        self.weigh(at);
        let first = self.first_tick().unwrap_or(u64::MAX);
        while let Some(step) = self.steps.pop_front_if(|step| step.tick < first) {
            self.step_bytes -= bytes_of(&step);
        }
    }

    fn weigh(&mut self, at: usize) {
        if let Some(key) = self.keys.get(at) {
            let before = at.checked_sub(1).map(|before| &self.keys[before].snapshot);
            self.keys[at].bytes = key.snapshot.memory_apart_from(before);
        }
    }
}
