//! Turns laid-out text into quads, with each glyph rendered for the size that it has in the window.

use super::Text;
use super::font::Font;
use super::lettering::{self, Lettering};
use super::rasters::{Key, Raster, Rasters};
use footlight_2d::{Placed, floor, round};
use footlight_draw::{Color, DrawList, Filter, Quad, Rect, Region};
use glam::{Affine2, Vec2};

/// Every this many frames, the glyphs that were not used since the last time are dropped.
const SWEEP_EVERY: u64 = 120;
/// With more bytes of glyphs than this, only those of the last frame are kept.
const BUDGET: usize = 32 << 20;
/// Smaller glyphs are placed to a quarter of a pixel, where a whole one would spoil their spacing.
const LARGEST_FINE: f32 = 24.0;
/// Larger glyphs are rendered at a few sizes and shrunk a little, so that zooming stays cheap.
const LARGEST_EXACT: f32 = 256.0;
/// So is text while its size changes, at this many sizes for each doubling.
const RUNGS: f32 = 3.0;
/// Larger glyphs are rendered at this many pixels, and magnified.
const LARGEST: f32 = 1024.0;
/// The ems outside a text's box at which it is taken to be out of sight.
pub(crate) const OVERHANG: f32 = 4.0;

#[derive(Default)]
pub(crate) struct Typesetter {
    fonts: Vec<Rasters>,
    frame: u64,
    /// For each font of the text that is being drawn.
    plans: Vec<Plan>,
    pub lettering: Lettering,
    /// The text that is being drawn is growing or shrinking.
    pub is_resizing: bool,
}

/// How one font's glyphs are rendered and placed for one text.
struct Plan {
    /// An index into the typesetter's fonts.
    font: usize,
    /// The pixels to an em in their pictures.
    pixels: f32,
    /// The width of the outline, in those pixels.
    outline: f32,
    /// The places that they can have in each pixel of the window, or `None` for any.
    steps: Option<f32>,
    /// One of their pixels, in the window.
    across: Vec2,
    down: Vec2,
    filter: Filter,
}

impl Plan {
    fn new(font: usize, of: &Font, text: &Text, placed: Placed, is_resizing: bool) -> Self {
        let (traits, is_bitmap) = (of.traits, of.bitmap.is_some());
        let scale = placed.x_axis.length().max(placed.y_axis.length());
        let upright = (placed.x_axis, placed.y_axis) == (Vec2::X * scale, Vec2::Y * scale);
        let wanted = text.size * scale;
        // Pixels that are shrunk must blend. A turned node's scale of 1 may come out a little less.
        let has_room = |grid: f32| wanted >= grid * 0.999;
        let grid = traits.grid.filter(|&grid| is_bitmap || has_room(grid));
        let exact = grid.is_none() && upright && wanted <= LARGEST_EXACT && !is_resizing;
        let pixels = match grid {
            Some(grid) => grid,
            None if exact => (wanted * 4.0).ceil() / 4.0,
            None if is_resizing => {
                ((wanted.log2() * RUNGS).ceil() / RUNGS).exp2().ceil().min(LARGEST)
            }
            None if wanted <= LARGEST_EXACT => wanted.ceil(),
            None => ((wanted / 32.0).ceil() * 32.0).min(LARGEST),
        };
        let unit = text.size / pixels;
        let hard = traits.hard && grid.is_some();
        let outline = text.outline.min(text.size / 2.0) / unit;
        let on_grid = grid.is_some() || placed.snapped && scale > 1.0;
        let sharp = exact || hard && has_room(pixels) || upright && wanted == pixels;
        let across = if exact { Vec2::X } else { placed.x_axis * unit };
        let down = if exact { Vec2::Y } else { placed.y_axis * unit };
        let is_italic = text.emphasis.italic;
        Self {
            font,
            pixels,
            outline: if hard { outline.round().max(1.0) } else { (outline * 8.0).ceil() / 8.0 },
            steps: (upright && sharp).then_some(if pixels < LARGEST_FINE && !on_grid {
                4.0
            } else {
                1.0
            }),
            across,
            down: if is_italic { down - across * super::emphasis::SLANT } else { down },
            filter: if sharp && !is_italic { Filter::Nearest } else { Filter::Linear },
        }
    }
}

