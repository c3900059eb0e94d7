//! Which widget has the focus, and where it goes next.

use crate::board::Board;
use crate::theme::Cue;
use crate::widgets::Kind;
use crate::{TextField, UiEvent};
use footlight_core::Context;
use footlight_describe::Describe;
use footlight_draw::Rect;
use footlight_scene::{NodeId, Scene};
use glam::Vec2;
use std::ops::Range;

#[derive(Clone, Default, Describe)]
#[describe(short = Self::default())]
pub(crate) struct Focus {
    pub node: Option<NodeId>,
    /// Where the game or a key has sent it, until the board next settles.
    pub wanted: Option<NodeId>,
    pub caret_is_dark: bool,
    /// Its parent and its place there, so that it can go to a neighbour if its widget goes.
    family: (Option<NodeId>, usize),
    /// The open modal dialogs, the active one last, each with what had the focus before it.
    modals: Vec<(NodeId, Option<NodeId>)>,
}

impl Board {
    pub fn focused(&self) -> Option<usize> {
        self.index_of(self.focus.node?)
    }

    pub fn modal(&self) -> Option<usize> {
        self.index_of(self.focus.modals.last()?.0)
    }

    /// The items that the player can use.
    pub fn reach(&self) -> Range<usize> {
        self.modal().map_or(0..self.items.len(), |modal| modal..self.items[modal].end)
    }

    pub fn can_focus(&self, index: usize) -> bool {
        let item = &self.items[index];
        let is_usable = match &item.kind {
            Kind::List(list) => list.len > 0,
            // Nothing else would let the keys scroll it.
            Kind::Scroll(_) => {
                item.scroll.most > 0.0 && !(index + 1..item.end).any(|inner| self.can_focus(inner))
            }
            kind => kind.is_control(),
        };
        is_usable && item.enabled && !item.pointer_only
    }

    pub fn focusable(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.reach().filter(|&index| self.can_focus(index))
    }

    /// Puts the focus somewhere that it can be.
    pub fn settle_focus(&mut self, cx: &mut Context<'_>) {
        let restored = self.follow_modals();
        let reach = self.reach();
        let usable = |&index: &usize| reach.contains(&index) && self.can_focus(index);
        let within = |node: NodeId| {
            let index = self.index_of(node)?;
            let around = || self.lineage(index).find(usable);
            (index..self.items[index].end).find(usable).or_else(around)
        };
        let neighbour = || {
            let parent = self.index_of(self.focus.family.0?)?;
            let later =
                self.children(parent).nth(self.focus.family.1).unwrap_or(self.items[parent].end);
            (later..self.items[parent].end).find(usable).or_else(|| (parent..later).rfind(usable))
        };
        let asked = self.focus.wanted.and_then(within).or_else(|| restored.and_then(within));
        let index = asked
            .or_else(|| self.focused().filter(usable))
            .or_else(neighbour)
            .or_else(|| self.focusable().next());
        self.focus.wanted = None;
        let moved = self.set_focus(cx, index);
        if let Some(index) = index.filter(|_| moved || asked.is_some()) {
            self.reveal(index);
        }
    }

    /// Returns what had the focus before a dialog that has now closed.
    fn follow_modals(&mut self) -> Option<NodeId> {
        let mut restored = None;
        while let Some(&(modal, before)) = self.focus.modals.last()
            && self
                .index_of(modal)
                .is_none_or(|index| !matches!(self.items[index].kind, Kind::Modal(_)))
        {
            restored = before;
            self.focus.modals.pop();
        }
        for item in self.items.iter().filter(|item| matches!(item.kind, Kind::Modal(_))) {
            if self.focus.modals.iter().all(|(known, _)| *known != item.node) {
                self.focus.modals.push((item.node, restored.take().or(self.focus.node)));
                self.pointer.is_stale = true;
            }
        }
        restored
    }

    /// Returns whether it moved.
    pub fn set_focus(&mut self, cx: &mut Context<'_>, index: Option<usize>) -> bool {
        let item = index.map(|index| &self.items[index]);
        self.focus.family = item.map_or((None, 0), |item| (item.family.0, item.family.1));
        let (old, new) = (self.focus.node, item.map(|item| item.node));
        if old == new {
            return false;
        }
        if let Some(field) = old.and_then(|old| cx.scene.get_mut::<TextField>(old)) {
            field.composing = None;
        }
        for index in self.focused().into_iter().chain(index) {
            (self.items[index].needs_paint, self.items[index].scroll.ticks) = (true, 0);
        }
        self.focus.node = new;
        new.inspect(|&node| cx.events.send(UiEvent::Focused(node)));
        true
    }

    /// As the player does, with a sound.
    pub fn move_focus(&mut self, cx: &mut Context<'_>, index: usize) {
        if self.set_focus(cx, Some(index)) {
            self.play(cx, index, Cue::Focus);
        }
    }

    /// The nearest widget in `direction` from `from`, or with `wrapping` the furthest the other way.
    pub fn neighbour(
        &self,
        scene: &Scene,
        from: usize,
        direction: Vec2,
        wrapping: bool,
    ) -> Option<usize> {
        let rect_of =
            |index: usize| self.in_window(scene, &self.items[index], self.items[index].grip());
        let (own, axis) = (rect_of(from), usize::from(direction.x == 0.0));
        let gap = |a: Rect, b: Rect, axis: usize| {
            (b.min[axis] - a.max[axis]).max(a.min[axis] - b.max[axis])
        };
        let score = |index: usize| {
            let rect = rect_of(index);
            // What is scrolled out of sight is reached only from beside it.
            if self.scroller_of(index) != self.scroller_of(from)
                && !self.view_of(scene, index).overlaps(rect)
            {
                return None;
            }
            let between = rect.center() - own.center();
            let (along, across) = (gap(own, rect, axis), gap(own, rect, 1 - axis));
            let overlap = own.size()[axis].min(rect.size()[axis]) * 0.4;
            if along < -overlap
                || (between.dot(direction) > 0.0) == wrapping
                || wrapping && axis == 0 && across >= 0.0
            {
                return None;
            }
            let distance = if wrapping { -along } else { along };
            let aside = if across < 0.0 { 0.0 } else { 2.0 * across + 1.5 * own.size()[axis] };
            Some((index, distance + aside + 0.001 * between[1 - axis].abs()))
        };
        // Whatever scrolls is gone through to its end before it is left.
        let scrollers = self
            .lineage(from)
            .skip(1)
            .filter(|&above| !wrapping && self.items[above].kind.scrolls());
        scrollers.map(|above| above..self.items[above].end).chain([self.reach()]).find_map(
            |scope| {
                let others =
                    self.focusable().filter(|&index| index != from && scope.contains(&index));
                others.filter_map(score).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
            },
        )
    }
}
