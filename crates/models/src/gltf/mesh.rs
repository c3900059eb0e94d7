//! Meshes and their primitives.

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::schema::{self, Attributes, Primitive};
use super::values::Whole;
use super::{Result, each, item, material, unknown};
use crate::{MaterialData, MeshPart, ModelData};
use footlight_draw::space::{Mesh, MeshData, Morph, Topology};
use footlight_formats::text;
use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// A primitive apart from its material. Those that are equal share a mesh.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Geometry<'a>(&'a Attributes, &'a [Attributes], Option<Whole>, Option<Whole>);

impl<'a> Geometry<'a> {
    pub fn of(primitive: &'a Primitive) -> Self {
        Self(&primitive.attributes, &primitive.targets, primitive.indices, primitive.mode)
    }
}

pub(super) fn morph_count(mesh: &schema::Mesh) -> usize {
    mesh.primitives.iter().map(|primitive| primitive.targets.len()).max().unwrap_or(0)
}

pub(super) fn read(buffers: &Buffers<'_>, model: &mut ModelData) -> Result {
    let (document, mut made) = (&buffers.document, FxHashMap::default());
    let plain = document.materials.len();
    model.meshes = each(&document.meshes, "meshes", |_, mesh| {
        let parts = each(&mesh.primitives, "primitives", |_, primitive| {
            primitive.material.map(|at| item(&document.materials, "materials", at)).transpose()?;
            let mesh = match made.entry(Geometry::of(primitive)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(geometry(buffers, primitive, model)?),
            };
            let material = primitive.material.map_or(plain, |at| at.0);
            Ok(mesh.clone().map(|mesh| MeshPart { mesh, material }))
        })?;
        Ok(parts.into_iter().flatten().collect())
    })?;
    if model.meshes.iter().flatten().any(|part| part.material == plain) {
        model.materials.push(MaterialData::new(String::new(), material::plain()));
    }
    Ok(())
}

/// The mesh of `primitive`, unless it has nothing to draw.
fn geometry(
    buffers: &Buffers<'_>,
    primitive: &Primitive,
    model: &mut ModelData,
) -> Result<Option<Mesh>> {
    note_unread(primitive, model);
    let Some(&positions) = primitive.attributes.get("POSITION") else {
        model.ignore(|| "a primitive with no positions".into());
        return Ok(None);
    };
    let positions = buffers.accessor(positions, &["VEC3"]);
    let count = positions.map_err(|cause| format!("POSITION: {cause}"))?.count;
    let mut indices = match primitive.indices {
        Some(at) => indices(buffers, at, count).map_err(|cause| format!("indices: {cause}"))?,
        None => (0..count as u32).collect(),
    };
    // Primitives can each use a little of one great array of vertices.
    let picks = (indices.len() < count).then(|| compact(&mut indices));
    let vertices = Vertices { buffers, count, picks: picks.as_deref() };
    let mut data = vertices.read(primitive)?;
    (data.topology, data.indices) = assemble(primitive.mode.map_or(4, |mode| mode.0), indices)?;
    if data.indices.is_empty() {
        return Ok(None);
    }
    Mesh::new(data).map(Some).map_err(|error| error.to_string())
}

fn note_unread(primitive: &Primitive, model: &mut ModelData) {
    let read = ["POSITION", "NORMAL", "TANGENT", "TEXCOORD_0", "TEXCOORD_1", "COLOR_0"];
    for name in primitive.attributes.keys() {
        if !read.contains(&&**name) && !name.starts_with("JOINTS_") && !name.starts_with("WEIGHTS_")
        {
            model.ignore(|| format!("the vertex attribute {}", text::excerpt(name)));
        }
    }
    for name in primitive.targets.iter().flat_map(Attributes::keys) {
        if !read[..3].contains(&&**name) {
            model.ignore(|| format!("morphs of {}", text::excerpt(name)));
        }
    }
}

fn indices(buffers: &Buffers<'_>, accessor: Whole, vertices: usize) -> Result<Vec<u32>> {
    let indices = buffers.accessor(accessor, &["SCALAR"])?.integers(None)?;
    match indices.iter().enumerate().find(|(_, index)| **index as usize >= vertices) {
        Some((at, index)) => Err(format!(
            "accessors[{}]: element {at} is {index}, which is out of range for {vertices} vertices",
            accessor.0
        )),
        None => Ok(indices),
    }
}

/// The vertices that `indices` use, in order. The indices become places in that list.
fn compact(indices: &mut [u32]) -> Vec<u32> {
    let mut used = indices.to_vec();
    used.sort_unstable();
    used.dedup();
    indices.iter_mut().for_each(|index| *index = used.partition_point(|it| it < index) as u32);
    used
}

