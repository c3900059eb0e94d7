//! Render pipelines, each made when a frame first needs it.

use crate::device::Gpu;
use crate::geometry::{Corner, Instance};
use footlight_draw::{Blend, Filter, Style};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Quads,
    Triangles,
}

#[derive(Clone, PartialEq, Eq)]
struct Key {
    material: Option<wgpu::ShaderModule>,
    shape: Shape,
    format: wgpu::TextureFormat,
    blend: Blend,
    linear: bool,
    grey: bool,
}

pub(crate) struct Pipelines {
    shader: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    material_layout: wgpu::PipelineLayout,
    made: Vec<(Key, wgpu::RenderPipeline)>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, params: &wgpu::BindGroupLayout, image: &wgpu::BindGroupLayout) -> Self {
        let layout = |bind_group_layouts: &[Option<&wgpu::BindGroupLayout>]| {
            gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: None,
                bind_group_layouts,
                immediate_size: 0,
            })
        };
        Self {
            shader: gpu.device.create_shader_module(wgpu::include_wgsl!("draw.wgsl")),
            layout: layout(&[Some(params), Some(image)]),
            material_layout: layout(&[Some(params), Some(image), Some(image)]),
            made: Vec::new(),
        }
    }

    /// Frees the pipelines of a material that is no longer used.
    pub fn forget(&mut self, material: &wgpu::ShaderModule) {
        self.made.retain(|(key, _)| key.material.as_ref() != Some(material));
    }

    pub fn get(
        &mut self,
        gpu: &Gpu,
        shape: Shape,
        style: Style,
        material: Option<wgpu::ShaderModule>,
        format: wgpu::TextureFormat,
    ) -> &wgpu::RenderPipeline {
        let linear = style.filter == Filter::Linear;
        let key = Key { material, shape, format, blend: style.blend, linear, grey: style.grey > 0 };
        let index = self.made.iter().position(|(made, _)| *made == key).unwrap_or_else(|| {
            let made =
                gpu.vetting.pipeline(&gpu.device, key.material.as_ref(), || self.create(gpu, &key));
            let made = made.unwrap_or_else(|| self.create(gpu, &Key { material: None, ..key }));
            self.made.push((key, made));
            self.made.len() - 1
        });
        &self.made[index].1
    }

    fn create(&self, gpu: &Gpu, key: &Key) -> wgpu::RenderPipeline {
        use wgpu::PrimitiveTopology::{TriangleList, TriangleStrip};
        use wgpu::VertexStepMode as Step;
        let (entry, topology, step_mode, stride, attributes): (_, _, _, _, &[_]) = match key.shape {
            Shape::Quads => (
                "fl_quad",
                TriangleStrip,
                Step::Instance,
                size_of::<Instance>(),
                &Instance::ATTRIBUTES,
            ),
            Shape::Triangles => (
                "fl_triangle",
                TriangleList,
                Step::Vertex,
                size_of::<Corner>(),
                &Corner::ATTRIBUTES,
            ),
        };
        let constants = [("FL_LINEAR", f64::from(key.linear)), ("FL_GREY", f64::from(key.grey))];
        let options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let buffer =
            wgpu::VertexBufferLayout { array_stride: stride as u64, step_mode, attributes };
        let target =
            wgpu::ColorTargetState { blend: Some(blend_state(key.blend)), ..key.format.into() };
        let (module, layout, shade) = match &key.material {
            Some(material) => (material, &self.material_layout, "fl_material"),
            None => (&self.shader, &self.layout, "fl_plain"),
        };
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(entry),
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(entry),
                compilation_options: options.clone(),
                buffers: &[Some(buffer)],
            },
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil: None,
            multisample: wgpu::MultisampleState::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(shade),
                compilation_options: options,
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn blend_state(blend: Blend) -> wgpu::BlendState {
    use wgpu::BlendFactor::{Dst, One, OneMinusSrc, OneMinusSrcAlpha, Zero};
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
        Blend::Screen => {
            wgpu::BlendState { color: sum(One, OneMinusSrc), alpha: sum(One, OneMinusSrcAlpha) }
        }
        _ => wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING,
    }
}

#[cfg(all(test, feature = "noop", not(target_family = "wasm")))]
mod tests {
    use super::*;

    #[test]
    fn a_material_that_the_driver_refuses_is_drawn_plain_and_spoils_nothing() {
        let (gpu, _) = pollster::block_on(Gpu::open(crate::Adapters::Noop, None)).unwrap();
        let mut pipelines = crate::painter::Painter::new(&gpu).pipelines;
        // It lacks the entry point of a material.
        let bad = pipelines.shader.clone();
        let format = crate::textures::FORMAT;
        assert!(gpu.succeeds(|| {
            let pipeline =
                pipelines.get(&gpu, Shape::Quads, Style::default(), Some(bad.clone()), format);
            pipeline.get_bind_group_layout(0);
        }));
        assert!(gpu.vetting.take_doubt() && !gpu.vetting.take_doubt());
        assert!(gpu.vetting.take_refusal(&bad).unwrap().contains("fl_material"));
    }
}
