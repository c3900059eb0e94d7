//! One process of the game.

use super::build::Program;
use footlight::raw::link::{FOLDER, Order, Report, Reports};
use footlight::{Error, Result};
use std::ffi::OsString;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use tempfile::{TempDir, TempPath};

/// How long an old window stays, so that the new one has taken the focus from it.
const LINGER: Duration = Duration::from_millis(40);
/// How long a game has to end in when it is let go. It ends itself a little sooner.
const GRACE: Duration = Duration::from_secs(4);

/// Dropping it ends the game in good order.
pub(super) struct Process {
    child: Child,
    folder: TempDir,
    reports: Reports,
    dismissed: Option<Instant>,
    _copy: Option<TempPath>,
}

impl Process {
    pub fn start(program: &Program, flags: &[OsString], first: &Order) -> Result<Self> {
        let failed = |error| Error::from(error).context(program.path.display());
        let folder = TempDir::with_prefix("footlight-reload-").map_err(failed)?;
        let copy = program.is_for_windows().then(|| copy_of(&program.path));
        let copy = copy.transpose().map_err(failed)?;
        let path = copy.as_deref().unwrap_or(&program.path);
        let mut words = program.runner().into_iter().chain([path.into()]).chain(flags.to_vec());
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words).envs(program.environment()).env(FOLDER, folder.path());
        // Wayland lets no window choose its place, so Xwayland is used where there is one.
        if std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty()) {
            command.env_remove("WAYLAND_DISPLAY");
        }
        // Ctrl+C reaches only the tool, which then lets the game end once and in order.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, 0x200);
        let name = command.get_program().display().to_string();
        let child = command.stdin(Stdio::piped()).spawn();
        let child =
            child.map_err(|it| Error::from(it).context(format_args!("cannot run {name}")))?;
        let reports = Reports::of(folder.path());
        let mut process = Self { child, folder, reports, dismissed: None, _copy: copy };
        process.order(first);
        Ok(process)
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn order(&mut self, order: &Order) {
        self.child.stdin.iter_mut().for_each(|input| order.send(input));
    }

    pub fn report(&mut self) -> Option<Report> {
        self.reports.take()
    }

    /// How it has ended, if it has.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok()?
    }

    pub fn kill(&mut self) {
        let _ = self.child.kill();
    }

    /// This, to go in a moment.
    pub fn dismissed(mut self) -> Self {
        self.dismissed = Some(Instant::now());
        self
    }

    pub fn has_left(&mut self) -> bool {
        if self.dismissed.is_none_or(|it| it.elapsed() > LINGER) {
            self.child.stdin = None;
        }
        self.status().is_some()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let began = Instant::now();
        self.child.stdin = None;
        while self.status().is_none() && began.elapsed() < GRACE {
            std::thread::sleep(super::TURN);
        }
        self.kill();
        let _ = self.child.wait();
    }
}

/// Windows lets no program be replaced while it runs. The copy is beside it, where its libraries are.
fn copy_of(program: &Path) -> std::io::Result<TempPath> {
    const PREFIX: &str = "footlight-run-";
    let folder = program.parent().unwrap_or(Path::new(""));
    // A tool that was killed has left its copies. Those that still run cannot be deleted.
    for entry in std::fs::read_dir(folder)?.flatten().filter(|_| cfg!(windows)) {
        if entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes()) {
            let _ = std::fs::remove_file(entry.path());
        }
    }
    let copy = tempfile::Builder::new().prefix(PREFIX).suffix(".exe").tempfile_in(folder)?;
    let copy = copy.into_temp_path();
    std::fs::copy(program, &copy).map(|_| copy)
}
