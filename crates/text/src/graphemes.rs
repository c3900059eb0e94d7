//! Characters as readers count them: a letter with its accents, a flag, or a joined emoji.

use unicode_segmentation::UnicodeSegmentation;

/// A grapheme of more bytes than this counts as several.
const LONGEST: usize = 256;

/// The characters below U+1F000 that are emoji unless they are marked otherwise.
const OLD_EMOJI: &str = "⌚⌛⏩⏪⏫⏬⏰⏳◽◾☔☕♈♉♊♋♌♍♎♏♐♑♒♓♿⚓⚡⚪⚫⚽⚾⛄⛅⛎⛔⛪⛲⛳⛵⛺⛽✅✊✋✨❌❎❓❔❕❗➕➖➗➰➿⬛⬜⭐⭕";

/// The grapheme that `text` starts with.
pub(crate) fn first(text: &str) -> &str {
    text[..text.floor_char_boundary(LONGEST)].graphemes(true).next().unwrap_or("")
}

/// Whether `grapheme` is best shown in colour, even if a plain font has it too.
pub(crate) fn is_emoji(grapheme: &str) -> bool {
    let by_default =
        |c| matches!(c, '\u{1f000}'..='\u{1faff}') || c > '\u{2000}' && OLD_EMOJI.contains(c);
    grapheme.contains('\u{fe0f}')
        || grapheme.starts_with(by_default) && !grapheme.contains('\u{fe0e}')
}
