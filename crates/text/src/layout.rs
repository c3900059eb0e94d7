//! Where each glyph of a text goes. Measuring and drawing share it, and it depends on nothing but
//! the text and its fonts, so no cache of it can change what a game does.

use super::numerals::{self, Digits};
use super::{Align, Text, shaper};
use glam::Vec2;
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

    /// Roughly the bytes that it takes.
    pub fn weight(&self) -> usize {
        2 * size_of::<Self>() + self.text.len() + size_of_val(&self.glyphs[..])
    }
}

/// A text's last layout, which is no part of its value.
#[derive(Default)]
pub(crate) struct Memo(Mutex<Option<Arc<Layout>>>);

impl Memo {
    /// The layout of `text`, which owns this.
    pub fn get(&self, text: &Text) -> Arc<Layout> {
        let mut last = lock(&self.0);
        last.take_if(|layout| !Layout::follow(layout, text));
        Arc::clone(last.get_or_insert_with(|| shaper::lay_out(text)))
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
