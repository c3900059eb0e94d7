//! An image that repeats over an area, or without end.

use crate::tiling::{quad, seamless, seen};
use crate::{Drawable, Pen};
use footlight_core::Handle;
use footlight_describe::Describe;
use footlight_draw::{Blend, Color, Filter, Image, Rect, Region};
use footlight_scene::{Bundle, WorldTransform};
use glam::Vec2;
use std::fmt;

/// The most copies that are drawn along an axis. Past that they are specks, and are drawn larger.
const MOST_COPIES: f64 = 1024.0;

/// Repeats an image, or a part of one, over an area or without end. It costs what is in view.
///
/// ```
/// # use footlight_2d::*;
/// # use footlight_core::*;
/// # use footlight_scene::*;
/// # fn spawn(cx: &mut Context) {
/// let hills = TiledSprite::new(cx.assets.load("hills.png")).endless_x().anchor(0.0, 1.0);
/// cx.scene.spawn(Node::new("hills").at(0.0, 180.0), (hills, Parallax::new(0.5, 1.0)));
/// let fence = TiledSprite::new(cx.assets.load("fence.png")).size(200.0, 16.0);
/// cx.scene.spawn(Node::new("fence").at(160.0, 172.0), fence);
/// # }
/// ```
#[derive(Clone, PartialEq, Describe)]
#[describe(component, drawable)]
#[non_exhaustive]
#[must_use]
pub struct TiledSprite {
    /// The image.
    pub image: Handle<Image>,
    /// The part of the image to repeat, or `None` for all.
    #[describe(default = None)]
    pub region: Option<Region>,
    /// The width to fill, which may be infinite, or `None` for that of one copy.
    #[describe(default = None)]
    pub width: Option<f32>,
    /// The height to fill, which may be infinite, or `None` for that of one copy.
    #[describe(default = None)]
    pub height: Option<f32>,
    /// The point of the area that is at the node's origin, from (0, 0) at top left to (1, 1). Along
    /// an endless axis it is a point of one copy.
    #[describe(default = Vec2::splat(0.5))]
    pub anchor: Vec2,
    /// How far the pattern is moved within the area. Changing it scrolls the pattern.
    #[describe(default = Vec2::ZERO)]
    pub offset: Vec2,
    /// Multiplies each pixel.
    #[describe(default = Color::WHITE)]
    pub tint: Color,
    /// How it is read when it is scaled, turned or between pixels.
    #[describe(default = Filter::Nearest)]
    pub filter: Filter,
    /// How it is combined with what is behind it.
    #[describe(default = Blend::Normal)]
    pub blend: Blend,
}

impl TiledSprite {
    /// One copy of `image`, centred, with hard-edged pixels.
    pub fn new(image: Handle<Image>) -> Self {
        let (region, width, height, offset, filter, blend) = Default::default();
        let (anchor, tint) = (Vec2::splat(0.5), Color::WHITE);
        Self { image, region, width, height, anchor, offset, tint, filter, blend }
    }

    /// This sprite, filling `width` by `height`.
    pub fn size(self, width: f32, height: f32) -> Self {
        Self { width: Some(width), height: Some(height), ..self }
    }

    /// This sprite, going on for ever to the left and right.
    pub fn endless_x(self) -> Self {
        Self { width: Some(f32::INFINITY), ..self }
    }

    /// This sprite, going on for ever up and down.
    pub fn endless_y(self) -> Self {
        Self { height: Some(f32::INFINITY), ..self }
    }

    /// This sprite, repeating only `region`.
    pub fn region(self, region: Region) -> Self {
        Self { region: Some(region), ..self }
    }

    /// This sprite with another [`anchor`](#structfield.anchor).
    pub fn anchor(self, x: f32, y: f32) -> Self {
        Self { anchor: Vec2::new(x, y), ..self }
    }

    /// This sprite with another [`offset`](#structfield.offset).
    pub fn offset(self, x: f32, y: f32) -> Self {
        Self { offset: Vec2::new(x, y), ..self }
    }

