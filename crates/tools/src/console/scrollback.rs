//! What the console has printed.

use crate::sketch::{BLUE, Sketch, cut_bottom};
use crate::words::wrap;
use footlight_draw::{Color, Rect};
use std::collections::VecDeque;

pub(super) const MOST_LINES: usize = 2000;
/// The most bytes of one line that are kept.
const LONGEST_LINE: usize = 2000;

#[derive(Default)]
pub(super) struct Scrollback {
    lines: VecDeque<(String, Color)>,
    /// The lines that are below the view.
    below: f32,
    /// The lines that were last in view.
    shown: usize,
}

impl Scrollback {
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|(line, _)| &**line)
    }

    /// Someone who has scrolled back goes on seeing the same lines.
    pub fn add(&mut self, text: &str, color: Color) {
        for line in text.lines() {
            if self.lines.len() == MOST_LINES {
                self.lines.pop_front();
            }
            self.lines
                .push_back((line[..line.floor_char_boundary(LONGEST_LINE)].to_owned(), color));
            self.scroll(f32::from(self.below >= 1.0));
        }
    }

    pub fn scroll(&mut self, lines: f32) {
        self.below = (self.below + lines).clamp(0.0, self.lines.len().saturating_sub(1) as f32);
    }

    pub fn page(&mut self, pages: f32) {
        self.scroll(pages * self.shown.saturating_sub(1).max(1) as f32);
    }

    pub fn go_to_end(&mut self) {
        self.below = 0.0;
    }

    pub fn show(&mut self, sketch: &mut Sketch, mut area: Rect) {
        let (columns, row) = (sketch.columns(area.size().x), sketch.row);
        // Scrolling back stops when the first line is at the top.
        let heights = self.lines.iter().map(|(line, _)| wrap(line, columns).count() as f32 * row);
        let mut room = area.size().y - row;
        let at_top = heights.take_while(|height| {
            room -= height;
            room >= 0.0
        });
        self.below = self.below.min((self.lines.len() - at_top.count()) as f32);
        let below = self.below as usize;
        if below > 0 {
            let note = format!("↓ {below} more");
            sketch.text(cut_bottom(&mut area, row), &note, BLUE);
        }
        self.shown = 0;
        for (line, color) in self.lines.iter().rev().skip(below) {
            for part in Vec::from_iter(wrap(line, columns)).into_iter().rev() {
                if area.size().y < row {
                    return;
                }
                sketch.text(cut_bottom(&mut area, row), part, *color);
            }
            self.shown += 1;
        }
    }
}
