//! The components that make a node a widget.

mod controls;
mod field;
mod kind;
mod list;

pub use controls::{Button, Choice, Slider, Tabs, Toggle};
pub use field::TextField;
pub(crate) use field::{Motion, Step};
pub(crate) use kind::Kind;
pub use list::List;
pub(crate) use list::{Row, Rows};

use crate::Words;
use footlight_2d::Sprite;
use footlight_describe::Describe;
use footlight_draw::Color;
use footlight_scene::Bundle;
use footlight_text::Align;
use std::fmt;

/// A box with a background and padding. Its children are a column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Describe)]
#[describe(component)]
pub struct Panel;

/// A panel that dims the screen, and takes the focus and all input until it is despawned or hidden.
/// The focus then goes back to where it was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Describe)]
#[describe(component)]
pub struct Modal;

/// A box that scrolls its children along its direction, when they do not fit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Describe)]
#[describe(component)]
pub struct Scroll;

/// Keeps the focus from its widget and all below it, so that the keys and gamepads stay with the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Describe)]
#[describe(component)]
pub struct PointerOnly;

/// Lays the [theme's](crate::Theme) style of this name over its widget's usual one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Describe)]
#[describe(component)]
pub struct Class(pub &'static str);

/// Text that wraps to the room that it has.
#[derive(Clone, PartialEq, Describe)]
#[describe(component, short = Self::new(""))]
#[non_exhaustive]
#[must_use]
pub struct Label {
    /// What it says.
    pub words: Words,
    /// The size of its text in units, in place of the theme's.
    pub size: Option<f32>,
    /// Its colour, in place of the theme's.
    pub color: Option<Color>,
    /// Where its lines go in its box.
    pub align: Align,
    /// Whether it ends in an ellipsis where it would otherwise wrap.
    pub one_line: bool,
}

impl Label {
    /// A label that says `words`.
    pub fn new(words: impl Into<Words>) -> Self {
        Self { words: words.into(), size: None, color: None, align: Align::Start, one_line: false }
    }

    /// This with a [`size`](#structfield.size).
    pub fn size(self, size: f32) -> Self {
        Self { size: Some(size), ..self }
    }

    /// This with a [`color`](#structfield.color).
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// This with another [`align`](#structfield.align).
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// This, kept to [`one_line`](#structfield.one_line).
    pub fn one_line(self) -> Self {
        Self { one_line: true, ..self }
    }
}

impl fmt::Debug for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Label({:?}", self.words)?;
        self.size.iter().try_for_each(|size| write!(f, ", size={size}"))?;
        self.color.iter().try_for_each(|color| write!(f, ", color={color}"))?;
        if self.align != Align::Start {
            write!(f, ", align={:?}", self.align)?;
        }
        f.write_str(if self.one_line { ", one_line)" } else { ")" })
    }
}

/// A sprite, as large as fits its box without stretching. Under a pixel theme it grows only by whole
/// numbers.
#[derive(Clone, Debug, PartialEq, Describe)]
#[describe(component)]
#[non_exhaustive]
pub struct Picture {
    /// What it shows.
    pub sprite: Sprite,
}

impl Picture {
    /// A picture of `sprite`, by default at its own size.
    pub fn new(sprite: Sprite) -> Self {
        Self { sprite }
    }
}

/// A bar that is filled from the left.
#[derive(Clone, Debug, PartialEq, Describe)]
#[describe(component, short = Self { value: 0.0, color: None })]
#[non_exhaustive]
#[must_use]
pub struct Progress {
    /// How full it is, from 0 to 1.
    #[describe(range = 0.0..=1.0)]
    pub value: f32,
    /// What it is filled with, in place of the theme's colour.
    pub color: Option<Color>,
}

impl Progress {
    /// A bar that is `value` full.
    pub fn new(value: f32) -> Self {
        Self { value, color: None }
    }

    /// This with a [`color`](#structfield.color).
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }
}

/// Words that appear by a widget when the pointer or the focus has rested on it.
#[derive(Clone, Debug, PartialEq, Describe)]
#[describe(component)]
#[non_exhaustive]
pub struct Tooltip {
    /// What it says.
    pub words: Words,
}

impl Tooltip {
    /// A tooltip that says `words`.
    pub fn new(words: impl Into<Words>) -> Self {
        Self { words: words.into() }
    }
}

/// What a screen reader is told of its widget, where the widget's own words are not enough.
#[derive(Clone, Debug, Default, PartialEq, Describe)]
#[describe(component, short = Self::default())]
#[non_exhaustive]
#[must_use]
pub struct Spoken {
    /// Its name, in place of its own words unless this is empty.
    pub name: Words,
    /// Whether each change to it is read out, wherever the focus is, as suits a line of dialogue.
    pub live: bool,
    /// Whether it is open, if it can fold.
    pub expanded: Option<bool>,
    /// Whether it and all in it are only decoration, and kept from the reader.
    pub hidden: bool,
}

impl Spoken {
    /// Gives a widget this `name`.
    pub fn new(name: impl Into<Words>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// This, [`live`](#structfield.live).
    pub fn live(self) -> Self {
        Self { live: true, ..self }
    }

    /// This, for something that can fold and is now open or not.
    pub fn expanded(self, expanded: bool) -> Self {
        Self { expanded: Some(expanded), ..self }
    }

    /// This, [`hidden`](#structfield.hidden).
    pub fn hidden(self) -> Self {
        Self { hidden: true, ..self }
    }
}

macro_rules! bundles {
    ($($type:ty)*) => { $(impl Bundle for $type {})* };
}

bundles!(Panel Modal Scroll Label Picture Progress Button Toggle Slider Choice Tabs TextField List);
