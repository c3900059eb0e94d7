//! 3D world transforms.

use crate::storage::Column;
use crate::tree::Tree;
use crate::{Transform3, WorldTransform3};

/// The world transform of `slot`, from its ancestors alone.
pub(crate) fn walk(tree: &Tree, locals: Option<&Column<Transform3>>, slot: u32) -> WorldTransform3 {
    let above: Vec<_> = tree.lineage(slot).filter_map(|slot| locals?.get(slot as usize)).collect();
    let downwards = above.into_iter().rev().map(|&local| WorldTransform3::from(local));
    downwards.reduce(|parent, child| parent.then(&child)).unwrap_or(WorldTransform3::IDENTITY)
}