impl Typesetter {
    pub fn next_frame(&mut self) {
        self.fonts.retain(|rasters| rasters.font.strong_count() > 0);
        let full = self.fonts.iter().map(|rasters| rasters.bytes).sum::<usize>() > BUDGET;
        if full || self.frame.is_multiple_of(SWEEP_EVERY) {
            let since = self.frame.saturating_sub(if full { 0 } else { SWEEP_EVERY });
            self.fonts.iter_mut().for_each(|rasters| rasters.sweep(since));
        }
        self.frame += 1;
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
        if !(1e-3..1e6).contains(&(text.size * scale)) || text.is_loading() {
            return;
        }
        let layout = text.layout.get(text);
        // On a pixel grid, a pixel font must land on that grid too.
        let snap = |point| if placed.snapped && scale > 1.0 { round(point) } else { point };
        let (corner, matrix) = (snap(-layout.size * text.anchor), placed.to_affine());
        let bounds = Rect { min: corner, max: corner + layout.size };
        if !bounds.grown(OVERHANG * text.size).transformed(matrix).overlaps(view) {
            return;
        }
        let weight = self.plan(text, placed);
        let (start, shown) = (round(matrix.transform_point2(corner)), text.shown().len());

        let in_sight = layout.glyphs_in(
            view,
            matrix * Affine2::from_translation(corner),
            OVERHANG * text.size,
        );
        // All the outlines go first, so that none covers a neighbour.
        for is_outline in [true, false].into_iter().skip(if text.outline > 0.0 { 0 } else { 1 }) {
            // The glyphs up to this one have been drawn with the system's fonts.
            let mut lettered = 0;
            for (index, glyph) in in_sight.clone().zip(&layout.glyphs[in_sight.clone()]) {
                if glyph.start as usize >= shown || index < lettered {
                    continue;
                }
                let plan = &self.plans[usize::from(glyph.font)];
                let (origin, quarters) = match plan.steps {
                    Some(steps) => {
                        let x = floor(glyph.at.x * scale * steps + 0.5) / steps;
                        let whole = Vec2::new(floor(x), floor(glyph.at.y * scale + 0.5));
                        (start + whole, ((x - whole.x) * 4.0) as u8)
                    }
                    None => (matrix.transform_point2(corner + glyph.at), 0),
                };
                let run = match glyph.id {
                    0 => lettering::run_length(&text.text, &layout.glyphs[index..]),
                    _ => 1,
                };
                if !view
                    .grown((text.size * (1 + run) as f32 + glyph.advance) * scale)
                    .contains(origin)
                {
                    continue;
                }
                let mut drawn = None;
                if glyph.id == 0 {
                    let run = &layout.glyphs[index..][..run];
                    let (first, last, left, room) =
                        run.iter().fold((u32::MAX, 0, f32::INFINITY, 0.0), |sum, it| {
                            (
                                sum.0.min(it.start),
                                sum.1.max(it.end),
                                sum.2.min(it.at.x),
                                sum.3 + it.advance,
                            )
                        });
                    let words =
                        text.text.get(first as usize..shown.min(last as usize)).unwrap_or_default();
                    let outline =
                        if is_outline { text.outline.min(text.size / 2.0) * scale } else { 0.0 };
                    drawn = self.lettering.get(words, text.size * scale, outline).map(
                        |(raster, pixels, width)| {
                            lettered = index + run.len();
                            let unit = text.size / pixels;
                            let (across, down) =
                                (placed.x_axis * unit.min(room / width), placed.y_axis * unit);
                            (
                                raster,
                                round(origin + placed.x_axis * (left - glyph.at.x)),
                                across,
                                down,
                                Filter::Linear,
                            )
                        },
                    );
                }
                if drawn.is_none() {
                    let outline = if is_outline { plan.outline.to_bits() } else { 0 };
                    let key = Key {
                        glyph: glyph.id,
                        weight,
                        size: plan.pixels.to_bits(),
                        quarters,
                        outline,
                    };
                    let raster = self.fonts[plan.font].get(key, self.frame);
                    drawn = raster.map(|it| (it, origin, plan.across, plan.down, plan.filter));
                }
                let Some((Raster { image, offset, colored }, origin, across, down, filter)) = drawn
                else {
                    continue;
                };
                let color = if is_outline {
                    text.outline_color
                } else {
                    text.color_at(glyph.start as usize)
                };
                let size = image.size().as_vec2();
                let quad = Quad {
                    origin: origin + across * offset.x + down * offset.y,
                    x_axis: across * size.x,
                    y_axis: down * size.y,
                    region: Region::whole(image.size()),
                    tint: if *colored { Color { a: color.a, ..Color::WHITE } } else { color },
                    image: list.image(image),
                };
                emit(list, quad, filter);
            }
        }
    }

