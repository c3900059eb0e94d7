//! Tilesets: cut from one image, or a collection of images.

use super::map::Reader;
use super::{Properties, properties};
use crate::path;
use crate::xml::{Element, Result};
use footlight_draw::{Color, Region};
use glam::{UVec2, Vec2};
use std::collections::BTreeMap;

/// A set of tiles, as one map numbers them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tileset {
    /// Its name in the editor.
    pub name: String,
    /// The [id](super::Tile::id) of its first tile.
    pub first_gid: u32,
    /// The image that the tiles are cut from, unless each has its own.
    pub image: Option<ImageRef>,
    /// The size of a tile in that image.
    pub tile_size: UVec2,
    /// Pixels between the image's edge and the first tile.
    pub margin: u32,
    /// Pixels between tiles.
    pub spacing: u32,
    /// How far each tile is moved when it is drawn.
    pub offset: Vec2,
    /// The point of a tile object that its position gives, from (0, 0) at top left to (1, 1).
    pub object_anchor: Vec2,
    /// The tiles that have something of their own, by index.
    pub tiles: BTreeMap<u32, TileInfo>,
    /// Its custom properties.
    pub properties: Properties,
}

/// What one tile of a [`Tileset`] has of its own.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileInfo {
    /// Its class, or empty.
    pub class: String,
    /// Its image, in a collection.
    pub image: Option<ImageRef>,
    /// The part of that image to use, if not all.
    pub region: Option<Region>,
    /// Its custom properties.
    pub properties: Properties,
}

/// An image that a map uses.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImageRef {
    /// Its asset path.
    pub path: String,
    /// A colour that stands for transparency.
    pub transparent: Option<Color>,
}

/// The `<image>` of `owner`.
pub(super) fn read_image(owner: Element<'_>) -> Result<Option<ImageRef>> {
    let Some(image) = owner.child("image") else { return Ok(None) };
    if image.child("data").is_some() {
        return Err(image.error("an embedded image is not supported; save it as a PNG file"));
    }
    let Some(source) = image.raw("source").filter(|source| !source.is_empty()) else {
        return Ok(None);
    };
    Ok(Some(ImageRef { path: path::resolve(image.file, source), transparent: image.get("trans")? }))
}

/// Reads a map's `<tileset>`, following it to its own file if it has one.
pub(super) fn read(
    element: Element<'_>,
    first_gid: u32,
    reader: &mut Reader<'_>,
) -> Result<Tileset> {
    match element.raw("source") {
        Some(source) => reader
            .follow(element, source, "tileset", |root, reader| read_body(root, first_gid, reader)),
        None => read_body(element, first_gid, reader),
    }
}

fn read_body(element: Element<'_>, first_gid: u32, reader: &mut Reader<'_>) -> Result<Tileset> {
    let image = read_image(element)?;
    let tile_size = UVec2::new(element.require("tilewidth")?, element.require("tileheight")?);
    if image.is_some() && tile_size.min_element() == 0 {
        return Err(element.error("a tile must be at least 1 pixel wide and high"));
    }
    if element.raw("tilerendersize") == Some("grid")
        || element.raw("fillmode") == Some("preserve-aspect-fit")
    {
        reader.ignore("a tileset's render size and fill mode");
    }
    let mut tiles = BTreeMap::new();
    for tile in element.all("tile") {
        if tile.child("animation").is_some() {
            reader.ignore("tile animations");
        }
        if tile.child("objectgroup").is_some() {
            reader.ignore("tiles' collision shapes");
        }
        let size = tile.get("width")?.zip(tile.get("height")?);
        let (x, y) = (tile.or("x", 0)?, tile.or("y", 0)?);
        let info = TileInfo {
            class: tile.class().unwrap_or_default(),
            image: read_image(tile)?,
            region: size.map(|(width, height)| Region::new(x, y, width, height)),
            properties: properties::read(tile)?,
        };
        tiles.insert(tile.require("id")?, info);
    }
    let offset = element.child("tileoffset").map(|offset| offset.vector("x", "y", Vec2::ZERO));
    Ok(Tileset {
        name: element.string("name"),
        first_gid,
        image,
        tile_size,
        margin: element.or("margin", 0)?,
        spacing: element.or("spacing", 0)?,
        offset: offset.transpose()?.unwrap_or_default(),
        object_anchor: anchor(element.raw("objectalignment").unwrap_or_default()),
        tiles,
        properties: properties::read(element)?,
    })
}

fn anchor(alignment: &str) -> Vec2 {
    Vec2::from(match alignment {
        "topleft" => (0.0, 0.0),
        "top" => (0.5, 0.0),
        "topright" => (1.0, 0.0),
        "left" => (0.0, 0.5),
        "center" => (0.5, 0.5),
        "right" => (1.0, 0.5),
        "bottom" => (0.5, 1.0),
        "bottomright" => (1.0, 1.0),
        _ => (0.0, 1.0),
    })
}
