//! Bitmap fonts. Each gets the few OpenType tables that shaping needs, so that it wraps, runs
//! leftwards and falls back just as any other font does.

use super::font::Traits;
use footlight_core::{Error, Loader, Result};
use footlight_draw::{Pixels, Region};
use footlight_formats::bmfont::{BmFont, Glyph, Page};
use footlight_formats::{image, limits};
use glam::Vec2;

pub(crate) struct Bitmap {
    description: BmFont,
    pub pages: Vec<Page>,
    /// Glyph 0 is the one for what is missing, and these follow it.
    characters: Vec<char>,
}

impl Bitmap {
    pub fn load(description: BmFont, loader: &mut Loader<'_>) -> Result<Self> {
        let (mut pages, mut area) = (Vec::new(), 0);
        for (index, name) in description.pages.iter().enumerate() {
            // Not as an `Image`, whose premultiplying would spoil glyphs that share a pixel.
            let mut path = loader.resolve(name);
            if description.is_page_implied && !loader.has(&path) {
                // FontBuilder can write the extension in capitals.
                let capitals = format!("{}PNG", path.trim_end_matches("png"));
                path = if loader.has(&capitals) { capitals } else { path };
            }
            let pixels = image::decode(&path, &loader.read(&path)?)?;
            area += pixels.rgba().len() as u64;
            if area > limits::IMAGE_PIXELS {
                let limit = limits::IMAGE_PIXELS;
                return Err(Error::new(format_args!(
                    "its pages are over the limit of {limit} pixels"
                )));
            }
            let whole = Region::whole(pixels.size());
            let is_off = |glyph: &Glyph| {
                let region = glyph.region;
                glyph.page == index && !region.is_empty() && region.intersection(whole).is_empty()
            };
            if let Some((character, _)) = description.glyphs.iter().find(|(_, g)| is_off(g)) {
                let (width, height) = (whole.width, whole.height);
                return Err(Error::new(format_args!(
                    "{character:?} lies outside {path}, which is {width}x{height}"
                )));
            }
            pages.push(Page::new(&description, pixels));
        }
        Ok(Self { characters: description.glyphs.keys().copied().collect(), description, pages })
    }

    pub fn traits(&self) -> Traits {
        let BmFont { size, line_height, base, .. } = self.description;
        let (size, line_height, base) = (size as f32, line_height as f32, base as f32);
        // A sample is enough to tell pixel art from smooth letters.
        let hard = (1..=128).filter_map(|glyph| self.glyph(glyph)).all(|(glyph, page)| {
            let size = glyph.region.size().min(glam::UVec2::splat(64));
            (0..size.x * size.y)
                .all(|i| matches!(page.color(glyph, i % size.x, i / size.x).a, 0 | 255))
        });
        Traits {
            ascent: base / size,
            descent: (line_height - base) / size,
            line_height: line_height / size,
            weight: 400,
            grid: Some(size),
            hard,
            emoji: false,
        }
    }

    /// Whether it has a glyph of its own for characters that it lacks.
    pub fn marks_missing(&self) -> bool {
        self.description.missing.is_some()
    }

    /// What is added to the advance of the glyph `first` before `second`, in ems.
    pub fn kerning(&self, first: u16, second: u16) -> f32 {
        let pair = self.character(first).zip(self.character(second));
        let amount = pair.and_then(|pair| self.description.kerning.get(&pair));
        amount.map_or(0.0, |&amount| amount as f32 / self.description.size as f32)
    }

    /// A glyph's picture, and the way from its origin on the baseline to its top left corner.
    pub fn picture(&self, glyph: u16) -> Option<(Pixels, Vec2)> {
        let (glyph, page) = self.glyph(glyph)?;
        let size = glyph.region.size();
        let offset = glyph.offset.as_vec2() - Vec2::Y * self.description.base as f32;
        Some((Pixels::from_fn(size.x, size.y, |x, y| page.color(glyph, x, y)), offset))
    }

    fn character(&self, glyph: u16) -> Option<char> {
        self.characters.get(usize::from(glyph).checked_sub(1)?).copied()
    }

    fn glyph(&self, glyph: u16) -> Option<(&Glyph, &Page)> {
        let glyph = match self.character(glyph) {
            Some(character) => self.description.glyphs.get(&character),
            None => self.description.missing.as_ref(),
        }?;
        Some((glyph, self.pages.get(glyph.page)?))
    }

    /// An OpenType file with this font's characters and advances.
    pub fn tables(&self) -> Vec<u8> {
        let BmFont { size, glyphs, missing, .. } = &self.description;
        // An em must have at least 16 units.
        let units = 16u32.div_ceil(*size) as u16;
        let (count, long) = (glyphs.len() as u32, |n: u32| [(n >> 16) as u16, n as u16]);

        let mut cmap = vec![0, 1, 3, 10, 0, 12, 12, 0];
        cmap.extend([16 + 12 * count, 0, count].into_iter().flat_map(long));
        let groups = glyphs.keys().zip(1..).flat_map(|(&c, glyph)| [c.into(), c.into(), glyph]);
        cmap.extend(groups.flat_map(long));
        let mut head = vec![0; 27];
        (head[0], head[6], head[7], head[9]) = (1, 0x5f0f, 0x3cf5, *size as u16 * units);
        let mut hhea = vec![0; 18];
        (hhea[0], hhea[17]) = (1, count as u16 + 1);
        let all = [missing.unwrap_or_default()].into_iter().chain(glyphs.values().copied());
        let hmtx = all.flat_map(|glyph| [glyph.advance.max(0) as u16 * units, 0]).collect();
        let maxp = vec![0, 0x5000, count as u16 + 1];

        let tables =
            [(b"cmap", cmap), (b"head", head), (b"hhea", hhea), (b"hmtx", hmtx), (b"maxp", maxp)];
        let mut file: Vec<u16> = vec![1, 0, 5, 64, 2, 16];
        let mut offset = 12 + 16 * 5;
        for (tag, words) in &tables {
            let length = 2 * words.len() as u32;
            file.extend([u32::from_be_bytes(**tag), 0, offset, length].into_iter().flat_map(long));
            offset += length;
        }
        file.extend(tables.into_iter().flat_map(|(_, words)| words));
        file.into_iter().flat_map(u16::to_be_bytes).collect()
    }
}
