//! Says afresh on each frame what widgets a tool has. Those that it had before are kept, with their state.

use crate::look::ROW;
use footlight_core::LocalContext;
use footlight_draw::Color;
use footlight_scene::{Bundle, HasNoInnerTuple, Node, NodeId};
use footlight_text::Align;
use footlight_ui::{Button, Class, Label, Layout, List, Panel, UiEvent, UseUi, em};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// More characters than fit in any row. The rest are not worth shaping.
const WIDEST: usize = 400;

/// What a click on each widget means.
pub(crate) struct Clicks<A>(BTreeMap<NodeId, A>);

impl<A> Default for Clicks<A> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<A: Copy> Clicks<A> {
    /// That of `node`, or of the nearest around it that has one.
    pub fn of(&self, cx: &LocalContext<'_>, node: NodeId) -> Option<A> {
        let mut lineage = std::iter::successors(Some(node), |&node| cx.scene.parent(node));
        lineage.find_map(|node| self.0.get(&node).copied())
    }

    /// Those of what has been clicked since the last update. All are then forgotten.
    pub fn take(&mut self, cx: &mut LocalContext<'_>) -> Vec<A> {
        let clicked = cx.events.read().filter_map(|event| {
            let UiEvent::Clicked(node) = event else { return None };
            let selected = cx.scene.get::<List>(node).map(|list| list.selected);
            let row = cx.ui().rows(node).into_iter().find(|row| Some(row.0) == selected);
            self.0.get(&row.map_or(node, |row| row.1)).copied()
        });
        let clicked = clicked.collect();
        self.0.clear();
        clicked
    }
}

/// The children of one widget, in order. Those that have not been named when it is dropped are despawned.
///
/// A child is kept if it has the same tag as before, and so do all before it. So put what comes and goes last.
pub(crate) struct Form<'a, 'cx, A> {
    pub cx: &'a mut LocalContext<'cx>,
    clicks: &'a mut Clicks<A>,
    pub node: NodeId,
    /// The last first.
    unnamed: Vec<NodeId>,
}

impl<'a, 'cx, A> Form<'a, 'cx, A> {
    pub fn of(cx: &'a mut LocalContext<'cx>, clicks: &'a mut Clicks<A>, node: NodeId) -> Self {
        let mut unnamed = Vec::from_iter(cx.scene.children(node));
        unnamed.reverse();
        Self { cx, clicks, node, unnamed }
    }

    /// Calls `fill` for each row of `list` that is in view, with its index.
    pub fn rows(
        cx: &mut LocalContext<'cx>,
        clicks: &mut Clicks<A>,
        list: NodeId,
        mut fill: impl FnMut(&mut Form<'_, 'cx, A>, usize),
    ) {
        for (index, row) in cx.ui().rows(list) {
            cx.scene.insert_all(row, (Class("box"), Layout::row().gap(em(crate::look::COLUMN))));
            fill(&mut Form::of(cx, clicks, row), index);
        }
    }

    /// A child that gets its `parts` only when it is new, because the player changes them.
    pub fn keep<M, B>(
        &mut self,
        tag: impl Into<Cow<'static, str>>,
        parts: impl FnOnce() -> B,
    ) -> NodeId
    where
        B: Bundle + HasNoInnerTuple<M>,
    {
        let tag = tag.into();
        self.unnamed.pop_if(|old| self.cx.scene.tag(*old) == Some(&tag)).unwrap_or_else(|| {
            self.clear();
            self.cx.scene.spawn(Node::new(tag).child_of(self.node), parts())
        })
    }

    pub fn add<M>(&mut self, tag: &'static str, parts: impl Bundle + HasNoInnerTuple<M>) -> NodeId {
        let node = self.keep(tag, || ());
        self.cx.scene.insert_all(node, parts);
        node
    }

    /// Adds a child, and gives the form for its own.
    pub fn open<M>(
        &mut self,
        tag: &'static str,
        parts: impl Bundle + HasNoInnerTuple<M>,
    ) -> Form<'_, 'cx, A> {
        let node = self.add(tag, parts);
        Form::of(self.cx, self.clicks, node)
    }

    /// A row on a lighter ground.
    pub fn bar(&mut self, tag: &'static str) -> Form<'_, 'cx, A> {
        self.open(tag, (Panel, Class("bar"), Layout::row()))
    }

    /// Makes a click on this form's own widget mean `act`.
    pub fn means(&mut self, act: A) {
        self.clicks.0.insert(self.node, act);
    }

    pub fn style(&mut self, class: &'static str) {
        self.cx.scene.insert(self.node, Class(class));
    }

    pub fn button(&mut self, tag: &'static str, words: &str, is_lit: bool, act: A) {
        let class = Class(if is_lit { "lit" } else { "box" });
        self.open(tag, (Button::new(words), class)).means(act);
    }

    /// A line that is as wide as its `text`, if there is room.
    pub fn text(&mut self, text: &str, color: Color) {
        self.add("text", label(text, color));
    }

    /// A line that has whatever room the others leave.
    pub fn rest(&mut self, text: &str, color: Color, align: Align) {
        self.add("rest", (label(text, color).align(align), Layout::new().width(0.0).grow(1.0)));
    }

    /// A list that has a `share` of the room that is left, for [`rows`](Self::rows) to fill.
    pub fn list(&mut self, tag: &'static str, len: usize, share: f32) -> NodeId {
        let layout = || Layout::new().height(0.0).grow(share);
        let node = self.keep(tag, || (List::blank(0).row_height(em(ROW)), layout()));
        self.cx.scene.get_mut::<List>(node).into_iter().for_each(|list| list.len = len);
        node
    }

    fn clear(&mut self) {
        self.unnamed.drain(..).for_each(|node| _ = self.cx.scene.despawn(node));
    }
}

impl<A> Drop for Form<'_, '_, A> {
    fn drop(&mut self) {
        self.clear();
    }
}

fn label(text: &str, color: Color) -> Label {
    let end = text.char_indices().nth(WIDEST).map_or(text.len(), |(at, _)| at);
    Label::new(&text[..end]).color(color).one_line()
}
