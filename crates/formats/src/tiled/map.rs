//! A whole map, with the files that it refers to.

use super::{Layer, Object, Properties, RenderOrder, Tileset, layer, properties, tileset};
use crate::xml::{self, Element, Result};
use crate::{FormatError, limits, path};
use footlight_draw::Color;
use glam::UVec2;
use std::collections::{BTreeMap, BTreeSet};

/// Fetches a file that a map refers to, by its asset path, or says why it cannot.
pub type ReadFile<'a> = dyn FnMut(&str) -> std::result::Result<Vec<u8>, String> + 'a;

/// A Tiled map, with its tilesets and templates read in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// Columns and rows, or `None` for an infinite map.
    pub size: Option<UVec2>,
    /// The size of a cell, in pixels.
    pub tile_size: UVec2,
    /// The order in which cells are drawn.
    pub render_order: RenderOrder,
    /// The colour that the editor shows behind it.
    pub background: Option<Color>,
    /// In the order of their `first_gid`.
    pub tilesets: Vec<Tileset>,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// Its custom properties.
    pub properties: Properties,
    /// The features that it uses and that were left out.
    pub ignored: BTreeSet<&'static str>,
}

impl Map {
    /// Reads the `bytes` of `file`, and through `read` its tilesets and templates.
    pub fn parse(
        file: &str,
        bytes: &[u8],
        read: &mut ReadFile<'_>,
    ) -> std::result::Result<Self, FormatError> {
        xml::with_root(file, bytes, "Tiled", "map", |root| {
            let mut reader = Reader {
                read,
                tilesets: Vec::new(),
                first_gids: BTreeMap::new(),
                templates: BTreeMap::new(),
                cells_left: limits::MAP_CELLS,
                ignored: BTreeSet::new(),
            };
            read_map(root, &mut reader)
        })
    }
}

fn read_map(root: Element<'_>, reader: &mut Reader<'_>) -> Result<Map> {
    let orientation = root.raw("orientation").unwrap_or("orthogonal");
    if orientation != "orthogonal" {
        return Err(
            root.error(format_args!("{orientation} maps are not supported, only orthogonal ones"))
        );
    }
    let size = UVec2::new(root.require("width")?, root.require("height")?);
    let tile_size = UVec2::new(root.require("tilewidth")?, root.require("tileheight")?);
    if tile_size.min_element() == 0 || tile_size.max(size).max_element() > limits::MAP_REACH {
        let reach = limits::MAP_REACH;
        return Err(root.error(format_args!(
            "a tile is 1 to {reach} pixels a side, and a map up to {reach} tiles"
        )));
    }
    for element in root.all("tileset") {
        reader.add_tileset(element, element.require("firstgid")?)?;
    }
    let layers = layer::read_all(root, reader, 0)?;
    reader.tilesets.sort_by_key(|tileset| tileset.first_gid);
    let order = root.raw("renderorder").unwrap_or_default();
    Ok(Map {
        size: (!root.or("infinite", false)?).then_some(size),
        tile_size,
        render_order: RenderOrder {
            leftwards: order.starts_with("left"),
            upwards: order.ends_with("up"),
        },
        background: root.get("backgroundcolor")?,
        tilesets: std::mem::take(&mut reader.tilesets),
        layers,
        properties: properties::read(root)?,
        ignored: std::mem::take(&mut reader.ignored),
    })
}

/// What is gathered while one map is read.
pub(super) struct Reader<'a> {
    read: &'a mut ReadFile<'a>,
    tilesets: Vec<Tileset>,
    /// By the paths of external tilesets.
    first_gids: BTreeMap<String, u32>,
    pub templates: BTreeMap<String, Object>,
    pub cells_left: u64,
    ignored: BTreeSet<&'static str>,
}

impl Reader<'_> {
    pub fn ignore(&mut self, feature: &'static str) {
        self.ignored.insert(feature);
    }

    /// Reads the file that `from` names as `source`, whose root element must be a `root`.
    pub fn follow<T>(
        &mut self,
        from: Element<'_>,
        source: &str,
        root: &str,
        read: impl FnOnce(Element<'_>, &mut Self) -> Result<T>,
    ) -> Result<T> {
        let file = path::resolve(from.file, source);
        let bytes = (self.read)(&file)
            .map_err(|cause| from.error(format_args!("needs the {root} {cause}")))?;
        xml::with_root(&file, &bytes, "Tiled", root, |element| read(element, self))
    }

    /// The map's `first_gid` for a template's `<tileset>`, which is added if the map lacks it.
    pub fn first_gid_of(&mut self, element: Element<'_>) -> Result<u32> {
        // More than any tileset has tiles.
        const GAP: u32 = 1 << 20;
        let source = path::resolve(element.file, &element.require::<String>("source")?);
        if let Some(&first_gid) = self.first_gids.get(&source) {
            return Ok(first_gid);
        }
        let last = self.tilesets.iter().map(|tileset| tileset.first_gid).max();
        let first_gid = last.map_or(1, |last| last.saturating_add(GAP));
        self.add_tileset(element, first_gid)?;
        Ok(first_gid)
    }

    fn add_tileset(&mut self, element: Element<'_>, first_gid: u32) -> Result<()> {
        let tileset = tileset::read(element, first_gid, self)?;
        self.tilesets.push(tileset);
        self.first_gids.extend(
            element.raw("source").map(|source| (path::resolve(element.file, source), first_gid)),
        );
        Ok(())
    }
}