    /// Makes the plans for `text`, and returns the weight at which it was shaped.
    fn plan(&mut self, text: &Text, placed: Placed) -> u16 {
        self.plans.clear();
        let mut weight = None;
        for font in text.fonts() {
            let known = self.fonts.iter().position(|rasters| rasters.id == font.id);
            let index = known.unwrap_or_else(|| {
                self.fonts.push(Rasters::new(&font));
                self.fonts.len() - 1
            });
            self.plans.push(Plan::new(index, &font, text, placed, self.is_resizing));
            weight.get_or_insert(font.traits.weight);
        }
        weight.unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use footlight_core::Handle;
    use std::sync::Arc;

    fn draw_frame(typesetter: &mut Typesetter, text: &Text) {
        let placed =
            Placed { origin: Vec2::ZERO, x_axis: Vec2::X, y_axis: Vec2::Y, snapped: false };
        let mut list = DrawList::new(glam::UVec2::ONE, Color::BLACK);
        typesetter.next_frame();
        typesetter.draw(text, placed, Rect::new(0.0, 0.0, 999.0, 999.0), &mut list, |_, _, _| {});
    }

    fn bytes(typesetter: &Typesetter) -> usize {
        typesetter.fonts.iter().map(|rasters| rasters.bytes).sum()
    }

    #[test]
    fn zooming_text_stays_within_the_budget_and_unused_glyphs_go() {
        let (mut typesetter, mut most) = (Typesetter::default(), 0);
        for step in 0..100 {
            draw_frame(&mut typesetter, &Text::new("MW@QO").size(256.0 - step as f32 / 4.0));
            most = most.max(bytes(&typesetter));
        }
        assert!((BUDGET..BUDGET + (2 << 20)).contains(&most), "{most}");
        (0..=2 * SWEEP_EVERY).for_each(|_| typesetter.next_frame());
        assert_eq!(bytes(&typesetter), 0);
    }

    #[test]
    fn a_font_leaves_memory_with_its_last_handle() {
        let font = Handle::new("font", Font::new(dejavu::sans::regular().to_vec()).unwrap());
        let tables = Arc::downgrade(&font.get().unwrap().tables);
        let mut typesetter = Typesetter::default();
        let mut texts = [Text::new("a").font(font.clone()), Text::new("b").fallback(font)];
        texts.iter().for_each(|text| draw_frame(&mut typesetter, text));
        texts[0].font = None;
        texts[1].fallbacks.clear();
        typesetter.next_frame();
        assert_eq!((tables.strong_count(), typesetter.fonts.len()), (0, 1));
    }
}
