//! Footlight's subtrees of scenes as text, for saves and as prefabs.
//!
//! A node is a list of fields, each a name and a piece of RON. Only the field's `Kind` knows its type,
//! so a text is read, nested and compared with no types at all.

mod built_in;
mod components;
mod instances;
mod kind;
mod parse;
mod plan;
mod prefab;
mod reload;
mod subtree;

pub use components::Components;
pub use instances::{PrefabModule, UsePrefabs};
pub use prefab::Prefab;
pub use subtree::Subtree;
