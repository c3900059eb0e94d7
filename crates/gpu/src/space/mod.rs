//! Draws 3D passes.
//!
//! A frame's 3D passes are first [planned](plan), which gathers all that the GPU must be sent. Each is then
//! [recorded](record) just before the 2D drawing that it comes among: its shadows, then its meshes into a
//! picture of its own. Meshes are lit, tone mapped and fogged in one shader, so that picture has eight
//! bits a channel, and is blended and resolved in linear light.
//!
//! Everything keeps within WebGL2's limits, so what would be a storage buffer is a texture.

mod frame;
mod lens;
mod maps;
mod meshes;
mod objects;
mod pipelines;
mod plan;
mod record;
mod shaders;
mod shadows;
mod sky;
mod targets;
mod uniforms;

use crate::device::Gpu;
use crate::materials::{Dialect, Materials};
use crate::textures::Textures;
use footlight_draw::{DrawList, Image, Region, RenderStats};

pub(crate) const DIALECT: Option<&Dialect> = Some(&shaders::SURFACE);

/// How many frames a picture or a sky is kept for after its last use.
const IDLE_FRAMES: u32 = 120;

/// It holds nothing until there is a 3D pass to draw.
#[derive(Default)]
pub(crate) struct Passes3(Option<Box<Space>>);

struct Space {
    layouts: objects::Layouts,
    pipelines: pipelines::Pipelines,
    materials: Materials,
    meshes: meshes::Meshes,
    maps: maps::Maps,
    skies: sky::Skies,
    targets: targets::Targets,
    frame: frame::Frame,
    /// This frame's 3D passes, and their parts.
    plans: Vec<plan::Plan>,
    draws: Vec<plan::Draw>,
    /// For each surface of the 3D pass that is being planned, once a batch has used it.
    finishes: Vec<Option<Option<plan::Finish>>>,
    draw_calls: usize,
}

impl Passes3 {
    /// Frees what belongs to meshes, images and shaders that are gone.
    pub fn sweep(&mut self) {
        let Some(space) = &mut self.0 else { return };
        space.materials.take_unused().for_each(|module| space.pipelines.forget(&module));
        space.meshes.sweep();
        space.maps.sweep(|map| space.skies.forget(map));
    }

    /// Plans the list's 3D pass `index`, inside `clip` of `target`, unless none of it shows. 3D passes are then
    /// known by the order in which they were planned.
    pub fn plan(
        &mut self,
        gpu: &Gpu,
        list: &DrawList,
        index: usize,
        clip: Region,
        target: Option<&Image>,
    ) -> bool {
        let pass3 = &list.passes3()[index];
        let shown = pass3.viewport.intersection(clip);
        let shows = !shown.is_empty() && pass3.opacity > 0.0;
        if shows {
            let space = self.0.get_or_insert_with(|| Box::new(Space::new(gpu)));
            space.plan(gpu, (index, pass3), shown, target);
        }
        shows
    }

    /// Sends the GPU what the planned 3D passes need.
    pub fn upload(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, list: &DrawList) {
        if let Some(space) = self.0.as_mut().filter(|space| !space.plans.is_empty()) {
            let passes3 = space.plans.iter().map(|plan| &list.passes3()[plan.pass3]);
            space.frame.upload(gpu, encoder, &space.layouts, passes3);
        }
    }

    /// Draws a 3D pass into a picture, which lasts until the next is recorded.
    pub fn record(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        plan: usize,
        textures: &Textures,
    ) {
        if let Some(space) = &mut self.0 {
            space.record(gpu, encoder, plan, textures);
        }
    }

    /// Paints the 3D pass that was last recorded over its target.
    pub fn paint(
        &mut self,
        gpu: &Gpu,
        recorder: &mut wgpu::RenderPass<'_>,
        plan: usize,
        format: wgpu::TextureFormat,
    ) {
        if let Some(space) = &mut self.0 {
            space.paint(gpu, recorder, plan, format);
        }
    }

    /// Notes that a render target has changed.
    pub fn drawn_into(&mut self, image: &Image) {
        if let Some(space) = &mut self.0 {
            space.maps.outdate(image);
        }
    }

    /// Ends the frame, and adds its cost to `stats`.
    pub fn finish(&mut self, stats: &mut RenderStats) {
        let Some(space) = &mut self.0 else { return };
        stats.draw_calls += std::mem::take(&mut space.draw_calls);
        stats.images += space.maps.len();
        stats.meshes += space.meshes.len();
        space.plans.clear();
        space.draws.clear();
        space.frame.clear();
        space.maps.finish();
        space.skies.age();
        space.targets.age();
    }
}

impl Space {
    fn new(gpu: &Gpu) -> Self {
        let layouts = objects::Layouts::new(gpu);
        Self {
            pipelines: pipelines::Pipelines::new(gpu, &layouts),
            materials: Materials::new(&shaders::SURFACE),
            meshes: meshes::Meshes::new(gpu, &layouts),
            maps: maps::Maps::new(gpu),
            skies: sky::Skies::new(gpu),
            targets: targets::Targets::new(gpu),
            frame: frame::Frame::new(gpu),
            plans: Vec::new(),
            draws: Vec::new(),
            finishes: Vec::new(),
            draw_calls: 0,
            layouts,
        }
    }
}
