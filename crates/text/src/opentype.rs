//! Checks a TrueType or OpenType file, and finds out what kind of font it is.

use super::font::Traits;
use cosmic_text::skrifa::outline::{DrawSettings, OutlinePen};
use cosmic_text::skrifa::prelude::{LocationRef, Size};
use cosmic_text::skrifa::raw::TableProvider;
use cosmic_text::skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use std::ops::Range;

/// A font on a finer grid than this many pixels to an em is not taken for pixel art.
const FINEST_GRID: f32 = 64.0;

/// Whether `bytes` start as such a file does, or as one packed for the web.
pub(crate) fn is_one(bytes: &[u8]) -> bool {
    [b"\0\x01\0\0", b"OTTO", b"true", b"ttcf", b"wOFF", b"wOF2"]
        .iter()
        .any(|m| bytes.starts_with(*m))
}

pub(crate) fn inspect(bytes: &[u8], mut warn: impl FnMut(&str)) -> Result<Traits, String> {
    if !is_one(bytes) {
        return Err("this is not a TrueType or OpenType font".into());
    } else if bytes.starts_with(b"wOF") {
        return Err("WOFF is not supported; use the font's TTF or OTF file".into());
    }
    let font = FontRef::from_index(bytes, 0).map_err(|_| "the font is cut short or damaged")?;
    for table in font.table_directory().table_records() {
        if u64::from(table.offset()) + u64::from(table.length()) > bytes.len() as u64 {
            return Err(format!("the font is cut short, in its `{}` table", table.tag()));
        }
    }
    let needed = [
        ("head", font.head().is_ok_and(|head| (16..=16_384).contains(&head.units_per_em()))),
        ("maxp", font.maxp().is_ok()),
        ("hhea", font.hhea().is_ok()),
        ("hmtx", font.hmtx().is_ok_and(|table| !table.h_metrics().is_empty())),
        ("cmap", font.charmap().has_map()),
    ];
    if let Some((name, _)) = needed.iter().find(|(_, sound)| !sound) {
        return Err(format!("the font's `{name}` table is missing or damaged"));
    }
    let has = |tag| font.table_data(Tag::new(tag)).is_some();
    let layered = font.colr().is_ok_and(|table| table.num_base_glyph_records() > 0);
    let emoji = layered || has(b"CBDT") || has(b"sbix");
    if !emoji && font.outline_glyphs().format().is_none() {
        return Err("the font has neither outlines nor colour bitmaps, or they are damaged".into());
    } else if font.colr().is_ok_and(|table| table.version() > 0) || !emoji && has(b"SVG ") {
        warn(
            "COLRv1 and SVG glyphs are not supported; use a COLRv0, CBDT or sbix form of the font",
        );
    }
    let metrics = font.metrics(Size::unscaled(), LocationRef::default());
    let em = f32::from(metrics.units_per_em);
    let grid = pixel_step(&font).map(|step| em / step).filter(|&grid| grid <= FINEST_GRID);
    let grid = grid.filter(|&grid| grid >= 3.0 && !emoji);
    Ok(Traits {
        ascent: metrics.ascent / em,
        descent: -metrics.descent / em,
        line_height: 1.25,
        weight: font.attributes().weight.value() as u16,
        grid,
        hard: grid.is_some(),
        emoji,
    })
}

/// The side of a pixel in the font's units, if its letters have only upright and level edges.
fn pixel_step(font: &FontRef<'_>) -> Option<f32> {
    let (outlines, characters) = (font.outline_glyphs(), font.charmap());
    let mut pen = Steps::default();
    for glyph in ('!'..='~').filter_map(|c| outlines.get(characters.map(c)?)) {
        let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
        glyph.draw(settings, &mut pen).ok().filter(|_| !pen.slanted)?;
    }
    (pen.step > 0).then_some(pen.step as f32)
}

/// Finds the largest number that divides all coordinates.
#[derive(Default)]
struct Steps {
    step: u32,
    slanted: bool,
    at: (f32, f32),
}

impl OutlinePen for Steps {
    fn move_to(&mut self, x: f32, y: f32) {
        self.at = (x, y);
        for mut other in [x.abs() as u32, y.abs() as u32] {
            while other != 0 {
                (self.step, other) = (other, self.step % other);
            }
        }
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.slanted |= x != self.at.0 && y != self.at.1;
        self.move_to(x, y);
    }

    fn quad_to(&mut self, _: f32, _: f32, _: f32, _: f32) {
        self.slanted = true;
    }

    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, _: f32, _: f32) {
        self.slanted = true;
    }

    fn close(&mut self) {}
}

/// The glyphs that are stacked to make the colour glyph `glyph`. Most glyphs have none.
pub(crate) fn layers(bytes: &[u8], glyph: u16) -> Vec<u16> {
    let Ok(table) = FontRef::from_index(bytes, 0).and_then(|font| font.colr()) else {
        return Vec::new();
    };
    let range: Range<usize> =
        table.v0_base_glyph(GlyphId::new(glyph.into())).ok().flatten().unwrap_or_default();
    range.map_while(|index| Some(table.v0_layer(index).ok()?.0.to_u16())).collect()
}

/// Whether the font in `bytes` has a glyph for `character`.
pub(crate) fn has(bytes: &[u8], character: char) -> bool {
    FontRef::from_index(bytes, 0).is_ok_and(|font| font.charmap().map(character).is_some())
}
