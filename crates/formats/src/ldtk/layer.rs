//! The layers of a level.

use super::definitions::{Definitions, atlas};
use super::entity;
use crate::tiled::{
    ImageRef, Item, Layer, LayerCut, LayerKind, LooseTile, LooseTiles, Orientation, Properties,
    Property, Reader, Tile, TileGrid, TileInfo, TileLayer, TileLayout, Tileset,
};
use crate::xml::Result;
use crate::{limits, path, text};
use footlight_describe::Internal;
use footlight_draw::Rect;
use glam::{IVec2, UVec2, Vec2};
use std::collections::BTreeMap;
use std::sync::Arc;

/// One layer of one level.
struct Instance<'a> {
    item: Item<'a>,
    uid: i64,
    /// The instance itself if there is no project, so that all takes its default.
    definition: Item<'a>,
    cells: UVec2,
    layout: TileLayout,
    /// Its level, in its own pixels. Scaling for parallax shrinks this along with the tiles.
    area: Rect,
}

/// The layer `item` of the level called `level`, which is `size` pixels.
pub(super) fn read(
    item: Item<'_>,
    level: &str,
    size: Vec2,
    definitions: &mut Definitions<'_>,
    reader: &mut Reader<'_>,
) -> Result<Option<Layer>> {
    let (name, uid) = (item.string("__identifier"), item.or("layerDefUid", -1)?);
    let side: u32 = item.require("__gridSize")?;
    if !(1..=limits::MAP_REACH).contains(&side) {
        return Err(item.error(format_args!("a cell is 1 to {} pixels a side", limits::MAP_REACH)));
    }
    let definition = definitions.layers.get(&uid).copied().unwrap_or(item);
    let cells = UVec2::new(item.require("__cWid")?, item.require("__cHei")?);
    let layout = TileLayout::new(Vec2::splat(side as f32), Orientation::Orthogonal);
    // 0 moves with the level. With scaling, a layer shrinks towards the level's corner as it recedes.
    let parallax = 1.0 - definition.vector("parallaxFactorX", "parallaxFactorY", Vec2::ZERO)?;
    let scaled = definition.or("parallaxScaling", true)? && parallax.x != 1.0;
    let scale = if scaled { parallax.x.max(0.01) } else { 1.0 };
    let offset = item.vector("__pxTotalOffsetX", "__pxTotalOffsetY", Vec2::ZERO)?;
    let area = Rect { min: -offset, max: size - offset };
    let instance = Instance { item, uid, definition, cells, layout, area };
    let kind = match &*item.string("__type") {
        "Tiles" | "AutoLayer" => {
            let empty = TileLayer { layout, ..TileLayer::default() };
            LayerKind::Tiles(instance.art(definitions, reader)?.unwrap_or(empty))
        }
        "IntGrid" => {
            let art = instance.art(definitions, reader)?;
            LayerKind::IntGrid { values: instance.values(art.is_none(), definitions, reader)?, art }
        }
        "Entities" => {
            let mut objects = Vec::new();
            for (index, item) in item.array("entityInstances")?.into_iter().enumerate() {
                let id = || format!("{level}/{name}/{index}");
                objects.push(Arc::new(entity::read(item, id, level, side, definitions, reader)?));
            }
            LayerKind::Objects(objects)
        }
        other => {
            reader.ignore(format!("layers of the type `{}`", text::excerpt(other)));
            return Ok(None);
        }
    };
    Ok(Some(Layer {
        id: uid.to_string(),
        hidden: !item.or("visible", true)?,
        opacity: item.or("__opacity", 1.0_f32)?.clamp(0.0, 1.0),
        offset,
        scale: Vec2::splat(scale),
        parallax,
        parallax_origin: if scaled { Vec2::ZERO } else { size / 2.0 },
        properties: Properties::new(
            Internal,
            BTreeMap::new(),
            item.file(),
            format!("the layer `{name}`"),
        ),
        ..Layer::new(&name, kind)
    }))
}

