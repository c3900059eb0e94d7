//! Colours blocks with a paint: reads its texels, tints them and greys them.

use crate::blend::{Wide, greyed, tinted};
use crate::block::{Block, Run, TILE_HEIGHT};
use crate::paint::{Axis, Paint, Plane, Source, Tint};
use crate::simd::{lanes, load, permute, ramp};
use crate::texture::Texture;
use fearless_simd::prelude::*;
use footlight_draw::Filter;

/// Writes a vector to `colors` for each of `blocks`. Lanes that take no part get any value.
#[inline(always)]
pub fn shade<S: Simd>(simd: S, paint: &Paint, blocks: Run, colors: &mut [u32]) {
    // This makes one function for each SIMD level, which all callers share.
    simd.vectorize(
        #[inline(always)]
        || shade_inline(simd, paint, blocks, colors),
    );
}

#[inline(always)]
fn shade_inline<S: Simd>(simd: S, paint: &Paint, blocks: Run, colors: &mut [u32]) {
    let colors = &mut colors[..blocks.len() * lanes::<S>()];
    match paint.source {
        Source::Solid(texel) => colors.fill(texel),
        Source::Copy(first) => copy(simd, paint.texture, first, blocks, colors),
        Source::Mapped { u, v } => {
            let linear = paint.style.filter == Filter::Linear;
            Mapping { simd, texture: paint.texture, u, v, linear }.read(blocks, colors);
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
            for (block, colors) in blocks.iter().zip(colors.chunks_exact_mut(lanes::<S>())) {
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
fn copy<S: Simd>(simd: S, texture: &Texture, first: usize, blocks: Run, colors: &mut [u32]) {
    let (texels, width) = (texture.padded(), texture.size().x as usize);
    for (block, colors) in blocks.iter().zip(colors.chunks_exact_mut(lanes::<S>())) {
        let index = first.wrapping_add(usize::from(block.y()) * width + usize::from(block.x()));
        load(simd, texels, index).store_slice(colors);
    }
}

impl Plane {
    /// The value at each pixel of `block`, kept from 0 to `max` and truncated.
    #[inline(always)]
    fn across<S: Simd>(&self, simd: S, block: Block, max: f32) -> S::u32s {
        let row = self.first + self.per_row * f32::from(block.y());
        whole::<S>((ramp(simd) + f32::from(block.x())) * self.per_column + row, max)
    }
}

impl Axis {
    /// The coordinate at each pixel of `block`, in 256ths of a texel from the texture's edge.
    #[inline(always)]
    fn across<S: Simd>(&self, simd: S, block: Block) -> S::u32s {
        self.plane.across(simd, block, self.max) + (self.base << 8)
    }

    /// What [`across`](Self::across) gives in each row, if that is the same in every column.
    #[inline(always)]
    fn down<S: Simd>(&self, simd: S) -> [u32; TILE_HEIGHT] {
        let mut rows = [0; TILE_HEIGHT];
        for (y, rows) in (0_u8..).step_by(lanes::<S>()).zip(rows.chunks_exact_mut(lanes::<S>())) {
            let value = (ramp(simd) + f32::from(y)) * self.plane.per_row + self.plane.first;
            (whole::<S>(value, self.max) + (self.base << 8)).store_slice(rows);
        }
        rows
    }
}

/// `value`, kept from 0 to `max` and truncated.
#[inline(always)]
fn whole<S: Simd>(value: S::f32s, max: f32) -> S::u32s {
    S::i32s::truncate_from(value.max(0.0).min(max)).bitcast()
}

/// A texture under any affine map.
///
/// The bilinear filter takes the next texel and row without asking whether they are in the region:
/// coordinates stop at the start of the last texel, where the next has no weight.
struct Mapping<'a, S> {
    simd: S,
    texture: &'a Texture,
    u: Axis,
    v: Axis,
    linear: bool,
}

impl<S: Simd> Mapping<'_, S> {
    #[inline(always)]
    fn read(&self, blocks: Run, mut colors: &mut [u32]) {
        if self.u.plane.per_row != 0.0 || self.v.plane.per_column != 0.0 {
            return self.scattered(blocks, colors);
        }
        let v = self.v.down(self.simd);
        for column in blocks.columns() {
            let part;
            (part, colors) = colors.split_at_mut(column.len() * lanes::<S>());
            let u = self.u.across(self.simd, column.first());
            let (first, last) = (u[0] >> 8, u[lanes::<S>() - 1] >> 8);
            if (first.abs_diff(last) as usize) < lanes::<S>() {
                self.by_rows(u, &v, first.min(last), column, part);
            } else {
                self.scattered(column, part);
            }
        }
    }

    /// Reads a column of blocks that each lie along one row of the texture, within the vector of
    /// texels that starts at `left`.
    #[inline(always)]
    fn by_rows(
        &self,
        u: S::u32s,
        v: &[u32; TILE_HEIGHT],
        left: u32,
        blocks: Run,
        colors: &mut [u32],
    ) {
        let (simd, width) = (self.simd, self.texture.size().x as usize);
        let texels = &self.texture.padded()[left as usize..];
        let order = (u >> 8) - left;
        let outputs = blocks.iter().zip(colors.chunks_exact_mut(lanes::<S>()));
        if !self.linear {
            for (block, colors) in outputs {
                let row = (v[usize::from(block.y())] >> 8) as usize;
                permute(simd, load(simd, texels, row * width), order).store_slice(colors);
            }
            return;
        }
        let weight = Wide::<S>::level(u & 255);
        // Under magnification, many blocks in turn lie between the same two rows.
        let (mut between, mut upper, mut lower) = (u32::MAX, weight, weight);
        for (block, colors) in outputs {
            let v = v[usize::from(block.y())];
            if between != v >> 8 {
                let at = (v >> 8) as usize * width;
                // On a step of one row down, the lower row becomes the upper.
                upper = if between.checked_add(1) == Some(v >> 8) {
                    lower
                } else {
                    filter_row(simd, texels, at, order, weight)
                };
                lower = filter_row(simd, texels, at + width, order, weight);
                between = v >> 8;
            }
            let weight = Wide::level(S::u32s::splat(simd, v & 255));
            upper.lerp(lower, weight).narrow().store_slice(colors);
        }
    }

    /// Reads blocks whose texels may be anywhere. Their indices go through memory to a scalar loop,
    /// which is quicker than taking vectors apart, and than most processors' gather.
    #[inline(always)]
    fn scattered(&self, blocks: Run, colors: &mut [u32]) {
        let simd = self.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                if self.linear {
                    self.scattered_linear(blocks, colors)
                } else {
                    self.scattered_nearest(blocks, colors)
                }
            },
        );
    }

    #[inline(always)]
    fn scattered_nearest(&self, blocks: Run, colors: &mut [u32]) {
        let (simd, texels, width) = (self.simd, self.texture.padded(), self.texture.size().x);
        for (block, indices) in blocks.iter().zip(colors.chunks_exact_mut(lanes::<S>())) {
            let (u, v) = (self.u.across(simd, block), self.v.across(simd, block));
            ((v >> 8) * width + (u >> 8)).store_slice(indices);
        }
        for colors in colors.chunks_exact_mut(lanes::<S>()) {
            for color in colors {
                *color = texels[*color as usize];
            }
        }
    }

    #[inline(always)]
    fn scattered_linear(&self, blocks: Run, colors: &mut [u32]) {
        const PIXELS: usize = 128;
        let (simd, texels, width) = (self.simd, self.texture.padded(), self.texture.size().x);
        let below = &texels[width as usize..];
        let texels = &texels[..below.len()];
        let (mut weights, mut upper, mut lower) = ([0; PIXELS], [[0; 2]; PIXELS], [[0; 2]; PIXELS]);
        let mut blocks = blocks.iter();
        for colors in colors.chunks_mut(PIXELS) {
            let slots =
                colors.chunks_exact_mut(lanes::<S>()).zip(weights.chunks_exact_mut(lanes::<S>()));
            for ((indices, weights), block) in slots.zip(&mut blocks) {
                let (u, v) = (self.u.across(simd, block), self.v.across(simd, block));
                ((v >> 8) * width + (u >> 8)).store_slice(indices);
                // The weight across is the lowest byte, and the weight down is the highest.
                ((u & 255) | (v << 24)).store_slice(weights);
            }
            let pairs = upper.as_chunks_mut::<4>().0.iter_mut().zip(lower.as_chunks_mut::<4>().0);
            for (indices, (upper, lower)) in colors.as_chunks::<4>().0.iter().zip(pairs) {
                for i in 0..4 {
                    let index = indices[i] as usize;
                    upper[i].copy_from_slice(&texels[index..index + 2]);
                    lower[i].copy_from_slice(&below[index..index + 2]);
                }
            }
            for (block, colors) in colors.chunks_exact_mut(lanes::<S>()).enumerate() {
                let at = block * lanes::<S>();
                let weights = load(simd, &weights, at);
                let upper = filter_pairs(simd, &upper[at..], Wide::level(weights & 255));
                let lower = filter_pairs(simd, &lower[at..], Wide::level(weights & 255));
                upper.lerp(lower, Wide::level(weights >> 24)).narrow().store_slice(colors);
            }
        }
    }
}

/// The first texel of each of `pairs`, `weight` of the way to the second.
#[inline(always)]
fn filter_pairs<S: Simd>(simd: S, pairs: &[[u32; 2]], weight: Wide<S>) -> Wide<S> {
    let texels = pairs.as_flattened();
    let (left, right) = load(simd, texels, 0).deinterleave(load(simd, texels, lanes::<S>()));
    Wide::new(left).lerp(Wide::new(right), weight)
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
