//! The screens from the top down, each with the tree of its nodes or those that a search finds.

use super::Act;
use super::panel::Panel;
use crate::scroller::Scroller;
use crate::sketch::*;
use crate::words::counted;
use footlight_core::{LocalContext, OpenScreen, Screens};
use footlight_draw::Rect;
use footlight_scene::NodeId;
use std::collections::BTreeSet;

/// For each this many nodes in the game, one more frame passes before the rows are listed afresh, which
/// keeps the cost flat. What a row says is always this frame's.
const NODES_PER_FRAME: usize = 5000;
/// Deeper nodes are indented no further.
const DEEPEST: u32 = 10;

/// What a row stands for. A screen goes by its id.
#[derive(Clone, Copy, PartialEq)]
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
    pub scroller: Scroller,
    sections: Vec<(u32, Rows)>,
    /// What `sections` were listed for.
    search: String,
    /// The frames for which they are still good.
    fresh_for: usize,
    folded_screens: BTreeSet<u32>,
    open_nodes: BTreeSet<NodeId>,
    /// The selection is to be scrolled into view.
    revealing: bool,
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
            (self.search, self.fresh_for, self.scroller) =
                (search.to_owned(), 0, Scroller::default());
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

    pub fn show(&mut self, panel: &mut Panel, cx: &LocalContext<'_>, area: Rect, search: &str) {
        let screens = &cx.game.screens;
        self.list(screens, search);
        let total = 1 + self.sections.iter().map(|(_, rows)| rows.len() + 1).sum::<usize>();
        if std::mem::take(&mut self.revealing)
            && let Some(index) = self.selected.and_then(|item| self.index_of(item))
        {
            self.scroller.reveal(index, (area.size().y / panel.sketch.row) as usize);
        }
        for (index, rect) in self.scroller.rows(&mut panel.sketch, area, total) {
            let Some((item, depth)) = self.row(index) else { continue };
            match (panel.spot(rect, Act::Select(item)), self.selected == Some(item)) {
                (_, true) => panel.sketch.fill(rect, CHOSEN),
                (true, _) => panel.sketch.fill(rect, RAISED),
                _ => {}
            }
            let Sketch { pad, column, .. } = panel.sketch;
            let mut rect = inset(rect, pad, 0.0);
            cut_left(&mut rect, (depth.min(DEEPEST) as f32 * 1.5 * column).round());
            let handle = cut_left(&mut rect, (2.0 * column).round());
            let open = match (item, item.screen(screens)) {
                (Item::Screen(id), Some(screen)) => {
                    self.show_screen(&mut panel.sketch, rect, screen);
                    Some(!self.folded_screens.contains(&id))
                }
                (Item::Node(_, node), Some(screen)) => {
                    show_node(&mut panel.sketch, rect, screen, node);
                    let folds =
                        self.search.is_empty() && screen.scene.children(node).next().is_some();
                    folds.then(|| self.open_nodes.contains(&node))
                }
                _ => {
                    panel.sketch.text(rect, "Resources", GREEN);
                    None
                }
            };
            if let Some(open) = open {
                let color = if panel.spot(handle, Act::Fold(item)) { AMBER } else { FAINT };
                panel.sketch.text_centered(handle, if open { "▾" } else { "▸" }, color);
            }
        }
    }

    fn show_screen(&self, sketch: &mut Sketch, rect: Rect, screen: OpenScreen<'_>) {
        let count = match self.sections.iter().find(|(id, _)| *id == screen.id) {
            Some((_, Rows::Found(found))) => format!("{} of {}", found.len(), screen.scene.len()),
            _ => counted(screen.scene.len(), "node"),
        };
        let rect = sketch.text_right(rect, &count, FAINT);
        let rect = sketch.text(rect, screen.name, BLUE);
        match (screen.parked, screen.frozen) {
            (true, _) => _ = sketch.text(rect, " parked", FAINT),
            (_, true) => _ = sketch.text(rect, " frozen", FAINT),
            _ => {}
        }
    }
}

fn show_node(sketch: &mut Sketch, rect: Rect, screen: OpenScreen<'_>, node: NodeId) {
    let scene = screen.scene;
    let Some(tag) = scene.tag(node) else { return };
    let live = scene.is_visible(node) && scene.is_enabled(node);
    let rect =
        sketch.text(rect, if tag.is_empty() { "_" } else { tag }, if live { INK } else { FAINT });
    let names: String = scene.components(node).flat_map(|(name, _)| [" ", name]).collect();
    sketch.text(rect, &names, INK.with_alpha(0.55));
}
