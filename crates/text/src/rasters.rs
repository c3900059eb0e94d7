//! The pictures of one font's glyphs, kept for as long as they are in use.

use super::font::{self, Font};
use super::{opentype, outline};
use cosmic_text::fontdb::ID;
use cosmic_text::{
    CacheKey, CacheKeyFlags, Command, FontSystem, Placement, SubpixelBin, SwashCache, SwashContent,
    Weight,
};
use footlight_draw::{Color, Image, Pixels};
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Weak};

/// A glyph that reaches more ems than this from its origin is taken for damage.
const REACH: f32 = 16.0;
/// A glyph that would have more pixels than this is not drawn.
const MOST_PIXELS: f32 = 4096.0 * 4096.0;

/// Which picture. Numbers of pixels are kept as their bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub glyph: u16,
    /// What a variable font is set to.
    pub weight: u16,
    /// The pixels to an em.
    pub size: u32,
    /// How many quarters of a pixel it is moved to the right.
    pub quarters: u8,
    /// The width of the outline that it shows, or 0 if it shows the glyph.
    pub outline: u32,
}

/// A glyph's picture, with a transparent border so that it can be turned smoothly.
pub(crate) struct Raster {
    pub image: Image,
    /// From the glyph's origin to the picture's top left corner.
    pub offset: Vec2,
    /// It keeps its own colours, as an emoji does.
    pub colored: bool,
}

pub(crate) struct Rasters {
    pub font: Weak<Font>,
    pub id: u64,
    /// Each with the frame on which it was last used. `None` is for a glyph with no ink.
    known: FxHashMap<Key, (Option<Raster>, u64)>,
    /// Roughly, of `known`.
    pub bytes: usize,
    system: FontSystem,
    face: ID,
    scaler: SwashCache,
}

fn weight(raster: &Option<Raster>) -> usize {
    64 + raster.as_ref().map_or(0, |raster| 4 * raster.image.size().element_product() as usize)
}

impl Rasters {
    pub fn new(font: &Arc<Font>) -> Self {
        let (system, faces) = font::system(&[font], font.traits.weight);
        Self {
            font: Arc::downgrade(font),
            id: font.id,
            known: FxHashMap::default(),
            bytes: 0,
            system,
            face: faces[0],
            scaler: SwashCache::new(),
        }
    }

    /// Drops what has not been used on or after the frame `since`.
    pub fn sweep(&mut self, since: u64) {
        self.known.retain(|_, (_, used)| *used >= since);
        self.bytes = self.known.values().map(|(raster, _)| weight(raster)).sum();
    }

    #[inline]
    pub fn get(&mut self, key: Key, frame: u64) -> Option<&Raster> {
        let Self { known, font, bytes, system, face, scaler, .. } = self;
        let (raster, used) = known.entry(key).or_insert_with(|| {
            let raster = font::survive(|| make(&*font.upgrade()?, key, system, *face, scaler));
            let raster = raster.flatten();
            *bytes += weight(&raster);
            (raster, frame)
        });
        *used = frame;
        raster.as_ref()
    }
}

fn make(
    font: &Font,
    key: Key,
    system: &mut FontSystem,
    face: ID,
    scaler: &mut SwashCache,
) -> Option<Raster> {
    let (size, radius) = (f32::from_bits(key.size), f32::from_bits(key.outline));
    let (pixels, offset, colored) = match &font.bitmap {
        Some(bitmap) => {
            bitmap.picture(key.glyph).map(|(pixels, offset)| (pixels, offset, false))?
        }
        None => {
            use SubpixelBin::{One, Three, Two, Zero};
            let key = CacheKey {
                font_id: face,
                glyph_id: key.glyph,
                font_size_bits: key.size,
                x_bin: [Zero, One, Two, Three][usize::from(key.quarters) % 4],
                y_bin: Zero,
                font_weight: Weight(key.weight),
                flags: CacheKeyFlags::DISABLE_HINTING,
            };
            scale(font, key, system, scaler)?
        }
    };
    let hard = font.traits.hard && font.traits.grid == Some(size);
    Raster::new(pixels, offset, colored, radius, hard.then_some(font.bitmap.is_none()))
}

impl Raster {
    /// `pixels`, or with a `radius` their outline. It is `None` if there is no ink. A `hard` one has no soft edges,
    /// and says whether `pixels` must first be made so.
    pub fn new(
        pixels: Pixels,
        offset: Vec2,
        colored: bool,
        radius: f32,
        hard: Option<bool>,
    ) -> Option<Self> {
        if pixels.rgba().iter().all(|texel| texel[3] == 0) {
            return None;
        }
        let (border, inner) = (1 + radius.ceil() as u32, pixels.size());
        let mut pixels = Pixels::from_fn(inner.x + 2 * border, inner.y + 2 * border, |x, y| {
            let color =
                pixels.get(x.wrapping_sub(border), y.wrapping_sub(border)).unwrap_or_default();
            if hard == Some(true) { Color { a: color.a / 128 * 255, ..color } } else { color }
        });
        if radius > 0.0 {
            pixels = outline::around(&pixels, radius, hard.is_some());
        }
        let (image, offset) = (Image::new(pixels), offset - border as f32);
        Some(Self { image, offset, colored: colored && radius == 0.0 })
    }
}

/// The picture of a glyph of an OpenType font, its offset, and whether it has colours.
fn scale(
    font: &Font,
    key: CacheKey,
    system: &mut FontSystem,
    scaler: &mut SwashCache,
) -> Option<(Pixels, Vec2, bool)> {
    // The scaler allocates whatever the outlines ask for, so they are measured first.
    let layers = opentype::layers((*font.tables).as_ref(), key.glyph_id);
    let (mut min, mut max) = (Vec2::ZERO, Vec2::ZERO);
    for &glyph_id in layers.iter().chain([&key.glyph_id]) {
        let path = scaler.get_outline_commands_uncached(system, CacheKey { glyph_id, ..key });
        let points = path.iter().flatten().filter_map(|command| match *command {
            Command::MoveTo(a) | Command::LineTo(a) => Some([a; 3]),
            Command::QuadTo(a, b) => Some([a, b, b]),
            Command::CurveTo(a, b, c) => Some([a, b, c]),
            Command::Close => None,
        });
        for point in points.flatten().map(|point| Vec2::new(point.x, point.y)) {
            (min, max) = (min.min(point), max.max(point));
        }
    }
    let reach = REACH * f32::from_bits(key.font_size_bits);
    if max.max(-min).max_element() > reach || (max - min).element_product() > MOST_PIXELS {
        return None;
    }
    let picture = scaler.get_image_uncached(system, key)?;
    let Placement { left, top, width, height } = picture.placement;
    let colored = picture.content != SwashContent::Mask;
    let texels = picture.data.as_chunks().0.iter().copied();
    let texels = match (colored, layers.is_empty()) {
        (false, _) => picture.data.iter().map(|&alpha| [255, 255, 255, alpha]).collect(),
        (true, true) => texels.collect(),
        (true, false) => texels.map(|texel| Color::from_premultiplied(texel).to_array()).collect(),
    };
    Some((Pixels::from_rgba(width, height, texels)?, Vec2::new(left as f32, -top as f32), colored))
}
