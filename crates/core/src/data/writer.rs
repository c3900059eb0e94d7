//! Writes files and does jobs in order, on a thread of their own where there can be one.

use super::Job;
use super::change::{Change, Edit};
use super::outcomes::Claim;
use super::volume::{Volume, attempt, locked};
use crate::error::guard;
use crate::{Error, Result, Storage};
use footlight_formats::path;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// The first wait before a write that failed is tried again, and the longest that this doubles to.
const RETRY: (Duration, Duration) = (Duration::from_millis(100), Duration::from_secs(2));

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Target {
    File(String),
    Settings,
}

enum Task {
    Write(Target),
    /// With the claims of those that it has replaced, and then its own.
    Job(Vec<Claim>, Job),
}

/// All that is to be done to one file.
#[derive(Default)]
struct Pending {
    /// What is being written, or has failed to be.
    taken: Arc<Change>,
    /// One for each of its tasks in the queue.
    queued: VecDeque<Change>,
    /// The last of those can take more edits, since no job for the file comes after it.
    is_open: bool,
}

#[derive(Default)]
struct Queue {
    tasks: VecDeque<Task>,
    pending: BTreeMap<Target, Pending>,
    failures: BTreeMap<Target, Error>,
    /// The files that the game failed to read, and has not written since.
    unseen: BTreeSet<String>,
    /// The tasks that are queued or running: all of them, and those that are writes.
    unfinished: (usize, usize),
    /// Each with the files that it changed.
    done: Vec<(Claim, Result, Vec<String>)>,
    /// The game is ending, so there will be no later try.
    is_closing: bool,
    is_dropped: bool,
}

struct Shared {
    queue: Mutex<Queue>,
    changed: Condvar,
    data: Volume,
    /// With the file's name.
    settings: Option<(Volume, String)>,
}

pub(super) struct Writer {
    shared: Arc<Shared>,
    /// `None` until there has been a task.
    has_thread: Option<bool>,
    /// The time since the last try at what has failed, and how long it is to be.
    retry: (Duration, Duration),
}

impl Writer {
    pub fn new(data: Box<dyn Storage>, settings: Option<(Box<dyn Storage>, String)>) -> Self {
        let settings = settings.map(|(storage, name)| (Volume::new(storage), name));
        let (queue, changed) = Default::default();
        let shared = Arc::new(Shared { queue, changed, data: Volume::new(data), settings });
        Self { shared, has_thread: None, retry: (Duration::ZERO, RETRY.0) }
    }

