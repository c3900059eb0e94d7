//! A widget's layout and the habits of its kind, in taffy's terms.

use super::{Board, Item};
use crate::layout::Direction;
use crate::widgets::Kind;
use crate::{Arrange, Edges, Length};
use footlight_draw::Rect;
use glam::Vec2;
use taffy::prelude::{TaffyAuto, auto, fr, length, minmax, percent, span};
use taffy::style_helpers::{FromLength, FromPercent};
use taffy::{
    AlignContent, AlignItems, Display, FlexDirection, FlexWrap, Line, Overflow, Point, Position,
    Size, Style,
};

impl Board {
    pub(super) fn style(&self, index: usize, room: Vec2) -> Style {
        let item = &self.items[index];
        let (layout, direction) = (&item.layout, item.direction());
        let parent = item.parent.map(|parent| &self.items[parent]);
        let mut style: Style = Style {
            size: Size { width: or_auto(item, layout.width), height: or_auto(item, layout.height) },
            min_size: Size {
                width: or_auto(item, layout.min_width),
                height: or_auto(item, layout.min_height),
            },
            max_size: Size {
                width: or_auto(item, layout.max_width),
                height: or_auto(item, layout.max_height),
            },
            padding: edges(item, item.padding()),
            flex_grow: if layout.grow > 0.0 { layout.grow.min(1e6) } else { 0.0 },
            flex_wrap: if layout.wrap { FlexWrap::Wrap } else { FlexWrap::NoWrap },
            align_self: layout.align_self.map(across),
            ..Style::default()
        };
        let gap = layout.gap.unwrap_or(Length::Units(item.palette.spacing));
        style.gap = Size { width: convert(item, gap), height: convert(item, gap) };
        let is_button = matches!(item.kind, Kind::Button(_));
        let usual_align = if direction == Direction::Row || is_button {
            Arrange::Center
        } else {
            Arrange::Stretch
        };
        style.align_items = across(layout.align.unwrap_or(usual_align));
        let is_cell = parent
            .is_some_and(|parent| matches!(&parent.kind, Kind::List(list) if list.across() > 1));
        style.justify_content = along(layout.justify.unwrap_or(if is_button || is_cell {
            Arrange::Center
        } else {
            Arrange::Start
        }));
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
        let yields = |axis| {
            self.items[index..item.end]
                .iter()
                .any(|item| item.kind.scrolls() && item.axis() == axis)
        };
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
            let own =
                if parent.direction() == Direction::Row { layout.width } else { layout.height };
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
        // This is what stretching gives, but with it layout does not ask how wide the content is.
        if self.fills_width(index) {
            style.size.width = percent(1.0);
        }
        if self.is_top(index) {
            let (before, after) = margins(item, room);
            let most = ((room - before - after) * item.grid.0).round().max(Vec2::ZERO);
            let cap = |own: Option<Length>, axis: usize| {
                let own =
                    own.map(|own| (own.units(item.palette.size, room[axis]) * item.grid.0).round());
                length(own.map_or(most[axis], |own| own.min(most[axis])))
            };
            style.max_size =
                Size { width: cap(layout.max_width, 0), height: cap(layout.max_height, 1) };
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

    /// Whether it is stretched across a column whose own width does not depend on what is in it.
    fn fills_width(&self, index: usize) -> bool {
        let item = &self.items[index];
        let Some(above) = item.parent.filter(|_| !self.is_top(index)) else { return false };
        let (parent, layout) = (&self.items[above], &item.layout);
        let usual =
            if matches!(parent.kind, Kind::Button(_)) { Arrange::Center } else { Arrange::Stretch };
        (layout.width, layout.margin, item.bounds, self.anchor_of(index))
            == (None, None, None, None)
            && layout.align_self.or(parent.layout.align).unwrap_or(usual) == Arrange::Stretch
            && parent.direction() == Direction::Column
            && !parent.layout.wrap
            && (matches!(parent.layout.width, Some(Length::Units(_) | Length::Em(_)))
                || self.fills_width(above))
    }
}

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
    let Some(Edges([left, top, right, bottom])) = item.layout.margin else {
        return Default::default();
    };
    let em = item.palette.size;
    let pair =
        |x: Length, y: Length| item.grid.point(Vec2::new(x.units(em, room.x), y.units(em, room.y)));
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
