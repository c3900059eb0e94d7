//! The player's files on disk.

use crate::disk::{
    TEMPORARY, create_folder, folder_of, read_limited, sync_folder, write_atomically,
};
use etcetera::BaseStrategy;
use footlight_core::{Error, Result, Storage};
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant, SystemTime};

/// How long another copy of the game may keep the folder locked, as it would if it were stopped.
const PATIENCE: Duration = Duration::from_secs(5);

/// A folder that a game keeps files in. It is made when the first is written.
#[derive(Clone, Debug)]
pub struct DataFolder {
    path: PathBuf,
    /// The last wait for the lock was in vain, so the next does not wait.
    is_stuck: Arc<AtomicBool>,
}

impl DataFolder {
    /// The folder `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), is_stuck: Arc::default() }
    }

    /// The system's usual place for the game `name`: under `~/.local/share` on Linux,
    /// `~/Library/Application Support` on macOS and iOS, and `%APPDATA%` on Windows.
    pub fn of_game(name: &str) -> Result<Self> {
        let base = etcetera::base_strategy::choose_native_strategy().map_err(|error| {
            Error::from(error).context("no data folder; name one with --data-dir")
        })?;
        Ok(Self::new(base.data_dir().join(crate::plain_name(name))))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Storage for DataFolder {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let path = self.path.join(name);
        read_limited(&path).map_err(|error| Error::from(error).context(path.display()))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result {
        let path = self.path.join(name);
        // First, since leftovers may be what fills the disk.
        sweep(folder_of(&path));
        write_atomically(&path, bytes)
    }

    fn remove(&mut self, name: &str) -> Result {
        let path = self.path.join(name);
        sweep(folder_of(&path));
        match fs::remove_file(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            Err(error) => Err(Error::from(error).context(path.display())),
            Ok(()) => {
                sync_folder(folder_of(&path));
                Ok(())
            }
        }
    }

    fn list(&self, folder: &str) -> Result<Vec<String>> {
        let path = self.path.join(folder);
        let names = fs::read_dir(&path).and_then(|entries| {
            entries.map(|entry| Ok(entry?.file_name().into_string().ok())).collect()
        });
        let names: Vec<_> = match names {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            other => other.map_err(|error| Error::from(error).context(path.display()))?,
        };
        let is_file = |name: &String| !name.ends_with(TEMPORARY) && !path.join(name).is_dir();
        Ok(names.into_iter().flatten().filter(is_file).collect())
    }

    fn now(&self) -> SystemTime {
        SystemTime::now()
    }

    fn utc_offset(&self) -> i32 {
        chrono::Local::now().offset().local_minus_utc()
    }

    fn reopen(&self) -> Option<Box<dyn Storage>> {
        Some(Box::new(self.clone()))
    }

    fn lock(&self) -> Result<Box<dyn Send>> {
        let folder = self.path.join(".");
        // Windows cannot lock a folder. Where nothing can be locked, the writes are still atomic.
        let open = |()| match cfg!(windows) {
            true => File::create(folder.join(".lock")),
            false => File::open(&folder),
        };
        let (file, start) = (create_folder(&self.path).and_then(open).ok(), Instant::now());
        while let Some(Err(TryLockError::WouldBlock)) = file.as_ref().map(File::try_lock) {
            if self.is_stuck.load(Relaxed) || start.elapsed() > PATIENCE {
                self.is_stuck.store(true, Relaxed);
                return Err(
                    Error::new("another program keeps it locked").context(self.path.display())
                );
            }
            std::thread::sleep(Duration::from_micros(500));
        }
        self.is_stuck.store(false, Relaxed);
        Ok(Box::new(file))
    }
}

/// Deletes what killed writes left in `folder`. A write that is under way holds a lock on its file.
fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().ends_with(TEMPORARY.as_bytes())
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_leaves_one_whole_file_and_a_failure_names_it() {
        let folder = tempfile::tempdir().unwrap();
        let mut data = DataFolder::new(folder.path().join("new"));
        assert_eq!(data.read("a.ini"), Ok(None));
        data.write("a.ini", b"first").unwrap();
        data.write("a.ini", b"2nd").unwrap();
        assert!(data.write("a.ini/b", b"").unwrap_err().to_string().contains("a.ini"));
        assert_eq!(data.read("a.ini").unwrap().unwrap(), b"2nd");
        assert_eq!(fs::read_dir(data.path()).unwrap().count(), 1);
    }
}
