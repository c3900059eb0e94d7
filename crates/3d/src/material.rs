//! How a solid looks.

use crate::environment::linear;
use footlight_core::Handle;
use footlight_describe::{Describe, Either, Purpose, purpose, shared};
use footlight_draw::space::{Alpha, Surface, SurfaceShader, Texture};
use footlight_draw::{Color, Fallback, Filter, Image, Shader};
use footlight_scene::write_changed;
use glam::{Affine2, Vec2, Vec4};
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// How a [`Solid`](crate::Solid) looks: glTF's metallic-roughness material.
///
/// It is a value that is cheap to clone. Changing one changes no other, and solids whose materials differ at most
/// in colour are drawn together, however those were made.
///
/// ```
/// # use footlight_3d::*;
/// # use {footlight_scene::*, glam::{Quat, Vec3, vec3}};
/// # use footlight_draw::Color;
/// let mut gold = Material3::new(Color::hex(0xffd27a)).metallic(1.0).roughness(0.3);
/// gold.edit(|surface| surface.roughness += 0.1);
/// ```
#[derive(Clone, Describe)]
#[describe(value, written = Either<Written>)]
#[must_use]
pub struct Material3 {
    shared: Arc<Shared>,
    #[describe(skip)]
    pub(crate) keys: Keys,
    /// The path of a model and a key in it, while it is just as that has it.
    #[describe(skip)]
    pub(crate) part: Option<Arc<(String, String)>>,
}

/// What the view groups solids by. The hashes differ from run to run.
#[derive(Clone, Copy, Default)]
pub(crate) struct Keys {
    /// Of all the material.
    pub own: u64,
    /// Of one that gives the same look when it is tinted with `paint`. That is the same in white, where it can be,
    /// so that materials which differ only in colour are drawn together.
    pub base: u64,
    pub paint: Color,
}

#[derive(Clone, Default, PartialEq, Describe)]
struct Shared {
    surface: Surface<Handle<Image>>,
    shader: Option<Handle<Shader>>,
    values: [Vec4; 8],
    fallback: Fallback,
}

impl Material3 {
    /// Paint of one colour, with a slight sheen. If the colour is see-through, so is the material.
    pub fn new(color: Color) -> Self {
        let mut surface = Surface::default();
        surface.color = color.to_linear();
        surface.alpha = if color.a < u8::MAX { Alpha::Blend } else { Alpha::Opaque };
        surface.into()
    }

    /// White paint under `image`, which repeats.
    pub fn textured(image: Handle<Image>) -> Self {
        let mut surface = Surface::default();
        surface.color_map = Some(Texture::new(image));
        surface.into()
    }

    /// All its numbers and images.
    pub fn surface(&self) -> &Surface<Handle<Image>> {
        &self.shared.surface
    }

    /// Changes any of its numbers and images.
    pub fn edit(&mut self, change: impl FnOnce(&mut Surface<Handle<Image>>)) {
        self.change(|shared| change(&mut shared.surface));
    }

    /// This as a metal for 1, or as paint or plastic for 0.
    pub fn metallic(self, metallic: f32) -> Self {
        self.with(|it| it.surface.metallic = metallic)
    }

    /// This with a roughness from 0 for a mirror to 1 for chalk.
    pub fn roughness(self, roughness: f32) -> Self {
        self.with(|it| it.surface.roughness = roughness)
    }

    /// This, giving off `strength` times `color`. It lights nothing else.
    pub fn emissive(self, color: Color, strength: f32) -> Self {
        self.with(|it| it.surface.emissive = linear(color) * strength)
    }

    /// This with bumps, from normals in tangent space whose green points up the image.
    pub fn normal_map(self, image: Handle<Image>) -> Self {
        self.with(|it| it.surface.normal_map = Some(Texture::new(image)))
    }

    /// This with the images that it has so far repeated `across` and `down` times.
    pub fn tiled(self, across: f32, down: f32) -> Self {
        let transform = Affine2::from_scale(Vec2::new(across, down));
        self.with(|it| maps(&mut it.surface).flatten().for_each(|map| map.transform = transform))
    }

