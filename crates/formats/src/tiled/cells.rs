//! The cells of a tile layer, in each of Tiled's encodings.

use super::{Item, Reader, Tile, TileGrid};
use crate::xml::Result;
use crate::{FormatError, inflate, text};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use glam::{IVec2, UVec2};
use ruzstd::decoding::StreamingDecoder;
use std::io;

/// A layer's cells, or a chunk of them, still encoded.
struct Block<'a> {
    /// What names the encoding.
    format: Item<'a>,
    /// What gives the place and the size.
    frame: Item<'a>,
    content: Item<'a>,
}

impl<'a> Block<'a> {
    fn all(layer: Item<'a>) -> Result<Vec<Self>> {
        let data = layer.child("data");
        let Some(format) = (if layer.json().is_some() { Some(layer) } else { data }) else {
            return Ok(Vec::new());
        };
        let chunks = format.list("chunk", "chunks")?.into_iter().map(|chunk| {
            let content = chunk.json().and(chunk.child("data")).unwrap_or(chunk);
            Self { format, frame: chunk, content }
        });
        let mut blocks = Vec::from_iter(chunks);
        let has_cells = |data: &Item<'_>| {
            data.child("tile").is_some() || !matches!(data.text().trim(), "" | "[]")
        };
        let whole = data.filter(|data| blocks.is_empty() && has_cells(data));
        blocks.extend(whole.map(|content| Self { format, frame: layer, content }));
        Ok(blocks)
    }

    fn place(&self) -> Result<(IVec2, UVec2)> {
        let frame = self.frame;
        let corner = IVec2::new(frame.or("x", 0)?, frame.or("y", 0)?);
        Ok((corner, UVec2::new(frame.require("width")?, frame.require("height")?)))
    }
}

/// Counts the cells of `layer` against the limits, without decoding any.
pub(super) fn reserve(layer: Item<'_>, reader: &mut Reader<'_>) -> Result<()> {
    Block::all(layer)?.iter().try_for_each(|block| {
        let (corner, size) = block.place()?;
        let distance = UVec2::new(corner.x.unsigned_abs(), corner.y.unsigned_abs());
        reader.spend(block.frame, size, distance)
    })
}

/// The cells of a `layer` that has been [reserved](reserve).
pub(super) fn read(layer: Item<'_>) -> Result<TileGrid> {
    let mut grid = TileGrid::default();
    for block in Block::all(layer)? {
        let (corner, UVec2 { x: width, y: height }) = block.place()?;
        let count = width as usize * height as usize;
        let tiles = decode(block.format, block.content, count)?.map_err(|found| {
            let found = if found > count { "more".into() } else { found.to_string() };
            let cause = format!("{width}x{height} needs {count} cells, but there are {found}");
            block.content.error(cause)
        })?;
        for (y, row) in tiles.chunks(width.max(1) as usize).enumerate() {
            grid.set_row(corner + IVec2::new(0, y as i32), row);
        }
    }
    Ok(grid)
}

/// The right number of tiles, or the wrong number that was found.
type Counted = std::result::Result<Vec<Tile>, usize>;

/// The tiles in `content`, encoded as `format` says. It stops soon after `count`.
fn decode(format: Item<'_>, content: Item<'_>, count: usize) -> Result<Counted> {
    let array = content.json().filter(|json| json.is_array());
    let tiles = match (array, format.filled("encoding").as_deref()) {
        (Some(array), _) => numbers(content, &array.source[1..array.source.len() - 1], count),
        (_, None) if content.child("tile").is_some() => {
            content.list("tile", "")?.iter().map(|tile| tile.or("gid", 0).map(Tile::new)).collect()
        }
        (_, None | Some("csv")) => numbers(content, &content.text(), count),
        (_, Some("base64")) => return unpack(format, content, count),
        (_, Some(other)) => Err(unsupported(format, "encoding", other)),
    }?;
    Ok(if tiles.len() == count { Ok(tiles) } else { Err(tiles.len()) })
}

fn unsupported(format: Item<'_>, what: &str, name: &str) -> FormatError {
    format.error(format_args!("the {what} `{}` is not supported", text::excerpt(name)))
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

fn unpack(format: Item<'_>, content: Item<'_>, count: usize) -> Result<Counted> {
    let damaged = |cause: String| content.error(format_args!("the tile data is damaged: {cause}"));
    let text = content.text();
    let text = text.trim().trim_end_matches('=');
    let packed = STANDARD_NO_PAD.decode(text).or_else(|_| {
        STANDARD_NO_PAD
            .decode(text.split_ascii_whitespace().collect::<String>().trim_end_matches('='))
    });
    let packed = packed.map_err(|error| damaged(error.to_string()))?;
    let (packed, length) = (&packed[..], count * 4);
    let bytes = match &*format.string("compression") {
        "" => inflate::exactly(length, 4, || Ok(packed)),
        "zlib" => inflate::exactly(length, 4, || Ok(ZlibDecoder::new(packed))),
        "gzip" => inflate::exactly(length, 4, || Ok(GzDecoder::new(packed))),
        "zstd" => {
            inflate::exactly(length, 4, || StreamingDecoder::new(packed).map_err(io::Error::other))
        }
        other => return Err(unsupported(format, "compression", other)),
    };
    let tile = |&gid: &[u8; 4]| Tile::new(u32::from_le_bytes(gid));
    Ok(match bytes.map_err(|error| damaged(error.to_string()))? {
        Ok(bytes) => Ok(bytes.as_chunks().0.iter().map(tile).collect()),
        Err(found) => Err(if found > length { count + 1 } else { found / 4 }),
    })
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
