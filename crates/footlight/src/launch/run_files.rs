//! The log and the journal of each run, and the crash reports that are made of them.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const RUNS: (&str, usize) = ("runs", 5);
const CRASHES: (&str, usize) = ("crashes", 20);

/// The files of one run, which share a name.
pub(super) struct RunFiles {
    data: PathBuf,
    /// Sorts by the time of starting.
    name: String,
}

impl RunFiles {
    pub fn new(data: &Path) -> Self {
        let millis = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        Self { data: data.to_owned(), name: format!("{millis:013}-{}", std::process::id()) }
    }

    pub fn path(&self, extension: &str) -> PathBuf {
        self.data.join(RUNS.0).join(&self.name).with_extension(extension)
    }

    /// Starts this run's `log` or `replay`, and deletes the oldest runs.
    pub fn create(&self, extension: &str) -> io::Result<File> {
        fs::create_dir_all(self.data.join(RUNS.0))?;
        let file = File::options().append(true).create(true).open(self.path(extension))?;
        self.prune(RUNS);
        Ok(file)
    }

    /// Copies this run's `log` or `replay` to where later runs will not push it out.
    pub fn keep(&self, extension: &str) -> io::Result<PathBuf> {
        fs::create_dir_all(self.data.join(CRASHES.0))?;
        let kept = self.data.join(CRASHES.0).join(&self.name).with_extension(extension);
        let partial = kept.with_added_extension("tmp");
        fs::copy(self.path(extension), &partial).and_then(|_| fs::rename(&partial, &kept))?;
        self.prune(CRASHES);
        Ok(kept)
    }

    /// Runs with no journal are counted apart, so that replaying a run never pushes it out.
    fn prune(&self, (folder, most): (&str, usize)) {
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
        let (journalled, bare): (Vec<_>, _) =
            logs.iter().rev().partition(|log| log.with_extension("replay").exists());
        for log in journalled.iter().skip(most).chain(bare.iter().skip(most)) {
            // One that is still open elsewhere goes on a later run.
            let _ = fs::remove_file(log.with_extension("replay"));
            let _ = fs::remove_file(log);
        }
    }
}
