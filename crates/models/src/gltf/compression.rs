//! Rewrites what Draco or meshopt has compressed as plain buffer views and accessors, so that the rest
//! of the reader knows of neither.

use super::buffers::Buffers;
use super::cost::Allowance;
use super::{Result, within};
use crate::{ModelData, limits};

/// Unpacks all that this build can. The rest must be in the file uncompressed as well. Returns the
/// bytes that the file counts as against its limits.
pub(super) fn unpack(buffers: &mut Buffers<'_>, model: &mut ModelData) -> Result<u64> {
    let size = buffers.size();
    let weight = size * limits::COMPRESSED_WEIGHT;
    let mut unpacked = Allowance::unpacked(weight);
    let has_views = unpack_views(buffers, &mut unpacked, model)?;
    let has_meshes = unpack_meshes(buffers, &mut unpacked, model)?;
    Ok(if has_views || has_meshes { weight } else { size })
}

/// Returns whether any is compressed.
#[cfg_attr(not(feature = "meshopt"), expect(unused_variables))]
fn unpack_views(
    buffers: &mut Buffers<'_>,
    unpacked: &mut Allowance,
    model: &mut ModelData,
) -> Result<bool> {
    let mut found = false;
    for index in 0..buffers.document.buffer_views.len() {
        let view = &mut buffers.document.buffer_views[index];
        let Some(json) = view.extensions.take().and_then(|more| more.meshopt) else { continue };
        let plain = view.buffer;
        found = true;
        within("bufferViews", index, || {
            if !buffers.is_stored(plain) {
                super::require("meshopt", model)?;
            }
            #[cfg(feature = "meshopt")]
            {
                let bytes = super::meshopt::decode(buffers, &json, unpacked)?;
                let stride = buffers.document.buffer_views[index].byte_stride;
                buffers.document.buffer_views[index] = buffers.store(bytes, stride);
            }
            Ok(())
        })?;
    }
    Ok(found)
}

/// Returns whether any is compressed.
#[cfg_attr(not(feature = "draco"), expect(unused_variables))]
fn unpack_meshes(
    buffers: &mut Buffers<'_>,
    unpacked: &mut Allowance,
    model: &mut ModelData,
) -> Result<bool> {
    let (mut meshes, mut found) = (std::mem::take(&mut buffers.document.meshes), false);
    #[cfg(feature = "draco")]
    let mut known = super::draco::Known::default();
    for (index, mesh) in meshes.iter_mut().enumerate() {
        for (part, primitive) in mesh.primitives.iter_mut().enumerate() {
            let Some(json) = primitive.extensions.take().and_then(|it| it.draco) else { continue };
            let positions = primitive.attributes.get("POSITION");
            let positions = positions.and_then(|at| buffers.document.accessors.get(at.0));
            let is_stored = positions.is_some_and(|it| it.buffer_view.is_some());
            found = true;
            let outcome = if is_stored { Ok(()) } else { super::require("draco", model) };
            #[cfg(feature = "draco")]
            let outcome = outcome.and_then(|()| known.unpack(buffers, primitive, json, unpacked));
            outcome.map_err(|cause| format!("meshes[{index}]: primitives[{part}]: {cause}"))?;
        }
    }
    buffers.document.meshes = meshes;
    Ok(found)
}
