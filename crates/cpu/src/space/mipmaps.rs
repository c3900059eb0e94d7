//! Images with their smaller copies, and how they are read.

use super::vector::{Triple, decode, gather, splat, within};
use crate::blend::{ALPHA, Wide, pack, unpack};
use crate::texture::Texture;
use fearless_simd::prelude::*;
use footlight_draw::space::{Sampler, Wrap};
use footlight_draw::{Color, Filter, Image};
use glam::{UVec2, Vec4};
use std::sync::LazyLock;

/// Premultiplied `0xAARRGGBB` texels at each level of detail.
#[derive(Default)]
pub struct Mipmaps {
    pub size: UVec2,
    texels: Vec<u32>,
    /// Where each level starts.
    starts: [u32; 16],
    last_level: i32,
    opaque: bool,
    /// Whether it still shows its render target.
    pub fresh: bool,
}

impl Mipmaps {
    /// Takes the texels of `image`. Those of a render target are in `drawn`, if anything has been.
    pub fn fill(&mut self, image: &Image, drawn: Option<&Texture>) {
        self.size = image.size();
        self.texels.clear();
        match (image.texels(), drawn) {
            (None, None) => {
                self.size = UVec2::ONE;
                self.texels.push(0);
            }
            (source, _) => {
                self.texels.reserve(self.size.element_product() as usize / 3 * 4 + 16);
                self.texels.extend(source.unwrap_or_default().iter().map(|&texel| pack(texel)));
                self.texels
                    .extend(drawn.filter(|_| source.is_none()).map_or(&[][..], Texture::pixels));
            }
        }
        self.opaque = self.texels.iter().fold(ALPHA, |all, texel| all & texel) == ALPHA;
        (self.last_level, self.fresh) = (0, true);
        let mut size = self.size;
        while size != UVec2::ONE {
            let (start, half) = (self.starts[self.last_level as usize], (size / 2).max(UVec2::ONE));
            self.last_level += 1;
            self.starts[self.last_level as usize] = self.texels.len() as u32;
            self.halve(start as usize, size, half);
            size = half;
        }
    }

    /// Adds the level after the one at `start`. It averages light, so that a pattern is as bright from
    /// afar as it is near by.
    fn halve(&mut self, start: usize, size: UVec2, half: UVec2) {
        const STEPS: f32 = 16_383.0;
        static LEVELS: LazyLock<Vec<u8>> = LazyLock::new(|| {
            (0..=STEPS as u32).map(|step| Color::from_linear([step as f32 / STEPS; 4]).r).collect()
        });
        let levels = &*LEVELS;
        let lights: [f32; 256] =
            std::array::from_fn(|level| Color::rgb(level as u8, 0, 0).to_linear()[0]);
        let light = |level: u8| lights[usize::from(level)];
        let span = |at: u32, from: u32, to: u32| at * from / to..(at + 1) * from / to;
        for y in 0..half.y {
            let rows = span(y, size.y, half.y);
            for x in 0..half.x {
                let (columns, mut sum) = (span(x, size.x, half.x), Vec4::ZERO);
                for row in rows.clone() {
                    let row = &self.texels[start + (row * size.x) as usize..];
                    for &texel in &row[columns.start as usize..columns.end as usize] {
                        let Color { r, g, b, a } = Color::from_premultiplied(unpack(texel));
                        sum += Vec4::new(light(r), light(g), light(b), 1.0) * f32::from(a);
                    }
                }
                let steps = sum * (STEPS / sum.w.max(1.0)) + 0.5;
                let level = |step: f32| levels[(step as usize).min(levels.len() - 1)];
                let alpha = (sum.w / (rows.len() * columns.len()) as f32 + 0.5) as u8;
                let color = Color::rgba(level(steps.x), level(steps.y), level(steps.z), alpha);
                self.texels.push(pack(color.premultiplied()));
            }
        }
    }

