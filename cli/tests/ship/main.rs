//! From an empty folder to a game in a player's hands.

mod browser;
mod games;
mod install;
mod new;
mod page;
#[cfg(target_os = "linux")]
mod run;
mod site;

use std::path::Path;
use std::process::Command;

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn tool(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_footlight"));
    command.current_dir(folder);
    command
}

/// The exit status, and all that it prints.
fn outcome(command: &mut Command) -> (i32, String) {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    (output.status.code().unwrap_or(-1), text)
}

#[track_caller]
fn succeed(command: &mut Command) -> String {
    let (status, text) = outcome(command);
    assert_eq!(status, 0, "{command:?}\n{text}");
    text
}

/// Settings for cargo that turn off the optimising that `manifest` asks for in `profile`, since a test
/// has no time for it.
fn unoptimised(manifest: &Path, profile: &str) -> Vec<String> {
    let manifest = std::fs::read_to_string(manifest).unwrap();
    let names =
        manifest.lines().filter(|line| line.contains("opt-level = ") && !line.starts_with("opt"));
    let names = names.map(|line| line.split(['.', ' ']).next().unwrap());
    let own = ["opt-level=0", "debug=false", "codegen-units=16"].map(str::to_owned);
    let lines = names.map(|name| format!("package.{name}.opt-level=0")).chain(own);
    let lines = std::collections::BTreeSet::from_iter(lines);
    lines.iter().map(|line| format!("profile.{profile}.{line}")).collect()
}
