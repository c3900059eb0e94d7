//! Keeps the images of surfaces on the GPU, with their mipmaps, for as long as they live.
//!
//! They are premultiplied, colours in linear light, so that filtering leaves no dark fringe. The shader
//! divides by alpha afterwards.

use super::objects::{self, Layouts};
use super::pipelines::{Key, Pipelines};
use super::uniforms;
use crate::device::Gpu;
use crate::textures::{self, Textures};
use footlight_draw::space::{Sampler, Surface, Wrap};
use footlight_draw::{Cache, Filter, Image};
use glam::UVec2;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use wgpu::{BindingResource, TextureFormat, TextureUsages, TextureView};

struct Map {
    view: TextureView,
    /// A view of each level, and a binding that reads it, for as long as they may be needed.
    levels: Vec<(TextureView, wgpu::BindGroup)>,
    /// What the first level is made from, if it was not simply uploaded.
    source: Option<wgpu::BindGroup>,
    stale: bool,
}

type Slots = [Option<(TextureView, Sampler)>; 5];

pub(super) struct Maps {
    /// As data, and as sRGB.
    kept: Cache<Image, [Option<Map>; 2]>,
    samplers: FxHashMap<Sampler, wgpu::Sampler>,
    bindings: FxHashMap<Slots, wgpu::BindGroup>,
    /// This frame's uses of maps that may need their levels filled.
    wanted: Vec<(Image, bool)>,
    /// What stands in for a missing map.
    pub white: TextureView,
}

impl Maps {
    pub fn new(gpu: &Gpu) -> Self {
        let white = textures::create_view(gpu, UVec2::ONE);
        objects::write(gpu, &white, &[[255_u8; 4]]);
        let (kept, samplers, bindings, wanted) = Default::default();
        Self { kept, samplers, bindings, wanted, white }
    }

    /// Frees the maps whose images are gone, and shows each to `gone`.
    pub fn sweep(&mut self, mut gone: impl FnMut(&TextureView)) {
        for map in self.kept.take_unused().flatten().flatten() {
            self.bindings.retain(|slots, _| slots.iter().flatten().all(|(it, _)| *it != map.view));
            gone(&map.view);
        }
    }

    pub fn len(&self) -> usize {
        self.kept.len()
    }

    pub fn outdate(&mut self, image: &Image) {
        self.kept.get_mut(image).into_iter().flatten().flatten().for_each(|map| map.stale = true);
    }

    /// How many uses have been noted this frame. Those between two counts are given to
    /// [`refresh`](Self::refresh).
    pub fn wanted(&self) -> usize {
        self.wanted.len()
    }

    pub fn finish(&mut self) {
        self.wanted.clear();
    }

    pub fn view(&mut self, gpu: &Gpu, layouts: &Layouts, image: &Image, srgb: bool) -> TextureView {
        let known = self.kept.get(image).and_then(|maps| maps[usize::from(srgb)].as_ref());
        if known.is_none_or(|map| map.stale) || image.texels().is_none() {
            self.wanted.push((image.clone(), srgb));
        }
        known.map(|map| map.view.clone()).unwrap_or_else(|| {
            let mut maps = self.kept.remove(image).unwrap_or_default();
            let view =
                maps[usize::from(srgb)].insert(Map::new(gpu, layouts, image, srgb)).view.clone();
            self.kept.insert(image, maps);
            view
        })
    }

    pub fn bind(&mut self, gpu: &Gpu, layouts: &Layouts, surface: &Surface) -> wgpu::BindGroup {
        let slots = uniforms::textures(surface).map(|(texture, srgb)| {
            texture.map(|it| (self.view(gpu, layouts, &it.image, srgb), it.sampler))
        });
        let binding = self.bindings.entry(slots).or_insert_with_key(|slots| {
            let pairs = slots.each_ref().map(|slot| {
                let (view, asked) =
                    slot.clone().unwrap_or((self.white.clone(), Sampler::default()));
                (view, self.samplers.entry(asked).or_insert_with(|| sampler(gpu, asked)).clone())
            });
            let resources = std::array::from_fn::<_, 10, _>(|index| match &pairs[index / 2] {
                (view, _) if index % 2 == 0 => BindingResource::TextureView(view),
                (_, sampler) => BindingResource::Sampler(sampler),
            });
            objects::bind(gpu, &layouts.maps, resources)
        });
        binding.clone()
    }

