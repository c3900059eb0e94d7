//! JSON files as people save them, with errors that know their line.

use crate::{FormatError, limits, text};
use serde::de::DeserializeOwned;

/// The `T` in the JSON `bytes` of `file`, in any encoding that [`text::decode`] reads.
pub fn parse<T: DeserializeOwned>(file: &str, bytes: &[u8]) -> Result<T, FormatError> {
    let text = text::document(file, bytes, limits::TEXT_BYTES)?;
    serde_json::from_str(&text).map_err(|error| {
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        // A wrong value is quoted whole, however long it is.
        let message = match message.rsplit_once(", expected ") {
            Some((found, wanted)) => format!("{}, expected {wanted}", text::excerpt(found)),
            None => message.to_owned(),
        };
        let cause = match error.classify() {
            serde_json::error::Category::Eof => "the file is cut short".to_owned(),
            serde_json::error::Category::Data => format!("column {}: {message}", error.column()),
            _ => format!("column {}: this is not valid JSON: {message}", error.column()),
        };
        FormatError::at(file, error.line(), cause)
    })
}
