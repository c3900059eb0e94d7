//! Follows a press that begins on a widget, whether or not the widget takes it.

use super::pointer::newest_screen;
use crate::WidgetDrag;
use crate::board::Board;
use footlight_core::{Context, Event, MouseButton, TouchPhase};
use footlight_describe::Describe;
use glam::Vec2;
use std::collections::VecDeque;

/// Presses and releases that can wait their turn. Presses past this are not followed.
const MOST_WAITING: usize = 16;

#[derive(Clone, Default, Describe)]
#[describe(short = Self::default())]
pub(crate) struct Drags {
    held: Option<Held>,
    /// Starts and ends, of which each tick sees one.
    waiting: VecDeque<WidgetDrag>,
}

#[derive(Clone, Copy, Describe)]
struct Held {
    drag: WidgetDrag,
    finger: Option<u64>,
    /// The id of the newest screen when it began.
    newest_screen: Option<u32>,
}

impl Drags {
    pub fn now(&self) -> Option<WidgetDrag> {
        self.waiting.front().copied().or(self.held.map(|held| held.drag))
    }

    pub fn next_tick(&mut self) {
        self.waiting.pop_front();
    }
}

impl Board {
    pub(super) fn follow_drag(&mut self, cx: &mut Context<'_>, event: &Event) {
        let (finger, phase, position) = match *event {
            Event::MouseDown(MouseButton::Left) => (None, TouchPhase::Down, cx.input.pointer()),
            Event::PointerMoved(at) => (None, TouchPhase::Move, at),
            Event::MouseUp(MouseButton::Left) => (None, TouchPhase::Up, cx.input.pointer()),
            Event::MouseCancelled => (None, TouchPhase::Cancel, cx.input.pointer()),
            Event::Touch(phase, touch) => (Some(touch.id), phase, touch.position),
            _ => return,
        };
        match &mut self.drags.held {
            None if phase == TouchPhase::Down => self.begin_drag(cx, finger, position),
            Some(held) if held.finger == finger => {
                held.drag.position = position;
                // A screen that opens over this one lets go for the player.
                let is_covered = newest_screen(cx) > held.newest_screen;
                let phase =
                    if phase == TouchPhase::Up && is_covered { TouchPhase::Cancel } else { phase };
                if matches!(phase, TouchPhase::Up | TouchPhase::Cancel) {
                    self.drags.waiting.push_back(WidgetDrag { phase, ..held.drag });
                    self.drags.held = None;
                }
            }
            _ => {}
        }
    }

    fn begin_drag(&mut self, cx: &mut Context<'_>, finger: Option<u64>, start: Vec2) {
        if self.items.is_empty() || self.drags.waiting.len() >= MOST_WAITING {
            return;
        }
        let Some(hit) = self.hit(cx.scene, start) else { return };
        let widget = self.items[hit.top].node;
        let drag = WidgetDrag { widget, phase: TouchPhase::Move, start, position: start };
        self.drags.waiting.push_back(WidgetDrag { phase: TouchPhase::Down, ..drag });
        self.drags.held = Some(Held { drag, finger, newest_screen: newest_screen(cx) });
    }
}
