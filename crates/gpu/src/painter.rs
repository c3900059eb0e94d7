//! Records and submits the commands for one draw list.

use crate::device::Gpu;
use crate::geometry::{self, Corner, Instance, Runs};
use crate::materials::{self, Materials};
use crate::pipelines::{Pipelines, Shape};
use crate::space::Passes3;
use crate::stream::Stream;
use crate::textures::{self, Place, Textures};
use footlight_draw::{DrawList, Fallback, Geometry, Pass, Region, RenderStats, Style};
use std::ops::Range;

/// The shader's `inputs`, padded to the alignment of a dynamic offset.
type Params = [f32; 64];
const PARAMS_SIZE: Option<wgpu::BufferSize> = wgpu::BufferSize::new(160);

/// What the frame itself is drawn into.
pub(crate) struct Output<'a> {
    pub view: &'a wgpu::TextureView,
    pub format: wgpu::TextureFormat,
}

enum Step {
    Call(Call),
    /// One of the 3D passes that were planned.
    Pass3(usize),
}

/// One draw call.
struct Call {
    shape: Shape,
    style: Style,
    params: usize,
    /// With its extra texture.
    material: Option<(wgpu::ShaderModule, usize)>,
    texture: usize,
    range: Range<u32>,
}

pub(crate) struct Painter {
    textures: Textures,
    pub(crate) pipelines: Pipelines,
    materials: Materials,
    instances: Stream<Instance>,
    runs: Runs,
    corners: Stream<Corner>,
    params: Stream<Params>,
    params_layout: wgpu::BindGroupLayout,
    params_binding: Option<(wgpu::Buffer, wgpu::BindGroup)>,
    /// What this frame's calls have as their `inputs`.
    variants: Vec<Params>,
    /// Each with its pass.
    steps: Vec<(usize, Step)>,
    passes3: Passes3,
}

