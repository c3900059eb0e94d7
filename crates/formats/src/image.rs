//! Pictures, in whichever format their bytes are.

mod animated;
mod apng;
#[cfg(feature = "gif")]
mod gif;
#[cfg(feature = "jpeg")]
mod jpeg;
#[cfg(feature = "webp")]
mod webp;

pub use animated::Animated;

use crate::aseprite::{self, Aseprite};
use crate::{FormatError, png};
use footlight_draw::Pixels;

/// The picture in `bytes`, which are those of `file`: a PNG, a JPEG, or the first frame of a GIF,
/// a WebP or an Aseprite file. The bytes decide which, and the name does not.
pub fn decode(file: &str, bytes: &[u8]) -> Result<Pixels, FormatError> {
    if bytes.starts_with(b"\x89PNG") {
        png::decode(file, bytes)
    } else if bytes.starts_with(b"\xff\xd8") {
        cfg_select! {
            feature = "jpeg" => jpeg::decode(file, bytes),
            _ => Err(FormatError::new(file, crate::features::missing("a JPEG image", "jpeg"))),
        }
    } else if let Some(animated) = Animated::open(file, bytes)? {
        animated.picture(0)
    } else if aseprite::is_aseprite(bytes) {
        let sprite = Aseprite::parse(file, bytes)?;
        sprite.warnings.iter().for_each(|warning| log::warn!("{file}: {warning}"));
        sprite.picture(0)
    } else if bytes.is_empty() {
        Err(FormatError::new(file, "the file is empty"))
    } else if bytes.starts_with(b"version https://git-lfs") {
        Err(FormatError::new(file, "this is a Git LFS pointer, not an image; run `git lfs pull`"))
    } else {
        let cause = match foreign_format(file, bytes) {
            Some(format) => format!("{format} images are not supported; save it as a PNG"),
            None => "this is not a PNG, JPEG, GIF, WebP or Aseprite file".to_owned(),
        };
        Err(FormatError::new(file, cause))
    }
}

/// The pixels that a PNG, a JPEG, a GIF or a WebP says it has, found without decoding it.
pub fn stated_pixels(bytes: &[u8]) -> Option<u64> {
    let side = |at: usize| Some(u64::from(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?)));
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some(side(16)? * side(20)?),
        #[cfg(feature = "jpeg")]
        [0xff, 0xd8, ..] => jpeg::stated_pixels(bytes),
        _ => {
            let size = Animated::open("", bytes).ok()??.size();
            Some(u64::from(size.x) * u64::from(size.y))
        }
    }
}

/// The name of a well-known format that is not read.
fn foreign_format(file: &str, bytes: &[u8]) -> Option<&'static str> {
    const SIGNATURES: &[(usize, &[u8], &str)] = &[
        (0, b"8BPS", "Photoshop (PSD)"),
        (0, b"II*\0", "TIFF"),
        (0, b"MM\0*", "TIFF"),
        (4, b"ftypavi", "AVIF"),
        (4, b"ftyphei", "HEIC"),
        (4, b"ftypmif1", "HEIC"),
        (0, b"\xff\x0a", "JPEG XL"),
        (4, b"JXL ", "JPEG XL"),
        (4, b"jP  ", "JPEG 2000"),
        (0, b"DDS ", "DDS"),
        (0, b"\xabKTX", "KTX"),
        (0, b"qoif", "QOI"),
        (0, b"gimp xcf", "GIMP (XCF)"),
        (38, b"application/x-krita", "Krita"),
        (38, b"image/openraster", "OpenRaster"),
        (0, b"v/1\x01", "OpenEXR"),
        (0, b"#?RADIANCE", "Radiance HDR"),
        (0, b"\0\0\x01\0", "ICO"),
        (0, b"BM", "BMP"),
    ];
    let has = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
    let signed = SIGNATURES.iter().find(|(at, mark, _)| has(*at, mark)).map(|(.., name)| *name);
    signed
        .or_else(|| (0..1024).any(|at| has(at, b"<svg")).then_some("SVG"))
        // It has no signature.
        .or_else(|| file.to_ascii_lowercase().ends_with(".tga").then_some("TGA"))
}
