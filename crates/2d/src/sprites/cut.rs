//! The part of a frame that is shown, and the quads that put it back as it was before packing.

use super::{SheetFrame, SliceKey};
use footlight_core::Handle;
use footlight_draw::{Color, Image, ImageId, Quad, Rect, Region};
use glam::{UVec2, Vec2};
use std::sync::LazyLock;

/// What stands in for a frame that cannot be had.
pub(super) fn placeholder() -> Handle<Image> {
    static CHECKS: LazyLock<Handle<Image>> =
        LazyLock::new(|| Handle::new("placeholder", Image::placeholder()));
    CHECKS.clone()
}

/// Why there is no [`Cut`].
#[derive(Clone, Copy)]
pub(super) enum Gap {
    /// It is loading, or hidden.
    Unseen,
    /// It failed. It would have had this size, if that is known.
    Broken(Option<UVec2>),
}

#[derive(Clone, Copy)]
pub(super) struct Cut<'a> {
    pub image: &'a Handle<Image>,
    frame: SheetFrame,
    /// The part that is shown, in whole pixels of the untrimmed frame.
    window: Rect,
    /// As a share of `window`.
    pub pivot: Option<Vec2>,
    /// A nine-patch's middle, from the corner of `window`.
    pub center: Option<Rect>,
}

/// A run of stored pixels along one axis, and where it is drawn.
#[derive(Clone, Copy)]
pub(super) struct Span {
    /// From the trimmed frame's edge.
    pixels: [u32; 2],
    pub place: [f32; 2],
}

impl<'a> Cut<'a> {
    #[inline]
    pub fn new(image: &'a Handle<Image>, frame: SheetFrame) -> Self {
        let window = Rect { min: Vec2::ZERO, max: frame.size.as_vec2() };
        Self { image, frame, window, pivot: frame.pivot, center: None }
    }

    pub fn slice(self, key: SliceKey) -> Self {
        let window = Rect { min: key.bounds.min.round(), max: key.bounds.max.round() };
        let pivot = key.pivot.map(|pivot| pivot / key.bounds.size());
        Self { window, pivot, center: key.center, ..self }
    }

    /// Only `region` of this.
    pub fn part(self, region: Region) -> Self {
        let (Rect { min, max }, region) = (self.window, Rect::from(region));
        let window = Rect { min: (min + region.min).min(max), max: (min + region.max).min(max) };
        Self { window, pivot: None, center: None, ..self }
    }

    #[inline]
    pub fn size(&self) -> Vec2 {
        self.window.size()
    }

    /// Where it is in its image, if it is a whole frame that is stored just as it is shown.
    #[inline]
    pub fn as_stored(&self) -> Option<Region> {
        let SheetFrame { region, rotated, offset, .. } = self.frame;
        let whole = self.window == Rect { min: Vec2::ZERO, max: region.size().as_vec2() };
        (whole && !rotated && offset == Default::default() && !region.is_empty()).then_some(region)
    }

    /// What trimming has left of the window's pixels from `from` to `to` along `axis`, when they are
    /// stretched over `place`.
    #[inline]
    pub fn span(&self, axis: usize, [from, to]: [f32; 2], place: [f32; 2]) -> Option<Span> {
        let SheetFrame { region, rotated, offset, .. } = self.frame;
        let kept = region.size()[axis ^ usize::from(rotated)] as f32;
        let shift = self.window.min[axis] - offset[axis] as f32;
        let (from, to) = (from + shift, to + shift);
        let (first, last) = (from.max(0.0), to.min(kept));
        let scale = (place[1] - place[0]) / (to - from);
        // Each end is worked out from its own side, so one that is not trimmed does not move a bit.
        let place = [place[0] + (first - from) * scale, place[1] - (to - last) * scale];
        (first < last).then_some(Span { pixels: [first as u32, last as u32], place })
    }

    /// The quad of the pixels in both spans. `corner` is where their first pixel's corner lands in
    /// the window, and `right` and `down` lead from there to the ends of the spans.
    #[inline]
    pub fn quad(
        &self,
        [across, along]: [Span; 2],
        [corner, right, down]: [Vec2; 3],
        image: ImageId,
        tint: Color,
    ) -> Quad {
        let ([left, end], [top, bottom]) = (across.pixels, along.pixels);
        let stored = self.frame.region;
        let (x, y) = (u32::from(stored.x), u32::from(stored.y));
        if self.frame.rotated {
            let x = x + u32::from(stored.width) - bottom;
            let region = Region::new(x, y + left, bottom - top, end - left);
            Quad { origin: corner + down, x_axis: -down, y_axis: right, region, tint, image }
        } else {
            let region = Region::new(x + left, y + top, end - left, bottom - top);
            Quad { origin: corner, x_axis: right, y_axis: down, region, tint, image }
        }
    }
}