    /// This with the images that it has so far enlarged by `filter`: `Nearest` suits pixel art.
    pub fn filter(self, filter: Filter) -> Self {
        self.with(|it| maps(&mut it.surface).flatten().for_each(|map| map.sampler.magnify = filter))
    }

    /// This with another use for its alpha.
    pub fn alpha(self, alpha: Alpha) -> Self {
        self.with(|it| it.surface.alpha = alpha)
    }

    /// This with the backs of its triangles drawn too.
    pub fn double_sided(self) -> Self {
        self.with(|it| it.surface.double_sided = true)
    }

    /// This in exactly its colour, whatever the light.
    pub fn unlit(self) -> Self {
        self.with(|it| it.surface.unlit = true)
    }

    /// This, changed at each pixel by a game's own WGSL.
    pub fn shader(self, shader: Handle<Shader>) -> Self {
        self.with(|it| it.shader = Some(shader))
    }

    /// This with what is drawn where its shader cannot run.
    pub fn fallback(self, fallback: Fallback) -> Self {
        self.with(|it| it.fallback = fallback)
    }

    /// This with `value` as its shader's `inputs.values[index]`.
    ///
    /// # Panics
    /// If `index` is over 7.
    pub fn value(mut self, index: usize, value: impl Into<Vec4>) -> Self {
        self.set_value(index, value);
        self
    }

    /// As [`value`](Self::value), in place.
    pub fn set_value(&mut self, index: usize, value: impl Into<Vec4>) {
        self.change(|shared| shared.values[index] = value.into());
    }

    /// What a renderer draws for one of its [`Keys`], or `None` while an image is loading.
    pub(crate) fn resolve(&self, key: u64) -> Option<Surface> {
        let Shared { surface, shader, values, fallback } = &*self.shared;
        let mut is_loading = false;
        let mut surface = surface.map_images(|handle| {
            is_loading |= handle.is_loading();
            let image = (!is_loading).then(|| handle.get().ok()).flatten();
            image.as_deref().map_or_else(Image::placeholder, Image::clone)
        });
        if key != self.keys.own {
            surface.color = [1.0; 4];
        }
        if let Some(Ok(shader)) = shader.as_ref().map(Handle::get) {
            let own = surface.shader.insert(SurfaceShader::new(Shader::clone(&shader)));
            (own.values, own.fallback) = (values.map(Into::into), *fallback);
        }
        (!is_loading).then_some(surface)
    }

    fn with(mut self, change: impl FnOnce(&mut Shared)) -> Self {
        self.change(change);
        self
    }

    fn change(&mut self, change: impl FnOnce(&mut Shared)) {
        let shared = Arc::make_mut(&mut self.shared);
        change(shared);
        (self.keys, self.part) = (keys_of(shared), None);
    }
}

fn maps<I>(surface: &mut Surface<I>) -> impl Iterator<Item = &mut Option<Texture<I>>> {
    let Surface {
        color_map, metallic_roughness_map, normal_map, occlusion_map, emissive_map, ..
    } = surface;
    [color_map, metallic_roughness_map, normal_map, occlusion_map, emissive_map].into_iter()
}

