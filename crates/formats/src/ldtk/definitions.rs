//! What a project defines once for all its levels.

use crate::tiled::{
    Fill, ImageRef, Item, Picture, Properties, Property, Reader, TileInfo, Tileset,
};
use crate::xml::Result;
use crate::{path, text};
use footlight_describe::Internal;
use footlight_draw::Region;
use glam::UVec2;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Members of one definition, which are searched for each use of it. LDtk writes under 50.
const MEMBERS: usize = 256;

/// All are by their `uid`.
#[derive(Default)]
pub(super) struct Definitions<'a> {
    /// The project, which all paths are relative to.
    pub file: &'a str,
    pub grid_size: f32,
    pub layers: BTreeMap<i64, Item<'a>>,
    pub entities: BTreeMap<i64, Item<'a>>,
    pub tilesets: BTreeMap<i64, Tileset>,
    /// The tilesets made so far for each layer: with an atlas, or with none for its values.
    pub made: BTreeMap<(i64, Option<i64>), Arc<[Tileset]>>,
}

impl<'a> Definitions<'a> {
    pub fn none(file: &'a str) -> Self {
        Self { file, grid_size: 16.0, ..Self::default() }
    }

    pub fn read(project: Item<'a>, reader: &mut Reader<'_>) -> Result<Self> {
        let by_uid = |name| -> Result<BTreeMap<i64, Item<'a>>> {
            let items = project.child("defs").map_or(Ok(vec![]), |defs| defs.array(name))?;
            let is_wide =
                |it: &&Item<'_>| it.json().is_some_and(|it| it.members().count() > MEMBERS);
            if let Some(item) = items.iter().find(is_wide) {
                return Err(
                    item.error(format_args!("a definition is limited to {MEMBERS} members"))
                );
            }
            items.into_iter().map(|item| Ok((item.require("uid")?, item))).collect()
        };
        let tilesets = by_uid("tilesets")?.into_iter();
        Ok(Self {
            grid_size: project.or("defaultGridSize", 16.0)?,
            layers: by_uid("layers")?,
            entities: by_uid("entities")?,
            tilesets: tilesets
                .map(|(uid, it)| Ok((uid, tileset(it, reader)?)))
                .collect::<Result<_>>()?,
            ..Self::none(project.file())
        })
    }

    /// The part of an atlas that `item` names, unless that atlas has no file.
    pub fn picture(&self, item: Item<'_>, reader: &mut Reader<'_>) -> Result<Option<Picture>> {
        // Before 1.0 the rectangle was a list.
        let region = match item.values("srcRect").collect::<Result<Vec<u32>>>()?[..] {
            [x, y, width, height] => Region::new(x, y, width, height),
            _ => {
                Region::new(item.or("x", 0)?, item.or("y", 0)?, item.or("w", 0)?, item.or("h", 0)?)
            }
        };
        let set = self.tilesets.get(&item.or("tilesetUid", -1)?);
        let image = set.and_then(|set| atlas(set, reader));
        reader.inherit(item, image.as_ref().map_or(0, |image| image.path.len()))?;
        Ok(image.map(|image| Picture { image, region, fill: Fill::Stretch, opacity: 1.0 }))
    }
}

/// The image of `set`, which is about to be used.
pub(super) fn atlas(set: &Tileset, reader: &mut Reader<'_>) -> Option<ImageRef> {
    if set.image.is_none() {
        let name = text::excerpt(&set.name);
        reader.ignore(format!("the pictures of `{name}`, which has no image file"));
    }
    set.image.clone()
}

fn tileset(item: Item<'_>, reader: &mut Reader<'_>) -> Result<Tileset> {
    let name = item.string("identifier");
    let (side, spacing): (u32, u32) = (item.require("tileGridSize")?, item.or("spacing", 0)?);
    if side == 0 {
        return Err(item.error("a tile must be at least 1 pixel wide and high"));
    }
    let size = UVec2::new(item.or("pxWid", 0)?, item.or("pxHei", 0)?);
    let margin: u32 = item.or("padding", 0)?;
    let columns =
        size.x.saturating_sub(margin.saturating_mul(2)).div_ceil(side.saturating_add(spacing));

    let mut values = BTreeMap::<u32, BTreeMap<String, Property>>::new();
    for tag in item.array("enumTags")? {
        let value = tag.string("enumValueId");
        for index in tag.values("tileIds") {
            reader.inherit(tag, value.len())?;
            let tile = values.entry(index?).or_default();
            if let Property::List(tags) =
                tile.entry("tags".into()).or_insert(Property::List(vec![]))
            {
                tags.push(Property::Text(value.clone()));
            }
        }
    }
    for data in item.array("customData")? {
        let tile = values.entry(data.require("tileId")?).or_default();
        tile.insert("data".into(), Property::Text(data.string("data")));
    }
    let tiles = values.into_iter().map(|(index, values)| {
        let title = format!("the tile {index} of `{}`", text::excerpt(&name));
        let properties = Properties::new(Internal, values, item.file(), title);
        (index, TileInfo { properties, ..TileInfo::default() })
    });
    let path = item.filled("relPath").map(|source| path::resolve(item.file(), &source));
    Ok(Tileset {
        first_gid: 1,
        image: path.map(|path| ImageRef { path, transparent: None, size: Some(size) }),
        tile_size: UVec2::splat(side),
        margin,
        spacing,
        columns: Some(item.or("__cWid", columns)?.max(1)),
        tiles: Arc::new(tiles.collect()),
        name,
        ..Tileset::default()
    })
}
