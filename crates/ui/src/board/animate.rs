//! What changes by itself on each tick: states, gliding, the caret and tooltips.

use super::Board;
use crate::theme::Weights;
use crate::widgets::{Kind, Row};
use footlight_core::Context;

/// The share of the remaining distance that scrolling covers in a second, if it did not slow.
const GLIDE: f64 = 22.0;

impl Board {
    pub fn animate(&mut self, cx: &mut Context<'_>) {
        self.refresh_hover(cx.scene);
        self.time_tooltip(cx);
        let (dt, rate) = (cx.time.dt, cx.time.rate());
        for index in 0..self.items.len() {
            self.ease(index, (dt / self.items[index].palette.transition).min(1.0));
            let item = &mut self.items[index];
            let (left, scroll) = (item.scroll.goal - item.scroll.at, &mut item.scroll);
            if item.kind.scrolls() && left != 0.0 {
                let is_near = left.abs() * f64::from(item.grid.0) < 1.0;
                scroll.at = if is_near {
                    scroll.goal
                } else {
                    scroll.at + left * (GLIDE * f64::from(dt)).min(1.0)
                };
                item.needs_paint = true;
            }
        }
        if let Some(index) = self.field_in_use() {
            let item = &mut self.items[index];
            item.scroll.ticks = (item.scroll.ticks + 1) % rate.max(2);
            let lit = item.scroll.ticks < rate.max(2) * 3 / 5;
            item.needs_paint |= std::mem::replace(&mut self.focus.caret_is_dark, !lit) == lit;
            let item = &self.items[index];
            cx.window.text_input(self.in_window(cx.scene, item, item.caret()));
        }
        self.keys.flash =
            self.keys.flash.and_then(|(node, left)| (left > dt).then_some((node, left - dt)));
    }

    /// Moves the item and its parts `step` further into the states that they are in.
    pub(super) fn ease(&mut self, index: usize, step: f32) {
        let item = &self.items[index];
        let (node, disabled) = (item.node, !item.enabled);
        let hovered = self.pointer.hovered == Some(node) && !disabled;
        let focused = self.focus.node == Some(node);
        let pressed = self.is_pressed(node);
        let states = match &item.kind {
            Kind::Row(Row(at)) => {
                let list = item.parent.map(|list| &self.items[list]);
                let is_on = |list: &&super::Item| matches!(&list.kind, Kind::List(own) if own.selected == *at);
                let list = list.filter(is_on).map(|list| list.node);
                let is = |other| list.is_some() && list == other;
                let pressed = list.is_some_and(|list| self.is_pressed(list));
                [is(self.pointer.hovered), is(self.focus.node), list.is_some(), pressed, disabled]
            }
            Kind::Toggle(toggle) => [hovered, focused, toggle.on, pressed, disabled],
            _ => [hovered, focused, false, pressed, disabled],
        };
        let (part, on_bar) = (self.pointer.part.filter(|_| hovered), self.pointer.holds_bar(node));
        let item = &mut self.items[index];
        item.needs_paint |= approach(&mut item.weights, states, step);
        match &item.kind {
            Kind::Tabs(tabs) => {
                item.parts.resize(tabs.titles.len(), Weights::default());
                for (at, weights) in item.parts.iter_mut().enumerate() {
                    let on = at == tabs.selected;
                    item.needs_paint |= approach(
                        weights,
                        [part == Some(at), on && focused, on, false, disabled],
                        step,
                    );
                }
            }
            Kind::Scroll(_) | Kind::List(_) => {
                item.parts.resize(1, Weights::default());
                let focused = focused && matches!(item.kind, Kind::Scroll(_));
                item.needs_paint |=
                    approach(&mut item.parts[0], [hovered, focused, false, on_bar, disabled], step);
            }
            _ => {}
        }
    }

    fn is_pressed(&self, node: footlight_scene::NodeId) -> bool {
        self.pointer.presses(node) || self.keys.flash.is_some_and(|(flashed, _)| flashed == node)
    }
}

/// Returns whether any moved.
fn approach(weights: &mut Weights, states: [bool; 5], step: f32) -> bool {
    let before = *weights;
    for (weight, on) in weights.iter_mut().zip(states) {
        *weight = (*weight + if on { step } else { -step }).clamp(0.0, 1.0);
    }
    *weights != before
}
