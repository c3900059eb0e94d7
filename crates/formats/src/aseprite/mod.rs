//! Aseprite's own files, `.aseprite` and `.ase`.
//!
//! It is read here, and not by a library, so that every size in a file is checked against a limit before it is allocated,
//! and so that an error names the frame and the layer.

mod blend;
mod chunks;
mod compose;
mod reader;

use crate::FormatError;
use crate::sheet::{AnimationClip, Atlas, Packer, SheetSlice};
use footlight_draw::Pixels;
use glam::{IVec2, UVec2};
use std::collections::BTreeMap;
use std::fmt;

/// Pixels that are unpacked or blended to draw what is asked for: a picture, or a whole sheet.
const WORK_PIXELS: u64 = 1 << 30;

/// Whether `bytes` begin as an Aseprite file does.
pub fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

/// An Aseprite file. Its pixels stay packed in the file's bytes until a frame is drawn.
#[derive(Clone)]
pub struct Aseprite<'a> {
    /// The tags, as clips.
    pub clips: Vec<AnimationClip>,
    /// The slices.
    pub slices: Vec<SheetSlice>,
    /// What the file uses that is not supported.
    pub warnings: Vec<String>,
    file: &'a str,
    size: UVec2,
    /// Bytes in a pixel: 4 for RGBA, 2 for grey and 1 for indexed.
    depth: usize,
    transparent_index: u8,
    /// Whether each group is drawn apart, and then blended as one layer.
    isolates_groups: bool,
    milliseconds: Vec<u32>,
    layers: Vec<Layer>,
    /// By frame and layer.
    cels: BTreeMap<(usize, usize), Cel<'a>>,
    /// Each holds from its frame on. The first is that of frame 0.
    palettes: Vec<(usize, Palette)>,
    tilesets: BTreeMap<u32, Tileset<'a>>,
}

type Palette = [[u8; 4]; 256];

#[derive(Clone)]
struct Layer {
    name: String,
    visible: bool,
    background: bool,
    group: bool,
    /// How many groups it is in.
    level: usize,
    parent: Option<usize>,
    /// Its place among its parent's layers.
    rank: usize,
    mode: blend::Mode,
    opacity: u8,
    tileset: u32,
}

#[derive(Clone, Copy)]
struct Cel<'a> {
    position: IVec2,
    opacity: u8,
    z: i16,
    data: Packed<'a>,
    /// Set if `data` holds tiles, and not pixels.
    tiles: Option<TileBits>,
}

/// Rows of pixels or tiles, as the file has them.
#[derive(Clone, Copy)]
struct Packed<'a> {
    size: UVec2,
    bytes: &'a [u8],
    compressed: bool,
    /// Where its chunk is in the file.
    at: usize,
}

/// The bytes in one cell of a tilemap, and what its bits mean.
#[derive(Clone, Copy)]
struct TileBits {
    bytes: usize,
    id: u32,
    flip_x: u32,
    flip_y: u32,
    diagonal: u32,
}

#[derive(Clone, Copy)]
struct Tileset<'a> {
    tile: UVec2,
    /// The tiles, one below another.
    data: Packed<'a>,
    zero_is_empty: bool,
}

impl<'a> Aseprite<'a> {
    /// Reads the `bytes` of `file`.
    pub fn parse(file: &'a str, bytes: &'a [u8]) -> Result<Self, FormatError> {
        chunks::read(file, bytes).map_err(|cause| FormatError::new(file, cause))
    }

    /// The width and height of every frame.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The number of frames, which is at least 1.
    pub fn frame_count(&self) -> u32 {
        self.milliseconds.len() as u32
    }

    /// Each layer's and group's name, and whether it is visible, from the bottom up. Change the
    /// second to choose what is drawn.
    pub fn layers(&mut self) -> impl Iterator<Item = (&str, &mut bool)> {
        self.layers.iter_mut().map(|layer| (&*layer.name, &mut layer.visible))
    }

    /// The frame `frame`, from 0, as Aseprite exports it.
    pub fn picture(&self, frame: u32) -> Result<Pixels, FormatError> {
        let (frame, count) = (frame as usize, self.milliseconds.len());
        if frame >= count {
            return Err(self.error(format_args!("there is no frame {frame}; it has {count}")));
        }
        let rgba = compose::Painter::new(self, frame..frame + 1)?.frame(frame)?;
        Ok(pixels(self.size, rgba))
    }

    /// All the frames, trimmed and packed on pages. Frames that look the same share their pixels.
    pub fn into_atlas(self) -> Result<Atlas<Pixels>, FormatError> {
        let painter = compose::Painter::new(&self, 0..self.milliseconds.len())?;
        let mut packer = Packer::new(self.size);
        for (frame, &milliseconds) in self.milliseconds.iter().enumerate() {
            packer.add(&painter.frame(frame)?, milliseconds);
        }
        let Self { clips, slices, warnings, .. } = self;
        Ok(Atlas { clips, slices, warnings, ..packer.finish() })
    }

    /// The tiles of the tileset `id`, one below another.
    pub fn tileset(&self, id: u32) -> Result<Pixels, FormatError> {
        let missing = || self.error(format_args!("there is no tileset {id}"));
        let data = self.tilesets.get(&id).ok_or_else(missing)?.data;
        let bytes = self.unpack(data, self.depth)?;
        let colors = self.colors(0, false);
        Ok(pixels(data.size, bytes.chunks_exact(self.depth).map(colors).collect()))
    }

    fn error(&self, cause: impl fmt::Display) -> FormatError {
        FormatError::new(self.file, cause)
    }
}

impl fmt::Debug for Aseprite<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Aseprite({:?})", self.file)
    }
}

fn pixels(size: UVec2, rgba: Vec<[u8; 4]>) -> Pixels {
    Pixels::from_rgba(size.x, size.y, rgba).expect("there is a value for each pixel")
}

fn area(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y)
}
