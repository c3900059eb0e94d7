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
    read(bytes).map_err(|cause| FormatError::new(file, cause))
}

fn read(bytes: &[u8]) -> Result<Pixels, String> {
    let mut decoder = decoder(bytes);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    limits::check_image(width, height)?;
    // Deflate packs at most 1,032 bytes into one, and a byte holds at most 8 pixels.
    if width as usize * height as usize / (1032 * 8) > bytes.len() {
        return Err(format!("this PNG is damaged or cut short: it cannot hold {width}x{height}"));
    }
    let rgba = next_frame(&mut decoder.read_info().map_err(damaged)?)?;
    Pixels::from_rgba(width, height, rgba).ok_or_else(|| "this PNG is damaged".into())
}

pub(crate) fn damaged(error: png::DecodingError) -> String {
    format!("this PNG is damaged or cut short: {error}")
}

pub(crate) fn decoder(bytes: &[u8]) -> png::Decoder<Cursor<&[u8]>> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder
}

/// The pixels of the next frame, which in an animation may be smaller than the picture.
pub(crate) fn next_frame(reader: &mut png::Reader<Cursor<&[u8]>>) -> Result<Vec<[u8; 4]>, String> {
    let (whole, rows) = reader.info().size();
    let mut rgba = vec![[0; 4]; whole as usize * rows as usize];
    let frame = reader.next_frame(rgba.as_flattened_mut()).map_err(damaged)?;
    // The library spaces the rows of an interlaced frame as those of the whole picture.
    let [width, height] = [frame.width, frame.height].map(|side| side as usize);
    let stride = if reader.info().interlaced { whole as usize } else { width };
    if frame.color_type == ColorType::GrayscaleAlpha {
        // From the end, so that no pair is overwritten before it is read.
        for index in (0..stride * height).rev() {
            let [grey, alpha] = rgba.as_flattened().as_chunks().0[index];
            rgba[index] = [grey, grey, grey, alpha];
        }
    }
    if stride != width {
        (1..height).for_each(|y| rgba.copy_within(y * stride..y * stride + width, y * width));
    }
    rgba.truncate(width * height);
    Ok(rgba)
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
