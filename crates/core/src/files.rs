//! Where assets come from and where a player's files go.

use crate::{Error, Result};
use footlight_formats::{did_you_mean, path};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

/// A file that was read, and the hash of its bytes, or 0 if it was missing.
pub(crate) type FileHash = (String, u64);

/// What reading a file gave.
pub(crate) type Contents = crate::Result<Option<Arc<[u8]>>>;

/// Somewhere that assets are read from. It is used from the threads that load them.
pub trait Source: Send + Sync {
    /// The bytes at `path`, which uses `/` and has no `..` that could be resolved. The error names
    /// the file.
    fn read(&self, path: &str) -> Result<Vec<u8>>;

    /// Whether there is a file at `path`.
    fn has(&self, path: &str) -> bool {
        self.read(path).is_ok()
    }

    /// The names of the files in `folder`, sorted. The root is the empty path.
    fn list(&self, _folder: &str) -> Vec<String> {
        Vec::new()
    }

    /// The paths of all its files, in any order. Online play compares them before it begins.
    fn paths(&self) -> Vec<String> {
        self.list("")
    }

    /// A number that changes when the file at `path` does, or comes or goes. Hot reload asks for it
    /// several times a second.
    fn stamp(&self, _path: &str) -> u64 {
        0
    }
}

impl<S: Source + ?Sized> Source for Arc<S> {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        S::read(self, path)
    }

    fn has(&self, path: &str) -> bool {
        S::has(self, path)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        S::list(self, folder)
    }

    fn paths(&self) -> Vec<String> {
        S::paths(self)
    }

    fn stamp(&self, path: &str) -> u64 {
        S::stamp(self, path)
    }
}

/// Sources on top of one another, as for mods: each file comes from the highest that has it.
#[derive(Clone)]
pub struct Layered(Vec<Arc<dyn Source>>);

crate::opaque_debug!(Layered);

impl Layered {
    /// `base` alone.
    pub fn new(base: impl Source + 'static) -> Self {
        Self(vec![Arc::new(base)])
    }

    /// These layers, and `layer` on top.
    #[must_use]
    pub fn with(mut self, layer: impl Source + 'static) -> Self {
        self.0.push(Arc::new(layer));
        self
    }

    /// The highest that has `path`, or else the base.
    fn find(&self, path: &str) -> usize {
        self.0[1..].iter().rposition(|layer| layer.has(path)).map_or(0, |index| index + 1)
    }
}

impl Source for Layered {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        self.0[self.find(path)].read(path)
    }

    fn has(&self, path: &str) -> bool {
        self.0.iter().any(|layer| layer.has(path))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let names: BTreeSet<_> = self.0.iter().flat_map(|layer| layer.list(folder)).collect();
        names.into_iter().collect()
    }

    fn paths(&self) -> Vec<String> {
        BTreeSet::from_iter(self.0.iter().flat_map(Source::paths)).into_iter().collect()
    }

    fn stamp(&self, path: &str) -> u64 {
        let index = self.find(path);
        self.0[index].stamp(path) ^ (index as u64) << 56
    }
}

/// Somewhere that a player's files are kept. Errors name the file. It is written to from another thread.
pub trait Storage: Send {
    /// The bytes of `name`, or `None` if there is no such file.
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>>;

    /// Replaces `name` with `bytes`: wholly, or not at all. Once this returns, they outlast a power cut.
    fn write(&mut self, name: &str, bytes: &[u8]) -> Result;

    /// Deletes `name`, if there is such a file.
    fn remove(&mut self, name: &str) -> Result;

    /// The names of the files in `folder`, which need not exist.
    fn list(&self, folder: &str) -> Result<Vec<String>>;

    /// The time, for a file to be dated with.
    fn now(&self) -> SystemTime;

    /// How many seconds the player's clock is ahead of UTC.
    fn utc_offset(&self) -> i32 {
        0
    }

    /// Another way to the same files, which the game reads through while this one writes. With none, a read
    /// waits for any write that is under way.
    fn reopen(&self) -> Option<Box<dyn Storage>> {
        None
    }

    /// Keeps other copies of the game from changing the files, until what it returns is dropped. The engine
    /// holds that while it reads a file and writes it back.
    fn lock(&self) -> Result<Box<dyn Send>> {
        Ok(Box::new(()))
    }

    /// For a storage that cannot wait for its writes, as in a browser: `None` while the last change to `name` is on its
    /// way, and an error while that is refused. An empty name asks about all files. It is asked only where there are no threads.
    fn fate(&self, _name: &str) -> Option<Result> {
        Some(Ok(()))
    }
}

/// Files in memory, as a [`Source`] or a [`Storage`]. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(Arc<Mutex<Files>>);

#[derive(Debug, Default)]
struct Files {
    /// Each with the number of the write that made it.
    by_path: BTreeMap<String, (Cow<'static, [u8]>, u64)>,
    writes: u64,
}

impl MemoryFiles {
    /// These files, and `bytes` at `path`.
    #[must_use]
    pub fn with(self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.set(path, bytes);
        self
    }

    /// As [`with`](Self::with), for bytes that are a part of the program. They are not copied.
    #[must_use]
    pub fn with_static(self, path: &str, bytes: &'static [u8]) -> Self {
        self.insert(path, Cow::Borrowed(bytes));
        self
    }

    /// Puts `bytes` at `path`.
    pub fn set(&self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.insert(path, Cow::Owned(bytes.into()));
    }

    /// Deletes the file at `path`, if there is one.
    pub fn remove(&self, path: &str) {
        self.files().by_path.remove(path);
    }

    /// The bytes at `path`.
    pub fn get(&self, path: &str) -> Option<Vec<u8>> {
        self.files().by_path.get(path).map(|(bytes, _)| bytes.to_vec())
    }

    fn insert(&self, path: &str, bytes: Cow<'static, [u8]>) {
        let Files { by_path, writes } = &mut *self.files();
        *writes += 1;
        by_path.insert(path.to_owned(), (bytes, *writes));
    }

    fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Source for MemoryFiles {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let hint = || did_you_mean(path, self.files().by_path.keys());
        self.get(path).ok_or_else(|| Error::new(format_args!("{path}: no such file{}", hint())))
    }

    fn has(&self, path: &str) -> bool {
        self.files().by_path.contains_key(path)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let files = self.files();
        files
            .by_path
            .keys()
            .filter_map(|file| path::name_in(folder, file))
            .map(str::to_owned)
            .collect()
    }

    fn paths(&self) -> Vec<String> {
        self.files().by_path.keys().cloned().collect()
    }

    fn stamp(&self, path: &str) -> u64 {
        self.files().by_path.get(path).map_or(0, |(_, write)| *write)
    }
}

impl Storage for MemoryFiles {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.get(name))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result {
        self.set(name, bytes);
        Ok(())
    }

    fn remove(&mut self, name: &str) -> Result {
        Self::remove(self, name);
        Ok(())
    }

    fn list(&self, folder: &str) -> Result<Vec<String>> {
        Ok(Source::list(self, folder))
    }

    /// It starts at noon on 1 January 2000 and gains a minute with each write, so that tests repeat.
    fn now(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH + Duration::from_secs(946_728_000 + 60 * self.files().writes)
    }

    fn reopen(&self) -> Option<Box<dyn Storage>> {
        Some(Box::new(self.clone()))
    }
}
