//! Maps as plain data, and the files of the Tiled editor, in XML and JSON, that they are read from.
//!
//! [`World::parse`] reads any of them. LDtk files are read into the same types.

mod cells;
mod grid;
mod item;
mod kind;
mod layer;
mod layout;
mod level;
mod loose;
mod object;
mod properties;
mod property_reader;
mod reader;
mod text_style;
mod tileset;
mod tokens;
mod value;
mod world;

pub use grid::{RenderOrder, Tile, TileGrid, TileRun};
pub use kind::FileKind;
pub use layer::{ImageLayer, Layer, LayerCut, LayerKind, TileLayer};
pub use layout::{Orientation, TileLayout};
pub use level::Level;
pub use loose::{LooseTile, LooseTiles};
pub use object::{Fill, Object, ObjectId, Picture, Shape};
pub use properties::{FromProperty, Properties, Property};
pub use reader::Files;
pub use text_style::TextStyle;
pub use tileset::{ImageRef, TileFrame, TileInfo, Tileset};
pub use world::World;

pub(crate) use item::{Item, open};
pub(crate) use level::{read_map, read_template, read_tileset};
pub(crate) use reader::Reader;
pub(crate) use world::read_world;

/// Levels in a world or a project.
pub const MAX_LEVELS: usize = 1 << 14;
/// Tilesets in one map.
pub const MAX_TILESETS: usize = 1 << 10;
/// Bytes that all the objects of a file may inherit from their templates, tiles and definitions.
pub const MAX_INHERITED: usize = 128 << 20;
/// Patterns in a world, and bytes in each.
pub const MAX_PATTERN: usize = 256;
