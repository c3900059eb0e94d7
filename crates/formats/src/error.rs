//! What is wrong with a file, and where.

use std::fmt;

/// A fault in a file. It prints as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FormatError {
    /// The file's name.
    pub file: String,
    /// The line, from 1, if the fault has one.
    pub line: Option<usize>,
    /// What is wrong, and what to do about it.
    pub cause: String,
}

impl FormatError {
    /// A fault in `file` as a whole.
    pub fn new(file: &str, cause: impl fmt::Display) -> Self {
        Self { file: file.to_owned(), line: None, cause: cause.to_string() }
    }

    /// A fault on one line of `file`.
    pub fn at(file: &str, line: usize, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(file, cause) }
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for FormatError {}

impl FormatError {
    /// `error`, which came of reading the text of `file`.
    #[doc(hidden)]
    pub fn described(file: &str, error: &footlight_describe::Error) -> Self {
        error.line().map_or_else(|| Self::new(file, error), |line| Self::at(file, line, error))
    }
}
