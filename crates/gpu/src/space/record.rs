//! Records the passes of a 3D pass that has been planned.

use super::Space;
use super::pipelines::{Cover, Key};
use super::plan::{Call, Draw, Plan};
use crate::device::Gpu;
use crate::textures::Textures;
use footlight_draw::{Color, Region};
use wgpu::{CommandEncoder, LoadOp, RenderPass, StoreOp};

impl Space {
    pub(super) fn record(
        &mut self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        index: usize,
        textures: &Textures,
    ) {
        let Some(frame) = &self.frame.binding else { return };
        let plan = &self.plans[index];
        let tools = (gpu, &self.layouts, &mut self.pipelines);
        let changed = |map: &_| self.skies.outdate(map);
        self.draw_calls += self.maps.refresh(tools, encoder, plan.maps.clone(), textures, changed);
        let view = (frame, &plan.offsets()[..]);
        self.draw_calls += self.skies.refresh((gpu, &mut self.pipelines), encoder, plan.sky, view);

        let samples = plan.picture.sample_count();
        let mut pipeline = |needed: bool, key| needed.then(|| self.pipelines.get(gpu, key));
        let background = pipeline(plan.background.is_none(), Key::Background { samples });
        let segments = [false, true].map(|on_top| {
            let ends = plan.segments[usize::from(on_top)].clone();
            pipeline(!ends.is_empty(), Key::Segments { samples, on_top }).zip(Some(ends))
        });

        let mut calls = self.record_shadows(encoder, plan);
        let mut recorder = begin(encoder, plan);
        let (draws, sky) = (&self.draws[plan.draws.clone()], &self.skies.kept[plan.sky]);
        let bind_sky = |recorder: &mut RenderPass<'_>| {
            recorder.set_bind_group(0, frame, &plan.offsets());
            recorder.set_bind_group(1, &sky.picture, &[]);
        };
        let meshes = |recorder: &mut RenderPass<'_>, draws: &[Draw]| {
            recorder.set_bind_group(3, &sky.light, &[]);
            let seen = draws.iter().filter_map(|draw| Some((draw, draw.seen.as_ref()?)));
            self.record_draws(recorder, [plan.view, plan.lamps], seen)
        };
        // The sky comes after all that may hide it, which spares its pixels.
        let solid = draws.iter().take_while(|draw| draw.finish.cover != Cover::Blended).count();
        calls += meshes(&mut recorder, &draws[..solid]);
        if let Some(pipeline) = background {
            bind_sky(&mut recorder);
            recorder.set_pipeline(&pipeline);
            recorder.draw(0..3, 0..1);
            calls += 1;
        }
        calls += meshes(&mut recorder, &draws[solid..]);
        for (pipeline, ends) in segments.into_iter().flatten() {
            bind_sky(&mut recorder);
            recorder.set_pipeline(&pipeline);
            recorder.set_vertex_buffer(0, self.frame.ends.buffer.slice(..));
            recorder.draw(ends, 0..1);
            calls += 1;
        }
        self.draw_calls += calls;
    }

    pub(super) fn paint(
        &mut self,
        gpu: &Gpu,
        recorder: &mut RenderPass<'_>,
        index: usize,
        format: wgpu::TextureFormat,
    ) {
        let plan = &self.plans[index];
        let Region { x, y, width, height } = plan.shown;
        recorder.set_pipeline(&self.pipelines.get(gpu, Key::Composite(format)));
        recorder.set_bind_group(0, self.frame.binding.as_ref(), &plan.offsets());
        recorder.set_bind_group(1, &plan.picture.binding, &[]);
        recorder.set_scissor_rect(x.into(), y.into(), width.into(), height.into());
        recorder.draw(0..3, 0..1);
        self.draw_calls += 1;
    }

    fn record_shadows(&self, encoder: &mut CommandEncoder, plan: &Plan) -> usize {
        let Some((shadows, views)) = &plan.shadows else { return 0 };
        let mut calls = 0;
        for (index, (layer, &view)) in shadows.layers.iter().zip(views).enumerate() {
            let mut recorder = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                depth_stencil_attachment: Some(depth(layer, StoreOp::Store)),
                ..Default::default()
            });
            let draws = self.draws[plan.draws.clone()].iter().filter(|draw| draw.cascades[index]);
            let cast = draws.filter_map(|draw| Some((draw, draw.cast.as_ref()?)));
            calls += self.record_draws(&mut recorder, [view, plan.lamps], cast);
        }
        calls
    }

    /// Returns how many there were.
    fn record_draws<'a>(
        &self,
        recorder: &mut RenderPass<'_>,
        [view, lamps]: [u32; 2],
        calls: impl Iterator<Item = (&'a Draw, &'a Call)>,
    ) -> usize {
        recorder.set_vertex_buffer(1, self.frame.instances.buffer.slice(..));
        let (mut count, mut last_mesh, mut last_offsets) = (0, None, None);
        // wgpu itself skips a pipeline, or a bind group with no offsets, that is already set.
        for (Draw { mesh, finish, pose, .. }, call) in calls {
            recorder.set_pipeline(&call.pipeline);
            let offsets = [view, lamps, finish.inputs, *pose];
            if last_offsets.replace(offsets) != Some(offsets) {
                recorder.set_bind_group(0, self.frame.binding.as_ref(), &offsets);
            }
            recorder.set_bind_group(1, &finish.maps, &[]);
            if last_mesh.replace(mesh) != Some(mesh) {
                recorder.set_bind_group(
                    2,
                    mesh.shapes.as_ref().unwrap_or(&self.meshes.no_shapes),
                    &[],
                );
                recorder.set_vertex_buffer(0, mesh.corners.slice(..));
                recorder.set_index_buffer(mesh.indices.slice(..), mesh.format);
            }
            recorder.draw_indexed(0..mesh.count, 0, call.instances.clone());
            count += 1;
        }
        count
    }
}

impl Plan {
    /// For a shader that reads no surface or pose.
    fn offsets(&self) -> [u32; 4] {
        [self.view, self.lamps, 0, 0]
    }
}

/// Begins the pass that draws the picture.
fn begin<'a>(encoder: &'a mut CommandEncoder, plan: &Plan) -> RenderPass<'a> {
    let [r, g, b, a] = plan.background.unwrap_or(Color::BLACK).to_linear().map(f64::from);
    let load = LoadOp::Clear(wgpu::Color { r: r * a, g: g * a, b: b * a, a });
    let (view, resolve_target, store) = match &plan.picture.samples {
        Some(samples) => (samples, Some(&plan.picture.color), StoreOp::Discard),
        None => (&plan.picture.color, None, StoreOp::Store),
    };
    let mut recorder = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target,
            ops: wgpu::Operations { load, store },
        })],
        depth_stencil_attachment: Some(depth(&plan.picture.depth, StoreOp::Discard)),
        ..Default::default()
    });
    recorder.set_viewport(0.0, 0.0, plan.shown.width.into(), plan.shown.height.into(), 0.0, 1.0);
    recorder
}

fn depth(view: &wgpu::TextureView, store: StoreOp) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let depth_ops = Some(wgpu::Operations { load: LoadOp::Clear(0.0), store });
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
}
