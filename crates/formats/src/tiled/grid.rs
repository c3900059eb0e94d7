//! A sparse grid of tiles, stored in chunks.

use footlight_describe::Describe;
use footlight_describe::Internal;
use footlight_describe::{is_brief, weigh::block};
use glam::IVec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// One cell: which tile is in it, and how it is flipped.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug, Describe)]
#[describe(value)]
pub struct Tile(u32);

impl Tile {
    /// An empty cell.
    pub const EMPTY: Self = Self(0);

    /// A tile from Tiled's global id, whose top bits are its flips.
    pub const fn new(gid: u32) -> Self {
        Self(gid)
    }

    /// The global id without the flips: its tileset's `first_gid` plus its index there.
    pub const fn id(self) -> u32 {
        self.0 & 0x0fff_ffff
    }

    /// The tile of another [`id`](Self::id), with these flips.
    #[must_use]
    pub const fn with_id(self, id: u32) -> Self {
        Self(self.0 ^ self.id() | Self(id).id())
    }

    /// Whether the cell has no tile.
    pub const fn is_empty(self) -> bool {
        self.id() == 0
    }

    /// This tile with these flips, in place of its own.
    #[must_use]
    pub const fn flipped(self, x: bool, y: bool, diagonal: bool) -> Self {
        Self(self.id() | (x as u32) << 31 | (y as u32) << 30 | (diagonal as u32) << 29)
    }

    /// On a hexagonal map, how many sixths of a turn it is turned clockwise, after it is mirrored.
    /// This takes the place of the diagonal flip.
    pub const fn sixths(self) -> u32 {
        (self.0 >> 29 & 1) + (self.0 >> 28 & 1) * 2
    }

    /// Whether its x and y are swapped. This comes before the other flips.
    pub const fn flip_diagonal(self) -> bool {
        self.0 & 1 << 29 != 0
    }

    /// Whether it is mirrored left to right.
    pub const fn flip_x(self) -> bool {
        self.0 & 1 << 31 != 0
    }

    /// Whether it is mirrored top to bottom.
    pub const fn flip_y(self) -> bool {
        self.0 & 1 << 30 != 0
    }
}

/// The order in which cells are drawn, which matters when tiles overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Describe)]
pub struct RenderOrder {
    /// Each row goes from right to left.
    pub leftwards: bool,
    /// The rows go from the bottom up.
    pub upwards: bool,
}

const SIDE: i32 = 16;
type Chunk = [[Tile; SIDE as usize]; SIDE as usize];

const EMPTY: &Chunk = &[[Tile::EMPTY; SIDE as usize]; SIDE as usize];

type Row = BTreeMap<i32, Arc<Chunk>>;

/// Tiles by column and row, which may be negative. Clones share the chunks that neither changes.
#[derive(Clone, Default, PartialEq)]
pub struct TileGrid {
    /// By row, then by column.
    rows: Arc<BTreeMap<i32, Arc<Row>>>,
    /// A sum over the cells, so that `Debug` tells grids apart without printing them.
    digest: u64,
}

impl TileGrid {
    /// The tile at `cell`.
    #[inline]
    pub fn get(&self, cell: IVec2) -> Tile {
        let (_, (x, y)) = split(cell);
        self.chunk_at(cell)[y][x]
    }

    #[inline]
    fn chunk_at(&self, cell: IVec2) -> &Chunk {
        let (chunk, _) = split(cell);
        self.rows.get(&chunk.y).and_then(|row| row.get(&chunk.x)).map_or(EMPTY, |chunk| chunk)
    }

    /// Puts `tile` at `cell`.
    pub fn set(&mut self, cell: IVec2, tile: Tile) {
        self.set_row(cell, &[tile]);
    }

