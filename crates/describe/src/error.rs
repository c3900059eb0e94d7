//! Why a value could not be written or read.

use std::fmt;

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A cause, with the field that it is about and the line of the text.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<Parts>);

#[derive(Clone, Debug, PartialEq)]
struct Parts {
    cause: String,
    /// From the innermost field out.
    path: Vec<String>,
    line: Option<usize>,
}

thread_local! {
    static LINE: std::cell::Cell<Option<usize>> = const { std::cell::Cell::new(None) };
}

impl Error {
    /// An error with no place yet.
    #[cold]
    pub fn new(cause: impl fmt::Display) -> Self {
        Self::of(&cause)
    }

    fn of(cause: &dyn fmt::Display) -> Self {
        Self(Box::new(Parts { cause: cause.to_string(), path: Vec::new(), line: LINE.get() }))
    }

    /// This, as an error of whatever has the field or the type `name` in it.
    #[must_use]
    #[cold]
    pub fn within(mut self, name: &str) -> Self {
        self.0.path.push(excerpt(name));
        self
    }

    /// This at `line`, unless it has one already.
    #[must_use]
    pub fn on_line(mut self, line: impl FnOnce() -> usize) -> Self {
        self.0.line.get_or_insert_with(line);
        self
    }

    /// This as the error of any deserializer. Our own keeps its line.
    #[cold]
    pub fn pass<E: serde::de::Error>(self) -> E {
        LINE.set(self.0.line);
        let error = E::custom(&self);
        LINE.set(None);
        error
    }

    /// The line of the text that was being read, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }
}

/// The start of `text`, for a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 60;
    let plain = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    plain.take(LENGTH).chain(text.chars().nth(LENGTH).map(|_| '…')).collect()
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.0.path.is_empty() {
            let path = Vec::from_iter(self.0.path.iter().rev().take(12).map(String::as_str));
            write!(f, "in `{}`: ", path.join("."))?;
        }
        let cause = &self.0.cause;
        f.write_str(&cause[..cause.floor_char_boundary(600)])
    }
}

impl std::error::Error for Error {}

impl serde::ser::Error for Error {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::of(&cause)
    }
}

impl serde::de::Error for Error {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::of(&cause)
    }
}
