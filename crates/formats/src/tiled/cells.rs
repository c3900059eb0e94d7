//! The cells of a tile layer, in each of Tiled's encodings.

use super::{Tile, TileGrid};
use crate::limits;
use crate::xml::{Element, Result};
use base64::Engine;
use glam::IVec2;
use std::io::Read;

/// Reads the cells of `layer`. `budget` is how many more the map may have.
pub(super) fn read(layer: Element<'_>, budget: &mut u64) -> Result<TileGrid> {
    let mut grid = TileGrid::default();
    let Some(data) = layer.child("data") else { return Ok(grid) };
    let mut read_block = |frame: Element<'_>, content: Element<'_>| {
        let corner = IVec2::new(frame.or("x", 0)?, frame.or("y", 0)?);
        let (width, height): (u32, u32) = (frame.require("width")?, frame.require("height")?);
        let count = u64::from(width) * u64::from(height);
        let reach = [corner.x.unsigned_abs(), corner.y.unsigned_abs(), width, height];
        if count > *budget || reach.iter().any(|&reach| reach > limits::MAP_REACH) {
            let (cells, reach) = (limits::MAP_CELLS, limits::MAP_REACH);
            return Err(
                frame.error(format_args!("a map is limited to {cells} cells, and {reach} a side"))
            );
        }
        *budget -= count;
        let tiles = decode(data, content, count)?;
        if tiles.len() as u64 != count {
            let found =
                if tiles.len() as u64 > count { "more".into() } else { tiles.len().to_string() };
            return Err(content.error(format_args!(
                "{width}x{height} needs {count} cells, but there are {found}"
            )));
        }
        for (y, row) in tiles.chunks(width.max(1) as usize).enumerate() {
            grid.set_row(corner + IVec2::new(0, y as i32), row);
        }
        Ok(())
    };
    if data.child("chunk").is_some() {
        data.all("chunk").try_for_each(|chunk| read_block(chunk, chunk))?;
    } else if data.children().next().is_some() || !data.text().trim().is_empty() {
        read_block(layer, data)?;
    }
    Ok(grid)
}

/// The tiles in `content`, encoded as `data` says. It stops soon after `count`.
fn decode(data: Element<'_>, content: Element<'_>, count: u64) -> Result<Vec<Tile>> {
    match data.raw("encoding") {
        None => content.all("tile").map(|tile| tile.or("gid", 0).map(Tile::new)).collect(),
        Some("csv") => {
            let cells = content.text().split([',', '\n']).filter(|cell| !cell.trim().is_empty());
            cells
                .take(count as usize + 1)
                .map(|cell| content.read("a cell", cell).map(Tile::new))
                .collect()
        }
        Some("base64") => {
            let mut text = content.text().as_bytes().to_vec();
            text.retain(|byte| !byte.is_ascii_whitespace());
            let damaged =
                |cause: String| content.error(format_args!("the tile data is damaged: {cause}"));
            let packed = (base64::engine::general_purpose::STANDARD.decode(text))
                .map_err(|error| damaged(error.to_string()))?;
            let reader: Box<dyn Read> = match data.raw("compression").unwrap_or_default() {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
                "zstd" => Box::new(
                    ruzstd::decoding::StreamingDecoder::new(&packed[..])
                        .map_err(|error| damaged(error.to_string()))?,
                ),
                other => {
                    return Err(
                        data.error(format_args!("the compression `{other}` is not supported"))
                    );
                }
            };
            let mut bytes = Vec::new();
            reader
                .take(count * 4 + 4)
                .read_to_end(&mut bytes)
                .map_err(|error| damaged(error.to_string()))?;
            Ok(bytes.as_chunks().0.iter().map(|&gid| Tile::new(u32::from_le_bytes(gid))).collect())
        }
        Some(other) => Err(data.error(format_args!("the encoding `{other}` is not supported"))),
    }
}
