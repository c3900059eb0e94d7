//! How far things are scrolled, and which rows of each list exist.

use super::flex::margins;
use super::{Board, Item};
use crate::widgets::{Kind, Row, Rows};
use crate::{Label, Layout, List};
use footlight_core::Context;
use footlight_describe::Describe;
use footlight_draw::Rect;
use footlight_scene::{Node, NodeId};
use glam::Vec2;

/// Rows or cells of one list that can be in view at once.
const MOST_ROWS: usize = 4096;

/// Distances are doubles, which are exact to the pixel at the end of any list.
#[derive(Clone, Default, Describe)]
#[describe(short = Self::default())]
pub(crate) struct Scrolling {
    /// In units. In a text field, it is how far the text has slid left.
    pub at: f64,
    /// What `at` is gliding to.
    pub goal: f64,
    pub most: f64,
    pub has_bar: bool,
    pub rows_are_stale: bool,
    pub seeks_selected: bool,
    /// Since a text field last changed, for the blinking of its caret.
    pub ticks: u32,
}

impl Scrolling {
    /// Returns whether there was any further to go that way.
    pub fn glide_by(&mut self, distance: f64) -> bool {
        let goal = (self.goal + distance).clamp(0.0, self.most);
        std::mem::replace(&mut self.goal, goal) != goal
    }
}

impl Item {
    pub fn bar_room(&self) -> f32 {
        self.grid.line(0.6 * self.palette.size)
    }

    pub fn scroll_to(&mut self, at: f64) {
        let at = at.clamp(0.0, self.scroll.most);
        (self.scroll.at, self.scroll.goal, self.needs_paint) = (at, at, true);
    }

    /// How far it is scrolled, on the grid.
    pub fn scrolled(&self) -> f64 {
        (self.scroll.at * f64::from(self.grid.0)).round() / f64::from(self.grid.0)
    }

    /// The scrollbar's lane and its thumb, in the item's own space.
    pub fn bar(&self) -> Option<(Rect, Rect)> {
        if self.scroll.most <= 0.0 {
            return None;
        }
        let (axis, mut lane) = (self.axis(), self.inner());
        lane.min[1 - axis] = lane.max[1 - axis];
        lane.max[1 - axis] += self.bar_room();
        let room = lane.size()[axis];
        let length =
            (room * room / (room + self.scroll.most as f32)).max(1.5 * self.palette.size).min(room);
        let (mut thumb, length) = (lane, self.grid.snap(length));
        thumb.min[axis] +=
            self.grid.snap((room - length) * (self.scroll.at / self.scroll.most) as f32);
        thumb.max[axis] = thumb.min[axis] + length;
        thumb.min[1 - axis] = thumb.max[1 - axis] - self.grid.line(0.3 * self.palette.size);
        Some((lane, thumb))
    }

    fn list(&self) -> Option<&List> {
        if let Kind::List(list) = &self.kind { Some(list) } else { None }
    }

    fn cell_gap(&self) -> f32 {
        let usual = if self.list().is_some_and(|list| list.across() > 1) {
            self.palette.spacing / 2.0
        } else {
            0.0
        };
        self.grid
            .snap(self.layout.gap.map_or(usual, |gap| gap.units(self.palette.size, self.size.x)))
            .max(0.0)
    }

    pub fn cell_size(&self) -> Vec2 {
        let Some(list) = self.list() else { return Vec2::ZERO };
        let (room, across) = (self.padded.size(), list.across() as f32);
        let width = (room.x - self.cell_gap() * (across - 1.0)) / across;
        let width = (width * self.grid.0 + 0.01).floor().max(0.0) / self.grid.0;
        Vec2::new(width, self.grid.line(list.row_height.units(self.palette.size, room.y).max(0.01)))
    }

    /// From one row of a list to the next.
    pub fn pitch(&self) -> f64 {
        let steps = ((self.cell_size().y + self.cell_gap()) * self.grid.0).round();
        f64::from(steps.max(1.0)) / f64::from(self.grid.0)
    }

    /// Where the cell `index` is now, from the list's top left corner.
    pub fn cell_corner(&self, index: usize) -> Vec2 {
        let across = self.list().map_or(1, List::across);
        let x = (index % across) as f32 * (self.cell_size().x + self.cell_gap());
        let y = (index / across) as f64 * self.pitch() - self.scrolled();
        self.padded.min + Vec2::new(x, y as f32)
    }

    /// Scrolls no further than it takes to show from `start` to `end` of its contents.
    fn reveal(&mut self, start: f64, end: f64) {
        let room = f64::from(self.padded.size()[self.axis()]);
        let scroll = &mut self.scroll;
        scroll.goal = scroll.goal.max(end - room).min(start).clamp(0.0, scroll.most);
        if self.is_new || (scroll.goal - scroll.at).abs() > 2.0 * room {
            self.scroll_to(self.scroll.goal);
        }
    }
}

