//! Stands in for `space` in a build that has no 3D.

use crate::device::Gpu;
use crate::textures::Textures;
use footlight_draw::{DrawList, Image, Region, RenderStats};

pub(crate) const DIALECT: Option<&crate::materials::Dialect> = None;

#[derive(Default)]
pub(crate) struct Passes3 {}

impl Passes3 {
    pub fn plan(&mut self, _: &Gpu, _: &DrawList, _: usize, _: Region, _: Option<&Image>) -> bool {
        log::error!("drawing a 3D pass needs the feature `3d`");
        false
    }

    pub fn upload(&mut self, _: &Gpu, _: &mut wgpu::CommandEncoder, _: &DrawList) {}

    pub fn record(&mut self, _: &Gpu, _: &mut wgpu::CommandEncoder, _: usize, _: &Textures) {}

    pub fn paint(&mut self, _: &Gpu, _: &mut wgpu::RenderPass, _: usize, _: wgpu::TextureFormat) {}

    pub fn drawn_into(&mut self, _: &Image) {}

    pub fn sweep(&mut self) {}

    pub fn finish(&mut self, _: &mut RenderStats) {}
}
