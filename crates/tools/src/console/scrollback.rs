//! What the console has printed.

use crate::form::{Clicks, Form};
use crate::words::wrap;
use footlight_core::LocalContext;
use footlight_draw::Color;
use footlight_scene::NodeId;
use footlight_text::Align;
use footlight_ui::{List, UseUi};
use std::collections::VecDeque;

pub(super) const MOST_LINES: usize = 2000;
/// The most bytes of one line that are kept.
const LONGEST_LINE: usize = 2000;

#[derive(Default)]
pub(super) struct Scrollback {
    lines: VecDeque<(String, Color)>,
    /// The lines, wrapped to `columns`.
    rows: VecDeque<(String, Color)>,
    columns: usize,
    /// The rows that have gone from the top since it was last shown.
    dropped: usize,
    /// The view is to go to the end, wherever it is.
    pub seeks_end: bool,
    list: NodeId,
}

impl Scrollback {
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|(line, _)| &**line)
    }

    pub fn clear(&mut self) {
        (self.lines, self.rows) = Default::default();
    }

    pub fn add(&mut self, text: &str, color: Color) {
        for line in text.lines() {
            if self.lines.len() == MOST_LINES
                && let Some((old, _)) = self.lines.pop_front()
            {
                let count = rows(&old, color, self.columns).count();
                self.rows.drain(..count);
                self.dropped += count;
            }
            let line = &line[..line.floor_char_boundary(LONGEST_LINE)];
            self.rows.extend(rows(line, color, self.columns));
            self.lines.push_back((line.to_owned(), color));
        }
    }

    /// Scrolls a page back, or on.
    pub fn page(&self, cx: &mut LocalContext<'_>, back: bool) {
        if let [(first, _), .., (last, _)] = cx.ui().rows(self.list)[..] {
            let page = last - first - 1;
            cx.ui()
                .show_row(self.list, if back { first.saturating_sub(page) } else { last + page });
        }
    }

    /// The view follows the end, but someone who has scrolled back goes on seeing the same lines.
    pub fn lay_out(&mut self, form: &mut Form<'_, '_, ()>, columns: usize) {
        if std::mem::replace(&mut self.columns, columns) != columns {
            self.rows = self.lines.iter().flat_map(|it| rows(&it.0, it.1, columns)).collect();
            self.seeks_end = true;
        }
        let (shown, dropped) = (form.cx.ui().rows(self.list), std::mem::take(&mut self.dropped));
        let before = form.cx.scene.get::<List>(self.list).map_or(0, |list| list.len);
        let was_at_end = shown.last().is_none_or(|(last, _)| last + 1 == before);
        self.list = form.list("log", self.rows.len(), 1.0);
        let has_grown = self.rows.len() + dropped != before;
        if std::mem::take(&mut self.seeks_end) || was_at_end && has_grown {
            form.cx.ui().show_row(self.list, self.rows.len());
        } else if let Some((first, _)) = shown.first().filter(|_| dropped > 0) {
            form.cx.ui().show_row(self.list, first.saturating_sub(dropped));
        }
    }

    pub fn fill(&self, cx: &mut LocalContext<'_>) {
        Form::<()>::rows(cx, &mut Clicks::default(), self.list, |row, index| {
            self.rows.get(index).inspect(|(text, color)| row.rest(text, *color, Align::Start));
        });
    }
}

/// Until the console has first opened, a line is one row.
fn rows(line: &str, color: Color, columns: usize) -> impl Iterator<Item = (String, Color)> {
    wrap(line, if columns == 0 { LONGEST_LINE } else { columns })
        .map(move |row| (row.to_owned(), color))
}
