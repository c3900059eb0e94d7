//! An index over JSON text. Unlike a tree of values, it knows the line of each, and leaves an array
//! of a million numbers as text.

use crate::{FormatError, json, limits, text};
use serde::de::IgnoredAny;
use std::borrow::Cow;
use std::fmt::Display;

/// Valid JSON, with the place of each key and value in the order of the text.
pub(super) struct Tokens<'a> {
    file: &'a str,
    text: String,
    tokens: Vec<Token>,
}

#[derive(Clone, Copy)]
struct Token {
    start: u32,
    end: u32,
    /// The first token that is not inside this one.
    next: u32,
}

impl<'a> Tokens<'a> {
    pub fn parse(file: &'a str, bytes: &[u8]) -> Result<Self, FormatError> {
        // All that follows relies on this check.
        json::parse::<IgnoredAny>(file, bytes)?;
        let text = text::document(file, bytes, limits::TEXT_BYTES)?;
        let (bytes, mut at) = (text.as_bytes(), 0);
        let (mut tokens, mut open) = (Vec::<Token>::new(), Vec::new());
        let seek = |from: usize, wanted: fn(&u8) -> bool| {
            bytes[from..].iter().position(wanted).map_or(bytes.len(), |found| from + found)
        };
        while let Some(&byte) = bytes.get(at) {
            let start = at;
            at += 1;
            match byte {
                b',' | b':' | ..=b' ' => continue,
                b'}' | b']' => {
                    let next = tokens.len() as u32;
                    if let Some(index) = open.pop() {
                        let token: &mut Token = &mut tokens[index];
                        (token.end, token.next) = (at as u32, next);
                    }
                    continue;
                }
                b'{' => open.push(tokens.len()),
                b'[' => {
                    let stop = seek(at, |byte| matches!(byte, b'[' | b']' | b'{' | b'"'));
                    if bytes[stop] == b']' { at = stop + 1 } else { open.push(tokens.len()) }
                }
                b'"' => loop {
                    at = seek(at, |byte| matches!(byte, b'"' | b'\\')) + 1;
                    if bytes[at - 1] == b'"' {
                        break;
                    }
                    at += 1;
                },
                _ => at = seek(at, |byte| matches!(byte, b',' | b']' | b'}' | ..=b' ')),
            }
            let next = tokens.len() as u32 + 1;
            tokens.push(Token { start: start as u32, end: at as u32, next });
        }
        Ok(Self { file, text, tokens })
    }

    pub fn at(&self, index: u32) -> Json<'_> {
        let Token { start, end, next } = self.tokens[index as usize];
        let source = &self.text[start as usize..end as usize];
        Json { tokens: self, source, inside: (index + 1, next) }
    }
}

/// One value.
#[derive(Clone, Copy)]
pub(crate) struct Json<'a> {
    tokens: &'a Tokens<'a>,
    /// As it is written.
    pub source: &'a str,
    inside: (u32, u32),
}

impl<'a> Json<'a> {
    pub fn file(self) -> &'a str {
        self.tokens.file
    }

    pub fn error(self, cause: impl Display) -> FormatError {
        let text = &self.tokens.text;
        let before = &text[..self.source.as_ptr().addr() - text.as_ptr().addr()];
        let line = text::lines(before).filter(|(_, ending)| !ending.is_empty()).count() + 1;
        FormatError::at(self.file(), line, cause)
    }

    pub fn is_array(self) -> bool {
        self.source.starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.source.starts_with('{')
    }

    /// A string without its quotes and escapes, or anything else as it is written.
    pub fn text(self) -> Cow<'a, str> {
        match self.source.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(inner) if inner.contains('\\') => {
                serde_json::from_str(self.source).map_or(inner.into(), Cow::Owned)
            }
            inner => inner.unwrap_or(self.source).into(),
        }
    }

    /// The values of an array.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let is_bare = self.is_array() && self.inside.0 == self.inside.1;
        let bare = if is_bare { &self.source[1..self.source.len() - 1] } else { "" };
        let bare = bare.split(',').map(str::trim_ascii).filter(|word| !word.is_empty());
        let indexed = self.children(self.is_array());
        bare.map(move |source| Self { source, ..self }).chain(indexed)
    }

    /// The keys and values of an object.
    pub fn members(self) -> impl Iterator<Item = (Self, Self)> {
        let mut children = self.children(self.is_object());
        std::iter::from_fn(move || children.next().zip(children.next()))
    }

    /// The member called `name`, unless it is null.
    pub fn member(self, name: &str) -> Option<Self> {
        let named = |key: &Self| &key.source[1..key.source.len() - 1] == name;
        let (_, value) = self.members().find(|(key, _)| named(key))?;
        (value.source != "null").then_some(value)
    }

    fn children(self, any: bool) -> impl Iterator<Item = Self> {
        let (mut index, end) = self.inside;
        std::iter::from_fn(move || {
            let child = (any && index < end).then(|| self.tokens.at(index))?;
            index = child.inside.1;
            Some(child)
        })
    }
}
