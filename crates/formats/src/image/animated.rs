//! GIF, WebP and animated PNG files, each of whose frames is a patch on the one before.

use super::apng;
use crate::sheet::{AnimationClip, Atlas, PARTS, Packer};
use crate::{FormatError, features, limits};
use footlight_draw::Pixels;
use glam::UVec2;
use std::fmt;

/// The error is a cause, without the file's name.
pub(super) type Result<T = (), E = String> = std::result::Result<T, E>;
/// Takes a patch, and returns whether the next is wanted.
pub(super) type Visit<'a> = &'a mut dyn FnMut(Patch) -> bool;
type Rgba = Vec<[u8; 4]>;

/// What a file says of itself before any pixel is decoded.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub size: UVec2,
    pub frames: u32,
    /// How many times it plays, or 0 for no end.
    pub plays: u32,
    /// Decodes its patches, none of which is larger than `size`.
    pub read: fn(&[u8], Visit<'_>) -> Result,
}

/// The part of the picture that one frame changes.
pub(super) struct Patch {
    pub corner: UVec2,
    pub size: UVec2,
    pub rgba: Rgba,
    /// Whether it is painted over what is there, and does not replace it.
    pub blends: bool,
    pub after: Disposal,
    pub milliseconds: u32,
}

/// What becomes of a patch's area before the next frame.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Disposal {
    Keep,
    Clear,
    Restore,
}

/// An animated GIF, WebP or PNG. Its pixels stay packed in the file's bytes until they are asked for.
#[derive(Clone, Copy)]
pub struct Animated<'a> {
    file: &'a str,
    bytes: &'a [u8],
    outline: Outline,
}

impl<'a> Animated<'a> {
    /// Reads the `bytes` of `file`, unless they are a still picture or of another format.
    pub fn parse(file: &'a str, bytes: &'a [u8]) -> Result<Option<Self>, FormatError> {
        Ok(Self::open(file, bytes)?.filter(|it| it.frame_count() > 1))
    }

    /// As [`parse`](Self::parse), but a still GIF or WebP is one frame.
    pub(super) fn open(file: &'a str, bytes: &'a [u8]) -> Result<Option<Self>, FormatError> {
        let outline = match features::needed_by(bytes) {
            #[cfg(feature = "gif")]
            Some("gif") => super::gif::outline(bytes).map(Some),
            #[cfg(feature = "webp")]
            Some("webp") => super::webp::outline(bytes).map(Some),
            #[cfg(not(feature = "gif"))]
            Some("gif") => Err(features::missing("a GIF image", "gif")),
            #[cfg(not(feature = "webp"))]
            Some("webp") => Err(features::missing("a WebP image", "webp")),
            _ => Ok(apng::outline(bytes)),
        };
        let outline = outline.map_err(|cause| FormatError::new(file, cause))?;
        Ok(outline.map(|outline| Self { file, bytes, outline }))
    }

    /// The width and height of every frame.
    pub fn size(&self) -> UVec2 {
        self.outline.size
    }

    /// The number of frames.
    pub fn frame_count(&self) -> u32 {
        self.outline.frames
    }

    /// The frame `frame`, from 0.
    pub fn picture(&self, frame: u32) -> Result<Pixels, FormatError> {
        let (size, count) = (self.size(), self.frame_count());
        let rgba = match frame < count {
            true => self.play(frame + 1, &mut |_, _| {}),
            false => Err(format!("there is no frame {frame}; it has {count}")),
        };
        let rgba = rgba.map_err(|cause| FormatError::new(self.file, cause))?;
        Ok(Pixels::from_rgba(size.x, size.y, rgba).expect("there is a value for each pixel"))
    }

    /// All the frames, trimmed and packed on pages. If the file plays a set number of times, the
    /// clip `""` says so.
    pub fn into_atlas(self) -> Result<Atlas<Pixels>, FormatError> {
        let (Outline { size, frames, plays, .. }, file) = (self.outline, self.file);
        let mut packer = Packer::new(size);
        let played = self.play(frames, &mut |rgba, milliseconds| packer.add(rgba, milliseconds));
        drop(played.map_err(|cause| FormatError::new(file, cause))?);
        let clip = || AnimationClip::untimed(String::new(), (0..frames).collect()).repeat(plays);
        Ok(Atlas { clips: Vec::from_iter((plays > 0).then(clip)), ..packer.finish() })
    }

