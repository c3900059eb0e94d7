//! Shapes, wraps and rasterises text in one font, through cosmic-text.

use super::{Align, Font, Text};
use cosmic_text::fontdb::{Database, Source};
use cosmic_text::{
    Attrs, AttrsOwned, Buffer, CacheKey, CacheKeyFlags, Family, FontSystem, Metrics, Shaping,
    SubpixelBin, SwashCache, SwashContent,
};
use footlight_draw::{Color, Image, Pixels};
use glam::Vec2;
use std::sync::Arc;

const BREAKS: [char; 7] = ['\r', '\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2028}', '\u{2029}'];

/// One font, and the default to fall back on. The system's fonts are never used, so text looks the
/// same on every machine.
pub(super) struct Shaper {
    fonts: FontSystem,
    attributes: AttrsOwned,
    buffer: Buffer,
    rasteriser: SwashCache,
}

/// Text that is shaped and wrapped, in its node's units from the top left of its box.
pub(super) struct Layout {
    pub size: Vec2,
    /// Each with the place of its origin.
    pub glyphs: Vec<(CacheKey, Vec2)>,
}

/// A glyph's picture, with a transparent border so that it can be turned smoothly.
pub(super) struct Raster {
    pub image: Image,
    /// From the glyph's origin to the picture's top left corner.
    pub offset: Vec2,
    /// It has colours of its own, as an emoji may.
    pub colored: bool,
}

pub(super) fn is_usable(font: &Font) -> bool {
    let mut database = Database::new();
    font.add_to(&mut database);
    let first = database.faces().next().map(|face| (face.id, face.weight));
    first.is_some_and(|(id, weight)| font_system(database).get_font(id, weight).is_some())
}

fn font_system(database: Database) -> FontSystem {
    FontSystem::new_with_locale_and_db("en-US".to_owned(), database)
}

impl Shaper {
    pub fn new(font: Option<&Font>) -> Self {
        let mut database = Database::new();
        font.inspect(|font| font.add_to(&mut database));
        database.load_font_source(Source::Binary(Arc::new(dejavu::sans::regular())));
        let attributes = database.faces().next().map_or(Attrs::new(), |face| {
            let family =
                face.families.first().map_or(Family::SansSerif, |(name, _)| Family::Name(name));
            Attrs::new().family(family).weight(face.weight).style(face.style).stretch(face.stretch)
        });
        let attributes =
            AttrsOwned::new(&attributes.cache_key_flags(CacheKeyFlags::DISABLE_HINTING));
        let buffer = Buffer::new_empty(Metrics::new(1.0, 1.0));
        Self { fonts: font_system(database), attributes, buffer, rasteriser: SwashCache::new() }
    }

    /// `text` must have a size and a line height above 0.
    pub fn lay_out(&mut self, text: &Text) -> Layout {
        self.buffer.set_metrics(Metrics::relative(text.size, text.line_height));
        self.buffer.set_size(text.wrap, None);
        // cosmic-text panics on a line that holds paragraphs of both directions, so every kind of
        // paragraph break becomes the one that it splits lines at.
        let lines = text.text.replace("\r\n", "\n").replace(BREAKS, "\n");
        self.buffer.set_text(&lines, &self.attributes.as_attrs(), Shaping::Advanced, None);
        self.buffer.shape_until_scroll(&mut self.fonts, false);

        let extent = |size: Vec2, run: cosmic_text::LayoutRun<'_>| {
            size.max(Vec2::new(run.line_w, run.line_top + run.line_height))
        };
        let mut size = self.buffer.layout_runs().fold(Vec2::ZERO, extent);
        size.x = text.wrap.unwrap_or(size.x);
        let mut glyphs = Vec::new();
        for run in self.buffer.layout_runs() {
            let share = match (text.align, run.rtl) {
                (Align::Center, _) => 0.5,
                (Align::Start, false) | (Align::End, true) => 0.0,
                _ => 1.0,
            };
            // cosmic-text aligns each paragraph by itself when there is no width, so it is redone here.
            let left = run.glyphs.iter().map(|glyph| glyph.x).fold(f32::INFINITY, f32::min);
            let line = Vec2::new((size.x - run.line_w) * share - left, run.line_y);
            glyphs.extend(run.glyphs.iter().map(|glyph| {
                let offset = Vec2::new(glyph.x_offset, -glyph.y_offset) * glyph.font_size;
                (
                    glyph.physical((0.0, 0.0), 1.0).cache_key,
                    line + Vec2::new(glyph.x, glyph.y) + offset,
                )
            }));
        }
        Layout { size, glyphs }
    }

    /// `None` for a glyph with no ink.
    pub fn rasterise(&mut self, key: CacheKey) -> Option<Raster> {
        let bitmap = self.rasteriser.get_image_uncached(&mut self.fonts, key)?;
        let cosmic_text::Placement { left, top, width, height } = bitmap.placement;
        let colored = bitmap.content != SwashContent::Mask;
        if bitmap.data.is_empty() || width.max(height) + 2 > Image::MAX_SIDE {
            return None;
        }
        let pixels = Pixels::from_fn(width + 2, height + 2, |x, y| {
            let inside = (1..=width).contains(&x) && (1..=height).contains(&y);
            let color =
                inside.then(|| ((y - 1) * width + x - 1) as usize).and_then(
                    |index| match colored {
                        true => bitmap.data.as_chunks().0.get(index).map(|&rgba| Color::from(rgba)),
                        false => bitmap.data.get(index).map(|&a| Color { a, ..Color::WHITE }),
                    },
                );
            color.unwrap_or_default()
        });
        Some(Raster {
            image: Image::new(pixels),
            offset: Vec2::new(left as f32 - 1.0, -top as f32 - 1.0),
            colored,
        })
    }
}

/// `glyph` at `size` pixels, `quarters` of a pixel to the right.
pub(super) fn sized(glyph: CacheKey, size: f32, quarters: usize) -> CacheKey {
    use SubpixelBin::{One, Three, Two, Zero};
    CacheKey {
        font_size_bits: size.to_bits(),
        x_bin: [Zero, One, Two, Three][quarters % 4],
        y_bin: Zero,
        ..glyph
    }
}
