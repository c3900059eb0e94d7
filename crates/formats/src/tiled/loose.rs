//! The tiles that a grid cannot hold: LDtk stacks them, fades them and moves them off their cells.

use super::{Tile, TileGrid};
use footlight_draw::Rect;
use glam::{IVec2, Vec2};

/// How many tiles are culled together.
const RUN: usize = 32;

/// One tile, as LDtk places it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LooseTile {
    /// The tile.
    pub tile: Tile,
    /// The cell that it belongs to.
    pub cell: IVec2,
    /// The top left corner of the cell-sized box that it is drawn for.
    pub corner: Vec2,
    /// From 0 to 1.
    pub opacity: f32,
}

/// The tiles of a layer that overlap others, are faded or are off the grid, in drawing order.
///
/// The layer's grid has the top one of each cell. Once that cell is changed, they no longer show.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LooseTiles {
    tiles: Vec<LooseTile>,
    /// Around the corners of each run of tiles, and of each run of those runs.
    runs: [Vec<Rect>; 2],
    tops: TileGrid,
}

impl LooseTiles {
    /// The grid of `all`, and those that it cannot show. `oversized` tiles are larger than a cell.
    pub(crate) fn sort_out(
        mut all: Vec<LooseTile>,
        cell_size: f32,
        oversized: bool,
    ) -> (TileGrid, Self) {
        let (mut grid, mut tops) = (TileGrid::default(), TileGrid::default());
        let is_plain = |it: &LooseTile| {
            !oversized && it.opacity == 1.0 && it.corner == it.cell.as_vec2() * cell_size
        };
        // A cell is listed twice if what is in it needs an order.
        let mut touched = Vec::with_capacity(all.len());
        for it in &all {
            grid.set(it.cell, it.tile);
            touched.push(it.cell.to_array());
            if !is_plain(it) {
                let place = it.corner / cell_size;
                let (min, max) = (place.floor().as_ivec2(), place.ceil().as_ivec2());
                for cell in [it.cell, min, max, min.with_x(max.x), min.with_y(max.y)] {
                    touched.extend([cell.to_array(); 2]);
                }
            }
        }
        touched.sort_unstable();
        let shared = touched.chunk_by(|a, b| a == b).filter(|run| run.len() > 1);
        let shared = Vec::from_iter(shared.map(|run| run[0]));
        all.retain(|it| shared.binary_search(&it.cell.to_array()).is_ok());
        all.shrink_to_fit();
        all.iter().for_each(|it| tops.set(it.cell, it.tile));

        let around = |rects: &[Rect]| {
            let runs = rects.chunks(RUN);
            Vec::from_iter(runs.filter_map(|run| run.iter().copied().reduce(Rect::union)))
        };
        let corners = Vec::from_iter(all.iter().map(|it| Rect { min: it.corner, max: it.corner }));
        let short = around(&corners);
        let long = around(&short);
        (grid, Self { tiles: all, runs: [short, long], tops })
    }

    /// All of them.
    pub fn all(&self) -> &[LooseTile] {
        &self.tiles
    }

    /// Whether these are drawn in place of the grid's `tile` at `cell`.
    #[inline]
    pub fn stand_for(&self, cell: IVec2, tile: Tile) -> bool {
        !self.tiles.is_empty() && self.tops.get(cell) == tile
    }

    /// Calls `visit`, in order, for those whose corner is in `area` and whose cell `grid` has kept.
    pub fn for_each(&self, area: Rect, grid: &TileGrid, mut visit: impl FnMut(&LooseTile)) {
        let seen = |run: Rect| run.max.cmpge(area.min).all() && run.min.cmple(area.max).all();
        let [short, long] = &self.runs;
        let long_runs = long.iter().zip(short.chunks(RUN).zip(self.tiles.chunks(RUN * RUN)));
        for (_, (short, tiles)) in long_runs.filter(|(run, _)| seen(**run)) {
            for (_, tiles) in short.iter().zip(tiles.chunks(RUN)).filter(|(run, _)| seen(**run)) {
                let kept = |it: &&LooseTile| self.stand_for(it.cell, grid.get(it.cell));
                tiles
                    .iter()
                    .filter(|it| area.contains(it.corner))
                    .filter(kept)
                    .for_each(&mut visit);
            }
        }
    }
}
