//! The screens from the top down, each with the tree of its nodes or those that a search finds.

use super::Act;
use crate::form::{Clicks, Form};
use crate::look::{BLUE, COLUMN, FAINT, GREEN, INK};
use crate::words::counted;
use footlight_core::{LocalContext, OpenScreen, Screens};
use footlight_describe::Describe;
use footlight_scene::NodeId;
use footlight_text::Align;
use footlight_ui::{Button, Class, Layout, UseUi, em};
use std::collections::BTreeSet;

/// For each this many nodes in the game, one more frame passes before the rows are listed afresh, which
/// keeps the cost flat. What a row says is always this frame's.
const NODES_PER_FRAME: usize = 5000;
/// Deeper nodes are indented no further.
const DEEPEST: u32 = 10;

/// What a row stands for. A screen goes by its id.
#[derive(Clone, Copy, PartialEq, Describe)]
pub(super) enum Item {
    Resources,
    Screen(u32),
    Node(u32, NodeId),
}

impl Item {
    pub fn node(self) -> Option<NodeId> {
        if let Self::Node(_, node) = self { Some(node) } else { None }
    }

    pub fn screen(self, screens: &Screens) -> Option<OpenScreen<'_>> {
        let (Self::Screen(id) | Self::Node(id, _)) = self else { return None };
        screens.iter().find(|screen| screen.id == id)
    }

    pub fn exists(self, screens: &Screens) -> bool {
        let has_it =
            |screen: OpenScreen| self.node().is_none_or(|node| screen.scene.contains(node));
        self == Self::Resources || self.screen(screens).is_some_and(has_it)
    }
}

/// The rows under one screen's own.
enum Rows {
    Outline(Vec<(NodeId, u32)>),
    Found(Vec<NodeId>),
}

impl Rows {
    fn len(&self) -> usize {
        match self {
            Self::Outline(rows) => rows.len(),
            Self::Found(nodes) => nodes.len(),
        }
    }

    fn get(&self, index: usize) -> Option<(NodeId, u32)> {
        match self {
            Self::Outline(rows) => rows.get(index).copied(),
            Self::Found(nodes) => nodes.get(index).map(|&node| (node, 0)),
        }
    }
}

#[derive(Default)]
pub(super) struct Tree {
    pub selected: Option<Item>,
    widget: NodeId,
    sections: Vec<(u32, Rows)>,
    /// What `sections` were listed for.
    search: String,
    /// The frames for which they are still good.
    fresh_for: usize,
    pub folded_screens: BTreeSet<u32>,
    pub open_nodes: BTreeSet<NodeId>,
    /// The selection is to be scrolled into view.
    pub revealing: bool,
    /// The view is to go back to the top.
    is_new_search: bool,
}

impl Tree {
    pub fn fold(&mut self, item: Item) {
        match item {
            Item::Screen(id) => {
                _ = self.folded_screens.remove(&id) || self.folded_screens.insert(id)
            }
            Item::Node(_, id) => _ = self.open_nodes.remove(&id) || self.open_nodes.insert(id),
            Item::Resources => {}
        }
        self.fresh_for = 0;
    }

    pub fn forget_rows(&mut self) {
        (self.sections, self.fresh_for) = Default::default();
    }

    /// Selects `item`, and opens all that it is under.
    pub fn reveal(&mut self, cx: &LocalContext<'_>, item: Option<Item>) {
        (self.selected, self.revealing, self.fresh_for) = (item, true, 0);
        if let Some((node, screen)) =
            item.and_then(|item| item.node().zip(item.screen(&cx.game.screens)))
        {
            self.folded_screens.remove(&screen.id);
            let parent = |node: &NodeId| screen.scene.parent(*node);
            self.open_nodes.extend(std::iter::successors(parent(&node), parent));
        }
    }

    /// Selects the node `by` nodes on from the selection, or the first if that is not listed.
    pub fn step(&mut self, cx: &LocalContext<'_>, search: &str, by: isize) {
        self.list(&cx.game.screens, search);
        let (mut at, by) = match self.selected.and_then(|item| self.index_of(item)) {
            Some(_) if by == 0 => return,
            Some(at) => (at, by),
            None => (0, 1),
        };
        while let Some((item, _)) = at.checked_add_signed(by).and_then(|next| self.row(next)) {
            at = at.wrapping_add_signed(by);
            if item.node().is_some() {
                (self.selected, self.revealing) = (Some(item), true);
                return;
            }
        }
    }

