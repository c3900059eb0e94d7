//! INI files, read as people write them and written back with nothing lost.

mod line;
mod value;

pub use value::Value;

use crate::text::{self, Encoding};
use crate::{FormatError, Warnings, limits};
use line::{LONGEST_SECTION, Line};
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
    /// The last line, from 1, that is not blank in each section, by its name in lower case.
    section_ends: BTreeMap<String, usize>,
    /// The bytes of the lines in UTF-8.
    length: usize,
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
        let (encoding, lines, index, section_ends, length, warnings) = Default::default();
        Self { file: file.to_owned(), encoding, lines, index, section_ends, length, warnings }
    }

    /// Reads the `bytes` of `file`. A line that makes no sense is kept, and listed in
    /// [`faults`](Self::faults); only a file that is too large or not text is an error.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, FormatError> {
        if bytes.len() > limits::INI_BYTES {
            return Err(too_large(file));
        }
        let (text, encoding) = text::decode(bytes);
        if text.contains('\0') {
            return Err(FormatError::new(file, text::NOT_TEXT));
        }
        Ok(Self::of_lines(file, encoding, text::lines(&text)))
    }

    /// As [`parse`](Self::parse), except that a damaged file gives the whole lines that come before the
    /// damage and make sense, along with the error.
    pub fn salvage(file: &str, bytes: &[u8]) -> (Self, Option<FormatError>) {
        Self::parse(file, bytes).map_or_else(
            |error| {
                let (text, _) = text::decode(&bytes[..bytes.len().min(limits::INI_BYTES / 4)]);
                let sound = text::lines(text.split('\0').next().unwrap_or_default()).take_while(
                    |(line, end)| !end.is_empty() && !matches!(line::parse(line), Line::Wrong(_)),
                );
                (Self::of_lines(file, Encoding::default(), sound), Some(error))
            },
            |ini| (ini, None),
        )
    }

    fn of_lines<'a>(
        file: &str,
        encoding: Encoding,
        lines: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Self {
        let lines = Vec::from_iter(lines.map(|(line, end)| (line.to_owned(), end.to_owned())));
        let length = lines.iter().map(|(line, end)| line.len() + end.len()).sum();
        let ini = Self { encoding, lines, length, ..Self::new(file) };
        let index = ini.entries().map(|entry| (entry.name.clone(), entry)).collect();
        let filled = ini.walk().filter(|(.., line)| *line != Line::Blank);
        let ends = filled.map(|(index, section, _)| (section.to_lowercase(), index + 1)).collect();
        Self { index, section_ends: ends, ..ini }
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

    /// Changes a key where it stands, or adds it at the end of its section. The name and the value can be
    /// any text. It fails, changing nothing, if the file would be too large to read back.
    pub fn set(&mut self, name: &str, value: impl std::fmt::Display) -> Result<(), FormatError> {
        let (value, lowered) = (value.to_string(), name.to_lowercase());
        let line = match self.index.get(&lowered) {
            Some(entry) if entry.value == value => return Ok(()),
            Some(&Entry { line, .. }) => {
                let old = &self.lines[line - 1].0;
                let new = line::with_value(old, &value);
                self.resize(self.length - old.len() + new.len())?;
                self.lines[line - 1].0 = new;
                line
            }
            None => self.add(name, &value)?,
        };
        self.index.insert(lowered.clone(), Entry { name: lowered, value, line });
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

    fn resize(&mut self, length: usize) -> Result<(), FormatError> {
        // The rest is for a byte order mark.
        if length > self.length && self.encoding.width() * length + 3 > limits::INI_BYTES {
            return Err(too_large(&self.file));
        }
        self.length = length;
        Ok(())
    }

    /// Each line with its index and the section that it is in.
    fn walk(&self) -> impl Iterator<Item = (usize, &str, Line<'_>)> {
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

    /// Returns the new key's line. A name whose section cannot be written goes whole before the first.
    fn add(&mut self, name: &str, value: &str) -> Result<usize, FormatError> {
        let parts = name.split_once('.').filter(|(section, _)| line::is_section(section));
        let (section, key) = parts.unwrap_or(("", name));
        let (at, mut new) = match self.section_ends.get(&section.to_lowercase()) {
            Some(&end) => (end, vec![]),
            None if section.is_empty() => (0, vec![]),
            None => {
                let gap = self.lines.last().is_some_and(|(line, _)| !line.trim().is_empty());
                let header = format!("[{section}]");
                (self.lines.len(), gap.then(String::new).into_iter().chain([header]).collect())
            }
        };
        new.push(line::pair(key, value));
        let ending = self.lines.first().map(|(_, end)| end.clone()).filter(|end| !end.is_empty());
        let ending = ending.unwrap_or_else(|| "\n".to_owned());
        let is_open = self.lines[..at].last().is_some_and(|(_, end)| end.is_empty());
        let endings = (new.len() + usize::from(is_open)) * ending.len();
        self.resize(self.length + new.iter().map(String::len).sum::<usize>() + endings)?;
        if is_open {
            self.lines[at - 1].1.clone_from(&ending);
        }
        let count = new.len();
        if at < self.lines.len() {
            let keys = self.index.values_mut().map(|entry| &mut entry.line);
            let later = keys.chain(self.section_ends.values_mut()).filter(|line| **line > at);
            later.for_each(|line| *line += count);
        }
        self.lines.splice(at..at, new.into_iter().map(|line| (line, ending.clone())));
        self.section_ends.insert(section.to_lowercase(), at + count);
        Ok(at + count)
    }
}

fn too_large(file: &str) -> FormatError {
    let cause = format!("a settings file is limited to {} MiB", limits::INI_BYTES >> 20);
    FormatError::new(file, cause)
}
