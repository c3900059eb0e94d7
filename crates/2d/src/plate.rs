//! Boxes with round corners, drawn as a few quads of a mask that is made for the window's pixels.

use crate::drawable::Drawable;
use crate::pen::Pen;
use crate::projection::round;
use footlight_describe::Describe;
use footlight_draw::{Blend, Color, Filter, Image, Pixels, Quad, Rect, Region};
use footlight_scene::{Bundle, WorldTransform};
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::fmt;

/// In pixels. A larger radius, border or blur is drawn as this.
const LARGEST: f32 = 255.0;
/// With more masks than this, all are forgotten.
const MOST_MASKS: usize = 256;

/// Draws a box with round corners, a border and a soft edge if need be. Its edges land on whole
/// pixels, and its curves are smooth at any scale.
///
/// ```
/// # use footlight_2d::*;
/// # use footlight_draw::Color;
/// let card = Plate::new(120.0, 40.0, Color::BLACK).radius(8.0).border(1.0, Color::WHITE);
/// let shadow = Plate::new(120.0, 40.0, Color::BLACK.with_alpha(0.4)).radius(8.0).blur(6.0);
/// ```
#[derive(Clone, PartialEq, Describe)]
#[describe(component, drawable, short = Self::new(0.0, 0.0, Color::WHITE))]
#[non_exhaustive]
#[must_use]
pub struct Plate {
    /// Width and height.
    pub size: Vec2,
    /// The colour of all of it.
    pub color: Color,
    /// Of its corners, up to half of its shorter side.
    pub radius: f32,
    /// The width of a line just inside its edge.
    pub border: f32,
    /// The colour of that line.
    pub border_color: Color,
    /// How far to each side of its edge it takes to fade away.
    pub blur: f32,
    /// Whether its curves are steps of one unit, as in pixel art.
    pub pixelated: bool,
    /// The point that is at the node's origin, from (0, 0) at top left to (1, 1) at bottom right.
    pub anchor: Vec2,
}

impl Plate {
    /// A centred box with square corners.
    pub const fn new(width: f32, height: f32, color: Color) -> Self {
        Self {
            size: Vec2::new(width, height),
            color,
            radius: 0.0,
            border: 0.0,
            border_color: Color::TRANSPARENT,
            blur: 0.0,
            pixelated: false,
            anchor: Vec2::splat(0.5),
        }
    }

    /// This with another [`radius`](#structfield.radius).
    pub const fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// This with a [`border`](#structfield.border).
    pub const fn border(self, width: f32, color: Color) -> Self {
        Self { border: width, border_color: color, ..self }
    }

    /// This with another [`blur`](#structfield.blur).
    pub const fn blur(self, blur: f32) -> Self {
        Self { blur, ..self }
    }

    /// This with another [`pixelated`](#structfield.pixelated).
    pub const fn pixelated(self, pixelated: bool) -> Self {
        Self { pixelated, ..self }
    }

    /// This with another [`anchor`](#structfield.anchor).
    pub const fn anchor(self, x: f32, y: f32) -> Self {
        Self { anchor: Vec2::new(x, y), ..self }
    }
}

/// Four corners around one middle texel. Lengths are in texels, and a `border` of 0 is solid.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Mask {
    radius: u8,
    border: u8,
    blur: u8,
    hard: bool,
}

impl Mask {
    /// The side of one corner.
    fn reach(self) -> u32 {
        u32::from(self.radius.max(self.border).max(self.blur)) + u32::from(self.blur)
    }

    fn image(self) -> Image {
        let [radius, border, blur] = [self.radius, self.border, self.blur].map(f32::from);
        let (side, radius) = (2 * self.reach() + 1, radius.max(blur));
        let half = side as f32 / 2.0;
        let cover = |distance: f32| match (self.hard, self.blur) {
            (true, _) => f32::from(distance < -0.2),
            (false, 0) => (0.5 - distance).clamp(0.0, 1.0),
            (false, _) => {
                let t = (0.5 - distance / (2.0 * blur)).clamp(0.0, 1.0);
                t * t * t * (t * (6.0 * t - 15.0) + 10.0)
            }
        };
        Image::new(Pixels::from_fn(side, side, |x, y| {
            let out = (Vec2::new(x as f32, y as f32) + 0.5 - half).abs() - (half - blur - radius);
            let distance = out.max(Vec2::ZERO).length() + out.max_element().min(0.0) - radius;
            let hole = if self.border > 0 { cover(distance + border) } else { 0.0 };
            Color::WHITE.with_alpha(cover(distance) - hole)
        }))
    }
}

