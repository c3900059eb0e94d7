//! Sprite sheets: frames packed on pages, with clips and slices.

mod clip;
mod json;
mod order;
mod pack;
mod schema;
mod slice;

pub(crate) use clip::Tags;
pub use clip::{AnimationClip, PlayDirection};
pub use json::{is_sheet, parse};
pub(crate) use pack::Packer;
pub use slice::{SheetSlice, SliceKey};

use footlight_describe::Describe;
use footlight_draw::Region;
use glam::{IVec2, UVec2, Vec2};

/// Frames in a sheet, or slices, or clips, or packs in a multipack.
pub(crate) const PARTS: usize = 1 << 16;
/// Frames in all the clips of a sheet.
const CLIP_FRAMES: usize = 1 << 22;

pub(crate) const USER_DATA: &str = "its user data is not supported, and is left out";

/// A sprite sheet whose pages are `P`: pictures, or the names of their files.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Atlas<P> {
    /// What the frames are packed on.
    pub pages: Vec<P>,
    /// The frames, by their numbers.
    pub frames: Vec<SheetFrame>,
    /// The name of each frame, or none at all if the format has no names.
    pub names: Vec<String>,
    /// The tags or animations.
    pub clips: Vec<AnimationClip>,
    /// The slices.
    pub slices: Vec<SheetSlice>,
    /// What the file uses that is not supported.
    pub warnings: Vec<String>,
}

/// Where one frame of a sheet is stored, and how to put it back as it was drawn.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub struct SheetFrame {
    /// Its width and height before it was trimmed or turned.
    pub size: UVec2,
    /// Which of the sheet's images holds it.
    pub page: usize,
    /// The pixels that it takes up there.
    pub region: Region,
    /// Whether it is stored turned a quarter clockwise.
    pub rotated: bool,
    /// How much was trimmed from its left and top.
    pub offset: IVec2,
    /// The point to hold it by, from (0, 0) at top left to (1, 1) at bottom right.
    pub pivot: Option<Vec2>,
    /// For how many milliseconds it shows. It is 100 if the file does not say.
    pub milliseconds: u32,
}

impl SheetFrame {
    /// A frame that is all of `region` on the first page.
    #[inline]
    pub const fn new(region: Region) -> Self {
        let (size, offset) = (region.size(), IVec2::ZERO);
        Self { size, page: 0, region, rotated: false, offset, pivot: None, milliseconds: 100 }
    }
}

/// Adds `warning`, unless it is there already or there are more than anyone would read.
pub(crate) fn warn(warnings: &mut Vec<String>, warning: String) {
    if warnings.len() < 20 && !warnings.contains(&warning) {
        warnings.push(warning);
    }
}