    /// Shows each of the first `count` frames with its milliseconds, and returns the last.
    fn play(&self, count: u32, show: &mut dyn FnMut(&[[u8; 4]], u32)) -> Result<Rgba> {
        self.check_cost(count)?;
        let (size, mut canvas, mut shown) = (self.size(), Vec::new(), 0);
        (self.outline.read)(self.bytes, &mut |mut patch| {
            let before = (patch.after == Disposal::Restore).then(|| canvas.clone());
            if canvas.is_empty() && (patch.corner, patch.size) == (UVec2::ZERO, size) {
                canvas = std::mem::take(&mut patch.rgba);
            } else {
                canvas.resize(size.element_product() as usize, [0; 4]);
                let rows = patch.rows(&mut canvas, size);
                let sources = patch.rgba.chunks(patch.size.x.max(1) as usize);
                rows.zip(sources).for_each(|(row, source)| paint(row, source, patch.blends));
            }
            // A frame with no duration gets the one that browsers give it.
            show(&canvas, if patch.milliseconds == 0 { 100 } else { patch.milliseconds });
            shown += 1;
            match before {
                _ if shown == count => return false,
                Some(before) => canvas = before,
                None if patch.after == Disposal::Clear => {
                    patch.rows(&mut canvas, size).for_each(|row| row.fill([0; 4]));
                }
                None => {}
            }
            true
        })?;
        let short = || format!("the file is cut short: it has {shown} of {count} frames");
        (shown == count).then_some(canvas).ok_or_else(short)
    }

    /// A few bytes can claim a vast picture, or thousands of copies of one.
    fn check_cost(&self, frames: u32) -> Result {
        let UVec2 { x: width, y: height } = self.size();
        limits::check_image(width, height)?;
        let pixels = u64::from(width * height) * u64::from(frames);
        let most = limits::FLAT_PIXELS + limits::PIXELS_PER_BYTE * self.bytes.len() as u64;
        let most = most.min(limits::IMAGE_PIXELS);
        let all =
            || format!("{frames} frame{} of {width}x{height}", if frames > 1 { "s" } else { "" });
        if pixels == 0 {
            return Err(format!("it is {width}x{height}, and so has no pixels"));
        } else if pixels > most || frames as usize > PARTS {
            let (all, bytes) = (all(), self.bytes.len());
            return Err(format!(
                "it has {all}; the limit for a file of {bytes} bytes is {most} pixels, in {PARTS} frames"
            ));
        }
        // The decoders abort if memory runs out, so the room for them is tried first.
        let mut room = Rgba::new();
        let tried = room.try_reserve_exact((pixels + u64::from(width * height)) as usize);
        std::hint::black_box(&room);
        tried.map_err(|_| format!("there is not enough memory for {}", all()))
    }
}

impl Patch {
    /// The rows of a `canvas` of `size` that it covers.
    fn rows<'a>(
        &self,
        canvas: &'a mut [[u8; 4]],
        size: UVec2,
    ) -> impl Iterator<Item = &'a mut [[u8; 4]]> + use<'a> {
        let (min, max) = (self.corner.min(size), self.corner.saturating_add(self.size).min(size));
        let rows = canvas.chunks_mut(size.x as usize).take(max.y as usize).skip(min.y as usize);
        rows.map(move |row| &mut row[min.x as usize..max.x as usize])
    }
}

/// Alpha is straight on both sides.
fn paint(row: &mut [[u8; 4]], source: &[[u8; 4]], blends: bool) {
    if !blends {
        return row.copy_from_slice(&source[..row.len()]);
    }
    for (under, over) in row.iter_mut().zip(source) {
        if over[3] == 255 {
            *under = *over;
        } else if over[3] != 0 {
            let (top, rest) = (u32::from(over[3]) * 255, u32::from(under[3]) * u32::from(!over[3]));
            let total = top + rest;
            let mix = |c: usize| {
                (u32::from(over[c]) * top + u32::from(under[c]) * rest + total / 2) / total
            };
            *under = [mix(0), mix(1), mix(2), (total + 127) / 255].map(|level| level as u8);
        }
    }
}

impl fmt::Debug for Animated<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Animated({:?})", self.file)
    }
}
