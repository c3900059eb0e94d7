//! Materials, textures, samplers and images.

use super::buffers::{Buffers, Located, locate};
use super::schema::{self, Material, Pbr, TextureUse};
use super::values::{Whole, real, reals};
use super::{Result, each, item, unknown, within};
use crate::picture::Recipe;
use crate::{Files, MaterialData, ModelData, limits};
use footlight_draw::Filter::{Linear, Nearest};
use footlight_draw::space::{Alpha, Sampler, Surface, Texture, Wrap};
use footlight_formats::image;
use glam::{Affine2, Vec3};
use rustc_hash::FxHashMap;

/// glTF's material for a primitive that names none.
pub(super) fn plain() -> Surface<usize> {
    let mut surface = Surface::default();
    (surface.metallic, surface.roughness) = (1.0, 1.0);
    surface
}

pub(super) fn read(
    file: &str,
    buffers: &Buffers<'_>,
    files: &mut dyn Files,
    model: &mut ModelData,
) -> Result {
    let pictures = FxHashMap::default();
    let mut reader = Reader { file, buffers, files, model, pictures, viewed: 0, pixels: 0 };
    let materials = each(&buffers.document.materials, "materials", |_, material| {
        Ok(MaterialData { name: material.name.0.clone(), surface: reader.surface(material)? })
    });
    model.materials = materials?;
    Ok(())
}

struct Reader<'a> {
    file: &'a str,
    buffers: &'a Buffers<'a>,
    files: &'a mut dyn Files,
    model: &'a mut ModelData,
    /// By where they are from, and whether they are opaque.
    pictures: FxHashMap<(Origin, bool), usize>,
    /// The bytes of the pictures that are in buffer views.
    viewed: u64,
    /// The pixels of all that are embedded.
    pixels: u64,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Origin {
    Image(Whole),
    View(Whole),
    File(String),
}

