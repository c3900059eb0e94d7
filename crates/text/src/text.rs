//! The component.

use crate::typesetter::{self, Typesetter};
use crate::{Emphasis, Font, layout, typewriter};
use footlight_2d::{Pen, YSorting};
use footlight_core::{Handle, Result};
use footlight_describe::Describe;
use footlight_draw::{Color, Filter, Rect};
use footlight_scene::{Bundle, Cluster};
use glam::Vec2;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// Draws text at its node, shaped for any script that its font has. It is rendered at the size that
/// it has in the window, so it is sharp at any scale. Nothing in it is markup.
///
/// ```
/// # use footlight_text::*;
/// # use footlight_draw::Color;
/// let sign = Text::new("Mind the ").span("moths", Color::RED).then("!").size(12.0).wrap(80.0);
/// assert_eq!(sign.measure().unwrap(), glam::vec2(80.0, 30.0));
/// ```
#[derive(Clone, PartialEq, Describe)]
#[describe(component, drawable, short = Self::new(""))]
#[non_exhaustive]
#[must_use]
pub struct Text {
    /// What it says. A line break starts a new line.
    pub text: String,
    /// Its font. DejaVu Sans is used without one, or if it fails to load.
    pub font: Option<Handle<Font>>,
    /// The fonts that are tried in turn for a character that `font` lacks, before DejaVu Sans.
    pub fallbacks: Vec<Handle<Font>>,
    /// The font's size, in units.
    #[describe(range = 0.0..)]
    pub size: f32,
    /// Its colour.
    pub color: Color,
    /// The parts that have other colours. Where they overlap, the last one counts.
    pub spans: Vec<TextSpan>,
    /// The width of a line around each character, up to half of `size`. It is outside the box.
    pub outline: f32,
    /// The colour of that line.
    pub outline_color: Color,
    /// The width at which lines wrap.
    pub wrap: Option<f32>,
    /// How its lines line up with each other.
    pub align: Align,
    /// The distance between lines, in multiples of `size`. Without one, it is what a BMFont's file
    /// says, or 1.25 for any other font.
    pub line_height: Option<f32>,
    /// The point of its box that is at the node's origin, from (0, 0) at top left to (1, 1). The box
    /// is as wide as `wrap`, or else as the longest line.
    pub anchor: Vec2,
    /// The characters a second at which it appears, or `None` to show it all.
    pub typewriter: Option<f32>,
    /// Italics and lines, as a map's text objects have them.
    pub emphasis: Emphasis,
    pub(crate) typed: typewriter::Typed,
    #[describe(skip)]
    pub(crate) layout: layout::Memo,
}

/// A part of a [`Text`] that has its own colour.
#[derive(Clone, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub struct TextSpan {
    /// The bytes of the text that it covers. Any range is allowed.
    pub range: Range<usize>,
    /// Their colour.
    pub color: Color,
}

impl TextSpan {
    /// The bytes in `range`, in `color`.
    pub const fn new(range: Range<usize>, color: Color) -> Self {
        Self { range, color }
    }
}

