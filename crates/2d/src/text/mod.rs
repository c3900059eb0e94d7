//! Text: the component, its fonts, and how it becomes quads.

mod font;
mod shaper;
mod typesetter;

pub use font::Font;
pub(crate) use typesetter::Typesetter;

use footlight_core::Handle;
use footlight_draw::Color;
use footlight_scene::Bundle;
use glam::Vec2;
use std::fmt;

/// Draws text at its node, shaped for any script that its font has. It is rendered at the size that
/// it has in the window, so it is sharp at any scale. Nothing in it is markup.
///
/// ```
/// # use footlight_2d::*;
/// let sign = Text::new("Mind the moths").size(12.0).wrap(80.0).align(Align::Center);
/// ```
#[derive(Clone, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Text {
    /// What it says. A line break starts a new line.
    pub text: String,
    /// Its font. DejaVu Sans is used without one, and for the characters that it lacks.
    pub font: Option<Handle<Font>>,
    /// The font's size, in units.
    pub size: f32,
    /// Its colour.
    pub color: Color,
    /// The width at which lines wrap.
    pub wrap: Option<f32>,
    /// How its lines line up with each other.
    pub align: Align,
    /// The distance between lines, in multiples of `size`.
    pub line_height: f32,
    /// The point of its box that is at the node's origin, from (0, 0) at top left to (1, 1). The box
    /// is as wide as `wrap`, or else as the longest line.
    pub anchor: Vec2,
}

/// How lines of different lengths line up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// Where each line starts: the left, or the right for a script that runs leftwards.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// Where each line ends.
    End,
}

impl Text {
    /// White text of size 16, centred on its node.
    pub fn new(text: impl Into<String>) -> Self {
        let (color, align, anchor) = (Color::WHITE, Align::Start, Vec2::splat(0.5));
        Self {
            text: text.into(),
            font: None,
            size: 16.0,
            color,
            wrap: None,
            align,
            line_height: 1.25,
            anchor,
        }
    }

    /// This text in `font`.
    pub fn font(self, font: Handle<Font>) -> Self {
        Self { font: Some(font), ..self }
    }

    /// This text at another [`size`](#structfield.size).
    pub fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// This text in another colour.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// This text, wrapped at `width`.
    pub fn wrap(self, width: f32) -> Self {
        Self { wrap: Some(width), ..self }
    }

    /// This text with another alignment.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// This text with another [`line_height`](#structfield.line_height).
    pub fn line_height(self, line_height: f32) -> Self {
        Self { line_height, ..self }
    }

    /// This text with another [`anchor`](#structfield.anchor).
    pub fn anchor(self, x: f32, y: f32) -> Self {
        Self { anchor: Vec2::new(x, y), ..self }
    }
}

impl Bundle for Text {}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Text({:?}", self.text)?;
        self.font.iter().try_for_each(|font| write!(f, ", font={font:?}"))?;
        crate::write_changed!(f, self, Self::new(""), size color wrap align line_height anchor)
    }
}

/// What most games use.
pub(crate) mod prelude {
    pub use super::{Align, Font, Text};
}

/// Shows `visitor` this part's components, in the order in which one node's are drawn.
pub(crate) fn drawables(visitor: &mut impl crate::drawable::Visitor) {
    visitor.visit::<Text>();
}

/// Lists this part's systems.
pub(crate) fn systems(_systems: &mut footlight_core::Systems) {}

impl crate::drawable::Draw for Text {
    fn draw(&self, pen: &mut crate::pen::Pen<'_>, world: &footlight_scene::WorldTransform) {
        let (placed, view) = (pen.projection.place(world, true), pen.ink.view());
        pen.typesetter.draw(self, placed, view, pen.list, |list, quad, filter| {
            pen.ink.push(list, quad, filter, footlight_draw::Blend::Normal);
        });
    }
}
