//! The textures that 3D passes are drawn into. 3D passes are drawn one after another, and so share them.

use super::objects::{self, Layouts};
use super::{IDLE_FRAMES, shadows};
use crate::device::Gpu;
use glam::UVec2;
use wgpu::{TextureFormat, TextureView};

pub(super) const COLOR: TextureFormat = TextureFormat::Rgba8UnormSrgb;
pub(super) const DEPTH: TextureFormat = TextureFormat::Depth32Float;

/// Sizes are rounded up to this, so that a viewport which grows seldom needs new textures.
const STEP: u32 = 64;

#[derive(Clone)]
pub(super) struct Picture {
    pub color: TextureView,
    /// What is drawn into and resolved to `color`, if it is multisampled.
    pub samples: Option<TextureView>,
    pub depth: TextureView,
    /// Reads `color`.
    pub binding: wgpu::BindGroup,
}

#[derive(Clone)]
pub(super) struct Shadows {
    pub all: TextureView,
    pub layers: [TextureView; shadows::CASCADES],
}

pub(super) struct Targets {
    /// Each with the number of frames since its last use.
    pictures: Vec<(Picture, u32)>,
    shadows: Option<(Shadows, u32)>,
    no_shadows: Shadows,
    multisamples: bool,
    grew: bool,
}

impl Targets {
    pub fn new(gpu: &Gpu) -> Self {
        let flags =
            [COLOR, DEPTH].map(|format| gpu.adapter.get_texture_format_features(format).flags);
        Self {
            pictures: Vec::new(),
            shadows: None,
            no_shadows: Shadows::new(gpu, 1),
            multisamples: flags.iter().all(|flags| flags.sample_count_supported(4)),
            grew: false,
        }
    }

    /// A picture of at least `size`.
    pub fn picture(&mut self, gpu: &Gpu, layouts: &Layouts, size: UVec2, smooth: bool) -> Picture {
        let size = size.map(|side| side.next_multiple_of(STEP).min(gpu.max_side()));
        let samples = if smooth && self.multisamples { 4 } else { 1 };
        let fits = |picture: &Picture| {
            let depth = picture.depth.texture();
            (depth.width(), depth.height(), depth.sample_count()) == (size.x, size.y, samples)
        };
        if let Some((picture, idle)) = self.pictures.iter_mut().find(|(picture, _)| fits(picture)) {
            *idle = 0;
            return picture.clone();
        }
        let picture = Picture::new(gpu, layouts, size, samples);
        self.pictures.push((picture.clone(), 0));
        self.grew = true;
        picture
    }

    /// The cascades' depths, or if they are not `needed`, something to bind in their place.
    pub fn shadows(&mut self, gpu: &Gpu, needed: bool) -> Shadows {
        if !needed {
            return self.no_shadows.clone();
        }
        let (shadows, idle) =
            self.shadows.get_or_insert_with(|| (Shadows::new(gpu, shadows::SIDE), 0));
        *idle = 0;
        shadows.clone()
    }

    pub fn age(&mut self) {
        // While a window is being resized, each size would otherwise be kept for a time.
        let patience = if std::mem::take(&mut self.grew) { 4 } else { IDLE_FRAMES };
        self.pictures.iter_mut().for_each(|(_, idle)| *idle += 1);
        self.pictures.retain(|(_, idle)| *idle <= patience);
        self.shadows.take_if(|(_, idle)| {
            *idle += 1;
            *idle > IDLE_FRAMES
        });
    }
}

impl Picture {
    fn new(gpu: &Gpu, layouts: &Layouts, size: UVec2, sample_count: u32) -> Self {
        let attachment = |format| {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
            let plain = objects::describe(size, format);
            objects::create(gpu, &wgpu::TextureDescriptor { usage, sample_count, ..plain })
        };
        let color = objects::create(gpu, &objects::describe(size, COLOR));
        let sampler = gpu.device.create_sampler(&Default::default());
        let resources =
            [wgpu::BindingResource::TextureView(&color), wgpu::BindingResource::Sampler(&sampler)];
        Self {
            samples: (sample_count > 1).then(|| attachment(COLOR)),
            depth: attachment(DEPTH),
            binding: objects::bind(gpu, &layouts.picture, resources),
            color,
        }
    }

    pub fn sample_count(&self) -> u32 {
        self.depth.texture().sample_count()
    }
}

impl Shadows {
    fn new(gpu: &Gpu, side: u32) -> Self {
        let mut descriptor = objects::describe(UVec2::splat(side), DEPTH);
        descriptor.size.depth_or_array_layers = shadows::CASCADES as u32;
        let all = objects::create(gpu, &descriptor);
        let layers = std::array::from_fn(|layer| {
            all.texture().create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer: layer as u32,
                array_layer_count: Some(1),
                ..Default::default()
            })
        });
        Self { all, layers }
    }
}
