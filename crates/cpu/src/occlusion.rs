//! Which pixels of a tile can still be seen, as primitives are met from front to back.

use crate::block::{Grid, Rows, Run, STRIDE, TILE_HEIGHT, TILE_WIDTH};
use crate::simd::lanes;
use fearless_simd::prelude::*;
use glam::UVec2;

/// The least alpha that counts towards hiding a pixel. Each eight-bit blend keeps up to one level
/// of a difference behind it, so under layers of alpha `a` up to `255 / a` levels never fade.
pub const HIDING_ALPHA: u8 = 64;

/// A pixel closes when less than this share of what is behind would reach the eye.
const CLOSED: f32 = 1.0 / 256.0;

pub struct Occlusion {
    open: Rows,
    /// How much each pixel lets through.
    transmittance: Grid<f32>,
}

impl Default for Occlusion {
    fn default() -> Self {
        Self { open: [0; TILE_HEIGHT], transmittance: Grid([1.0; STRIDE * TILE_HEIGHT]) }
    }
}

impl Occlusion {
    /// Opens all the pixels of a tile of `size`.
    #[inline(always)]
    pub fn reset(&mut self, size: UVec2) {
        self.open = [0; TILE_HEIGHT];
        self.open[..size.y as usize].fill(u64::MAX >> (TILE_WIDTH as u32 - size.x));
        self.transmittance.0.fill(1.0);
    }

    pub fn open(&self) -> &Rows {
        &self.open
    }

    /// Takes in `blocks` that have `colors`, and closes the pixels that are now hidden.
    #[inline(always)]
    pub fn cover<S: Simd>(&mut self, simd: S, blocks: Run, colors: &[u32]) {
        for (block, colors) in blocks.iter().zip(colors.chunks_exact(lanes::<S>())) {
            let alpha: S::i32s =
                (block.keep(simd, S::u32s::from_slice(simd, colors)) >> 24).bitcast();
            let alpha = alpha & alpha.simd_gt(i32::from(HIDING_ALPHA) - 1).to_vector();
            // An alpha of zero gives exactly 1.
            let passed = S::f32s::float_from(alpha ^ 255) * (1.0 / 255.0);
            let slot = &mut self.transmittance.0[block.offset()..][..lanes::<S>()];
            let after = S::f32s::from_slice(simd, slot) * passed;
            after.store_slice(slot);
            self.open[usize::from(block.y())] &= !(after.simd_lt(CLOSED).to_bitmask() << block.x());
        }
    }
}
