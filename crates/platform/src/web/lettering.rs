//! Text in the browser's own fonts, for characters that a game's fonts lack.

use footlight_draw::Pixels;

/// A picture of `text` in white, with `size` pixels to an em. It is as wide as the text and two ems tall,
/// with its baseline half an em above the bottom.
pub fn letter(text: &str, size: f32) -> Option<Pixels> {
    let rgba = crate::web::Page::find().ok()?.0.letter(text, size)?;
    let (rgba, height) = (rgba.as_chunks().0.to_vec(), (2.0 * size).ceil() as u32);
    Pixels::from_rgba((rgba.len() as u32).checked_div(height)?, height, rgba)
}
