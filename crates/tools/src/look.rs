//! The tools' colours, and their theme: dense, dark, and in letters of one width.

use footlight_core::{Handle, LocalContext, Result};
use footlight_draw::Color;
use footlight_text::Font;
use footlight_ui::Theme;
use std::sync::LazyLock;

pub(crate) const WELL: Color = Color::hex(0x0c0d13);
pub(crate) const RAISED: Color = Color::hex(0x2a2e40);
pub(crate) const INK: Color = Color::hex(0xdfe3f0);
pub(crate) const FAINT: Color = Color::hex(0x8b92ad);
pub(crate) const AMBER: Color = Color::hex(0xffc05c);
pub(crate) const BLUE: Color = Color::hex(0x7cb8ff);
pub(crate) const GREEN: Color = Color::hex(0x8fdc9a);
pub(crate) const RED: Color = Color::hex(0xff8585);

/// In ems: the width of each of the font's characters, and the height of a list's row.
pub(crate) const COLUMN: f32 = 1233.0 / 2048.0;
pub(crate) const ROW: f32 = 1.45;

static FONT: LazyLock<Result<Handle<Font>>> = LazyLock::new(|| {
    let font = Font::new(dejavu::sans_mono::regular().to_vec())?;
    Ok(Handle::new("DejaVu Sans Mono", font.without_ligatures()))
});

/// The size of text that the screen's theme was made for.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Size(f32);

/// The size of text, in points. It grows with the window.
pub(crate) fn text_size(cx: &LocalContext<'_>) -> f32 {
    (cx.metrics.size.y as f32 / cx.metrics.scale / 180.0 + 9.0).floor().clamp(11.0, 22.0)
}

/// How many characters fit in a row of a list that is `width` points wide.
pub(crate) fn columns(cx: &LocalContext<'_>, width: f32) -> usize {
    ((width / text_size(cx) - 2.2) / COLUMN) as usize
}

/// Gives the screen the theme that suits its window.
pub(crate) fn dress(cx: &mut LocalContext<'_>) -> Result {
    let size = text_size(cx);
    if cx.state.get() != Some(&Size(size)) {
        let text = include_str!("theme.ron").replace("size: 13", &format!("size: {size}"));
        let theme = Theme::parse("theme.ron", text.as_bytes())?.with_font(FONT.clone()?);
        cx.state.insert(Handle::new("the tools' theme", theme));
        cx.state.insert(Size(size));
    }
    Ok(())
}
