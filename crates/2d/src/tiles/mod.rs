//! Tile maps, and the Tiled maps that they are usually spawned from.

mod map;
mod sheets;
mod tile_map;

pub use map::Map;
pub use tile_map::TileMap;
