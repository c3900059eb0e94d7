//! Turns text into quads, keeping layouts and glyphs for as long as they are in use.

use super::shaper::{self, Layout, Raster, Shaper};
use super::{Font, Text};
use crate::projection::{Placed, round};
use cosmic_text::CacheKey;
use footlight_draw::{Color, DrawList, Filter, Quad, Rect, Region};
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Weak};

/// Every this many frames, what was not used since the last time is dropped.
const SWEEP_EVERY: u32 = 120;
/// Larger glyphs are rendered at this many pixels, and magnified.
const LARGEST_RASTER: f32 = 400.0;
/// Smaller glyphs are placed to a quarter of a pixel, where a whole one would spoil their spacing.
const LARGEST_FINE: f32 = 24.0;

#[derive(Default)]
pub(crate) struct Typesetter {
    faces: Vec<Face>,
    frames: u32,
}

struct Face {
    /// `None` for the default font.
    font: Option<Weak<Font>>,
    shaper: Shaper,
    /// Each with whether it was used since the last sweep.
    layouts: FxHashMap<u64, (Layout, bool)>,
    rasters: FxHashMap<CacheKey, (Option<Raster>, bool)>,
}

impl Typesetter {
    pub fn next_frame(&mut self) {
        self.faces.retain(|face| face.font.as_ref().is_none_or(|font| font.strong_count() > 0));
        self.frames = (self.frames + 1) % SWEEP_EVERY;
        for face in self.faces.iter_mut().filter(|_| self.frames == 0) {
            face.layouts.retain(|_, (_, used)| std::mem::take(used));
            face.rasters.retain(|_, (_, used)| std::mem::take(used));
        }
    }

    pub fn draw(
        &mut self,
        text: &Text,
        placed: Placed,
        view: Rect,
        list: &mut DrawList,
        mut emit: impl FnMut(&mut DrawList, Quad, Filter),
    ) {
        let scale = placed.x_axis.length().max(placed.y_axis.length());
        let sizes = [text.size, text.size * text.line_height, text.size * scale];
        if !sizes.iter().all(|size| (1e-3..1e6).contains(size))
            || text.font.as_ref().is_some_and(|font| font.is_loading())
        {
            return;
        }
        let Face { shaper, layouts, rasters, .. } =
            self.face(text.font.as_ref().and_then(|font| font.get().ok()));
        let (layout, used) =
            layouts.entry(layout_key(text)).or_insert_with(|| (shaper.lay_out(text), true));
        *used = true;

        // On a pixel grid, a pixel font must land on that grid too.
        let snap = |point| if placed.snapped && scale > 1.0 { round(point) } else { point };
        let corner = snap(-layout.size * text.anchor);
        let matrix = placed.to_affine();
        let upright = (placed.x_axis, placed.y_axis) == (Vec2::X * scale, Vec2::Y * scale);
        let exact = upright && text.size * scale <= LARGEST_RASTER;
        let pixels = match exact {
            true => (text.size * scale * 4.0).ceil() / 4.0,
            false => (text.size * scale).ceil().min(LARGEST_RASTER),
        };
        let start = round(matrix.transform_point2(corner));
        let fine =
            if pixels < LARGEST_FINE && !(placed.snapped && scale > 1.0) { 4.0 } else { 1.0 };
        let margin = text.size * scale * 3.0;
        let near = Rect { min: view.min - margin, max: view.max + margin };

        for &(glyph, at) in &layout.glyphs {
            let (origin, quarters) = if exact {
                let x = (at.x * scale * fine + 0.5).floor() / fine;
                (
                    start + Vec2::new(x.floor(), (at.y * scale + 0.5).floor()),
                    ((x - x.floor()) * 4.0) as usize,
                )
            } else {
                (matrix.transform_point2(corner + at), 0)
            };
            if !near.contains(origin) {
                continue;
            }
            let key = shaper::sized(glyph, pixels, quarters);
            let (raster, used) =
                rasters.entry(key).or_insert_with(|| (shaper.rasterise(key), true));
            *used = true;
            let Some(Raster { image, offset, colored }) = raster else { continue };
            let (across, down, filter) = match exact {
                true => (Vec2::X, Vec2::Y, Filter::Nearest),
                false => (
                    placed.x_axis * (text.size / pixels),
                    placed.y_axis * (text.size / pixels),
                    Filter::Linear,
                ),
            };
            let size = image.size().as_vec2();
            let quad = Quad {
                origin: origin + across * offset.x + down * offset.y,
                x_axis: across * size.x,
                y_axis: down * size.y,
                region: Region::whole(image.size()),
                tint: if *colored { Color { a: text.color.a, ..Color::WHITE } } else { text.color },
                image: list.image(image),
            };
            emit(list, quad, filter);
        }
    }

    fn face(&mut self, font: Option<Arc<Font>>) -> &mut Face {
        let is_it =
            |face: &Face| face.font.as_ref().map(Weak::as_ptr) == font.as_ref().map(Arc::as_ptr);
        if let Some(index) = self.faces.iter().position(is_it) {
            return &mut self.faces[index];
        }
        let (shaper, (layouts, rasters)) = (Shaper::new(font.as_deref()), Default::default());
        self.faces.push_mut(Face {
            font: font.as_ref().map(Arc::downgrade),
            shaper,
            layouts,
            rasters,
        })
    }
}

fn layout_key(text: &Text) -> u64 {
    let mut hasher = DefaultHasher::new();
    (
        &text.text,
        text.size.to_bits(),
        text.line_height.to_bits(),
        text.wrap.map(f32::to_bits),
        text.align,
    )
        .hash(&mut hasher);
    hasher.finish()
}
