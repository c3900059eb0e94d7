//! One level: a Tiled map, or a level of an LDtk project.

use super::layer::Shared;
use super::{
    ImageLayer, Item, Layer, LayerKind, Object, Orientation, Properties, Reader, RenderOrder, Tile,
    TileLayer, TileLayout, Tileset, layer, object, property_reader, tileset,
};
use crate::xml::Result;
use crate::{limits, text};
use footlight_draw::{Color, Rect};
use glam::{IVec2, UVec2, Vec2};
use std::sync::Arc;

/// A Tiled map, or a level of an LDtk project.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// Its name in LDtk, or that of a Tiled map's file without the extension.
    pub name: String,
    /// LDtk's `iid`, or the path of a Tiled map.
    pub id: String,
    /// Its class, or empty.
    pub class: String,
    /// The world that it is in, if an LDtk project has several.
    pub world: String,
    /// Where its origin is in its world.
    pub position: Vec2,
    /// Its storey, in an LDtk world whose levels lie over each other.
    pub depth: i32,
    /// What it covers in its world: its cells, or for an infinite map its chunks, with room for
    /// layers' offsets.
    pub bounds: Rect,
    /// The colour that the editor shows behind it.
    pub background: Option<Color>,
    /// Those of its tile objects, in the order of their `first_gid`.
    pub tilesets: Arc<[Tileset]>,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// Its custom properties, or its fields.
    pub properties: Properties,
}

impl Level {
    /// Every layer, groups before what is in them, each with its origin in the level.
    pub fn all_layers(&self) -> impl Iterator<Item = (&Layer, Vec2)> {
        let mut open = vec![(self.layers.iter(), Vec2::ZERO)];
        std::iter::from_fn(move || {
            loop {
                let (layers, origin) = open.last_mut()?;
                let Some(layer) = layers.next() else {
                    open.pop();
                    continue;
                };
                let origin = *origin + layer.offset;
                if let LayerKind::Group(inner) = &layer.kind {
                    open.push((inner.iter(), origin));
                }
                return Some((layer, origin));
            }
        })
    }

    /// The first layer called `name`, at any depth.
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        self.all_layers().map(|(layer, _)| layer).find(|layer| layer.name == name)
    }

    /// The objects of all its layers.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        let layers = self.all_layers().filter_map(|(layer, _)| match &layer.kind {
            LayerKind::Objects(objects) => Some(objects),
            _ => None,
        });
        layers.flatten().map(|object| &**object)
    }

    pub(crate) fn move_to(&mut self, position: Vec2) {
        let step = position - std::mem::replace(&mut self.position, position);
        self.bounds = Rect { min: self.bounds.min + step, max: self.bounds.max + step };
    }

    fn of_file(file: &str, layers: Vec<Layer>, tilesets: Vec<Tileset>) -> Self {
        let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
        let name = name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_owned();
        Self { name, id: file.to_owned(), layers, tilesets: tilesets.into(), ..Self::default() }
    }
}

pub(crate) fn read_map(root: Item<'_>, reader: &mut Reader<'_>) -> Result<Level> {
    let size = UVec2::new(root.require("width")?, root.require("height")?);
    let layout = read_layout(root, size)?;
    layer::reserve(root, reader, 0)?;
    reader.templates.clear();
    for item in root.list("tileset", "tilesets")? {
        tileset::add(item, item.require("firstgid")?, reader)?;
    }
    let shared = Shared {
        empty: TileLayer { layout, tilesets: reader.tilesets[..].into(), ..TileLayer::default() },
        parallax_origin: root.vector("parallaxoriginx", "parallaxoriginy", Vec2::ZERO)?,
    };
    let layers = layer::read_all(root, &shared, reader)?;
    let mut level = Level {
        class: root.string("class"),
        background: root.color("backgroundcolor")?,
        properties: property_reader::read(root, format_args!("the map"))?,
        ..Level::of_file(root.file(), layers, std::mem::take(&mut reader.tilesets))
    };
    // Only a template's tile can have added one.
    if level.tilesets.len() == shared.empty.tilesets.len() {
        level.tilesets = shared.empty.tilesets;
    }
    let finite = (IVec2::ZERO, (size.as_ivec2() - 1).max(IVec2::ZERO));
    level.bounds = bounds(&level, &layout, (!root.or("infinite", false)?).then_some(finite));
    Ok(level)
}

