//! WebP files.
//!
//! The container is read here, and the library is given one frame at a time. Left to itself, it
//! clears too much after some frames, and allocates for a frame before it checks its size.

use super::animated::{Disposal, Outline, Patch, Result, Visit};
use glam::UVec2;
use image_webp::{DecodingError, WebPDecoder};
use std::io::Cursor;

const CUT_SHORT: &str = "this WebP is damaged or cut short";

/// A chunk's name, and its contents.
type Chunk<'a> = (&'a [u8; 4], &'a [u8]);

fn chunks(mut bytes: &[u8]) -> Result<Vec<Chunk<'_>>> {
    let mut chunks = Vec::new();
    while let Some((name, rest)) = bytes.split_first_chunk().filter(|_| bytes.len() >= 8) {
        let body = rest[4..].get(..number(&rest[..4]) as usize).ok_or(CUT_SHORT)?;
        bytes = rest.get(4 + body.len().next_multiple_of(2)..).unwrap_or_default();
        if [b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ANIM", b"ANMF"].contains(&name) {
            chunks.push((name, body));
        }
    }
    Ok(chunks)
}

fn top_chunks(file: &[u8]) -> Result<Vec<Chunk<'_>>> {
    chunks(file[8..].get(4..number(&file[4..8]) as usize).ok_or(CUT_SHORT)?)
}

fn find<'a>(chunks: &[Chunk<'a>], name: &[u8; 4]) -> Option<Chunk<'a>> {
    chunks.iter().copied().find(|chunk| chunk.0 == name)
}

fn number(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte))
}

/// Two numbers of three bytes each.
fn pair(bytes: &[u8]) -> UVec2 {
    UVec2::new(number(&bytes[..3]), number(&bytes[3..6]))
}

fn damaged(error: DecodingError) -> String {
    format!("{CUT_SHORT}: {error}")
}

pub(super) fn outline(bytes: &[u8]) -> Result<Outline> {
    let chunks = top_chunks(bytes)?;
    let field = |name, range| find(&chunks, name).and_then(|it| it.1.get(range)).ok_or(CUT_SHORT);
    Ok(match chunks.iter().filter(|chunk| chunk.0 == b"ANMF").count() as u32 {
        0 => Outline { size: bitstream(&chunks)?.1, frames: 1, plays: 0, read },
        frames => {
            let (size, plays) = (pair(field(b"VP8X", 4..10)?) + 1, number(field(b"ANIM", 4..6)?));
            Outline { size, frames, plays, read }
        }
    })
}

fn read(bytes: &[u8], visit: Visit<'_>) -> Result {
    let (top, whole) = (top_chunks(bytes)?, outline(bytes)?.size);
    let still = |chunks: &[Chunk<'_>], size| {
        let (corner, rgba, after) = (UVec2::ZERO, decode(chunks, size)?, Disposal::Keep);
        Result::<_>::Ok(Patch { corner, size, rgba, blends: false, after, milliseconds: 0 })
    };
    if find(&top, b"ANMF").is_none() {
        visit(still(&top, whole)?);
    }
    for (_, frame) in top.iter().filter(|chunk| chunk.0 == b"ANMF") {
        let (header, rest) = frame.split_first_chunk::<16>().ok_or(CUT_SHORT)?;
        let (corner, size) = (pair(header) * 2, pair(&header[6..]) + 1);
        if (corner + size).cmpgt(whole).any() {
            return Err("this WebP is damaged: a frame lies outside the picture".into());
        }
        let patch = Patch {
            corner,
            blends: header[15] & 2 == 0,
            after: if header[15] & 1 == 0 { Disposal::Keep } else { Disposal::Clear },
            milliseconds: number(&header[12..15]),
            ..still(&chunks(rest)?, size)?
        };
        if !visit(patch) {
            break;
        }
    }
    Ok(())
}

/// The chunk of a picture's colours, and the size that it states.
fn bitstream<'a>(chunks: &[Chunk<'a>]) -> Result<(Chunk<'a>, UVec2)> {
    let chunk = find(chunks, b"VP8L").or(find(chunks, b"VP8 ")).ok_or(CUT_SHORT)?;
    let sides = |at: usize, shift: u32| {
        let bits = number(chunk.1.get(at..at + 4).ok_or(CUT_SHORT)?);
        Result::<_>::Ok(UVec2::new(bits, bits >> shift) & 0x3fff)
    };
    Ok((chunk, if chunk.0 == b"VP8L" { sides(1, 14)? + 1 } else { sides(6, 16)? }))
}

/// The picture in `chunks`, which should be of `size`.
fn decode(chunks: &[Chunk<'_>], size: UVec2) -> Result<Vec<[u8; 4]>> {
    let (colors, found) = bitstream(chunks)?;
    if found != size {
        return Err("this WebP is damaged: a frame is not of the size that it states".into());
    }
    let [width, height] = (size - 1).to_array().map(u32::to_le_bytes);
    let header = [&[0x10, 0, 0, 0], &width[..3], &height[..3]].concat();
    let file = match find(chunks, b"ALPH").filter(|_| colors.0 == b"VP8 ") {
        Some(alpha) => container(&[(b"VP8X", &header), alpha, colors]),
        None => container(&[colors]),
    };
    let mut decoder = WebPDecoder::new(Cursor::new(&file[..])).map_err(damaged)?;
    let mut rgba = vec![[0; 4]; size.element_product() as usize];
    let length = rgba.len() * if decoder.has_alpha() { 4 } else { 3 };
    decoder.read_image(&mut rgba.as_flattened_mut()[..length]).map_err(damaged)?;
    if !decoder.has_alpha() {
        // From the end, so that no colour is overwritten before it is read.
        for index in (0..rgba.len()).rev() {
            let [r, g, b] = rgba.as_flattened().as_chunks().0[index];
            rgba[index] = [r, g, b, 255];
        }
    }
    Ok(rgba)
}

fn container(chunks: &[Chunk<'_>]) -> Vec<u8> {
    let mut file = b"RIFF\0\0\0\0WEBP".to_vec();
    for (name, body) in chunks {
        let (length, padding) = ((body.len() as u32).to_le_bytes(), &[0][..body.len() % 2]);
        [&name[..], &length, body, padding].iter().for_each(|part| file.extend_from_slice(part));
    }
    let length = file.len() as u32 - 8;
    file[4..8].copy_from_slice(&length.to_le_bytes());
    file
}
