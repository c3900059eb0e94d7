//! How the text of a text object looks.

use super::Item;
use crate::xml::Result;
use footlight_describe::Describe;
use footlight_draw::Color;
use glam::Vec2;

/// The looks of a Tiled text object, whose words are in its [`Shape`](super::Shape).
#[derive(Clone, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub struct TextStyle {
    /// The name of its font on the author's machine, or empty for the default.
    pub family: String,
    /// The font's size, in pixels.
    pub size: f32,
    /// Its colour.
    pub color: Color,
    /// Where it lies in the object's box, from (0, 0) at top left to (1, 1). Justified text is at the left.
    pub align: Vec2,
    /// Whether its lines wrap at the box's width.
    pub wrap: bool,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is italic.
    pub italic: bool,
    /// Whether it has a line under it.
    pub underline: bool,
    /// Whether it has a line through it.
    pub strikeout: bool,
}

impl TextStyle {
    pub(super) fn read(item: Item<'_>) -> Result<Self> {
        let along = |name| match &*item.string(name) {
            "center" => 0.5,
            "right" | "bottom" => 1.0,
            _ => 0.0,
        };
        Ok(Self {
            family: item.string("fontfamily"),
            // Tiled writes -1 for a font that was sized in points.
            size: item.get::<f32>("pixelsize")?.filter(|&size| size > 0.0).unwrap_or(16.0),
            color: item.color("color")?.unwrap_or(Color::BLACK),
            align: Vec2::new(along("halign"), along("valign")),
            wrap: item.or("wrap", false)?,
            bold: item.or("bold", false)?,
            italic: item.or("italic", false)?,
            underline: item.or("underline", false)?,
            strikeout: item.or("strikeout", false)?,
        })
    }
}
