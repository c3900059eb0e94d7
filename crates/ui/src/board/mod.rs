//! All that is worked out from one screen's widgets.
//!
//! The board has an item for each visible widget, in tree order. Settling compares each with its node,
//! and redoes only the measuring, layout and painting that the differences call for.

mod animate;
mod arrange;
pub(crate) mod describe;
mod fit;
mod flex;
pub(crate) mod frame;
mod gather;
pub(crate) mod input;
mod item;
mod paint;
mod parts;
mod place;
mod scrolling;
pub mod survey;

pub(crate) use item::Item;
pub(crate) use paint::Brush;

use crate::board::input::{Drags, Focus, Keys, Pointer, Popups};
use crate::widgets::Kind;
use footlight_core::Context;
use footlight_describe::Describe;
use footlight_draw::Rect;
use footlight_scene::{NodeId, Scene, WorldTransform};
use frame::Frame;
use std::fmt;

/// Lists inside lists need a pass each to get their rows.
const MOST_PASSES: usize = 8;

#[derive(Clone, Default, Describe)]
#[describe(value, short = Self::default())]
pub(crate) struct Board {
    pub items: Vec<Item>,
    #[describe(skip)]
    pub frame: Option<Frame>,
    pub focus: Focus,
    pub pointer: Pointer,
    pub drags: Drags,
    pub keys: Keys,
    pub popups: Popups,
    /// Lists, each with a row that it is to show when the board next settles.
    #[describe(skip)]
    pub wanted_rows: Vec<(NodeId, usize)>,
    #[describe(skip)]
    gathered: gather::Gathered,
    /// How many widgets have been laid out, ever.
    #[describe(skip)]
    laid_out: u64,
}

impl Board {
    pub fn settle(&mut self, cx: &mut Context<'_>) {
        for _ in 0..MOST_PASSES {
            self.close_orphans(cx.scene);
            self.gather(cx.scene);
            if self.items.is_empty() {
                // With no widgets the pointer is not followed, so the end of a press would be missed.
                (self.focus, self.pointer, self.wanted_rows) = Default::default();
                return;
            }
            let frame = Frame::renew(self.frame.take(), cx);
            self.refresh_items(cx.scene, &frame);
            self.arrange(&frame);
            self.frame = Some(frame);
            self.settle_focus(cx);
            if !self.fill_lists(cx) {
                break;
            }
            Self::adopt(cx.scene);
        }
        self.wanted_rows.clear();
        self.place(cx.scene);
        self.paint(cx.scene);
    }

    pub fn index_of(&self, node: NodeId) -> Option<usize> {
        self.items.iter().position(|item| item.node == node)
    }

    /// `index`, its parent, and so on up.
    pub fn lineage(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| self.items[index].parent)
    }

    pub fn children(&self, index: usize) -> impl Iterator<Item = usize> {
        let within = move |&child: &usize| child < self.items[index].end;
        let first = Some(index + 1).filter(within);
        std::iter::successors(first, move |&child| Some(self.items[child].end).filter(within))
    }

    /// The nearest above `index` that has something to scroll.
    pub fn scroller_of(&self, index: usize) -> Option<usize> {
        self.lineage(index).skip(1).find(|&above| self.items[above].scroll.most > 0.0)
    }

    /// The box around `rect` of the item's own space, in the window's pixels.
    pub fn in_window(&self, scene: &Scene, item: &Item, rect: Rect) -> Rect {
        scene.world(item.node).map(|world| self.project(item, rect, world)).unwrap_or_default()
    }

    /// As [`in_window`](Self::in_window), if the item were at `world`.
    fn project(&self, item: &Item, rect: Rect, world: WorldTransform) -> Rect {
        let Some(frame) = &self.frame else { return Rect::default() };
        let (Rect { min, max }, projection) =
            (rect.transformed(world.into()), frame.projection(item));
        let (a, b) = (projection.to_window(min), projection.to_window(max));
        Rect { min: a.min(b), max: a.max(b) }
    }

    /// The part of the window in which the item can show.
    pub fn view_of(&self, scene: &Scene, index: usize) -> Rect {
        let whole = self.frame.as_ref().map(|frame| frame.overlay.viewport().into());
        let above = self.lineage(index).skip(1).map(|above| &self.items[above]);
        above.filter(|item| item.kind.scrolls()).fold(whole.unwrap_or_default(), |view, item| {
            let own = if matches!(item.kind, Kind::List(_)) { item.inner() } else { item.rect() };
            let own = self.in_window(scene, item, own);
            Rect { min: view.min.max(own.min), max: view.max.min(own.max) }
        })
    }
}

/// What the scene does not show.
impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({} widgets, focus={:?})", self.items.len(), self.focus.node)
    }
}
