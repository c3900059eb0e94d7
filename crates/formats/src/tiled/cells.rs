//! The cells of a tile layer, in each of Tiled's encodings.

use super::{Item, Reader, Tile, TileGrid};
use crate::xml::Result;
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use glam::{IVec2, UVec2};
use std::io::Read;

pub(super) fn read(layer: Item<'_>, reader: &mut Reader<'_>) -> Result<TileGrid> {
    let mut grid = TileGrid::default();
    let data = layer.child("data");
    // What names the encoding and lists the chunks.
    let Some(format) = (if layer.json().is_some() { Some(layer) } else { data }) else {
        return Ok(grid);
    };
    let mut read_block = |frame: Item<'_>, content: Item<'_>| {
        let corner = IVec2::new(frame.or("x", 0)?, frame.or("y", 0)?);
        let (width, height): (u32, u32) = (frame.require("width")?, frame.require("height")?);
        let distance = UVec2::new(corner.x.unsigned_abs(), corner.y.unsigned_abs());
        reader.spend(frame, UVec2::new(width, height), distance)?;
        let count = width as usize * height as usize;
        let tiles = decode(format, content, count)?;
        if tiles.len() != count {
            let found = if tiles.len() > count { "more".into() } else { tiles.len().to_string() };
            return Err(content.error(format_args!(
                "{width}x{height} needs {count} cells, but there are {found}"
            )));
        }
        for (y, row) in tiles.chunks(width.max(1) as usize).enumerate() {
            grid.set_row(corner + IVec2::new(0, y as i32), row);
        }
        Ok(())
    };
    let chunks = format.list("chunk", "chunks")?;
    for &chunk in &chunks {
        read_block(chunk, chunk.json().and(chunk.child("data")).unwrap_or(chunk))?;
    }
    let has_cells =
        |data: &Item<'_>| data.child("tile").is_some() || !matches!(data.text().trim(), "" | "[]");
    if let Some(data) = data.filter(|data| chunks.is_empty() && has_cells(data)) {
        read_block(layer, data)?;
    }
    Ok(grid)
}

/// The tiles in `content`, encoded as `format` says. It stops soon after `count`.
fn decode(format: Item<'_>, content: Item<'_>, count: usize) -> Result<Vec<Tile>> {
    if let Some(array) = content.json().filter(|json| json.is_array()) {
        return numbers(content, &array.source[1..array.source.len() - 1], count);
    }
    match format.filled("encoding").as_deref() {
        None if content.child("tile").is_some() => {
            content.list("tile", "")?.iter().map(|tile| tile.or("gid", 0).map(Tile::new)).collect()
        }
        None | Some("csv") => numbers(content, &content.text(), count),
        Some("base64") => unpack(format, content, count),
        Some(other) => Err(format.error(format_args!("the encoding `{other}` is not supported"))),
    }
}

/// The numbers in `text`, between commas or line breaks.
fn numbers(content: Item<'_>, text: &str, count: usize) -> Result<Vec<Tile>> {
    let mut tiles = Vec::with_capacity(count.min(text.len() / 2 + 1));
    let (bytes, mut at) = (text.as_bytes(), 0);
    while at < bytes.len() && tiles.len() <= count {
        if matches!(bytes[at], b',' | ..=b' ') {
            at += 1;
            continue;
        }
        let (start, mut gid) = (at, 0_u64);
        while let Some(digit @ b'0'..=b'9') = bytes.get(at) {
            gid = (gid * 10 + u64::from(digit - b'0')).min(1 << 32);
            at += 1;
        }
        let ends = |at: usize| matches!(bytes.get(at), None | Some(b',' | ..=b' '));
        tiles.push(Tile::new(match u32::try_from(gid) {
            Ok(gid) if ends(at) => gid,
            _ => {
                while !ends(at) {
                    at += 1;
                }
                content.read("a cell", &text[start..at])?
            }
        }));
    }
    Ok(tiles)
}

fn unpack(format: Item<'_>, content: Item<'_>, count: usize) -> Result<Vec<Tile>> {
    let damaged = |cause: String| content.error(format_args!("the tile data is damaged: {cause}"));
    let text = content.text();
    let text = text.trim().trim_end_matches('=');
    let packed = STANDARD_NO_PAD.decode(text).or_else(|_| {
        STANDARD_NO_PAD
            .decode(text.split_ascii_whitespace().collect::<String>().trim_end_matches('='))
    });
    let packed = packed.map_err(|error| damaged(error.to_string()))?;
    let reader: Box<dyn Read> = match &*format.string("compression") {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(&packed[..])
                .map_err(|error| damaged(error.to_string()))?,
        ),
        other => {
            return Err(format.error(format_args!("the compression `{other}` is not supported")));
        }
    };
    let mut bytes = Vec::new();
    let mut reader = reader.take(count as u64 * 4 + 4);
    reader.read_to_end(&mut bytes).map_err(|error| damaged(error.to_string()))?;
    Ok(bytes.as_chunks().0.iter().map(|&gid| Tile::new(u32::from_le_bytes(gid))).collect())
}

/// `xml` with each block of plain `<tile gid="…"/>` elements rewritten as CSV on the same lines.
/// A tree of millions of elements would take seconds and gigabytes.
pub(super) fn condense(xml: String) -> String {
    if !xml.contains("<data>") || xml.contains("<![CDATA[") {
        return xml;
    }
    let (mut out, mut rest) = (String::new(), &*xml);
    while let Some(end) = rest.find('>') {
        let before;
        (before, rest) = rest.split_at(end + 1);
        out.push_str(before);
        let tag = before.rsplit('<').next().unwrap_or_default();
        if tag == "data>" || tag.starts_with("chunk ") {
            let length = out.len();
            match condense_block(rest, &mut out) {
                Some(after) => rest = after,
                None => out.truncate(length),
            }
        }
    }
    out + rest
}

/// What follows the block, if it has only plain tiles.
fn condense_block<'a>(xml: &'a str, out: &mut String) -> Option<&'a str> {
    let mut rest = xml.as_bytes();
    loop {
        match rest {
            [b' ' | b'\t' | b'\r', after @ ..] => rest = after,
            [b'\n', after @ ..] => {
                out.push('\n');
                rest = after;
            }
            [b'<', b'/', ..] => return Some(&xml[xml.len() - rest.len()..]),
            [b'<', b't', b'i', b'l', b'e', after @ ..] => {
                rest = after;
                if let [b' ', b'g', b'i', b'd', b'=', b'"', b'0'..=b'9', ..] = rest {
                    rest = &rest[6..];
                    while let [digit @ b'0'..=b'9', after @ ..] = rest {
                        out.push(char::from(*digit));
                        rest = after;
                    }
                    let [b'"', after @ ..] = rest else { return None };
                    rest = after;
                } else {
                    out.push('0');
                }
                let ([b'/', b'>', after @ ..] | [b' ', b'/', b'>', after @ ..]) = rest else {
                    return None;
                };
                out.push(',');
                rest = after;
            }
            _ => return None,
        }
    }
}
