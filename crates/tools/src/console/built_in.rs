//! The commands that change nothing in the game, and so need no journal.

use super::Console;
use super::scrollback::MOST_LINES;
use crate::words::{bounded, bytes, counted};
use footlight_core::{Error, LocalContext, Result};
use footlight_formats::{did_you_mean, text::excerpt};
use std::collections::BTreeMap;

const BUILT_IN: [(&str, &str); 7] = [
    ("assets", "[TEXT]: list the assets in memory"),
    ("clear", "empty the console"),
    ("dump", "[SCREEN]: print the screens and their nodes"),
    ("help", "[COMMAND]: list the commands"),
    ("screenshot", "[NAME]: save a picture of the game, without the tools"),
    ("seek", "TICK: go to that tick of the last minute, or of a replay"),
    ("timescale", "[FACTOR]: run the game faster or slower"),
];
/// The most bytes that `dump` prints.
const LONGEST_DUMP: usize = 256 << 10;

/// Each command's help, by name. One of the game's own hides a built-in one.
pub(super) fn commands<'a>(cx: &LocalContext<'a>) -> BTreeMap<&'a str, &'a str> {
    let mut commands = BTreeMap::from(BUILT_IN);
    commands.extend(cx.commands());
    commands
}

impl Console {
    /// The answer to `line`, unless it is for the engine to run.
    pub(super) fn run_built_in(
        &mut self,
        cx: &mut LocalContext<'_>,
        line: &str,
    ) -> Option<Result<String>> {
        let (name, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (name, rest) = (name.to_lowercase(), rest.trim());
        Some(match &*name {
            "set" if !rest.contains(char::is_whitespace) => settings(cx, rest),
            _ if cx.commands().any(|(known, _)| known == name) => return None,
            "assets" => Ok(assets(cx, rest)),
            "clear" => {
                self.scrollback.clear();
                Ok(String::new())
            }
            "dump" => dump(cx, rest),
            "help" => help(cx, rest),
            "screenshot" => self.screenshot(cx, rest),
            "seek" => seek(cx, rest),
            "timescale" => timescale(cx, rest),
            _ => Err(unknown(cx, &name)),
        })
    }

    fn screenshot(&mut self, cx: &mut LocalContext<'_>, name: &str) -> Result<String> {
        let name = name.strip_suffix(".png").unwrap_or(name);
        if !name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) {
            return Err(Error::new("a screenshot's name has only letters, digits, `-` and `_`"));
        }
        let place = (self.keeper)(Some(name).filter(|name| !name.is_empty()), &cx.picture()?)?;
        Ok(format!("saved {place}"))
    }
}

fn unknown(cx: &LocalContext<'_>, name: &str) -> Error {
    let hint = did_you_mean(name, commands(cx).keys());
    Error::new(format_args!("`{}` is not a command{hint}", excerpt(name)))
}

fn help(cx: &LocalContext<'_>, name: &str) -> Result<String> {
    let mut commands = commands(cx);
    commands.retain(|known, _| name.is_empty() || known.eq_ignore_ascii_case(name));
    let width = commands.keys().map(|name| name.len()).max().ok_or_else(|| unknown(cx, name))?;
    Ok(commands.iter().map(|(name, help)| format!("{name:width$}  {help}\n")).collect())
}

fn settings(cx: &LocalContext<'_>, start: &str) -> Result<String> {
    let (all, start) = (cx.game.settings.to_string(), start.to_lowercase());
    let lines: String = all.split_inclusive('\n').filter(|line| line.starts_with(&start)).collect();
    if lines.is_empty() {
        let hint = did_you_mean(&start, cx.game.settings.names());
        return Err(Error::new(format_args!("no setting starts with `{}`{hint}", excerpt(&start))));
    }
    Ok(lines)
}

fn assets(cx: &LocalContext<'_>, text: &str) -> String {
    let mut list = cx.game.assets.list();
    list.retain(|asset| asset.path.to_lowercase().contains(&text.to_lowercase()));
    let lines = list.iter().map(|asset| {
        let failure = asset.error.as_ref().map_or(String::new(), |error| format!("  {error}"));
        format!("{:>9}  {:8} {}{failure}\n", bytes(asset.bytes), asset.kind, asset.path)
    });
    let total = bytes(list.iter().map(|asset| asset.bytes).sum());
    lines.chain([format!("{total:>9}  in {}", counted(list.len(), "asset"))]).collect()
}

fn dump(cx: &LocalContext<'_>, name: &str) -> Result<String> {
    let screens = &cx.game.screens;
    let text = match screens.iter().filter(|screen| screen.name.eq_ignore_ascii_case(name)).last() {
        Some(screen) => bounded(
            format_args!("screen {} blocks={:?}\n{:?}", screen.name, screen.blocks, screen.scene),
            LONGEST_DUMP,
        ),
        None if name.is_empty() => bounded(format_args!("{screens:?}"), LONGEST_DUMP),
        None => {
            let hint = did_you_mean(name, screens.names());
            return Err(Error::new(format_args!("no screen is called `{}`{hint}", excerpt(name))));
        }
    };
    let mut start: String = text.split_inclusive('\n').take(MOST_LINES - 3).collect();
    if start.len() < text.len() || !text.ends_with('\n') {
        start = format!("{}\nThat is only the start. --dump-tree prints it all.", start.trim_end());
    }
    Ok(start)
}

fn seek(cx: &mut LocalContext<'_>, tick: &str) -> Result<String> {
    let timeline = cx.timeline.ok_or_else(|| Error::new("no history is being kept"))?;
    let (first, last) = (timeline.first, timeline.last);
    let wrong = || {
        Error::new(format_args!("expected a tick from {first} to {last}, not `{}`", excerpt(tick)))
    };
    cx.seek(tick.parse().ok().filter(|tick| (first..=last).contains(tick)).ok_or_else(wrong)?);
    Ok(String::new())
}

fn timescale(cx: &mut LocalContext<'_>, factor: &str) -> Result<String> {
    if !factor.is_empty() {
        let wrong = || {
            Error::new(format_args!(
                "expected a number from 0.01 to 100, not `{}`",
                excerpt(factor)
            ))
        };
        cx.set_speed(
            factor
                .parse()
                .ok()
                .filter(|factor| (0.01..=100.0).contains(factor))
                .ok_or_else(wrong)?,
        );
    }
    Ok(format!("the game runs at {} times its own speed", cx.speed()))
}
