//! AngelCode's BMFont files, in their text, XML and binary forms, and FontBuilder's XML.
//!
//! They are read here, and not by a library, because exporters stray from the format, and all four forms must give one
//! result and errors with line numbers.

mod binary;
mod channels;
mod font_builder;
mod records;

pub use channels::Page;

use crate::{FormatError, text, xml};
use footlight_draw::Region;
use glam::IVec2;
use std::collections::BTreeMap;

/// The most pages that a font can have.
pub const MAX_PAGES: usize = 256;
/// The most characters that a font can have.
pub const MAX_GLYPHS: usize = 65_534;
/// The largest size, line height, glyph side, offset or advance, in pixels.
pub const MAX_METRIC: i32 = 2048;
/// The most bytes in a font's description.
pub const MAX_BYTES: usize = 32 << 20;

/// A font whose characters are parts of pictures. All lengths are in pixels of those.
///
/// ```
/// # use footlight_formats::bmfont::BmFont;
/// let file = "info size=8\ncommon lineHeight=10 base=8\npage id=0 file=tiny.png\n\
///             char id=65 x=0 y=0 width=5 height=7 xadvance=6";
/// let font = BmFont::parse("tiny.fnt", file.as_bytes()).unwrap();
/// assert_eq!(font.glyphs[&'A'].advance, 6);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BmFont {
    /// The size that it was made at, which is at least 1.
    pub size: u32,
    /// The distance between lines, which is at least 1.
    pub line_height: u32,
    /// From the top of a line to its baseline.
    pub base: i32,
    /// The picture of each page, as the file names it.
    pub pages: Vec<String>,
    /// Whether the file names no picture, so that its page is the PNG of its own name.
    pub is_page_implied: bool,
    /// Its characters.
    pub glyphs: BTreeMap<char, Glyph>,
    /// What it shows for a character that it lacks.
    pub missing: Option<Glyph>,
    /// What is added to the advance of one character when another follows it.
    pub kerning: BTreeMap<(char, char), i32>,
    /// What the file asks for that is not supported.
    pub warnings: Vec<String>,
    channels: channels::Channels,
}

/// One character of a [`BmFont`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Glyph {
    /// Which of the font's pages it is on.
    pub page: usize,
    /// Where it is on that page.
    pub region: Region,
    /// From the pen, at the top of the line, to the top left corner of its picture.
    pub offset: IVec2,
    /// How far it moves the pen.
    pub advance: i32,
    /// A bit each for blue, green, red and alpha.
    channels: u8,
}

impl BmFont {
    /// The font that `bytes` describe, which are those of `file`.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, FormatError> {
        let mut builder = records::Builder::default();
        if bytes.starts_with(b"BMF") && bytes.len() <= MAX_BYTES {
            binary::read(file, bytes, &mut builder)?;
        } else {
            let text = text::document(file, bytes, MAX_BYTES)?;
            match text.trim_start().chars().next() {
                Some('<') => {
                    let other =
                        xml::with_root(file, &text, |root| match font_builder::is_one(root) {
                            true => font_builder::read(root).map(Some),
                            false => records::read_xml(root, &mut builder).map(|()| None),
                        })?;
                    if let Some(font) = other {
                        return Ok(font);
                    }
                }
                Some('{') => {
                    let cause = "BMFont's JSON form is not supported; export it as text or XML";
                    return Err(FormatError::new(file, cause));
                }
                _ => records::read_text(file, &text, &mut builder)?,
            }
        }
        builder.finish().map_err(|cause| FormatError::new(file, cause))
    }
}
