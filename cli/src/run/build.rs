//! One run of cargo, and what came of it.

use super::sources::Sources;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::{Artifact, Message, MetadataCommand};
use footlight::{Error, Result};
use std::ffi::OsString;
use std::io::{BufReader, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::SystemTime;

/// The errors that are shown over the game.
const MOST_ERRORS: usize = 3;

pub(super) enum Outcome {
    Built(Program),
    /// With the compiler's first errors.
    Broken(String),
    /// Cargo has failed with this status, and the compiler has found no fault.
    Refused(u8),
}

pub(super) struct Program {
    pub path: PathBuf,
    /// Cargo did not have to build it.
    pub is_fresh: bool,
    package: PathBuf,
    /// Where build scripts have put libraries.
    libraries: Vec<PathBuf>,
}

/// Dropping it stops the build.
pub(super) struct Build {
    cargo: Child,
    messages: Receiver<Message>,
    began: SystemTime,
    programs: Vec<Artifact>,
    libraries: Vec<PathBuf>,
    errors: Vec<String>,
    #[cfg_attr(not(unix), expect(dead_code, reason = "cargo ends its own children there"))]
    has_group: bool,
}

impl Build {
    pub fn start(flags: &[OsString], is_first: bool) -> Result<Self> {
        let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        let colour = if std::io::stderr().is_terminal() { "-diagnostic-rendered-ansi" } else { "" };
        command.args(["build", "--features=footlight/reload"]);
        command.arg(format!("--message-format=json{colour}")).args(flags).stdout(Stdio::piped());
        // The first may need the terminal, to ask for a password.
        #[cfg(unix)]
        if !is_first {
            std::os::unix::process::CommandExt::process_group(&mut command, 0);
        }
        let began = SystemTime::now();
        let mut cargo =
            command.spawn().map_err(|it| Error::from(it).context("cannot run cargo"))?;
        let (output, (sender, messages)) = (cargo.stdout.take(), mpsc::channel());
        std::thread::spawn(move || {
            let messages = output.map(BufReader::new).into_iter().flat_map(Message::parse_stream);
            messages.map_while(Result::ok).for_each(|message| _ = sender.send(message));
        });
        let (programs, libraries, errors) = Default::default();
        Ok(Self { cargo, messages, began, programs, libraries, errors, has_group: !is_first })
    }

    /// `None` while it runs. What it turns out to be built from is added to `sources`.
    pub fn outcome(&mut self, sources: &mut Sources) -> Result<Option<Outcome>> {
        loop {
            match self.messages.try_recv() {
                Ok(message) => self.hear(message, sources),
                Err(TryRecvError::Empty) => return Ok(None),
                Err(TryRecvError::Disconnected) => break,
            }
        }
        let status = self.cargo.wait()?;
        if !status.success() {
            return Ok(Some(match self.errors.is_empty() {
                true => Outcome::Refused(status.code().map_or(1, |code| code as u8)),
                false => Outcome::Broken(self.errors.join("\n")),
            }));
        }
        let artifact = self.chosen()?;
        let path = PathBuf::from(artifact.executable.clone().unwrap_or_default());
        sources.add_listed(&path.with_extension("d"), self.began);
        let package = artifact.manifest_path.parent().map(PathBuf::from).unwrap_or_default();
        sources.favour(&package);
        let is_own = |it: &&PathBuf| path.parent().is_some_and(|profile| it.starts_with(profile));
        let libraries = self.libraries.iter().filter(is_own).cloned().collect();
        Ok(Some(Outcome::Built(Program { is_fresh: artifact.fresh, path, package, libraries })))
    }

    fn hear(&mut self, message: Message, sources: &mut Sources) {
        match message {
            Message::CompilerArtifact(artifact) => {
                if artifact.package_id.repr.starts_with("path+") {
                    sources.add_package_of(artifact.manifest_path.as_ref(), self.began);
                }
                let is_program = artifact.executable.is_some() && !artifact.profile.test;
                self.programs.extend(is_program.then_some(artifact));
            }
            Message::CompilerMessage(said) => {
                if said.package_id.repr.starts_with("path+") {
                    sources.add_package_of(said.target.src_path.as_ref(), self.began);
                }
                let rendered = said.message.rendered.as_deref().unwrap_or_default();
                let _ = std::io::stderr().write_all(rendered.as_bytes());
                if said.message.level == DiagnosticLevel::Error && self.errors.len() < MOST_ERRORS {
                    self.errors.push(in_short(&said.message));
                }
            }
            Message::BuildScriptExecuted(script) => {
                let paths = script.linked_paths.iter().map(|it| it.as_str());
                let paths = paths.map(|it| it.split_once('=').map_or(it, |(_, path)| path));
                self.libraries.extend(paths.map(PathBuf::from));
            }
            _ => {}
        }
    }

    /// The program that `cargo run` would choose.
    fn chosen(&self) -> Result<&Artifact> {
        let is_usual = |artifact: &&Artifact| {
            let metadata =
                MetadataCommand::new().manifest_path(&artifact.manifest_path).no_deps().exec();
            let mut packages = metadata.into_iter().flat_map(|it| it.packages);
            packages.any(|it| {
                it.id == artifact.package_id
                    && it.default_run.as_ref() == Some(&artifact.target.name)
            })
        };
        match &self.programs[..] {
            [] => Err(Error::usage("there is no program here to run")),
            [only] => Ok(only),
            all => all.iter().find(is_usual).ok_or_else(|| {
                let flags = all.iter().map(|it| format!("\n  --bin {}", it.target.name));
                Error::usage(format_args!(
                    "say which program is the game:{}",
                    String::from_iter(flags)
                ))
            }),
        }
    }
}

impl Drop for Build {
    fn drop(&mut self) {
        if matches!(self.cargo.try_wait(), Ok(None)) {
            #[cfg(unix)]
            if self.has_group {
                use rustix::process::{Pid, Signal, kill_process_group};
                let _ = kill_process_group(Pid::from_child(&self.cargo), Signal::INT);
            }
            let _ = self.cargo.kill().and_then(|()| self.cargo.wait());
        }
    }
}

/// Its place and message, and the line that it points at.
fn in_short(error: &Diagnostic) -> String {
    let Some(mut span) = error.spans.iter().find(|span| span.is_primary) else {
        return error.message.clone();
    };
    let label = span.label.clone().unwrap_or_default();
    while let Some(expansion) = &span.expansion {
        span = &expansion.span;
    }
    let (file, line, column) = (&span.file_name, span.line_start, span.column_start);
    let source = span.text.first().map_or("", |line| line.text.trim());
    format!("{file}:{line}:{column}: {}\n    {source}\n    {label}", error.message)
        .trim_end()
        .into()
}

impl Program {
    pub fn is_for_windows(&self) -> bool {
        self.path.extension().is_some_and(|it| it == "exe")
    }

    /// What goes before it on a command line, if it is for another system.
    pub fn runner(&self) -> Vec<OsString> {
        let of_target = |folder: &Path| {
            let target = folder.file_name()?.to_str()?.to_uppercase().replace('-', "_");
            std::env::var(format!("CARGO_TARGET_{target}_RUNNER")).ok()
        };
        let usual = (self.is_for_windows() && !cfg!(windows)).then(|| "wine".to_owned());
        let runner = self.path.ancestors().find_map(of_target).or(usual).unwrap_or_default();
        runner.split_whitespace().map(OsString::from).collect()
    }

    /// What `cargo run` gives a program to find its files and libraries by.
    pub fn environment(&self) -> Vec<(&'static str, OsString)> {
        let search = match () {
            () if cfg!(windows) => "PATH",
            () if cfg!(target_os = "macos") => "DYLD_FALLBACK_LIBRARY_PATH",
            () => "LD_LIBRARY_PATH",
        };
        let before = std::env::var_os(search).filter(|paths| !paths.is_empty());
        let paths =
            self.libraries.iter().cloned().chain(before.iter().flat_map(std::env::split_paths));
        let paths = std::env::join_paths(paths).ok().filter(|_| !self.libraries.is_empty());
        let own = [("CARGO_MANIFEST_DIR", self.package.clone().into())];
        own.into_iter().chain(paths.map(|paths| (search, paths))).collect()
    }
}
