//! `EXT_mesh_gpu_instancing`. Each instance becomes a child of its node, with the node's name and its
//! mesh. The renderers batch them again.

use super::buffers::Buffers;
use super::schema::{Attributes, Document, Node};
use super::{Result, within};
use crate::clip::unit;
use crate::{Channel, ModelData, NodeData, Property};
use footlight_formats::text;
use glam::Vec3;

fn attributes(node: &Node) -> Option<&Attributes> {
    node.mesh?;
    Some(&node.extensions.as_ref()?.instancing.as_ref()?.attributes).filter(|it| !it.is_empty())
}

/// How many instances `node` has, if it uses the extension.
pub(super) fn count(document: &Document, node: &Node) -> Option<usize> {
    let first = attributes(node)?.values().next()?;
    Some(document.accessors.get(first.0).map_or(0, |accessor| accessor.count.0))
}

pub(super) fn expand(buffers: &Buffers<'_>, model: &mut ModelData) -> Result {
    let mut copies = vec![0..0; model.nodes.len()];
    for (index, json) in buffers.document.nodes.iter().enumerate() {
        let Some((set, count)) = attributes(json).zip(count(&buffers.document, json)) else {
            continue;
        };
        let kinds = [("TRANSLATION", "VEC3"), ("ROTATION", "VEC4"), ("SCALE", "VEC3")];
        for name in set.keys().filter(|name| kinds.iter().all(|kind| kind.0 != *name)) {
            model.ignore(|| format!("the instance attribute {}", text::excerpt(name)));
        }
        let [positions, rotations, scales] = kinds.map(|(name, kind)| {
            let numbers = set.get(name).map(|&at| {
                let accessor = buffers.accessor(at, &[kind])?;
                match accessor.count {
                    found if found == count => accessor.floats(None),
                    found => Err(format!(
                        "accessors[{}] has {found} elements for {count} instances",
                        at.0
                    )),
                }
            });
            within("nodes", index, || numbers.transpose().map_err(|it| format!("{name}: {it}")))
        });
        let (positions, rotations, scales) = (positions?, rotations?, scales?);

        copies[index] = model.nodes.len()..model.nodes.len() + count;
        let node = &mut model.nodes[index];
        node.children.extend(copies[index].clone());
        let (mesh, skin, weights) =
            (node.mesh.take(), node.skin.take(), std::mem::take(&mut node.weights));
        let copy = NodeData {
            parent: Some(index),
            mesh,
            skin,
            weights,
            ..NodeData::named(node.name.clone())
        };
        model.nodes.extend((0..count).map(|at| {
            let vector = |numbers: &Vec<f32>| Vec3::from_slice(&numbers[3 * at..]);
            NodeData {
                position: positions.as_ref().map_or(copy.position, vector),
                rotation: rotations.as_ref().map_or(copy.rotation, |it| unit(&it[4 * at..][..4])),
                scale: scales.as_ref().map_or(copy.scale, vector),
                ..copy.clone()
            }
        }));
    }
    // The morphs went with the mesh, and so must what animates them.
    for clip in &mut model.clips {
        let has_moved = |it: &mut Channel| {
            it.property == Property::Weights && model.nodes[it.node].mesh.is_none()
        };
        for channel in Vec::from_iter(clip.channels.extract_if(.., has_moved)) {
            let nodes = copies[channel.node].clone();
            clip.channels.extend(nodes.map(|node| Channel { node, ..channel.clone() }));
        }
    }
    Ok(())
}
