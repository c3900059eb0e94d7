//! Nodes, their trees and scenes, and the cameras and lights on them.

use super::cost::Allowance;
use super::mesh::morph_count;
use super::schema::{Camera, Document, Light, Node};
use super::values::{Real, Whole, real, reals};
use super::{Result, each, item, unknown};
use crate::clip::unit;
use crate::{LightData, ModelData, NodeData, SceneData, limits};
use footlight_describe::Internal;
use footlight_draw::space::{LampKind, Optics};
use footlight_formats::tiled::MAX_INHERITED;
use glam::{Mat3, Mat4, Quat, Vec3};
use rustc_hash::FxHashSet;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

pub(super) fn read(document: &Document, model: &mut ModelData) -> Result {
    let cameras = each(&document.cameras, "cameras", |_, it| camera(it))?;
    let lights = document.extensions.as_ref().and_then(|more| more.lights.as_ref());
    let written: &[Light] = lights.map_or(&[], |it| &it.lights);
    let lights = each(written, "lights", |_, it| light(it))?;
    let mut copied = Allowance::new(MAX_INHERITED as u64, "bytes of extras that nodes inherit");
    let morphs = Vec::from_iter(document.meshes.iter().map(morph_count));
    model.nodes = each(&document.nodes, "nodes", |_, json| {
        let mut node = NodeData::named(json.name.0.clone());
        if !place(json, &mut node) {
            model.ignore(|| "the shear in a node's matrix".into());
        }
        node.children = json.children.iter().map(|child| child.0).collect();
        if let Some(at) = json.mesh {
            let mesh = item(&document.meshes, "meshes", at)?;
            let given = json.weights.as_ref().unwrap_or(&mesh.weights).iter().map(|it| it.0);
            node.weights = given.chain(std::iter::repeat(0.0)).take(morphs[at.0]).collect();
            node.mesh = Some(at.0);
            if node.name.is_empty() {
                node.name.clone_from(&mesh.name.0);
            }
        }
        json.skin.map(|at| item(&document.skins, "skins", at)).transpose()?;
        node.skin = json.mesh.and(json.skin).map(|at| at.0);
        node.camera = json.camera.map(|at| item(&cameras, "cameras", at)).transpose()?.copied();
        if node.camera.is_some_and(|it| !can_see(it)) {
            node.camera = None;
            model.ignore(|| "a camera whose height or clipping planes are out of range".into());
        }
        let light = json.extensions.as_ref().and_then(|more| more.light.as_ref());
        node.light = light.map(|it| item(&lights, "lights", it.light)).transpose()?.copied();
        let extras = [
            light.map(|it| &written[it.light.0].extras),
            json.camera.map(|at| &document.cameras[at.0].extras),
            json.mesh.map(|at| &document.meshes[at.0].extras),
            Some(&json.extras),
        ];
        let extras =
            Vec::from_iter(extras.into_iter().flatten().filter_map(|it| it.get().cloned()));
        // One set is shared. Several are merged into a copy.
        if extras.len() > 1 {
            copied.spend(extras.iter().map(|it| it.weight(Internal) as u64).sum())?;
        }
        node.properties =
            extras.into_iter().fold(node.properties, |all, top| all.under(Internal, top));
        Ok(node)
    })?;
    let roots = link(&mut model.nodes)?;
    scenes(document, &roots, model)
}

/// Sets a node's transform, and returns whether that is all that its matrix does.
fn place(json: &Node, node: &mut NodeData) -> bool {
    let matrix = json.matrix.map(|it| Mat4::from_cols_array(&it.map(|Real(it)| it)));
    let Some(matrix) = matrix.filter(|&matrix| matrix != Mat4::IDENTITY) else {
        node.position = reals(json.translation, [0.0; 3]).into();
        node.rotation = unit(&reals(json.rotation, [0.0; 4]));
        node.scale = reals(json.scale, [1.0; 3]).into();
        return true;
    };
    let basis = Mat3::from_mat4(matrix);
    let columns = [basis.x_axis, basis.y_axis, basis.z_axis];
    let mut axes = columns.map(Vec3::normalize_or_zero);
    // An axis that is scaled to nothing has no direction of its own.
    for at in 0..3 {
        let (next, last) = (axes[(at + 1) % 3], axes[(at + 2) % 3]);
        if axes[at] == Vec3::ZERO {
            let other = (next + last).normalize_or(Vec3::Y);
            axes[at] = next.cross(last).normalize_or(other.any_orthonormal_vector());
        }
    }
    node.scale = Vec3::from(columns.map(Vec3::length)).min(Vec3::MAX);
    if axes[0].cross(axes[1]).dot(axes[2]) < 0.0 {
        (node.scale.x, axes[0]) = (-node.scale.x, -axes[0]);
    }
    node.rotation = unit(&Quat::from_rotation_axes(axes[0], axes[1], axes[2]).to_array());
    node.position = matrix.w_axis.truncate();
    (0..3).all(|at| axes[at].dot(axes[(at + 1) % 3]).abs() < 0.01)
}

