//! Characters as readers count them: a letter with its accents, a flag, or a joined emoji.

use cosmic_text::fontdb::Database;
use cosmic_text::{
    Attrs, AttrsList, Buffer, BufferLine, Cursor, FontSystem, LineEnding, Metrics, Motion, Shaping,
};

/// A grapheme of more bytes than this counts as several.
const LONGEST: usize = 256;

/// The characters below U+1F000 that are emoji unless they are marked otherwise.
const OLD_EMOJI: &str = "⌚⌛⏩⏪⏫⏬⏰⏳◽◾☔☕♈♉♊♋♌♍♎♏♐♑♒♓♿⚓⚡⚪⚫⚽⚾⛄⛅⛎⛔⛪⛲⛳⛵⛺⛽✅✊✋✨❌❎❓❔❕❗➕➖➗➰➿⬛⬜⭐⭕";

/// The grapheme that `text` starts with.
pub(super) fn first(text: &str) -> &str {
    let length = match text.as_bytes() {
        [] => 0,
        [b'\r', b'\n', ..] => 2,
        [0..0x80] | [0..0x80, 0..0x80, ..] => 1,
        _ => step(&text[..text.floor_char_boundary(LONGEST)]).unwrap_or(text.len()),
    };
    &text[..length]
}

/// How far cosmic-text moves a caret from the start of `text`.
fn step(text: &str) -> Option<usize> {
    let mut buffer = Buffer::new_empty(Metrics::new(1.0, 1.0));
    let attributes = AttrsList::new(&Attrs::new());
    buffer.lines.push(BufferLine::new(text, LineEnding::None, attributes, Shaping::Advanced));
    let mut no_fonts = FontSystem::new_with_locale_and_db(String::new(), Database::new());
    let (caret, _) = buffer.cursor_motion(&mut no_fonts, Cursor::new(0, 0), None, Motion::Next)?;
    Some(caret.index)
}

/// Whether `grapheme` is best shown in colour, even if a plain font has it too.
pub(super) fn is_emoji(grapheme: &str) -> bool {
    let by_default =
        |c| matches!(c, '\u{1f000}'..='\u{1faff}') || c > '\u{2000}' && OLD_EMOJI.contains(c);
    grapheme.contains('\u{fe0f}')
        || grapheme.starts_with(by_default) && !grapheme.contains('\u{fe0e}')
}
