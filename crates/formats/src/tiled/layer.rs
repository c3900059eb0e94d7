//! Layers of every kind.

use super::{
    ImageRef, Item, LooseTiles, Object, Properties, Reader, TileGrid, TileLayout, Tileset, cells,
    object, property_reader, tileset,
};
use crate::xml::Result;
use crate::{limits, text};
use footlight_draw::{Blend, Color, Rect};
use glam::{UVec2, Vec2};
use std::sync::Arc;

/// One layer of a level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// What the editor knows it by, even if it is renamed. Old files have none.
    pub id: String,
    /// Its name in the editor.
    pub name: String,
    /// Its class, or empty.
    pub class: String,
    /// Whether it is hidden in the editor.
    pub hidden: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// Multiplies each pixel.
    pub tint: Color,
    /// How it is combined with what is behind it.
    pub blend: Blend,
    /// In pixels from its group's origin, or the level's.
    pub offset: Vec2,
    /// How much larger than its pixels it is drawn.
    pub scale: Vec2,
    /// The rate at which it scrolls, as a multiple of its group's, or the level's.
    pub parallax: Vec2,
    /// Where in the level the centre of the view is when parallax does not move it.
    pub parallax_origin: Vec2,
    /// What is on it.
    pub kind: LayerKind,
    /// Its custom properties.
    pub properties: Properties,
}

/// What is on a [`Layer`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum LayerKind {
    /// A grid of tiles.
    Tiles(TileLayer),
    /// An LDtk IntGrid.
    IntGrid {
        /// Each value as a tile with that id.
        values: TileLayer,
        /// The tiles that its rules paint, if it has a tileset.
        art: Option<TileLayer>,
    },
    /// Objects, in the order in which they are drawn.
    Objects(Vec<Arc<Object>>),
    /// One image, if it has been chosen.
    Image(Option<ImageLayer>),
    /// More layers, from the bottom up.
    Group(Vec<Layer>),
}

/// A grid of tiles, with all that is needed to draw it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TileLayer {
    /// The tiles, by column and row.
    pub tiles: TileGrid,
    /// Those that the grid cannot show.
    pub loose: Arc<LooseTiles>,
    /// Where the cells are.
    pub layout: TileLayout,
    /// In the order of their `first_gid`.
    pub tilesets: Arc<[Tileset]>,
    /// What is drawn of an LDtk layer, which stops at its level's edges.
    pub cut: Option<LayerCut>,
}

/// Where a [`TileLayer`] is cut off.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LayerCut {
    /// What shows, in the layer's pixels.
    pub area: Rect,
    /// The columns and rows that it has in the editor. Tiles that a game sets beyond them are not cut.
    pub cells: UVec2,
}

/// An image with its top left corner at its layer's origin.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImageLayer {
    /// The image.
    pub image: ImageRef,
    /// Whether it repeats without end along x, and along y.
    pub repeat: [bool; 2],
    /// The part to show, in its own pixels. Where that passes the image's edges, the image repeats.
    pub crop: Option<Rect>,
}

impl Layer {
    pub(crate) fn new(name: &str, kind: LayerKind) -> Self {
        Self {
            id: String::new(),
            name: name.to_owned(),
            class: String::new(),
            hidden: false,
            opacity: 1.0,
            tint: Color::WHITE,
            blend: Blend::Normal,
            offset: Vec2::ZERO,
            scale: Vec2::ONE,
            parallax: Vec2::ONE,
            parallax_origin: Vec2::ZERO,
            kind,
            properties: Properties::default(),
        }
    }
}

/// What the layers of one map share.
pub(super) struct Shared {
    pub empty: TileLayer,
    pub parallax_origin: Vec2,
}

/// What is in a map or a group, each with the name of its kind.
fn children(parent: Item<'_>) -> Result<Vec<(String, Item<'_>)>> {
    Ok(match parent {
        Item::Xml(parent) => {
            parent.children().map(|it| (it.name().into(), Item::Xml(it))).collect()
        }
        Item::Json(_) => {
            parent.array("layers")?.iter().map(|&it| (it.string("type"), it)).collect()
        }
    })
}