/// How lines of different lengths line up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Describe)]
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
        Self {
            text: text.into(),
            font: None,
            fallbacks: Vec::new(),
            size: 16.0,
            color: Color::WHITE,
            spans: Vec::new(),
            outline: 0.0,
            outline_color: Color::BLACK,
            wrap: None,
            align: Align::Start,
            line_height: None,
            anchor: Vec2::splat(0.5),
            typewriter: None,
            emphasis: Emphasis::default(),
            typed: Default::default(),
            layout: Default::default(),
        }
    }

    /// This text, followed by `more` in `color`.
    pub fn span(mut self, more: impl AsRef<str>, color: Color) -> Self {
        let start = self.text.len();
        self.spans.push(TextSpan::new(start..start + more.as_ref().len(), color));
        self.then(more)
    }

    /// This text, followed by `more` in its own colour.
    pub fn then(mut self, more: impl AsRef<str>) -> Self {
        self.text.push_str(more.as_ref());
        self
    }

    /// This text in `font`.
    pub fn font(self, font: Handle<Font>) -> Self {
        Self { font: Some(font), ..self }
    }

    /// This text with `font` as the last of its [`fallbacks`](#structfield.fallbacks).
    pub fn fallback(mut self, font: Handle<Font>) -> Self {
        self.fallbacks.push(font);
        self
    }

    /// This text with an [`outline`](#structfield.outline).
    pub fn outline(self, width: f32, color: Color) -> Self {
        Self { outline: width, outline_color: color, ..self }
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
        Self { line_height: Some(line_height), ..self }
    }

    /// This text with another [`anchor`](#structfield.anchor).
    pub fn anchor(self, x: f32, y: f32) -> Self {
        Self { anchor: Vec2::new(x, y), ..self }
    }

    /// Makes it say `text`, with no spans, and starts its typewriter again.
    pub fn set(&mut self, text: impl Into<String>) {
        (self.text, self.typed) = (text.into(), Default::default());
        self.spans.clear();
    }

    /// The size of its box, in units. It is the same on every machine and at every zoom, so a game's
    /// logic can use it. It is an error if one of its fonts is still loading.
    pub fn measure(&self) -> Result<Vec2> {
        self.handles()
            .filter(|font| font.is_loading())
            .try_for_each(|font| font.get().map(drop))?;
        Ok(self.layout.get(self).size)
    }

    pub(crate) fn handles(&self) -> impl Iterator<Item = &Handle<Font>> {
        self.font.iter().chain(&self.fallbacks)
    }

    pub(crate) fn is_loading(&self) -> bool {
        self.handles().any(Handle::is_loading)
    }

    /// In the order in which they are tried. The last is always the default font.
    pub(crate) fn fonts(&self) -> impl Iterator<Item = Arc<Font>> {
        let own = self.font.as_ref().and_then(|font| font.get().ok());
        let last = (own.is_some() || !self.fallbacks.is_empty()).then(Font::standard);
        let fallbacks = self.fallbacks.iter().filter_map(|font| font.get().ok());
        [own.unwrap_or_else(Font::standard)].into_iter().chain(fallbacks).chain(last)
    }

    /// A ligature is one glyph, so it could not change colour or appear part of the way through.
    pub(crate) fn has_ligatures(&self) -> bool {
        self.spans.is_empty() && self.typewriter.is_none()
    }

    pub(crate) fn color_at(&self, byte: usize) -> Color {
        let span = self.spans.iter().rfind(|span| span.range.contains(&byte));
        span.map_or(self.color, |span| span.color)
    }
}

impl Bundle for Text {}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Text({:?}", self.text)?;
        self.font.iter().try_for_each(|font| write!(f, ", font={font:?}"))?;
        footlight_scene::write_changed!(f, self, Self::new(""),
            fallbacks size color spans outline outline_color wrap align line_height anchor
            typewriter emphasis typed
        )
    }
}

impl footlight_2d::Drawable for Text {
    const ORDER: i32 = -2;
    const CAN_BE_SCENERY: bool = true;

    fn systems(systems: &mut footlight_core::Systems) {
        systems.add(typewriter::type_text);
    }

    fn begin_frame(caches: &mut footlight_core::Caches) {
        let footlight_2d::SystemLetters(letter) = *caches.get();
        let typesetter = caches.get::<Typesetter>();
        typesetter.lettering.letter = letter;
        typesetter.next_frame();
    }

    fn reach(&self, _: &mut Pen<'_>) -> Option<Rect> {
        // The corner of its box may be snapped to a whole unit.
        self.local_bounds().map(|extent| extent.grown(typesetter::OVERHANG * self.size + 1.0))
    }

    fn draw_clusters(clusters: &mut [Cluster<'_, Self>], sorting: &YSorting, pen: &mut Pen<'_>) {
        for cluster in clusters {
            while let (is_resizing, Some((text, at))) = (cluster.next_is_resizing(), cluster.next())
            {
                pen.caches.get::<Typesetter>().is_resizing = is_resizing || pen.is_zooming;
                pen.draw_node(text, &at.transform, sorting.order(&at));
            }
        }
        pen.caches.get::<Typesetter>().is_resizing = false;
    }

    fn draw(&self, pen: &mut Pen<'_>, world: &footlight_scene::WorldTransform) {
        let (placed, view) = (pen.projection.place(world, true), pen.ink.view());
        pen.caches.get::<Typesetter>().draw(self, placed, view, pen.list, |list, quad, filter| {
            pen.ink.push(list, quad, filter, self.emphasis.blend);
        });
        self.draw_rules(placed, |quad| {
            pen.ink.push(pen.list, quad, Filter::Nearest, self.emphasis.blend)
        });
    }

    fn local_bounds(&self) -> Option<Rect> {
        let size = (!self.is_loading()).then(|| self.layout.get(self).size)?;
        let min = -size * self.anchor;
        Some(Rect { min, max: min + size })
    }
}
