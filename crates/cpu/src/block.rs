//! The geometry of a tile, and the blocks into which sets of its pixels are cut.

use crate::shape::Area;
use crate::simd::{MAX_LANES, lanes};
use fearless_simd::prelude::*;

/// A row of a tile is one `u64` of bits.
pub const TILE_WIDTH: usize = 64;
pub const TILE_HEIGHT: usize = 32;

/// The distance between the rows of a tile. A block can start in any column, so it can hang over.
pub const STRIDE: usize = TILE_WIDTH + MAX_LANES;

/// A set of a tile's pixels. The lowest bit of a row is its leftmost pixel.
pub type Rows = [u64; TILE_HEIGHT];

/// A value for each pixel of a tile.
#[repr(align(64))]
pub struct Grid<T>(pub [T; STRIDE * TILE_HEIGHT]);

/// Some of the pixels that one vector spans, in one row of a tile.
#[derive(Clone, Copy, Default)]
#[repr(C, align(4))]
pub struct Block {
    /// The lanes that take part.
    pub lanes: u16,
    pub y: u8,
    pub x: u8,
}

impl Block {
    /// Where the block starts in a [`Grid`].
    #[inline(always)]
    pub fn offset(self) -> usize {
        usize::from(self.y) * STRIDE + usize::from(self.x)
    }

    /// `pixels`, with zero in the lanes that take no part.
    #[inline(always)]
    pub fn keep<S: Simd>(self, simd: S, pixels: S::u32s) -> S::u32s {
        S::mask32s::from_bitmask(simd, self.lanes.into()).select(pixels, S::u32s::splat(simd, 0))
    }
}

/// A list of blocks.
#[derive(Default)]
pub struct Blocks {
    /// The list, then room to write into.
    slots: Vec<Block>,
    len: usize,
}

impl Blocks {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[Block] {
        &self.slots[..self.len]
    }

    /// Adds the blocks of `rows`, all of whose pixels are in `area`, column by column.
    #[inline(always)]
    pub fn extend<S: Simd>(&mut self, rows: &Rows, area: Area) {
        let room = self.len + TILE_HEIGHT * TILE_WIDTH / lanes::<S>();
        if self.slots.len() < room {
            self.slots.resize(room, Block::default());
        }
        let mut len = self.len;
        for x in (area.left..area.right).step_by(lanes::<S>()) {
            for y in area.top..area.bottom {
                let lanes = (rows[usize::from(y)] >> x) as u16 & (u16::MAX >> (16 - lanes::<S>()));
                // Whether a block is empty cannot be predicted, so each is written, and the empty
                // ones are written over.
                self.slots[len] = Block { lanes, y: y as u8, x: x as u8 };
                len += usize::from(lanes != 0);
            }
        }
        self.len = len;
    }
}
