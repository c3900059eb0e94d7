//! MTL files, and the metallic-roughness materials that come nearest to theirs.

use super::Result;
use super::statements::{self, Statement};
use crate::data::checked_name;
use crate::picture::Recipe;
use crate::{Files, MaterialData, ModelData, limits};
use footlight_draw::space::{Alpha, Surface, Texture, Wrap};
use footlight_formats::{path, text};
use glam::{Affine2, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// The materials of all the MTL files that a model names.
#[derive(Default)]
pub(super) struct Library {
    /// Each `mtllib` as it was written, and each path that has been read.
    seen: FxHashSet<(bool, String)>,
    materials: FxHashMap<String, Material>,
    /// Why each of the first few files that are not there could not be read.
    missing: Vec<String>,
}

/// A material as it is written, with its colours made linear.
#[derive(Default)]
struct Material {
    diffuse: Option<[f32; 3]>,
    specular: Option<[f32; 3]>,
    emissive: Option<[f32; 3]>,
    shininess: Option<f32>,
    dissolve: Option<f32>,
    transparency: Option<f32>,
    roughness: Option<f32>,
    metallic: Option<f32>,
    /// By their keywords, of which those that mean the same have one.
    maps: Vec<(&'static str, Map)>,
    ignored: BTreeSet<String>,
}

struct Map {
    /// The MTL file and its line.
    origin: (String, usize),
    reference: String,
    offset: Vec2,
    scale: Vec2,
    strength: f32,
    clamp: bool,
}

impl Library {
    /// Reads the files that an `mtllib` in `file` names: one with spaces in its name, or several.
    pub fn add(&mut self, file: &str, names: &str, files: &mut dyn Files) -> Result {
        if names.is_empty() || !self.seen.insert((false, checked_name(names)?.into())) {
            return Ok(());
        }
        let whole = locate(file, names, files);
        let is_several = names.split_whitespace().all(|it| it.to_lowercase().ends_with(".mtl"));
        let paths = match is_several && !files.has(&whole) {
            true => names.split_whitespace().map(|name| locate(file, name, files)).collect(),
            false => vec![whole],
        };
        for path in paths {
            if self.seen.insert((true, path.clone())) {
                match files.read(&path) {
                    // Exporters name an MTL whether or not it is wanted, and people leave it behind.
                    Err(cause) if !files.has(&path) => {
                        self.missing.extend((self.missing.len() < 16).then_some(cause));
                    }
                    bytes => self.read(&path, &bytes?)?,
                }
            }
        }
        Ok(())
    }

    fn read(&mut self, file: &str, bytes: &[u8]) -> Result {
        let most = footlight_formats::limits::TEXT_BYTES;
        if bytes.len() > most {
            return Err(format!("{file}: the file is over the limit of {} MiB", most >> 20));
        }
        let (text, _) = text::decode(bytes);
        // The format names no colour space. Blender writes linear light, and others what is on screen.
        let lines = text::lines(&text).map(|line| line.0.trim());
        let mut header = lines.take_while(|line| line.is_empty() || line.starts_with('#'));
        let is_linear = header.any(|line| line.starts_with("# Blender"));
        let mut current: Option<(String, Material)> = None;
        let outcome = statements::for_each(file, &text, |statement| {
            if statement.keyword == "newmtl" {
                let new = (checked_name(statement.name())?.to_owned(), Material::default());
                self.keep(current.replace(new))
            } else if let Some((_, material)) = &mut current {
                material.set(file, &statement, is_linear)
            } else {
                let keyword = text::excerpt(statement.keyword);
                Err(format!("this is not an MTL file: `{keyword}` comes before any `newmtl`"))
            }
        });
        outcome.map_err(|error| error.to_string())?;
        self.keep(current)
    }

    /// The first material with a name is the one that counts.
    fn keep(&mut self, material: Option<(String, Material)>) -> Result {
        if self.materials.len() == limits::ITEMS {
            return Err(format!("the model is over the limit of {} materials", limits::ITEMS));
        } else if let Some((name, material)) = material {
            self.materials.entry(name).or_insert(material);
        }
        Ok(())
    }

    /// Gives `model` the materials with these names.
    pub fn supply(&self, names: &[String], files: &mut dyn Files, model: &mut ModelData) -> Result {
        let mut pictures = FxHashMap::default();
        let warning =
            |cause| format!("its MTL file is missing, so those materials are white: {cause}");
        model.warnings.extend(self.missing.iter().map(warning));
        for name in names {
            let (known, is_named) =
                (self.materials.get(name), !name.is_empty() && name != "(null)");
            let is_lost = is_named || !self.missing.is_empty();
            let plain = Material { diffuse: is_lost.then_some([1.0; 3]), ..Material::default() };
            if known.is_none() && is_named && self.missing.is_empty() {
                model.ignore(|| {
                    format!("the material `{}`, which no MTL file has", text::excerpt(name))
                });
            }
            let surface = known.unwrap_or(&plain).surface(files, &mut |map, recipe| {
                let place = format!("{}:{}", map.origin.0, map.origin.1);
                let known = pictures.get(&recipe).copied();
                let picture = known.map_or_else(|| model.add_picture(place, recipe.clone()), Ok)?;
                Ok(map.texture(*pictures.entry(recipe).or_insert(picture)))
            })?;
            known.iter().flat_map(|it| &it.ignored).for_each(|it| model.ignore(|| it.clone()));
            model.materials.push(MaterialData::new(name.clone(), surface));
        }
        Ok(())
    }
}

impl Material {
    fn set(&mut self, file: &str, statement: &Statement<'_>, is_linear: bool) -> Result {
        let color = || {
            let (levels, count) = statement.numbers::<3>(1)?;
            let levels = if count < 3 { [levels[0]; 3] } else { levels };
            // Only light that is given off can be brighter than white.
            let level = |it: f32| {
                if is_linear || it > 1.0 { it.max(0.0) } else { footlight_draw::Color::decode(it) }
            };
            Result::<_>::Ok(Some(levels.map(level)))
        };
        let number = || {
            let rest = statement.rest.trim_start_matches("-halo");
            Statement { rest, ..*statement }.numbers::<1>(1).map(|([number], _)| Some(number))
        };
        let maps = ["map_kd", "map_ke", "map_d", "map_pm", "map_pr", "norm", "bump"];
        let keyword = match statement.keyword {
            "map_bump" => "bump",
            "map_kn" | "map_norm" => "norm",
            other => other,
        };
        match keyword {
            "kd" | "ks" | "ke" if statement.rest.starts_with(['s', 'x']) => {
                self.ignore("spectral and CIE XYZ colours".into());
            }
            "kd" => self.diffuse = color()?,
            "ks" => self.specular = color()?,
            "ke" => self.emissive = color()?,
            "ns" => self.shininess = number()?,
            "d" => self.dissolve = number()?,
            "tr" => self.transparency = number()?,
            "pr" => self.roughness = number()?,
            "pm" => self.metallic = number()?,
            // Nearly every file has these, and they mean nothing to a metallic-roughness material.
            "ka" | "map_ka" | "ni" | "tf" | "illum" | "sharpness" => {}
            _ => match maps.into_iter().find(|&map| map == keyword) {
                Some(kind) => {
                    self.maps.retain(|(known, _)| *known != kind);
                    self.maps.extend(Map::read(file, statement)?.map(|map| (kind, map)));
                }
                None => self.ignore(format!("the MTL statement `{}`", text::excerpt(keyword))),
            },
        }
        Ok(())
    }

    fn ignore(&mut self, feature: String) {
        if self.ignored.len() < 16 {
            self.ignored.insert(feature);
        }
    }

    fn surface(
        &self,
        files: &mut dyn Files,
        texture: &mut dyn FnMut(&Map, Recipe) -> Result<Texture<usize>>,
    ) -> Result<Surface<usize>> {
        let mut map = |kind: &str| {
            let (_, map) = self.maps.iter().find(|(known, _)| *known == kind)?;
            Some((map, locate(&map.origin.0, &map.reference, files)))
        };
        let [color, glow, mask, metal, rough, normal, bump] =
            ["map_kd", "map_ke", "map_d", "map_pm", "map_pr", "norm", "bump"].map(&mut map);
        // With a map, some exporters write black for the colour that the map takes the place of.
        let factor = |levels: Option<[f32; 3]>, is_mapped, default| match levels {
            None | Some([0.0, 0.0, 0.0]) if is_mapped => [1.0; 3],
            _ => levels.unwrap_or([default; 3]),
        };
        let mut surface = Surface::default();
        let [red, green, blue] = factor(self.diffuse, color.is_some(), 0.8);
        // Exporters disagree on which way `Tr` goes, but none means a material to be unseen.
        let clear = self.transparency.filter(|&it| it < 1.0);
        let opacity = self.dissolve.or(clear.map(|it| 1.0 - it)).unwrap_or(1.0);
        surface.color = [red, green, blue, opacity].map(|level| level.clamp(0.0, 1.0));
        surface.emissive = factor(self.emissive, glow.is_some(), 0.0).into();
        let sheen = self.shininess.map(|it| 1.0 - libm::sqrtf(it.clamp(0.0, 1000.0) / 1000.0));
        let sheen = if self.specular == Some([0.0; 3]) { Some(1.0) } else { sheen };
        let roughness = rough.as_ref().map(|_| 1.0).or(self.roughness).or(sheen);
        surface.roughness = roughness.unwrap_or(surface.roughness).clamp(0.0, 1.0);
        surface.metallic =
            metal.as_ref().map(|_| 1.0).or(self.metallic).unwrap_or(0.0).clamp(0.0, 1.0);
        if opacity < 1.0 || mask.is_some() {
            surface.alpha = Alpha::Blend;
        }
        let opaque = surface.alpha == Alpha::Opaque;
        surface.color_map = match (color, mask) {
            (None, None) => None,
            (Some((map, path)), None) => Some(texture(map, Recipe::File { path, opaque })?),
            (Some((map, path)), Some((_, mask))) if path == mask => {
                Some(texture(map, Recipe::File { path, opaque })?)
            }
            (color, Some((map, mask))) => {
                let (colored, color) = color.unzip();
                Some(texture(colored.unwrap_or(map), Recipe::Masked { color, mask })?)
            }
        };
        if let Some((map, path)) = glow {
            surface.emissive_map = Some(texture(map, Recipe::File { path, opaque: true })?);
        }
        if let Some(map) = metal.as_ref().or(rough.as_ref()).map(|(map, _)| *map) {
            let paths = [metal, rough].map(|it| it.map(|(_, path)| path));
            surface.metallic_roughness_map = Some(texture(map, Recipe::MetalRough(paths))?);
        }
        let normal = normal.map(|(map, path)| (map, Recipe::File { path, opaque: true }));
        if let Some((map, recipe)) = normal.or(bump.map(|(map, path)| (map, Recipe::Bump(path)))) {
            (surface.normal_map, surface.normal_scale) =
                (Some(texture(map, recipe)?), map.strength);
        }
        Ok(surface)
    }
}

impl Map {
    /// The map in `statement`: options, then a path that may have spaces in it, or may be left out.
    fn read(file: &str, statement: &Statement<'_>) -> Result<Option<Self>> {
        let (mut offset, mut scale, mut strength, mut clamp) = ([0.0; 3], [1.0; 3], [1.0], false);
        let mut rest = checked_name(statement.name())?;
        loop {
            let (option, mut after) = first_word(rest);
            let numbers: &mut [f32] = match option {
                "-o" => &mut offset,
                "-s" => &mut scale,
                "-bm" => &mut strength,
                "-t" => &mut [0.0; 3],
                "-mm" => &mut [0.0; 2],
                "-boost" | "-texres" => &mut [0.0],
                "-clamp" | "-blendu" | "-blendv" | "-cc" | "-imfchan" | "-type" | "-colorspace" => {
                    let value;
                    (value, after) = first_word(after);
                    clamp |= option == "-clamp" && value == "on";
                    &mut []
                }
                _ => break,
            };
            for number in numbers {
                let (word, next) = first_word(after);
                let Some(value) = word.parse().ok().filter(|it: &f32| it.is_finite()) else {
                    break;
                };
                (*number, after) = (value, next);
            }
            rest = after;
        }
        Ok((!matches!(rest, "" | ".")).then(|| Self {
            origin: (file.to_owned(), statement.line),
            reference: rest.to_owned(),
            offset: Vec2::from_slice(&offset),
            scale: Vec2::from_slice(&scale),
            strength: strength[0],
            clamp,
        }))
    }

    fn texture(&self, picture: usize) -> Texture<usize> {
        let mut texture = Texture::new(picture);
        // OBJ's v runs up, and the meshes' runs down.
        let offset = Vec2::new(self.offset.x, 1.0 - self.scale.y - self.offset.y);
        texture.transform = Affine2::from_scale_angle_translation(self.scale, 0.0, offset);
        if self.clamp {
            texture.sampler.wrap = [Wrap::Clamp; 2];
        }
        texture
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once([' ', '\t']).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The path that `reference` means in `file`. Exporters often write a path on the artist's own
/// machine, so a file that is not there is sought by its name alone, beside `file`.
fn locate(file: &str, reference: &str, files: &mut dyn Files) -> String {
    let reference = reference.trim_matches('"');
    let written = path::resolve(file, reference);
    let beside = path::resolve(file, reference.rsplit(['/', '\\']).next().unwrap_or(reference));
    if beside != written && !files.has(&written) && files.has(&beside) { beside } else { written }
}
