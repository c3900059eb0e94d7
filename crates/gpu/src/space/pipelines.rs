//! The pipelines of 3D passes, each made when a frame first needs it.
//!
//! Maps, skins, morphs and lights are branches on uniforms, so most scenes need only two or three.

use super::frame::{End, Instance};
use super::meshes::Corner;
use super::objects::Layouts;
use super::shaders;
use super::targets::{COLOR, DEPTH};
use crate::device::Gpu;
use wgpu::CompareFunction::{Always, GreaterEqual};
use wgpu::{PrimitiveTopology, ShaderModule, TextureFormat, VertexStepMode};

/// How a surface covers what is behind it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cover {
    Whole,
    Masked,
    /// Masked, with alpha choosing samples so that the holes have smooth edges. That alpha must not be
    /// written, so the ground has to be opaque.
    Feathered,
    Blended,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Key {
    Mesh {
        material: Option<ShaderModule>,
        topology: PrimitiveTopology,
        cull: Option<wgpu::Face>,
        cover: Cover,
        samples: u32,
    },
    Shadow {
        material: Option<ShaderModule>,
        masked: bool,
    },
    Background {
        samples: u32,
    },
    Segments {
        samples: u32,
        on_top: bool,
    },
    Composite(TextureFormat),
    /// An entry point of `blur.wgsl`.
    Blur(&'static str, TextureFormat),
    /// An entry point of `mipmaps.wgsl`.
    Mipmap(&'static str, TextureFormat),
}

pub(super) struct Pipelines {
    meshes: (ShaderModule, wgpu::PipelineLayout),
    layers: (ShaderModule, wgpu::PipelineLayout),
    blur: ShaderModule,
    mipmaps: (ShaderModule, wgpu::PipelineLayout),
    shadow_layout: wgpu::PipelineLayout,
    made: Vec<(Key, wgpu::RenderPipeline)>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        let module = |label, source: String| {
            let (label, source) = (Some(label), wgpu::ShaderSource::Wgsl(source.into()));
            gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source })
        };
        let layout = |groups: &[&wgpu::BindGroupLayout]| {
            gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: None,
                bind_group_layouts: &Vec::from_iter(groups.iter().copied().map(Some)),
                immediate_size: 0,
            })
        };
        let Layouts { frame, maps, shapes, light, picture, source } = layouts;
        Self {
            meshes: (module("meshes", shaders::meshes("")), layout(&[frame, maps, shapes, light])),
            layers: (module("layers", shaders::layers()), layout(&[frame, picture])),
            blur: module("blur", shaders::blur()),
            mipmaps: (module("mipmaps", shaders::mipmaps()), layout(&[source])),
            shadow_layout: layout(&[frame, maps, shapes]),
            made: Vec::new(),
        }
    }

    /// Frees the pipelines of a material that is no longer used.
    pub fn forget(&mut self, module: &ShaderModule) {
        self.made.retain(|(key, _)| key.material() != Some(module));
    }

    pub fn get(&mut self, gpu: &Gpu, key: Key) -> wgpu::RenderPipeline {
        let index = self.made.iter().position(|(made, _)| *made == key).unwrap_or_else(|| {
            let create = |material| self.create(gpu, &key, material);
            let made = gpu.vetting.pipeline(&gpu.device, key.material(), || create(key.material()));
            let made = made.unwrap_or_else(|| create(None));
            self.made.push((key, made));
            self.made.len() - 1
        });
        self.made[index].1.clone()
    }

    fn create(
        &self,
        gpu: &Gpu,
        key: &Key,
        material: Option<&ShaderModule>,
    ) -> wgpu::RenderPipeline {
        let mesh = [
            buffer::<Corner>(VertexStepMode::Vertex, &Corner::ATTRIBUTES),
            buffer::<Instance>(VertexStepMode::Instance, &Instance::ATTRIBUTES),
        ];
        let ends = [buffer::<End>(VertexStepMode::Vertex, &End::ATTRIBUTES)];
        let shaded = material.unwrap_or(&self.meshes.0);
        let (module, layout, vertex, buffers): (_, _, _, &[_]) = match key {
            Key::Mesh { .. } => (shaded, &self.meshes.1, "fl_corner", &mesh),
            Key::Shadow { .. } => (shaded, &self.shadow_layout, "fl_corner", &mesh),
            Key::Segments { .. } => (&self.layers.0, &self.layers.1, "segment_end", &ends),
            Key::Background { .. } | Key::Composite(_) => {
                (&self.layers.0, &self.layers.1, "cover", &[])
            }
            Key::Blur(..) => (&self.blur, &self.layers.1, "cover", &[]),
            Key::Mipmap(..) => (&self.mipmaps.0, &self.mipmaps.1, "cover", &[]),
        };

        let plain = |format: TextureFormat| Some(wgpu::ColorTargetState::from(format));
        let over = |format: TextureFormat| {
            let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            Some(wgpu::ColorTargetState { blend, ..format.into() })
        };
        let (tested, written) = (Some((GreaterEqual, false)), Some((GreaterEqual, true)));
        let mut primitive = wgpu::PrimitiveState::default();
        let (fragment, target, depth, count) = match *key {
            Key::Mesh { topology, cull, cover, samples, .. } => {
                (primitive.topology, primitive.cull_mode) = (topology, cull);
                match cover {
                    Cover::Whole => (Some("fl_whole"), plain(COLOR), written, samples),
                    Cover::Masked => (Some("fl_masked"), plain(COLOR), written, samples),
                    Cover::Feathered => {
                        let write_mask = wgpu::ColorWrites::COLOR;
                        let target = wgpu::ColorTargetState { write_mask, ..COLOR.into() };
                        (Some("fl_feathered"), Some(target), written, samples)
                    }
                    Cover::Blended => (Some("fl_whole"), over(COLOR), tested, samples),
                }
            }
            Key::Shadow { masked, .. } => (masked.then_some("fl_masked_shadow"), None, written, 1),
            Key::Background { samples } => (Some("background"), plain(COLOR), tested, samples),
            Key::Segments { samples, on_top } => {
                primitive.topology = PrimitiveTopology::LineList;
                let depth = if on_top { Some((Always, false)) } else { tested };
                (Some("segment"), over(COLOR), depth, samples)
            }
            Key::Composite(format) => (Some("composite"), over(format), None, 1),
            Key::Blur(entry, format) | Key::Mipmap(entry, format) => {
                (Some(entry), plain(format), None, 1)
            }
        };

        let targets = [target];
        let alpha_to_coverage_enabled = matches!(key, Key::Mesh { cover: Cover::Feathered, .. });
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: fragment,
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers,
            },
            primitive,
            depth_stencil: depth.map(|(compare, writes)| wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(writes),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count, mask: !0, alpha_to_coverage_enabled },
            fragment: fragment.map(|entry| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: if targets[0].is_some() { &targets } else { &[] },
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

impl Key {
    fn material(&self) -> Option<&ShaderModule> {
        match self {
            Self::Mesh { material, .. } | Self::Shadow { material, .. } => material.as_ref(),
            _ => None,
        }
    }
}

fn buffer<T>(
    step_mode: VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}
