//! The command line that every game has.

use crate::draw::RendererChoice;
use crate::flags::{ENGINE_FLAGS, Flag};
use crate::{Error, Result};
use footlight_formats::did_you_mean;
use log::LevelFilter;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::str::FromStr;

#[derive(Default)]
pub(crate) struct Args {
    pub headless: bool,
    pub renderer: Option<RendererChoice>,
    pub ticks: Option<u64>,
    pub seed: Option<u64>,
    pub script: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub replay: Option<PathBuf>,
    pub save_state: Option<PathBuf>,
    pub load_state: Option<PathBuf>,
    pub check_determinism: bool,
    pub screenshot: Option<PathBuf>,
    pub audio_out: Option<PathBuf>,
    pub dump_tree: bool,
    pub config: Option<PathBuf>,
    pub set: Vec<(String, String)>,
    pub print_config: bool,
    pub assets: Option<PathBuf>,
    pub data_dir: Option<PathBuf>,
    pub log: Option<LevelFilter>,
    pub licenses: bool,
    pub help: bool,
    pub version: bool,
    /// The game's own.
    pub flags: BTreeMap<String, String>,
}

impl Args {
    pub fn parse(words: Vec<OsString>, own: &[Flag]) -> Result<Self> {
        let (mut args, mut parser) = (Self::default(), lexopt::Parser::from_args(words));
        let flags = || ENGINE_FLAGS.iter().chain(own);
        while let Some(word) = parser.next().map_err(Error::usage)? {
            let name = match word {
                lexopt::Arg::Long(name) => name,
                lexopt::Arg::Short('h') => "help",
                lexopt::Arg::Short('V') => "version",
                other => return Err(Error::usage(other.unexpected())),
            };
            let flag = *flags().find(|flag| flag.name == name).ok_or_else(|| {
                let name = format!("--{name}");
                let hint = did_you_mean(&name, flags().map(|flag| format!("--{}", flag.name)));
                Error::usage(format_args!("there is no flag {name}{hint}"))
            })?;
            let value = if flag.value.is_empty() {
                OsString::new()
            } else {
                parser.value().map_err(Error::usage)?
            };
            args.take(flag, value)?;
        }
        if args.script.is_some() && args.replay.is_some() {
            return Err(Error::usage("--script and --replay cannot be used together"));
        }
        if args.audio_out.is_some() && !cfg!(feature = "sound") {
            return Err(Error::usage(footlight_formats::features::missing("--audio-out", "sound")));
        }
        if args.audio_out.is_some() && !args.headless {
            return Err(Error::usage("--audio-out needs --headless"));
        }
        Ok(args)
    }

    /// Refuses the flags whose output only a game that runs as a program makes. This one is `run_as` something else.
    pub fn without_outputs(self, run_as: &str) -> Result<Self> {
        let outputs = [
            ("record", self.record.is_some()),
            ("save-state", self.save_state.is_some()),
            ("screenshot", self.screenshot.is_some()),
            ("audio-out", self.audio_out.is_some()),
            ("dump-tree", self.dump_tree),
            ("print-config", self.print_config),
        ];
        match outputs.into_iter().find(|(_, is_given)| *is_given) {
            Some((name, _)) => {
                Err(Error::usage(format_args!("--{name} is for `Game::run`, and not for {run_as}")))
            }
            None => Ok(self),
        }
    }

    fn take(&mut self, flag: Flag, value: OsString) -> Result {
        let name = &format!("--{}", flag.name);
        match flag.name {
            "headless" => self.headless = true,
            "renderer" => self.renderer = Some(read(name, &value, "auto, gpu or cpu")?),
            "ticks" => self.ticks = Some(read(name, &value, "a whole number, 0 or more")?),
            "seed" => self.seed = Some(read(name, &value, "a whole number, 0 or more")?),
            "script" => self.script = Some(value.into()),
            "record" => self.record = Some(value.into()),
            "replay" => self.replay = Some(value.into()),
            "save-state" => self.save_state = Some(value.into()),
            "load-state" => self.load_state = Some(value.into()),
            "check-determinism" => self.check_determinism = true,
            "screenshot" => self.screenshot = Some(value.into()),
            "audio-out" => self.audio_out = Some(value.into()),
            "dump-tree" => self.dump_tree = true,
            "config" => self.config = Some(value.into()),
            "set" => {
                let text: String = read(name, &value, flag.value)?;
                let named = |(key, _): &(&str, &str)| {
                    key.trim().split_once('.').is_some_and(|(a, b)| !a.is_empty() && !b.is_empty())
                };
                let (key, value) = text
                    .split_once('=')
                    .filter(named)
                    .ok_or_else(|| wrong(name, &value, flag.value))?;
                self.set.push((key.trim().to_owned(), value.trim().to_owned()));
            }
            "print-config" => self.print_config = true,
            "assets" => self.assets = Some(value.into()),
            "data-dir" => self.data_dir = Some(value.into()),
            "log" => self.log = Some(read(name, &value, "off, error, warn, info, debug or trace")?),
            "licenses" => self.licenses = true,
            "help" => self.help = true,
            "version" => self.version = true,
            own => _ = self.flags.insert(own.to_owned(), read(name, &value, "text")?),
        }
        Ok(())
    }
}

fn read<T: FromStr>(name: &str, value: &OsString, expected: &str) -> Result<T> {
    value.to_str().and_then(|text| text.parse().ok()).ok_or_else(|| wrong(name, value, expected))
}

fn wrong(name: &str, value: &OsString, expected: &str) -> Error {
    Error::usage(format_args!("{name} takes {expected}, not `{}`", value.display()))
}

#[cfg(not(target_family = "wasm"))]
pub(crate) fn help(title: &str, own: &[Flag]) -> String {
    use std::fmt::Write;
    let program = std::env::args_os().next().map(PathBuf::from).unwrap_or_default();
    let mut text = format!(
        "{title}\n\nUsage: {} [FLAGS]\n",
        program.file_name().unwrap_or_default().display()
    );
    for (heading, flags) in [("Game", own), ("Engine", &ENGINE_FLAGS)]
        .into_iter()
        .filter(|(_, flags)| !flags.is_empty())
    {
        let _ = writeln!(text, "\n{heading} flags:");
        for Flag { name, value, help } in flags {
            let _ = writeln!(text, "  --{:<23} {help}", format!("{name} {value}"));
        }
    }
    text + "\nExit status: 0 fine, 1 failed, 2 wrong usage, 3 diverged from a replay or a rerun, or the game's own.\n"
}
