//! Boxes and lines against the solid cells of a grid.

use super::{NoRoute, Pathfinder};
use footlight_describe::Describe;
use footlight_draw::Rect;
use glam::{IVec2, Vec2};

/// The most cells that a move crosses. It stops there.
const MOST_CELLS_CROSSED: f32 = 65_536.0;
/// The most cells along the side of a box. A larger box cannot move.
const MOST_CELLS_A_SIDE: f32 = 256.0;
/// Nothing is solid this many cells from the origin, where an `f32` cannot tell cells apart.
const FARTHEST_CELL: f32 = 4_194_304.0;

/// How far ahead a route tries every cell for a short cut.
const CELL_BY_CELL: usize = 64;

/// A grid in which some cells are solid. It is only a view, so make one where it is needed.
///
/// A box that only touches a cell is not in it. A cell that a box starts in does not stop it, so
/// what is put inside a wall can walk out.
///
/// ```
/// # use footlight_collision::Obstacles;
/// # use footlight_draw::Rect;
/// # use glam::{Vec2, vec2};
/// let floor = Obstacles::new(Vec2::splat(16.0), |cell| cell.y >= 2);
/// let slide = floor.slide(Rect::new(0.0, 0.0, 8.0, 8.0), vec2(100.0, 100.0));
/// assert_eq!(slide.step, vec2(100.0, 24.0));
/// assert!(slide.y.is_some());
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Obstacles<F> {
    cell_size: Vec2,
    origin: Vec2,
    solid: F,
}

footlight_core::opaque_debug!(<F> Obstacles<F>);

/// Where a move met a solid cell.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub struct Bump {
    /// The cell.
    pub cell: IVec2,
    /// Points out of the side that was met.
    pub normal: Vec2,
    /// How far the move had got.
    pub step: Vec2,
}

/// What came of [`Obstacles::slide`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Describe)]
#[non_exhaustive]
pub struct Travel {
    /// How far the box can go. Add it to the position.
    pub step: Vec2,
    /// What stopped it going left or right.
    pub x: Option<Bump>,
    /// What stopped it going up or down.
    pub y: Option<Bump>,
}

impl<F: Fn(IVec2) -> bool> Obstacles<F> {
    /// A grid of cells of `cell_size`, which are solid where `solid` says so.
    pub fn new(cell_size: Vec2, solid: F) -> Self {
        Self { cell_size: cell_size.abs(), origin: Vec2::ZERO, solid }
    }

    /// This grid, with the top left corner of cell (0, 0) at `origin`.
    pub fn at(self, origin: Vec2) -> Self {
        Self { origin, ..self }
    }

    /// Whether `area` is in any solid cell.
    pub fn overlaps(&self, area: Rect) -> bool {
        self.in_cells(area).is_some_and(|cells| {
            let (first, last) = cells.covered(Vec2::ZERO);
            (first.y..=last.y).any(|y| (first.x..=last.x).any(|x| (self.solid)(IVec2::new(x, y))))
        })
    }