impl Instance<'_> {
    /// Its tiles, if it has a tileset. A tile's id is LDtk's plus 1.
    fn art(
        &self,
        definitions: &mut Definitions<'_>,
        reader: &mut Reader<'_>,
    ) -> Result<Option<TileLayer>> {
        let Some(tilesets) = self.tilesets(definitions, reader)? else { return Ok(None) };
        let (set, side) = (&tilesets[0], self.layout.cell_size.x);
        let items = [self.item.array("autoLayerTiles")?, self.item.array("gridTiles")?].concat();
        if !items.is_empty() {
            reader.spend(self.item, self.cells, UVec2::ZERO)?;
        }
        let last = (self.cells.as_ivec2().saturating_sub(IVec2::ONE)).max(IVec2::ZERO);
        let step = set.tile_size.x as f32 + set.spacing as f32;
        let place = |item: Item<'_>| {
            let source = ((item.pair("src")? - set.margin as f32) / step).as_uvec2();
            let index = source.y.saturating_mul(set.columns.unwrap_or(1)).saturating_add(source.x);
            let (corner, flips) = (item.pair("px")?, item.or("f", 0_u32)?);
            Ok(LooseTile {
                tile: Tile::new(index.saturating_add(1)).flipped(
                    flips & 1 != 0,
                    flips & 2 != 0,
                    false,
                ),
                cell: (corner / side).round().as_ivec2().clamp(IVec2::ZERO, last),
                corner,
                opacity: item.or("a", 1.0_f32)?.clamp(0.0, 1.0),
            })
        };
        let mut all = items.into_iter().map(place).collect::<Result<Vec<_>>>()?;
        let oversized = set.tile_size.x as f32 > side;
        // Rules paint past the level's edge. A tile out there must not count as its nearest cell's.
        all.retain(|it| {
            let place = Rect { min: it.corner, max: it.corner + side };
            oversized || place.overlaps(self.area) || it.corner == it.cell.as_vec2() * side
        });
        let (tiles, loose) = LooseTiles::sort_out(all, side, oversized);
        Ok(Some(TileLayer { loose: Arc::new(loose), ..self.layer(tiles, tilesets) }))
    }

    fn layer(&self, tiles: TileGrid, tilesets: Arc<[Tileset]>) -> TileLayer {
        let cut = Some(LayerCut { area: self.area, cells: self.cells });
        TileLayer { tiles, layout: self.layout, tilesets, cut, ..TileLayer::default() }
    }

    fn tilesets(
        &self,
        definitions: &mut Definitions<'_>,
        reader: &mut Reader<'_>,
    ) -> Result<Option<Arc<[Tileset]>>> {
        let mut uid = None;
        for (item, name) in [
            (self.item, "overrideTilesetUid"),
            (self.item, "__tilesetDefUid"),
            (self.definition, "tilesetDefUid"),
            (self.definition, "autoTilesetDefUid"),
        ] {
            uid = uid.or(item.get(name)?);
        }
        let Some(uid) = uid else { return Ok(None) };
        if let Some(made) = definitions.made.get(&(self.uid, Some(uid))) {
            return Ok(Some(made.clone()));
        }
        let mut set = match (definitions.tilesets.get(&uid), self.item.filled("__tilesetRelPath")) {
            (Some(set), _) => Tileset { image: atlas(set, reader), ..set.clone() },
            (None, Some(source)) => {
                let path = path::resolve(definitions.file, &source);
                Tileset {
                    first_gid: 1,
                    image: Some(ImageRef { path, transparent: None, size: None }),
                    tile_size: self.layout.cell_size.as_uvec2(),
                    columns: Some(1 << 12),
                    ..Tileset::default()
                }
            }
            (None, None) => return Ok(None),
        };
        set.flips_in_cell = true;
        // From a cell's bottom left corner, where a tile stands, to where the pivot puts it.
        let spare = self.layout.cell_size - set.tile_size.as_vec2();
        set.offset =
            spare * (self.definition.vector("tilePivotX", "tilePivotY", Vec2::ZERO)? - Vec2::Y);
        let made = definitions.made.entry((self.uid, Some(uid))).or_insert(Arc::new([set]));
        Ok(Some(made.clone()))
    }

    /// Its IntGrid values, which are drawn in their colours if `shown`.
    fn values(
        &self,
        shown: bool,
        definitions: &mut Definitions<'_>,
        reader: &mut Reader<'_>,
    ) -> Result<TileLayer> {
        let (item, UVec2 { x: width, y: height }) = (self.item, self.cells);
        reader.spend(item, self.cells, UVec2::ZERO)?;
        let (count, mut tiles) = (width as usize * height as usize, TileGrid::default());
        let values = item.values("intGridCsv").take(count + 1).map(|value| value.map(Tile::new));
        let values = values.collect::<Result<Vec<_>>>()?;
        if !values.is_empty() && values.len() != count {
            return Err(item.error(format_args!("`intGridCsv` must have {width}x{height} values")));
        }
        for (y, row) in (0..).zip(values.chunks(width.max(1) as usize)) {
            tiles.set_row(IVec2::new(0, y), row);
        }
        // Before 0.8, only the filled cells were listed, and values counted from 0.
        for cell in item.array("intGrid")?.into_iter().filter(|_| values.is_empty()) {
            let (index, value): (u32, u32) = (cell.require("coordId")?, cell.require("v")?);
            if index as usize >= count {
                return Err(cell.error("this cell is outside its layer"));
            }
            let place = UVec2::new(index % width, index / width).as_ivec2();
            tiles.set(place, Tile::new(value.saturating_add(1)));
        }
        let tilesets = match definitions.made.get(&(self.uid, None)) {
            Some(made) => made.clone(),
            None => Arc::new([self.meanings(shown, reader)?]),
        };
        definitions.made.insert((self.uid, None), tilesets.clone());
        Ok(self.layer(tiles, tilesets))
    }

    /// A tile for each value, with its name for a class.
    fn meanings(&self, shown: bool, reader: &mut Reader<'_>) -> Result<Tileset> {
        let name = self.item.string("__identifier");
        let groups = self.definition.array("intGridValuesGroups")?.into_iter();
        let groups = BTreeMap::from_iter(groups.map(|it| (it.raw("uid"), it.string("identifier"))));
        let mut tiles = BTreeMap::new();
        for (place, item) in (1..).zip(self.definition.array("intGridValues")?) {
            let (value, color): (u32, _) = (item.or("value", place)?, item.color("color")?);
            let group = groups.get(&item.raw("groupUid"));
            reader.inherit(item, group.map_or(0, String::len))?;
            let group = group.cloned().map(Property::Text);
            let values = [("color", color.map(Property::Color)), ("group", group)].into_iter();
            let values = values.filter_map(|(name, value)| Some((name.into(), value?))).collect();
            let title = format!("the value {value} of `{}`", text::excerpt(&name));
            let info = TileInfo {
                class: item.string("identifier"),
                color: color.filter(|_| shown),
                properties: Properties::new(Internal, values, item.file(), title),
                ..TileInfo::default()
            };
            tiles.insert(value.wrapping_sub(1), info);
        }
        let (tile_size, tiles) = (self.layout.cell_size.as_uvec2(), Arc::new(tiles));
        Ok(Tileset { name, first_gid: 1, tile_size, tiles, ..Tileset::default() })
    }
}
