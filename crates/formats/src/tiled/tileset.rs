//! Tilesets: cut from one image, or a collection of images.

use super::{
    FileKind, Item, MAX_TILESETS, Object, Orientation, Properties, Reader, Tile, TileLayout,
    object, property_reader,
};
use crate::xml::Result;
use crate::{path, text};
use footlight_describe::Describe;
use footlight_describe::Internal;
use footlight_draw::{Color, Region};
use glam::{UVec2, Vec2};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A set of tiles, as one map numbers them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tileset {
    /// Its name in the editor.
    pub name: String,
    /// Its class, or empty.
    pub class: String,
    /// Its path, if it has a file of its own.
    pub file: Option<String>,
    /// The [id](Tile::id) of its first tile.
    pub first_gid: u32,
    /// The image that the tiles are cut from, unless each has its own.
    pub image: Option<ImageRef>,
    /// The size of a tile in that image.
    pub tile_size: UVec2,
    /// Pixels between the image's edge and the first tile.
    pub margin: u32,
    /// Pixels between tiles.
    pub spacing: u32,
    /// The tiles in a row, or `None` for as many as fit the image.
    pub columns: Option<u32>,
    /// How far each tile is moved when it is drawn.
    pub offset: Vec2,
    /// The point of a tile object that its position gives, from (0, 0) at top left to (1, 1), unless
    /// that is left to the map's orientation.
    pub object_anchor: Option<Vec2>,
    /// Whether tiles are scaled to the size of a cell.
    pub fit_cell: bool,
    /// Whether a scaled tile keeps its proportions, in the middle of its box.
    pub keep_aspect: bool,
    /// Whether a flipped tile is mirrored about its cell, as in LDtk, and not about its own middle.
    pub flips_in_cell: bool,
    /// The tiles that have something of their own, by index.
    pub tiles: Arc<BTreeMap<u32, TileInfo>>,
    /// Its custom properties.
    pub properties: Properties,
}

/// What one tile of a [`Tileset`] has of its own.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TileInfo {
    /// Its class, or the name of an IntGrid value, or empty.
    pub class: String,
    /// Its image, in a collection.
    pub image: Option<ImageRef>,
    /// The part of that image to use, if not all.
    pub region: Option<Region>,
    /// The colour that it is drawn as, for the value of an IntGrid with no tileset.
    pub color: Option<Color>,
    /// The tiles that it shows in turn, or none.
    pub frames: Vec<TileFrame>,
    /// Its collision shapes, in pixels from its picture's top left corner.
    pub shapes: Vec<Object>,
    /// Its custom properties. LDtk gives a tile's enum values as `tags`, and its custom data as `data`.
    pub properties: Properties,
}

/// One step of a tile's animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TileFrame {
    /// The index of a tile in the same tileset.
    pub index: u32,
    /// How long it shows.
    pub milliseconds: u32,
}

/// An image that a map uses.
#[derive(Clone, Debug, PartialEq, Eq, Describe)]
#[non_exhaustive]
pub struct ImageRef {
    /// Its asset path.
    pub path: String,
    /// A colour that stands for transparency.
    pub transparent: Option<Color>,
    /// Its size when the file was saved, if that says.
    pub size: Option<UVec2>,
}

impl Tileset {
    /// The [`file`](#structfield.file) of the tileset that is built into Tiled.
    pub const AUTOMAPPING: &str = ":/automap-tiles.tsx";

    /// Which of `tilesets`, in the order of their `first_gid`, has `tile`, and its index there.
    pub fn find(tilesets: &[Self], tile: Tile) -> Option<(&Self, u32)> {
        let set = tilesets[..tilesets.partition_point(|set| set.first_gid <= tile.id())].last()?;
        Some((set, tile.id() - set.first_gid))
    }

    pub(super) fn size_of(&self, index: u32) -> UVec2 {
        self.tiles.get(&index).and_then(TileInfo::size).unwrap_or(self.tile_size)
    }
}

impl TileInfo {
    fn size(&self) -> Option<UVec2> {
        self.region.map(Region::size).or(self.image.as_ref()?.size)
    }
}

