//! JPEG files.

use crate::FormatError;
use footlight_draw::Pixels;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

const CUT_SHORT: &str = "this JPEG is cut short";
/// Arithmetic coding can store a flat picture in next to nothing. That is believed of this many pixels.
const FLAT: usize = 1 << 24;

/// The picture in the JPEG `bytes` of `file`, turned upright. No colour profile is applied.
pub(super) fn decode(file: &str, bytes: &[u8]) -> Result<Pixels, FormatError> {
    let outline = Outline::read(bytes).map_err(|cause| FormatError::new(file, cause))?;
    let damaged = |error: &DecodeErrors| {
        format!("this JPEG is damaged: {}", error.to_string().trim().trim_matches('"'))
    };
    // Cameras and old tools break the standard in small ways that every viewer forgives.
    let rgb = to_rgb(bytes, true).or_else(|fault| match to_rgb(bytes, false) {
        Ok(rgb) => {
            log::warn!("{file}: {}; showing what can be read", damaged(&fault));
            Ok(rgb)
        }
        Err(_) => Err(FormatError::new(file, damaged(&fault))),
    })?;
    outline.upright(rgb.as_chunks().0).ok_or_else(|| FormatError::new(file, "this JPEG is damaged"))
}

pub(super) fn stated_pixels(bytes: &[u8]) -> Option<u64> {
    Outline::read(bytes).ok().map(|outline| outline.width as u64 * outline.height as u64)
}

fn to_rgb(bytes: &[u8], strict: bool) -> Result<Vec<u8>, DecodeErrors> {
    let side = footlight_draw::Image::MAX_SIDE as usize;
    let options = DecoderOptions::default().set_max_width(side).set_max_height(side);
    let options = options.set_strict_mode(strict).jpeg_set_out_colorspace(ColorSpace::RGB);
    JpegDecoder::new_with_options(ZCursor::new(bytes), options).decode()
}

/// What the markers say, which is checked before any pixel is decoded.
#[derive(Default)]
struct Outline {
    width: usize,
    height: usize,
    /// EXIF's number for how the picture is turned, if it has one.
    orientation: Option<u16>,
}

impl Outline {
    fn read(bytes: &[u8]) -> Result<Self, String> {
        let (mut outline, mut rest) = (Self::default(), bytes);
        // Bytes in its scans, and the fewest that could hold its picture.
        let (mut coded, mut least) = (0, 0);
        loop {
            // In a scan's data, 0xff comes only before 0 or a restart marker.
            let is_marker =
                |pair: &[u8]| pair[0] == 0xff && !matches!(pair[1], 0 | 1 | 0xd0..=0xd8 | 0xff);
            let at = rest.windows(2).position(is_marker).ok_or(CUT_SHORT)?;
            let marker = rest[at + 1];
            coded += at;
            if marker == 0xd9 && coded < least {
                let Self { width, height, .. } = outline;
                return Err(format!("{CUT_SHORT}: it cannot hold {width}x{height}"));
            } else if marker == 0xd9 {
                let none = || "this JPEG holds no picture".to_owned();
                return (outline.width > 0).then_some(outline).ok_or_else(none);
            }
            let length = u16::from_be_bytes(*rest[at + 2..].first_chunk().ok_or(CUT_SHORT)?);
            let segment;
            (segment, rest) =
                rest[at + 2..].split_at_checked(length.max(2).into()).ok_or(CUT_SHORT)?;
            match (marker, &segment[2..]) {
                (0xe1, [b'E', b'x', b'i', b'f', 0, _, tiff @ ..]) => {
                    outline.orientation = outline.orientation.or_else(|| orientation(tiff));
                }
                (0xc0..=0xc2 | 0xc9 | 0xca, &[8, y1, y0, x1, x0, ref components @ ..]) => {
                    let (width, height) =
                        (u16::from_be_bytes([x1, x0]), u16::from_be_bytes([y1, y0]));
                    crate::limits::check_image(width.into(), height.into())?;
                    if usize::from(width) * usize::from(height) >= outline.width * outline.height {
                        (outline.width, outline.height) = (width.into(), height.into());
                    }
                    if height == 0 {
                        return Err(unsupported("JPEGs that state their height last"));
                    }
                    if components.iter().skip(2).step_by(3).any(|sampling| sampling >> 4 == 3) {
                        return Err(unsupported("JPEGs that are subsampled by 3 across"));
                    }
                    // With Huffman coding, each block of 64 pixels takes a bit at least.
                    let pixels = outline.width * outline.height;
                    let costly =
                        if marker <= 0xc2 { pixels } else { pixels.saturating_sub(FLAT) / 16 };
                    least = least.max(costly / 512);
                }
                (0xc0..=0xc2 | 0xc9 | 0xca, [12, ..]) => return Err(unsupported("12-bit JPEGs")),
                (0xc3 | 0xcb | 0xf7, _) => return Err(unsupported("lossless JPEGs")),
                (0xc5..=0xc7 | 0xcd..=0xcf, _) => return Err(unsupported("hierarchical JPEGs")),
                _ => {}
            }
        }
    }

    fn upright(&self, rgb: &[[u8; 3]]) -> Option<Pixels> {
        let Self { width, height, .. } = *self;
        if rgb.len() != width * height {
            return None;
        }
        // Whether the stored rows are the picture's columns, and which stored axes run backwards.
        let (swap, back_x, back_y) = match self.orientation {
            Some(2) => (false, true, false),
            Some(3) => (false, true, true),
            Some(4) => (false, false, true),
            Some(5) => (true, false, false),
            Some(6) => (true, false, true),
            Some(7) => (true, true, true),
            Some(8) => (true, true, false),
            _ => (false, false, false),
        };
        let (columns, rows) = if swap { (height, width) } else { (width, height) };
        let mut rgba = Vec::with_capacity(rgb.len());
        for row in 0..rows {
            rgba.extend((0..columns).map(|column| {
                let (x, y) = if swap { (row, column) } else { (column, row) };
                let x = if back_x { width - 1 - x } else { x };
                let y = if back_y { height - 1 - y } else { y };
                let [r, g, b] = rgb[y * width + x];
                [r, g, b, 255]
            }));
        }
        Pixels::from_rgba(columns as u32, rows as u32, rgba)
    }
}

fn unsupported(kind: &str) -> String {
    format!("{kind} are not supported; save it as an ordinary JPEG or a PNG")
}

/// The orientation tag of the first directory of EXIF data.
fn orientation(tiff: &[u8]) -> Option<u16> {
    let big_endian = tiff.starts_with(b"MM");
    let word = |bytes: &[u8], at: usize| {
        let pair = *bytes.get(at..)?.first_chunk()?;
        Some(if big_endian { u16::from_be_bytes(pair) } else { u16::from_le_bytes(pair) })
    };
    // A segment is under 64 KiB, so the low half of the offset is all of it.
    let directory = tiff.get(usize::from(word(tiff, if big_endian { 6 } else { 4 })?)..)?;
    let mut entries = directory.get(2..)?.chunks_exact(12).take(word(directory, 0)?.into());
    word(entries.find(|entry| word(entry, 0) == Some(0x0112))?, 8)
}
