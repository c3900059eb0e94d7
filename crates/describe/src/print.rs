//! The punctuation of RON.

use crate::syntax::DEEPEST;
use crate::{Error, Result};
use std::fmt::{Debug, Write};

pub(crate) struct Printer {
    pub text: String,
    /// The next string is RON already.
    pub is_verbatim: bool,
    depth: usize,
    /// How many of the outer levels have a line for each item.
    levels: usize,
    /// The innermost bracket has no item yet.
    is_empty: bool,
}

impl Printer {
    pub fn new(levels: usize) -> Self {
        Self { text: String::new(), is_verbatim: false, depth: 0, levels, is_empty: false }
    }

    pub fn open(&mut self, bracket: char) -> Result<()> {
        // The rest is left for the file around the value.
        if self.depth == DEEPEST / 2 {
            return Err(Error::new(format_args!("a value can be nested {} deep", DEEPEST / 2)));
        }
        self.text.push(bracket);
        (self.depth, self.is_empty) = (self.depth + 1, true);
        Ok(())
    }

    pub fn item(&mut self, name: Option<&str>) {
        let is_first = std::mem::take(&mut self.is_empty);
        if self.depth <= self.levels {
            self.text += if is_first { "" } else { "," };
            self.new_line();
        } else if !is_first {
            self.text += ", ";
        }
        if let Some(name) = name {
            self.name(name);
            self.text += ": ";
        }
    }

    pub fn close(&mut self, bracket: char) {
        self.depth -= 1;
        if !std::mem::take(&mut self.is_empty) && self.depth < self.levels {
            self.text.push(',');
            self.new_line();
        }
        self.text.push(bracket);
    }

    fn new_line(&mut self) {
        self.text.push('\n');
        (0..self.depth).for_each(|_| self.text += "    ");
    }

    pub fn name(&mut self, name: &str) {
        if name.bytes().any(|byte| b".+-".contains(&byte)) {
            self.text += "r#";
        }
        self.text += name;
    }

    /// `Debug` prints the shortest digits that read back the same.
    pub fn float(&mut self, number: f64, digits: &dyn Debug) {
        match number as i32 {
            whole if f64::from(whole).to_bits() == number.to_bits() => {
                self.text += itoa::Buffer::new().format(whole);
                self.text += ".0";
            }
            _ => _ = write!(self.text, "{digits:?}"),
        }
    }

    pub fn string(&mut self, text: &str) {
        match std::mem::take(&mut self.is_verbatim) {
            true => self.text += text,
            false => self.quoted('"', text),
        }
    }

    /// Line ends of every kind are escaped, so that no editor changes them.
    pub fn quoted(&mut self, quote: char, mut text: &str) {
        let is_special =
            |c: char| c == quote || c == '\\' || c.is_control() || "\u{2028}\u{2029}".contains(c);
        self.text.push(quote);
        while let Some((at, special)) = text.char_indices().find(|&(_, c)| is_special(c)) {
            self.text += &text[..at];
            self.text.extend(special.escape_default());
            text = &text[at + special.len_utf8()..];
        }
        self.text += text;
        self.text.push(quote);
    }

    /// Wraps the value from `start` in `Some` if it could be taken for an option itself.
    pub fn end_some(&mut self, start: usize) {
        if self.text[start..].starts_with("None") || self.text[start..].starts_with("Some") {
            self.text.insert_str(start, "Some(");
            self.text.push(')');
        }
    }
}
