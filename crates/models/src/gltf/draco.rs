//! `KHR_draco_mesh_compression`.

use super::buffers::Buffers;
use super::cost::Allowance;
use super::extensions::Draco;
use super::schema::{Accessor, Attributes, Primitive};
use super::values::{Name, Whole};
use super::{Result, item};
use draco_core::{DataType, DecodeLimits, DecoderBuffer, Mesh, MeshDecoder, PointAttribute};
use footlight_formats::text;
use rustc_hash::FxHashMap;

/// About how many bytes the decoder needs for a triangle.
const FACE_BYTES: u64 = 64;
const UNSIGNED_INT: Whole = Whole(5125);
const FLOAT: Whole = Whole(5126);

/// The accessors of the indices and attributes that each compressed mesh has become.
#[derive(Default)]
pub(super) struct Known(FxHashMap<(Whole, Attributes), (Whole, Attributes)>);

impl Known {
    /// Points `primitive` at new accessors, which hold what `json` decodes to.
    pub fn unpack(
        &mut self,
        buffers: &mut Buffers<'_>,
        primitive: &mut Primitive,
        json: Draco,
        unpacked: &mut Allowance,
    ) -> Result {
        let key = (json.buffer_view, json.attributes.clone());
        if !self.0.contains_key(&key) {
            let mesh = decode(buffers, primitive, &json, unpacked)?;
            self.0.insert(key.clone(), store(buffers, &mesh, primitive, &json, unpacked)?);
        }
        let (indices, attributes) = self.0[&key].clone();
        primitive.attributes.extend(attributes);
        // Draco gives triangles, even for a primitive that was a strip.
        (primitive.indices, primitive.mode) = (Some(indices), None);
        Ok(())
    }
}

fn decode(
    buffers: &Buffers<'_>,
    primitive: &Primitive,
    json: &Draco,
    unpacked: &mut Allowance,
) -> Result<Mesh> {
    // No mesh has more triangles than its accessor has indices, so a damaged count fails at once.
    let stated = primitive.indices.and_then(|at| buffers.document.accessors.get(at.0));
    let faces = (unpacked.left / FACE_BYTES).min(stated.map_or(u64::MAX, |it| it.count.0 as u64));
    let limits = DecodeLimits::default().with_max_faces(faces).with_max_points(3 * faces);
    let (bytes, mut mesh) = (buffers.view(json.buffer_view)?.0, Mesh::new());
    let mut source =
        DecoderBuffer::new(bytes).with_limits(limits.with_max_decoded_bytes(unpacked.left));
    let decoded = MeshDecoder::new().decode(&mut source, &mut mesh);
    decoded
        .map_err(|error| format!("its Draco data is damaged, cut short or too large ({error})"))?;
    unpacked.spend(bytes.len() as u64 + 12 * mesh.num_faces() as u64)?;
    Ok(mesh)
}

/// Adds accessors for the indices and the attributes of `mesh`.
fn store(
    buffers: &mut Buffers<'_>,
    mesh: &Mesh,
    primitive: &Primitive,
    json: &Draco,
    unpacked: &mut Allowance,
) -> Result<(Whole, Attributes)> {
    let corners = Vec::from_iter(mesh.faces().as_flattened().iter().map(|it| it.0.to_le_bytes()));
    let indices = packed(UNSIGNED_INT, "SCALAR", corners.len(), false);
    let (indices, mut attributes) =
        (add(buffers, indices, corners.into_flattened()), Attributes::new());
    for (name, id) in &json.attributes {
        let Some(&at) = primitive.attributes.get(name) else { continue };
        let stated = item(&buffers.document.accessors, "accessors", at)?;
        let missing =
            || format!("its Draco data has no attribute {} for {}", id.0, text::excerpt(name));
        let attribute = mesh.attribute_by_unique_id(id.0 as u32).ok_or_else(missing)?;
        let (count, width) = (mesh.num_points(), super::accessor::width_of(&stated.kind.0));
        unpacked.spend(count as u64 * 4 * width.unwrap_or(0) as u64)?;
        // Encoders may turn fractions into floats, and then leave the accessor's type as it was.
        let is_float = attribute.data_type() == DataType::Float32 && !name.starts_with("JOINTS_");
        let component = if is_float { FLOAT } else { stated.component_type };
        let bytes = bytes_of(attribute, count, width.unwrap_or(0), component);
        let accessor = packed(component, &stated.kind.0, count, stated.normalized);
        attributes.insert(name.clone(), add(buffers, accessor, bytes));
    }
    Ok((indices, attributes))
}

fn bytes_of(attribute: &PointAttribute, count: usize, width: usize, component: Whole) -> Vec<u8> {
    let numbers = attribute.read_f32s(count, width).into_iter();
    match component.0 {
        5120 | 5121 => numbers.map(|it| it as i32 as u8).collect(),
        5122 | 5123 => {
            Vec::from_iter(numbers.map(|it| (it as i32 as u16).to_le_bytes())).into_flattened()
        }
        5125 => Vec::from_iter(numbers.map(|it| (it as u32).to_le_bytes())).into_flattened(),
        _ => Vec::from_iter(numbers.map(f32::to_le_bytes)).into_flattened(),
    }
}

fn packed(component_type: Whole, kind: &str, count: usize, normalized: bool) -> Accessor {
    let (buffer_view, byte_offset, sparse) = Default::default();
    let (kind, count) = (Name(kind.to_owned()), Whole(count));
    Accessor { buffer_view, byte_offset, component_type, normalized, count, kind, sparse }
}

/// Adds `accessor` with a view of its own.
fn add(buffers: &mut Buffers<'_>, accessor: Accessor, bytes: Vec<u8>) -> Whole {
    let view = buffers.store(bytes, Whole(0));
    let buffer_view = Some(buffers.document.buffer_views.push(view));
    buffers.document.accessors.push(Accessor { buffer_view, ..accessor })
}
