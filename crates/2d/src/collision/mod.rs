//! Overlaps, movement against tiles, and paths through a grid.

/// What most games use.
pub(crate) mod prelude {}