impl Reader<'_> {
    fn surface(&mut self, json: &Material) -> Result<Surface<usize>> {
        let (mut surface, none) = (plain(), Pbr::default());
        let (pbr, more) = (json.pbr_metallic_roughness.as_ref(), json.extensions.as_ref());
        let pbr = pbr.unwrap_or(&none);
        surface.alpha = match json.alpha_mode.as_ref().map_or("OPAQUE", |mode| &mode.0) {
            "OPAQUE" => Alpha::Opaque,
            "MASK" => Alpha::Mask(real(json.alpha_cutoff, 0.5)),
            "BLEND" => Alpha::Blend,
            other => return unknown("alphaMode", other),
        };
        surface.color = reals(pbr.base_color_factor, [1.0; 4]).map(|level| level.clamp(0.0, 1.0));
        surface.metallic = real(pbr.metallic_factor, 1.0).clamp(0.0, 1.0);
        surface.roughness = real(pbr.roughness_factor, 1.0).clamp(0.0, 1.0);
        let strength = real(more.and_then(|more| more.emissive.as_ref()?.emissive_strength), 1.0);
        let emissive = Vec3::from(reals(json.emissive_factor, [0.0; 3])) * strength;
        surface.emissive = emissive.clamp(Vec3::ZERO, Vec3::MAX);
        surface.normal_scale = real(json.normal_texture.as_ref().and_then(|it| it.scale), 1.0);
        let occlusion = json.occlusion_texture.as_ref().and_then(|it| it.strength);
        surface.occlusion_strength = real(occlusion, 1.0).clamp(0.0, 1.0);
        surface.double_sided = json.double_sided;
        surface.unlit = more.is_some_and(|more| more.unlit.is_some());
        let mut map = |name: &str, used: &Option<TextureUse>, opaque| {
            let texture = used.as_ref().map_or(Ok(None), |used| self.texture(used, opaque));
            texture.map_err(|cause| format!("{name}Texture: {cause}"))
        };
        // A cutoff of 0 cuts nothing, so even the colours under an alpha of 0 show.
        let cuts_nothing = matches!(surface.alpha, Alpha::Mask(cutoff) if cutoff <= 0.0);
        let opaque = surface.alpha == Alpha::Opaque || cuts_nothing;
        surface.color_map = map("baseColor", &pbr.base_color_texture, opaque)?;
        surface.metallic_roughness_map =
            map("metallicRoughness", &pbr.metallic_roughness_texture, true)?;
        surface.normal_map = map("normal", &json.normal_texture, true)?;
        surface.occlusion_map = map("occlusion", &json.occlusion_texture, true)?;
        surface.emissive_map = map("emissive", &json.emissive_texture, true)?;
        Ok(surface)
    }

    fn texture(&mut self, used: &TextureUse, opaque: bool) -> Result<Option<Texture<usize>>> {
        let document = self.buffers.document;
        let json = item(&document.textures, "textures", used.index)?;
        let Some(source) = json.source else {
            self.model.ignore(|| "a texture with no PNG or JPEG image".into());
            return Ok(None);
        };
        let mut texture = Texture::new(self.picture(source, opaque)?);
        if let Some(at) = json.sampler {
            let json = item(&document.samplers, "samplers", at)?;
            texture.sampler = within("samplers", at.0, || sampler(json))?;
        }
        let mut set = used.tex_coord;
        if let Some(change) = used.extensions.as_ref().and_then(|more| more.transform.as_ref()) {
            let (scale, offset) = (reals(change.scale, [1.0; 2]), reals(change.offset, [0.0; 2]));
            // Its angle is anticlockwise in a picture, where y is down.
            texture.transform = Affine2::from_scale_angle_translation(
                scale.into(),
                -change.rotation.0,
                offset.into(),
            );
            set = change.tex_coord.unwrap_or(set);
        }
        match set.0 {
            0 | 1 => texture.uv_set = set.0 as u8,
            set => self.model.ignore(|| format!("the vertex attribute TEXCOORD_{set}")),
        }
        Ok(Some(texture))
    }

    fn picture(&mut self, index: Whole, opaque: bool) -> Result<usize> {
        let json = item(&self.buffers.document.images, "images", index)?;
        let key = (json.buffer_view.map_or(Origin::Image(index), Origin::View), opaque);
        if let Some(&known) = self.pictures.get(&key) {
            return Ok(known);
        }
        let place = format!("images[{}]", index.0);
        let picture = within("images", index.0, || {
            let bytes = match (json.buffer_view, &json.uri) {
                (Some(view), _) => self.viewed(view)?,
                (None, Some(uri)) => match locate(self.file, uri, self.files)? {
                    Located::Bytes(bytes) => bytes,
                    Located::File(path) => return self.in_file(place, path, opaque),
                },
                (None, None) => return Err("it has no `uri` and no `bufferView`".into()),
            };
            self.pixels = self.pixels.saturating_add(image::stated_pixels(&bytes).unwrap_or(0));
            if self.pixels > limits::PIXELS {
                let most = limits::PIXELS;
                return Err(format!("with this, the model is over its limit of {most} pixels"));
            }
            self.model.add_picture(place, Recipe::Embedded { bytes: bytes.into(), opaque })
        })?;
        self.pictures.insert(key, picture);
        Ok(picture)
    }

    fn in_file(&mut self, place: String, path: String, opaque: bool) -> Result<usize> {
        let key = (Origin::File(path.clone()), opaque);
        let known = self.pictures.get(&key).copied();
        let add = || self.model.add_picture(place, Recipe::File { path, opaque });
        Ok(*self.pictures.entry(key).or_insert(known.map_or_else(add, Ok)?))
    }

    fn viewed(&mut self, view: Whole) -> Result<Vec<u8>> {
        let (bytes, _) = self.buffers.view(view)?;
        self.viewed += bytes.len() as u64;
        // Each is wanted at most twice: with its alpha, and without.
        if self.viewed > 2 * self.buffers.size() + limits::UNPACKED_BYTES / 16 {
            return Err("the images are over the limit of twice the buffers' size".into());
        }
        Ok(bytes.to_vec())
    }
}

fn sampler(json: &schema::Sampler) -> Result<Sampler> {
    let mut sampler = Sampler::default();
    for (wrap, code) in sampler.wrap.iter_mut().zip([json.wrap_s, json.wrap_t]) {
        *wrap = match code.map_or(10497, |code| code.0) {
            10497 => Wrap::Repeat,
            33071 => Wrap::Clamp,
            33648 => Wrap::Mirror,
            other => return unknown("wrapping mode", other),
        };
    }
    let filters = |code: Option<Whole>| match code.map_or(9987, |code| code.0) {
        9728 => Ok((Nearest, None)),
        9729 => Ok((Linear, None)),
        9984 => Ok((Nearest, Some(Nearest))),
        9985 => Ok((Linear, Some(Nearest))),
        9986 => Ok((Nearest, Some(Linear))),
        9987 => Ok((Linear, Some(Linear))),
        other => unknown("filter", other),
    };
    sampler.magnify = filters(json.mag_filter)?.0;
    (sampler.minify, sampler.mipmaps) = filters(json.min_filter)?;
    Ok(sampler)
}
