//! What bends a mesh: joints and morph targets.

use footlight_describe::Describe;
use footlight_draw::space::{Bounds, Mesh, MeshData};
use footlight_scene::{Bundle, Component, Interpolated, NodeId, Scene};
use glam::{Affine3, Vec3};
use std::fmt;
use std::sync::Arc;

/// Binds meshes to nodes, as flesh to bones. It holds for the [`Solid`](crate::Solid) of its own node,
/// and for those of the node's children that have no skin of their own. One with no joints bends nothing.
///
/// As in glTF, a mesh that has joints goes wherever they go, and its own node's transform does not count.
#[derive(Clone, PartialEq, Describe)]
#[describe(component)]
#[non_exhaustive]
pub struct Skin {
    /// The nodes that the mesh's joint numbers stand for. What hangs on one that is gone is at rest.
    pub joints: Arc<[NodeId]>,
    /// For each joint, from the mesh's space to the joint's, at rest. A missing one is the identity.
    #[describe(with = footlight_describe::shared)]
    pub inverse_binds: Arc<[Affine3]>,
}

impl Skin {
    /// A skin of `joints`, each with its inverse bind matrix.
    pub fn new(joints: impl Into<Arc<[NodeId]>>, inverse_binds: impl Into<Arc<[Affine3]>>) -> Self {
        Self { joints: joints.into(), inverse_binds: inverse_binds.into() }
    }
}

impl Skin {
    /// For each joint, from the mesh's space to the world. `own` is where the mesh's node is.
    pub(crate) fn pose(
        &self,
        scene: Interpolated<'_>,
        own: Affine3,
    ) -> impl Iterator<Item = Affine3> {
        self.joints.iter().enumerate().map(move |(at, &joint)| {
            let bind = self.inverse_binds.get(at).copied().unwrap_or_default();
            let Some(joint) = scene.drawn3(joint) else { return own };
            Affine3::from(joint.transform) * bind
        })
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
#[derive(Clone, Debug, Default, PartialEq, Describe)]
#[describe(component)]
pub struct Morphs(pub Vec<f32>);

impl Bundle for Morphs {}

/// The skin and the morph weights that bend `mesh` on `node`.
pub(crate) fn bending<'a>(
    scene: &'a Scene,
    node: NodeId,
    mesh: &Mesh,
) -> (Option<&'a Skin>, &'a [f32]) {
    fn own_or_parents<T: Component>(scene: &Scene, node: NodeId, wanted: bool) -> Option<&T> {
        wanted.then(|| scene.get(node).or_else(|| scene.get(scene.parent(node)?)))?
    }
    let skin = own_or_parents::<Skin>(scene, node, !mesh.data().joints.is_empty());
    let morphs = own_or_parents::<Morphs>(scene, node, !mesh.data().morphs.is_empty());
    (skin.filter(|skin| !skin.joints.is_empty()), morphs.map_or(&[], |morphs| &morphs.0))
}

/// A box that holds [`bent_positions`], found without visiting them.
pub(crate) fn bent_bounds(mesh: &Mesh, joints: &[Affine3], weights: &[f32]) -> Bounds {
    let morphed = mesh.morphed_bounds(weights);
    if joints.is_empty() || morphed.is_empty() {
        return morphed;
    }
    let (center, half, mut all) = (morphed.center(), morphed.size() * 0.5, Bounds::EMPTY);
    for joint in joints {
        let (center, reach) = (joint.transform_point3(center), joint.matrix3.abs() * half);
        all = all.union(Bounds { min: center - reach, max: center + reach });
    }
    all
}

/// Where the vertices of `data` are after its morphs, and then after `joints` if there are any.
pub(crate) fn bent_positions(
    data: &MeshData,
    joints: &[Affine3],
    weights: &[f32],
) -> impl Iterator<Item = Vec3> {
    let morphs = Vec::from_iter(data.morphs.iter().zip(weights).filter(|it| *it.1 != 0.0));
    data.positions.iter().enumerate().map(move |(at, &position)| {
        let offsets =
            morphs.iter().filter_map(|(it, weight)| Some(it.positions.get(at)? * *weight));
        let point = position + offsets.sum::<Vec3>();
        let Some((by, last)) = data.joints.get(at).zip(joints.len().checked_sub(1)) else {
            return point;
        };
        let moved = by.map(|joint| joints[last.min(joint.into())].transform_point3(point));
        moved.into_iter().zip(data.weights[at]).map(|(moved, weight)| moved * weight).sum()
    })
}

/// The box around `mesh` as it is bent: at `world`, unless `joints` place it.
pub(crate) fn exact_bounds(
    mesh: &Mesh,
    joints: &[Affine3],
    weights: &[f32],
    world: &Affine3,
) -> Bounds {
    let around = || Bounds::around(bent_positions(mesh.data(), joints, weights));
    if !joints.is_empty() && !mesh.data().joints.is_empty() {
        around()
    } else if weights.iter().any(|&weight| weight != 0.0) {
        around().transformed(world)
    } else {
        mesh.bounds().transformed(world)
    }
}
