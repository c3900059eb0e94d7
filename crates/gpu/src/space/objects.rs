//! Short ways to make wgpu's textures, bind groups and passes, and the layouts that the shaders expect.

use super::uniforms;
use crate::device::Gpu;
use glam::UVec2;
use wgpu::{BindingResource, BindingType, TextureSampleType, TextureUsages as Use};

pub(super) struct Layouts {
    /// The four kinds of uniform, and the frame's poses.
    pub frame: wgpu::BindGroupLayout,
    /// A surface's five maps.
    pub maps: wgpu::BindGroupLayout,
    /// A mesh's skin and morphs.
    pub shapes: wgpu::BindGroupLayout,
    /// The sky and the shadows.
    pub light: wgpu::BindGroupLayout,
    /// One texture and its sampler.
    pub picture: wgpu::BindGroupLayout,
    /// One texture.
    pub source: wgpu::BindGroupLayout,
}

impl Layouts {
    pub fn new(gpu: &Gpu) -> Self {
        use wgpu::TextureViewDimension::{D2, D2Array};
        let layout = |visibility, types: &[BindingType]| {
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            };
            let entries = &Vec::from_iter((0..).zip(types).map(entry));
            gpu.device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
        };
        let texture = |sample_type, view_dimension| BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        let [table, map] =
            [false, true].map(|filterable| texture(TextureSampleType::Float { filterable }, D2));
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let shadows = texture(TextureSampleType::Depth, D2Array);
        let comparison = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let [view, lamps, inputs, pose] = uniforms::SIZES.map(|size| BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: wgpu::BufferSize::new(size as u64),
        });
        let (vertex, fragment) = (wgpu::ShaderStages::VERTEX, wgpu::ShaderStages::FRAGMENT);
        Self {
            frame: layout(vertex | fragment, &[view, lamps, inputs, pose, table]),
            maps: layout(fragment, [[map, sampler]; 5].as_flattened()),
            shapes: layout(vertex, &[table]),
            light: layout(fragment, &[map, map, map, sampler, shadows, comparison]),
            picture: layout(fragment, &[map, sampler]),
            source: layout(fragment, &[map]),
        }
    }
}

/// Binds `resources` in order.
pub(super) fn bind<const N: usize>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: [BindingResource<'_>; N],
) -> wgpu::BindGroup {
    let mut next = 0;
    let entries = &resources.map(|resource| {
        next += 1;
        wgpu::BindGroupEntry { binding: next - 1, resource }
    });
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
}

/// A texture of one level that is drawn into and read.
pub(super) fn describe(
    size: UVec2,
    format: wgpu::TextureFormat,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: crate::textures::extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: Use::TEXTURE_BINDING | Use::RENDER_ATTACHMENT,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

/// A view of all of a new texture.
pub(super) fn create(gpu: &Gpu, descriptor: &wgpu::TextureDescriptor<'_>) -> wgpu::TextureView {
    gpu.device.create_texture(descriptor).create_view(&Default::default())
}

/// A texture of `size` that a vertex shader reads as a list of vectors.
pub(super) fn table(gpu: &Gpu, size: UVec2) -> wgpu::TextureView {
    let usage = Use::TEXTURE_BINDING | Use::COPY_DST;
    create(
        gpu,
        &wgpu::TextureDescriptor { usage, ..describe(size, wgpu::TextureFormat::Rgba32Float) },
    )
}

/// Fills the first rows of `view`'s first level with `texels`, which are whole rows.
pub(super) fn write<T: bytemuck::Pod>(gpu: &Gpu, view: &wgpu::TextureView, texels: &[T]) {
    let width = view.texture().width();
    let bytes_per_row = Some(width * size_of::<T>() as u32);
    gpu.queue.write_texture(
        view.texture().as_image_copy(),
        bytemuck::cast_slice(texels),
        wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() },
        crate::textures::extent(UVec2::new(width, (texels.len() / width as usize) as u32)),
    );
}

/// Runs `pipeline`'s fragment shader over all of `view`.
pub(super) fn cover(
    encoder: &mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    pipeline: &wgpu::RenderPipeline,
    bindings: &[(&wgpu::BindGroup, &[u32])],
) {
    let mut recorder = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations::default(),
        })],
        ..Default::default()
    });
    recorder.set_pipeline(pipeline);
    for (index, (binding, offsets)) in (0..).zip(bindings) {
        recorder.set_bind_group(index, *binding, offsets);
    }
    recorder.draw(0..3, 0..1);
}
