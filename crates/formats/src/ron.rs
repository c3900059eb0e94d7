//! RON files as people save them, with errors that know their line.

use crate::{FormatError, limits, text};
use ron::error::SpannedError;
use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The library counts a level of nesting as one or two steps, and as more in reading than in writing.
const STEPS_WRITTEN: usize = 128;
const STEPS_READ: usize = 300;

/// The `T` in the RON `bytes` of `file`, in any encoding that [`text::decode`] reads. `Some` may be
/// left out.
pub fn parse<T: DeserializeOwned>(file: &str, bytes: &[u8]) -> Result<T, FormatError> {
    from_text(file, &text::document(file, bytes, limits::TEXT_BYTES)?)
}

/// As [`parse`], from text that is decoded already.
pub fn from_text<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, FormatError> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.with_recursion_limit(STEPS_READ).from_str(text).map_err(|error| fault(file, 1, &error))
}

/// `value` as indented text that [`from_text`] reads back, even after a change of its line endings.
pub fn to_text<T: Serialize + ?Sized>(value: &T) -> Result<String, String> {
    let layout = ron::ser::PrettyConfig::new().new_line("\n").compact_arrays(true);
    let text =
        ron::Options::default().with_recursion_limit(STEPS_WRITTEN).to_string_pretty(value, layout);
    text.map(escape_line_ends).map_err(|error| error.to_string())
}

/// The library escapes them in a string, but not as a lone `char`.
pub fn escape_line_ends(text: String) -> String {
    let pairs = [("'\n'", r"'\n'"), ("'\r'", r"'\r'")];
    pairs.iter().fold(
        text,
        |text, (raw, safe)| if text.contains(raw) { text.replace(raw, safe) } else { text },
    )
}

/// An error in text that starts on the line `first` of `file`.
pub fn fault(file: &str, first: usize, error: &SpannedError) -> FormatError {
    let place = error.span.start;
    let cause: String = error.code.to_string().chars().take(300).collect();
    FormatError::at(file, first - 1 + place.line, format_args!("column {}: {cause}", place.col))
}