/// Sets each node's parent, and returns each one's root. The nodes must form trees.
fn link(nodes: &mut [NodeData]) -> Result<Vec<usize>> {
    for index in 0..nodes.len() {
        for at in 0..nodes[index].children.len() {
            let child = nodes[index].children[at];
            item(nodes, "nodes", Whole(child))
                .map_err(|cause| format!("nodes[{index}]: children: {cause}"))?;
            if nodes[child].parent == Some(index) {
                return Err(format!("nodes[{index}]: children: nodes[{child}] is listed twice"));
            } else if let Some(other) = nodes[child].parent.replace(index) {
                return Err(format!(
                    "nodes[{child}] has two parents, nodes[{other}] and nodes[{index}]; it can have one"
                ));
            }
        }
    }
    let mut roots = vec![None; nodes.len()];
    let tops = (0..nodes.len()).filter(|&index| nodes[index].parent.is_none());
    let mut waiting = Vec::from_iter(tops.map(|root| (root, root, 1)));
    while let Some((index, root, depth)) = waiting.pop() {
        if depth > limits::DEPTH {
            return Err(format!("nodes[{index}] is over the limit of {} deep", limits::DEPTH));
        }
        roots[index] = Some(root);
        waiting.extend(nodes[index].children.iter().map(|&child| (child, root, depth + 1)));
    }
    // What no root leads to is in a cycle, or hangs from one.
    if let Some(lost) = roots.iter().position(Option::is_none) {
        let above = std::iter::successors(Some(lost), |&index| nodes[index].parent);
        let index = above.take(nodes.len() + 1).last().unwrap_or(lost);
        return Err(format!("nodes[{index}] is its own ancestor: the nodes form a cycle"));
    }
    Ok(roots.into_iter().flatten().collect())
}

fn scenes(document: &Document, roots: &[usize], model: &mut ModelData) -> Result {
    model.scenes = each(&document.scenes, "scenes", |_, scene| {
        let mut listed = FxHashSet::from_iter(scene.nodes.iter().map(|node| node.0));
        // Some exporters list all of a scene's nodes, and not just its roots.
        for &node in scene.nodes.iter() {
            if !listed.contains(item(roots, "nodes", node)?) {
                return Err(format!("nodes[{}] is not a root: it has a parent too", node.0));
            }
        }
        let tops = scene.nodes.iter().map(|node| roots[node.0]).filter(|root| listed.remove(root));
        let (name, properties) = (scene.name.0.clone(), scene.extras.to_properties());
        Ok(SceneData { name, roots: tops.collect(), properties })
    })?;
    if model.scenes.is_empty() {
        let roots = (0..roots.len()).filter(|&node| roots[node] == node).collect();
        model.scenes.push(SceneData { roots, ..SceneData::default() });
    }
    let default = document.scene.unwrap_or_default();
    item(&model.scenes, "scenes", default).map_err(|cause| format!("scene: {cause}"))?;
    model.default_scene = default.0;
    Ok(())
}

fn camera(json: &Camera) -> Result<Optics> {
    match (&*json.kind.0, &json.perspective, &json.orthographic) {
        ("perspective", Some(it), _) => Ok(Optics::Perspective {
            fov: it.yfov.0,
            near: it.znear.0,
            far: real(it.zfar, f32::INFINITY),
        }),
        ("orthographic", _, Some(it)) => Ok(Optics::Orthographic {
            height: 2.0 * it.ymag.0.abs(),
            near: it.znear.0,
            far: it.zfar.0,
        }),
        (kind @ ("perspective" | "orthographic"), ..) => Err(format!("it has no `{kind}`")),
        (other, ..) => unknown("type of camera", other),
    }
}

/// Whether a picture can be drawn through `projection`.
fn can_see(projection: Optics) -> bool {
    match projection {
        Optics::Perspective { fov, near, far } => fov > 0.0 && near > 0.0 && far > near,
        Optics::Orthographic { height, near, far } => height > 0.0 && far > near,
        _ => true,
    }
}

fn light(json: &Light) -> Result<LightData> {
    let spot = json.spot.as_ref();
    let outer = real(spot.and_then(|it| it.outer_cone_angle), FRAC_PI_4).clamp(0.0, FRAC_PI_2);
    let inner = real(spot.and_then(|it| it.inner_cone_angle), 0.0).clamp(0.0, outer);
    let kind = match &*json.kind.0 {
        "directional" => LampKind::Sun { shadows: 0.0 },
        "point" => LampKind::Point,
        "spot" => LampKind::Spot { inner, outer },
        other => return unknown("type of light", other),
    };
    Ok(LightData {
        kind,
        color: reals(json.color, [1.0; 3]).into(),
        intensity: real(json.intensity, 1.0),
        range: real(json.range.filter(|range| range.0 > 0.0), f32::INFINITY),
    })
}
