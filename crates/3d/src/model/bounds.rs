//! The box around a model.

use super::spawned::transform_of;
use footlight_draw::space::{Bounds, MeshData};
use footlight_models::ModelData;
use footlight_scene::WorldTransform3;
use glam::{Affine3, Vec3};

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
            let data = part.mesh.data();
            let points = morphed(data, &node.weights);
            all = all.union(if !joints.is_empty() && !data.joints.is_empty() {
                Bounds::around(points.zip(data.joints.iter().zip(&data.weights)).map(
                    |(point, (by, weights))| {
                        let moved =
                            by.map(|joint| joints[usize::from(joint)].transform_point3(point));
                        moved.into_iter().zip(weights).map(|(moved, weight)| moved * weight).sum()
                    },
                ))
            } else if node.weights.iter().any(|&weight| weight != 0.0) {
                Bounds::around(points).transformed(&worlds[at])
            } else {
                part.mesh.bounds().transformed(&worlds[at])
            });
        }
    }
    all
}

fn morphed(data: &MeshData, weights: &[f32]) -> impl Iterator<Item = Vec3> {
    let morphs = Vec::from_iter(data.morphs.iter().zip(weights).filter(|it| *it.1 != 0.0));
    data.positions.iter().enumerate().map(move |(at, &position)| {
        let offsets =
            morphs.iter().filter_map(|(it, weight)| Some(it.positions.get(at)? * *weight));
        position + offsets.sum::<Vec3>()
    })
}
