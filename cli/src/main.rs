//! The `footlight` tool.

mod check;
mod convert;
mod kind;
mod render;
mod studio;
mod subject;
mod view;

use footlight::draw::RendererChoice;
use footlight::{Error, Result};
use lexopt::{Arg, ValueExt};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const HELP: &str = "\
The tool of the Footlight game engine

Usage:
  footlight check PATH...
      Loads each asset or save, or all those in a folder, with all that it refers to.
  footlight render FILE -o OUT.png [--frame N] [--renderer auto|gpu|cpu]
      Draws an image, a frame of a sheet, a map or a font at its natural size, on a
      transparent ground. Frames are counted from 0. A model is framed and lit at 512x512:
      at rest for frame 0, and then in its clips, at 30 frames a second.
  footlight view FILE [GAME FLAGS]
      Shows the same in a window, animated, and again whenever it is saved.
  footlight convert FILE -o OUT
      Turns a replay into an input script, or a script into a replay.
  footlight --help | --version

Exit status: 0 fine, 1 failed, 2 wrong usage.";

#[derive(Default)]
struct Options {
    command: Option<String>,
    files: Vec<PathBuf>,
    output: Option<PathBuf>,
    frame: Option<u32>,
    renderer: Option<RendererChoice>,
    /// What follows the file of `view`.
    game_args: Vec<OsString>,
    /// What to print in place of doing anything.
    answer: Option<&'static str>,
}

fn main() -> ExitCode {
    footlight::platform::start_logging(footlight::log::LevelFilter::Warn, None);
    parse().map_err(Error::usage).and_then(run).unwrap_or_else(|error| {
        let hint =
            if error.exit_code() == 2 { "\nRun `footlight --help` for the commands." } else { "" };
        eprintln!("error: {error}{hint}");
        ExitCode::from(error.exit_code())
    })
}

fn parse() -> Result<Options, lexopt::Error> {
    let (mut parser, mut options) = (lexopt::Parser::from_env(), Options::default());
    while let Some(arg) = parser.next()? {
        match arg {
            Arg::Value(word) if options.command.is_none() => options.command = Some(word.string()?),
            Arg::Value(word) => {
                options.files.push(word.into());
                if options.command.as_deref() == Some("view") {
                    options.game_args.extend(parser.raw_args()?);
                }
            }
            Arg::Short('o') | Arg::Long("output") => options.output = Some(parser.value()?.into()),
            Arg::Long("frame") => options.frame = Some(parser.value()?.parse()?),
            Arg::Long("renderer") => options.renderer = Some(parser.value()?.parse()?),
            Arg::Short('h') | Arg::Long("help") => options.answer = Some(HELP),
            Arg::Short('V') | Arg::Long("version") => {
                options.answer = Some(concat!("footlight ", env!("CARGO_PKG_VERSION")))
            }
            other => return Err(other.unexpected()),
        }
    }
    Ok(options)
}

fn run(
    Options { command, files, output, frame, renderer, game_args, answer }: Options,
) -> Result<ExitCode> {
    if let Some(answer) = answer {
        // A reader that has seen enough is no failure.
        let _ = std::io::Write::write_fmt(&mut std::io::stdout(), format_args!("{answer}\n"));
        return Ok(ExitCode::SUCCESS);
    }
    let plain = frame.is_none() && renderer.is_none();
    let usage = |text| Err(Error::usage(text));
    match (command.as_deref(), &files[..], output.as_deref()) {
        (Some("render" | "convert"), [input], Some(output)) if is_same_file(input, output) => {
            Err(Error::usage(format_args!("-o would overwrite {}", input.display())))
        }
        (Some("render"), [input], Some(output)) => {
            let renderer = renderer
                .map_or_else(RendererChoice::from_environment, |choice| Ok(Some(choice)))?;
            render::run(input, output, frame.unwrap_or(0), renderer.unwrap_or(RendererChoice::Cpu))
        }
        (Some("convert"), [input], Some(output)) if plain => convert::run(input, output),
        (Some("check"), [_, ..], None) if plain => check::run(&files),
        (Some("view"), [input], None) if plain => return view::run(input, game_args),
        (Some("render" | "convert"), ..) => {
            usage("the command takes one file, and `-o` with another")
        }
        (Some("check"), ..) => usage("`check` takes files or folders, and no flags"),
        (Some("view"), ..) => usage("`view` takes one file, before any flags"),
        (Some(other), ..) => Err(Error::usage(format_args!("there is no command `{other}`"))),
        (None, ..) => usage("name a command: check, render, view or convert"),
    }
    .map(|()| ExitCode::SUCCESS)
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}
