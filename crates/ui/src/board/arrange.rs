//! Lays out the trees that have changed, through taffy.
//!
//! Taffy works in steps of the grid, so its rounding puts every edge on a pixel. Its tree is made for
//! one layout and dropped, so no cache of it is part of the game's state. Each row of a list is a tree
//! of its own.

use super::flex::margins;
use super::frame::Frame;
use super::item::Content;
use super::{Board, Item};
use crate::widgets::Kind;
use footlight_draw::Rect;
use glam::Vec2;
use taffy::prelude::length;
use taffy::{AvailableSpace, Size, Style, TaffyTree};

/// An item's index, its node in taffy's tree, and the node of its content if it also has children.
type Link = (usize, taffy::NodeId, Option<taffy::NodeId>);

impl Board {
    pub(super) fn arrange(&mut self, frame: &Frame) {
        for index in (0..self.items.len()).rev() {
            let item = &self.items[index];
            if let Some(parent) = item.parent.filter(|_| item.needs_layout && !self.is_top(index)) {
                self.items[parent].needs_layout = true;
            }
        }
        for index in 0..self.items.len() {
            if !self.is_top(index) {
                continue;
            }
            let cell = self.items[index].parent.map(|list| self.items[list].cell_size());
            let item = &self.items[index];
            if item.needs_layout || cell.is_some_and(|cell| !cell.abs_diff_eq(item.size, 0.01)) {
                self.lay_out_tree(index, cell.unwrap_or(frame.size));
            }
        }
    }

    /// Only what comes out with another shape is painted again.
    fn lay_out_tree(&mut self, top: usize, room: Vec2) {
        let shape = |item: &Item| (item.size, item.padded, item.face);
        let (mut before, mut index) = (Vec::new(), top);
        while index < self.items[top].end {
            let item = &mut self.items[index];
            before.push((index, shape(item)));
            item.begin_fitting();
            item.scroll.has_bar = false;
            index = if matches!(item.kind, Kind::List(_)) { item.end } else { index + 1 };
        }
        if self.lay_out(top, room) {
            self.lay_out(top, room);
        }
        for (index, before) in before {
            let item = &mut self.items[index];
            item.needs_paint |= std::mem::take(&mut item.needs_layout)
                || before != shape(item)
                || item.kind.scrolls();
        }
    }

    /// Whether it is laid out as a tree of its own.
    pub(super) fn is_top(&self, index: usize) -> bool {
        self.items[index]
            .parent
            .is_none_or(|parent| matches!(self.items[parent].kind, Kind::List(_)))
    }

    /// Returns whether a scrollbar turned out to need room.
    fn lay_out(&mut self, top: usize, room: Vec2) -> bool {
        let (mut tree, mut links) = (TaffyTree::<usize>::new(), Vec::new());
        let grid = self.items[top].grid.0;
        let steps = (room * grid).round();
        let own = self.add(&mut tree, top, room, &mut links);
        let size = Size { width: length(steps.x), height: length(steps.y) };
        let outer =
            tree.new_with_children(Style { size, ..Style::default() }, &[own]).expect(SOUND);
        let whole = Size {
            width: AvailableSpace::Definite(steps.x),
            height: AvailableSpace::Definite(steps.y),
        };
        tree.compute_layout_with_measure(outer, whole, |inputs, _, index, style| {
            taffy::compute_leaf_layout(
                inputs,
                style,
                |_, _| 0.0,
                |known, available| {
                    // With both sides given, the answer would not be used.
                    let given = inputs.known_dimensions;
                    let index = index.filter(|_| given.width.is_none() || given.height.is_none());
                    index.map_or(Size::ZERO, |index| {
                        self.items[*index].fit((known.width.is_some(), available.width))
                    })
                },
            )
        })
        .expect(SOUND);

        let units = |x: f32, y: f32| Vec2::new(x, y) / grid;
        for &(index, node, face) in &links {
            let (item, at) = (&mut self.items[index], tree.layout(node).expect(SOUND));
            (item.corner, item.size) =
                (units(at.location.x, at.location.y), units(at.size.width, at.size.height));
            let min = units(at.padding.left, at.padding.top);
            item.padded = Rect {
                min,
                max: (item.size - units(at.padding.right, at.padding.bottom)).max(min),
            };
            item.face = face.map_or(item.padded, |face| {
                let at = tree.layout(face).expect(SOUND);
                let min = units(at.location.x, at.location.y);
                Rect { min, max: min + units(at.size.width, at.size.height) }
            });
        }
        self.laid_out += links.len() as u64;
        let mut needs_room = false;
        for &(index, ..) in &links {
            self.anchor(index, room);
        }
        for &(index, ..) in &links {
            needs_room |= self.measure_scrolling(index);
        }
        needs_room
    }

    fn anchor(&mut self, index: usize, room: Vec2) {
        let Some(anchor) = self.anchor_of(index) else { return };
        let room = self.items[index].parent.map_or(room, |parent| self.items[parent].size);
        let item = &mut self.items[index];
        let (before, after) = margins(item, room);
        let in_world = item.parent.is_none() && !item.overlaid;
        let spare = if in_world { Vec2::ZERO } else { room } - before - after - item.size;
        item.corner = item.grid.point(before + spare * anchor);
    }

    pub(super) fn anchor_of(&self, index: usize) -> Option<Vec2> {
        let item = &self.items[index];
        let floats = item.parent.is_none() || matches!(item.kind, Kind::Modal(_));
        item.layout
            .anchor
            .filter(|anchor| anchor.is_finite())
            .or(floats.then_some(Vec2::splat(0.5)))
    }

    fn add(
        &self,
        tree: &mut TaffyTree<usize>,
        index: usize,
        room: Vec2,
        links: &mut Vec<Link>,
    ) -> taffy::NodeId {
        let (item, style) = (&self.items[index], self.style(index, room));
        let is_list = matches!(item.kind, Kind::List(_));
        let children = self.children(index).filter(|_| !is_list);
        let mut children: Vec<_> =
            children.map(|child| self.add(tree, child, room, links)).collect();
        let is_tabs = matches!(item.kind, Kind::Tabs(_));
        let is_leaf = children.is_empty() && !is_tabs;
        let face = (!is_leaf && item.content != Content::default()).then(|| {
            // Words come after a button's icon, and anything else before its children.
            let is_button = matches!(item.kind, Kind::Button(_));
            let style = Style { flex_shrink: f32::from(!is_tabs), ..Style::default() };
            let face = tree.new_leaf_with_context(style, index).expect(SOUND);
            *children.insert_mut(if is_button { children.len() } else { 0 }, face)
        });
        let node = if is_leaf {
            tree.new_leaf_with_context(style, index)
        } else {
            tree.new_with_children(style, &children)
        };
        links.push_mut((index, node.expect(SOUND), face)).1
    }
}

const SOUND: &str = "every node is of this tree";
