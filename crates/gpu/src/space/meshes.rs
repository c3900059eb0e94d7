//! Keeps meshes on the GPU for as long as they live.

use super::objects::{self, Layouts};
use crate::device::Gpu;
use bytemuck::{Pod, Zeroable};
use footlight_draw::Cache;
use footlight_draw::space::{Mesh, MeshData};
use glam::{UVec2, Vec3};
use wgpu::BindingResource::TextureView;

/// Every mesh has all of these, so that one pipeline draws any. What it lacks is zero, or white.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Corner {
    position: [f32; 3],
    normal: [i16; 4],
    tangent: [i16; 4],
    uvs: [[f32; 2]; 2],
    color: [u16; 4],
}

impl Corner {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 5] = wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Snorm16x4, 2 => Snorm16x4, 3 => Float32x4, 4 => Unorm16x4
    ];

    fn new(data: &MeshData, index: usize) -> Self {
        let signed = |vector: Vec3, last: f32| {
            vector
                .normalize_or_zero()
                .extend(last)
                .to_array()
                .map(|it| (it * 32767.0).round() as i16)
        };
        let tangent =
            data.tangents.get(index).map(|&[x, y, z, w]| (Vec3::new(x, y, z), w.signum()));
        let tangent = tangent.filter(|(vector, _)| vector.try_normalize().is_some());
        let color = data.colors.get(index).unwrap_or(&[1.0; 4]);
        Self {
            position: data.positions[index].into(),
            normal: signed(data.normals.get(index).copied().unwrap_or_default(), 0.0),
            tangent: tangent.map_or([0; 4], |(vector, hand)| signed(vector, hand)),
            uvs: data.uvs.each_ref().map(|set| set.get(index).copied().unwrap_or_default().into()),
            color: color.map(|it| (it * 65535.0).round() as u16),
        }
    }
}

/// A mesh on the GPU.
#[derive(Clone, PartialEq)]
pub(super) struct Buffers {
    pub corners: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub format: wgpu::IndexFormat,
    pub count: u32,
    /// Its skin and morphs.
    pub shapes: Option<wgpu::BindGroup>,
}

pub(super) struct Meshes {
    /// `None` for one with nothing to draw, or too much.
    kept: Cache<Mesh, Option<Buffers>>,
    /// What is bound for a mesh with no skin or morphs.
    pub no_shapes: wgpu::BindGroup,
}

impl Meshes {
    pub fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        let table = objects::table(gpu, UVec2::ONE);
        let no_shapes = objects::bind(gpu, &layouts.shapes, [TextureView(&table)]);
        Self { kept: Cache::default(), no_shapes }
    }

    pub fn sweep(&mut self) {
        self.kept.take_unused().for_each(drop);
    }

    pub fn len(&self) -> usize {
        self.kept.len()
    }

    pub fn get(&mut self, gpu: &Gpu, layouts: &Layouts, mesh: &Mesh) -> Option<Buffers> {
        self.kept.get(mesh).cloned().unwrap_or_else(|| {
            let buffers = upload(gpu, layouts, mesh);
            self.kept.insert(mesh, buffers.clone());
            buffers
        })
    }
}

fn upload(gpu: &Gpu, layouts: &Layouts, mesh: &Mesh) -> Option<Buffers> {
    let data = mesh.data();
    let (count, limit) = (data.positions.len(), gpu.device.limits().max_buffer_size);
    if data.indices.is_empty() {
        return None;
    } else if (count * size_of::<Corner>()).max(size_of_val(&data.indices[..])) as u64 > limit {
        log::error!("{mesh:?} cannot be drawn: this GPU's limit is {limit} bytes a buffer");
        return None;
    }
    let buffer = |bytes: &[u8], usage: wgpu::BufferUsages| {
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: bytes.len() as u64,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        gpu.queue.write_buffer(&buffer, 0, bytes);
        buffer
    };
    let corners = Vec::from_iter((0..count).map(|index| Corner::new(data, index)));
    let usage = wgpu::BufferUsages::INDEX;
    // The highest index of each width would restart the primitive.
    let (indices, format) = if count <= usize::from(u16::MAX) {
        let mut narrow = Vec::from_iter(data.indices.iter().map(|&index| index as u16));
        narrow.resize(narrow.len().next_multiple_of(2), 0);
        (buffer(bytemuck::cast_slice(&narrow), usage), wgpu::IndexFormat::Uint16)
    } else {
        (buffer(bytemuck::cast_slice(&data.indices), usage), wgpu::IndexFormat::Uint32)
    };
    Some(Buffers {
        corners: buffer(bytemuck::cast_slice(&corners), wgpu::BufferUsages::VERTEX),
        indices,
        format,
        count: data.indices.len() as u32,
        shapes: shapes(gpu, mesh).map(|it| objects::bind(gpu, &layouts.shapes, [TextureView(&it)])),
    })
}

/// The table that the shader knows as `fl_shapes`.
fn shapes(gpu: &Gpu, mesh: &Mesh) -> Option<wgpu::TextureView> {
    let data = mesh.data();
    let count = data.positions.len();
    let length =
        (2 * count).saturating_mul(data.morphs.len() + usize::from(!data.joints.is_empty()));
    let side = gpu.max_side().min(4096) as usize;
    if length == 0 {
        return None;
    } else if length > side * side {
        let limit = side * side / 2;
        log::error!("{mesh:?} is drawn at rest: its vertices times its morphs are over {limit}");
        return None;
    }
    let width = length.min(side);
    let mut texels: Vec<[f32; 4]> = Vec::with_capacity(length.next_multiple_of(width));
    for (joints, weights) in data.joints.iter().zip(&data.weights) {
        texels.extend([joints.map(f32::from), *weights]);
    }
    for morph in &data.morphs {
        for index in 0..count {
            let at = |list: &[Vec3]| list.get(index).map_or([0.0; 4], |it| it.extend(0.0).into());
            let normal = if data.normals.is_empty() { [0.0; 4] } else { at(&morph.normals) };
            texels.extend([at(&morph.positions), normal]);
        }
    }
    texels.resize(length.next_multiple_of(width), [0.0; 4]);
    let table = objects::table(gpu, UVec2::new(width as u32, (texels.len() / width) as u32));
    objects::write(gpu, &table, &texels);
    Some(table)
}
