//! Materials, textures and samplers.

use super::buffers::Buffers;
use super::extensions::SpecularGlossiness;
use super::pictures::Pictures;
use super::schema::{self, Document, Material, Pbr, TextureUse};
use super::values::{Whole, real, reals};
use super::{Result, each, item, unknown, within};
use crate::gloss::Gloss;
use crate::{Files, MaterialData, ModelData};
use footlight_draw::Filter::{Linear, Nearest};
use footlight_draw::space::{Alpha, Sampler, Surface, Texture, Wrap};
use glam::{Affine2, Vec3, Vec4};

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
    let document = &buffers.document;
    let mut reader = Reader { document, pictures: Pictures::new(file, buffers, files, model) };
    let materials = each(&document.materials, "materials", |_, json| {
        let (name, properties) = (json.name.0.clone(), json.extras.to_properties());
        Ok(MaterialData { name, surface: reader.surface(json)?, properties })
    });
    model.materials = materials?;
    Ok(())
}

struct Reader<'a> {
    document: &'a Document,
    pictures: Pictures<'a>,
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
        // A cutoff of 0 cuts nothing, so even the colours under an alpha of 0 show.
        let cuts_nothing = matches!(surface.alpha, Alpha::Mask(cutoff) if cutoff <= 0.0);
        let opaque = surface.alpha == Alpha::Opaque || cuts_nothing;
        if let Some(gloss) = more.and_then(|more| more.gloss.as_ref()) {
            self.convert(gloss, opaque, &mut surface)?;
        } else {
            surface.color_map = self.map("baseColor", &pbr.base_color_texture, opaque)?;
            surface.metallic_roughness_map =
                self.map("metallicRoughness", &pbr.metallic_roughness_texture, true)?;
        }
        surface.normal_map = self.map("normal", &json.normal_texture, true)?;
        surface.occlusion_map = self.map("occlusion", &json.occlusion_texture, true)?;
        surface.emissive_map = self.map("emissive", &json.emissive_texture, true)?;
        Ok(surface)
    }

    /// Gives `surface` the looks of a specular-glossiness material.
    fn convert(
        &mut self,
        json: &SpecularGlossiness,
        opaque: bool,
        surface: &mut Surface<usize>,
    ) -> Result {
        let specular = Vec3::from(reals(json.specular_factor, [1.0; 3]));
        let factors = [
            reals(json.diffuse_factor, [1.0; 4]).into(),
            specular.extend(real(json.glossiness_factor, 1.0)),
        ];
        let [diffuse, specular] = factors.map(|it: Vec4| it.clamp(Vec4::ZERO, Vec4::ONE));
        let factors = Gloss { diffuse, specular };
        let shine = self.texture("specularGlossiness", &json.specular_glossiness_texture)?;
        let Some(shine) = shine.filter(|_| !surface.unlit) else {
            surface.color = if surface.unlit { diffuse.into() } else { factors.color() };
            (surface.metallic, surface.roughness) = (factors.metallic(), factors.roughness());
            surface.color_map = self.map("diffuse", &json.diffuse_texture, opaque)?;
            return Ok(());
        };
        // Texels can be combined only if both maps lie on the mesh in the same way.
        let paint = self.texture("diffuse", &json.diffuse_texture)?;
        let lie = |it: &Texture<Whole>| (it.uv_set, it.transform);
        let is_apart = paint.as_ref().is_some_and(|paint| lie(paint) != lie(&shine));
        let images = (paint.as_ref().filter(|_| !is_apart).map(|it| it.image), shine.image);
        (surface.color, surface.metallic, surface.roughness) = ([1.0; 4], 1.0, 1.0);
        let metal_rough = self.pictures.converted(factors, images, false, true)?;
        surface.metallic_roughness_map = Some(showing(&shine, metal_rough));
        if is_apart {
            surface.color = diffuse.into();
            surface.color_map = self.map("diffuse", &json.diffuse_texture, opaque)?;
        } else {
            let color = self.pictures.converted(factors, images, true, opaque)?;
            surface.color_map = Some(showing(paint.as_ref().unwrap_or(&shine), color));
        }
        Ok(())
    }

    /// The map called `name`, which shows a copy of its image.
    fn map(
        &mut self,
        name: &str,
        used: &Option<TextureUse>,
        opaque: bool,
    ) -> Result<Option<Texture<usize>>> {
        let Some(texture) = self.texture(name, used)? else { return Ok(None) };
        let picture = self.pictures.copy(texture.image, opaque);
        Ok(Some(showing(&texture, picture.map_err(|cause| format!("{name}Texture: {cause}"))?)))
    }

    /// The map called `name`, with the index of its image in the file.
    fn texture(&mut self, name: &str, used: &Option<TextureUse>) -> Result<Option<Texture<Whole>>> {
        let texture = used.as_ref().map_or(Ok(None), |used| self.read_texture(used));
        texture.map_err(|cause| format!("{name}Texture: {cause}"))
    }

    fn read_texture(&mut self, used: &TextureUse) -> Result<Option<Texture<Whole>>> {
        let document = self.document;
        let json = item(&document.textures, "textures", used.index)?;
        let Some(image) = self.pictures.image_of(json)? else { return Ok(None) };
        let mut texture = Texture::new(image);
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
            set => self.pictures.model.ignore(|| format!("the vertex attribute TEXCOORD_{set}")),
        }
        Ok(Some(texture))
    }
}

/// `texture`, with `picture` in place of its image.
fn showing(texture: &Texture<Whole>, picture: usize) -> Texture<usize> {
    let mut new = Texture::new(picture);
    (new.uv_set, new.transform, new.sampler) = (texture.uv_set, texture.transform, texture.sampler);
    new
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
