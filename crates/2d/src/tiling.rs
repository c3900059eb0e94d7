//! Lays quads side by side, as tiles are.

use crate::{Pen, Placed};
use footlight_draw::{Color, ImageId, Quad, Rect, Region};
use glam::{Affine2, Vec2};

/// The part of a node's own space that is in view, if it has any area.
pub fn seen(pen: &Pen<'_>, placed: Placed) -> Option<Rect> {
    let seen = pen.ink.view().transformed(placed.to_affine().inverse());
    (seen.min + seen.max).is_finite().then_some(seen)
}

/// From the unit square to `area` of a node's space, in the window.
///
/// A corner is a part from its x plus a part from its y, each a whole number of the steps that
/// renderers round to. Neighbours then share their edges exactly, at any zoom.
#[inline]
pub fn seamless(placed: &Placed, area: Rect) -> Affine2 {
    let across = |x: f32| quantise(placed.origin + placed.x_axis * x);
    let down = |y: f32| quantise(placed.y_axis * y);
    let (left, top) = (across(area.min.x), down(area.min.y));
    Affine2::from_cols(across(area.max.x) - left, down(area.max.y) - top, left + top)
}

/// To the nearest 1/256, for anything near the window.
#[inline]
fn quantise(point: Vec2) -> Vec2 {
    // Floats of this size are 1/256 apart.
    const ROUNDER: f32 = 49_152.0;
    (point + ROUNDER) - ROUNDER
}

/// `region` of `image`, over the unit square as `place` puts it.
#[inline]
pub fn quad(place: Affine2, image: ImageId, region: Region, tint: Color) -> Quad {
    Quad {
        origin: place.translation,
        x_axis: place.x_axis,
        y_axis: place.y_axis,
        region,
        tint,
        image,
    }
}
