//! RON as a tree of pieces, each of which knows its place in the text.
//!
//! The `ron` crate drops the names of variants when it has no type to read into, and goes through the text again at
//! each level of a `RawValue`. So the brackets are matched here. Escapes and unusual numbers are left to that crate.

use crate::error::excerpt;
use crate::{Error, Result};
use serde::de::{DeserializeOwned, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;

/// How deep brackets may be nested.
pub(crate) const DEEPEST: usize = 192;
/// The name of the newtype by which a [`Raw`] makes itself known to our own serializer and deserializer.
pub(crate) const RAW: &str = "$footlight::Raw";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A name or a number.
    Word,
    /// A string with no escapes.
    Plain,
    /// Any other string, bytes or a character.
    Quoted,
    List,
    /// Keys and values take turns in this and in `Struct`.
    Map,
    Tuple,
    Struct,
}

#[derive(Clone, Copy)]
struct Token {
    kind: Kind,
    start: u32,
    /// Where the name before a bracket ends.
    name_end: u32,
    end: u32,
    /// The token after all that is inside this one.
    next: u32,
}

pub(crate) struct Document {
    text: String,
    /// Empty if the text has not been parsed.
    tokens: Vec<Token>,
}

/// The text of one value, whose type is not known yet.
#[derive(Clone)]
pub struct Raw {
    document: Arc<Document>,
    token: usize,
}

/// One value in a text. It is a serde deserializer.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    document: &'a Arc<Document>,
    token: usize,
}

impl Raw {
    /// `text`, which is checked only when it is read.
    pub fn new(text: String) -> Self {
        Self { document: Arc::new(Document { text, tokens: Vec::new() }), token: 0 }
    }

    /// `text`, if it is one value.
    pub fn parse(text: String) -> Result<Self> {
        let mut parser = Parser { text: &text, at: 0, tokens: Vec::with_capacity(text.len() / 6) };
        let line = |at: usize| {
            1 + text.as_bytes()[..at.min(text.len())].iter().filter(|&&it| it == b'\n').count()
        };
        parser.document().map_err(|error| error.on_line(|| line(parser.at)))?;
        let tokens = parser.tokens;
        Ok(Self { document: Arc::new(Document { text, tokens }), token: 0 })
    }

    /// Gives `call` the value.
    pub fn with<T>(&self, call: &mut dyn FnMut(Piece<'_>) -> Result<T>) -> Result<T> {
        let parsed =
            self.document.tokens.is_empty().then(|| Self::parse(self.document.text.clone()));
        let parsed = parsed.transpose()?;
        let Self { document, token } = parsed.as_ref().unwrap_or(self);
        call(Piece { document, token: *token })
    }

    /// The value as a `T`.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        self.with(&mut |piece| piece.read())
    }

    /// The value's text.
    pub fn text(&self) -> &str {
        let Document { text, tokens } = &*self.document;
        tokens.get(self.token).map_or(text, |token| &text[token.start as usize..token.end as usize])
    }

    /// The whole text that it is a part of, comments included.
    pub fn source(&self) -> &str {
        &self.document.text
    }
}

thread_local! {
    /// Passes a piece from the deserializer to the visitor below, so that it is not parsed again.
    static PASSED: Cell<Option<Raw>> = const { Cell::new(None) };
}

/// Another serializer writes it as a string.
impl Serialize for Raw {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_newtype_struct(RAW, self.text())
    }
}

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Taker;

        impl<'de> Visitor<'de> for Taker {
            type Value = Raw;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("a value")
            }

            fn visit_newtype_struct<D: Deserializer<'de>>(self, from: D) -> Result<Raw, D::Error> {
                PASSED.take().map_or_else(|| String::deserialize(from).map(Raw::new), Ok)
            }
        }

        from.deserialize_newtype_struct(RAW, Taker)
    }
}

