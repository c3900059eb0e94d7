//! The player's files on disk.

use etcetera::BaseStrategy;
use footlight_core::{Error, Result, Storage};
use footlight_formats::limits;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::SystemTime;

/// The end of the name of a file that is being written.
const TEMPORARY: &str = ".footlight.tmp";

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
        let path = self.0.join(name);
        // First, since leftovers may be what fills the disk.
        sweep(folder_of(&path));
        write_atomically(&path, bytes)
    }

    fn remove(&mut self, name: &str) -> Result {
        let path = self.0.join(name);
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
        let path = self.0.join(folder);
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
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Deletes what killed writes left in `folder`. A write that is under way holds a lock on its file.
fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().ends_with(TEMPORARY.as_bytes())
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Makes the names in `folder` outlast a power cut. Windows and some file systems cannot be asked to.
fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

fn create_folder(folder: &Path) -> io::Result<()> {
    let missing = folder.ancestors().take_while(|it| !it.as_os_str().is_empty() && !it.exists());
    let missing = Vec::from_iter(missing);
    fs::create_dir_all(folder)?;
    missing.into_iter().for_each(|new| sync_folder(folder_of(new)));
    Ok(())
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
        ".{}-{}{TEMPORARY}",
        std::process::id(),
        WRITES.fetch_add(1, Ordering::Relaxed)
    ));
    let write = || {
        // A pipe or a device is written to, and never replaced.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return fs::write(&target, bytes);
        }
        create_folder(folder_of(&target))?;
        let mut file = File::create(&temporary)?;
        // Where there are no locks, nothing is swept either.
        let _ = file.lock();
        file.write_all(bytes)?;
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.sync_all()?;
        fs::rename(&temporary, &target).map(|()| sync_folder(folder_of(&target)))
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
