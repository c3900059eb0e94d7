//! A storage, as the game's thread and the writer's share it.

use crate::{Result, Storage};
use std::cell::OnceCell;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

/// The pauses before a call that failed is made again. A virus scanner can hold a file for that long.
const PAUSES: [Duration; 2] = [Duration::from_millis(10), Duration::from_millis(90)];

pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// If it `insists`, a `call` that fails is soon made again.
pub(super) fn attempt<T>(insists: bool, call: impl Fn() -> Result<T>) -> Result<T> {
    let mut pauses = PAUSES.into_iter().filter(|_| insists);
    loop {
        let result = call();
        match pauses.next().filter(|_| result.is_err()) {
            Some(pause) => std::thread::sleep(pause),
            None => return result,
        }
    }
}

pub(super) struct Volume {
    storage: Mutex<Box<dyn Storage>>,
    /// For the game's thread, which then never waits for a write.
    reader: Option<Mutex<Box<dyn Storage>>>,
}

impl Volume {
    pub fn new(storage: Box<dyn Storage>) -> Self {
        Self { reader: storage.reopen().map(Mutex::new), storage: Mutex::new(storage) }
    }

    pub fn reader(&self) -> MutexGuard<'_, Box<dyn Storage>> {
        locked(self.reader.as_ref().unwrap_or(&self.storage))
    }

    /// It `insists` if there will be no later try. Then it goes ahead even without the lock.
    pub fn visit(&self, insists: bool) -> Visit<'_> {
        Visit { storage: &self.storage, lock: OnceCell::new(), insists, changed: Vec::new() }
    }
}

/// The storage for one job. It keeps other programs out from its first use of a file until it is dropped.
pub(super) struct Visit<'a> {
    storage: &'a Mutex<Box<dyn Storage>>,
    lock: OnceCell<Result<Box<dyn Send>>>,
    insists: bool,
    /// The files that it has written or removed.
    pub changed: Vec<String>,
}

impl Visit<'_> {
    fn call<T>(&self, call: impl Fn(&mut dyn Storage) -> Result<T>) -> Result<T> {
        match self.lock.get_or_init(|| locked(self.storage).lock()) {
            Err(error) if !self.insists => Err(error.clone()),
            _ => attempt(self.insists, || call(&mut **locked(self.storage))),
        }
    }
}

impl Storage for Visit<'_> {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        self.call(|storage| storage.read(name))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result {
        self.call(|storage| storage.write(name, bytes)).map(|()| self.changed.push(name.to_owned()))
    }

    fn remove(&mut self, name: &str) -> Result {
        self.call(|storage| storage.remove(name)).map(|()| self.changed.push(name.to_owned()))
    }

    fn list(&self, folder: &str) -> Result<Vec<String>> {
        self.call(|storage| storage.list(folder))
    }

    fn now(&self) -> SystemTime {
        locked(self.storage).now()
    }

    fn utc_offset(&self) -> i32 {
        locked(self.storage).utc_offset()
    }
}
