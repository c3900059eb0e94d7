//! Colours blocks with a paint: reads its texels, tints them and greys them.

use crate::blend::{Wide, greyed, tinted};
use crate::block::Block;
use crate::paint::{Axis, Paint, Plane, Source, Tint};
use crate::simd::{gather, gather_pairs, lanes, load, permute, ramp};
use crate::texture::Texture;
use fearless_simd::prelude::*;
use footlight_draw::Filter;

/// Writes a vector to `colors` for each of `blocks`. Lanes that take no part get any value.
#[inline(always)]
pub fn shade<S: Simd>(simd: S, paint: &Paint, blocks: &[Block], colors: &mut [u32]) {
    let colors = &mut colors[..blocks.len() * lanes::<S>()];
    match paint.source {
        Source::Solid(texel) => colors.fill(texel),
        Source::Copy(first) => copy(simd, paint.texture, first, blocks, colors),
        Source::Mapped { u, v } => {
            let mapping = Mapping { simd, texture: paint.texture, u, v };
            mapping.read(paint.style.filter, blocks, colors);
        }
    }
    match &paint.tint {
        Tint::Flat(u32::MAX) => {}
        Tint::Flat(tint) => {
            let tint = S::u32s::splat(simd, *tint);
            for colors in colors.chunks_exact_mut(lanes::<S>()) {
                tinted::<S>(load(simd, colors, 0), tint).store_slice(colors);
            }
        }
        Tint::Gradient([r, g, b, a]) => {
            for (&block, colors) in blocks.iter().zip(colors.chunks_exact_mut(lanes::<S>())) {
                let tint = (a.across(simd, block, 255.0) << 24)
                    | (r.across(simd, block, 255.0) << 16)
                    | (g.across(simd, block, 255.0) << 8)
                    | b.across(simd, block, 255.0);
                tinted::<S>(load(simd, colors, 0), tint).store_slice(colors);
            }
        }
    }
    if paint.style.grey > 0 {
        for colors in colors.chunks_exact_mut(lanes::<S>()) {
            greyed(simd, load(simd, colors, 0), paint.style.grey).store_slice(colors);
        }
    }
}

#[inline(always)]
fn copy<S: Simd>(simd: S, texture: &Texture, first: usize, blocks: &[Block], colors: &mut [u32]) {
    let (texels, width) = (texture.padded(), texture.size().x as usize);
    for (block, colors) in blocks.iter().zip(colors.chunks_exact_mut(lanes::<S>())) {
        let index = first.wrapping_add(usize::from(block.y) * width + usize::from(block.x));
        load(simd, texels, index).store_slice(colors);
    }
}

impl Plane {
    /// The value at each pixel of `block`, kept from 0 to `max` and truncated.
    #[inline(always)]
    fn across<S: Simd>(&self, simd: S, block: Block, max: f32) -> S::u32s {
        let row = self.first + self.per_row * f32::from(block.y);
        let value = (ramp(simd) + f32::from(block.x)) * self.per_column + row;
        S::i32s::truncate_from(value.max(0.0).min(max)).bitcast()
    }
}

impl Axis {
    /// The coordinate at each pixel of `block`, in 256ths of a texel from the texture's edge.
    #[inline(always)]
    fn across<S: Simd>(&self, simd: S, block: Block) -> S::u32s {
        self.plane.across(simd, block, self.max) + (self.base << 8)
    }

    /// What [`across`](Self::across) gives in row `y`, if that is the same in every column.
    #[inline(always)]
    fn in_row(&self, y: u8) -> usize {
        let value = self.plane.first + self.plane.per_row * f32::from(y);
        let value = if value < self.max { value } else { self.max };
        (value as u32 + (self.base << 8)) as usize
    }
}

/// A texture under any affine map.
///
/// The bilinear filter takes the next texel or row without asking whether it is in the region:
/// coordinates stop at the start of the last texel, where the next has no weight.
struct Mapping<'a, S> {
    simd: S,
    texture: &'a Texture,
    u: Axis,
    v: Axis,
}

