//! The pictures that materials show, and how each is made from image files.

use crate::Files;
use crate::gloss::Gloss;
use footlight_draw::{Color, Pixels};
use footlight_formats::image;
use glam::Vec3;
use std::fmt;
use std::sync::Arc;

/// How to make one picture of a material.
#[derive(Clone, Debug)]
pub struct Picture {
    /// Where the model asks for it.
    pub(crate) place: String,
    pub(crate) recipe: Recipe,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Recipe {
    File {
        path: String,
        opaque: bool,
    },
    Embedded {
        bytes: Arc<[u8]>,
        opaque: bool,
    },
    /// A normal map, or if it is grey a height map: MTL files have one word for both.
    Bump(String),
    /// A colour map, or white, with another file's alpha or else its brightness as alpha.
    Masked {
        color: Option<String>,
        mask: String,
    },
    /// Two grey maps as the blue and green of one.
    MetalRough([Option<String>; 2]),
    /// One map of a metallic-roughness material, from a diffuse and a specular-glossiness one.
    Gloss {
        maps: Box<[Option<Recipe>; 2]>,
        factors: [[u32; 4]; 2],
        /// Whether it is the base colour, and not metalness and roughness.
        is_color: bool,
        opaque: bool,
    },
}

impl Picture {
    /// Where the model asks for it, such as `images[2]` or `crate.mtl:7`.
    pub fn place(&self) -> &str {
        &self.place
    }

    /// The image file that it is simply a copy of, which other models can share.
    pub fn file(&self) -> Option<&str> {
        if let Recipe::File { path, .. } = &self.recipe { Some(path) } else { None }
    }

    /// Whether any alpha in its files is dropped.
    pub fn is_opaque(&self) -> bool {
        match self.recipe {
            Recipe::File { opaque, .. }
            | Recipe::Embedded { opaque, .. }
            | Recipe::Gloss { opaque, .. } => opaque,
            Recipe::Masked { .. } => false,
            Recipe::Bump(_) | Recipe::MetalRough(_) => true,
        }
    }

    /// Its pixels. The error starts with its [`place`](Self::place).
    pub fn decode(&self, files: &mut dyn Files) -> Result<Pixels, String> {
        let pixels = self.recipe.make(files).map_err(|cause| format!("{}: {cause}", self.place))?;
        Ok(if self.is_opaque() { Self::without_alpha(pixels) } else { pixels })
    }

    /// `pixels` made opaque, with the colours that their alpha was hiding.
    pub fn without_alpha(pixels: Pixels) -> Pixels {
        let (size, mut texels) = (pixels.size(), pixels.into_rgba());
        texels.iter_mut().for_each(|texel| texel[3] = 255);
        Pixels::from_rgba(size.x, size.y, texels).expect("their number has not changed")
    }
}

impl Recipe {
    fn make(&self, files: &mut dyn Files) -> Result<Pixels, String> {
        let mut read = |path: &String| {
            image::decode(path, &files.read(path)?).map_err(|error| error.to_string())
        };
        Ok(match self {
            Self::File { path, .. } => read(path)?,
            Self::Embedded { bytes, .. } => image::decode("", bytes).map_err(|it| it.cause)?,
            Self::Bump(path) => normals(read(path)?),
            Self::Masked { color, mask } => {
                let mask = read(mask)?;
                let has_alpha = mask.rgba().iter().any(|texel| texel[3] < 255);
                let maps = [color.as_ref().map(read).transpose()?, Some(mask)];
                merge(&maps, |color, mask| Color {
                    a: if has_alpha { mask.a } else { mask.g },
                    ..color
                })
            }
            Self::MetalRough(paths) => {
                let [metal, rough] = paths.each_ref().map(|it| it.as_ref().map(&mut read));
                let maps = [metal.transpose()?, rough.transpose()?];
                merge(&maps, |metal, rough| Color::rgb(255, rough.g, metal.b))
            }
            Self::Gloss { maps, factors, is_color, .. } => {
                let [diffuse, specular] =
                    maps.each_ref().map(|it| it.as_ref().map(|it| it.make(files)));
                let (maps, gloss) =
                    ([diffuse.transpose()?, specular.transpose()?], Gloss::from_bits(*factors));
                let texel = if *is_color { Gloss::color_texel } else { Gloss::metal_rough_texel };
                merge(&maps, |diffuse, specular| texel(gloss.at(diffuse, specular)))
            }
        })
    }
}

/// Two maps as one, at the size of the larger. A missing map is white.
fn merge(maps: &[Option<Pixels>; 2], merge: impl Fn(Color, Color) -> Color) -> Pixels {
    let sizes = maps.iter().flatten().map(Pixels::size);
    let size = sizes.max_by_key(|size| size.element_product()).unwrap_or_default();
    Pixels::from_fn(size.x, size.y, |x, y| {
        let [first, second] = maps.each_ref().map(|map| {
            let at = |map: &Pixels| map.get(x * map.size().x / size.x, y * map.size().y / size.y);
            map.as_ref().and_then(at).unwrap_or(Color::WHITE)
        });
        merge(first, second)
    })
}

/// The slopes of a grey map, whose white stands four texels above its black, or else `map` itself.
fn normals(map: Pixels) -> Pixels {
    if map.rgba().iter().any(|&[r, g, b, _]| r.abs_diff(b).max(g.abs_diff(b)) > 8) {
        return map;
    }
    let [width, height] = map.size().to_array();
    let level = |x: u32, y: u32| map.get(x % width, y % height).map_or(0.0, |it| f32::from(it.g));
    Pixels::from_fn(width, height, |x, y| {
        let across = level(x + width - 1, y) - level(x + 1, y);
        let up = level(x, y + 1) - level(x, y + height - 1);
        let normal = Vec3::new(across, up, 127.5).normalize() * 127.5 + 128.0;
        Color::rgb(normal.x as u8, normal.y as u8, normal.z as u8)
    })
}

impl fmt::Debug for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File { path, .. } | Self::Bump(path) => path.fmt(f),
            Self::Embedded { bytes, .. } => write!(f, "{} bytes", bytes.len()),
            Self::Masked { color, mask } => (color, mask).fmt(f),
            Self::MetalRough(paths) => paths.fmt(f),
            Self::Gloss { maps, .. } => maps.fmt(f),
        }
    }
}