    /// Puts `tiles` at `start` and the cells to its right.
    pub fn set_row(&mut self, mut start: IVec2, mut tiles: &[Tile]) {
        let rows = Arc::make_mut(&mut self.rows);
        while !tiles.is_empty() {
            let (chunk, (x, y)) = split(start);
            let part;
            (part, tiles) = tiles.split_at(tiles.len().min(SIDE as usize - x));
            let row = Arc::make_mut(rows.entry(chunk.y).or_default());
            if row.contains_key(&chunk.x) || part.iter().any(|tile| !tile.is_empty()) {
                let cells = &mut Arc::make_mut(row.entry(chunk.x).or_default())[y][x..];
                for (offset, (cell, &tile)) in cells.iter_mut().zip(part).enumerate() {
                    let at = start + IVec2::new(offset as i32, 0);
                    let old = std::mem::replace(cell, tile);
                    self.digest =
                        self.digest.wrapping_sub(digest(at, old)).wrapping_add(digest(at, tile));
                }
            }
            start.x = start.x.wrapping_add(part.len() as i32);
        }
    }

    /// Calls `visit` for each tile from `min` to `max`, both included, at a cost that follows the
    /// chunks in that range.
    pub fn for_each(
        &self,
        min: IVec2,
        max: IVec2,
        order: RenderOrder,
        mut visit: impl FnMut(IVec2, Tile),
    ) {
        if min.cmpgt(max).any() {
            return;
        }
        let (first, last) = (split(min).0, split(max).0);
        let within = |chunk: i32, min: i32, max: i32| {
            min.max(chunk * SIDE)..=max.min(chunk * SIDE + (SIDE - 1))
        };
        for (&chunk_y, row) in either_way(self.rows.range(first.y..=last.y), order.upwards) {
            for y in either_way(within(chunk_y, min.y, max.y), order.upwards) {
                for (&chunk_x, chunk) in either_way(row.range(first.x..=last.x), order.leftwards) {
                    for x in either_way(within(chunk_x, min.x, max.x), order.leftwards) {
                        let tile = chunk[y.rem_euclid(SIDE) as usize][x.rem_euclid(SIDE) as usize];
                        if !tile.is_empty() {
                            visit(IVec2::new(x, y), tile);
                        }
                    }
                }
            }
        }
    }

    /// The first cell of each square of 16 by 16 in which this differs from `other`. What two clones still
    /// share is not looked at.
    pub fn differences(&self, other: &Self) -> Vec<IVec2> {
        let mut corners = Vec::new();
        for (top, rows) in unshared(&self.rows, &other.rows) {
            let [own, other] = rows.map(|row| row.map_or(const { &Row::new() }, |row| row));
            let differ =
                unshared(own, other).filter(|(_, [a, b])| a.unwrap_or(EMPTY) != b.unwrap_or(EMPTY));
            corners.extend(differ.map(|(left, _)| IVec2::new(left, top) * SIDE));
        }
        corners
    }

    /// A hash of every tile and its cell, which costs nothing to read. Equal grids have the same one.
    pub fn fingerprint(&self) -> u64 {
        self.digest
    }

    /// About how many bytes it takes.
    pub fn memory(&self) -> usize {
        self.rows.values().map(|row| row.len() * size_of::<Chunk>()).sum()
    }

    /// The first and last cells of the smallest rectangle of whole chunks that holds every tile.
    pub fn bounds(&self) -> Option<(IVec2, IVec2)> {
        let corners = self
            .rows
            .iter()
            .flat_map(|(&y, row)| row.keys().map(move |&x| IVec2::new(x, y) * SIDE));
        corners
            .map(|corner| (corner, corner + (SIDE - 1)))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }
}

/// A row of tiles, from its first cell to the right.
pub type TileRun = (IVec2, Vec<Tile>);

