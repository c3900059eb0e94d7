//! Where each cell of a grid is.

use super::RenderOrder;
use footlight_describe::Describe;
use footlight_draw::Rect;
use glam::{Affine2, IVec2, Vec2};

/// How the cells of a tile layer lie, in that layer's pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Describe)]
#[non_exhaustive]
pub struct TileLayout {
    /// The size of the upright box around a cell.
    pub cell_size: Vec2,
    /// The cells' shape and arrangement.
    pub orientation: Orientation,
    /// The order in which orthogonal and oblique cells are drawn. The others go from the top down.
    pub order: RenderOrder,
}

/// The shape and arrangement of a grid's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Describe)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles in rows and columns.
    #[default]
    Orthogonal,
    /// Diamonds, with x running down to the right and y down to the left.
    Isometric {
        /// The x of the top corner of cell (0, 0).
        origin: f32,
    },
    /// Diamonds, with every other row or column shifted by half a cell.
    Staggered {
        /// Columns are shifted, and not rows.
        columns: bool,
        /// The even ones are shifted, and not the odd ones.
        even: bool,
    },
    /// Hexagons, with every other row or column shifted by half a cell.
    Hexagonal {
        /// Columns are shifted, and not rows, so the tops are flat.
        columns: bool,
        /// The even ones are shifted, and not the odd ones.
        even: bool,
        /// The length of the two sides that are upright or flat.
        side: f32,
    },
    /// Parallelograms.
    Oblique {
        /// How far each row is right of the last, and each column below the last.
        skew: Vec2,
    },
}

/// A staggered or hexagonal grid, with x and y swapped if need be so that it is rows that shift.
struct Rows {
    swapped: bool,
    even: bool,
    /// From a cell to the next in its row, and from a row to the next.
    step: Vec2,
    /// The height of a cell's pointed end.
    tip: f32,
}

impl Rows {
    fn turn(&self, point: Vec2) -> Vec2 {
        if self.swapped { Vec2::new(point.y, point.x) } else { point }
    }

    fn shift(&self, row: f32) -> f32 {
        if (row as i32 & 1 == 0) == self.even { self.step.x / 2.0 } else { 0.0 }
    }

    fn cell_at(&self, point: Vec2) -> Vec2 {
        let (point, step) = (self.turn(point), self.step);
        let mut row = (point.y / step.y).floor();
        let column = |row| (point.x - self.shift(row)) / step.x;
        let from_middle = (column(row).rem_euclid(1.0) * 2.0 - 1.0).abs();
        if point.y - row * step.y < self.tip * from_middle {
            row -= 1.0;
        }
        self.turn(Vec2::new(column(row).floor(), row))
    }
}

impl TileLayout {
    /// Cells of `cell_size`, drawn in reading order.
    pub fn new(cell_size: Vec2, orientation: Orientation) -> Self {
        Self { cell_size, orientation, order: RenderOrder::default() }
    }

    /// The upright box of `cell`. A tile's picture stands on its bottom left corner.
    #[inline]
    pub fn cell_rect(&self, cell: IVec2) -> Rect {
        let (cell, size) = (cell.as_vec2(), self.cell_size);
        let (min, size) = match (self.orientation, self.rows()) {
            (_, Some(rows)) => {
                let cell = rows.turn(cell);
                let min = cell * rows.step + Vec2::new(rows.shift(cell.y), 0.0);
                (rows.turn(min), rows.turn(rows.step + Vec2::new(0.0, rows.tip)))
            }
            (Orientation::Orthogonal, _) => (cell * size, size),
            (Orientation::Isometric { .. }, _) => {
                (self.lattice().transform_point2(cell) - Vec2::new(size.x / 2.0, 0.0), size)
            }
            _ => (self.lattice().transform_point2(cell + Vec2::Y) - Vec2::new(0.0, size.y), size),
        };
        Rect { min, max: min + size }
    }

    /// The middle of `cell`.
    pub fn cell_center(&self, cell: IVec2) -> Vec2 {
        match self.orientation {
            Orientation::Oblique { .. } => self.lattice().transform_point2(cell.as_vec2() + 0.5),
            _ => self.cell_rect(cell).center(),
        }
    }

    /// The cell that holds `point`.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        let cell = match (self.orientation, self.rows()) {
            (_, Some(rows)) => rows.cell_at(point),
            (Orientation::Orthogonal, _) => point / self.cell_size,
            _ => self.lattice().inverse().transform_point2(point),
        };
        cell.floor().as_ivec2()
    }

    /// The first and last cells of a block that holds all which `area` touches.
    pub fn cells_in(&self, area: Rect) -> (IVec2, IVec2) {
        let Rect { min, max } = area;
        let corners = [min, max, min.with_x(max.x), min.with_y(max.y)].map(|at| self.cell_at(at));
        let spare = IVec2::splat((self.orientation != Orientation::Orthogonal).into());
        let (first, last) = (corners.into_iter(), corners.into_iter());
        (
            first.fold(IVec2::MAX, IVec2::min).saturating_sub(spare),
            last.fold(IVec2::MIN, IVec2::max).saturating_add(spare),
        )
    }

    /// What the cells from `first` to `last`, both included, cover.
    pub(super) fn area(&self, first: IVec2, last: IVec2) -> Rect {
        if self.rows().is_none() {
            let cells = Rect { min: first.as_vec2(), max: (last + 1).as_vec2() };
            return cells.transformed(self.lattice());
        }
        // Both a shifted and an unshifted cell at each end.
        let ends = [first, (first + 1).min(last), (last - 1).max(first), last];
        let cells = ends.into_iter().flat_map(|a| ends.map(|b| IVec2::new(a.x, b.y)));
        cells.map(|cell| self.cell_rect(cell)).fold(self.cell_rect(first), Rect::union)
    }

    /// From the units in which Tiled stores objects to pixels, if they differ.
    pub(super) fn object_space(&self) -> Option<Affine2> {
        let unit = match self.orientation {
            Orientation::Isometric { .. } => Vec2::splat(self.cell_size.y),
            Orientation::Oblique { .. } => self.cell_size,
            _ => return None,
        };
        let Affine2 { matrix2: axes, translation } = self.lattice();
        Some(Affine2::from_cols(axes.x_axis / unit.x, axes.y_axis / unit.y, translation))
    }

    /// From cells to pixels, for the grids with no shifted rows.
    #[inline]
    fn lattice(&self) -> Affine2 {
        let (size, half) = (self.cell_size, self.cell_size / 2.0);
        match self.orientation {
            Orientation::Isometric { origin } => {
                Affine2::from_cols(half, half.with_x(-half.x), Vec2::new(origin, 0.0))
            }
            Orientation::Oblique { skew } => {
                Affine2::from_cols(size.with_y(skew.y), size.with_x(skew.x), Vec2::ZERO)
            }
            _ => Affine2::from_scale(size),
        }
    }

    #[inline]
    fn rows(&self) -> Option<Rows> {
        let (swapped, even, side) = match self.orientation {
            Orientation::Staggered { columns, even } => (columns, even, 0.0),
            Orientation::Hexagonal { columns, even, side } => (columns, even, side),
            _ => return None,
        };
        let mut rows = Rows { swapped, even, step: Vec2::ZERO, tip: 0.0 };
        // Tiled halves in whole pixels.
        let half = ((rows.turn(self.cell_size) - Vec2::new(0.0, side)) / 2.0).trunc();
        (rows.step, rows.tip) = (Vec2::new(half.x * 2.0, half.y + side).max(Vec2::ONE), half.y);
        Some(rows)
    }
}
