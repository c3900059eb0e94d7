//! The core's own assets, and those that serde reads.

use super::loader::{Asset, Loader};
use crate::Result;
use footlight_describe::Internal;
use footlight_draw::{Image, Shader};
use footlight_formats::ini::Ini;
use footlight_formats::{image, json, limits, ron, text};
use serde::de::DeserializeOwned;

/// Makes a serde type an [`Asset`], which is read as RON from a `.ron` file and otherwise as JSON.
/// A [`Handle`](super::Handle) in it is a path from the asset folder, and is loaded with it.
///
/// ```
/// # use footlight_core::*;
/// #[derive(serde::Deserialize)]
/// struct Wave {
///     enemies: u32,
/// }
///
/// impl SerdeAsset for Wave {}
/// ```
pub trait SerdeAsset: DeserializeOwned + Send + Sync + 'static {}

#[diagnostic::do_not_recommend]
impl<T: SerdeAsset> Asset for T {
    fn load(bytes: Vec<u8>, loader: &mut Loader<'_>) -> Result<Self> {
        let file = loader.path().to_owned();
        loader.deserialize(|| parse(&file, &bytes))
    }
}

impl Loader<'_> {
    /// `bytes` as text, however an editor has saved it: UTF-8 or UTF-16, with or without a byte order mark.
    pub fn text(&self, bytes: &[u8]) -> Result<String> {
        Ok(footlight_formats::text::document(
            self.path(),
            bytes,
            footlight_formats::limits::TEXT_BYTES,
        )?)
    }

    /// The `T` in this asset's `bytes`, which are RON if its name ends in `.ron` and otherwise JSON.
    pub fn parse<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T> {
        parse(self.path(), bytes)
    }
}

fn parse<T: DeserializeOwned>(file: &str, bytes: &[u8]) -> Result<T> {
    let is_ron = file.to_lowercase().ends_with(".ron");
    Ok(if is_ron { ron::parse(file, bytes) } else { json::parse(file, bytes) }?)
}

/// Reads a PNG or JPEG file, or the first frame of a GIF, WebP or Aseprite file.
impl Asset for Image {
    fn load(bytes: Vec<u8>, loader: &mut Loader<'_>) -> Result<Self> {
        Ok(Self::new(image::decode(loader.path(), &bytes)?))
    }

    fn memory(&self) -> usize {
        self.texels().map_or(0, size_of_val)
    }
}

/// Reads a WGSL file. The GPU renderer checks it when it is first drawn with.
impl Asset for Shader {
    fn load(bytes: Vec<u8>, loader: &mut Loader<'_>) -> Result<Self> {
        let source = text::document(loader.path(), &bytes, limits::SHADER_BYTES)?;
        Ok(loader.previous::<Self>().map_or_else(
            || Self::new(loader.path(), &source),
            |old| old.revised(Internal, &source),
        ))
    }
}

impl Asset for Ini {
    fn load(bytes: Vec<u8>, loader: &mut Loader<'_>) -> Result<Self> {
        let ini = Self::parse(loader.path(), &bytes)?;
        ini.faults().take(20).for_each(|fault| log::warn!("{fault}"));
        Ok(ini)
    }
}
