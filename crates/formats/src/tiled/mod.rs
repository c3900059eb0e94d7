//! Orthogonal maps from the Tiled editor, in its XML form: `.tmx`, `.tsx` and `.tx`.

mod cells;
mod grid;
mod layer;
mod map;
mod object;
mod properties;
mod tileset;

pub use grid::{RenderOrder, Tile, TileGrid};
pub use layer::{Layer, LayerKind};
pub use map::{Map, ReadFile};
pub use object::{Object, Shape};
pub use properties::{Properties, Property};
pub use tileset::{ImageRef, TileInfo, Tileset};
