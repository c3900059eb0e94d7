//! Tells layout how much room a widget's content takes.
//!
//! Each widget remembers what it was asked. New content that gives the same answers needs no layout.

use super::Item;
use super::item::{Content, measure};
use glam::Vec2;
use taffy::{AvailableSpace, Size};

/// In ems. A longer word is broken if there is no room for it.
const LONGEST_WORD: f32 = 10.0;

/// Whether the width is fixed, and how much of it there is.
type Offer = (bool, AvailableSpace);

/// An offer that a layout made, and the answer.
#[derive(Clone)]
pub(crate) struct Fitting {
    offer: Offer,
    size: Size<f32>,
    /// Whether the last one did.
    is_asked: bool,
}

impl Item {
    /// Must come before a layout. The answers of the last one are kept for it.
    pub(super) fn begin_fitting(&mut self) {
        self.fittings.retain_mut(|fitting| std::mem::take(&mut fitting.is_asked));
    }

    pub(super) fn fit(&mut self, offer: Offer) -> Size<f32> {
        let at =
            self.fittings.iter().position(|fitting| fitting.offer == offer).unwrap_or_else(|| {
                self.fittings.push(Fitting {
                    offer,
                    size: fit(&self.content, self.grid.0, offer),
                    is_asked: true,
                });
                self.fittings.len() - 1
            });
        self.fittings[at].is_asked = true;
        self.fittings[at].size
    }

    /// Takes `content`, and asks for a layout unless the last would have been the same with it.
    pub(super) fn set_content(&mut self, content: Content) {
        let is_same = |it: &Fitting| fit(&content, self.grid.0, it.offer) == it.size;
        self.fittings.retain(|fitting| fitting.is_asked);
        self.needs_layout = self.needs_layout
            || (content == Content::default()) != (self.content == Content::default())
            || content != self.content && !self.fittings.iter().all(is_same);
        if self.needs_layout {
            self.fittings.clear();
        }
        self.content = content;
    }
}

/// The size of `content` in the room that it is offered, in steps.
fn fit(content: &Content, grid: f32, (is_fixed, available): Offer) -> Size<f32> {
    let Content { text, rest, slack } = content;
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
    let width = match available {
        AvailableSpace::Definite(room) if is_fixed => room,
        AvailableSpace::Definite(room) if room < whole.x + rest.x => room.floor().max(least()),
        AvailableSpace::MinContent => least(),
        _ => whole.x + rest.x,
    };
    let wrapped = text.as_ref().filter(|_| width - rest.x < whole.x - 0.5);
    let wrapped =
        wrapped.map(|text| steps(measure(&text.clone().wrap((width - rest.x).floor() / grid))));
    Size { width, height: wrapped.unwrap_or(whole).y.max(rest.y) }
}