fn read_layout(root: Item<'_>, size: UVec2) -> Result<TileLayout> {
    let tile_size = UVec2::new(root.require("tilewidth")?, root.require("tileheight")?);
    if tile_size.min_element() == 0 || tile_size.max(size).max_element() > limits::MAP_REACH {
        let reach = limits::MAP_REACH;
        return Err(root.error(format_args!(
            "a tile is 1 to {reach} pixels a side, and a map up to {reach} tiles"
        )));
    }
    let cell_size = tile_size.as_vec2();
    let (columns, even) = (root.is("staggeraxis", "x"), root.is("staggerindex", "even"));
    let orientation = match &*root.string("orientation") {
        "" | "orthogonal" => Orientation::Orthogonal,
        "isometric" => Orientation::Isometric { origin: size.y as f32 * cell_size.x / 2.0 },
        "staggered" => Orientation::Staggered { columns, even },
        "hexagonal" => {
            let side = root.or("hexsidelength", 0_u32)?.min(limits::MAP_REACH) as f32;
            Orientation::Hexagonal { columns, even, side }
        }
        "oblique" => Orientation::Oblique { skew: root.vector("skewx", "skewy", Vec2::ZERO)? },
        other => {
            let other = text::excerpt(other);
            return Err(root.error(format_args!("the orientation `{other}` is not supported")));
        }
    };
    let order = root.string("renderorder");
    let order =
        RenderOrder { leftwards: order.starts_with("left"), upwards: order.ends_with("up") };
    let ordered = matches!(orientation, Orientation::Orthogonal | Orientation::Oblique { .. });
    Ok(TileLayout {
        cell_size,
        orientation,
        order: if ordered { order } else { Default::default() },
    })
}

/// What `cells` cover, or else the chunks, with room for the layers' offsets.
fn bounds(level: &Level, layout: &TileLayout, cells: Option<(IVec2, IVec2)>) -> Rect {
    let chunks = level.all_layers().filter_map(|(layer, _)| match &layer.kind {
        LayerKind::Tiles(layer) => layer.tiles.bounds(),
        _ => None,
    });
    let cells = cells.or_else(|| chunks.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))));
    let (first, last) = cells.unwrap_or_default();
    let area = layout.area(first, last);
    let leaves = level.all_layers().filter(|(layer, _)| !matches!(layer.kind, LayerKind::Group(_)));
    let offsets =
        leaves.map(|(_, at)| Rect { min: at, max: at }).fold(Rect::default(), Rect::union);
    Rect { min: (area.min + offsets.min).floor(), max: (area.max + offsets.max).ceil() }
}

/// A level that shows a lone tileset: its image, or its collection in a square.
pub(crate) fn read_tileset(root: Item<'_>, reader: &mut Reader<'_>) -> Result<Level> {
    let set = Tileset { first_gid: 1, ..tileset::read(root, reader)? };
    let mut level = Level::of_file(root.file(), vec![], vec![set.clone()]);
    let kind = match &set.image {
        Some(image) => LayerKind::Image(Some(ImageLayer {
            image: image.clone(),
            repeat: [false; 2],
            crop: None,
        })),
        None => {
            let layout =
                TileLayout::new(set.tile_size.max(UVec2::ONE).as_vec2(), Orientation::Orthogonal);
            let mut layer =
                TileLayer { layout, tilesets: level.tilesets.clone(), ..TileLayer::default() };
            let columns = set.tiles.len().saturating_sub(1).isqrt() as i32 + 1;
            for (place, index) in (0..).zip(set.tiles.keys()) {
                let cell = IVec2::new(place % columns, place / columns);
                layer.tiles.set(cell, Tile::new(index.saturating_add(1)));
                level.bounds = level.bounds.union(layout.cell_rect(cell));
            }
            LayerKind::Tiles(layer)
        }
    };
    level.layers.push(Layer::new(&set.name, kind));
    level.properties = set.properties;
    Ok(level)
}

/// A level that shows a lone template's object.
pub(crate) fn read_template(root: Item<'_>, reader: &mut Reader<'_>) -> Result<Level> {
    let object = object::read_template(root, reader)?;
    let object = object::finish(object, root, &TileLayout::default(), reader)?;
    let Rect { min, max } = object.rect();
    let bounds = Rect { min: min.floor(), max: max.ceil().max(min.floor() + 1.0) };
    let layers = vec![Layer::new("", LayerKind::Objects(vec![Arc::new(object)]))];
    Ok(Level {
        bounds,
        ..Level::of_file(root.file(), layers, std::mem::take(&mut reader.tilesets))
    })
}
