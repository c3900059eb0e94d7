//! The log and the journal of each run, and the crash reports that are made of them.

use footlight_platform::LOG_BYTES;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use tempfile::TempDir;

/// Each folder, and how many runs it keeps.
const RUNS: (&str, usize) = ("runs", 5);
const CRASHES: (&str, usize) = ("crashes", 20);
/// Starts the name of a temporary folder, and how long one that a killed run has left is kept.
const SCRATCH: (&str, Duration) = ("footlight-run-", Duration::from_secs(600));
/// The most bytes in each folder, and in one journal.
const FOLDER_BYTES: u64 = 256 << 20;
pub(super) const JOURNAL_BYTES: u64 = 96 << 20;

/// The files of one run, which share a name.
pub(super) struct RunFiles {
    data: PathBuf,
    /// Sorts by the time of starting.
    name: String,
    /// Tells other copies of the game that the run is not over.
    lock: Option<File>,
    /// If `data` is to go when the run is over.
    scratch: Option<TempDir>,
}

/// Opens the file at `path` with `options`. If it is new, only its owner can read it.
pub(super) fn open_private(options: &mut fs::OpenOptions, path: &Path) -> io::Result<File> {
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(options, 0o600);
    options.create(true).open(path)
}

impl RunFiles {
    /// In the folder `data`.
    pub fn new(data: &Path) -> Self {
        let millis = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let name = format!("{millis:013}-{}", std::process::id());
        Self { data: data.to_owned(), name, lock: None, scratch: None }
    }

    /// In a temporary folder, which stays only if it gets a crash report.
    pub fn temporary() -> io::Result<Self> {
        let is_left = |entry: &fs::DirEntry| {
            let is_old = |it: SystemTime| it.elapsed().is_ok_and(|age| age > SCRATCH.1);
            entry.file_name().as_encoded_bytes().starts_with(SCRATCH.0.as_bytes())
                && entry.metadata().is_ok_and(|it| it.is_dir() && it.modified().is_ok_and(is_old))
        };
        let entries = fs::read_dir(std::env::temp_dir()).into_iter().flatten().flatten();
        for folder in entries.filter(is_left).map(|entry| entry.path()) {
            Self::new(&folder).prune((RUNS.0, 0), 0);
            let _ = fs::remove_dir(folder.join(RUNS.0)).and_then(|()| fs::remove_dir(&folder));
        }
        let scratch = TempDir::with_prefix(SCRATCH.0)?;
        let mut files = Self::new(scratch.path());
        files.scratch = Some(scratch);
        Ok(files)
    }

    pub fn path(&self, extension: &str) -> PathBuf {
        self.data.join(RUNS.0).join(&self.name).with_extension(extension)
    }

    /// Starts this run's `log` or `replay`, and deletes the oldest runs.
    pub fn create(&mut self, extension: &str) -> io::Result<File> {
        if self.lock.is_none() {
            self.make_folder(RUNS.0)?;
            let lock = open_private(File::options().append(true).read(true), &self.path("lock"))?;
            // Where there are no locks, no run counts as under way.
            let _ = self.lock.insert(lock).lock();
        }
        let file = open_private(File::options().append(true), &self.path(extension))?;
        self.prune(RUNS, FOLDER_BYTES - JOURNAL_BYTES - LOG_BYTES);
        Ok(file)
    }

    pub fn delete_journal(&self) {
        let _ = fs::remove_file(self.path("replay"));
    }

    /// Moves the journal, and copies the log, to where later runs will not push them out. Returns the two.
    pub fn keep(&mut self) -> io::Result<[PathBuf; 2]> {
        self.make_folder(CRASHES.0)?;
        self.scratch.iter_mut().for_each(|scratch| scratch.disable_cleanup(true));
        let kept = self.data.join(CRASHES.0).join(&self.name);
        let [replay, log] = ["replay", "log"].map(|extension| kept.with_extension(extension));
        let partial = log.with_added_extension("tmp");
        fs::copy(self.path("log"), &partial)?;
        fs::rename(self.path("replay"), &replay).and_then(|()| fs::rename(&partial, &log))?;
        self.prune(CRASHES, FOLDER_BYTES);
        Ok([replay, log])
    }

    /// Closing the folder to others also hides what is in it already.
    fn make_folder(&self, name: &str) -> io::Result<()> {
        fs::create_dir_all(self.data.join(name))?;
        #[cfg(unix)]
        for folder in [RUNS.0, CRASHES.0] {
            // Some file systems have no permissions.
            let _ = fs::set_permissions(
                self.data.join(folder),
                std::os::unix::fs::PermissionsExt::from_mode(0o700),
            );
        }
        Ok(())
    }

    /// Leaves the newest runs that fit in `room`. Those with no journal are counted apart, so that
    /// replaying a run never pushes it out.
    fn prune(&self, (folder, most): (&str, usize), mut room: u64) {
        // A file that a player has renamed is one that they want to keep.
        let is_ours = |path: &PathBuf| {
            let numbered = path.file_stem().and_then(|stem| stem.to_str()?.split_once('-'));
            path.extension() == Some("log".as_ref())
                && numbered.is_some_and(|(time, id)| {
                    time.len() == 13 && time.parse::<u64>().is_ok() && id.parse::<u32>().is_ok()
                })
        };
        let entries = fs::read_dir(self.data.join(folder)).into_iter().flatten().flatten();
        let logs: BTreeSet<_> = entries.map(|entry| entry.path()).filter(is_ours).collect();
        let mut counts = [0; 2];
        for log in logs.iter().rev() {
            let [replay, lock] = ["replay", "lock"].map(|extension| log.with_extension(extension));
            let count = &mut counts[usize::from(replay.exists())];
            let bytes = [log, &replay].into_iter().flat_map(fs::metadata).map(|it| it.len()).sum();
            let is_locked =
                |lock: File| matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock));
            if File::open(&lock).is_ok_and(is_locked) || *count < most && bytes <= room {
                (*count, room) = (*count + 1, room.saturating_sub(bytes));
            } else {
                // The log goes last, since the others are found by it.
                [&replay, &lock, log].into_iter().for_each(|file| _ = fs::remove_file(file));
            }
        }
    }
}

impl Drop for RunFiles {
    fn drop(&mut self) {
        if self.lock.take().is_some() {
            let _ = fs::remove_file(self.path("lock"));
        }
    }
}
