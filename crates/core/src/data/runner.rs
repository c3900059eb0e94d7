//! Does errands in order, on a thread of their own where there can be one.

use super::{Errand, Ticket};
use crate::error::guard;
use crate::{Error, Result, Storage};
use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

type Shared = Arc<Mutex<Box<dyn Storage>>>;
type Job = (Errand, Sender<Result>);

pub(super) struct Runner {
    /// An errand holds it from start to end, so no read sees one half done.
    storage: Shared,
    /// The way to the thread, which starts with the first errand and ends when this is dropped.
    jobs: Option<Sender<Job>>,
    /// Those that nobody waits for any more have no ticket.
    started: VecDeque<(Option<Ticket>, Receiver<Result>)>,
}

impl Runner {
    pub fn new(storage: Box<dyn Storage>) -> Self {
        Self { storage: Arc::new(Mutex::new(storage)), jobs: None, started: VecDeque::new() }
    }

    pub fn storage(&self) -> MutexGuard<'_, Box<dyn Storage>> {
        self.storage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn start(&mut self, ticket: Ticket, errand: Errand) {
        let jobs = self.jobs.get_or_insert_with(|| {
            let ((jobs, queue), storage) = (mpsc::channel(), Arc::clone(&self.storage));
            let work = move || queue.into_iter().for_each(|job| run(&storage, job));
            // With no thread the queue is dropped, and each job comes straight back.
            let _ = std::thread::Builder::new().name("errands".to_owned()).spawn(work);
            jobs
        });
        let (reply, outcome) = mpsc::channel();
        if let Err(mpsc::SendError(job)) = jobs.send((errand, reply)) {
            run(&self.storage, job);
        }
        self.started.push_back((Some(ticket), outcome));
    }

    /// Drops the outcome of an errand whose ticket now names another.
    pub fn forget(&mut self, ticket: Ticket) {
        self.started.iter_mut().for_each(|(own, _)| _ = own.take_if(|own| *own == ticket));
    }

    /// Returns when all are done.
    pub fn wait(&mut self) {
        for (_, outcome) in &mut self.started {
            let (again, kept) = mpsc::channel();
            if let Ok(result) = std::mem::replace(outcome, kept).recv() {
                let _ = again.send(result);
            }
        }
    }

    /// The oldest errand, if it is done. With `wait`, it soon is.
    pub fn next_done(&mut self, wait: bool) -> Option<(Ticket, Result)> {
        loop {
            let (_, outcome) = self.started.front()?;
            let result =
                match if wait { Ok(outcome.recv().ok()) } else { outcome.try_recv().map(Some) } {
                    Ok(Some(result)) => result,
                    Err(TryRecvError::Empty) => return None,
                    _ => Err(Error::new("the thread that writes files has ended")),
                };
            if let (Some(ticket), _) = self.started.pop_front()? {
                return Some((ticket, result));
            }
        }
    }
}

fn run(storage: &Shared, (errand, reply): Job) {
    let mut storage = storage.lock().unwrap_or_else(PoisonError::into_inner);
    let result = guard(|| (errand.work)(&mut **storage, errand.picture));
    let _ = reply.send(result.inspect_err(|error| log::error!("{error}")));
}
