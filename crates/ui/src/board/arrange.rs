//! Lays out the trees that have changed, through taffy.
//!
//! Taffy works in steps of the grid, so its rounding puts every edge on a pixel. Its tree is made for
//! one layout and dropped, so no cache of it is part of the game's state. Each row of a list is a tree
//! of its own.

use super::frame::Frame;
use super::item::{Content, measure};
use super::{Board, Item};
use crate::layout::Direction;
use crate::widgets::Kind;
use crate::{Arrange, Edges, Length};
use footlight_draw::Rect;
use glam::Vec2;
use taffy::prelude::{TaffyAuto, auto, fr, length, minmax, percent, span};
use taffy::style_helpers::{FromLength, FromPercent};
use taffy::{
    AlignContent, AlignItems, AvailableSpace, Display, FlexDirection, FlexWrap, Line, Overflow, Point,
    Position, Size, Style, TaffyTree,
};

/// In ems. A longer word is broken if there is no room for it.
const LONGEST_WORD: f32 = 10.0;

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
                let tree = index..item.end;
                let room = cell.unwrap_or(frame.size);
                self.items[tree].iter_mut().for_each(|item| item.scroll.has_bar = false);
                if self.lay_out(index, room) {
                    self.lay_out(index, room);
                }
            }
        }
    }

    fn is_top(&self, index: usize) -> bool {
        self.items[index].parent.is_none_or(|parent| matches!(self.items[parent].kind, Kind::List(_)))
    }

    /// Returns whether a scrollbar turned out to need room.
    fn lay_out(&mut self, top: usize, room: Vec2) -> bool {
        let (mut tree, mut links) = (TaffyTree::<usize>::new(), Vec::new());
        let grid = self.items[top].grid.0;
        let steps = (room * grid).round();
        let own = self.add(&mut tree, top, room, &mut links);
        let size = Size { width: length(steps.x), height: length(steps.y) };
        let outer = tree.new_with_children(Style { size, ..Style::default() }, &[own]).expect(SOUND);
        let whole = Size { width: AvailableSpace::Definite(steps.x), height: AvailableSpace::Definite(steps.y) };
        tree.compute_layout_with_measure(outer, whole, |inputs, _, index, style| {
            taffy::compute_leaf_layout(inputs, style, |_, _| 0.0, |known, available| {
                index.map_or(Size::ZERO, |index| fit(&self.items[*index], known, available))
            })
        })
        .expect(SOUND);

        let units = |x: f32, y: f32| Vec2::new(x, y) / grid;
        for &(index, node, face) in &links {
            let (item, at) = (&mut self.items[index], tree.layout(node).expect(SOUND));
            (item.corner, item.size) = (units(at.location.x, at.location.y), units(at.size.width, at.size.height));
            let min = units(at.padding.left, at.padding.top);
            item.padded = Rect { min, max: (item.size - units(at.padding.right, at.padding.bottom)).max(min) };
            item.face = face.map_or(item.padded, |face| {
                let at = tree.layout(face).expect(SOUND);
                let min = units(at.location.x, at.location.y);
                Rect { min, max: min + units(at.size.width, at.size.height) }
            });
            (item.needs_layout, item.needs_paint) = (false, true);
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

    fn anchor_of(&self, index: usize) -> Option<Vec2> {
        let item = &self.items[index];
        let floats = item.parent.is_none() || matches!(item.kind, Kind::Modal(_));
        item.layout.anchor.filter(|anchor| anchor.is_finite()).or(floats.then_some(Vec2::splat(0.5)))
    }

    fn add(&self, tree: &mut TaffyTree<usize>, index: usize, room: Vec2, links: &mut Vec<Link>) -> taffy::NodeId {
        let (item, style) = (&self.items[index], self.style(index, room));
        let is_list = matches!(item.kind, Kind::List(_));
        let children = self.children(index).filter(|_| !is_list);
        let mut children: Vec<_> = children.map(|child| self.add(tree, child, room, links)).collect();
        let is_tabs = matches!(item.kind, Kind::Tabs(_));
        let is_leaf = children.is_empty() && !is_tabs;
        let face = (!is_leaf && item.content != Content::default()).then(|| {
            // Words come after a button's icon, and anything else before its children.
            let is_button = matches!(item.kind, Kind::Button(_));
            let style = Style { flex_shrink: f32::from(!is_tabs), ..Style::default() };
            let face = tree.new_leaf_with_context(style, index).expect(SOUND);
            *children.insert_mut(if is_button { children.len() } else { 0 }, face)
        });
        let node = if is_leaf { tree.new_leaf_with_context(style, index) } else { tree.new_with_children(style, &children) };
        links.push_mut((index, node.expect(SOUND), face)).1
    }

    fn style(&self, index: usize, room: Vec2) -> Style {
        let item = &self.items[index];
        let (layout, direction) = (&item.layout, item.direction());
        let parent = item.parent.map(|parent| &self.items[parent]);
        let mut style: Style = Style {
            size: Size { width: or_auto(item, layout.width), height: or_auto(item, layout.height) },
            min_size: Size { width: or_auto(item, layout.min_width), height: or_auto(item, layout.min_height) },
            max_size: Size { width: or_auto(item, layout.max_width), height: or_auto(item, layout.max_height) },
            padding: edges(item, item.padding()),
            flex_grow: if layout.grow > 0.0 { layout.grow.min(1e6) } else { 0.0 },
            flex_wrap: if layout.wrap { FlexWrap::Wrap } else { FlexWrap::NoWrap },
            align_self: layout.align_self.map(across),
            ..Style::default()
        };
        let gap = layout.gap.unwrap_or(Length::Units(item.palette.spacing));
        style.gap = Size { width: convert(item, gap), height: convert(item, gap) };
        let is_button = matches!(item.kind, Kind::Button(_));
        let usual_align = if direction == Direction::Row || is_button { Arrange::Center } else { Arrange::Stretch };
        style.align_items = across(layout.align.unwrap_or(usual_align));
        style.justify_content = along(layout.justify.unwrap_or(if is_button { Arrange::Center } else { Arrange::Start }));
        match direction {
            Direction::Row => style.flex_direction = FlexDirection::Row,
            Direction::Column => style.flex_direction = FlexDirection::Column,
            Direction::Grid(columns) => {
                style.display = Display::Grid;
                style.grid_template_columns = vec![minmax(length(0.0), fr(1.0)); columns.into()];
                style.align_content = layout.justify.map_or(AlignContent::START, along);
            }
        }
        if let Some((columns, rows)) = layout.span {
            style.grid_column = Line { start: span(columns), end: auto() };
            style.grid_row = Line { start: span(rows), end: auto() };
        }
        if item.kind.scrolls() {
            style.overflow = Point { x: Overflow::Hidden, y: Overflow::Hidden };
        }
        // What holds something that scrolls can be smaller than its contents, and nothing else can.
        let yields = |axis| self.items[index..item.end].iter().any(|item| item.kind.scrolls() && item.axis() == axis);
        if layout.min_width.is_none() && yields(0) {
            style.min_size.width = length(0.0);
        }
        if layout.min_height.is_none() && yields(1) {
            style.min_size.height = length(0.0);
        }
        if let Some(size) = item.bounds.map(Rect::size).filter(|size| size.min_element() > 0.0)
            && matches!(item.kind, Kind::Picture(_))
            && layout.width.is_some() != layout.height.is_some()
        {
            style.aspect_ratio = Some(size.x / size.y);
        }

        if let Some(parent) = parent {
            let own = if parent.direction() == Direction::Row { layout.width } else { layout.height };
            let is_fixed = matches!(own, Some(Length::Units(_) | Length::Em(_)))
                && !yields(usize::from(parent.direction() != Direction::Row));
            if parent.kind.scrolls() || is_fixed {
                style.flex_shrink = 0.0;
            }
            if matches!(parent.kind, Kind::Tabs(_)) {
                style.flex_grow = 1.0;
            }
            if matches!(parent.direction(), Direction::Grid(_))
                && matches!(item.kind, Kind::Label(_) | Kind::Progress(_))
                && parent.layout.align.is_none()
            {
                style.align_self.get_or_insert(AlignItems::CENTER);
            }
        }
        if self.is_top(index) {
            let (before, after) = margins(item, room);
            let most = ((room - before - after) * item.grid.0).round().max(Vec2::ZERO);
            let cap = |own: Option<Length>, axis: usize| {
                let own = own.map(|own| (own.units(item.palette.size, room[axis]) * item.grid.0).round());
                length(own.map_or(most[axis], |own| own.min(most[axis])))
            };
            style.max_size = Size { width: cap(layout.max_width, 0), height: cap(layout.max_height, 1) };
            if parent.is_some() {
                style.size = Size { width: length(most.x), height: length(most.y) };
            }
            style.position = Position::Absolute;
        } else if self.anchor_of(index).is_some() {
            style.position = Position::Absolute;
        } else if let Some(margin) = layout.margin {
            style.margin = edges(item, margin);
        }
        style
    }
}

const SOUND: &str = "every node is of this tree";

impl Item {
    fn padding(&self) -> Edges {
        let usual = self.style.padding.unwrap_or_default();
        let mut padding = self.layout.padding.unwrap_or((usual.x, usual.y).into());
        if self.scroll.has_bar {
            let side = &mut padding.0[if self.axis() == 1 { 2 } else { 3 }];
            *side = Length::Units(side.units(self.palette.size, 0.0) + self.bar_room());
        }
        padding
    }
}

/// Before and after it, in units.
pub(super) fn margins(item: &Item, room: Vec2) -> (Vec2, Vec2) {
    let Some(Edges([left, top, right, bottom])) = item.layout.margin else { return Default::default() };
    let em = item.palette.size;
    let pair = |x: Length, y: Length| item.grid.point(Vec2::new(x.units(em, room.x), y.units(em, room.y)));
    (pair(left, top), pair(right, bottom))
}

fn convert<T: FromLength + FromPercent>(item: &Item, own: Length) -> T {
    let units = own.units(item.palette.size, 1.0);
    match own {
        Length::Percent(_) => percent(units),
        _ => length((units * item.grid.0).round()),
    }
}

fn or_auto<T: FromLength + FromPercent + TaffyAuto>(item: &Item, own: Option<Length>) -> T {
    own.map_or(T::AUTO, |own| convert(item, own))
}

fn edges<T: FromLength + FromPercent>(item: &Item, edges: Edges) -> taffy::Rect<T> {
    let [left, top, right, bottom] = edges.0.map(|side| convert(item, side));
    taffy::Rect { left, right, top, bottom }
}

fn across(arrange: Arrange) -> AlignItems {
    match arrange {
        Arrange::Start => AlignItems::START,
        Arrange::Center => AlignItems::CENTER,
        Arrange::End => AlignItems::END,
        Arrange::Stretch | Arrange::Between => AlignItems::STRETCH,
    }
}

/// What overflows starts at the start, where it can be scrolled to.
fn along(arrange: Arrange) -> AlignContent {
    match arrange {
        Arrange::Start => AlignContent::START,
        Arrange::Center => AlignContent::SAFE_CENTER,
        Arrange::End => AlignContent::SAFE_END,
        Arrange::Stretch => AlignContent::STRETCH,
        Arrange::Between => AlignContent::SPACE_BETWEEN,
    }
}

/// The size of the item's content in the room that it is offered, in steps.
fn fit(item: &Item, known: Size<Option<f32>>, available: Size<AvailableSpace>) -> Size<f32> {
    let (Content { text, rest, slack }, grid) = (&item.content, item.grid.0);
    let steps = |size: Vec2| (size * grid - 0.01).ceil().max(Vec2::ZERO);
    let (rest, whole) = (steps(*rest), steps(text.as_ref().map_or(Vec2::ZERO, measure)));
    let least = || {
        let words = text.iter().flat_map(|text| {
            text.text.split_whitespace().map(|word| {
                let mut one = text.clone();
                one.set(word);
                measure(&one).x.min(LONGEST_WORD * text.size)
            })
        });
        steps(Vec2::splat(words.fold(0.0, f32::max))).x + rest.x - (slack * grid).floor()
    };
    let width = match available.width {
        AvailableSpace::Definite(room) if known.width.is_some() => room,
        AvailableSpace::Definite(room) if room < whole.x + rest.x => room.floor().max(least()),
        AvailableSpace::MinContent => least(),
        _ => whole.x + rest.x,
    };
    let wrapped = text.as_ref().filter(|_| width - rest.x < whole.x - 0.5);
    let wrapped = wrapped.map(|text| steps(measure(&text.clone().wrap((width - rest.x).floor() / grid))));
    Size { width, height: wrapped.unwrap_or(whole).y.max(rest.y) }
}
