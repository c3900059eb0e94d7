//! The player's files on disk.

use etcetera::BaseStrategy;
use footlight_core::{Error, Result, Storage};
use footlight_formats::limits;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

/// A folder that a game keeps files in. It is made when the first is written.
#[derive(Clone, Debug)]
pub struct DataFolder(PathBuf);

impl DataFolder {
    /// The folder `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// The system's usual place for the game `name`: under `~/.local/share` on Linux,
    /// `~/Library/Application Support` on macOS and `%APPDATA%` on Windows.
    pub fn of_game(name: &str) -> Result<Self> {
        let base = etcetera::base_strategy::choose_native_strategy().map_err(|error| {
            Error::from(error).context("no data folder; name one with --data-dir")
        })?;
        let plain = |c: char| if c.is_alphanumeric() { c } else { '-' };
        Ok(Self(base.data_dir().join(name.to_lowercase().chars().map(plain).collect::<String>())))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Storage for DataFolder {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let path = self.0.join(name);
        read_limited(&path).map_err(|error| Error::from(error).context(path.display()))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result {
        write_atomically(&self.0.join(name), bytes)
    }
}

/// The whole of the file at `path`, within the limit on a file's size. Errors name it.
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let bytes = read_limited(path)
        .map_err(Error::from)
        .and_then(|bytes| bytes.ok_or_else(|| Error::new("no such file")));
    bytes.map_err(|error| error.context(path.display()))
}

/// The whole of the file at `path`, or `None` if there is none.
pub(crate) fn read_limited(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let metadata = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        other => other?,
    };
    let too_large =
        || io::Error::other(format!("a file is limited to {} MiB", limits::FILE_BYTES >> 20));
    if metadata.is_dir() {
        return Err(io::Error::other("this is a folder, not a file"));
    } else if metadata.len() > limits::FILE_BYTES {
        return Err(too_large());
    }
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limits::FILE_BYTES { Err(too_large()) } else { Ok(Some(bytes)) }
}

/// Replaces the file at `path` with `bytes`, making its folder if need be. A crash or a full disk
/// leaves the old file or the new one, never a part of either.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result {
    static WRITES: AtomicU32 = AtomicU32::new(0);
    // Through any link, so that the link survives.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&target).ok();
    let mut temporary = target.clone().into_os_string();
    temporary.push(format!(
        ".{}-{}.tmp",
        std::process::id(),
        WRITES.fetch_add(1, Ordering::Relaxed)
    ));
    let write = || {
        // A pipe or a device is written to, and never replaced.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return fs::write(&target, bytes);
        }
        target.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = File::create(&temporary)?;
        file.write_all(bytes)?;
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.sync_all()?;
        fs::rename(&temporary, &target)
    };
    write().map_err(|error| {
        let _ = fs::remove_file(&temporary);
        Error::from(error).context(path.display())
    })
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
