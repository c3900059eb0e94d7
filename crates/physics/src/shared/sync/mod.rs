//! Keeps rapier's world in step with the nodes.
//!
//! Each component has a link, which remembers how it was last seen. A tick compares the two in one
//! pass over both, but for the colliders that stand still, and rapier hears only of those that differ.

use super::*;
mod bodies;
mod calm;
mod colliders;
mod joints;
mod recent;
mod still;

pub(crate) use bodies::{Bodies, LEAP};
pub(crate) use calm::{Calm, pages_to_visit};
pub(crate) use colliders::{CHARACTER, Colliders, ONE_WAY, Owner, Row, TILED};
pub(crate) use joints::{Joints, renew_contacts};
pub(crate) use recent::Recent;
pub(crate) use still::{Apart, Changes, PART_BYTES, Still};

use crate::table::Table;
use footlight_scene::{NodeId, Scene};

/// `node`, its parent, and so on up.
pub(crate) fn lineage(scene: &Scene, node: NodeId) -> impl Iterator<Item = NodeId> {
    std::iter::successors(Some(node), |&node| scene.parent(node))
}

/// The nearest node with a body, from `node` up.
fn body_of(scene: &Scene, node: NodeId) -> Option<NodeId> {
    lineage(scene, node).find(|&node| scene.has::<Body>(node))
}