    /// The texels at `uv`, for pixels whose widths in texels are the square roots of `spread`.
    #[inline(always)]
    pub fn sample<S: Simd>(
        &self,
        simd: S,
        sampler: &Sampler,
        [u, v]: [S::f32s; 2],
        spread: S::f32s,
    ) -> S::u32s {
        let uv = [fold(simd, u, sampler.wrap[0]), fold(simd, v, sampler.wrap[1])];
        // The bits of a float are nearly its logarithm. This is the level, in 256ths.
        let bits: S::i32s = within(simd, spread, 1.0, 1e18).to_bits().bitcast();
        let detail = (bits - 1.0_f32.to_bits() as i32) >> 16;
        let hard = |filter| -i32::from(filter == Filter::Nearest);
        let (shrunk, grown) = (hard(sampler.minify), hard(sampler.magnify));
        let nearest =
            detail.simd_gt(0).select(S::i32s::splat(simd, shrunk), S::i32s::splat(simd, grown));
        let nearest = S::mask32s::from_vector(nearest);
        let detail = match sampler.mipmaps {
            None => S::i32s::splat(simd, 0),
            Some(Filter::Nearest) => (detail + 128) & !255,
            Some(_) => detail,
        };
        let detail = detail.min(self.last_level << 8);
        let (level, between) = (detail >> 8, detail & 255);
        let mut texels = self.bilinear(simd, sampler, uv, level, nearest);
        if between.simd_gt(0).any_true() {
            let next = self.bilinear(simd, sampler, uv, (level + 1).min(self.last_level), nearest);
            texels = texels.lerp(next, Wide::level(between.bitcast()));
        }
        texels.narrow()
    }

    /// The linear colour and straight alpha of `texels`, which were [sampled](Self::sample).
    #[inline(always)]
    pub fn light<S: Simd>(&self, simd: S, texels: S::u32s) -> (Triple<S>, S::f32s) {
        let color = Triple::<S>(byte::<S>(texels, 16), byte::<S>(texels, 8), byte::<S>(texels, 0));
        let (Triple(r, g, b), alpha) = if self.opaque {
            (color.times(splat(simd, 1.0 / 255.0)), splat(simd, 1.0))
        } else {
            let alpha = byte::<S>(texels, 24);
            (color.times(alpha.max(1.0).recip()).within(simd, 0.0, 1.0), alpha / 255.0)
        };
        (Triple(decode(simd, r), decode(simd, g), decode(simd, b)), alpha)
    }

    #[inline(always)]
    fn bilinear<S: Simd>(
        &self,
        simd: S,
        sampler: &Sampler,
        [u, v]: [S::f32s; 2],
        level: S::i32s,
        nearest: S::mask32s,
    ) -> Wide<S> {
        let width = (S::i32s::splat(simd, self.size.x as i32) >> level).max(1);
        let height = (S::i32s::splat(simd, self.size.y as i32) >> level).max(1);
        let (left, right, across) = neighbours(simd, u, width, sampler.wrap[0], nearest);
        let (top, bottom, down) = neighbours(simd, v, height, sampler.wrap[1], nearest);
        let start: S::i32s = if level.simd_eq(level[0]).all_true() {
            S::u32s::splat(simd, self.starts[level[0] as usize]).bitcast()
        } else {
            gather(simd, &self.starts, level).bitcast()
        };
        let (top, bottom) = (start + top * width, start + bottom * width);
        let upper = Wide::<S>::new(gather(simd, &self.texels, top + left))
            .lerp(Wide::new(gather(simd, &self.texels, top + right)), across);
        let lower = Wide::<S>::new(gather(simd, &self.texels, bottom + left))
            .lerp(Wide::new(gather(simd, &self.texels, bottom + right)), across);
        upper.lerp(lower, down)
    }
}

/// The byte of `texels` that starts at bit `shift`.
#[inline(always)]
pub fn byte<S: Simd>(texels: S::u32s, shift: u32) -> S::f32s {
    let value: S::i32s = ((texels >> shift) & 255).bitcast();
    S::f32s::float_from(value)
}

/// The coordinate from 0 to 1 that shows the same as `value`.
#[inline(always)]
fn fold<S: Simd>(simd: S, value: S::f32s, wrap: Wrap) -> S::f32s {
    let folded = match wrap {
        Wrap::Repeat => value - value.floor(),
        Wrap::Mirror => (value - (value * 0.5 + 0.5).floor() * 2.0).abs(),
        _ => value,
    };
    within(simd, folded, 0.0, 1.0)
}

/// The texels on either side of a folded coordinate, among `len`, and the weight of the second.
#[inline(always)]
fn neighbours<S: Simd>(
    simd: S,
    value: S::f32s,
    len: S::i32s,
    wrap: Wrap,
    nearest: S::mask32s,
) -> (S::i32s, S::i32s, Wide<S>) {
    let fixed = S::i32s::truncate_from(value * S::f32s::float_from(len << 8) + 128.5);
    let weight = nearest.select((fixed & 128) << 1, fixed & 255);
    let (after, first, last) = (fixed >> 8, S::i32s::splat(simd, 0), len - 1);
    let (under, over) = if wrap == Wrap::Repeat { (last, first) } else { (first, last) };
    let before = after.simd_eq(0).select(under, after - 1);
    (before, after.simd_gt(last).select(over, after), Wide::level(weight.bitcast()))
}
