//! PNG files.

use crate::{FormatError, limits};
use footlight_draw::Pixels;
use png::{BitDepth, ColorType, Transformations};
use std::io::Cursor;

/// The picture in the PNG `bytes` of `file`. Colour values are taken as they are, with no gamma or
/// profile applied, as art tools and browsers mostly do.
pub fn decode(file: &str, bytes: &[u8]) -> Result<Pixels, FormatError> {
    if !bytes.starts_with(b"\x89PNG") {
        let cause = if bytes.is_empty() {
            "the file is empty"
        } else {
            "this is not a PNG; save it as one"
        };
        return Err(FormatError::new(file, cause));
    }
    let damaged =
        |error| FormatError::new(file, format_args!("this PNG is damaged or cut short: {error}"));
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);

    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    limits::check_image(width, height).map_err(|cause| FormatError::new(file, cause))?;
    // Deflate packs at most 1,032 bytes into one, and a byte holds at most 8 pixels.
    let count = width as usize * height as usize;
    if count / (1032 * 8) > bytes.len() {
        let cause = format!("this PNG is damaged or cut short: it cannot hold {width}x{height}");
        return Err(FormatError::new(file, cause));
    }

    let mut reader = decoder.read_info().map_err(damaged)?;
    if let Some(animation) = reader.info().animation_control.filter(|it| it.num_frames > 1) {
        let frames = animation.num_frames;
        log::warn!("{file}: animated PNGs are not supported, so one of its {frames} frames shows");
    }
    let mut rgba = vec![[0; 4]; count];
    let frame = reader.next_frame(rgba.as_flattened_mut()).map_err(damaged)?;
    if frame.color_type == ColorType::GrayscaleAlpha {
        // From the end, so that no pair is overwritten before it is read.
        for index in (0..rgba.len()).rev() {
            let [grey, alpha] = rgba.as_flattened().as_chunks().0[index];
            rgba[index] = [grey, grey, grey, alpha];
        }
    }
    Pixels::from_rgba(width, height, rgba)
        .ok_or_else(|| FormatError::new(file, "this PNG is damaged"))
}

/// `pixels` as the bytes of a PNG, to be stored as `file`. It fails only if there are no pixels.
pub fn encode(file: &str, pixels: &Pixels) -> Result<Vec<u8>, FormatError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixels.size().x, pixels.size().y);
    encoder.set_color(ColorType::Rgba);
    encoder.set_depth(BitDepth::Eight);
    (encoder.write_header())
        .and_then(|mut writer| writer.write_image_data(pixels.rgba().as_flattened()))
        .map_err(|error| FormatError::new(file, error))?;
    Ok(bytes)
}