    /// The data folder's `name`, with the edits that have yet to reach it.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        // Before the file, so that one which is written meanwhile is not missed. Making it twice does no harm.
        let change = self.queue().pending.get(&Target::File(name.to_owned())).map(|pending| {
            pending.queued.iter().cloned().fold(Change::clone(&pending.taken), Change::then)
        });
        let change = change.unwrap_or_default();
        if change.replaces() {
            return Ok(change.applied_to(name, None));
        }
        // Only the first failure is waited out, or a lasting one would hold up frame after frame.
        let insists = !cfg!(target_family = "wasm") && !self.queue().unseen.contains(name);
        let stored = attempt(insists, || self.shared.data.reader().read(name));
        let stored = stored.inspect_err(|_| _ = self.queue().unseen.insert(name.to_owned()))?;
        Ok(change.applied_to(name, stored))
    }

    /// The files in `folder`, and those that are on their way there.
    pub fn list(&self, folder: &str) -> Result<Vec<String>> {
        let within = |target: &Target| match target {
            Target::File(name) => path::name_in(folder, name).map(str::to_owned),
            Target::Settings => None,
        };
        let mut names = Vec::from_iter(self.queue().pending.keys().filter_map(within));
        names.extend(self.shared.data.reader().list(folder)?);
        Ok(names)
    }

    /// Queues the tasks that `add` gives, all at once.
    pub fn start(&mut self, add: impl FnOnce(&mut Batch<'_>)) {
        let mut queue = locked(&self.shared.queue);
        let (earlier, has_settings) = (queue.tasks.len(), self.shared.settings.is_some());
        add(&mut Batch { queue: &mut queue, earlier, has_settings });
        if queue.tasks.len() == earlier {
            return;
        }
        drop(queue);
        let has_thread = *self.has_thread.get_or_insert_with(|| {
            let shared = Arc::clone(&self.shared);
            std::thread::Builder::new()
                .name("writer".to_owned())
                .spawn(move || shared.serve())
                .is_ok()
        });
        self.shared.changed.notify_all();
        while !has_thread && self.shared.work(false) {}
    }

    /// Tries what has failed again, if it is time, `elapsed` after the last call.
    pub fn retry(&mut self, elapsed: Duration) {
        let (waited, wait) = (self.retry.0.saturating_add(elapsed), self.retry.1);
        self.retry = if self.failure().is_none() {
            (Duration::ZERO, RETRY.0)
        } else if waited < wait {
            (waited, wait)
        } else {
            self.start(|batch| batch.retry());
            (Duration::ZERO, (2 * wait).min(RETRY.1))
        };
    }

    pub fn failure(&self) -> Option<Error> {
        let failure = self.queue().failures.values().next().cloned();
        failure.or_else(|| self.fate("")?.err())
    }

    fn fate(&self, name: &str) -> Option<Result> {
        if self.has_thread == Some(false) {
            self.shared.data.reader().fate(name)
        } else {
            Some(Ok(()))
        }
    }

    /// Returns when the writes have been tried, and with `jobs`, those too.
    pub fn wait(&self, jobs: bool) {
        let is_busy =
            |queue: &mut Queue| if jobs { queue.unfinished.0 } else { queue.unfinished.1 } > 0;
        drop(self.shared.changed.wait_while(self.queue(), is_busy));
    }

    /// The jobs that have been done since the last call.
    pub fn take_done(&self) -> Vec<(Claim, Result)> {
        let mut done = Vec::new();
        self.queue().done.retain(|(claim, result, files)| {
            let fate =
                files.iter().try_fold(result.clone(), |all, file| Some(all.and(self.fate(file)?)));
            fate.map(|fate| done.push((*claim, fate))).is_none()
        });
        done
    }

    /// Does all that is left, with a last try at what has failed.
    pub fn finish(&mut self) {
        self.wait(true);
        self.queue().is_closing = true;
        self.start(|batch| batch.retry());
        self.wait(true);
        for error in self.queue().failures.values() {
            log::error!("the game ends with a change that could not be saved: {error}");
        }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        locked(&self.shared.queue)
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.queue().is_dropped = true;
        self.shared.changed.notify_all();
    }
}

pub(super) struct Batch<'a> {
    queue: &'a mut Queue,
    /// How many tasks were waiting before it.
    earlier: usize,
    has_settings: bool,
}

impl Batch<'_> {
    pub fn edit(&mut self, target: Target, edit: Edit) {
        if self.has_settings || target != Target::Settings {
            self.open(target).add(edit);
        }
    }

    pub fn retry(&mut self) {
        Vec::from_iter(self.queue.failures.keys().cloned())
            .into_iter()
            .for_each(|it| _ = self.open(it));
    }

    /// The last change that is queued for `target`, which is a new one unless there is one that is open.
    fn open(&mut self, target: Target) -> &mut Change {
        let Queue { tasks, pending, unfinished, .. } = &mut *self.queue;
        let pending = pending.entry(target.clone()).or_default();
        if !std::mem::replace(&mut pending.is_open, true) {
            pending.queued.push_back(Change::default());
            tasks.push_back(Task::Write(target));
            *unfinished = (unfinished.0 + 1, unfinished.1 + 1);
        }
        let last = pending.queued.len() - 1;
        &mut pending.queued[last]
    }

    pub fn job(&mut self, claim: Claim, job: Job) {
        let mut can_replace = job.is_replaceable;
        for target in job.files.iter().cloned().map(Target::File) {
            if self.queue.failures.contains_key(&target) {
                self.open(target.clone());
            }
            if let Some(pending) = self.queue.pending.get_mut(&target) {
                (pending.is_open, can_replace) = (false, false);
            }
        }
        let overlaps = |task: &Task| match task {
            Task::Job(_, other) => other.files.iter().any(|file| job.files.contains(file)),
            Task::Write(_) => false,
        };
        let tasks = &mut self.queue.tasks;
        let last = can_replace.then(|| tasks.iter().rposition(overlaps)).flatten();
        match last.filter(|&at| at < self.earlier).map(|at| &mut tasks[at]) {
            // It takes the other's place in the queue too, or it might never get to the front.
            Some(Task::Job(claims, other)) if other.is_replaceable && other.files == job.files => {
                claims.push(claim);
                *other = job;
            }
            _ => {
                tasks.push_back(Task::Job(vec![claim], job));
                self.queue.unfinished.0 += 1;
            }
        }
    }
}