impl Painter {
    pub fn new(gpu: &Gpu) -> Self {
        let textures = Textures::new(gpu);
        let params_layout = gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("params"),
            entries: &[wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty: wgpu::BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Uniform,
                    has_dynamic_offset: true,
                    min_binding_size: PARAMS_SIZE,
                },
                count: None,
            }],
        });
        Self {
            pipelines: Pipelines::new(gpu, &params_layout, &textures.layout),
            materials: Materials::new(&materials::FLAT),
            textures,
            instances: Stream::new(gpu, wgpu::BufferUsages::VERTEX),
            runs: Runs::default(),
            corners: Stream::new(gpu, wgpu::BufferUsages::VERTEX),
            params: Stream::new(gpu, wgpu::BufferUsages::UNIFORM),
            params_layout,
            params_binding: None,
            variants: Vec::new(),
            steps: Vec::new(),
            passes3: Passes3::default(),
        }
    }

    pub fn paint(
        &mut self,
        gpu: &Gpu,
        list: &DrawList,
        output: &Output<'_>,
    ) -> (Option<wgpu::SubmissionIndex>, RenderStats) {
        self.materials.take_unused().for_each(|module| self.pipelines.forget(&module));
        self.passes3.sweep();
        self.textures.prepare(gpu, list.images());
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let passes3 = self.write_geometry(gpu, &mut encoder, list);
        self.passes3.upload(gpu, &mut encoder, list);
        let params = self.write_params(gpu, &mut encoder);
        for (index, pass) in list.passes().iter().enumerate() {
            self.record_pass(gpu, &mut encoder, (index, pass), output, &params);
            pass.target.inspect(|id| self.passes3.drawn_into(&list.images()[id.index()]));
        }

        let mut stats = RenderStats::default();
        stats.draw_calls = self.steps.len() - passes3;
        stats.is_provisional = gpu.vetting.take_doubt();
        stats.images = self.textures.image_count();
        self.passes3.finish(&mut stats);
        (gpu.queue.submit([encoder.finish()]), stats)
    }

    /// Uploads the quads and vertices, and works out the calls that draw them. Returns the number of
    /// 3D passes among those.
    fn write_geometry(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        list: &DrawList,
    ) -> usize {
        let mut passes3 = 0;
        self.steps.clear();
        self.variants.clear();
        let places = self.textures.places();
        self.runs.write(
            list.quads(),
            places,
            &mut self.instances.write(gpu, encoder, list.quads().len()),
        );
        let mut corners = self.corners.write(gpu, encoder, list.vertices().len());
        for (index, pass) in list.passes().iter().enumerate() {
            let target = pass.target.map(|id| places[id.index()]);
            let size = target.map_or(list.size(), |place| place.extent.size());
            let target = target.map(|place| place.texture);
            for batch in &list.batches()[pass.batches.clone()] {
                let whole = Region::whole(size);
                let clip = batch.style.clip.map_or(whole, |clip| clip.intersection(whole));
                if clip.is_empty() {
                    continue;
                }
                if let Geometry::Pass3(pass3) = batch.geometry {
                    let image = pass.target.map(|id| &list.images()[id.index()]);
                    if self.passes3.plan(gpu, list, pass3, clip, image) {
                        self.steps.push((index, Step::Pass3(passes3)));
                        passes3 += 1;
                    }
                    continue;
                }
                let style = batch.style.clip(clip);
                let mut inputs: Params = [0.0; _];
                inputs[..3].copy_from_slice(&[
                    size.x as f32,
                    size.y as f32,
                    f32::from(style.grey) / 255.0,
                ]);
                let mut material = None;
                if let Some(shading) = list.shading(&style) {
                    let readable =
                        |place: &&Place| Some(place.texture) != target && !place.extent.is_empty();
                    let extra =
                        places.get(shading.extra.index()).filter(readable).unwrap_or(&places[0]);
                    let retire = |old| self.pipelines.forget(&old);
                    material = self
                        .materials
                        .module(gpu, &shading.shader, retire)
                        .zip(Some(extra.texture));
                    if material.is_none() && shading.fallback == Fallback::Hidden {
                        continue;
                    }
                    let ([x, y], Region { width, height, .. }) = (extra.offset, extra.extent);
                    inputs[3] = shading.time;
                    inputs[4..8].copy_from_slice(&[x, y, width, height].map(f32::from));
                    inputs[8..40].copy_from_slice(shading.values.as_flattened());
                }
                if self.variants.last() != Some(&inputs) {
                    self.variants.push(inputs);
                }
                let params = self.variants.len() - 1;
                let mut call = |shape, texture, range: Range<u32>| {
                    if !range.is_empty() {
                        let material = material.clone();
                        let call = Call { shape, style, params, material, texture, range };
                        self.steps.push((index, Step::Call(call)));
                    }
                };
                match &batch.geometry {
                    Geometry::Quads(range) => {
                        self.runs.among(range.clone(), |texture, range| {
                            // The texture that is being drawn into cannot be read.
                            if Some(texture) != target {
                                call(Shape::Quads, texture, range);
                            }
                        });
                    }
                    Geometry::Triangles { image, vertices } => {
                        let Some(place) = places.get(image.index()) else { continue };
                        if Some(place.texture) != target && !place.extent.is_empty() {
                            let vertices = &list.vertices()[vertices.clone()];
                            let range = geometry::write_triangles(vertices, place, &mut corners);
                            call(Shape::Triangles, place.texture, range);
                        }
                    }
                    other => log::error!("the GPU renderer cannot draw {other:?}"),
                }
            }
        }
        passes3
    }

    fn write_params(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) -> wgpu::BindGroup {
        let mut writer = self.params.write(gpu, encoder, self.variants.len());
        self.variants.iter().for_each(|inputs| writer.push(*inputs));
        drop(writer);

        let buffer = &self.params.buffer;
        self.params_binding.take_if(|(bound, _)| bound != buffer);
        let (_, binding) = self.params_binding.get_or_insert_with(|| {
            let window = wgpu::BufferBinding { buffer, offset: 0, size: PARAMS_SIZE };
            let resource = wgpu::BindingResource::Buffer(window);
            let binding = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &self.params_layout,
                entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
            });
            (buffer.clone(), binding)
        });
        binding.clone()
    }

    fn record_pass(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        (index, pass): (usize, &Pass),
        output: &Output<'_>,
        params: &wgpu::BindGroup,
    ) {
        let (view, format) = match pass.target.map(|id| self.textures.places()[id.index()]) {
            Some(place) if place.extent.is_empty() => return,
            Some(place) => (&self.textures.get(place.texture).view, textures::FORMAT),
            None => (output.view, output.format),
        };
        let steps = &self.steps[self.steps.partition_point(|step| step.0 < index)..];
        let steps = &steps[..steps.partition_point(|step| step.0 == index)];
        let mut clear = pass.clear.map(|color| {
            let [r, g, b, a] = color.premultiplied().map(|value| f64::from(value) / 255.0);
            wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
        });
        // A 3D pass needs passes of its own, so the drawing breaks off before each.
        let runs = steps.chunk_by(|_, (_, next)| matches!(next, Step::Call(_)));
        for run in runs.chain((steps.is_empty() && clear.is_some()).then_some(steps)) {
            if let Some(&(_, Step::Pass3(pass3))) = run.first() {
                self.passes3.record(gpu, encoder, pass3, &self.textures);
            }
            let load = clear.take().unwrap_or(wgpu::LoadOp::Load);
            let mut recorder = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view,
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
                })],
                ..Default::default()
            });
            for (_, step) in run {
                let call = match step {
                    Step::Call(call) => call,
                    Step::Pass3(pass3) => {
                        self.passes3.paint(gpu, &mut recorder, *pass3, format);
                        continue;
                    }
                };
                let (material, extra) = call.material.clone().unzip();
                recorder.set_pipeline(
                    self.pipelines.get(gpu, call.shape, call.style, material, format),
                );
                extra.inspect(|&extra| {
                    recorder.set_bind_group(2, &self.textures.get(extra).binding, &[])
                });
                recorder.set_bind_group(0, params, &[(call.params * size_of::<Params>()) as u32]);
                recorder.set_bind_group(1, &self.textures.get(call.texture).binding, &[]);
                let Region { x, y, width, height } = call.style.clip.unwrap_or_default();
                recorder.set_scissor_rect(x.into(), y.into(), width.into(), height.into());
                match call.shape {
                    Shape::Quads => {
                        recorder.set_vertex_buffer(0, self.instances.buffer.slice(..));
                        recorder.draw(0..4, call.range.clone());
                    }
                    Shape::Triangles => {
                        recorder.set_vertex_buffer(0, self.corners.buffer.slice(..));
                        recorder.draw(call.range.clone(), 0..1);
                    }
                }
            }
        }
    }
}
