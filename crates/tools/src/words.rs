//! Values and sizes as text that fits.

use std::fmt::{self, Write};
use unicode_segmentation::UnicodeSegmentation;

/// What `value` prints, cut at `most` bytes. Printing stops there, so a huge value costs no more.
pub(crate) fn bounded(value: fmt::Arguments<'_>, most: usize) -> String {
    struct Bounded(String, usize);

    impl Write for Bounded {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let fits = text.floor_char_boundary(self.1 - self.0.len());
            self.0.push_str(&text[..fits]);
            if fits == text.len() { Ok(()) } else { Err(fmt::Error) }
        }
    }

    let mut bounded = Bounded(String::new(), most);
    if bounded.write_fmt(value).is_err() {
        bounded.0.push('…');
    }
    bounded.0
}

/// `line` in rows of at most `columns` characters, broken after spaces where there are any.
pub(crate) fn wrap(line: &str, columns: usize) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let line = rest.take()?;
        let Some((end, _)) = line.grapheme_indices(true).nth(columns.max(1)) else {
            return Some(line);
        };
        let end = line[..end].rfind(' ').filter(|&space| space > end / 3).map_or(end, |at| at + 1);
        rest = Some(&line[end..]);
        Some(&line[..end])
    })
}

pub(crate) fn bytes(count: usize) -> String {
    match count {
        0..1024 => format!("{count} B"),
        1024..0x10_0000 => format!("{:.0} KiB", count as f32 / 1024.0),
        _ => format!("{:.1} MiB", count as f32 / 1024.0 / 1024.0),
    }
}

/// As in `1 node` and `2 nodes`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_cut_and_wrapped_between_characters() {
        assert_eq!(bounded(format_args!("{:?}", ["é"; 1000]), 3), "[\"…");
        assert_eq!(Vec::from_iter(wrap("one two ééééééééé", 8)), ["one two ", "éééééééé", "é"]);
        assert_eq!(Vec::from_iter(wrap("ab", 0)), ["a", "b"]);
    }
}
