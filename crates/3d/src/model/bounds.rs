//! The box around a model.

use super::spawned::transform_of;
use crate::skin::exact_bounds;
use footlight_draw::space::Bounds;
use footlight_models::ModelData;
use footlight_scene::WorldTransform3;
use glam::Affine3;

/// The box around the default scene, with no clip playing.
pub(super) fn at_rest(model: &ModelData) -> Bounds {
    let order = model.nodes_in(model.default_scene);
    let mut worlds = vec![Affine3::IDENTITY; model.nodes.len()];
    for &at in &order {
        let node = &model.nodes[at];
        let local = Affine3::from(WorldTransform3::from(transform_of(node)));
        worlds[at] = node.parent.map_or(local, |parent| worlds[parent] * local);
    }
    let mut all = Bounds::EMPTY;
    for (at, node) in order.into_iter().map(|at| (at, &model.nodes[at])) {
        let skin = node.skin.map(|skin| &model.skins[skin]);
        let joints = skin.iter().flat_map(|it| it.joints.iter().zip(&*it.inverse_binds));
        let joints = Vec::from_iter(joints.map(|(&joint, &bind)| worlds[joint] * bind));
        for part in node.mesh.iter().flat_map(|&mesh| &model.meshes[mesh]) {
            all = all.union(exact_bounds(&part.mesh, &joints, &node.weights, &worlds[at]));
        }
    }
    all
}
