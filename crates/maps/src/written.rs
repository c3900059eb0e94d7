//! How the parts of maps are written. What a map's file has is named, and not copied.

use super::sheets::Sheets;
use super::{Map, TileMap};
use footlight_core::Handle;
use footlight_describe::Internal;
use footlight_describe::{Describe, Error};
use footlight_draw::{Blend, Color, Filter, Image};
use footlight_formats::tiled::{LayerKind, Level, Tile, TileGrid, TileLayer, TileRun};
use glam::UVec2;
use std::collections::BTreeMap;
use std::sync::Arc;

/// What a tile map was made from.
#[derive(Describe)]
pub(crate) enum Source {
    /// With the size of a cell.
    Image(Handle<Image>, UVec2),
    /// A map, the [name](tile_layers) of a layer, and the tiles that the file gave it.
    Layer(Handle<Map>, String, #[describe(skip)] TileGrid),
}

/// Each layer of tiles in `level`, with a name that outlasts edits to the file: the level's id, and the layer's.
pub(crate) fn tile_layers(level: &Level) -> impl Iterator<Item = (String, &TileLayer)> {
    let mut counts = BTreeMap::new();
    level.all_layers().flat_map(move |(layer, _)| {
        let id = if layer.id.is_empty() { &layer.name } else { &layer.id };
        let name = match *counts.entry(id).and_modify(|count| *count += 1).or_insert(1) {
            1 => format!("{}/{id}", level.id),
            count => format!("{}/{id}/{count}", level.id),
        };
        let (own, art) = match &layer.kind {
            LayerKind::Tiles(tiles) => (Some(tiles), None),
            LayerKind::IntGrid { values, art } => (Some(values), art.as_ref()),
            _ => (None, None),
        };
        art.map(|art| (format!("{name}/tiles"), art)).into_iter().chain(own.map(|own| (name, own)))
    })
}

/// A [`TileMap`].
#[derive(Default, Describe)]
#[describe(short = Self { tint: Color::WHITE, ..Default::default() })]
pub(crate) struct Tiles {
    image: Option<Handle<Image>>,
    cell: UVec2,
    map: Option<Handle<Map>>,
    layer: String,
    /// Those that differ from the layer's.
    tiles: Vec<TileRun>,
    /// The name and the first id of each tileset, as `tiles` counts them.
    tilesets: Vec<(String, u32)>,
    tint: Color,
    filter: Filter,
    blend: Blend,
}

impl From<&TileMap> for Tiles {
    fn from(
        &TileMap { ref tiles, tint, filter, blend, ref source, ref sheets, .. }: &TileMap,
    ) -> Self {
        let look = Self { tint, filter, blend, ..Self::default() };
        match &**source {
            Source::Image(image, cell) => Self {
                image: Some(image.clone()),
                cell: *cell,
                tiles: tiles.changes_from(Internal, &TileGrid::default()),
                ..look
            },
            Source::Layer(map, layer, base) => {
                let tiles = tiles.changes_from(Internal, base);
                let sets = sheets.tilesets().filter(|_| !tiles.is_empty());
                let tilesets = sets.map(|set| (set.name.clone(), set.first_gid)).collect();
                Self { map: Some(map.clone()), layer: layer.clone(), tiles, tilesets, ..look }
            }
        }
    }
}

#[doc(hidden)]
impl TryFrom<Tiles> for TileMap {
    type Error = Error;

    fn try_from(
        Tiles { image, cell, map, layer: name, mut tiles, tilesets, tint, filter, blend }: Tiles,
    ) -> Result<Self, Error> {
        let plain = match (image, map) {
            (Some(image), None) if cell.min_element() > 0 => Self::new(image, cell.x, cell.y),
            (None, Some(map)) => {
                let (handle, map) = Handle::<Map>::open(Internal, map.path())?;
                let levels = map.levels().iter().filter(|level| name.starts_with(&level.id));
                match levels.flat_map(tile_layers).find(|(known, _)| *known == name) {
                    Some((_, layer)) => Self::of(
                        layer,
                        map.art.sheets(&layer.tilesets),
                        Source::Layer(handle, name, layer.tiles.clone()),
                    ),
                    // The file has lost it since the game was saved.
                    None if footlight_describe::is_loading() => {
                        let source = Source::Layer(handle, name, TileGrid::default());
                        let mut layer = TileLayer::default();
                        layer.layout.cell_size = glam::Vec2::ONE;
                        Self::of(&layer, Arc::new(Sheets::new(Vec::new())), source)
                    }
                    None => {
                        return Err(Error::new(format_args!(
                            "{} has no layer {name:?}",
                            handle.path()
                        )));
                    }
                }
            }
            _ => {
                return Err(Error::new(
                    "it needs an `image` and a `cell`, or else a `map` and a `layer`",
                ));
            }
        };
        for tile in tiles.iter_mut().flat_map(|(_, run)| run) {
            *tile = renumbered(*tile, &tilesets, &plain.sheets);
        }
        Ok(Self {
            tiles: plain.tiles.clone().changed(Internal, &tiles),
            tint,
            filter,
            blend,
            ..plain
        })
    }
}

/// `tile`, which was counted in the `old` tilesets, as the map counts it now. One whose tileset is gone is empty.
fn renumbered(tile: Tile, old: &[(String, u32)], sheets: &Sheets) -> Tile {
    let Some(at) = old.iter().rposition(|(_, first)| *first <= tile.id()) else { return tile };
    let (name, first) = &old[at];
    let namesakes = old[..at].iter().filter(|(other, _)| other == name).count();
    let by_name = sheets.tilesets().filter(|set| set.name == *name).nth(namesakes);
    let renamed = || sheets.tilesets().nth(at).filter(|it| old.iter().all(|old| old.0 != it.name));
    match by_name.or_else(renamed) {
        Some(set) => tile.with_id((tile.id() - first).saturating_add(set.first_gid)),
        None => Tile::EMPTY,
    }
}

/// The tilesets of one level of a map.
#[derive(Clone, Describe)]
#[describe(written = (Option<Handle<Map>>, String))]
pub(crate) struct LevelSheets {
    pub map: Option<Handle<Map>>,
    pub level: Arc<str>,
    #[describe(skip)]
    pub all: Arc<Sheets>,
}

impl From<&LevelSheets> for (Option<Handle<Map>>, String) {
    fn from(sheets: &LevelSheets) -> Self {
        (sheets.map.clone(), sheets.level.to_string())
    }
}

impl TryFrom<(Option<Handle<Map>>, String)> for LevelSheets {
    type Error = Error;

    fn try_from((map, id): (Option<Handle<Map>>, String)) -> Result<Self, Error> {
        let (handle, map) =
            map.map(|map| Handle::<Map>::open(Internal, map.path())).transpose()?.unzip();
        let all = map.and_then(|map| {
            Some(map.art.sheets(&map.levels().iter().find(|it| it.id == id)?.tilesets))
        });
        Ok(Self {
            map: handle,
            level: id.into(),
            all: all.unwrap_or_else(|| Arc::new(Sheets::new(Vec::new()))),
        })
    }
}

/// All that a map says of an object. Only its id is hashed, since the rest is the asset's.
pub(crate) mod object {
    use footlight_describe::{is_brief, shared};
    use footlight_formats::tiled::Object;
    use serde::{Serialize, Serializer};
    use std::sync::Arc;

    pub use shared::deserialize;

    pub fn serialize<S: Serializer>(object: &Arc<Object>, to: S) -> Result<S::Ok, S::Error> {
        if is_brief() { object.id.serialize(to) } else { shared::serialize(object, to) }
    }
}
