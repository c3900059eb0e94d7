//! Where each glyph of a text goes. Measuring and drawing share it, and it depends on nothing but
//! the text and its fonts, so no cache of it can change what a game does.

use super::numerals::{self, Digits};
use super::{Align, Text, shaper};
use footlight_draw::Rect;
use glam::{Affine2, Vec2};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Text that is shaped and wrapped, in its node's units from the top left of its box.
#[derive(Clone)]
pub(crate) struct Layout {
    pub text: String,
    pub style: Style,
    /// The ids of the fonts that it was made with, which it does not keep alive.
    pub fonts: Vec<u64>,
    pub size: Vec2,
    pub glyphs: Vec<Glyph>,
    pub lines: Vec<Line>,
    /// The glyphs of the digits, if those can be exchanged.
    pub digits: Option<Digits>,
    /// What it was put together from, if there are several, so that a change shapes only those that it touches.
    pub paragraphs: Vec<Passage>,
}

/// A paragraph, with its first byte and its first line.
pub(crate) type Passage = (Arc<Paragraph>, usize, usize);

/// Text between two line breaks, shaped and wrapped.
pub(crate) struct Paragraph {
    pub text: String,
    /// Each from the left end of its line's baseline, with the paragraph's own bytes.
    pub glyphs: Vec<Glyph>,
    /// The end of each line's glyphs, and its length.
    pub lines: Vec<(usize, f32)>,
    pub is_leftwards: bool,
}

#[derive(Clone)]
pub(crate) struct Line {
    /// Its first byte.
    pub start: usize,
    pub glyphs: std::ops::Range<usize>,
    /// Where its left end is.
    pub indent: f32,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Glyph {
    /// Its origin, on the baseline.
    pub at: Vec2,
    pub advance: f32,
    /// The first byte of the text that it stands for.
    pub start: u32,
    /// The byte after its last.
    pub end: u32,
    pub leftwards: bool,
    pub id: u16,
    /// An index into the layout's fonts.
    pub font: u16,
}

/// All that a layout depends on, besides the words and the fonts. Numbers are kept as their bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Style {
    size: u32,
    line_height: Option<u32>,
    wrap: Option<u32>,
    align: Align,
    ligatures: bool,
}

impl Style {
    pub fn of(text: &Text) -> Self {
        Self {
            size: text.size.to_bits(),
            line_height: text.line_height.map(f32::to_bits),
            wrap: text.wrap.map(f32::to_bits),
            align: text.align,
            ligatures: text.has_ligatures(),
        }
    }
}

impl Layout {
    pub fn is_of(&self, text: &Text) -> bool {
        self.text == text.text && self.is_set_as(text)
    }

    fn is_set_as(&self, text: &Text) -> bool {
        self.style == Style::of(text)
            && text.fonts().map(|font| font.id).eq(self.fonts.iter().copied())
    }

    /// Makes `this` the layout of `text`, if that needs no shaping.
    fn follow(this: &mut Arc<Self>, text: &Text) -> bool {
        if !this.is_set_as(text) {
            return false;
        }
        match this.digits {
            _ if this.text == text.text => true,
            Some(digits) if numerals::differ_only_in_digits(&this.text, &text.text) => {
                let this = Arc::make_mut(this);
                this.text.clone_from(&text.text);
                numerals::put_in(&digits, &this.text, &mut this.glyphs)
            }
            _ => false,
        }
    }

    /// The glyphs of the lines that come within `margin` of `view`, when its box is at `place`.
    pub fn glyphs_in(&self, view: Rect, place: Affine2, margin: f32) -> std::ops::Range<usize> {
        let seen = (self.lines.len() > 1).then(|| view.transformed(place.inverse()).grown(margin));
        let Some(seen) = seen.filter(|seen| (seen.min + seen.max).is_finite()) else {
            return 0..self.glyphs.len();
        };
        let line_at = |y: f32| (y / self.size.y * self.lines.len() as f32) as usize;
        let start_of =
            |line: usize| self.lines.get(line).map_or(self.glyphs.len(), |line| line.glyphs.start);
        let start = start_of(line_at(seen.min.y));
        start..start_of(line_at(seen.max.y).saturating_add(1)).max(start)
    }

    /// Roughly the bytes that it takes.
    pub fn weight(&self) -> usize {
        let copies = if self.paragraphs.is_empty() { 1 } else { 2 };
        2 * size_of::<Self>() + copies * (self.text.len() + size_of_val(&self.glyphs[..]))
    }
}

/// A text's last layout, which is no part of its value.
#[derive(Default)]
pub(crate) struct Memo(Mutex<Option<Arc<Layout>>>);

impl Memo {
    /// The layout of `text`, which owns this.
    pub fn get(&self, text: &Text) -> Arc<Layout> {
        let mut last = lock(&self.0);
        let old =
            last.take_if(|layout| !Layout::follow(layout, text)).filter(|old| old.is_set_as(text));
        Arc::clone(last.get_or_insert_with(|| shaper::lay_out(text, old)))
    }
}

impl Clone for Memo {
    fn clone(&self) -> Self {
        Self(Mutex::new(lock(&self.0).clone()))
    }
}

impl PartialEq for Memo {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_shapes_only_its_own_paragraph_and_gives_what_a_fresh_layout_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (wrap, align) in [(None, Align::Center), (Some(70.0), Align::End)] {
            let mut text = Text {
                wrap,
                ..Text::new("A first line that stays as it is\nand more").align(align)
            };
            let first = Arc::clone(&text.layout.get(&text).paragraphs[0].0);
            for _ in 0..60 {
                let at = text.text.floor_char_boundary(rng.usize(33..=text.text.len()));
                text.text.insert_str(at, rng.choice(["moth ", "\n", "שלום", "fi"]).unwrap());
                let layout = text.layout.get(&text);
                assert!(Arc::ptr_eq(&layout.paragraphs[0].0, &first));
                assert!(layout.glyphs == shaper::shape_in_full(&text), "{:?}", text.text);
            }
        }
    }
}
