//! Footlight's subtrees of scenes as text, for saves and as prefabs.
//!
//! A text is read once into a plan, which has each component as a value. Spawning copies those. Types are known only
//! by their descriptions.

mod capture;
mod instances;
mod link;
mod parse;
mod plan;
mod prefab;
mod reload;
mod subtree;

pub use instances::{PrefabModule, QueuePrefab, UsePrefabs};
pub use prefab::Prefab;
pub use subtree::Subtree;