#[derive(Default)]
struct Masks(FxHashMap<Mask, Image>);

impl Drawable for Plate {
    const ORDER: i32 = -8;

    fn draw(&self, pen: &mut Pen<'_>, world: &WorldTransform) {
        let placed = pen.projection.place(world, false);
        let scale = Vec2::new(placed.x_axis.length(), placed.y_axis.length());
        let (mut corner, ..) = placed.parallelogram(self.size, self.anchor);
        let (axes, mut size) =
            ([placed.x_axis / scale.x, placed.y_axis / scale.y], self.size * scale);
        let upright = axes == [Vec2::X, Vec2::Y];
        if upright {
            (corner, size) = (round(corner), round(corner + size) - round(corner));
        }
        if !(size.is_finite() && size.min_element() > 0.0) {
            return;
        }
        let texel = if self.pixelated { scale.min_element().round().max(1.0) } else { 1.0 };
        let most = (size.min_element() / texel / 2.0).floor().min(LARGEST);
        let texels = |length: f32| (length * scale.min_element() / texel).round().min(most) as u8;
        let blur = if self.pixelated { 0 } else { texels(self.blur) };
        let solid = Mask { radius: texels(self.radius), border: 0, blur, hard: self.pixelated };
        let line =
            (self.border > 0.0).then(|| Mask { border: texels(self.border).max(1), ..solid });
        let filter = if upright || self.pixelated { Filter::Nearest } else { Filter::Linear };

        for (mask, tint) in [(Some(solid), self.color), (line, self.border_color)] {
            let Some(mask) = mask.filter(|_| tint.a > 0) else { continue };
            let Masks(masks) = pen.caches.get();
            if masks.len() > MOST_MASKS {
                masks.clear();
            }
            let image = pen.list.image(masks.entry(mask).or_insert_with(|| mask.image()));
            let (reach, out) = (mask.reach(), f32::from(blur));
            let inner = reach as f32 * texel - out;
            let [xs, ys] = size.to_array().map(|side| [-out, inner, side - inner, side + out]);
            let cuts = [0, reach, reach + 1, 2 * reach + 1];
            for (x, y) in (0..9).map(|part| (part % 3, part / 3)) {
                let (width, height) = (xs[x + 1] - xs[x], ys[y + 1] - ys[y]);
                if width <= 0.0 || height <= 0.0 || (x, y) == (1, 1) && mask.border > 0 {
                    continue;
                }
                let region =
                    Region::new(cuts[x], cuts[y], cuts[x + 1] - cuts[x], cuts[y + 1] - cuts[y]);
                let origin = corner + axes[0] * xs[x] + axes[1] * ys[y];
                let (x_axis, y_axis) = (axes[0] * width, axes[1] * height);
                let mut quad = Quad { origin, x_axis, y_axis, region, tint, image };
                if (x, y) == (1, 1) {
                    // The renderers fill a plain colour faster than they sample one.
                    quad = Quad { origin, x_axis, y_axis, ..Quad::solid(Rect::default(), tint) };
                }
                pen.ink.push(pen.list, quad, filter, Blend::Normal);
            }
        }
    }

    fn local_bounds(&self) -> Option<Rect> {
        let min = -self.size * self.anchor;
        Some(Rect { min, max: min + self.size })
    }
}

impl Bundle for Plate {}

impl fmt::Debug for Plate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Plate({}x{}, {}", self.size.x, self.size.y, self.color)?;
        footlight_scene::write_changed!(f, self, Self::new(0.0, 0.0, self.color),
            radius border border_color blur pixelated anchor
        )
    }
}