fn keys_of(Shared { surface, shader, values, fallback }: &mut Shared) -> Keys {
    fn floats(hasher: &mut DefaultHasher, values: &[f32]) {
        values.iter().for_each(|value| hasher.write_u32(value.to_bits()));
    }
    let hasher = &mut DefaultHasher::new();
    let Surface { metallic, roughness, normal_scale, occlusion_strength, alpha, .. } = *surface;
    let cutoff = if let Alpha::Mask(cutoff) = alpha { cutoff } else { 0.0 };
    floats(hasher, &[metallic, roughness, normal_scale, occlusion_strength, cutoff]);
    floats(hasher, surface.emissive.as_ref());
    (std::mem::discriminant(&alpha), surface.double_sided, surface.unlit).hash(hasher);
    for map in maps(surface) {
        map.as_ref().map(|map| (map.image.cache_key(), map.uv_set, map.sampler)).hash(hasher);
        map.iter().for_each(|map| floats(hasher, &map.transform.to_cols_array()));
    }
    shader.as_ref().map(Handle::cache_key).hash(hasher);
    if shader.is_some() {
        values.iter().for_each(|value| floats(hasher, value.as_ref()));
        std::mem::discriminant(fallback).hash(hasher);
    }
    if let Some(own) = &surface.shader {
        (own.shader.source(), std::mem::discriminant(&own.fallback)).hash(hasher);
        floats(hasher, own.values.as_flattened());
    }
    let with = |color: &[f32]| {
        let mut hasher = hasher.clone();
        floats(&mut hasher, color);
        hasher.finish()
    };
    let (own, paint) = (with(&surface.color), Color::from_linear(surface.color));
    // A shader can tell a tint from the material's colour.
    match paint.a == u8::MAX
        && paint.to_linear() == surface.color
        && shader.is_none()
        && surface.shader.is_none()
    {
        true => Keys { own, base: with(&[1.0; 4]), paint },
        false => Keys { own, base: own, paint: Color::WHITE },
    }
}

impl From<Surface<Handle<Image>>> for Material3 {
    fn from(surface: Surface<Handle<Image>>) -> Self {
        let mut shared = Shared { surface, ..Shared::default() };
        Self { keys: keys_of(&mut shared), shared: Arc::new(shared), part: None }
    }
}

impl From<Color> for Material3 {
    fn from(color: Color) -> Self {
        Self::new(color)
    }
}

/// White paint.
impl Default for Material3 {
    fn default() -> Self {
        Surface::default().into()
    }
}

/// Its form in saves and prefabs. In short it is a colour.
#[derive(Default, Describe)]
#[describe(short = Self::default())]
struct Written {
    part: Option<(String, String)>,
    surface: Surface<Handle<Image>>,
    shader: Option<Handle<Shader>>,
    values: [Vec4; 8],
    fallback: Fallback,
}

impl From<&Material3> for Either<Written> {
    fn from(material: &Material3) -> Self {
        let Shared { surface, shader, values, fallback } = (*material.shared).clone();
        let color = Color::from_linear(surface.color);
        match (&material.part, purpose()) {
            (Some(part), Purpose::Store) => {
                Self::Fields(Written { part: Some((**part).clone()), ..Written::default() })
            }
            (_, Purpose::Store) if *material == Material3::new(color) => {
                Self::Text(color.to_string())
            }
            _ => Self::Fields(Written { part: None, surface, shader, values, fallback }),
        }
    }
}

#[doc(hidden)]
impl TryFrom<Either<Written>> for Material3 {
    type Error = footlight_describe::Error;

    fn try_from(written: Either<Written>) -> Result<Self, Self::Error> {
        match written {
            Either::Text(color) => color.parse().map(Self::new).map_err(Self::Error::new),
            Either::Fields(Written { part: Some((path, key)), .. }) => shared::part(&path, &key),
            Either::Fields(Written { part: None, surface, shader, values, fallback }) => {
                Ok(Self::default().with(|it| *it = Shared { surface, shader, values, fallback }))
            }
        }
    }
}

impl PartialEq for Material3 {
    fn eq(&self, other: &Self) -> bool {
        self.shared == other.shared
    }
}

impl fmt::Debug for Material3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Shared { surface, shader, values, fallback } = &*self.shared;
        write!(f, "Material3({}", Color::from_linear(surface.color))?;
        if let Some(shader) = shader {
            write!(f, ", {shader:?}, values={values:?}, fallback={fallback:?}")?;
        }
        write_changed!(f, surface, Surface::default(), metallic roughness emissive color_map
            metallic_roughness_map normal_map normal_scale occlusion_map occlusion_strength emissive_map
            alpha double_sided unlit shader)
    }
}
