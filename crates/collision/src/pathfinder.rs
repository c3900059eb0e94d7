//! A* through a grid, in whole numbers, so that every machine finds the same path.

use footlight_describe::Describe;
use glam::IVec2;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;

/// The length of a step along a row or column, and of a diagonal one.
const STRAIGHT: u64 = 70;
const DIAGONAL: u64 = 99;
const DEFAULT_LIMIT: u32 = 10_000;

/// The straight ones come first.
const STEPS: [[i32; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// Finds the cheapest way between two cells of a grid.
///
/// ```
/// # use footlight_collision::Pathfinder;
/// # use glam::ivec2;
/// let cost = |cell| (cell != ivec2(1, 0)).then_some(1);
/// let path = Pathfinder::four_ways().find(ivec2(0, 0), ivec2(2, 0), cost).unwrap();
/// assert_eq!(path.len(), 4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Describe)]
#[must_use]
pub struct Pathfinder {
    ways: usize,
    limit: u32,
}

/// Why no path was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoRoute {
    /// There is none.
    Blocked,
    /// The search reached its [limit](Pathfinder::limit).
    TooFar,
}

impl Pathfinder {
    /// Steps along rows and columns.
    pub const fn four_ways() -> Self {
        Self { ways: 4, limit: DEFAULT_LIMIT }
    }

    /// Also steps diagonally, where both cells beside the step are open.
    pub const fn eight_ways() -> Self {
        Self { ways: 8, limit: DEFAULT_LIMIT }
    }

    /// Gives up after searching from `cells` cells. The default is 10,000.
    pub const fn limit(self, cells: u32) -> Self {
        Self { limit: cells, ..self }
    }

    /// The cells to step on, without `from` and with `to`.
    ///
    /// `cost` is that of stepping on to a cell, from 1 for plain ground, or `None` for a wall. A
    /// diagonal step costs √2 times as much.
    pub fn find(
        &self,
        from: IVec2,
        to: IVec2,
        mut cost: impl FnMut(IVec2) -> Option<u32>,
    ) -> Result<Vec<IVec2>, NoRoute> {
        if from != to && cost(to).is_none() {
            return Err(NoRoute::Blocked);
        }
        // For each cell that was reached, the least that it cost and the cell before. Never iterated.
        let mut best = FxHashMap::default();
        best.insert(from, (0, from));
        // Ties go to the cell that is nearer the goal, which keeps a search of open ground narrow.
        let rank = |spent: u64, cell: IVec2| {
            let left = self.estimate(cell, to);
            Reverse((spent.saturating_add(left), left, cell.to_array(), spent))
        };
        let (mut open, mut searched) = (BinaryHeap::from([rank(0, from)]), 0);
        while let Some(Reverse((_, _, cell, spent))) = open.pop() {
            let cell = IVec2::from(cell);
            if cell == to {
                let back = std::iter::successors(Some(to), |cell| Some(best[cell].1));
                let mut path: Vec<_> = back.take_while(|&cell| cell != from).collect();
                path.reverse();
                return Ok(path);
            }
            if best[&cell].0 < spent {
                continue;
            }
            if searched == self.limit {
                return Err(NoRoute::TooFar);
            }
            searched += 1;
            let mut is_open = [false; 8];
            for (way, &step) in STEPS[..self.ways].iter().enumerate() {
                if way >= 4 && !(is_open[way - 4] && is_open[(way - 3) % 4]) {
                    continue;
                }
                let Some(next) = cell.checked_add(step.into()) else { continue };
                let Some(price) = cost(next) else { continue };
                is_open[way] = true;
                let length = if way < 4 { STRAIGHT } else { DIAGONAL };
                let spent = spent.saturating_add(length * u64::from(price.max(1)));
                if best.get(&next).is_none_or(|known| spent < known.0) {
                    best.insert(next, (spent, cell));
                    open.push(rank(spent, next));
                }
            }
        }
        Err(NoRoute::Blocked)
    }

    fn estimate(&self, from: IVec2, to: IVec2) -> u64 {
        let (x, y) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        let diagonals = if self.ways == 8 { x.min(y) } else { 0 };
        (x + y - 2 * diagonals) * STRAIGHT + diagonals * DIAGONAL
    }
}

impl fmt::Display for NoRoute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Blocked => "there is no path",
            Self::TooFar => "no path was found within the search's limit",
        })
    }
}

impl std::error::Error for NoRoute {}
