//! The geometry of a tile, and the blocks into which sets of its pixels are cut.

use crate::simd::{MAX_LANES, lanes};
use fearless_simd::prelude::*;
use footlight_draw::Region;
use glam::UVec2;
use std::ops::Range;

/// A row of a tile is one `u64` of bits.
pub const TILE_WIDTH: usize = 64;
pub const TILE_HEIGHT: usize = 32;

/// The distance between the rows of a tile. A block can start in any column, so it can hang over.
pub const STRIDE: usize = TILE_WIDTH + MAX_LANES;

/// A rectangle of whole pixels. The right and bottom edges are outside it.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub left: u16,
    pub top: u16,
    pub right: u16,
    pub bottom: u16,
}

impl Area {
    /// The part of this area that is in the tile at `origin`, measured from there.
    #[inline(always)]
    pub fn in_tile(self, origin: UVec2) -> Self {
        let (x, y) = (origin.x as u16, origin.y as u16);
        Self {
            left: self.left.saturating_sub(x),
            top: self.top.saturating_sub(y),
            right: (self.right - x).min(TILE_WIDTH as u16),
            bottom: (self.bottom - y).min(TILE_HEIGHT as u16),
        }
    }

    /// Those of `rows` that are in this area of a tile.
    #[inline(always)]
    pub fn among(self, rows: &Rows) -> Rows {
        let columns = (u64::MAX << self.left) & (u64::MAX >> (TILE_WIDTH as u16 - self.right));
        let (top, height) = (u64::from(self.top), u64::from(self.bottom - self.top));
        let mut rows = *rows;
        for (y, row) in (0_u64..).zip(&mut rows) {
            *row &= if y.wrapping_sub(top) < height { columns } else { 0 };
        }
        rows
    }
}

impl From<Region> for Area {
    fn from(Region { x, y, width, height }: Region) -> Self {
        Self { left: x, top: y, right: x.saturating_add(width), bottom: y.saturating_add(height) }
    }
}

/// A set of a tile's pixels. The lowest bit of a row is its leftmost pixel.
pub type Rows = [u64; TILE_HEIGHT];

/// A value for each pixel of a tile.
#[repr(align(64))]
pub struct Grid<T>(pub [T; STRIDE * TILE_HEIGHT]);

/// Some of the pixels that one vector spans, in one row of a tile. From the lowest, its bits are 16
/// for the lanes that take part, 8 for the row and 8 for the first column.
#[derive(Clone, Copy)]
pub struct Block(u32);

impl Block {
    #[inline(always)]
    pub fn x(self) -> u8 {
        (self.0 >> 24) as u8 % TILE_WIDTH as u8
    }

    #[inline(always)]
    pub fn y(self) -> u8 {
        (self.0 >> 16) as u8 % TILE_HEIGHT as u8
    }

    /// Where the block starts in a [`Grid`].
    #[inline(always)]
    pub fn offset(self) -> usize {
        usize::from(self.y()) * STRIDE + usize::from(self.x())
    }

    /// The lanes that take part.
    #[inline(always)]
    pub fn mask<S: Simd>(self, simd: S) -> S::mask32s {
        S::mask32s::from_bitmask(simd, self.0.into())
    }

    /// `pixels`, with zero in the lanes that take no part.
    #[inline(always)]
    pub fn keep<S: Simd>(self, simd: S, pixels: S::u32s) -> S::u32s {
        self.mask(simd).select(pixels, S::u32s::splat(simd, 0))
    }
}

/// The blocks of one primitive, column by column.
#[derive(Clone, Copy)]
pub struct Run<'a>(&'a [u32]);

impl<'a> Run<'a> {
    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn first(self) -> Block {
        Block(self.0[0])
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Block> {
        self.0.iter().map(|&bits| Block(bits))
    }

    /// The parts of the run, none empty, whose blocks start in the same column.
    #[inline(always)]
    pub fn columns(self) -> impl Iterator<Item = Run<'a>> {
        self.0.chunk_by(|a, b| a >> 24 == b >> 24).map(Run)
    }
}

/// A list of blocks.
#[derive(Default)]
pub struct Blocks {
    /// The list, then room to write into.
    slots: Vec<u32>,
    len: usize,
}

impl Blocks {
    pub fn clear(&mut self) {
        self.truncate(0);
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn run(&self, range: Range<usize>) -> Run<'_> {
        Run(&self.slots[range])
    }

    /// Adds the blocks of `rows`, all of whose pixels are in `area`, column by column.
    #[inline(always)]
    pub fn extend<S: Simd>(&mut self, simd: S, rows: &Rows, area: Area) {
        let room = TILE_HEIGHT * TILE_WIDTH / lanes::<S>();
        if self.slots.len() < self.len + room {
            self.slots.resize(self.len + room, 0);
        }
        let (slots, mut len) = (&mut self.slots[self.len..], 0);
        let mut x = u32::from(area.left);
        while x < area.right.into() {
            len +=
                cut_column(simd, rows, x, area.top.into()..area.bottom.into(), &mut slots[len..]);
            x += lanes::<S>() as u32;
        }
        self.len += len;
    }
}

/// Writes the blocks of `rows` that start in column `x` to `slots`, and returns their number. All
/// are in the rows `used`. Which are empty cannot be predicted, so nothing branches on that.
#[inline(always)]
fn cut_column<S: Simd>(
    simd: S,
    rows: &Rows,
    x: u32,
    used: Range<usize>,
    slots: &mut [u32],
) -> usize {
    let (mask, mut len) = ((1 << lanes::<S>()) - 1, 0);
    // Narrow vectors have no quick way to compress.
    if lanes::<S>() < 8 {
        for (y, row) in (used.start as u32..).zip(&rows[used]) {
            let bits = (row >> x) as u32 & mask;
            slots[len] = bits | (y << 16) | (x << 24);
            len += usize::from(bits != 0);
        }
        return len;
    }
    let mut place = S::u32s::from_fn(simd, |y| (y as u32) << 16) | (x << 24);
    for rows in rows.chunks_exact(lanes::<S>()) {
        let (upper, lower) = rows.split_at(S::u64s::LEN);
        let (upper, lower) = (S::u64s::from_slice(simd, upper), S::u64s::from_slice(simd, lower));
        let bits = (upper >> x).narrow(lower >> x) & mask;
        let some = bits.simd_ne(0);
        (bits | place).compress(some).store_slice(&mut slots[len..len + lanes::<S>()]);
        len += some.to_bitmask().count_ones() as usize;
        place += (lanes::<S>() as u32) << 16;
    }
    len
}

/// Whether there is no pixel in `rows`.
#[inline(always)]
pub fn is_empty(rows: &Rows) -> bool {
    rows.iter().fold(0, |any, row| any | row) == 0
}

/// How many blocks `rows` would be cut into from column `left`, at the widest SIMD level.
#[inline(always)]
pub fn count_widest<S: Simd>(simd: S, rows: &Rows, left: u16) -> usize {
    let mut counts = S::u16s::splat(simd, 0);
    for rows in rows.chunks_exact(S::u64s::LEN) {
        let blocks: S::u16s = (S::u64s::from_slice(simd, rows) >> u32::from(left)).bitcast();
        counts += blocks.min(1);
    }
    counts.reduce_sum().into()
}