impl<'a> Piece<'a> {
    fn own(self) -> &'a Token {
        &self.document.tokens[self.token]
    }

    pub(crate) fn kind(self) -> Kind {
        self.own().kind
    }

    pub(crate) fn pass(self) {
        PASSED.set(Some(self.to_raw()));
    }

    /// This, with no borrow.
    pub fn to_raw(self) -> Raw {
        Raw { document: Arc::clone(self.document), token: self.token }
    }

    /// Where it is in the whole text.
    pub fn span(self) -> Range<usize> {
        self.own().start as usize..self.own().end as usize
    }

    /// Its text.
    pub fn text(self) -> &'a str {
        &self.document.text[self.span()]
    }

    /// The word that it is, or that comes before its bracket.
    pub fn name(self) -> &'a str {
        let name = &self.document.text[self.own().start as usize..self.own().name_end as usize];
        name.strip_prefix("r#").unwrap_or(name)
    }

    /// All that is directly inside its brackets. A field's name and a map's key are items too.
    pub fn items(self) -> Items<'a> {
        Items { next: Self { token: self.token + 1, ..self }, end: self.own().next as usize }
    }

    /// Its fields, each with its name, if it is a struct. `()` is one.
    pub fn fields(self) -> Option<impl Iterator<Item = (&'a str, Self)> + Clone> {
        let mut items = self.items();
        let is_struct =
            self.kind() == Kind::Struct || self.kind() == Kind::Tuple && items.is_empty();
        is_struct.then(|| std::iter::from_fn(move || Some((items.next()?.name(), items.next()?))))
    }

    /// Its items, if it is a list.
    pub fn list(self) -> Result<Items<'a>> {
        (self.kind() == Kind::List)
            .then(|| self.items())
            .ok_or_else(|| self.expected("a list in `[]`"))
    }

    /// It as a `T`.
    #[inline]
    pub fn read<T: Deserialize<'a>>(self) -> Result<T> {
        T::deserialize(self).map_err(|error| self.place(error))
    }

    /// The line that it starts on, from 1.
    pub fn line(self) -> usize {
        1 + self.document.text.as_bytes()[..self.span().start]
            .iter()
            .filter(|&&it| it == b'\n')
            .count()
    }

    /// `error` on its line, unless that has one.
    #[cold]
    pub fn place(self, error: Error) -> Error {
        error.on_line(|| self.line())
    }

    /// The error that it is not `what`.
    #[cold]
    pub fn expected(self, what: &str) -> Error {
        self.place(Error::new(format_args!("expected {what}, not `{}`", excerpt(self.text()))))
    }
}

/// The items of a [`Piece`].
#[derive(Clone)]
pub struct Items<'a> {
    next: Piece<'a>,
    end: usize,
}

impl Items<'_> {
    /// Whether there are no more.
    pub fn is_empty(&self) -> bool {
        self.next.token >= self.end
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = Piece<'a>;

    #[inline]
    fn next(&mut self) -> Option<Piece<'a>> {
        let item = Some(self.next).filter(|_| !self.is_empty())?;
        self.next.token = item.own().next as usize;
        Some(item)
    }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    tokens: Vec<Token>,
}