/// The image of `owner`.
pub(super) fn read_image(owner: Item<'_>) -> Result<Option<ImageRef>> {
    let (image, [source, transparent, width, height]) = match (owner, owner.child("image")) {
        (_, None) => return Ok(None),
        (Item::Xml(_), Some(image)) => (image, ["source", "trans", "width", "height"]),
        _ => (owner, ["image", "transparentcolor", "imagewidth", "imageheight"]),
    };
    let source = image.filled(source);
    if image.child("data").is_some() || source.as_ref().is_some_and(|it| it.starts_with("data:")) {
        return Err(image.error("an embedded image is not supported; save it as a PNG file"));
    }
    let Some(source) = source else { return Ok(None) };
    Ok(Some(ImageRef {
        path: path::resolve(image.file(), &source),
        transparent: image.color(transparent)?,
        size: image.get(width)?.zip(image.get(height)?).map(UVec2::from),
    }))
}

/// Adds the tileset `item` to the present map, following it to its own file if it has one.
pub(super) fn add(item: Item<'_>, first_gid: u32, reader: &mut Reader<'_>) -> Result<()> {
    if reader.tilesets.len() >= MAX_TILESETS {
        return Err(item.error(format_args!("a map is limited to {MAX_TILESETS} tilesets")));
    } else if Tile::new(first_gid).id() != first_gid || first_gid == 0 {
        return Err(item.error("a tileset's first id must be from 1 to 268435455"));
    }
    let file = item.filled("source").map(|source| locate(item, &source));
    let set = match &file {
        None => read(item, reader)?,
        // Its tiles are the marks in automapping rules, and have no pictures outside the editor.
        Some(file) if file == Tileset::AUTOMAPPING => Tileset::default(),
        Some(file) => {
            if !reader.known_tilesets.contains_key(file) {
                let set = reader.follow(item, file, FileKind::Tileset, read)?;
                reader.known_tilesets.insert(file.clone(), set);
            }
            let set = reader.known_tilesets[file].clone();
            let path = set.image.as_ref().map_or(0, |it| it.path.len());
            reader.inherit(item, set.name.len() + set.class.len() + path)?;
            set
        }
    };
    let place = reader.tilesets.partition_point(|other| other.first_gid <= first_gid);
    reader.tilesets.insert(place, Tileset { first_gid, file, ..set });
    Ok(())
}

/// The path of the tileset that `item` calls `source`.
fn locate(item: Item<'_>, source: &str) -> String {
    match source.strip_prefix("qrc").unwrap_or(source) {
        Tileset::AUTOMAPPING => Tileset::AUTOMAPPING.to_owned(),
        _ => path::resolve(item.file(), source),
    }
}

/// The map's `first_gid` for a template's tileset, which is added if the map lacks it.
pub(super) fn first_gid_of(item: Item<'_>, reader: &mut Reader<'_>) -> Result<u32> {
    // More than any tileset has tiles.
    const GAP: u32 = 1 << 20;
    let file = Some(locate(item, &item.require::<String>("source")?));
    if let Some(set) = reader.tilesets.iter().find(|set| set.file == file) {
        return Ok(set.first_gid);
    }
    let first_gid = reader.tilesets.last().map_or(1, |last| last.first_gid + GAP);
    add(item, first_gid, reader)?;
    Ok(first_gid)
}