/// Strips, loops and fans as separate primitives.
fn assemble(mode: usize, mut indices: Vec<u32>) -> Result<(Topology, Vec<u32>)> {
    let threes = indices.array_windows();
    Ok(match mode {
        0 => (Topology::Points, indices),
        1 => (Topology::Lines, indices),
        2 | 3 => {
            if mode == 2 && indices.len() > 1 {
                indices.push(indices[0]);
            }
            (Topology::Lines, indices.array_windows::<2>().flatten().copied().collect())
        }
        4 => (Topology::Triangles, indices),
        5 => {
            let strip = threes
                .enumerate()
                .map(|(at, &[a, b, c])| if at % 2 == 0 { [a, b, c] } else { [a, c, b] });
            (Topology::Triangles, strip.flatten().collect())
        }
        6 => (Topology::Triangles, threes.flat_map(|&[_, b, c]| [b, c, indices[0]]).collect()),
        _ => return unknown("mode", mode),
    })
}

/// Reads the attributes of one primitive.
struct Vertices<'a> {
    buffers: &'a Buffers<'a>,
    count: usize,
    picks: Option<&'a [u32]>,
}

impl Vertices<'_> {
    fn read(&self, primitive: &Primitive) -> Result<MeshData> {
        let (set, picks, mut data) = (&primitive.attributes, self.picks, MeshData::default());
        let loose = |it: Accessor<'_>| Ok(it.forgiving(picks, false));
        let strict = |it: Accessor<'_>| it.floats(picks);
        data.positions = vectors(&self.attribute(set, "POSITION", &["VEC3"], strict)?);
        data.normals = vectors(&self.attribute(set, "NORMAL", &["VEC3"], loose)?);
        data.normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Y));
        if !data.normals.is_empty() {
            data.tangents = self.attribute(set, "TANGENT", &["VEC4"], loose)?.as_chunks().0.into();
        }
        for (uvs, name) in data.uvs.iter_mut().zip(["TEXCOORD_0", "TEXCOORD_1"]) {
            *uvs = self
                .attribute(set, name, &["VEC2"], loose)?
                .chunks(2)
                .map(Vec2::from_slice)
                .collect();
        }
        data.colors = self.attribute(set, "COLOR_0", &["VEC3", "VEC4"], |it| {
            let color = |c: &[f32]| [c[0], c[1], c[2], *c.get(3).unwrap_or(&1.0)];
            Ok(it.forgiving(picks, true).chunks(it.width).map(color).collect())
        })?;
        self.influences(set, &mut data)?;
        data.morphs = each(&primitive.targets, "targets", |_, target| {
            let mut morph = Morph::default();
            morph.positions = vectors(&self.attribute(target, "POSITION", &["VEC3"], strict)?);
            if !data.normals.is_empty() {
                morph.normals = vectors(&self.attribute(target, "NORMAL", &["VEC3"], loose)?);
            }
            Ok(morph)
        })?;
        Ok(data)
    }

    /// What `read` makes of the attribute `name`, or nothing if it is not in `set`.
    fn attribute<T>(
        &self,
        set: &Attributes,
        name: &str,
        types: &[&str],
        read: impl FnOnce(Accessor<'_>) -> Result<Vec<T>>,
    ) -> Result<Vec<T>> {
        let Some(&at) = set.get(name) else { return Ok(Vec::new()) };
        let values = self.buffers.accessor(at, types).and_then(|accessor| {
            let (found, wanted) = (accessor.count, self.count);
            if found != wanted {
                return Err(format!(
                    "accessors[{}] has {found} elements for {wanted} vertices",
                    at.0
                ));
            }
            read(accessor)
        });
        values.map_err(|cause| format!("{name}: {cause}"))
    }

    /// Keeps each vertex's four heaviest joints, and makes their weights add up to 1.
    fn influences(&self, set: &Attributes, data: &mut MeshData) -> Result {
        for number in 0.. {
            let names = [format!("JOINTS_{number}"), format!("WEIGHTS_{number}")];
            let joints = self.attribute(set, &names[0], &["VEC4"], |it| it.integers(self.picks))?;
            let weights =
                self.attribute(set, &names[1], &["VEC4"], |it| Ok(it.forgiving(self.picks, true)))?;
            if joints.len() != weights.len() {
                return Err(format!("it needs both {}, or neither", names.join(" and ")));
            } else if joints.is_empty() {
                break;
            }
            data.joints.resize(joints.len() / 4, [0; 4]);
            data.weights.resize(joints.len() / 4, [0.0; 4]);
            for (at, (joint, weight)) in joints.into_iter().zip(weights).enumerate() {
                let kept = &mut data.weights[at / 4];
                let least =
                    (1..4).fold(0, |least, it| if kept[it] < kept[least] { it } else { least });
                if weight > kept[least] {
                    kept[least] = weight.min(1e30);
                    data.joints[at / 4][least] = joint.try_into().unwrap_or(u16::MAX);
                }
            }
        }
        for weights in &mut data.weights {
            let sum: f32 = weights.iter().sum();
            *weights = if sum > 0.0 { weights.map(|it| it / sum) } else { [1.0, 0.0, 0.0, 0.0] };
        }
        Ok(())
    }
}

fn vectors(numbers: &[f32]) -> Vec<Vec3> {
    numbers.chunks(3).map(Vec3::from_slice).collect()
}
