//! The mouse's left button and the first finger, as one pointer.

use super::{Button, MouseButton, TouchPhase};
use footlight_describe::Describe;
use glam::Vec2;
use std::collections::VecDeque;

/// Presses and releases that can wait their turn. Presses past this are not drags.
const MOST_WAITING: usize = 16;

/// A press of the left mouse button or of a finger, from its start to its end. A click is a short one.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub struct Drag {
    /// `Down` for one tick, `Move` for as long as it is held, and then `Up` for one tick. It ends with
    /// `Cancel` instead if the player did not let go, but the screen lost its input or the focus.
    pub phase: TouchPhase,
    /// Where it began, in the window's real pixels.
    pub start: Vec2,
    /// Where it is now, or where it ended.
    pub position: Vec2,
}

#[derive(Clone, Debug, Default, Describe)]
pub(super) struct Drags {
    held: Option<(Button, Drag)>,
    /// Starts and ends, of which each tick sees one.
    waiting: VecDeque<Drag>,
}

impl Drags {
    pub fn now(&self) -> Option<Drag> {
        self.waiting.front().copied().or(self.held.map(|(_, drag)| drag))
    }

    pub fn next_tick(&mut self) {
        self.waiting.pop_front();
    }

    pub fn point_at(&mut self, position: Vec2) {
        self.follow(Button::Mouse(MouseButton::Left), TouchPhase::Move, position);
    }

    pub fn follow(&mut self, button: Button, phase: TouchPhase, position: Vec2) {
        match (&mut self.held, phase) {
            (None, TouchPhase::Down) if self.waiting.len() < MOST_WAITING => {
                let drag = Drag { phase, start: position, position };
                self.waiting.push_back(drag);
                self.held = Some((button, Drag { phase: TouchPhase::Move, ..drag }));
            }
            (Some((own, drag)), _) if *own == button => {
                drag.position = position;
                if matches!(phase, TouchPhase::Up | TouchPhase::Cancel) {
                    self.end(phase);
                }
            }
            _ => {}
        }
    }

    pub fn end(&mut self, phase: TouchPhase) {
        self.waiting.extend(self.held.take().map(|(_, drag)| Drag { phase, ..drag }));
    }
}
