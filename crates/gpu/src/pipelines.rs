//! Render pipelines, each made when a frame first needs it.

use crate::device::Gpu;
use crate::geometry::{Corner, Instance};
use footlight_draw::{Blend, Filter, Style};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Quads,
    Triangles,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Key {
    shape: Shape,
    format: wgpu::TextureFormat,
    blend: Blend,
    linear: bool,
    grey: bool,
}

pub(crate) struct Pipelines {
    shader: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    made: Vec<(Key, wgpu::RenderPipeline)>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, params: &wgpu::BindGroupLayout, image: &wgpu::BindGroupLayout) -> Self {
        Self {
            shader: gpu.device.create_shader_module(wgpu::include_wgsl!("draw.wgsl")),
            layout: gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: None,
                bind_group_layouts: &[Some(params), Some(image)],
                immediate_size: 0,
            }),
            made: Vec::new(),
        }
    }

    pub fn get(
        &mut self,
        gpu: &Gpu,
        shape: Shape,
        style: Style,
        format: wgpu::TextureFormat,
    ) -> &wgpu::RenderPipeline {
        let linear = style.filter == Filter::Linear;
        let key = Key { shape, format, blend: style.blend, linear, grey: style.grey > 0 };
        let index = self.made.iter().position(|(made, _)| *made == key).unwrap_or_else(|| {
            self.made.push((key, self.create(gpu, key)));
            self.made.len() - 1
        });
        &self.made[index].1
    }

    fn create(&self, gpu: &Gpu, key: Key) -> wgpu::RenderPipeline {
        use wgpu::PrimitiveTopology::{TriangleList, TriangleStrip};
        use wgpu::VertexStepMode as Step;
        let (entry, topology, step_mode, stride, attributes): (_, _, _, _, &[_]) = match key.shape {
            Shape::Quads => (
                "quad",
                TriangleStrip,
                Step::Instance,
                size_of::<Instance>(),
                &Instance::ATTRIBUTES,
            ),
            Shape::Triangles => {
                ("triangle", TriangleList, Step::Vertex, size_of::<Corner>(), &Corner::ATTRIBUTES)
            }
        };
        let constants = [("LINEAR", f64::from(key.linear)), ("GREY", f64::from(key.grey))];
        let options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let buffer =
            wgpu::VertexBufferLayout { array_stride: stride as u64, step_mode, attributes };
        let target =
            wgpu::ColorTargetState { blend: Some(blend_state(key.blend)), ..key.format.into() };
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(entry),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.shader,
                entry_point: Some(entry),
                compilation_options: options.clone(),
                buffers: &[Some(buffer)],
            },
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil: None,
            multisample: wgpu::MultisampleState::default(),
            fragment: Some(wgpu::FragmentState {
                module: &self.shader,
                entry_point: Some("shade"),
                compilation_options: options,
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn blend_state(blend: Blend) -> wgpu::BlendState {
    use wgpu::BlendFactor::{Dst, One, OneMinusSrcAlpha, Zero};
    let sum = |src_factor, dst_factor| wgpu::BlendComponent {
        src_factor,
        dst_factor,
        operation: wgpu::BlendOperation::Add,
    };
    match blend {
        Blend::Add => wgpu::BlendState { color: sum(One, One), alpha: sum(Zero, One) },
        Blend::Multiply => {
            wgpu::BlendState { color: sum(Dst, OneMinusSrcAlpha), alpha: sum(Zero, One) }
        }
        _ => wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING,
    }
}
