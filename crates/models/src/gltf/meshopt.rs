//! `EXT_meshopt_compression`, and its successor `KHR_meshopt_compression`.

use super::buffers::Buffers;
use super::cost::Allowance;
use super::extensions::Meshopt;
use super::{Result, unknown};
use meshoptimizer_rs::{Workspace, codec};

/// The bytes of a compressed view.
pub(super) fn decode(
    buffers: &Buffers<'_>,
    json: &Meshopt,
    unpacked: &mut Allowance,
) -> Result<Vec<u8>> {
    let source = buffers.slice(json.buffer, json.byte_offset, json.byte_length)?;
    let (count, stride, room) = (json.count.0, json.byte_stride.0, &mut Workspace::default());
    unpacked.spend(count as u64 * stride as u64)?;
    let damaged = |error| format!("its meshopt data is damaged or cut short ({error})");
    let bytes = match &*json.mode.0 {
        "ATTRIBUTES" => codec::decode_vertex_buffer(count, stride, source, room),
        "TRIANGLES" => codec::decode_index_buffer(count, stride, source, room),
        "INDICES" => codec::decode_index_sequence(count, stride, source, room),
        other => return unknown("meshopt mode", other),
    };
    let mut bytes = bytes.map_err(damaged)?;
    let filter = match json.filter.as_ref().map_or("NONE", |name| &name.0) {
        "NONE" => return Ok(bytes),
        "OCTAHEDRAL" => codec::decode_filter_oct,
        "QUATERNION" => codec::decode_filter_quat,
        "EXPONENTIAL" => codec::decode_filter_exp,
        "COLOR" => codec::decode_filter_color,
        other => return unknown("meshopt filter", other),
    };
    filter(&mut bytes, count, stride, room).map_err(damaged)?;
    Ok(bytes)
}