impl Parser<'_> {
    fn document(&mut self) -> Result<()> {
        if u32::try_from(self.text.len()).is_err() {
            return Err(Error::new("the text is too long"));
        }
        self.space()?;
        // The extensions that a file can ask for are on already.
        while self.peek() == b'#' {
            self.at += self.rest().find(']').ok_or_else(|| self.expected("`]`"))? + 1;
            self.space()?;
        }
        self.value(0)?;
        self.space()?;
        if self.at < self.text.len() { Err(self.expected("the end of the text")) } else { Ok(()) }
    }

    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    /// At the end it is 0, which starts nothing.
    #[inline]
    fn peek(&self) -> u8 {
        self.text.as_bytes().get(self.at).copied().unwrap_or(0)
    }

    #[cold]
    fn expected(&self, what: &str) -> Error {
        match self.rest().lines().next() {
            Some(line) => Error::new(format_args!("expected {what}, not `{}`", excerpt(line))),
            None => Error::new(format_args!("expected {what}, but the text ends")),
        }
    }

    #[inline]
    fn space(&mut self) -> Result<()> {
        while matches!(self.peek(), b' ' | b'\t'..=b'\r') {
            self.at += 1;
        }
        if matches!(self.peek(), b'/' | 0xc2 | 0xe2) { self.comments() } else { Ok(()) }
    }

    fn comments(&mut self) -> Result<()> {
        loop {
            self.at = self.text.len() - self.rest().trim_start_matches(is_space).len();
            if self.rest().starts_with("//") {
                self.at += self.rest().find('\n').unwrap_or(self.rest().len());
            } else if self.rest().starts_with("/*") {
                let (mut depth, mut at) = (1, self.at + 2);
                while depth > 0 {
                    match self.text.as_bytes().get(at..at + 2) {
                        Some(b"/*") => (depth, at) = (depth + 1, at + 2),
                        Some(b"*/") => (depth, at) = (depth - 1, at + 2),
                        Some(_) => at += 1,
                        None => return Err(Error::new("this comment is never closed")),
                    }
                }
                self.at = at;
            } else {
                return Ok(());
            }
        }
    }

    fn value(&mut self, depth: usize) -> Result<()> {
        let (index, start) = (self.tokens.len(), self.at);
        self.word();
        let (word, mut name_end) = (&self.text[start..self.at], self.at);
        let is_name = word.starts_with(|c: char| c.is_alphabetic() || c == '_');
        self.tokens.push(Token {
            kind: Kind::Word,
            start: start as u32,
            name_end: 0,
            end: 0,
            next: 0,
        });
        let kind = match (word, self.peek()) {
            ("" | "b", quote @ (b'"' | b'\'')) => {
                name_end = start;
                let has_escapes = self.quoted(quote)?;
                if word.is_empty() && quote == b'"' && !has_escapes {
                    Kind::Plain
                } else {
                    Kind::Quoted
                }
            }
            (_, b'"') if matches!(word.trim_end_matches('#'), "r" | "br") => {
                let end = format!("\"{}", word.trim_start_matches(['b', 'r']));
                let length = self.rest()[1..].find(&end).ok_or_else(unclosed)?;
                (name_end, self.at) = (start, self.at + 1 + length + end.len());
                Kind::Quoted
            }
            ("", b'[') => self.items(Kind::List, b']', depth)?,
            ("", b'{') => self.items(Kind::Map, b'}', depth)?,
            ("", b'(') => self.items(Kind::Tuple, b')', depth)?,
            ("", _) => return Err(self.expected("a value")),
            _ => {
                self.space()?;
                if is_name && self.peek() == b'(' {
                    self.items(Kind::Tuple, b')', depth)?
                } else {
                    // A range may have spaces around its dots.
                    while (self.rest().starts_with("..")
                        || self.text[..name_end].ends_with(['.', '=']))
                        && self.word()
                    {
                        name_end = self.at;
                        self.space()?;
                    }
                    self.at = name_end;
                    Kind::Word
                }
            }
        };
        let [start, name_end, end, next] =
            [start, name_end, self.at, self.tokens.len()].map(|it| it as u32);
        self.tokens[index] = Token { kind, start, name_end, end, next };
        Ok(())
    }

    /// Returns whether there was one.
    #[inline]
    fn word(&mut self) -> bool {
        let start = self.at;
        loop {
            match self.peek() {
                b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'.' | b'-' | b'+' | b'#' => {
                    self.at += 1
                }
                b'=' if self.text[..self.at].ends_with("..") => self.at += 1,
                0x80..
                    if let Some(letter) = self.rest().chars().next().filter(|&c| !is_space(c)) =>
                {
                    self.at += letter.len_utf8();
                }
                _ => return self.at > start,
            }
        }
    }

    /// Returns whether it has escapes.
    fn quoted(&mut self, quote: u8) -> Result<bool> {
        let (bytes, mut at, mut has_escapes) = (self.text.as_bytes(), self.at + 1, false);
        loop {
            match *bytes.get(at).ok_or_else(unclosed)? {
                b'\\' => (at, has_escapes) = (at + 2, true),
                byte if byte == quote => break,
                _ => at += 1,
            }
        }
        self.at = at + 1;
        Ok(has_escapes)
    }

    fn items(&mut self, mut kind: Kind, end: u8, depth: usize) -> Result<Kind> {
        if depth == DEEPEST {
            return Err(Error::new(format_args!("brackets can be nested {DEEPEST} deep")));
        }
        self.at += 1;
        self.space()?;
        let first = self.tokens.len();
        while self.peek() != end {
            let key = self.tokens.len();
            self.value(depth + 1)?;
            self.space()?;
            if key == first && kind == Kind::Tuple && self.peek() == b':' {
                kind = Kind::Struct;
            }
            if kind == Kind::Struct && self.tokens[key].kind != Kind::Word {
                self.at = self.tokens[key].start as usize;
                return Err(self.expected("a field's name"));
            } else if matches!(kind, Kind::Struct | Kind::Map) {
                self.skip(b':', "`:`")?;
                self.value(depth + 1)?;
                self.space()?;
            }
            if self.peek() != end {
                self.skip(b',', "`,` or a closing bracket")?;
            }
        }
        self.at += 1;
        Ok(kind)
    }

    #[inline]
    fn skip(&mut self, mark: u8, what: &str) -> Result<()> {
        if self.peek() != mark {
            return Err(self.expected(what));
        }
        self.at += 1;
        self.space()
    }
}

fn is_space(letter: char) -> bool {
    matches!(
        letter,
        ' ' | '\t'..='\r' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}'
    )
}

#[cold]
fn unclosed() -> Error {
    Error::new("this quote is never closed")
}
