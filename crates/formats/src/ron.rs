//! RON files as people save them, with errors that know their line.

use crate::{FormatError, limits, text};
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

/// The `T` in the RON `bytes` of `file`, in any encoding that [`text::decode`] reads. `Some` may be
/// left out.
pub fn parse<T: DeserializeOwned>(file: &str, bytes: &[u8]) -> Result<T, FormatError> {
    let text = text::document(file, bytes, limits::TEXT_BYTES)?;
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.from_str(&text).map_err(|error| {
        let place = error.span.start;
        let cause: String = error.code.to_string().chars().take(300).collect();
        FormatError::at(file, place.line, format_args!("column {}: {cause}", place.col))
    })
}
