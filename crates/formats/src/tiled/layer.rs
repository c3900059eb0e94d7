//! Layers of every kind.

use super::map::Reader;
use super::{ImageRef, Object, Properties, TileGrid, cells, object, properties, tileset};
use crate::limits;
use crate::xml::{Element, Result};
use footlight_draw::Color;
use glam::Vec2;

/// One layer of a map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// Its name in the editor.
    pub name: String,
    /// Its class, or empty.
    pub class: String,
    /// Whether it is hidden in the editor.
    pub hidden: bool,
    /// Its tint colour, with its opacity in the alpha.
    pub tint: Color,
    /// In pixels from its group's origin, or the map's.
    pub offset: Vec2,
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
    Tiles(TileGrid),
    /// Objects, in the order in which they are drawn.
    Objects(Vec<Object>),
    /// One image, if it has been chosen.
    Image(Option<ImageRef>),
    /// More layers, from the bottom up.
    Group(Vec<Layer>),
}

/// The layers of a map or a group, which is inside `depth` groups.
pub(super) fn read_all(
    parent: Element<'_>,
    reader: &mut Reader<'_>,
    depth: usize,
) -> Result<Vec<Layer>> {
    if depth > limits::NESTING {
        return Err(parent.error(format_args!("groups are nested over {} deep", limits::NESTING)));
    }
    let mut layers = Vec::new();
    for element in parent.children() {
        let kind = match element.name() {
            "layer" => LayerKind::Tiles(cells::read(element, &mut reader.cells_left)?),
            "objectgroup" => LayerKind::Objects(read_objects(element, reader)?),
            "imagelayer" => LayerKind::Image(tileset::read_image(element)?),
            "group" => LayerKind::Group(read_all(element, reader, depth + 1)?),
            _ => continue,
        };
        if element.vector("parallaxx", "parallaxy", Vec2::ONE)? != Vec2::ONE {
            reader.ignore("parallax");
        }
        if element.or("repeatx", false)? || element.or("repeaty", false)? {
            reader.ignore("the repeating of image layers");
        }
        if element.raw("mode").is_some_and(|mode| mode != "normal") {
            reader.ignore("layers' blend modes");
        }
        let opacity = Color::WHITE.with_alpha(element.or("opacity", 1.0)?);
        // Tiled itself ignores a tint with no `#`.
        let tint = element.raw("tintcolor").filter(|tint| tint.starts_with('#'));
        layers.push(Layer {
            name: element.string("name"),
            class: element.class().unwrap_or_default(),
            hidden: !element.or("visible", true)?,
            tint: tint
                .map_or(Ok(Color::WHITE), |tint| element.read("tintcolor", tint))?
                .tinted(opacity),
            offset: element.vector("offsetx", "offsety", Vec2::ZERO)?,
            kind,
            properties: properties::read(element)?,
        });
    }
    Ok(layers)
}

fn read_objects(layer: Element<'_>, reader: &mut Reader<'_>) -> Result<Vec<Object>> {
    let objects = layer.all("object").map(|element| object::read(element, reader));
    let mut objects = objects.collect::<Result<Vec<_>>>()?;
    if layer.raw("draworder") != Some("index") {
        objects.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
    }
    Ok(objects)
}
