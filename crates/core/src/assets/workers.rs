//! The threads that load assets. They exist only while there is work. Where there can be none, as in
//! a browser, the work is done a piece at a time by whoever asks for results.

use super::entry::{Entry, Kind};
use super::library::Library;
use crate::files::FileHash;
use std::collections::VecDeque;
use std::sync::atomic::AtomicU32;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const MOST_THREADS: usize = 4;

pub(super) struct LoadJob {
    pub number: u64,
    pub kind: Kind,
    pub path: String,
    /// Counts the files that the asset refers to, as they are read.
    pub progress: Arc<AtomicU32>,
}

pub(super) struct Finished {
    pub number: u64,
    pub entry: Arc<Entry>,
    pub hashes: Vec<FileHash>,
}

pub(super) struct Workers {
    shared: Arc<Shared>,
    results: Receiver<Finished>,
    most_threads: usize,
    /// The last call for a result did a job itself.
    worked: bool,
}

struct Shared {
    library: Arc<Library>,
    queue: Mutex<Queue>,
    results: Sender<Finished>,
}

#[derive(Default)]
struct Queue {
    jobs: VecDeque<LoadJob>,
    threads: usize,
}

impl Workers {
    pub fn new(library: Arc<Library>) -> Self {
        let (sender, results) = channel();
        let shared = Arc::new(Shared { library, queue: Mutex::default(), results: sender });
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self { shared, results, most_threads: cores.min(MOST_THREADS), worked: false }
    }

    pub fn start(&self, job: LoadJob) {
        let mut queue = self.shared.queue();
        queue.jobs.push_back(job);
        if queue.threads < self.most_threads {
            queue.threads += 1;
            drop(queue);
            let shared = Arc::clone(&self.shared);
            let thread = std::thread::Builder::new().name("assets".to_owned());
            if thread.spawn(move || shared.work()).is_err() {
                self.shared.queue().threads -= 1;
            }
        }
    }

    /// Moves a job that has not begun to the front of the queue.
    pub fn hurry(&self, number: u64) {
        let jobs = &mut self.shared.queue().jobs;
        if let Some(job) =
            jobs.iter().rposition(|job| job.number == number).and_then(|at| jobs.remove(at))
        {
            jobs.push_front(job);
        }
    }

    /// A finished job, waiting up to `patience` for one, or with `None` for as long as it takes.
    pub fn receive(&mut self, patience: Option<Duration>) -> Option<Finished> {
        let mut queue = self.shared.queue();
        if queue.threads == 0 {
            // One who will not wait gets a job on every other call, and so goes on to draw a frame.
            let rests = std::mem::take(&mut self.worked) && patience == Some(Duration::ZERO);
            let job = if rests { None } else { queue.jobs.pop_front() };
            drop(queue);
            self.worked = job.map(|job| self.shared.run(job)).is_some();
            return self.results.try_recv().ok();
        }
        drop(queue);
        match patience {
            None => self.results.recv().ok(),
            Some(Duration::ZERO) => self.results.try_recv().ok(),
            Some(patience) => self.results.recv_timeout(patience).ok(),
        }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.shared.queue().jobs.clear();
    }
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) {
        while let Some(job) = self.next_job() {
            self.run(job);
        }
    }

    fn run(&self, LoadJob { number, kind, path, progress }: LoadJob) {
        let (entry, hashes) = self.library.load(kind, &path, &progress);
        // This fails only when the engine is gone.
        let _ = self.results.send(Finished { number, entry, hashes });
    }

    /// A thread that gets no job is counted out under the same lock, so no job is stranded.
    fn next_job(&self) -> Option<LoadJob> {
        let mut queue = self.queue();
        let job = queue.jobs.pop_front();
        queue.threads -= usize::from(job.is_none());
        job
    }
}
