//! Footlight's overlaps, movement against tiles, and paths through a grid.

mod hitbox;
mod obstacles;
mod pathfinder;

pub use hitbox::Hitbox;
pub use obstacles::{Bump, Obstacles, Travel};
pub use pathfinder::{NoRoute, Pathfinder};
