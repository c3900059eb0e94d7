//! What bends a mesh: joints and morph targets.

use footlight_scene::{Bundle, NodeId};
use glam::Affine3;
use std::fmt;
use std::sync::Arc;

/// Binds meshes to nodes, as flesh to bones. It holds for the [`Solid`](crate::Solid) of its own node,
/// and for those of the node's children that have no skin of their own.
///
/// As in glTF, a mesh that has joints goes wherever they go, and its own node's transform does not count.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct Skin {
    /// The nodes that the mesh's joint numbers stand for. What hangs on one that is gone is at rest.
    pub joints: Arc<[NodeId]>,
    /// For each joint, from the mesh's space to the joint's, at rest. A missing one is the identity.
    pub inverse_binds: Arc<[Affine3]>,
}

impl Skin {
    /// A skin of `joints`, each with its inverse bind matrix.
    pub fn new(joints: impl Into<Arc<[NodeId]>>, inverse_binds: impl Into<Arc<[Affine3]>>) -> Self {
        Self { joints: joints.into(), inverse_binds: inverse_binds.into() }
    }
}

impl Bundle for Skin {}

impl fmt::Debug for Skin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Skin({:?})", self.joints)
    }
}

/// How far a mesh is blended toward each of its morph targets. It holds for the [`Solid`](crate::Solid) of
/// its own node, and for those of the node's children that have no weights of their own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Morphs(pub Vec<f32>);

impl Bundle for Morphs {}
