//! Tile maps, and the Tiled maps that they are usually spawned from.

mod map;
mod sheets;
mod tile_map;

pub use map::Map;
pub use tile_map::TileMap;

/// What most games use.
pub(crate) mod prelude {
    pub use super::{Map, TileMap};
}

/// Shows `visitor` this part's components, in the order in which one node's are drawn.
pub(crate) fn drawables(visitor: &mut impl crate::drawable::Visitor) {
    visitor.visit::<TileMap>();
}

/// Lists this part's systems.
pub(crate) fn systems(_systems: &mut footlight_core::Systems) {}
