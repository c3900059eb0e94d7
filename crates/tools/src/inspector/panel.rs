//! The inspector's frame: its buttons, its tabs and its search field.

use super::{Act, Focus, Inspector, Tab};
use crate::form::Form;
use crate::look::{self, AMBER, COLUMN, FAINT};
use footlight_core::{LocalContext, Result};
use footlight_scene::{Node, NodeId};
use footlight_text::Align;
use footlight_ui::{Class, Layout, Panel, PointerOnly, Tabs, TextField, UseUi, percent};

pub(super) const TABS: [(Tab, &str); 3] =
    [(Tab::Nodes, "Nodes"), (Tab::Assets, "Assets"), (Tab::Frame, "Frame")];

/// The widgets that are asked about between layouts.
#[derive(Default)]
pub(super) struct Parts {
    root: NodeId,
    pub panel: NodeId,
    pub tabs: NodeId,
    pub search: NodeId,
    pub timeline: NodeId,
    pub track: NodeId,
}

impl Inspector {
    /// Says what widgets there are, apart from those in the rows of lists.
    pub(super) fn lay_out(&mut self, cx: &mut LocalContext<'_>) -> Result {
        look::dress(cx)?;
        if !cx.scene.contains(self.parts.root) {
            self.parts.root = cx.scene.spawn(Node::new("inspector"), Layout::new().fill());
        }
        let (window, column) =
            (cx.metrics.size.x as f32 / cx.metrics.scale, COLUMN * look::text_size(cx));
        let width = (window * 0.32).clamp(42.0 * column, 72.0 * column).min(window).round();
        let (side, search) = (f32::from(!self.on_left), self.search(cx));
        let edge = Class(if self.paused { "paused" } else { "box" });

        let mut clicks = std::mem::take(&mut self.clicks);
        let mut root = Form::of(cx, &mut clicks, self.parts.root);
        let layout = Layout::column().anchor(side, 0.0).size(width, percent(100.0));
        let mut panel = root.open("panel", (Panel, edge, layout.gap(0.0).padding(1.0)));
        self.parts.panel = panel.node;
        self.lay_out_head(&mut panel);
        match self.tab {
            Tab::Frame => self.frames.lay_out(&mut panel),
            Tab::Assets => {
                self.lay_out_search(&mut panel, "Search paths");
                self.assets.lay_out(&mut panel, &search);
            }
            Tab::Nodes => {
                self.lay_out_search(&mut panel, "Search tags and components");
                self.tree.lay_out(&mut panel, &search);
                if let Some(item) = self.tree.selected {
                    self.details.lay_out(&mut panel, item, self.focus, width);
                }
            }
        }
        drop(panel);
        if let Some(timeline) = root.cx.timeline {
            let layout =
                Layout::column().anchor(1.0 - side, 1.0).width(window - width).padding(4.0);
            self.lay_out_timeline(&mut root.open("timeline", (Panel, edge, layout)), timeline);
        }
        drop(root);
        self.clicks = clicks;
        Ok(())
    }

    /// Fills the rows that are in view, and gives the keys to the field that is being typed in, or else to the game.
    pub(super) fn fill(&mut self, cx: &mut LocalContext<'_>) {
        self.tree.fill(cx, &mut self.clicks);
        self.details.fill(cx, &mut self.clicks, self.focus);
        self.assets.fill(cx, &mut self.clicks);
        self.frames.fill(cx, &mut self.clicks);
        match self.field().filter(|&field| cx.scene.contains(field)) {
            Some(field) => {
                cx.scene.remove::<PointerOnly>(self.parts.root);
                cx.ui().focus(field);
            }
            None => cx.scene.insert(self.parts.root, PointerOnly),
        }
    }

    fn lay_out_head(&mut self, panel: &mut Form<'_, '_, Act>) {
        let (game, is_replaying) = (panel.cx.game, panel.cx.is_replaying());
        let mut bar = panel.bar("buttons");
        bar.button("pause", "Pause", self.paused, Act::Pause);
        bar.button("step", "Step", false, Act::Step);
        bar.button("pick", "Pick", self.picking, Act::Pick);
        let tick =
            format!("{} {}", if is_replaying { "replay" } else { "tick" }, game.time.run_tick());
        bar.rest(&tick, if self.paused { AMBER } else { FAINT }, Align::End);
        bar.button("dock", if self.on_left { "→" } else { "←" }, false, Act::Dock);
        drop(bar);

        let mut bar = panel.bar("pages");
        let selected = TABS.iter().position(|(tab, _)| *tab == self.tab).unwrap_or(0);
        self.parts.tabs =
            bar.add("tabs", Tabs::new(TABS.map(|(_, title)| title)).selected(selected));
        bar.rest(&format!("{:.0} fps", game.stats.frame_rate), FAINT, Align::End);
    }

    fn lay_out_search(&mut self, panel: &mut Form<'_, '_, Act>, hint: &str) {
        let mut line = panel.open("finder", Layout::column().padding((6.0, 4.0)));
        line.means(Act::Search);
        self.parts.search = line.keep("search", || TextField::new(""));
        let Some(field) = line.cx.scene.get_mut::<TextField>(self.parts.search) else { return };
        field.placeholder = hint.into();
        if self.focus != Some(Focus::Search) && field.is_composing() {
            *field = TextField::new(&field.text);
        }
    }
}