pub(super) fn read(item: Item<'_>, reader: &mut Reader<'_>) -> Result<Tileset> {
    let (name, image) = (item.string("name"), read_image(item)?);
    let tile_size = UVec2::new(item.require("tilewidth")?, item.require("tileheight")?);
    if image.is_some() && tile_size.min_element() == 0 {
        return Err(item.error("a tile must be at least 1 pixel wide and high"));
    }
    // An isometric tileset's shapes are drawn on a diamond at the foot of the tile.
    let mut layout = TileLayout::default();
    if let Some(grid) = item.child("grid").filter(|grid| grid.is("orientation", "isometric")) {
        let size = grid.vector("width", "height", tile_size.as_vec2())?.max(Vec2::ONE);
        layout = TileLayout::new(size, Orientation::Isometric { origin: size.x / 2.0 });
    }
    let short = text::excerpt(&name);
    let title = |index| format!("the tile {index} of `{short}`");
    let mut tiles = BTreeMap::new();
    for (index, tile) in by_index(item, "tiles")? {
        let mut info = read_tile(tile, &layout, reader)?;
        info.properties.set_owner(Internal, item.file(), title(index));
        if layout.orientation != Orientation::Orthogonal {
            let top = info.size().unwrap_or(tile_size).y as f32 - layout.cell_size.y;
            info.shapes.iter_mut().for_each(|shape| shape.position.y += top);
        }
        tiles.insert(index, info);
    }
    if item.json().is_some() {
        let types = BTreeMap::from_iter(by_index(item, "tilepropertytypes")?);
        for (index, members) in by_index(item, "tileproperties")? {
            let values = property_reader::members(members, types.get(&index).copied(), 0)?;
            tiles.entry(index).or_default().properties =
                Properties::new(Internal, values, item.file(), title(index));
        }
    }
    let offset = item.child("tileoffset").map(|offset| offset.vector("x", "y", Vec2::ZERO));
    Ok(Tileset {
        class: item.string("class"),
        image,
        tile_size,
        margin: item.or("margin", 0)?,
        spacing: item.or("spacing", 0)?,
        offset: offset.transpose()?.unwrap_or_default(),
        object_anchor: anchor(&item.string("objectalignment")),
        fit_cell: item.is("tilerendersize", "grid"),
        keep_aspect: item.is("fillmode", "preserve-aspect-fit"),
        tiles: Arc::new(tiles),
        properties: property_reader::read(item, format_args!("the tileset `{name}`"))?,
        name,
        ..Tileset::default()
    })
}

/// The tiles in the list `name`, which before Tiled 1.2 was an object with their indices for keys.
fn by_index<'a>(set: Item<'a>, name: &str) -> Result<Vec<(u32, Item<'a>)>> {
    match set.child(name).and_then(Item::json).filter(|json| json.is_object()) {
        Some(json) => (json.members().map(|(key, tile)| (key.text(), Item::Json(tile))))
            .map(|(key, tile)| Ok((tile.read("a tile's id", &key)?, tile)))
            .collect(),
        None => set.list("tile", name)?.into_iter().map(|it| Ok((it.require("id")?, it))).collect(),
    }
}

fn read_tile(tile: Item<'_>, layout: &TileLayout, reader: &mut Reader<'_>) -> Result<TileInfo> {
    let frames = match (tile, tile.child("animation")) {
        (Item::Xml(_), Some(animation)) => animation.list("frame", "")?,
        _ => tile.array("animation")?,
    };
    let frame = |frame: Item<'_>| {
        Ok(TileFrame { index: frame.require("tileid")?, milliseconds: frame.or("duration", 0)? })
    };
    let shapes = tile.child("objectgroup").map_or(Ok(vec![]), |it| it.list("object", "objects"))?;
    let (image, x, y) = (read_image(tile)?, tile.or("x", 0)?, tile.or("y", 0)?);
    let (width, height) = (tile.get::<u32>("width")?, tile.get::<u32>("height")?);
    // A side of a part that is not given reaches the image's edge.
    let is_part = (x, y, width, height) != (0, 0, None, None);
    let whole = image.as_ref().and_then(|image| image.size).filter(|_| is_part);
    let rest = whole.map(|whole| whole.saturating_sub(UVec2::new(x, y)));
    let size = width.or(rest.map(|rest| rest.x)).zip(height.or(rest.map(|rest| rest.y)));
    Ok(TileInfo {
        class: tile.class().unwrap_or_default(),
        image,
        region: size.map(|(width, height)| Region::new(x, y, width, height)),
        color: None,
        frames: frames.into_iter().map(frame).collect::<Result<_>>()?,
        shapes: shapes.iter().map(|&it| object::read(it, layout, reader)).collect::<Result<_>>()?,
        properties: property_reader::read(tile, format_args!(""))?,
    })
}

fn anchor(alignment: &str) -> Option<Vec2> {
    let names = [
        "topleft",
        "top",
        "topright",
        "left",
        "center",
        "right",
        "bottomleft",
        "bottom",
        "bottomright",
    ];
    let index = names.iter().position(|name| *name == alignment)?;
    Some(Vec2::new((index % 3) as f32, (index / 3) as f32) / 2.0)
}
