//! Text files as people save them.

use crate::FormatError;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

/// Why a file with a NUL in it is refused.
pub const NOT_TEXT: &str = "this is not a text file, or is UTF-16 with no byte order mark";

/// How a text file was stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding {
    /// With none, it is UTF-8.
    other: Option<&'static encoding_rs::Encoding>,
    has_mark: bool,
}

impl Encoding {
    /// The bytes that an ASCII character takes.
    pub fn width(self) -> usize {
        if [Some(UTF_16LE), Some(UTF_16BE)].contains(&self.other) { 2 } else { 1 }
    }
}

/// The text in `bytes`, in the encoding that a browser would take it to have. It never fails.
pub fn decode(bytes: &[u8]) -> (String, Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // It takes microseconds a byte, so it is shown only the stretch where UTF-8 fails, if it does.
    let valid = encoding_rs::Encoding::utf8_valid_up_to(bytes);
    let from = if valid == bytes.len() { valid } else { valid.saturating_sub(64) };
    let to = bytes.len().min(from + (1 << 14));
    detector.feed(&bytes[from..to], to == bytes.len());
    // A short text can look like several, and the first release read and wrote Western Europe's.
    let (text, encoding, _) = detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes);
    let has_mark = encoding_rs::Encoding::for_bom(bytes).is_some();
    (text.into_owned(), Encoding { other: (encoding != UTF_8).then_some(encoding), has_mark })
}

/// The text of `file`, which must hold something, and at most `limit` bytes.
pub fn document(file: &str, bytes: &[u8], limit: usize) -> Result<String, FormatError> {
    if bytes.len() > limit {
        let cause = format!("the file is over the limit of {} MiB", limit >> 20);
        return Err(FormatError::new(file, cause));
    }
    let (text, _) = decode(bytes);
    if text.trim().is_empty() {
        return Err(FormatError::new(file, "the file is empty"));
    } else if text.chars().take(2).any(|letter| letter == '\0') {
        return Err(FormatError::new(file, NOT_TEXT));
    }
    Ok(text)
}

/// `text` in `encoding`, or in UTF-8 with a byte order mark if it would not read back the same.
pub fn encode(text: &str, encoding: Encoding) -> Vec<u8> {
    let marked = || format!("\u{feff}{text}");
    match encoding.other {
        None if encoding.has_mark => marked().into(),
        None => text.into(),
        // The library writes only what the web may send, and UTF-16 is not that.
        Some(it) if it == UTF_16LE => marked().encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Some(it) if it == UTF_16BE => marked().encode_utf16().flat_map(u16::to_be_bytes).collect(),
        Some(other) => Some(other.encode(text).0.into_owned())
            .filter(|bytes| decode(bytes).0 == text)
            .unwrap_or_else(|| marked().into()),
    }
}

/// Each line of `text` with its ending, which is LF, CRLF, CR or, for the last line, nothing.
pub fn lines(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (line, rest) = text.split_at(text.find(['\r', '\n']).unwrap_or(text.len()));
        let ending;
        (ending, text) =
            rest.split_at(if rest.starts_with("\r\n") { 2 } else { rest.len().min(1) });
        (!line.is_empty() || !ending.is_empty()).then_some((line, ending))
    })
}

/// The start of `text`, short enough and plain enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 60;
    let plain = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    plain.take(LENGTH).chain(text.chars().nth(LENGTH).map(|_| '…')).collect()
}