    /// Whether no solid cell stands between two points. Sight does not pass between two cells that
    /// meet at a corner.
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.is_clear(Rect { min: from, max: from }, to - from)
    }

    /// The first solid cell that `area` meets as it goes straight along `step`. For a ray, give it
    /// no size.
    pub fn cast(&self, area: Rect, step: Vec2) -> Option<Bump> {
        self.sweep(area, self.allowed(area, step))
    }

    /// Moves `area` along `step`, and along any wall that it meets. No step is too long for a wall
    /// to stop.
    pub fn slide(&self, area: Rect, step: Vec2) -> Travel {
        let step = self.allowed(area, step);
        let Some(first) = self.sweep(area, step) else { return Travel { step, x: None, y: None } };
        let rest = (step - first.step) * first.normal.perp().abs();
        let second = self.sweep(moved(area, first.step), rest);
        let second = second.map(|bump| Bump { step: first.step + bump.step, ..bump });
        let step = second
            .map_or(Vec2::select(first.normal.cmpeq(Vec2::ZERO), step, first.step), |bump| {
                bump.step
            });
        let (x, y) =
            if first.normal.x == 0.0 { (second, Some(first)) } else { (Some(first), second) };
        Travel { step, x, y }
    }

    /// The points that the centre of `area` should head for in turn, to get to `goal`. The last is
    /// `goal`, and corners are cut where the box has room.
    ///
    /// A box larger than a cell keeps to the cells that it can be centred on.
    pub fn route(&self, area: Rect, goal: Vec2, finder: Pathfinder) -> Result<Vec<Vec2>, NoRoute> {
        let (start, size) = (area.center(), area.size());
        if self.in_cells(area).and(self.in_cells(Rect::centered(goal, size))).is_none() {
            return Err(NoRoute::Blocked);
        }
        let cell_at = |point: Vec2| ((point - self.origin) / self.cell_size).floor().as_ivec2();
        let middle = |cell: IVec2| self.origin + (cell.as_vec2() + 0.5) * self.cell_size;
        let last = cell_at(goal);
        let cells = finder.find(cell_at(start), last, |cell| {
            let size = if cell == last { Vec2::ZERO } else { size };
            (!self.overlaps(Rect::centered(middle(cell), size))).then_some(1)
        })?;

        let every = [cell_at(start)].into_iter().chain(cells).map(middle).chain([goal]);
        let (every, mut points, mut from) = (Vec::from_iter(every), Vec::new(), start);
        let mut rest = &every[usize::from(every[0] == start)..];
        // The first of the rest can always be reached.
        while let Some(reached) =
            last_in_a_row(rest, |&point| self.is_clear(Rect::centered(from, size), point - from))
        {
            (from, rest) = (rest[reached], &rest[reached + 1..]);
            points.push(from);
        }
        points.push(goal);
        Ok(points)
    }

    fn is_clear(&self, area: Rect, step: Vec2) -> bool {
        self.allowed(area, step) == step && self.sweep(area, step).is_none()
    }

    /// As much of `step` as is within the limits.
    fn allowed(&self, area: Rect, step: Vec2) -> Vec2 {
        let cells = (step / self.cell_size).abs();
        if !cells.is_finite() || self.in_cells(area).is_none() {
            return Vec2::ZERO;
        }
        step * (MOST_CELLS_CROSSED / cells.max_element()).min(1.0)
    }

    fn in_cells(&self, area: Rect) -> Option<Cells> {
        let [a, b] = [area.min, area.max].map(|corner| (corner - self.origin) / self.cell_size);
        let far = a.abs().max(b.abs());
        let sound = (a + b).is_finite()
            && far.max_element() < FARTHEST_CELL
            && (b - a).abs().max_element() <= MOST_CELLS_A_SIDE;
        let slack = (far + (self.origin / self.cell_size).abs()) * (4.0 * f32::EPSILON) + 1e-4;
        sound.then(|| Cells { min: a.min(b), max: a.max(b), slack })
    }

    /// Visits the grid's lines in the order in which the leading sides of the box cross them.
    fn sweep(&self, area: Rect, step: Vec2) -> Option<Bump> {
        let (cells, travel) = (self.in_cells(area)?, step / self.cell_size);
        let forwards = travel.cmpgt(Vec2::ZERO);
        let way = IVec2::select(forwards, IVec2::ONE, IVec2::NEG_ONE);
        let lead = Vec2::select(forwards, cells.max, cells.min);
        let (first, last) = cells.covered(Vec2::ZERO);
        // The last column and row that the box has entered.
        let mut front = IVec2::select(forwards, last, first);
        loop {
            let gap = (front + way.max(IVec2::ZERO)).as_vec2() - lead;
            let times = Vec2::select(travel.cmpeq(Vec2::ZERO), Vec2::INFINITY, gap / travel);
            let (axis, across) = if times.x <= times.y { (0, 1) } else { (1, 0) };
            if times[axis] >= 1.0 {
                return None;
            }
            front[axis] += way[axis];
            let time = times[axis].max(0.0);
            let (first, last) = cells.covered(travel * time);
            let beside = match forwards.test(across) {
                true => first[across].min(front[across])..=front[across],
                false => front[across]..=last[across].max(front[across]),
            };
            for index in beside {
                let mut cell = front;
                cell[across] = index;
                if (self.solid)(cell) {
                    let (mut normal, mut step) = (Vec2::ZERO, step * time);
                    normal[axis] = -way[axis] as f32;
                    // Flush with the cell, even if that is a hair backwards: errors never add up.
                    step[axis] = gap[axis] * self.cell_size[axis];
                    return Some(Bump { cell, normal, step });
                }
            }
        }
    }
}

/// The index of an item that passes `test` while the next does not, or `None` if the end comes first. The first
/// is taken to pass. A test costs more the further on it is, so after a while they are made in ever longer strides.
fn last_in_a_row<T>(items: &[T], test: impl Fn(&T) -> bool) -> Option<usize> {
    let (mut passed, last) = (0, items.len().checked_sub(1)?);
    while passed < last {
        let next = if passed < CELL_BY_CELL { passed + 1 } else { last.min(2 * passed) };
        if !test(&items[next]) {
            return Some(passed + items[passed + 1..next].partition_point(test));
        }
        passed = next;
    }
    None
}

/// A box, measured in cells.
struct Cells {
    min: Vec2,
    max: Vec2,
    /// How far into a cell rounding can put a box that only touches it.
    slack: Vec2,
}

impl Cells {
    /// The first and last cells that it is in after `offset`. What has no width is in one column.
    fn covered(&self, offset: Vec2) -> (IVec2, IVec2) {
        let first = (self.min + offset + self.slack).floor().as_ivec2();
        let last = (self.max + offset - self.slack).floor().as_ivec2();
        (first, last.max(first))
    }
}

fn moved(area: Rect, offset: Vec2) -> Rect {
    Rect { min: area.min + offset, max: area.max + offset }
}
