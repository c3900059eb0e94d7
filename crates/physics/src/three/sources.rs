//! Finds the colliders of a scene, and the meshes that some take their shapes from.

use super::*;
use footlight_3d::{Skin, Solid};
use footlight_describe::Describe;
use footlight_describe::Internal;
use footlight_draw::space::Topology;
use footlight_scene::Scene;
use rapier::pipeline::ModifiableManifold;
use rapier::prelude::{ColliderHandle, SharedShape};

/// The roll of colliders.
#[derive(Default)]
pub(crate) struct Roll {
    /// Each node whose mesh is solid, with the node that has the collider.
    meshes: Vec<(NodeId, NodeId)>,
    to_visit: Vec<NodeId>,
}

impl Roll {
    /// Calls `visit` with each, in rising order, after the node that has the component. Of the pages that are
    /// `calm`, only meshes are visited.
    pub fn call<'a>(
        &mut self,
        scene: &'a Scene,
        calm: &[bool],
        mut visit: impl FnMut(NodeId, Row<'a>),
    ) {
        let holders = scene.read::<(NodeId, &Collider)>();
        // One on no layer meets nothing, and no question finds it.
        for (holder, _) in holders.filter(|(_, it)| it.shape.is_borrowed() && it.layers != 0) {
            self.to_visit.push(holder);
            while let Some(node) = self.to_visit.pop() {
                self.meshes.extend(mesh_of(scene, node).map(|_| (node, holder)));
                let follows =
                    |&child: &NodeId| scene.is_enabled(child) && !scene.has::<Collider>(child);
                self.to_visit.extend(scene.children(node).filter(follows));
            }
        }
        self.meshes.sort_unstable();
        let row = |node, holder| {
            Some((node, scene.get(holder)?, scene.world3(node)?, scene.get(node), scene.get(node)))
        };
        let mut meshes = self.meshes.drain(..).peekable();
        let own = scene.read::<(NodeId, &Collider, Option<&Body>, Option<&Character>)>();
        let mut catch_up = |own: Option<Row<'a>>| {
            while let Some((node, holder)) =
                meshes.next_if(|mesh| own.is_none_or(|own| mesh.0 < own.0))
            {
                row(node, holder).into_iter().for_each(|row| visit(holder, row));
            }
            own.into_iter().for_each(|own| visit(own.0, own));
        };
        for page in pages_to_visit(scene, calm) {
            own.for_each_on_page(Internal, page, |(node, collider, body, character)| {
                let at =
                    body.map_or_else(|| scene.world3(node), |_| Some(WorldTransform::IDENTITY));
                if let Some(at) = at.filter(|_| !collider.shape.is_borrowed()) {
                    catch_up(Some((node, collider, at, body, character)));
                }
            });
        }
        catch_up(None);
    }
}

/// Lines and points have no surface, and a skinned mesh is not where its node is.
fn mesh_of(scene: &Scene, node: NodeId) -> Option<&Mesh> {
    let mesh = &scene.get::<Solid>(node)?.mesh;
    let skin = || scene.get::<Skin>(node).or_else(|| scene.get::<Skin>(scene.parent(node)?));
    let is_skinned =
        !mesh.data().joints.is_empty() && skin().is_some_and(|skin| !skin.joints.is_empty());
    (mesh.data().topology == Topology::Triangles && !is_skinned).then_some(mesh)
}

pub(crate) type Revision = [[u64; 3]; 5];

/// Differs from what it was if any collider may have changed.
pub(crate) fn revision(scene: &Scene) -> Revision {
    [
        // Reparenting shows in this one, even for a node with no 3D transform.
        scene.revision::<footlight_scene::Transform>(Internal),
        scene.revision::<Transform>(Internal),
        scene.revision::<Collider>(Internal),
        scene.revision::<Solid>(Internal),
        scene.revision::<Skin>(Internal),
    ]
}

/// Space has no tiles.
pub(crate) fn mend_tiles(
    _: &Hooks<'_>,
    _: &Side<'_>,
    _: (&Side<'_>, Vec3),
    _: &mut ModifiableManifold<'_>,
) {
}

impl ColliderShape3 {
    /// Whether it comes from another component.
    #[inline]
    pub(super) fn is_borrowed(&self) -> bool {
        matches!(self, Self::Meshes | Self::Hulls)
    }

    #[inline]
    pub(super) fn source<'a>(&self, scene: &'a Scene, node: NodeId) -> Option<&'a Mesh> {
        self.is_borrowed().then(|| mesh_of(scene, node))?
    }
}

/// A mesh never changes, so it is enough to know which one it was.
#[derive(Clone, Default, Describe)]
pub(crate) struct Copied(Option<Mesh>);

impl Copied {
    #[inline]
    pub fn is_of(&self, mesh: Option<&Mesh>) -> bool {
        self.0.as_ref() == mesh
    }

    /// Whether it can follow `mesh` without starting afresh.
    pub fn fits(&self, mesh: Option<&Mesh>) -> bool {
        self.is_of(mesh)
    }

    pub fn handles(&self) -> impl Iterator<Item = ColliderHandle> {
        std::iter::empty()
    }

    pub fn shapes(&self) -> impl Iterator<Item = &SharedShape> {
        std::iter::empty()
    }

    /// Returns whether the collider is made of parts, which in 3D none is.
    pub fn follow(
        &mut self,
        _: &ColliderShape3,
        mesh: Option<&Mesh>,
        _: Mat3,
        _: impl FnMut(Option<ColliderHandle>, Option<(SharedShape, bool)>) -> Option<ColliderHandle>,
    ) -> bool {
        self.0 = mesh.cloned();
        false
    }
}
