//! Finds a scene's visible widgets, and keeps an item for each.

use super::frame::Frame;
use super::place::Home;
use super::{Board, Item};
use crate::widgets::{Kind, Rows};
use crate::{List, PointerOnly, Tabs};
use footlight_2d::{Collage, Overlay};
use footlight_scene::{NodeId, Scene, With};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Layout recurses, so widgets that are deeper than this are left out.
const MOST_DEPTH: usize = 48;

/// Lists that are kept to save allocating.
#[derive(Clone, Default)]
pub(super) struct Gathered {
    /// By id, now and at the last change.
    roots: Vec<NodeId>,
    known_roots: Vec<NodeId>,
    /// In tree order.
    ordered_roots: Vec<NodeId>,
    /// Each with its parent's index and its own end.
    nodes: Vec<(NodeId, Option<usize>, usize)>,
    warned: bool,
}

impl Board {
    /// Marks the scene's new widgets, and returns whether there were any.
    pub fn adopt(scene: &mut Scene) -> bool {
        let mut nodes = Vec::new();
        Kind::find_without::<Home>(scene, &mut nodes);
        nodes.iter().for_each(|&node| scene.insert(node, Home::default()));
        !nodes.is_empty()
    }

    pub(super) fn gather(&mut self, scene: &mut Scene) {
        let gathered = &mut self.gathered;
        gathered.find_roots(scene);
        gathered.nodes.clear();
        for index in 0..gathered.ordered_roots.len() {
            gathered.walk(scene, gathered.ordered_roots[index], None, 0);
        }
        let known = self.items.iter().map(|item| (item.node, item.parent, item.end));
        if !known.eq(gathered.nodes.iter().copied()) {
            self.rebuild(scene);
        }
    }

    fn rebuild(&mut self, scene: &mut Scene) {
        let mut old: BTreeMap<_, _> = self.items.drain(..).map(|item| (item.node, item)).collect();
        let nodes = &self.gathered.nodes;
        let (mut counts, mut places) = (vec![0; nodes.len()], Vec::new());
        for &(_, parent, _) in nodes {
            places.push(parent.map_or(0, |parent| counts[parent]));
            parent.inspect(|&parent| counts[parent] += 1);
        }
        for (index, &(node, parent, end)) in nodes.iter().enumerate() {
            let mut item = old.remove(&node).unwrap_or_else(|| Item::new(node));
            // Rows come and go as a list scrolls, and that moves nothing else.
            let in_list = parent.is_some_and(|parent| scene.has::<List>(nodes[parent].0));
            let place = if in_list { 0 } else { places[index] };
            let count = if scene.has::<List>(node) { 0 } else { counts[index] };
            let family = (parent.map(|parent| nodes[parent].0), place, count);
            item.needs_layout |= family != item.family;
            (item.parent, item.end, item.family) = (parent, end, family);
            self.items.push(item);
        }
        for node in old.into_keys() {
            if scene.contains(node) && !Kind::is_widget(scene, node) {
                scene.remove::<Home>(node);
                scene.remove::<Collage>(node);
                scene.remove::<Overlay>(node);
            }
        }
    }

    pub(super) fn refresh_items(&mut self, scene: &Scene, frame: &Frame) {
        for index in 0..self.items.len() {
            let node = self.items[index].node;
            let lender = self.popups.owner_of(node).and_then(|owner| self.index_of(owner));
            let (before, [item, ..]) = self.items.split_at_mut(index) else { break };
            let parent = item.parent.map(|parent| &before[parent]);
            let outer =
                parent.or_else(|| before.get(lender?)).map_or(&frame.palette, |item| &item.palette);
            item.refresh(scene, frame, &Arc::clone(outer));
            let overlaid = parent.map_or(scene.parent(node).is_none(), |parent| parent.overlaid);
            item.needs_layout |= std::mem::replace(&mut item.overlaid, overlaid) != overlaid;
            item.pointer_only = scene.has::<PointerOnly>(node)
                || parent.is_some_and(|parent| {
                    parent.pointer_only
                        || matches!(&parent.kind, Kind::List(list) if list.rows != Rows::Blank)
                });
        }
    }
}

impl Gathered {
    fn find_roots(&mut self, scene: &mut Scene) {
        let is_root = |&node: &NodeId| {
            !scene.parent(node).is_some_and(|parent| scene.has::<Home>(parent))
                && Kind::is_widget(scene, node)
        };
        self.roots.clear();
        let widgets = scene.read::<(NodeId, With<Home>)>().include_disabled();
        self.roots.extend(widgets.map(|found| found.0).filter(is_root));
        self.roots.sort_unstable();
        if self.roots != self.known_roots {
            self.known_roots.clone_from(&self.roots);
            self.ordered_roots.clone_from(&self.roots);
            scene.refresh();
            let drawn = scene.interpolated(1.0);
            self.ordered_roots.sort_by_key(|&node| drawn.drawn(node).map(|at| at.order));
        }
    }

    fn walk(&mut self, scene: &mut Scene, node: NodeId, parent: Option<usize>, depth: usize) {
        if !scene.is_visible(node) {
            return;
        }
        if depth == MOST_DEPTH {
            if !std::mem::replace(&mut self.warned, true) {
                log::warn!("widgets that are nested over {MOST_DEPTH} deep are not shown");
            }
            return;
        }
        if !scene.has::<Home>(node) {
            scene.insert(node, Home::default());
        }
        let (index, open) = (self.nodes.len(), scene.get::<Tabs>(node).map(|tabs| tabs.selected));
        self.nodes.push((node, parent, 0));
        // The children wait on the end of `roots`, since walking them may change the scene.
        let first = self.roots.len();
        self.roots.extend(scene.children(node).filter(|&child| Kind::is_widget(scene, child)));
        for page in 0..self.roots.len() - first {
            let child = self.roots[first + page];
            if open.is_some_and(|open| (open == page) != scene.is_visible(child)) {
                scene.set_visible(child, open == Some(page));
            }
            self.walk(scene, child, Some(index), depth + 1);
        }
        self.roots.truncate(first);
        self.nodes[index].2 = self.nodes.len();
    }
}
