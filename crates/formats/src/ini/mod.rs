//! INI files, read as people write them and written back with nothing lost.

mod line;
mod value;

pub use value::Value;

use crate::text::{self, Encoding};
use crate::{FormatError, Warnings, limits};
use line::Line;
use std::collections::BTreeMap;

/// An INI file that keeps its comments, order, spacing, line endings and encoding.
///
/// A key's full name is `section.key` in lower case, or just `key` before the first section. When
/// a name is repeated the last one counts.
///
/// ```
/// # use footlight_formats::ini::Ini;
/// let mut ini = Ini::parse("game.ini", b"[Window]\nWidth: 800 ; in pixels\n")?;
/// assert_eq!(ini.get("window.width", 640), 800);
/// ini.set("window.width", 1280)?;
/// assert_eq!(ini.to_bytes(), b"[Window]\nWidth: 1280 ; in pixels\n");
/// # Ok::<(), footlight_formats::FormatError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ini {
    file: String,
    encoding: Encoding,
    /// Each line, and its ending.
    lines: Vec<(String, String)>,
    /// The last entry for each name.
    index: BTreeMap<String, Entry>,
    warnings: Warnings,
}

/// One key of an [`Ini`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The full name, in lower case.
    pub name: String,
    /// The value, without quotes or comment.
    pub value: String,
    /// The line, from 1.
    pub line: usize,
}

impl Ini {
    /// An empty file that errors will call `file`.
    pub fn new(file: &str) -> Self {
        let (encoding, lines, index, warnings) = Default::default();
        Self { file: file.to_owned(), encoding, lines, index, warnings }
    }

    /// Reads the `bytes` of `file`. A line that makes no sense is kept, and listed in
    /// [`faults`](Self::faults); only a file that is too large or not text is an error.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, FormatError> {
        if bytes.len() > limits::INI_BYTES {
            let cause = format!("a settings file is limited to {} MiB", limits::INI_BYTES >> 20);
            return Err(FormatError::new(file, cause));
        }
        let (text, encoding) = text::decode(bytes);
        if text.contains('\0') {
            return Err(FormatError::new(file, "this is not a text file"));
        }
        let lines = text::lines(&text).map(|(line, end)| (line.to_owned(), end.to_owned()));
        let mut ini = Self { encoding, lines: lines.collect(), ..Self::new(file) };
        ini.reindex();
        Ok(ini)
    }

    /// The name that it was read under.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The lines that were not understood.
    pub fn faults(&self) -> impl Iterator<Item = FormatError> {
        self.walk().filter_map(|(index, _, line)| {
            let Line::Wrong(cause) = line else { return None };
            let text = text::excerpt(self.lines[index].0.trim());
            Some(FormatError::at(&self.file, index + 1, format_args!("`{text}`: {cause}")))
        })
    }

    /// Every key, in the order of the file.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.walk().filter_map(|(index, section, line)| {
            let Line::Pair { key, value, .. } = line else { return None };
            let dot = if section.is_empty() { "" } else { "." };
            let name = format!("{section}{dot}{key}").to_lowercase();
            Some(Entry { name, value: value.into_owned(), line: index + 1 })
        })
    }

    /// The text of the key with the full `name`, in any letter case.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.find(name).map(|entry| &*entry.value)
    }

    /// The value of the key with the full `name`, or `default`. A value that is not a `T` is logged
    /// once, with its file and line.
    pub fn get<T: Value>(&self, name: &str, default: T) -> T {
        let read = |entry: &Entry| {
            let place = format_args!("{}:{}", self.file, entry.line);
            self.warnings.parse(place, name, &entry.value, T::parse)
        };
        self.find(name).and_then(read).unwrap_or(default)
    }

    /// Changes a key where it stands, or adds it at the end of its section. It fails, changing
    /// nothing, if the name could not be read back or the value has a line break.
    pub fn set(&mut self, name: &str, value: impl std::fmt::Display) -> Result<(), FormatError> {
        let value = &*value.to_string();
        let (section, key) = name.split_once('.').unwrap_or(("", name));
        let quoted = line::quote(value);
        let (header, pair) = (format!("[{section}]"), format!("{key} = {quoted}"));
        let readable = line::parse(&header) == Line::Section(section)
            && matches!(line::parse(&pair), Line::Pair { key: read, .. } if read == key)
            && !name.starts_with('.');
        if !readable || [name, value].iter().any(|text| text.contains(['\r', '\n', '\0'])) {
            let cause = format!("cannot store {name:?} = {:?} on a line", text::excerpt(value));
            return Err(FormatError::new(&self.file, cause));
        }
        match self.find(name) {
            Some(entry) if entry.value == value => {}
            Some(&Entry { line, .. }) => replace_value(&mut self.lines[line - 1].0, &quoted),
            None => self.add(section, header, pair),
        }
        self.reindex();
        Ok(())
    }

    /// The file, to be saved.
    pub fn to_bytes(&self) -> Vec<u8> {
        let text: String = self.lines.iter().flat_map(|(line, end)| [&**line, end]).collect();
        text::encode(&text, self.encoding)
    }

    fn find(&self, name: &str) -> Option<&Entry> {
        self.index.get(name).or_else(|| self.index.get(&name.to_lowercase()))
    }

    fn reindex(&mut self) {
        self.index = self.entries().map(|entry| (entry.name.clone(), entry)).collect();
    }

    /// Each line with its index and the section that it is in.
    fn walk(&self) -> impl Iterator<Item = (usize, &str, Line<'_>)> {
        // Every key's full name repeats its section's, so a long one would multiply the file's size.
        const LONGEST_SECTION: usize = 256;
        let mut section = "";
        self.lines.iter().enumerate().map(move |(index, (text, _))| {
            let mut line = line::parse(text);
            if let Line::Section(name) = line {
                section = &name[..name.floor_char_boundary(LONGEST_SECTION)];
                if section != name {
                    line = Line::Wrong("a section's name is limited to 256 bytes");
                }
            }
            (index, section, line)
        })
    }

    fn add(&mut self, section: &str, header: String, pair: String) {
        let wanted = section.to_lowercase();
        let last = (self.walk())
            .filter(|(_, section, line)| *line != Line::Blank && section.to_lowercase() == wanted)
            .last();
        let (at, mut new) = match last {
            Some((index, ..)) => (index + 1, vec![]),
            None if section.is_empty() => (0, vec![]),
            None => {
                let gap = self.lines.last().is_some_and(|(line, _)| !line.trim().is_empty());
                (self.lines.len(), gap.then(String::new).into_iter().chain([header]).collect())
            }
        };
        new.push(pair);
        let ending = self.lines.first().map(|(_, end)| end.clone()).filter(|end| !end.is_empty());
        let ending = ending.unwrap_or_else(|| "\n".to_owned());
        if let Some((_, end)) = self.lines[..at].last_mut().filter(|(_, end)| end.is_empty()) {
            end.clone_from(&ending);
        }
        self.lines.splice(at..at, new.into_iter().map(|line| (line, ending.clone())));
    }
}

fn replace_value(text: &mut String, quoted: &str) {
    if let Line::Pair { span, .. } = line::parse(text) {
        let before = if span.is_empty() { " " } else { "" };
        let after = if text[span.end..].starts_with([';', '#']) { " " } else { "" };
        let quoted = if quoted.is_empty() { "\"\"" } else { quoted };
        text.replace_range(span, &format!("{before}{quoted}{after}"));
    }
}
