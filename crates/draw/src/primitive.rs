//! What a draw list is made of, and the rules by which every renderer draws it.

use crate::{Color, ImageId, Rect, Region, ShadingId};
use footlight_describe::Describe;
use footlight_describe::Internal;
use glam::{Vec2, Vec4, Vec4Swizzles};

/// A part of an image, stretched over a parallelogram. Positions are in pixels of the target, y down.
///
/// Every renderer follows the same rules, so that their pictures agree:
/// - Each corner is rounded to 1/256 of a pixel. A pixel is drawn if its centre is inside, or on a
///   top or left edge. Quads that share corners therefore leave no seam and never overlap.
/// - [`Filter::Nearest`] takes the texel under a point 1/512 of a pixel right of and below the
///   pixel's centre, so that a centre on the border of two texels always picks the same side.
/// - No filter reads outside `region`, and `region` is cut to the image.
/// - A quad with a coordinate that is not finite is not drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Quad {
    /// Where the top left corner of `region` lands.
    pub origin: Vec2,
    /// From `origin` to where the top right corner lands.
    pub x_axis: Vec2,
    /// From `origin` to where the bottom left corner lands.
    pub y_axis: Vec2,
    /// The part of the image to draw.
    pub region: Region,
    /// Multiplies each texel.
    pub tint: Color,
    /// The image, from the list that the quad goes into.
    pub image: ImageId,
}

impl Quad {
    /// `region` of `image`, stretched over `rect`.
    #[inline]
    pub fn new(rect: Rect, image: ImageId, region: Region) -> Self {
        let size = rect.size();
        let (x_axis, y_axis) = (Vec2::new(size.x, 0.0), Vec2::new(0.0, size.y));
        Self { origin: rect.min, x_axis, y_axis, region, tint: Color::WHITE, image }
    }

    /// `rect`, filled with `color`.
    #[inline]
    pub fn solid(rect: Rect, color: Color) -> Self {
        Self { tint: color, ..Self::new(rect, ImageId::WHITE, Region::new(0, 0, 1, 1)) }
    }

    /// Hints that it will soon be used. Writes that leap about a long list are slow without it.
    #[inline(always)]
    #[doc(hidden)]
    pub fn prefetch(&self, _: Internal) {
        #[cfg(target_arch = "x86_64")]
        #[expect(unsafe_code, reason = "there is no safe prefetch yet")]
        // SAFETY: every x86-64 processor has SSE, and a prefetch has no effect but on speed.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch((&raw const self.origin).cast(), _MM_HINT_T0);
            _mm_prefetch((&raw const self.image).cast(), _MM_HINT_T0);
        }
    }

    /// The smallest upright rectangle around the quad.
    #[inline]
    pub fn bounds(&self) -> Rect {
        let halves = Vec4::from((self.x_axis, self.y_axis)) * 0.5;
        let sum = |pair: Vec4| (pair + pair.zwzw()).xy();
        let (center, reach) = (self.origin + sum(halves), sum(halves.abs()));
        Rect { min: center - reach, max: center + reach }
    }
}

/// A corner of a triangle. Triangles cover pixels by the rules of a [`Quad`], facing either way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// In pixels of the target.
    pub position: Vec2,
    /// In pixels of the image. Points outside it take the colour of its edge.
    pub texel: Vec2,
    /// Multiplies the texel. It is premultiplied, then interpolated across the triangle.
    pub color: Color,
}

/// How an image is read between its texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Default, Describe)]
#[non_exhaustive]
pub enum Filter {
    /// Hard-edged texels, for pixel art.
    #[default]
    Nearest,
    /// A blend of the four nearest texels, for art that is scaled or turned.
    Linear,
}

/// How a premultiplied source `s` is combined with what is already there, `d`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Default, Describe)]
#[non_exhaustive]
pub enum Blend {
    /// Paint: `s + d * (1 - s.a)`.
    #[default]
    Normal,
    /// Light: `s + d`, keeping the alpha of `d`.
    Add,
    /// Shade: `s * d + d * (1 - s.a)`, keeping the alpha of `d`.
    Multiply,
    /// Light that never passes white: `s + d * (1 - s)`, in alpha too.
    Screen,
}

/// What all the primitives of one batch have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Style {
    /// How images are read.
    pub filter: Filter,
    /// How the result is combined with the target.
    pub blend: Blend,
    /// Only these pixels of the target are touched.
    pub clip: Option<Region>,
    /// How far the tinted source moves to its luma, `(77 r + 150 g + 29 b) / 256`, before it is
    /// blended: 0 is not at all and 255 is fully grey.
    pub grey: u8,
    /// A shader that gives each pixel its colour, in place of the image and the tint.
    pub shading: Option<ShadingId>,
}

impl Style {
    /// This style with another filter.
    #[must_use]
    pub const fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// This style with another blend mode.
    #[must_use]
    pub const fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// This style, touching only `clip`.
    #[must_use]
    pub const fn clip(self, clip: Region) -> Self {
        Self { clip: Some(clip), ..self }
    }

    /// This style with another shader, or none.
    #[must_use]
    pub const fn shading(self, shading: Option<ShadingId>) -> Self {
        Self { shading, ..self }
    }

    /// This style, turning what it draws `grey` 255ths of the way to grey.
    #[must_use]
    pub const fn grey(self, grey: u8) -> Self {
        Self { grey, ..self }
    }
}