    /// This sprite with another [`tint`](#structfield.tint).
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// This sprite with another [`filter`](#structfield.filter).
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// This sprite with another [`blend`](#structfield.blend).
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// What it covers if one copy is of `size`, and the corner of one copy.
    fn area(&self, size: Vec2) -> (Rect, Vec2) {
        let full = Vec2::new(self.width.unwrap_or(size.x), self.height.unwrap_or(size.y));
        let endless = full.cmpeq(Vec2::INFINITY);
        let corner = -self.anchor * Vec2::select(endless, size, full);
        let area = Rect { min: Vec2::select(endless, -full, corner), max: corner + full };
        (area, corner + self.offset)
    }
}

/// A stretch along one axis, and the texels that it shows.
#[derive(Clone, Copy)]
struct Strip {
    from: f32,
    to: f32,
    first: u32,
    count: u32,
}

/// The strips from `from` to `to` that are within `seen`, if copies of `texels` start at `start`.
/// A texel that an end cuts through is a strip of its own, so that nothing is stretched.
fn strips(
    [from, to]: [f32; 2],
    seen: [f32; 2],
    start: f32,
    texels: u32,
) -> impl Iterator<Item = Strip> + Clone {
    let [from, to, start] = [from, to, start].map(f64::from);
    let (near, far) = (from.max(seen[0].into()), to.min(seen[1].into()));
    // One texel looks the same stretched as repeated.
    let (start, mut period) = if texels == 1 { (near, far - near) } else { (start, texels.into()) };
    if (far - near) / period > MOST_COPIES {
        period *= ((far - near) / period / MOST_COPIES).log2().ceil().exp2();
    }
    let (first, scale) = (((near - start) / period).floor(), period / f64::from(texels));
    let copies = if near < far { ((far - start) / period - first).ceil() } else { 0.0 };
    (0..copies.min(MOST_COPIES + 2.0) as u32).flat_map(move |copy| {
        let corner = start + (first + f64::from(copy)) * period;
        let [a, b] = [from, to].map(|end| ((end - corner) / scale).clamp(0.0, texels.into()));
        let inner = a.ceil().min(b);
        let cuts = [(a, inner), (inner, b.floor().max(inner)), (b.floor().max(inner), b)];
        cuts.into_iter().filter(|(a, b)| a < b).map(move |(a, b)| Strip {
            from: (corner + a * scale) as f32,
            to: (corner + b * scale) as f32,
            first: a as u32,
            count: b.ceil() as u32 - a as u32,
        })
    })
}

impl Drawable for TiledSprite {
    const ORDER: i32 = -11;

    fn draw(&self, pen: &mut Pen<'_>, world: &WorldTransform) {
        let image = pen.images.get(&self.image, pen.list);
        let part = self.region.filter(|_| !image.broken).unwrap_or(image.extent);
        let part = part.intersection(image.extent);
        let mut placed = pen.projection.place(world, self.filter == Filter::Nearest);
        let (area, start) = self.area(part.size().as_vec2());
        if placed.snapped {
            // As a sprite's corner is, so that an odd size keeps to the window's pixels.
            let (corner, shift) = (start - self.offset, placed.origin);
            let exact = shift + placed.x_axis * corner.x + placed.y_axis * corner.y;
            placed.origin += placed.parallelogram(-corner, Vec2::ONE).0 - exact;
        }
        let Some(seen) = seen(pen, placed).filter(|_| !part.is_empty()) else { return };
        let [columns, rows] = [0, 1].map(|axis| {
            let along = |rect: Rect| [rect.min[axis], rect.max[axis]];
            strips(along(area), along(seen), start[axis], part.size()[axis])
        });
        for row in rows {
            for column in columns.clone() {
                let (min, max) = (Vec2::new(column.from, row.from), Vec2::new(column.to, row.to));
                let region = Region::new(
                    u32::from(part.x) + column.first,
                    u32::from(part.y) + row.first,
                    column.count,
                    row.count,
                );
                let quad = quad(seamless(&placed, Rect { min, max }), image.id, region, self.tint);
                pen.ink.push(pen.list, quad, self.filter, self.blend);
            }
        }
    }

    fn local_bounds(&self) -> Option<Rect> {
        let whole = || self.image.get().ok().map(|image| image.size());
        Some(self.area(self.region.map(Region::size).or_else(whole)?.as_vec2()).0)
    }
}

impl Bundle for TiledSprite {}

impl fmt::Debug for TiledSprite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TiledSprite({:?}", self.image)?;
        footlight_scene::write_changed!(f, self, Self::new(self.image.clone()), region width height anchor offset tint filter blend)
    }
}
