//! Text files as people save them.

use crate::FormatError;

/// How a text file was stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// UTF-8.
    #[default]
    Utf8,
    /// UTF-8 after a byte order mark.
    Utf8Bom,
    /// UTF-16, low byte first.
    Utf16Le,
    /// UTF-16, high byte first.
    Utf16Be,
    /// What Windows calls ANSI in western Europe and the Americas.
    Windows1252,
}

/// Where Windows-1252 differs from Latin-1: the bytes from 0x80 to 0x9f.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

/// The text in `bytes`, without any byte order mark. What is not UTF-8 or UTF-16 is taken for
/// Windows-1252, so this never fails.
pub fn decode(bytes: &[u8]) -> (String, Encoding) {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
        char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => (String::from_utf8_lossy(rest).into(), Encoding::Utf8Bom),
        [0xff, 0xfe, rest @ ..] | rest @ [1..=255, 0, ..] => {
            (utf16(rest, u16::from_le_bytes), Encoding::Utf16Le)
        }
        [0xfe, 0xff, rest @ ..] | rest @ [0, 1..=255, ..] => {
            (utf16(rest, u16::from_be_bytes), Encoding::Utf16Be)
        }
        _ => match str::from_utf8(bytes) {
            Ok(text) => (text.to_owned(), Encoding::Utf8),
            Err(_) => {
                (bytes.iter().map(|&byte| from_windows(byte)).collect(), Encoding::Windows1252)
            }
        },
    }
}

/// The text of `file`, which must hold something, and at most `limit` bytes.
pub fn document(file: &str, bytes: &[u8], limit: usize) -> Result<String, FormatError> {
    if bytes.len() > limit {
        let cause = format!("the file is over the limit of {} MiB", limit >> 20);
        return Err(FormatError::new(file, cause));
    }
    let (text, _) = decode(bytes);
    if text.trim().is_empty() { Err(FormatError::new(file, "the file is empty")) } else { Ok(text) }
}

/// `text` in `encoding`, or in UTF-8 with a byte order mark if it would not read back the same.
pub fn encode(text: &str, encoding: Encoding) -> Vec<u8> {
    let marked = || format!("\u{feff}{text}");
    match encoding {
        Encoding::Utf8 => text.into(),
        Encoding::Utf8Bom => marked().into(),
        Encoding::Utf16Le => marked().encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Encoding::Utf16Be => marked().encode_utf16().flat_map(u16::to_be_bytes).collect(),
        Encoding::Windows1252 => {
            let bytes = text.chars().map(|c| (0..=255).find(|&byte| from_windows(byte) == c));
            let bytes = bytes.collect::<Option<Vec<u8>>>();
            bytes.filter(|bytes| decode(bytes).0 == text).unwrap_or_else(|| marked().into())
        }
    }
}

fn from_windows(byte: u8) -> char {
    WINDOWS_1252.get(usize::from(byte.wrapping_sub(0x80))).copied().unwrap_or(byte.into())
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
