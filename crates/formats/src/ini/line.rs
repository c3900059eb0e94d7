//! The grammar of one line of an INI file.

use std::borrow::Cow;
use std::ops::Range;

/// Every key's full name repeats its section's, so a long one would multiply the file's size.
pub(super) const LONGEST_SECTION: usize = 256;

#[derive(Debug, PartialEq)]
pub(super) enum Line<'a> {
    /// White space or a comment.
    Blank,
    Section(&'a str),
    Pair {
        key: Cow<'a, str>,
        value: Cow<'a, str>,
        /// Where the value is in the line, quotes included. An [`escaped`] pair is all value.
        span: Range<usize>,
    },
    Wrong(&'static str),
}

pub(super) fn parse(line: &str) -> Line<'_> {
    // A byte order mark turns up inside files that were joined together.
    let text = line.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    if text.is_empty() || text.starts_with([';', '#']) {
        return Line::Blank;
    }
    if let Some(rest) = text.strip_prefix('[') {
        return rest
            .split_once(']')
            .map_or(Line::Wrong("this section's name has no closing `]`"), |(name, _)| {
                Line::Section(name.trim())
            });
    }
    if let Some((key, value, length)) = unescape(text) {
        let start = line.len() - text.len();
        return Line::Pair { key: key.into(), value: value.into(), span: start..start + length };
    }
    let uncommented = &text[..comment_start(text)];
    let Some(separator) = uncommented.find(['=', ':']).filter(|&at| at > 0) else {
        return Line::Wrong("expected `key = value`, `[section]` or a comment");
    };
    let after = &text[separator + 1..];
    let rest = after.trim_start();
    let (value, length) = unquote(rest).map_or_else(|| bare(after, rest), |(v, n)| (v.into(), n));
    // An empty value stands right after the separator, so that a comment keeps its space.
    let start = line.len() - if length == 0 { after.len() } else { rest.len() };
    Line::Pair { key: text[..separator].trim_end().into(), value, span: start..start + length }
}

/// Any key and value at all, as two JSON strings around `:=`.
fn escaped(key: &str, value: &str) -> String {
    format!("{} := {}", serde_json::Value::from(key), serde_json::Value::from(value))
}

/// The key, the value and the length of an [`escaped`] pair that only a comment follows.
fn unescape(text: &str) -> Option<(String, String, usize)> {
    fn string(text: &str) -> Option<(String, &str)> {
        let quoted = Some(text).filter(|text| text.starts_with('"'))?;
        let mut strings = serde_json::Deserializer::from_str(quoted).into_iter();
        Some((strings.next()?.ok()?, &text[strings.byte_offset()..]))
    }
    let (key, rest) = string(text)?;
    let (value, rest) = string(rest.trim_start().strip_prefix(":=")?.trim_start())?;
    is_blank(rest).then_some((key, value, text.len() - rest.len()))
}

fn is_blank(text: &str) -> bool {
    text.trim_start().chars().next().is_none_or(|first| matches!(first, ';' | '#'))
}

/// `line` if it reads back as `key` and `value`, and otherwise those two [`escaped`].
fn checked(line: String, key: &str, value: &str) -> Result<String, String> {
    let reads_back = !line.contains(['\r', '\n', '\0'])
        && matches!(parse(&line), Line::Pair { key: k, value: v, .. } if k == key && v == value);
    if reads_back { Ok(line) } else { Err(escaped(key, value)) }
}

/// A new line for `key` and `value`.
pub(super) fn pair(key: &str, value: &str) -> String {
    checked(format!("{key} = {}", quote(value)), key, value).unwrap_or_else(|escaped| escaped)
}

/// `line`, which is a pair, with another `value` and the same comment.
pub(super) fn with_value(line: &str, value: &str) -> String {
    let Line::Pair { key, span, .. } = parse(line) else { return line.to_owned() };
    let (head, comment) = (&line[..span.start], &line[span.end..]);
    let before = if span.is_empty() { " " } else { "" };
    let after = if comment.starts_with([';', '#']) { " " } else { "" };
    let quoted = if value.is_empty() { "\"\"".into() } else { quote(value) };
    checked(format!("{head}{before}{quoted}{after}{comment}"), &key, value)
        .unwrap_or_else(|escaped| format!("{escaped}{after}{comment}"))
}

/// Whether `[name]` reads back as that section.
pub(super) fn is_section(name: &str) -> bool {
    !name.is_empty()
        && name.len() <= LONGEST_SECTION
        && !name.contains(['\r', '\n', '\0'])
        && parse(&format!("[{name}]")) == Line::Section(name)
}

/// An unquoted value and its length. `rest` is `after` the separator, without leading space.
fn bare<'a>(after: &str, rest: &'a str) -> (Cow<'a, str>, usize) {
    let spaced = after.len() > rest.len();
    let is_comment = match rest.strip_prefix('#') {
        // `#ff8800` is a colour, and `# none` a comment.
        Some(tail) => spaced && tail.chars().next().is_none_or(char::is_whitespace),
        None => spaced && rest.starts_with(';'),
    };
    let value = if is_comment { "" } else { rest[..comment_start(rest)].trim_end() };
    (value.into(), value.len())
}

/// Where the first `;` or `#` after white space is, or the end.
fn comment_start(text: &str) -> usize {
    let starts_comment = |&(at, mark): &(usize, &str)| {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let spaced = before.ends_with(char::is_whitespace);
        // As in `colors = #fff, #000`.
        let listed = || {
            before.trim_end().ends_with(',') && after.starts_with(|c: char| c.is_ascii_hexdigit())
        };
        spaced && !(mark == "#" && listed())
    };
    text.match_indices([';', '#']).find(starts_comment).map_or(text.len(), |(at, _)| at)
}

/// A quoted value and its length, if the quotes are all there is before a comment. A doubled
/// quote stands for one. There are no backslash escapes, which would spoil Windows paths.
fn unquote(text: &str) -> Option<(String, usize)> {
    let (open, close) = match text.chars().next()? {
        quote @ ('"' | '\'') => (quote, quote),
        '“' => ('“', '”'),
        _ => return None,
    };
    let (mut value, mut rest) = (String::new(), &text[open.len_utf8()..]);
    loop {
        let part;
        (part, rest) = rest.split_once(close)?;
        value.push_str(part);
        let Some(more) = rest.strip_prefix(close) else { break };
        value.push(close);
        rest = more;
    }
    is_blank(rest).then_some((value, text.len() - rest.len()))
}

/// `value`, in quotes if it needs them to read back the same, whatever comment follows.
fn quote(value: &str) -> Cow<'_, str> {
    let line = format!("key = {value} ;");
    let plain = matches!(parse(&line), Line::Pair { value: read, .. } if read == value);
    if plain && !value.starts_with(['"', '\'', '“']) {
        value.into()
    } else {
        format!("\"{}\"", value.replace('"', "\"\"")).into()
    }
}