impl Shared {
    fn serve(&self) {
        let is_idle = |queue: &mut Queue| queue.tasks.is_empty() && !queue.is_dropped;
        loop {
            drop(
                self.changed
                    .wait_while(locked(&self.queue), is_idle)
                    .unwrap_or_else(PoisonError::into_inner),
            );
            if !self.work(true) {
                return;
            }
        }
    }

    /// Does the next task, and returns whether there was one.
    fn work(&self, may_sleep: bool) -> bool {
        let Some(task) = locked(&self.queue).tasks.pop_front() else { return false };
        let mut queue = match task {
            Task::Write(target) => self.write(target, may_sleep),
            Task::Job(claims, job) => self.run(claims, job, may_sleep),
        };
        queue.unfinished.0 -= 1;
        self.changed.notify_all();
        true
    }

    fn write(&self, target: Target, may_sleep: bool) -> MutexGuard<'_, Queue> {
        let mut queue = locked(&self.queue);
        let (insists, pending) =
            (may_sleep && queue.is_closing, queue.pending.entry(target.clone()).or_default());
        let failed = Arc::unwrap_or_clone(std::mem::take(&mut pending.taken));
        pending.taken = Arc::new(failed.then(pending.queued.pop_front().unwrap_or_default()));
        pending.is_open &= !pending.queued.is_empty();
        let change = Arc::clone(&pending.taken);
        let is_unseen = matches!(&target, Target::File(name) if queue.unseen.contains(name));
        drop(queue);

        let result = guard(|| match (&target, &self.settings) {
            (Target::File(name), _) => change.make(name, &mut self.data.visit(insists), is_unseen),
            (_, Some((volume, name))) => change.make(name, &mut volume.visit(insists), false),
            (_, None) => Ok(()),
        });
        let mut queue = locked(&self.queue);
        match result {
            Ok(()) => queue.settle(&target),
            Err(error) if queue.failures.contains_key(&target) => {
                _ = queue.failures.insert(target, error)
            }
            Err(error) => {
                log::error!("could not save {error}; it will be tried again");
                queue.failures.insert(target, error);
            }
        }
        queue.unfinished.1 -= 1;
        queue
    }

    fn run(&self, claims: Vec<Claim>, job: Job, may_sleep: bool) -> MutexGuard<'_, Queue> {
        let mut visit = self.data.visit(may_sleep);
        let result = guard(|| (job.work)(&mut visit, job.picture));
        let result = result.inspect_err(|error| log::error!("{error}"));
        let mut queue = locked(&self.queue);
        // An earlier write that failed must not undo it later.
        visit.changed.iter().for_each(|file| queue.settle(&Target::File(file.clone())));
        queue
            .done
            .extend(claims.into_iter().map(|claim| (claim, result.clone(), visit.changed.clone())));
        queue
    }
}

impl Queue {
    /// Nothing that was taken for `target` is left to do.
    fn settle(&mut self, target: &Target) {
        self.failures.remove(target);
        if let Target::File(name) = target {
            self.unseen.remove(name);
        }
        match self.pending.get_mut(target) {
            Some(pending) if !pending.queued.is_empty() => pending.taken = Arc::default(),
            _ => _ = self.pending.remove(target),
        }
    }
}
