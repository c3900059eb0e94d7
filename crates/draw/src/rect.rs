//! Rectangles: of the plane, and of an image's pixels.

use glam::{Affine2, UVec2, Vec2, Vec4};
use std::fmt;

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Default)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// A rectangle from its top left corner and its size.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: Vec2::new(x, y), max: Vec2::new(x + width, y + height) }
    }

    /// A rectangle of `size` around `center`.
    #[inline]
    pub fn centered(center: Vec2, size: Vec2) -> Self {
        Self { min: center - size * 0.5, max: center + size * 0.5 }
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// Whether `point` is inside. The top and left edges count; the others do not.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// Whether the two share any area. Rectangles that only touch do not.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        Vec4::from((self.min, other.min)).cmplt(Vec4::from((other.max, self.max))).all()
    }

    /// This with each edge moved out `by` that much, or in if it is negative.
    #[inline]
    #[must_use]
    pub fn grown(self, by: f32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The smallest upright rectangle that holds this one after `transform`.
    #[inline]
    #[must_use]
    pub fn transformed(self, transform: Affine2) -> Self {
        let half = self.size() * 0.5;
        let reach = (transform.x_axis * half.x).abs() + (transform.y_axis * half.y).abs();
        Self::centered(transform.transform_point2(self.center()), reach * 2.0)
    }
}

/// A rectangle of whole pixels: a part of an image, or of what is drawn into.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
#[repr(C)]
pub struct Region {
    /// The leftmost column.
    pub x: u16,
    /// The top row.
    pub y: u16,
    /// The number of columns.
    pub width: u16,
    /// The number of rows.
    pub height: u16,
}

impl Region {
    /// A region from its top left pixel and its size. Values stop at 65,535.
    #[inline]
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        #[inline]
        const fn narrow(value: u32) -> u16 {
            if value > u16::MAX as u32 { u16::MAX } else { value as u16 }
        }
        Self { x: narrow(x), y: narrow(y), width: narrow(width), height: narrow(height) }
    }

    /// The cell at `column` and `row` of a sheet whose cells are `width` by `height`.
    pub const fn cell(column: u32, row: u32, width: u32, height: u32) -> Self {
        Self::new(column.saturating_mul(width), row.saturating_mul(height), width, height)
    }

    /// All of something that is `size` pixels large.
    #[inline]
    pub const fn whole(size: UVec2) -> Self {
        Self::new(0, 0, size.x, size.y)
    }

    /// Width and height.
    #[inline]
    pub const fn size(self) -> UVec2 {
        UVec2::new(self.width as u32, self.height as u32)
    }

    /// Whether there are no pixels in it.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// The pixels that are in both.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = self.x.saturating_add(self.width).min(other.x.saturating_add(other.width));
        let bottom = self.y.saturating_add(self.height).min(other.y.saturating_add(other.height));
        Self { x, y, width: right.saturating_sub(x), height: bottom.saturating_sub(y) }
    }
}

impl From<Region> for Rect {
    fn from(region: Region) -> Self {
        Self::new(region.x.into(), region.y.into(), region.width.into(), region.height.into())
    }
}

impl fmt::Debug for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {}, {}x{})", self.x, self.y, self.width, self.height)
    }
}
