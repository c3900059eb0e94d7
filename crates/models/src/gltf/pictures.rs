//! Images, and the pictures that are made from them.

use super::buffers::{Buffers, Located, locate};
use super::schema::Texture;
use super::values::Whole;
use super::{Result, item, within};
use crate::gloss::Gloss;
use crate::picture::Recipe;
use crate::{Files, ModelData, limits};
use footlight_formats::{features, image};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Adds pictures to a model, each once.
pub(super) struct Pictures<'a> {
    file: &'a str,
    buffers: &'a Buffers<'a>,
    files: &'a mut dyn Files,
    pub model: &'a mut ModelData,
    /// What each image has been found to be. Images in one view have one entry.
    sources: FxHashMap<Origin, Source>,
    /// By what they are made of, and whether they are opaque.
    known: FxHashMap<(Making, bool), usize>,
    /// The bytes of the images that are in buffer views.
    viewed: u64,
    /// The pixels of the pictures that are embedded.
    pixels: u64,
}

/// Where an image is, and its bytes unless it is a file.
type Source = (Origin, Option<Arc<[u8]>>);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Origin {
    Image(Whole),
    View(Whole),
    File(String),
}

#[derive(PartialEq, Eq, Hash)]
enum Making {
    Copy(Origin),
    Gloss([Option<Origin>; 2], [[u32; 4]; 2], bool),
}

impl<'a> Pictures<'a> {
    pub fn new(
        file: &'a str,
        buffers: &'a Buffers<'a>,
        files: &'a mut dyn Files,
        model: &'a mut ModelData,
    ) -> Self {
        let (sources, known, viewed, pixels) = Default::default();
        Self { file, buffers, files, model, sources, known, viewed, pixels }
    }

    /// The image that `texture` shows: its WebP if this build reads those, or else its plain one.
    pub fn image_of(&mut self, texture: &Texture) -> Result<Option<Whole>> {
        let webp = texture.extensions.as_ref().and_then(|more| more.webp.as_ref()?.source);
        match (webp, texture.source) {
            (Some(webp), Some(plain)) => Ok(Some(if features::HAS_WEBP { webp } else { plain })),
            (Some(webp), None) => super::require("webp", self.model).map(|()| Some(webp)),
            (None, Some(plain)) => {
                let (_, bytes) = self.source(plain)?;
                self.model.needs.extend(bytes.and_then(|bytes| features::needed_by(&bytes)));
                Ok(Some(plain))
            }
            (None, None) => {
                self.model.ignore(|| "a texture with no PNG, JPEG or WebP image".into());
                Ok(None)
            }
        }
    }

    /// The picture that is a copy of `image`.
    pub fn copy(&mut self, image: Whole, opaque: bool) -> Result<usize> {
        let (origin, recipe) = self.recipe(image, opaque)?;
        self.add(image, (Making::Copy(origin), opaque), recipe)
    }

    /// The picture of the base colour, or else of metalness and roughness, for a specular-glossiness
    /// material with these factors and images.
    pub fn converted(
        &mut self,
        factors: Gloss,
        (diffuse, specular): (Option<Whole>, Whole),
        is_color: bool,
        opaque: bool,
    ) -> Result<usize> {
        let (first, diffuse) = diffuse.map(|it| self.recipe(it, false)).transpose()?.unzip();
        let ((second, recipe), factors) = (self.recipe(specular, false)?, factors.to_bits());
        let recipe =
            Recipe::Gloss { maps: Box::new([diffuse, Some(recipe)]), factors, is_color, opaque };
        let making = Making::Gloss([first, Some(second)], factors, is_color);
        self.add(specular, (making, opaque), recipe)
    }

    fn add(&mut self, image: Whole, key: (Making, bool), recipe: Recipe) -> Result<usize> {
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let picture = within("images", image.0, || {
            self.pixels = self.pixels.saturating_add(embedded_pixels(&recipe));
            if self.pixels > limits::PIXELS {
                let most = limits::PIXELS;
                return Err(format!("with this, the model is over its limit of {most} pixels"));
            }
            self.model.add_picture(format!("images[{}]", image.0), recipe)
        })?;
        self.known.insert(key, picture);
        Ok(picture)
    }

    fn recipe(&mut self, image: Whole, opaque: bool) -> Result<(Origin, Recipe)> {
        let (origin, bytes) = self.source(image)?;
        let recipe = match &origin {
            Origin::File(path) => Recipe::File { path: path.clone(), opaque },
            _ => Recipe::Embedded { bytes: bytes.unwrap_or_default(), opaque },
        };
        Ok((origin, recipe))
    }

    fn source(&mut self, image: Whole) -> Result<Source> {
        let json = item(&self.buffers.document.images, "images", image)?;
        let key = json.buffer_view.map_or(Origin::Image(image), Origin::View);
        if let Some(known) = self.sources.get(&key) {
            return Ok(known.clone());
        }
        let source = within("images", image.0, || match (json.buffer_view, &json.uri) {
            (Some(view), _) => Ok((key.clone(), Some(self.viewed(view)?))),
            (None, Some(uri)) => Ok(match locate(self.file, uri, self.files)? {
                Located::Bytes(bytes) => (key.clone(), Some(bytes.into())),
                Located::File(path) => (Origin::File(path), None),
            }),
            (None, None) => Err("it has no `uri` and no `bufferView`".into()),
        })?;
        Ok(self.sources.entry(key).or_insert(source).clone())
    }

    fn viewed(&mut self, view: Whole) -> Result<Arc<[u8]>> {
        let (bytes, _) = self.buffers.view(view)?;
        self.viewed += bytes.len() as u64;
        // Views can overlap, and each is copied.
        if self.viewed > 2 * self.buffers.size() + limits::UNPACKED_BYTES / 16 {
            return Err("the images are over the limit of twice the buffers' size".into());
        }
        Ok(bytes.into())
    }
}

/// The pixels that `recipe` will have, as far as the model's own file says.
fn embedded_pixels(recipe: &Recipe) -> u64 {
    match recipe {
        Recipe::Embedded { bytes, .. } => image::stated_pixels(bytes).unwrap_or(0),
        Recipe::Gloss { maps, .. } => maps.iter().flatten().map(embedded_pixels).max().unwrap_or(0),
        _ => 0,
    }
}
