//! Keeps the images of draw lists on the GPU for as long as they live.

use crate::atlas::{Atlas, Spot};
use crate::device::Gpu;
use footlight_draw::{Cache, Image, Region};
use glam::UVec2;

pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// A texture that can be read and drawn into.
#[derive(Clone)]
pub(crate) struct Texture {
    pub view: wgpu::TextureView,
    pub binding: wgpu::BindGroup,
}

/// Where one of this frame's images is.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    /// An index for [`Textures::get`].
    pub texture: usize,
    /// The image's top left pixel in that texture.
    pub offset: [u16; 2],
    /// All of the image, or nothing if it could not be uploaded.
    pub extent: Region,
}

impl Place {
    /// Where `region` of the image is in the texture, if the image has any of it.
    #[inline(always)]
    pub fn find(&self, region: Region) -> Option<[u16; 4]> {
        let width = region.width.min(self.extent.width.saturating_sub(region.x));
        let height = region.height.min(self.extent.height.saturating_sub(region.y));
        let [x, y] = self.offset;
        (width > 0 && height > 0).then(|| [region.x + x, region.y + y, width, height])
    }
}

enum Home {
    Packed(Spot),
    Own(Texture),
    TooLarge,
}

pub(crate) struct Textures {
    pub layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    atlas: Atlas,
    sheets: Vec<Texture>,
    homes: Cache<Image, Home>,
    /// This frame's textures that are not sheets. Their indices follow those of the sheets.
    singles: Vec<Texture>,
    /// By image id.
    places: Vec<Place>,
}

impl Textures {
    pub fn new(gpu: &Gpu) -> Self {
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::FRAGMENT,
            ty,
            count: None,
        };
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        Self {
            layout: gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some("image"),
                entries: &[entry(0, texture), entry(1, sampler)],
            }),
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            atlas: Atlas::new(gpu.max_side()),
            sheets: Vec::new(),
            homes: Cache::default(),
            singles: Vec::new(),
            places: Vec::new(),
        }
    }

    /// Frees the images that are gone, uploads those of `images` that are new, and places them all.
    pub fn prepare(&mut self, gpu: &Gpu, images: &[Image]) {
        for home in self.homes.take_unused() {
            if let Home::Packed(spot) = home {
                self.atlas.free(&spot);
            }
        }
        // Growing the atlas evicts what was placed before it, which another round puts back.
        while !images.iter().all(|image| self.house(gpu, image)) {}

        self.singles.clear();
        self.places.clear();
        for image in images {
            let mut place =
                Place { texture: 0, offset: [0; 2], extent: Region::whole(image.size()) };
            match self.homes.get(image) {
                Some(Home::Packed(spot)) => {
                    place.texture = spot.sheet;
                    place.offset = [spot.offset.x as u16, spot.offset.y as u16];
                }
                Some(Home::Own(texture)) => {
                    place.texture = self.sheets.len() + self.singles.len();
                    self.singles.push(texture.clone());
                }
                Some(Home::TooLarge) | None => place.extent = Region::default(),
            }
            self.places.push(place);
        }
    }

    pub fn places(&self) -> &[Place] {
        &self.places
    }

    pub fn get(&self, index: usize) -> &Texture {
        self.sheets.get(index).unwrap_or_else(|| &self.singles[index - self.sheets.len()])
    }

    /// The texture of an image that has one to itself, as a render target does once it is used.
    #[cfg(feature = "3d")]
    pub fn own(&self, image: &Image) -> Option<&wgpu::TextureView> {
        match self.homes.get(image)? {
            Home::Own(texture) => Some(&texture.view),
            _ => None,
        }
    }

    pub fn image_count(&self) -> usize {
        self.homes.len()
    }

    /// Makes sure that `image` is on the GPU. Returns false if the atlas grew to take it.
    fn house(&mut self, gpu: &Gpu, image: &Image) -> bool {
        match self.homes.get(image) {
            Some(Home::Packed(spot)) if !self.atlas.holds(spot) => {}
            Some(_) => return true,
            None => {}
        }
        let (size, side) = (image.size(), self.atlas.side());
        let home = if size.max_element() > gpu.max_side() {
            log::error!(
                "{image:?} can be drawn only as quads: this GPU's limit is {} a side",
                gpu.max_side()
            );
            Home::TooLarge
        } else if image.texels().is_some() && Atlas::takes(size) {
            let spot = self.atlas.place(size);
            if self.atlas.side() != side {
                self.sheets.clear();
            }
            if spot.sheet == self.sheets.len() {
                self.sheets.push(self.create(gpu, UVec2::splat(self.atlas.side())));
            }
            upload(gpu, image, &self.sheets[spot.sheet], spot.offset);
            Home::Packed(spot)
        } else {
            let texture = self.create(gpu, size);
            upload(gpu, image, &texture, UVec2::ZERO);
            Home::Own(texture)
        };
        self.homes.insert(image, home);
        self.atlas.side() == side
    }

    fn create(&self, gpu: &Gpu, size: UVec2) -> Texture {
        let view = create_view(gpu, size);
        let texture = wgpu::BindingResource::TextureView(&view);
        let sampler = wgpu::BindingResource::Sampler(&self.sampler);
        let binding = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layout,
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: texture },
                wgpu::BindGroupEntry { binding: 1, resource: sampler },
            ],
        });
        Texture { view, binding }
    }
}

/// A transparent texture of `size` that serves any purpose.
pub(crate) fn create_view(gpu: &Gpu, size: UVec2) -> wgpu::TextureView {
    use wgpu::TextureUsages as Use;
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: Use::TEXTURE_BINDING | Use::RENDER_ATTACHMENT | Use::COPY_DST | Use::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}

fn upload(gpu: &Gpu, image: &Image, texture: &Texture, offset: UVec2) {
    let Some(texels) = image.texels() else { return };
    let origin = wgpu::Origin3d { x: offset.x, y: offset.y, z: 0 };
    gpu.queue.write_texture(
        wgpu::TexelCopyTextureInfo { origin, ..texture.view.texture().as_image_copy() },
        texels.as_flattened(),
        wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(image.size().x * 4),
            ..Default::default()
        },
        extent(image.size()),
    );
}

pub(crate) fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}
