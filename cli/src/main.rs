//! The `footlight` tool.

mod args;
mod check;
mod convert;
mod editors;
mod foreign;
mod framing;
mod kind;
mod new;
mod package;
mod render;
mod root;
#[cfg(not(target_family = "wasm"))]
mod run;
mod studio;
mod subject;
mod view;

use args::{Command, Tool};
use clap::{CommandFactory, Parser};
use footlight::draw::RendererChoice;
use footlight::{Error, Result};
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    footlight::raw::start_logging(footlight::log::LevelFilter::Warn, None);
    run(Tool::parse().command).unwrap_or_else(|error| {
        let _ = writeln!(std::io::stderr(), "error: {error}");
        ExitCode::from(error.exit_code())
    })
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::New(options) => new::run(&options),
        // clap drops a `--` that comes first.
        #[cfg(not(target_family = "wasm"))]
        Command::Run { .. } => return run::run(std::env::args_os().skip(2)),
        Command::Package(options) => package::run(&options),
        Command::Check { paths, own } => check::run(&paths, &own, true),
        Command::Render { file, output, frame, renderer } => {
            refuse_to_overwrite(&file, &output)?;
            let renderer =
                renderer.map_or_else(RendererChoice::from_environment, |it| Ok(Some(it)))?;
            render::run(&file, &output, frame, renderer.unwrap_or(RendererChoice::Cpu))
        }
        Command::View { file, flags } => return view::run(&file, flags),
        Command::Convert { file, output } => {
            refuse_to_overwrite(&file, &output)?;
            convert::run(&file, &output)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Tool::command(), "footlight", &mut script);
            say(String::from_utf8_lossy(&script).trim_end());
            Ok(())
        }
    }
    .map(|()| ExitCode::SUCCESS)
}

fn refuse_to_overwrite(input: &Path, output: &Path) -> Result {
    match input.canonicalize().is_ok_and(|a| output.canonicalize().is_ok_and(|b| a == b)) {
        true => Err(Error::usage(format_args!("-o would overwrite {}", input.display()))),
        false => Ok(()),
    }
}

/// Prints a line. A reader that has seen enough is no failure.
fn say(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}
