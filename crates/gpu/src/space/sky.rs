//! Blurs skies for each roughness, and keeps them while they stay the same.
//!
//! A blurred sky is one texture of equirectangular bands, so it is made in one draw call. Without a
//! panorama it is one texel wide, and costs so little that the colours can change on every frame.

use super::IDLE_FRAMES;
use super::objects::{self, Layouts};
use super::pipelines::{Key, Pipelines};
use super::targets::Shadows;
use crate::device::Gpu;
use glam::{UVec2, Vec3};
use wgpu::BindingResource::{Sampler, TextureView as View};
use wgpu::{TextureFormat, TextureView};

/// The height of a band.
pub(super) const ROWS: u32 = 64;
/// The number of roughnesses, after the band of diffuse light.
pub(super) const BANDS: u32 = 8;
/// Of the table of reflectance.
pub(super) const TABLE_SIDE: u32 = 32;

pub(super) struct Blurred {
    /// The panorama.
    pub picture: wgpu::BindGroup,
    /// All that lights a mesh.
    pub light: wgpu::BindGroup,
    panorama: Option<TextureView>,
    colors: [Vec3; 3],
    view: TextureView,
    /// The shadows that `light` holds.
    shadows: TextureView,
    stale: bool,
    idle: u32,
}

pub(super) struct Skies {
    pub kept: Vec<Blurred>,
    table: TextureView,
    table_filled: bool,
    smoothly: wgpu::Sampler,
    nearer: wgpu::Sampler,
}

impl Skies {
    pub fn new(gpu: &Gpu) -> Self {
        let features = gpu.adapter.get_texture_format_features(TextureFormat::Rgba16Float);
        let format = match features.allowed_usages.contains(wgpu::TextureUsages::RENDER_ATTACHMENT)
        {
            true => TextureFormat::Rgba16Float,
            false => TextureFormat::Rgba8UnormSrgb,
        };
        let bilinear = wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        };
        Self {
            kept: Vec::new(),
            table: objects::create(gpu, &objects::describe(UVec2::splat(TABLE_SIDE), format)),
            table_filled: false,
            smoothly: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: wgpu::AddressMode::Repeat,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..bilinear.clone()
            }),
            nearer: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                compare: Some(wgpu::CompareFunction::GreaterEqual),
                ..bilinear
            }),
        }
    }

    /// The place in [`kept`](Self::kept), for this frame, of the sky of `colors` and `panorama`.
    pub fn choose(
        &mut self,
        (gpu, layouts): (&Gpu, &Layouts),
        (colors, panorama): ([Vec3; 3], Option<TextureView>),
        white: &TextureView,
        shadows: &Shadows,
    ) -> usize {
        let fits = |sky: &Blurred| sky.panorama == panorama && sky.shadows == shadows.all;
        let same = |sky: &Blurred| (0..3).all(|at| sky.colors[at].abs_diff_eq(colors[at], 1e-6));
        let found = self.kept.iter().position(|sky| fits(sky) && same(sky)).or_else(|| {
            let spare = self.kept.iter().position(|sky| fits(sky) && sky.idle > 0)?;
            (self.kept[spare].colors, self.kept[spare].stale) = (colors, true);
            Some(spare)
        });
        let index = found.unwrap_or_else(|| {
            let size =
                UVec2::new(if panorama.is_some() { 2 * ROWS } else { 1 }, ROWS * (BANDS + 1));
            let view =
                objects::create(gpu, &objects::describe(size, self.table.texture().format()));
            let (picture, smoothly) = (panorama.as_ref().unwrap_or(white), &self.smoothly);
            let light = [
                View(&view),
                View(picture),
                View(&self.table),
                Sampler(smoothly),
                View(&shadows.all),
                Sampler(&self.nearer),
            ];
            self.kept.push(Blurred {
                picture: objects::bind(gpu, &layouts.picture, [View(picture), Sampler(smoothly)]),
                light: objects::bind(gpu, &layouts.light, light),
                panorama,
                colors,
                view,
                shadows: shadows.all.clone(),
                stale: true,
                idle: 0,
            });
            self.kept.len() - 1
        });
        self.kept[index].idle = 0;
        index
    }

    /// Blurs a sky if it has changed. `frame` binds a view that has it. Returns the number of draw calls.
    pub fn refresh(
        &mut self,
        (gpu, pipelines): (&Gpu, &mut Pipelines),
        encoder: &mut wgpu::CommandEncoder,
        index: usize,
        frame: (&wgpu::BindGroup, &[u32]),
    ) -> usize {
        let sky = &mut self.kept[index];
        let jobs = [
            (!std::mem::replace(&mut self.table_filled, true), "reflectance", &self.table),
            (std::mem::take(&mut sky.stale), "blur", &sky.view),
        ];
        let mut calls = 0;
        for (_, entry, view) in jobs.into_iter().filter(|(due, ..)| *due) {
            let pipeline = pipelines.get(gpu, Key::Blur(entry, view.texture().format()));
            objects::cover(encoder, view, &pipeline, &[frame, (&sky.picture, &[])]);
            calls += 1;
        }
        calls
    }

    pub fn outdate(&mut self, panorama: &TextureView) {
        self.kept.iter_mut().for_each(|sky| sky.stale |= sky.panorama.as_ref() == Some(panorama));
    }

    pub fn forget(&mut self, panorama: &TextureView) {
        self.kept.retain(|sky| sky.panorama.as_ref() != Some(panorama));
    }

    pub fn age(&mut self) {
        self.kept.iter_mut().for_each(|sky| sky.idle += 1);
        self.kept.retain(|sky| sky.idle <= IDLE_FRAMES);
    }
}
