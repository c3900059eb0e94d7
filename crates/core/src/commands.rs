//! Commands: lines of words that change the simulation between ticks, through the journal.

use crate::{Error, Layer, Result, Services};
use footlight_describe::Internal;
use footlight_formats::{did_you_mean, text::excerpt};
use std::collections::BTreeMap;

/// The most bytes in a command's line.
pub(crate) const LONGEST_LINE: usize = 4096;

type Function = Box<dyn Fn(&mut Services, &[&str]) -> Result<String>>;

/// What came of a [command](crate::Engine::add_command).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reply {
    /// The command, as it was given.
    pub line: String,
    /// What it said, which may be nothing, or why it failed.
    pub result: Result<String>,
}

/// Each with its help, by name.
pub(crate) struct CommandList(BTreeMap<String, (String, Function)>);

impl CommandList {
    pub fn new() -> Self {
        let mut list = Self(BTreeMap::new());
        list.add("set", "KEY VALUE: change a setting for this run", Box::new(set));
        list.add(
            "edit",
            "NODE FIELD [VALUE]...: show or change fields, such as `x` or `Health.left`",
            Box::new(crate::edit::edit),
        );
        list.add("restart-screen", "start the top screen of the game afresh", Box::new(restart));
        list
    }

    pub fn add(&mut self, name: &str, help: &str, function: Function) {
        let is_word = !name.is_empty() && !name.contains(|c: char| c.is_whitespace() || c == '"');
        assert!(is_word, "a command's name is one word, and {name:?} is not");
        let old = self.0.insert(name.to_lowercase(), (help.to_owned(), function));
        assert!(old.is_none(), "there is a command `{name}` already");
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, (help, _))| (&**name, &**help))
    }

    pub fn run(&self, services: &mut Services, line: &str) -> Result<String> {
        let is_edit =
            line.split_whitespace().next().is_some_and(|name| name.eq_ignore_ascii_case("edit"));
        let words = split(line, is_edit)?;
        let [name, words @ ..] = &words[..] else { return Ok(String::new()) };
        let (_, function) = self.0.get(&name.to_lowercase()).ok_or_else(|| {
            let hint = did_you_mean(name, self.0.keys());
            Error::new(format_args!("`{}` is not a command{hint}", excerpt(name)))
        })?;
        function(services, words)
    }
}

/// White space parts words, except between double quotes. `with_brackets` it does not between those either, and a
/// string that has an escape is kept as it is written.
fn split(mut line: &str, with_brackets: bool) -> Result<Vec<&str>> {
    let mut words = Vec::new();
    loop {
        line = line.trim_start();
        let word;
        (word, line) = match line.strip_prefix('"') {
            Some(_) if with_brackets && line[..end_of_value(line)].contains('\\') => {
                line.split_at(end_of_value(line))
            }
            Some(rest) => {
                rest.split_once('"').ok_or_else(|| Error::new("this quote is never closed"))?
            }
            None if line.is_empty() => return Ok(words),
            None if with_brackets => line.split_at(end_of_value(line)),
            None => line.split_once(char::is_whitespace).unwrap_or((line, "")),
        };
        words.push(word);
    }
}

/// Where the first white space is that is outside all brackets.
fn end_of_value(line: &str) -> usize {
    let (mut depth, mut is_quoted, mut is_escaped) = (0_i32, false, false);
    let is_end = |letter: char| {
        match letter {
            _ if std::mem::take(&mut is_escaped) => {}
            '\\' => is_escaped = is_quoted,
            '"' => is_quoted = !is_quoted,
            '(' | '[' | '{' if !is_quoted => depth += 1,
            ')' | ']' | '}' if !is_quoted => depth -= 1,
            _ => {}
        }
        depth <= 0 && !is_quoted && letter.is_whitespace()
    };
    line.find(is_end).unwrap_or(line.len())
}

fn set(services: &mut Services, words: &[&str]) -> Result<String> {
    let [name, _, ..] = words else { return Err(Error::new("expected a key and a value")) };
    let (name, text, settings) =
        (name.to_lowercase(), words[1..].join(" "), &mut services.settings);
    let known = settings.names().any(|known| known == name);
    let hint = if known { String::new() } else { did_you_mean(&name, settings.names()) };
    if !name.contains('.') {
        return Err(Error::new(format_args!("`{}` is not a `section.key`{hint}", excerpt(&name))));
    }
    let text = settings.plain(&name, &text).map_err(|cause| Error::new(cause).context(&name))?;
    settings.insert(Layer::Changed, "the `set` command", &name, &text);
    Ok(match known {
        true => format!("{name} = {text}"),
        false => format!("{name} = {text}, which is a new setting{hint}"),
    })
}

fn restart(services: &mut Services, _: &[&str]) -> Result<String> {
    let name = services.screens.restart_top(services.assets.types(Internal));
    Ok(format!("{} has restarted", name.ok_or_else(|| Error::new("no screen is open"))?))
}