    /// Fills the levels of those maps among the `wanted` that are new or whose render targets have
    /// changed. Each is shown to `changed`. Returns the number of draw calls.
    pub fn refresh(
        &mut self,
        (gpu, layouts, pipelines): (&Gpu, &Layouts, &mut Pipelines),
        encoder: &mut wgpu::CommandEncoder,
        wanted: std::ops::Range<usize>,
        textures: &Textures,
        mut changed: impl FnMut(&TextureView),
    ) -> usize {
        let mut calls = 0;
        for (image, srgb) in &self.wanted[wanted] {
            let map = self.kept.get_mut(image).and_then(|maps| maps[usize::from(*srgb)].as_mut());
            let Some(map) = map.filter(|map| map.stale) else { continue };
            map.stale = false;
            if image.texels().is_none() && map.source.is_none() {
                // A target that has not been drawn into is transparent, as a new map is.
                let Some(target) = textures.own(image) else { continue };
                map.source = Some(read(gpu, layouts, target));
            }
            let first = if *srgb { "linearise" } else { "copy" };
            let mut source = map.source.as_ref().map(|source| (source, first));
            for (level, binding) in &map.levels {
                if let Some((source, entry)) = source.replace((binding, "halve")) {
                    let pipeline = pipelines.get(gpu, Key::Mipmap(entry, level.texture().format()));
                    objects::cover(encoder, level, &pipeline, &[(source, &[])]);
                    calls += 1;
                }
            }
            if image.texels().is_some() {
                (map.levels, map.source) = (Vec::new(), None);
            }
            changed(&map.view);
        }
        calls
    }
}

impl Map {
    fn new(gpu: &Gpu, layouts: &Layouts, image: &Image, srgb: bool) -> Self {
        let (size, texels) = fitted(image, gpu.max_side());
        let format = if srgb { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm };
        let mut descriptor = objects::describe(size, format);
        descriptor.mip_level_count = size.max_element().ilog2() + 1;
        descriptor.usage |= TextureUsages::COPY_DST;
        let view = objects::create(gpu, &descriptor);
        let mut source = None;
        match texels {
            Some(texels) if srgb && texels.iter().any(|texel| !matches!(texel[3], 0 | 255)) => {
                let plain = textures::create_view(gpu, size);
                objects::write(gpu, &plain, &texels);
                source = Some(read(gpu, layouts, &plain));
            }
            Some(texels) => objects::write(gpu, &view, &texels),
            None => {}
        }
        let levels = (0..descriptor.mip_level_count).map(|base_mip_level| {
            let level = view.texture().create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count: Some(1),
                ..Default::default()
            });
            let binding = read(gpu, layouts, &level);
            (level, binding)
        });
        Self { levels: levels.collect(), view, source, stale: true }
    }
}

fn read(gpu: &Gpu, layouts: &Layouts, view: &TextureView) -> wgpu::BindGroup {
    objects::bind(gpu, &layouts.source, [BindingResource::TextureView(view)])
}

/// The size and texels of `image`, shrunk by a whole factor if a side is over `limit`.
fn fitted(image: &Image, limit: u32) -> (UVec2, Option<Cow<'_, [[u8; 4]]>>) {
    let whole = image.size();
    let factor = whole.map(|side| side.div_ceil(limit));
    match image.texels() {
        texels if factor == UVec2::ONE => (whole, texels.map(Cow::Borrowed)),
        // Such a target cannot be drawn into.
        None => (UVec2::ONE, None),
        Some(texels) => {
            log::warn!("{image:?} is shrunk for a surface: this GPU's limit is {limit} a side");
            let size = whole / factor;
            let mean = |index: u32| {
                let corner = UVec2::new(index % size.x, index / size.x) * whole / size;
                let mut sum = [factor.element_product() / 2; 4];
                for y in corner.y..corner.y + factor.y {
                    for texel in &texels[(y * whole.x + corner.x) as usize..][..factor.x as usize] {
                        sum = std::array::from_fn(|at| sum[at] + u32::from(texel[at]));
                    }
                }
                sum.map(|sum| (sum / factor.element_product()) as u8)
            };
            (size, Some((0..size.element_product()).map(mean).collect()))
        }
    }
}

fn sampler(gpu: &Gpu, asked: Sampler) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] = asked.wrap.map(|wrap| match wrap {
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
        _ => wgpu::AddressMode::Repeat,
    });
    let smooth = [Some(asked.magnify), Some(asked.minify), asked.mipmaps];
    let smooth = smooth.map(|filter| filter == Some(Filter::Linear));
    let filter = |smooth| if smooth { wgpu::FilterMode::Linear } else { wgpu::FilterMode::Nearest };
    // Mesa's software drivers take far longer over it, and blur even what is seen square on.
    let slants = smooth == [true; 3] && gpu.adapter.get_info().device_type != wgpu::DeviceType::Cpu;
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: filter(smooth[0]),
        min_filter: filter(smooth[1]),
        mipmap_filter: match smooth[2] {
            true => wgpu::MipmapFilterMode::Linear,
            false => wgpu::MipmapFilterMode::Nearest,
        },
        // A limit of 0 would also rule out `min_filter`.
        lod_max_clamp: if asked.mipmaps.is_some() { 32.0 } else { 0.25 },
        anisotropy_clamp: if slants { 16 } else { 1 },
        ..Default::default()
    })
}