/// Checks the layers of `parent`, which is inside `depth` groups, against the limits.
pub(super) fn reserve(parent: Item<'_>, reader: &mut Reader<'_>, depth: usize) -> Result<()> {
    if depth > limits::NESTING {
        return Err(parent.error(format_args!("groups are nested over {} deep", limits::NESTING)));
    }
    children(parent)?.into_iter().try_for_each(|(kind, item)| match &*kind {
        "layer" | "tilelayer" => cells::reserve(item, reader),
        "group" => reserve(item, reader, depth + 1),
        _ => Ok(()),
    })
}

/// The layers of a map or a group, which have been [reserved](reserve).
pub(super) fn read_all(
    parent: Item<'_>,
    shared: &Shared,
    reader: &mut Reader<'_>,
) -> Result<Vec<Layer>> {
    let mut layers = Vec::new();
    for (kind, item) in children(parent)? {
        let mut offset = Vec2::ZERO;
        let kind = match &*kind {
            "layer" | "tilelayer" => {
                let tiles = cells::read(item)?;
                LayerKind::Tiles(TileLayer { tiles, ..shared.empty.clone() })
            }
            "objectgroup" => LayerKind::Objects(read_objects(item, &shared.empty.layout, reader)?),
            "imagelayer" => {
                // Before Tiled 0.15, these stood for the offset.
                offset = item.vector("x", "y", offset)?;
                let repeat = [item.or("repeatx", false)?, item.or("repeaty", false)?];
                let image = tileset::read_image(item)?;
                LayerKind::Image(image.map(|image| ImageLayer { image, repeat, crop: None }))
            }
            "group" => LayerKind::Group(read_all(item, shared, reader)?),
            other => {
                if item.json().is_some() {
                    reader.ignore(format!("layers of the type `{}`", text::excerpt(other)));
                }
                continue;
            }
        };
        let name = item.string("name");
        // Tiled itself ignores a tint with no `#`.
        let tint = item.raw("tintcolor").filter(|tint| tint.starts_with('#'));
        let blend = blend(item, reader);
        if blend != Blend::Normal && matches!(kind, LayerKind::Group(_)) {
            reader.ignore("the blend mode of a group");
        }
        layers.push(Layer {
            id: item.string("id"),
            class: item.string("class"),
            hidden: !item.or("visible", true)?,
            opacity: item.or("opacity", 1.0_f32)?.clamp(0.0, 1.0),
            tint: tint.map_or(Ok(Color::WHITE), |tint| item.read("tintcolor", &tint))?,
            blend,
            offset: item.vector("offsetx", "offsety", offset)?,
            parallax: item.vector("parallaxx", "parallaxy", Vec2::ONE)?,
            parallax_origin: shared.parallax_origin,
            properties: property_reader::read(item, format_args!("the layer `{name}`"))?,
            ..Layer::new(&name, kind)
        });
    }
    Ok(layers)
}

fn blend(layer: Item<'_>, reader: &mut Reader<'_>) -> Blend {
    match &*layer.string("mode") {
        "add" => return Blend::Add,
        "multiply" => return Blend::Multiply,
        "screen" => return Blend::Screen,
        "" | "normal" => {}
        other => reader.ignore(format!("the blend mode `{}`", text::excerpt(other))),
    }
    Blend::Normal
}

fn read_objects(
    layer: Item<'_>,
    layout: &TileLayout,
    reader: &mut Reader<'_>,
) -> Result<Vec<Arc<Object>>> {
    let items = layer.list("object", "objects")?.into_iter();
    let objects = items.map(|item| object::read(item, layout, reader).map(Arc::new));
    let mut objects = objects.collect::<Result<Vec<_>>>()?;
    if !layer.is("draworder", "index") {
        objects.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
    }
    Ok(objects)
}
