//! The grammar of one line of an INI file.

use std::borrow::Cow;
use std::ops::Range;

#[derive(Debug, PartialEq)]
pub(super) enum Line<'a> {
    /// White space or a comment.
    Blank,
    Section(&'a str),
    Pair {
        key: &'a str,
        value: Cow<'a, str>,
        /// Where the value is in the line, quotes included.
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
    let uncommented = &text[..comment_start(text)];
    let Some(separator) = uncommented.find(['=', ':']).filter(|&at| at > 0) else {
        return Line::Wrong("expected `key = value`, `[section]` or a comment");
    };
    let after = &text[separator + 1..];
    let rest = after.trim_start();
    let (value, length) = unquote(rest).map_or_else(|| bare(after, rest), |(v, n)| (v.into(), n));
    // An empty value stands right after the separator, so that a comment keeps its space.
    let start = line.len() - if length == 0 { after.len() } else { rest.len() };
    Line::Pair { key: text[..separator].trim_end(), value, span: start..start + length }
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
    let tail = rest.trim_start();
    (tail.is_empty() || tail.starts_with([';', '#'])).then_some((value, text.len() - rest.len()))
}

/// `value`, in quotes if it needs them to read back the same, whatever comment follows.
pub(super) fn quote(value: &str) -> Cow<'_, str> {
    let line = format!("key = {value} ;");
    let plain = matches!(parse(&line), Line::Pair { value: read, .. } if read == value);
    if plain && !value.starts_with(['"', '\'', '“']) {
        value.into()
    } else {
        format!("\"{}\"", value.replace('"', "\"\"")).into()
    }
}
