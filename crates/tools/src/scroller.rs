//! A list that shows only the rows that fit, with a scroll bar.

use crate::sketch::{HOVER, Sketch, cut_right};
use footlight_draw::Rect;
use glam::Vec2;

const ROWS_PER_NOTCH: f32 = 3.0;

#[derive(Default)]
pub(crate) struct Scroller {
    /// The first row in view. A touchpad moves it by fractions.
    first: f32,
    total: usize,
    room: usize,
    pub area: Rect,
    /// Where a press drags the thumb.
    pub track: Rect,
}

impl Scroller {
    /// Lays `total` rows out in `area`, and returns the index and place of each that is in view.
    pub fn rows(
        &mut self,
        sketch: &mut Sketch,
        mut area: Rect,
        total: usize,
    ) -> impl Iterator<Item = (usize, Rect)> + use<> {
        let (row, height) = (sketch.row, area.size().y);
        (self.area, self.total, self.room) = (area, total, (height / row) as usize);
        self.scroll(0.0);
        self.track = Rect::default();
        if total > self.room && self.room > 0 {
            self.track = cut_right(&mut area, sketch.pad * 1.5);
            let length = (height * self.room as f32 / total as f32).max(row);
            let top = area.min.y + (height - length) * self.first / self.last();
            let width = (sketch.pad * 0.7).round();
            sketch.plate(Rect::new(self.track.center().x - width / 2.0, top, width, length), HOVER);
        }
        let first = self.first as usize;
        (first..total.min(first + self.room)).map(move |index| {
            let top = area.min.y + (index - first) as f32 * row;
            (index, Rect::new(area.min.x, top, area.size().x, row))
        })
    }

    pub fn wheel(&mut self, notches: Vec2) {
        self.scroll(-notches.y * ROWS_PER_NOTCH);
    }

    pub fn scroll(&mut self, rows: f32) {
        self.first = (self.first + rows).clamp(0.0, self.last());
    }

    pub fn drag(&mut self, pointer: Vec2) {
        let along = (pointer.y - self.area.min.y) / self.area.size().y.max(1.0);
        self.first = (along * self.total as f32 - self.room as f32 / 2.0).clamp(0.0, self.last());
    }

    /// Moves as little as brings the row `index` into a view of `room` rows.
    pub fn reveal(&mut self, index: usize, room: usize) {
        self.first = self.first.max((index + 1).saturating_sub(room) as f32).min(index as f32);
    }

    fn last(&self) -> f32 {
        self.total.saturating_sub(self.room) as f32
    }
}