impl TileGrid {
    /// The runs that make `base` into this.
    #[doc(hidden)]
    pub fn changes_from(&self, _: Internal, base: &Self) -> Vec<TileRun> {
        let mut runs: Vec<TileRun> = Vec::new();
        for row in self.differences(base).chunk_by(|a, b| a.y == b.y) {
            let pairs = Vec::from_iter(
                row.iter().map(|&corner| (corner, [self, base].map(|it| it.chunk_at(corner)))),
            );
            for y in 0..SIDE as usize {
                for (corner, [own, base]) in &pairs {
                    for x in (0..SIDE as usize).filter(|&x| own[y][x] != base[y][x]) {
                        let cell = corner + IVec2::new(x as i32, y as i32);
                        let end = |(start, run): &TileRun| {
                            start.wrapping_add(IVec2::X * run.len() as i32)
                        };
                        match runs.last_mut().filter(|last| end(last) == cell) {
                            Some((_, run)) => run.push(own[y][x]),
                            None => runs.push((cell, vec![own[y][x]])),
                        }
                    }
                }
            }
        }
        runs
    }

    /// This with `runs` set.
    #[doc(hidden)]
    pub fn changed(mut self, _: Internal, runs: &[TileRun]) -> Self {
        runs.iter().for_each(|(start, tiles)| self.set_row(*start, tiles));
        self
    }

    fn weigh(&self) {
        /// About what an entry of a `BTreeMap` takes.
        const ENTRY: usize = 24;
        if block(Arc::as_ptr(&self.rows).addr(), self.rows.len() * ENTRY) {
            let rows =
                self.rows.values().filter(|row| block(Arc::as_ptr(row).addr(), row.len() * ENTRY));
            for chunk in rows.flat_map(|row| row.values()) {
                block(Arc::as_ptr(chunk).addr(), size_of::<Chunk>() + 32);
            }
        }
    }
}

/// As runs, each a cell and the tiles from there to the right.
impl Serialize for TileGrid {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if is_brief() {
            self.weigh();
            return to.serialize_u64(self.digest);
        }
        self.changes_from(Internal, &Self::default()).serialize(to)
    }
}

impl<'de> Deserialize<'de> for TileGrid {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Vec::deserialize(from).map(|runs| Self::default().changed(Internal, &runs))
    }
}

footlight_describe::value!(TileGrid);

impl fmt::Debug for TileGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A type that has no description is weighed as it prints.
        self.weigh();
        write!(f, "tiles#{:08x}", self.digest >> 32)
    }
}

/// In order, each key whose value the two do not share.
fn unshared<'a, T>(
    a: &'a BTreeMap<i32, Arc<T>>,
    b: &'a BTreeMap<i32, Arc<T>>,
) -> impl Iterator<Item = (i32, [Option<&'a T>; 2])> {
    let mut both = [a, b].map(|map| map.iter().peekable());
    let each = std::iter::from_fn(move || {
        let key = both.iter_mut().filter_map(|rest| Some(*rest.peek()?.0)).min()?;
        Some((key, both.each_mut().map(|rest| rest.next_if(|it| *it.0 == key).map(|it| &**it.1))))
    });
    each.filter(|(_, [a, b])| a.map(std::ptr::from_ref) != b.map(std::ptr::from_ref))
}

/// The chunk that holds `cell`, and the cell's place in it.
#[inline]
fn split(cell: IVec2) -> (IVec2, (usize, usize)) {
    let within = cell.rem_euclid(IVec2::splat(SIDE));
    (cell.div_euclid(IVec2::splat(SIDE)), (within.x as usize, within.y as usize))
}

/// 0 for an empty cell, and otherwise a hash.
fn digest(cell: IVec2, tile: Tile) -> u64 {
    let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    let place = u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32);
    let hash = mix(mix(mix(place) ^ u64::from(tile.0)).wrapping_add(0x9e37_79b9_7f4a_7c15));
    if tile.is_empty() { 0 } else { hash ^ hash >> 32 }
}

fn either_way<I: DoubleEndedIterator>(
    mut items: I,
    backwards: bool,
) -> impl Iterator<Item = I::Item> {
    std::iter::from_fn(move || if backwards { items.next_back() } else { items.next() })
}
