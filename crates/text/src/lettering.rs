//! Characters that none of a text's fonts has, drawn with the system's. They keep the room that layout gave them,
//! so the simulation is the same on every machine.

use super::layout::Glyph;
use super::rasters::Raster;
use footlight_2d::Letter;
use footlight_formats::warn_once;
use glam::Vec2;
use rustc_hash::FxHashMap;

/// The most glyphs, and pixels to an em, in one picture.
const MOST: (usize, f32) = (32, 256.0);
/// The bytes of pictures at which all are dropped.
const BUDGET: usize = 16 << 20;

#[derive(Default)]
pub(crate) struct Lettering {
    pub letter: Option<Letter>,
    /// By their text, and the bits of their size and outline. Each has its text's width.
    known: FxHashMap<(String, u32, u32), Option<(Raster, f32)>>,
    bytes: usize,
}

/// Whether `character` is one of those that are a whole em wide, as in Chinese, Japanese and Korean, or an emoji.
pub(crate) fn is_wide(character: char) -> bool {
    matches!(
        u32::from(character),
        0x1100..=0x115f | 0x2e80..=0xa4cf | 0xac00..=0xd7a3 | 0xf900..=0xfaff | 0xfe30..=0xfe6f
            | 0xff00..=0xff60 | 0x1f300..=0x1faff | 0x20000..=0x3fffd
    )
}

/// How many of `glyphs`, the first of which is missing, are drawn as one. Scripts other than the wide ones
/// join and reorder their letters.
pub(crate) fn run_length(text: &str, glyphs: &[Glyph]) -> usize {
    let is_apart = |glyph: &Glyph| text[glyph.start as usize..].starts_with(is_wide);
    let joins = |glyph: &&Glyph| {
        glyph.id == 0
            && glyph.at.y == glyphs[0].at.y
            && (glyph.start == glyphs[0].start || !is_apart(glyph) && !is_apart(&glyphs[0]))
    };
    glyphs.iter().take(MOST.0).take_while(joins).count().max(1)
}

impl Lettering {
    /// The picture of `words`, the pixels to an em in it, and their width.
    pub(crate) fn get(
        &mut self,
        words: &str,
        size: f32,
        outline: f32,
    ) -> Option<(&Raster, f32, f32)> {
        if self.bytes > BUDGET {
            (self.known, self.bytes) = Default::default();
        }
        let pixels = size.ceil().min(MOST.1);
        let radius = (outline * pixels / size * 8.0).ceil() / 8.0;
        let key = (words.to_owned(), pixels.to_bits(), radius.to_bits());
        let made = self.known.entry(key).or_insert_with(|| {
            let picture =
                self.letter.and_then(|letter| super::font::survive(|| letter(words, pixels))?);
            // The characters are not named, since they may be what the player typed.
            warn_once(match picture {
                Some(_) => {
                    "some text has characters that its fonts lack, so the system's fonts draw those"
                }
                None => "some text has characters that no font has, so those are drawn as boxes",
            });
            self.bytes += 256 + picture.as_ref().map_or(0, |it| size_of_val(it.rgba()));
            let picture = picture?;
            let is_colored = picture.rgba().iter().any(|it| it[3] == 255 && it[..3] != [255; 3]);
            let (offset, width) =
                (Vec2::new(0.0, -(1.5 * pixels).round()), picture.size().x as f32);
            Some((Raster::new(picture, offset, is_colored, radius, None)?, width))
        });
        made.as_ref().map(|(raster, width)| (raster, pixels, *width))
    }
}
