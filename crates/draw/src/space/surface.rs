//! How a mesh looks: glTF's metallic-roughness material.

use crate::{Fallback, Filter, Image, Shader};
use footlight_describe::Describe;
use glam::{Affine2, Vec3};

/// A material whose images are `I`: the images themselves in a frame, or handles or indices before.
#[derive(Clone, Debug, PartialEq, Describe)]
#[describe(short = Self::default())]
#[non_exhaustive]
pub struct Surface<I = Image> {
    /// The base colour: linear, with straight alpha.
    #[describe(with = crate::serial::linear)]
    pub color: [f32; 4],
    /// From 0 for paint or plastic to 1 for metal.
    pub metallic: f32,
    /// From 0 for a mirror to 1 for chalk.
    pub roughness: f32,
    /// The light that it gives off.
    pub emissive: Vec3,
    /// Multiplies `color`. It is sRGB.
    pub color_map: Option<Texture<I>>,
    /// Its blue multiplies `metallic`, and its green `roughness`.
    pub metallic_roughness_map: Option<Texture<I>>,
    /// Normals in tangent space, with green toward the top of the image.
    pub normal_map: Option<Texture<I>>,
    /// Multiplies the x and y of `normal_map`.
    pub normal_scale: f32,
    /// Its red says how much of the sky's light arrives.
    pub occlusion_map: Option<Texture<I>>,
    /// How much `occlusion_map` counts, from 0 to 1.
    pub occlusion_strength: f32,
    /// Multiplies `emissive`. It is sRGB.
    pub emissive_map: Option<Texture<I>>,
    /// What the colour's alpha does.
    pub alpha: Alpha,
    /// Whether the backs of triangles are drawn, with their normals reversed.
    pub double_sided: bool,
    /// Whether it shows its base colour exactly, with no light, exposure or tone mapping.
    pub unlit: bool,
    /// A game's own WGSL, which can change all the above at each pixel.
    pub shader: Option<SurfaceShader>,
}

impl<I> Surface<I> {
    /// The same surface with each image converted.
    pub fn map_images<J>(&self, mut convert: impl FnMut(&I) -> J) -> Surface<J> {
        let mut map = |texture: &Option<Texture<I>>| {
            let Texture { ref image, uv_set, transform, sampler } = *texture.as_ref()?;
            Some(Texture { image: convert(image), uv_set, transform, sampler })
        };
        Surface {
            color: self.color,
            metallic: self.metallic,
            roughness: self.roughness,
            emissive: self.emissive,
            color_map: map(&self.color_map),
            metallic_roughness_map: map(&self.metallic_roughness_map),
            normal_map: map(&self.normal_map),
            normal_scale: self.normal_scale,
            occlusion_map: map(&self.occlusion_map),
            occlusion_strength: self.occlusion_strength,
            emissive_map: map(&self.emissive_map),
            alpha: self.alpha,
            double_sided: self.double_sided,
            unlit: self.unlit,
            shader: self.shader.clone(),
        }
    }
}

/// Opaque white paint with a slight sheen.
impl<I> Default for Surface<I> {
    fn default() -> Self {
        Self {
            color: [1.0; 4],
            metallic: 0.0,
            roughness: 0.6,
            emissive: Vec3::ZERO,
            color_map: None,
            metallic_roughness_map: None,
            normal_map: None,
            normal_scale: 1.0,
            occlusion_map: None,
            occlusion_strength: 1.0,
            emissive_map: None,
            alpha: Alpha::Opaque,
            double_sided: false,
            unlit: false,
            shader: None,
        }
    }
}

/// What the alpha of a surface's colour does.
#[derive(Clone, Copy, Debug, PartialEq, Default, Describe)]
#[non_exhaustive]
pub enum Alpha {
    /// Nothing.
    #[default]
    Opaque,
    /// Where it is under this value the surface has a hole, and elsewhere it is opaque.
    Mask(f32),
    /// It lets what is behind show, mixed in linear light. The surface hides nothing and casts no shadow.
    Blend,
    /// It scales the light that the surface adds to what is behind. Otherwise as `Blend`.
    Add,
}

/// An image on a surface.
///
/// An [`Image`] is premultiplied, so renderers divide by its alpha, and a texel with none has no colour.
/// A loader gives an opaque copy wherever the alpha is to be ignored.
#[derive(Clone, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub struct Texture<I = Image> {
    /// The image. It may be a render target.
    pub image: I,
    /// Which of the mesh's texture coordinates it follows: 0 or 1.
    #[describe(default = 0)]
    pub uv_set: u8,
    /// Applied to those coordinates.
    #[describe(default = Affine2::IDENTITY)]
    pub transform: Affine2,
    /// How it is read.
    #[describe(default = Sampler::default())]
    pub sampler: Sampler,
}

impl<I> Texture<I> {
    /// `image`, smooth and repeating, on the first set of coordinates.
    pub fn new(image: I) -> Self {
        Self { image, uv_set: 0, transform: Affine2::IDENTITY, sampler: Sampler::default() }
    }
}

/// How a [`Texture`] is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Describe)]
#[non_exhaustive]
pub struct Sampler {
    /// Past its sides, and past its top and bottom.
    pub wrap: [Wrap; 2],
    /// Where a texel is larger than a pixel.
    pub magnify: Filter,
    /// Where a texel is smaller than a pixel.
    pub minify: Filter,
    /// Between its mipmaps, or `None` to use none.
    pub mipmaps: Option<Filter>,
}

impl Default for Sampler {
    fn default() -> Self {
        let smooth = Filter::Linear;
        Self { wrap: [Wrap::Repeat; 2], magnify: smooth, minify: smooth, mipmaps: Some(smooth) }
    }
}

/// What lies past a texture's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Default, Describe)]
#[non_exhaustive]
pub enum Wrap {
    /// The texture again.
    #[default]
    Repeat,
    /// Its mirror image.
    Mirror,
    /// The colour of the edge.
    Clamp,
}

/// A game's own WGSL for a surface, with its inputs.
#[derive(Clone, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub struct SurfaceShader {
    /// The shader.
    pub shader: Shader,
    /// What it reads as `inputs.values`.
    pub values: [[f32; 4]; 8],
    /// What is drawn if it cannot run.
    pub fallback: Fallback,
}

impl SurfaceShader {
    /// `shader`, with all its values zero.
    pub fn new(shader: Shader) -> Self {
        Self { shader, values: Default::default(), fallback: Fallback::default() }
    }
}
