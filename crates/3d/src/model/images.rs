//! Loads the pictures of a model's materials, sharing files with other models and with sprites.

use footlight_core::{Asset, Error, Handle, Loader, Result};
use footlight_describe::Internal;
use footlight_draw::Image;
use footlight_formats::image;
use footlight_models::{Files, Picture, limits};

/// A model's files, read so that hot reload knows of them.
pub(super) struct Through<'a, 'b>(pub &'a mut Loader<'b>);

impl Files for Through<'_, '_> {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, String> {
        self.0.read(path).map_err(|error| error.to_string())
    }

    fn has(&mut self, path: &str) -> bool {
        self.0.has(path)
    }
}

/// An image file without its alpha. If it has none, this is the file's own [`Image`].
pub(super) struct OpaqueImage(pub Handle<Image>);

/// The key of its image.
pub(super) const OPAQUE: &str = "opaque";

impl Asset for OpaqueImage {
    fn load(bytes: Vec<u8>, loader: &mut Loader<'_>) -> Result<Self> {
        let path = loader.path().to_owned();
        let own = loader.load::<Image>(&path)?;
        if own.get()?.texels().unwrap_or_default().iter().all(|texel| texel[3] == u8::MAX) {
            return Ok(Self(own));
        }
        // Premultiplying has lost the colours under the alpha.
        let pixels = Picture::without_alpha(image::decode(&path, &bytes)?);
        Ok(Self(Handle::part(Internal, &path, OPAQUE, Image::new(pixels))))
    }
}

#[derive(Default)]
pub(super) struct Images {
    /// One for each picture.
    pub handles: Vec<Handle<Image>>,
    /// The pixels of those that are the model's own.
    pub pixels: u64,
    /// Kept so that other models find them in memory.
    shared: Vec<Handle<OpaqueImage>>,
}

impl Images {
    pub fn load(pictures: &[Picture], loader: &mut Loader<'_>) -> Result<Self> {
        let mut images = Self::default();
        for picture in pictures {
            let handle = match picture.file() {
                Some(path) => {
                    images.share(path, picture, loader).map_err(|it| it.context(picture.place()))
                }
                None => images.make(picture, loader),
            };
            images.handles.push(handle?);
        }
        Ok(images)
    }

    fn share(
        &mut self,
        path: &str,
        picture: &Picture,
        loader: &mut Loader<'_>,
    ) -> Result<Handle<Image>> {
        if !picture.is_opaque() {
            return loader.load(path);
        }
        let opaque = loader.load::<OpaqueImage>(path)?;
        Ok(self.shared.push_mut(opaque).get()?.0.clone())
    }

    fn make(&mut self, picture: &Picture, loader: &mut Loader<'_>) -> Result<Handle<Image>> {
        let pixels = picture.decode(&mut Through(loader)).map_err(Error::new)?;
        let (place, most) = (picture.place(), limits::PIXELS);
        self.pixels += pixels.rgba().len() as u64;
        if self.pixels > most {
            return Err(Error::new(format_args!(
                "{place}: with this, the model is over its limit of {most} pixels"
            )));
        }
        Ok(Handle::part(Internal, loader.path(), place, Image::new(pixels)))
    }
}
