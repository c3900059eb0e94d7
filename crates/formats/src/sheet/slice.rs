//! Slices: named rectangles within frames.

use footlight_describe::Describe;
use footlight_draw::Rect;
use glam::Vec2;

/// A named rectangle that may move from frame to frame: a hit box, an icon or a nine-patch.
#[derive(Clone, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub struct SheetSlice {
    /// Its name.
    pub name: String,
    /// Where it changes, in the order of their frames.
    pub keys: Vec<SliceKey>,
}

/// A slice from one frame until its next key.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub struct SliceKey {
    /// The first frame for which this holds.
    pub frame: u32,
    /// In pixels from the top left of the untrimmed frame.
    pub bounds: Rect,
    /// The middle of a nine-patch, in pixels from the top left of `bounds`.
    pub center: Option<Rect>,
    /// The point to hold it by, in pixels from the top left of `bounds`.
    pub pivot: Option<Vec2>,
}

impl SheetSlice {
    pub(crate) fn new(name: String, mut keys: Vec<SliceKey>) -> Self {
        keys.sort_by_key(|key| key.frame);
        Self { name, keys }
    }

    /// The slice in `frame`, or `None` if it is hidden there or begins later.
    pub fn at(&self, frame: u32) -> Option<SliceKey> {
        let key = self.keys[..self.keys.partition_point(|key| key.frame <= frame)].last();
        key.copied().filter(|key| key.bounds.size().min_element() > 0.0)
    }
}