    fn list(&mut self, screens: &Screens, search: &str) {
        let search = search.trim();
        if self.search != search {
            (self.search, self.fresh_for, self.is_new_search) = (search.to_owned(), 0, true);
        }
        let (mut order, parked): (Vec<_>, Vec<_>) =
            screens.iter().partition(|screen| !screen.parked);
        order.reverse();
        order.extend(parked);
        let same = order.iter().map(|screen| screen.id).eq(self.sections.iter().map(|(id, _)| *id));
        if same && self.fresh_for > 0 {
            self.fresh_for -= 1;
            return;
        }
        self.fresh_for =
            order.iter().map(|screen| screen.scene.len()).sum::<usize>() / NODES_PER_FRAME;
        self.open_nodes.retain(|&node| order.iter().any(|screen| screen.scene.contains(node)));
        let rows = |screen: &OpenScreen| match search {
            _ if self.folded_screens.contains(&screen.id) => Rows::Outline(Vec::new()),
            "" => Rows::Outline(screen.scene.outline(&self.open_nodes)),
            _ => Rows::Found(screen.scene.search(search)),
        };
        self.sections = order.iter().map(|screen| (screen.id, rows(screen))).collect();
    }

    /// The row at `index`, and its depth. The first is for the game's resources.
    fn row(&self, index: usize) -> Option<(Item, u32)> {
        let Some(mut index) = index.checked_sub(1) else { return Some((Item::Resources, 0)) };
        for (screen, rows) in &self.sections {
            let Some(within) = index.checked_sub(1) else {
                return Some((Item::Screen(*screen), 0));
            };
            match rows.get(within) {
                Some((node, depth)) => return Some((Item::Node(*screen, node), depth + 1)),
                None => index = within - rows.len(),
            }
        }
        None
    }

    fn index_of(&self, item: Item) -> Option<usize> {
        let Item::Node(id, node) = item else { return None };
        let at = self.sections.iter().position(|(screen, _)| *screen == id)?;
        let before: usize = self.sections[..at].iter().map(|(_, rows)| rows.len() + 1).sum();
        let within = match &self.sections[at].1 {
            Rows::Outline(rows) => rows.iter().position(|row| row.0 == node),
            Rows::Found(nodes) => nodes.iter().position(|found| *found == node),
        };
        Some(before + 2 + within?)
    }

    pub fn lay_out(&mut self, panel: &mut Form<'_, '_, Act>, search: &str) {
        self.list(&panel.cx.game.screens, search);
        let total = 1 + self.sections.iter().map(|(_, rows)| rows.len() + 1).sum::<usize>();
        self.widget = panel.list("tree", total, 0.9);
        let top = std::mem::take(&mut self.is_new_search).then_some(0);
        let revealed = self.selected.filter(|_| std::mem::take(&mut self.revealing));
        for index in top.into_iter().chain(revealed.and_then(|item| self.index_of(item))) {
            panel.cx.ui().show_row(self.widget, index);
        }
    }

    pub fn fill(&self, cx: &mut LocalContext<'_>, clicks: &mut Clicks<Act>) {
        let screens = &cx.game.screens;
        Form::rows(cx, clicks, self.widget, |row, index| {
            let Some((item, depth)) = self.row(index) else { return };
            row.means(Act::Select(item));
            row.style(if self.selected == Some(item) { "chosen" } else { "choice-row" });
            let open = match (item, item.screen(screens)) {
                (Item::Screen(id), _) => Some(!self.folded_screens.contains(&id)),
                (Item::Node(_, node), Some(screen)) if self.search.is_empty() => {
                    screen.scene.children(node).next().map(|_| self.open_nodes.contains(&node))
                }
                _ => None,
            };
            let indent = em(depth.min(DEEPEST) as f32 * 1.5 * COLUMN);
            let place =
                Layout::new().size(em(COLUMN), em(1.2)).margin((indent, em(0.0), em(0.0), em(0.0)));
            let sign = open.map_or("", |open| if open { "▾" } else { "▸" });
            let act = if open.is_some() { Act::Fold(item) } else { Act::Select(item) };
            row.open("handle", (Button::new(sign), Class("handle"), place)).means(act);
            match (item, item.screen(screens)) {
                (Item::Screen(_), Some(screen)) => self.show_screen(row, screen),
                (Item::Node(_, node), Some(screen)) => show_node(row, screen, node),
                _ => row.text("Resources", GREEN),
            }
        });
    }

    fn show_screen(&self, row: &mut Form<'_, '_, Act>, screen: OpenScreen<'_>) {
        let count = match self.sections.iter().find(|(id, _)| *id == screen.id) {
            Some((_, Rows::Found(found))) => format!("{} of {}", found.len(), screen.scene.len()),
            _ => counted(screen.scene.len(), "node"),
        };
        let state = match (screen.parked, screen.frozen) {
            (true, _) => "parked",
            (_, true) => "frozen",
            _ => "",
        };
        row.text(screen.name, BLUE);
        row.rest(state, FAINT, Align::Start);
        row.text(&count, FAINT);
    }
}

fn show_node(row: &mut Form<'_, '_, Act>, screen: OpenScreen<'_>, node: NodeId) {
    let scene = screen.scene;
    let Some(tag) = scene.tag(node) else { return };
    let live = scene.is_visible(node) && scene.is_enabled(node);
    row.text(if tag.is_empty() { "_" } else { tag }, if live { INK } else { FAINT });
    let names = Vec::from_iter(scene.components(node).map(|(name, _)| name));
    row.rest(&names.join(" "), INK.with_alpha(0.55), Align::Start);
}
