//! Refuses a file that would grow too large, from its JSON alone, before anything is unpacked.
//!
//! A few bytes can claim a billion zeros, or use one accessor, mesh or skin a million times. An index
//! that is out of range costs nothing here, and is reported by what reads it.

use super::accessor::width_of;
use super::mesh::{Geometry, morph_count};
use super::schema::{Document, Primitive};
use super::values::Whole;
use super::{Result, each, instances};
use crate::limits;
use rustc_hash::FxHashSet;

/// What is left of a limit.
pub(super) struct Allowance {
    pub left: u64,
    limit: u64,
    unit: &'static str,
}

impl Allowance {
    pub fn new(limit: u64, unit: &'static str) -> Self {
        Self { left: limit, limit, unit }
    }

    /// What a file whose buffers have `bytes` can unpack to.
    pub fn unpacked(bytes: u64) -> Self {
        Self::new(limits::UNPACKED_BYTES + limits::UNPACKED_RATIO * bytes, "bytes of unpacked data")
    }

    pub fn spend(&mut self, amount: u64) -> Result {
        let over =
            || format!("with this, the model is over its limit of {} {}", self.limit, self.unit);
        self.left = self.left.checked_sub(amount).ok_or_else(over)?;
        Ok(())
    }
}

/// Checks a document whose buffers have `bytes`.
pub(super) fn check(document: &Document, bytes: u64) -> Result {
    let mut unpacked = Allowance::unpacked(bytes);
    let mut posed = Allowance::new(limits::POSED_VALUES, "joints, weights and animated numbers");
    let mut seen = FxHashSet::default();
    let meshes = each(&document.meshes, "meshes", |_, mesh| {
        let corners = each(&mesh.primitives, "primitives", |_, primitive| {
            let (vertices, indices) = extent(document, primitive);
            if seen.insert(Geometry::of(primitive)) {
                // A strip or a fan makes a triangle of each index.
                unpacked.spend(
                    indices * if primitive.mode.is_some_and(|it| it.0 != 4) { 12 } else { 4 },
                )?;
                let sets = primitive.targets.iter().chain([&primitive.attributes]);
                for &accessor in sets.flat_map(|set| set.values()) {
                    unpacked.spend(size(document, accessor, vertices))?;
                }
            }
            Ok(vertices + indices)
        })?;
        Ok((corners.len() as u64, corners.iter().sum::<u64>(), morph_count(mesh) as u64))
    })?;
    let mut parts = Allowance::new(limits::PLACED_PARTS, "mesh parts on nodes");
    let mut corners = Allowance::new(limits::PLACED_CORNERS, "vertices and indices on nodes");
    let morphs = each(&document.nodes, "nodes", |_, node| {
        let mesh = node.mesh.and_then(|mesh| meshes.get(mesh.0)).copied().unwrap_or_default();
        let skin = node.skin.and_then(|skin| document.skins.get(skin.0));
        let instances = instances::count(document, node).map(|count| count as u64);
        // An instance is a node with a name, even if its mesh has no parts.
        let (copies, least) = instances.map_or((1, 0), |count| (count, 1));
        parts.spend(copies * mesh.0.max(least))?;
        unpacked.spend(least * copies * node.name.0.len() as u64)?;
        corners.spend(copies.saturating_mul(mesh.1))?;
        posed
            .spend(copies * mesh.0 * (mesh.2 + skin.map_or(0, |skin| skin.joints.len() as u64)))?;
        Ok(copies * mesh.2)
    })?;
    each(&document.skins, "skins", |_, skin| {
        let joints = skin.joints.len() as u64;
        unpacked.spend(skin.inverse_bind_matrices.map_or(0, |it| size(document, it, joints)))
    })?;
    let mut seen = FxHashSet::default();
    each(&document.animations, "animations", |_, animation| {
        for accessor in animation.samplers.iter().flat_map(|keys| [keys.input, keys.output]) {
            if seen.insert(accessor) {
                unpacked.spend(size(document, accessor, u64::MAX))?;
            }
        }
        animation.channels.iter().try_for_each(|channel| {
            let node = channel.target.node.filter(|_| channel.target.path.0 == "weights");
            posed.spend(node.and_then(|node| morphs.get(node.0)).map_or(1, |&morphs| morphs))
        })
    })?;
    Ok(())
}

/// At most how many vertices are read for `primitive`, and its indices.
fn extent(document: &Document, primitive: &Primitive) -> (u64, u64) {
    let count = |at: &Whole| document.accessors.get(at.0).map_or(0, |it| it.count.0 as u64);
    let vertices = primitive.attributes.get("POSITION").map_or(0, count);
    let indices = primitive.indices.as_ref().map_or(vertices, count);
    (vertices.min(indices), indices)
}

/// The bytes that are gone through to read up to `elements` of an accessor.
fn size(document: &Document, accessor: Whole, elements: u64) -> u64 {
    document.accessors.get(accessor.0).map_or(0, |accessor| {
        let patches = accessor.sparse.as_ref().map_or(0, |sparse| sparse.count.0 as u64);
        let width = width_of(&accessor.kind.0).unwrap_or(0) as u64;
        (elements.min(accessor.count.0 as u64) + patches) * width * 4
    })
}
