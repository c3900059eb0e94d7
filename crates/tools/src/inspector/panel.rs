//! The inspector's frame: its buttons, its tabs and its search field.

use super::{Act, Focus, Inspector, Tab};
use crate::sketch::*;
use footlight_core::LocalContext;
use footlight_draw::{Color, Rect};
use glam::Vec2;

/// What was laid out for the last frame.
#[derive(Default)]
pub(super) struct Panel {
    pub sketch: Sketch,
    area: Rect,
    /// Empty while there is no history.
    pub timeline: Rect,
    pointer: Vec2,
    /// A later one is over an earlier one.
    spots: Vec<(Rect, Act)>,
}

impl Panel {
    pub fn covers(&self, point: Vec2) -> bool {
        self.area.contains(point) || self.timeline.contains(point)
    }

    pub fn act_at(&self, point: Vec2) -> Option<Act> {
        self.spots.iter().rfind(|(rect, _)| rect.contains(point)).map(|(_, act)| *act)
    }

    /// Makes a click in `rect` do `act`, and returns whether the pointer is there.
    pub fn spot(&mut self, rect: Rect, act: Act) -> bool {
        self.spots.push((rect, act));
        rect.contains(self.pointer)
    }

    /// Puts a button at the left of `bar`, and takes its room from that.
    pub fn button(&mut self, bar: &mut Rect, label: &str, lit: bool, act: Act) {
        let rect = cut_left(bar, self.sketch.width_of(label) + 2.0 * self.sketch.pad);
        cut_left(bar, (self.sketch.pad / 2.0).ceil());
        let (back, ink) = match (lit, self.spot(rect, act)) {
            (true, false) => (CHOSEN, AMBER),
            (true, true) => (CHOSEN.lerp(AMBER, 0.15), AMBER),
            (false, hovered) => (if hovered { HOVER } else { RAISED }, INK),
        };
        self.sketch.plate(rect, back);
        self.sketch.text_centered(rect, label, ink);
    }

    /// Draws the box of a field, and returns the room for its text.
    pub fn well(&mut self, rect: Rect, focused: bool, act: Act) -> Rect {
        let edge = if self.spot(rect, act) { HOVER } else { RAISED };
        let Sketch { pad, hair, .. } = self.sketch;
        self.sketch.plate(rect, if focused { AMBER } else { edge });
        self.sketch.plate(inset(rect, hair, hair), WELL);
        inset(rect, pad, 0.0)
    }
}

impl Inspector {
    pub(super) fn lay_out(&mut self, cx: &mut LocalContext<'_>) {
        let (panel, window) = (&mut self.panel, cx.metrics.size.as_vec2());
        panel.sketch.begin(cx.metrics);
        panel.spots.clear();
        panel.pointer = cx.input.pointer();
        let Sketch { column, row, pad, hair, .. } = panel.sketch;
        let width = (window.x * 0.32).clamp(40.0 * column, 72.0 * column).min(window.x).round();
        let mut area =
            Rect::new(if self.on_left { 0.0 } else { window.x - width }, 0.0, width, window.y);
        panel.area = area;
        let edge = if self.on_left { area.max.x } else { area.min.x - hair };
        panel
            .sketch
            .fill(Rect::new(edge, 0.0, hair, window.y), if self.paused { AMBER } else { HOVER });
        panel.sketch.fill(area, PANEL);
        let beside = if self.on_left { width + hair } else { 0.0 };
        self.lay_out_timeline(
            cx,
            Rect::new(beside, 0.0, (window.x - width - hair).max(0.0), window.y),
        );
        let panel = &mut self.panel;

        let mut head = cut_top(&mut area, 2.0 * row + 3.0 * pad);
        panel.sketch.fill(head, BAR);
        let tabs = cut_bottom(&mut head, row + pad);
        self.lay_out_buttons(cx, inset(head, pad, (pad * 0.7).round()));
        self.lay_out_tabs(cx, inset(tabs, pad, 0.0));
        if self.tab == Tab::Frame {
            return self.frames.show(&mut self.panel.sketch, cx, area);
        }

        let (panel, search) = (&mut self.panel, self.search.text());
        let bar = inset(cut_top(&mut area, row + 2.0 * pad), pad, (pad * 0.7).round());
        let focused = self.focus == Some(Focus::Search);
        let entry = panel.well(bar, focused, Act::Search);
        let hint =
            if self.tab == Tab::Nodes { "Search tags and components" } else { "Search paths" };
        match (focused, search.is_empty()) {
            (true, empty) => {
                self.search.show(cx, &mut panel.sketch, entry, if empty { hint } else { "" })
            }
            (false, true) => _ = panel.sketch.text(entry, hint, FAINT),
            (false, false) => _ = panel.sketch.text(entry, &search, INK),
        }
        if self.tab == Tab::Assets {
            return self.assets.show(&mut panel.sketch, cx, area, &search);
        }
        if let Some(item) = self.tree.selected {
            let rows = (area.size().y * 0.45 / row).floor();
            let lower = Rect { min: area.min + Vec2::Y * (rows * row + pad / 2.0).round(), ..area };
            area.max.y = lower.min.y;
            self.details.show(panel, cx, lower, item, self.focus);
        }
        self.tree.show(panel, cx, area, &search);
    }

    fn lay_out_buttons(&mut self, cx: &LocalContext<'_>, mut bar: Rect) {
        let panel = &mut self.panel;
        let width = panel.sketch.column.ceil() + 2.0 * panel.sketch.pad;
        panel.button(
            &mut cut_right(&mut bar, width),
            if self.on_left { "→" } else { "←" },
            false,
            Act::Dock,
        );
        panel.button(&mut bar, "Pause", self.paused, Act::Pause);
        panel.button(&mut bar, "Step", false, Act::Step);
        panel.button(&mut bar, "Pick", self.picking, Act::Pick);
        let tick = format!(
            "{} {}",
            if cx.is_replaying() { "replay" } else { "tick" },
            cx.game.time.run_tick()
        );
        let bar = inset(bar, panel.sketch.pad, 0.0);
        panel.sketch.text_right(bar, &tick, if self.paused { AMBER } else { FAINT });
    }

    fn lay_out_tabs(&mut self, cx: &LocalContext<'_>, mut bar: Rect) {
        let panel = &mut self.panel;
        for (tab, label) in [(Tab::Nodes, "Nodes"), (Tab::Assets, "Assets"), (Tab::Frame, "Frame")]
        {
            let mut rect =
                cut_left(&mut bar, panel.sketch.width_of(label) + 2.0 * panel.sketch.pad);
            let lit = panel.spot(rect, Act::Show(tab)) || tab == self.tab;
            let line = cut_bottom(&mut rect, 2.0 * panel.sketch.hair);
            panel.sketch.fill(line, if tab == self.tab { AMBER } else { Color::TRANSPARENT });
            panel.sketch.text_centered(rect, label, if lit { INK } else { FAINT });
        }
        cut_bottom(&mut bar, 2.0 * panel.sketch.hair);
        panel.sketch.text_right(bar, &format!("{:.0} fps", cx.game.stats.frame_rate), FAINT);
    }
}
