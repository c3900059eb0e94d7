//! Sprites.

use crate::drawable::Draw;
use crate::images::Listed;
use crate::pen::Pen;
use crate::projection::Projection;
use footlight_core::Handle;
use footlight_draw::{Blend, Color, Filter, Image, Quad, Region};
use footlight_scene::{Bundle, WorldTransform};
use glam::Vec2;
use std::fmt;

/// Draws an image, or a part of one, at its node: one pixel to a unit, unless the node is scaled.
///
/// An image that is still loading is not drawn. One that failed is drawn as magenta checks.
///
/// ```
/// # use footlight_2d::*;
/// # use footlight_core::*;
/// # use footlight_draw::*;
/// # use footlight_scene::*;
/// # fn spawn(cx: &mut Context) {
/// let sprite = Sprite::new(cx.assets.load("hero.png")).region(Region::cell(2, 0, 16, 16));
/// cx.scene.spawn(Node::new("hero").at(40.0, 90.0), sprite.anchor(0.5, 1.0));
/// # }
/// ```
#[derive(Clone, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Sprite {
    /// The image.
    pub image: Handle<Image>,
    /// The part of the image to draw, or `None` for all.
    pub region: Option<Region>,
    /// The point that is at the node's origin, from (0, 0) at top left to (1, 1) at bottom right.
    pub anchor: Vec2,
    /// Multiplies each pixel.
    pub tint: Color,
    /// Mirrors the picture left to right, where it stands.
    pub flip_x: bool,
    /// Mirrors the picture top to bottom, where it stands.
    pub flip_y: bool,
    /// How it is read when it is scaled, turned or between pixels.
    pub filter: Filter,
    /// How it is combined with what is behind it.
    pub blend: Blend,
}

impl Sprite {
    /// All of `image`, centred, with hard-edged pixels.
    pub fn new(image: Handle<Image>) -> Self {
        let (anchor, filter, blend) = (Vec2::splat(0.5), Filter::Nearest, Blend::Normal);
        Self {
            image,
            region: None,
            anchor,
            tint: Color::WHITE,
            flip_x: false,
            flip_y: false,
            filter,
            blend,
        }
    }

    /// This sprite, showing only `region`.
    pub fn region(self, region: Region) -> Self {
        Self { region: Some(region), ..self }
    }

    /// This sprite with another [`anchor`](#structfield.anchor).
    pub fn anchor(self, x: f32, y: f32) -> Self {
        Self { anchor: Vec2::new(x, y), ..self }
    }

    /// This sprite with another [`tint`](#structfield.tint).
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// This sprite, mirrored or not along each axis.
    pub fn flip(self, flip_x: bool, flip_y: bool) -> Self {
        Self { flip_x, flip_y, ..self }
    }

    /// This sprite with another [`filter`](#structfield.filter).
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// This sprite with another [`blend`](#structfield.blend).
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    #[inline]
    pub(crate) fn quad(
        &self,
        image: Listed,
        projection: &Projection,
        world: &WorldTransform,
    ) -> Option<Quad> {
        let (region, size) = match self.region {
            None => (image.extent, image.extent.size()),
            Some(region) if image.broken => (image.extent, region.size()),
            Some(region) => {
                let region = region.intersection(image.extent);
                (region, region.size())
            }
        };
        let placed = projection.place(world, self.filter == Filter::Nearest);
        let (origin, x_axis, y_axis) = placed.parallelogram(size.as_vec2(), self.anchor);
        let quad = Quad { origin, x_axis, y_axis, region, tint: self.tint, image: image.id };
        (!region.is_empty()).then(|| flipped(quad, self.flip_x, self.flip_y))
    }
}

/// `quad` mirrored within the space that it covers.
#[inline]
pub(crate) fn flipped(mut quad: Quad, flip_x: bool, flip_y: bool) -> Quad {
    if flip_x {
        (quad.origin, quad.x_axis) = (quad.origin + quad.x_axis, -quad.x_axis);
    }
    if flip_y {
        (quad.origin, quad.y_axis) = (quad.origin + quad.y_axis, -quad.y_axis);
    }
    quad
}

impl Draw for Sprite {
    #[inline(always)]
    fn draw(&self, pen: &mut Pen<'_>, world: &WorldTransform) {
        let image = pen.images.get(&self.image, pen.list);
        if let Some(quad) = self.quad(image, &pen.projection, world) {
            pen.ink.push(pen.list, quad, self.filter, self.blend);
        }
    }
}

impl Bundle for Sprite {}

impl fmt::Debug for Sprite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sprite({:?}", self.image)?;
        self.region.iter().try_for_each(|region| write!(f, ", region={region:?}"))?;
        crate::write_changed!(f, self, Self::new(self.image.clone()), anchor tint flip_x flip_y filter blend)
    }
}
