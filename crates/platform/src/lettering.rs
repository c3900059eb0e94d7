//! Text in the system's own fonts, for characters that a game's fonts lack.

use cosmic_text::{Attrs, Buffer, Color, FontSystem, Metrics, Shaping, SwashCache};
use footlight_draw::Pixels;
use std::sync::{LazyLock, Mutex, PoisonError};

/// Listing the fonts takes a while, so it waits until one is needed.
static FONTS: LazyLock<Mutex<FontSystem>> = LazyLock::new(|| Mutex::new(FontSystem::new()));

/// A picture of `text` in white, with `size` pixels to an em, or `None` if the system has no font for it.
/// It is as wide as the text and two ems tall, with its baseline half an em above the bottom.
pub fn letter(text: &str, size: f32) -> Option<Pixels> {
    let fonts = &mut *FONTS.lock().unwrap_or_else(PoisonError::into_inner);
    // The shaper panics with none.
    fonts.db().faces().next()?;
    let mut buffer = Buffer::new(fonts, Metrics::new(size, size));
    buffer.set_text(text, &Attrs::new(), Shaping::Advanced, None);
    buffer.shape_until_scroll(fonts, false);
    let line = buffer.layout_runs().next();
    let line = line.filter(|line| line.glyphs.iter().any(|glyph| glyph.glyph_id != 0))?;
    let (width, height) = (line.line_w.ceil() as u32, (2.0 * size).ceil() as u32);
    let down = (1.5 * size).round() as i32 - line.line_y as i32;
    let mut rgba = vec![[0; 4]; (width * height) as usize];
    let white = Color::rgb(255, 255, 255);
    buffer.draw(fonts, &mut SwashCache::new(), white, |x, y, _, _, color| {
        let (x, y) = (x as u32, (y + down) as u32);
        if x < width && y < height && color.a() > rgba[(y * width + x) as usize][3] {
            rgba[(y * width + x) as usize] = color.as_rgba();
        }
    });
    Pixels::from_rgba(width, height, rgba)
}