impl<S: Simd> Mapping<'_, S> {
    #[inline(always)]
    fn read(&self, filter: Filter, blocks: &[Block], mut colors: &mut [u32]) {
        let linear = filter == Filter::Linear;
        if self.u.plane.per_row != 0.0 || self.v.plane.per_column != 0.0 {
            return self.scattered(linear, blocks, colors);
        }
        for column in blocks.chunk_by(|a, b| a.x == b.x) {
            let part;
            (part, colors) = colors.split_at_mut(column.len() * lanes::<S>());
            let u = self.u.across(self.simd, column[0]);
            let (first, last) = (u[0] >> 8, u[lanes::<S>() - 1] >> 8);
            if (first.abs_diff(last) as usize) < lanes::<S>() {
                self.by_rows(linear, u, first.min(last), column, part);
            } else {
                self.scattered(linear, column, part);
            }
        }
    }

    /// Reads a column of blocks that each lie along one row of the texture, at `u`, within one
    /// vector of texels that starts at `left`.
    #[inline(always)]
    fn by_rows(&self, linear: bool, u: S::u32s, left: u32, blocks: &[Block], colors: &mut [u32]) {
        let (simd, width) = (self.simd, self.texture.size().x as usize);
        let texels = &self.texture.padded()[left as usize..];
        let order = (u >> 8) - left;
        let outputs = blocks.iter().zip(colors.chunks_exact_mut(lanes::<S>()));
        if !linear {
            for (block, colors) in outputs {
                let row = load(simd, texels, (self.v.in_row(block.y) >> 8) * width);
                permute(simd, row, order).store_slice(colors);
            }
            return;
        }
        let weight = Wide::<S>::level(u & 255);
        // Under magnification, many blocks in turn lie between the same two rows.
        let (mut between, mut upper, mut lower) = (None, weight, weight);
        for (block, colors) in outputs {
            let v = self.v.in_row(block.y);
            let rows = (v >> 8, v.div_ceil(256));
            if between != Some(rows) {
                between = Some(rows);
                upper = filter_row(simd, texels, rows.0 * width, order, weight);
                lower = filter_row(simd, texels, rows.1 * width, order, weight);
            }
            let weight = Wide::level(S::u32s::splat(simd, v as u32 & 255));
            upper.lerp(lower, weight).narrow().store_slice(colors);
        }
    }

    /// Reads blocks whose texels may be anywhere.
    #[inline(always)]
    fn scattered(&self, linear: bool, blocks: &[Block], colors: &mut [u32]) {
        let (simd, texels, width) = (self.simd, self.texture.padded(), self.texture.size().x);
        let outputs = blocks.iter().zip(colors.chunks_exact_mut(lanes::<S>()));
        if !linear {
            for (&block, colors) in outputs {
                let (u, v) = (self.u.across(simd, block), self.v.across(simd, block));
                gather(simd, texels, (v >> 8) * width + (u >> 8)).store_slice(colors);
            }
            return;
        }
        for (&block, colors) in outputs {
            let (u, v) = (self.u.across(simd, block), self.v.across(simd, block));
            let index = (v >> 8) * width + (u >> 8);
            let weight = Wide::<S>::level(u & 255);
            let (left, right) = gather_pairs(simd, texels, index);
            let upper = Wide::new(left).lerp(Wide::new(right), weight);
            let (left, right) = gather_pairs(simd, texels, index + width);
            let lower = Wide::new(left).lerp(Wide::new(right), weight);
            upper.lerp(lower, Wide::level(v & 255)).narrow().store_slice(colors);
        }
    }
}

/// The texels from `at` in `order`, each `weight` of the way to the next.
#[inline(always)]
fn filter_row<S: Simd>(
    simd: S,
    texels: &[u32],
    at: usize,
    order: S::u32s,
    weight: Wide<S>,
) -> Wide<S> {
    let left = permute(simd, load(simd, texels, at), order);
    let right = permute(simd, load(simd, texels, at + 1), order);
    Wide::new(left).lerp(Wide::new(right), weight)
}
