//! The `footlight` tool.

mod convert;
mod render;

use footlight::draw::RendererChoice;
use footlight::{Error, Result};
use lexopt::{Arg, ValueExt};
use std::path::PathBuf;
use std::process::ExitCode;

const HELP: &str = "\
The tool of the Footlight game engine

Usage:
  footlight render FILE -o OUT.png [--frame N] [--renderer auto|gpu|cpu]
      Draws a PNG image or a Tiled map at its natural size, on a transparent ground.
  footlight convert FILE -o OUT
      Turns a replay into an input script, or a script into a replay.
  footlight --help | --version

Exit status: 0 fine, 1 failed, 2 wrong usage.";

/// What follows the command.
struct Options {
    input: PathBuf,
    output: PathBuf,
    frame: u32,
    renderer: RendererChoice,
}

fn main() -> ExitCode {
    footlight::platform::start_logging(footlight::log::LevelFilter::Warn, None);
    let Err(error) = run() else { return ExitCode::SUCCESS };
    let hint =
        if error.exit_code() == 2 { "\nRun `footlight --help` for the commands." } else { "" };
    eprintln!("error: {error}{hint}");
    ExitCode::from(error.exit_code())
}

fn run() -> Result {
    let mut parser = lexopt::Parser::from_env();
    let (mut words, mut output, mut frame, mut renderer) = (Vec::new(), None, 0, None);
    while let Some(arg) = parser.next().map_err(Error::usage)? {
        match arg {
            Arg::Value(word) => words.push(word),
            Arg::Short('o') | Arg::Long("output") => {
                output = Some(parser.value().map_err(Error::usage)?)
            }
            Arg::Long("frame") => {
                frame = parser.value().and_then(|value| value.parse()).map_err(Error::usage)?
            }
            Arg::Long("renderer") => {
                renderer =
                    Some(parser.value().and_then(|value| value.parse()).map_err(Error::usage)?)
            }
            Arg::Short('h') | Arg::Long("help") => return say(HELP),
            Arg::Short('V') | Arg::Long("version") => {
                return say(concat!("footlight ", env!("CARGO_PKG_VERSION")));
            }
            other => return Err(Error::usage(other.unexpected())),
        }
    }
    let command = match words.first().map(|word| word.to_string_lossy()).as_deref() {
        Some("render") => render::run,
        Some("convert") => convert::run,
        Some(other) => return Err(Error::usage(format_args!("there is no command `{other}`"))),
        None => return Err(Error::usage("name a command: render or convert")),
    };
    let ([_, input], Some(output)) = (&words[..], output) else {
        return Err(Error::usage("the command takes one file, and `-o` with another"));
    };
    let renderer =
        renderer.map_or_else(RendererChoice::from_environment, |choice| Ok(Some(choice)))?;
    let renderer = renderer.unwrap_or(RendererChoice::Cpu);
    let options = Options { input: input.into(), output: output.into(), frame, renderer };
    if options
        .output
        .canonicalize()
        .is_ok_and(|output| options.input.canonicalize().is_ok_and(|input| input == output))
    {
        return Err(Error::usage(format_args!("-o would overwrite {}", options.input.display())));
    }
    command(&options)
}

fn say(text: &str) -> Result {
    use std::io::Write;
    // A reader that has seen enough is no failure.
    let _ = writeln!(std::io::stdout(), "{text}");
    Ok(())
}
