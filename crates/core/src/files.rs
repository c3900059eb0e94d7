//! Where assets come from and where a player's files go.

use crate::{Error, Result};
use footlight_formats::did_you_mean;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Somewhere that assets are read from. It is used from the threads that load them.
pub trait Source: Send + Sync {
    /// The bytes at `path`, which uses `/` and has no `..` that could be resolved. The error names
    /// the file.
    fn read(&self, path: &str) -> Result<Vec<u8>>;

    /// Whether there is a file at `path`.
    fn has(&self, path: &str) -> bool {
        self.read(path).is_ok()
    }
}

/// Somewhere that a player's files are kept. Errors name the file.
pub trait Storage {
    /// The bytes of `name`, or `None` if there is no such file.
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>>;

    /// Replaces `name` with `bytes`: wholly, or not at all.
    fn write(&mut self, name: &str, bytes: &[u8]) -> Result;
}

/// Files in memory, as a [`Source`] or a [`Storage`]. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(Arc<Mutex<BTreeMap<String, Vec<u8>>>>);

impl MemoryFiles {
    /// These files, and `bytes` at `path`.
    #[must_use]
    pub fn with(self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.files().insert(path.to_owned(), bytes.into());
        self
    }

    /// The bytes at `path`.
    pub fn get(&self, path: &str) -> Option<Vec<u8>> {
        self.files().get(path).cloned()
    }

    fn files(&self) -> MutexGuard<'_, BTreeMap<String, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Source for MemoryFiles {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let missing = || format!("{path}: no such file{}", did_you_mean(path, self.files().keys()));
        self.get(path).ok_or_else(|| Error::new(missing()))
    }
}

impl Storage for MemoryFiles {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.get(name))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result {
        self.files().insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }
}