impl Board {
    /// Returns whether it has just found that it needs a scrollbar.
    pub(super) fn measure_scrolling(&mut self, index: usize) -> bool {
        let item = &self.items[index];
        let (axis, room) = (item.axis(), item.padded.size());
        let length = match &item.kind {
            Kind::List(list) => list.lines() as f64 * item.pitch() - f64::from(item.cell_gap()),
            Kind::Scroll(_) => {
                let children = self.children(index).map(|child| &self.items[child]);
                let ends = children
                    .map(|child| (child.corner + child.size + margins(child, room).1)[axis]);
                f64::from(ends.fold(0.0, f32::max) - item.padded.min[axis])
            }
            _ => return false,
        };
        let item = &mut self.items[index];
        let most = length - f64::from(room[axis]);
        let scroll = &mut item.scroll;
        scroll.most = if most * f64::from(item.grid.0) > 0.5 { most } else { 0.0 };
        (scroll.at, scroll.goal) = (scroll.at.min(scroll.most), scroll.goal.min(scroll.most));
        scroll.most > 0.0 && !std::mem::replace(&mut scroll.has_bar, true)
    }

    /// Scrolls all that is around the item, so that it shows.
    pub fn reveal(&mut self, index: usize) {
        let item = &self.items[index];
        let (mut child, mut rect) = (index, item.grip());
        rect = Rect { min: rect.min + item.origin(), max: rect.max + item.origin() };
        while let Some(parent) = self.items[child].parent {
            let corner = self.items[child].corner;
            let (first, last) = (parent + 1..index, index + 1..self.items[parent].end);
            let [is_first, is_last] = [first, last]
                .map(|others| !self.items[others].iter().any(|item| item.kind.is_control()));
            let item = &mut self.items[parent];
            rect = Rect { min: rect.min + corner, max: rect.max + corner };
            if matches!(item.kind, Kind::Scroll(_)) {
                // A little of the neighbours shows that there is more, and the ends bring their headings.
                let (axis, peek) = (item.axis(), f64::from(item.palette.size));
                let [start, end] =
                    [rect.min, rect.max].map(|at| f64::from((at - item.padded.min)[axis]));
                if is_first != is_last {
                    item.scroll.goal = if is_first { 0.0 } else { item.scroll.most };
                }
                item.reveal(start - peek, end + peek);
                item.reveal(start, end);
                rect.min[axis] -= item.scroll.goal as f32;
                rect.max[axis] -= item.scroll.goal as f32;
            }
            child = parent;
        }
    }

    /// Gives each list the rows that are in view and no others. Returns whether any came or went.
    pub(super) fn fill_lists(&mut self, cx: &mut Context<'_>) -> bool {
        let mut changed = false;
        for index in 0..self.items.len() {
            let item = &mut self.items[index];
            let Kind::List(list) = &mut item.kind else { continue };
            if list.selected >= list.len.max(1) {
                list.selected = list.len.saturating_sub(1);
                cx.scene
                    .get_mut::<List>(item.node)
                    .into_iter()
                    .for_each(|own| own.selected = list.selected);
            }
            let (list, node, pitch) = (list.clone(), item.node, item.pitch());
            if std::mem::take(&mut item.scroll.seeks_selected) {
                let start = (list.selected / list.across()) as f64 * pitch;
                item.reveal(start, start + f64::from(item.cell_size().y));
            }
            for (_, row) in self.wanted_rows.iter().filter(|wanted| wanted.0 == node) {
                let start = (row / list.across()) as f64 * pitch;
                item.reveal(start, start + f64::from(item.cell_size().y));
                item.scroll_to(item.scroll.goal);
            }
            let top = item.scrolled();
            let lines = [
                (top / pitch + 1e-4).floor(),
                ((top + f64::from(item.padded.size().y)) / pitch - 1e-4).ceil(),
            ];
            let [first, end] =
                lines.map(|line| (line as usize).saturating_mul(list.across()).min(list.len));
            let wanted = first..end.min(first.saturating_add(MOST_ROWS));
            let stale = std::mem::take(&mut item.scroll.rows_are_stale);

            let row_of = |child: NodeId| cx.scene.get::<Row>(child).map(|row| (child, row.0));
            let rows = || cx.scene.children(node).filter_map(row_of);
            if !stale
                && rows().count() == wanted.len()
                && rows().all(|(_, at)| wanted.contains(&at))
            {
                continue;
            }
            let (kept, gone): (Vec<_>, Vec<_>) =
                rows().partition(|(_, at)| !stale && wanted.contains(at));
            gone.iter().for_each(|&(row, _)| _ = cx.scene.despawn(row));
            for at in wanted.filter(|&at| kept.iter().all(|row| row.1 != at)) {
                let row = cx.scene.spawn(Node::new("row").child_of(node), (Row(at),));
                match &list.rows {
                    Rows::Blank => {}
                    Rows::Built(build) => build(cx, row, at),
                    Rows::Words(words) => {
                        let label = Label::new(words.get(at).cloned().unwrap_or_default());
                        cx.scene
                            .spawn(Node::new("").child_of(row), (label, Layout::new().grow(1.0)));
                    }
                }
            }
            cx.run_commands().unwrap_or_else(|error| log::error!("in a list's row: {error}"));
            changed = true;
        }
        changed
    }
}
