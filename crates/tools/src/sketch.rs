//! The tools' look, and the list of boxes and lines of text that one of them shows in a frame.
//!
//! All of it is in the window's real pixels, on a grid of fixed-width characters.

use footlight_2d::{Paint, Shape};
use footlight_core::{Canvas, Handle, Metrics};
use footlight_draw::{Color, Rect};
use footlight_scene::Transform;
use footlight_text::{Font, Text};
use glam::Vec2;
use std::sync::LazyLock;

pub(crate) const PANEL: Color = Color::hex(0x14161f).with_alpha(0.96);
pub(crate) const BAR: Color = Color::hex(0x1d202d);
pub(crate) const WELL: Color = Color::hex(0x0c0d13);
pub(crate) const RAISED: Color = Color::hex(0x2a2e40);
pub(crate) const HOVER: Color = Color::hex(0x3a4058);
pub(crate) const CHOSEN: Color = Color::hex(0x4a3b1e);
pub(crate) const INK: Color = Color::hex(0xdfe3f0);
pub(crate) const FAINT: Color = Color::hex(0x8b92ad);
pub(crate) const AMBER: Color = Color::hex(0xffc05c);
pub(crate) const BLUE: Color = Color::hex(0x7cb8ff);
pub(crate) const GREEN: Color = Color::hex(0x8fdc9a);
pub(crate) const RED: Color = Color::hex(0xff8585);

/// The width of each of the font's characters, in ems.
const ADVANCE: f32 = 1233.0 / 2048.0;

static FONT: LazyLock<Option<Handle<Font>>> = LazyLock::new(|| {
    Some(Handle::new("DejaVu Sans Mono", Font::new(dejavu::sans_mono::regular().to_vec()).ok()?))
});

/// Fills are under shapes, and those under text, so that it all takes few draw calls.
#[derive(Default)]
pub(crate) struct Sketch {
    fills: Vec<(Rect, Color)>,
    shapes: Vec<Shape>,
    texts: Vec<(Text, Vec2)>,
    em: f32,
    /// The width of a character.
    pub column: f32,
    /// The height of a line.
    pub row: f32,
    /// The space around things.
    pub pad: f32,
    /// The width of a rule.
    pub hair: f32,
}

impl Sketch {
    /// Empties it, and sizes its type for the window.
    pub fn begin(&mut self, metrics: Metrics) {
        self.fills.clear();
        self.shapes.clear();
        self.texts.clear();
        let points = (metrics.size.y as f32 / metrics.scale / 180.0 + 9.0).floor().min(22.0);
        self.em = (points.max(11.0) * metrics.scale).round().max(4.0);
        (self.column, self.row) = (self.em * ADVANCE, (self.em * 1.45).round());
        (self.pad, self.hair) = ((self.em * 0.5).floor(), metrics.scale.round().max(1.0));
    }

    pub fn columns(&self, width: f32) -> usize {
        (width / self.column + 0.01) as usize
    }

    pub fn width_of(&self, text: &str) -> f32 {
        (text.chars().count() as f32 * self.column).ceil()
    }

    pub fn fill(&mut self, rect: Rect, color: Color) {
        if rect.size().min_element() > 0.0 {
            self.fills.push((Rect { min: rect.min.round(), max: rect.max.round() }, color));
        }
    }

    /// A box with round corners.
    pub fn plate(&mut self, rect: Rect, color: Color) {
        if rect.size().min_element() > 0.0 {
            let radius = (self.em * 0.25).min(rect.size().min_element() / 2.0);
            let rect = Rect { min: rect.min.round(), max: rect.max.round() };
            self.shapes.push(Shape::rect(rect, radius).fill(color));
        }
    }

    /// Writes as much of `text` as fits at the left of `rect`, and returns the rest of `rect`.
    pub fn text(&mut self, mut rect: Rect, text: &str, color: Color) -> Rect {
        let columns = self.columns(rect.size().x);
        let mut shown = text.to_owned();
        if text.len() > columns && text.chars().nth(columns).is_some() {
            shown = text
                .chars()
                .take(columns.saturating_sub(1))
                .chain((columns > 0).then_some('…'))
                .collect();
        }
        if shown.contains(char::is_control) {
            shown = shown.replace(char::is_control, " ");
        }
        let at = Vec2::new(rect.min.x, rect.center().y - self.row / 2.0).round();
        rect.min.x += shown.chars().count() as f32 * self.column;
        if !shown.trim().is_empty() {
            // A span keeps ligatures out, which would leave the grid.
            let mut text = Text::new("").span(shown, color).size(self.em).anchor(0.0, 0.0);
            (text.font, text.line_height) = (FONT.clone(), Some(self.row / self.em));
            self.texts.push((text, at));
        }
        rect
    }

    /// As [`text`](Self::text), at the right. What is left of `rect` stops a space short of it.
    pub fn text_right(&mut self, mut rect: Rect, text: &str, color: Color) -> Rect {
        let place = cut_right(&mut rect, self.width_of(text));
        self.text(place, text, color);
        cut_right(&mut rect, self.column);
        rect
    }

    pub fn text_centered(&mut self, rect: Rect, text: &str, color: Color) {
        let spare = (rect.size().x - self.width_of(text)).max(0.0);
        self.text(inset(rect, spare / 2.0, 0.0), text, color);
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        use_real_pixels(canvas);
        self.fills.iter().for_each(|&(rect, color)| canvas.list.fill(rect, color));
        self.shapes.iter().for_each(|shape| canvas.paint(shape, Transform::IDENTITY));
        self.texts.iter().for_each(|(text, at)| canvas.paint(text, Transform::new(*at)));
    }
}

/// A local screen's own resources are empty, so with those there is no resolution to fit.
pub(crate) fn use_real_pixels(canvas: &mut Canvas<'_>) {
    (canvas.resources, canvas.metrics.scale) = (canvas.state, 1.0);
}

pub(crate) fn inset(rect: Rect, x: f32, y: f32) -> Rect {
    let min = rect.min + Vec2::new(x, y);
    Rect { min, max: (rect.max - Vec2::new(x, y)).max(min) }
}

/// Takes up to `height` off the top of `rect`, and returns that part. The next three do likewise.
pub(crate) fn cut_top(rect: &mut Rect, height: f32) -> Rect {
    let min = rect.min;
    rect.min.y = (min.y + height).min(rect.max.y);
    Rect { min, max: Vec2::new(rect.max.x, rect.min.y) }
}

pub(crate) fn cut_bottom(rect: &mut Rect, height: f32) -> Rect {
    let max = rect.max;
    rect.max.y = (max.y - height).max(rect.min.y);
    Rect { min: Vec2::new(rect.min.x, rect.max.y), max }
}

pub(crate) fn cut_left(rect: &mut Rect, width: f32) -> Rect {
    let min = rect.min;
    rect.min.x = (min.x + width).min(rect.max.x);
    Rect { min, max: Vec2::new(rect.min.x, rect.max.y) }
}

pub(crate) fn cut_right(rect: &mut Rect, width: f32) -> Rect {
    let max = rect.max;
    rect.max.x = (max.x - width).max(rect.min.x);
    Rect { min: Vec2::new(rect.max.x, rect.min.y), max }
}
