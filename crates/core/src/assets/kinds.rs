//! The traits that make a type an asset, and the core's own assets.

use super::Loader;
use super::handle::Slot;
use super::library::Value;
use crate::Result;
use crate::error::short_name;
use footlight_describe::Internal;
use footlight_draw::{Image, Shader};
use footlight_formats::ini::Ini;
use footlight_formats::{image, json, limits, ron, text};
use serde::de::DeserializeOwned;
use std::any::TypeId;
use std::sync::Arc;

/// A type that can be loaded from a file.
///
/// ```
/// # use footlight_core::*;
/// struct Words(Vec<String>);
///
/// impl Asset for Words {
///     fn load(bytes: Vec<u8>, loader: &mut Loader) -> Result<Self> {
///         Ok(Self(loader.text(&bytes)?.lines().map(str::to_owned).collect()))
///     }
/// }
/// ```
pub trait Asset: Sized + Send + Sync + 'static {
    /// Makes the asset from the `bytes` of its file. It runs on another thread, and should depend on
    /// nothing but those bytes and what it gets from `loader`. An error is given the file's name.
    fn load(bytes: Vec<u8>, loader: &mut Loader<'_>) -> Result<Self>;

    /// About how many bytes it takes, for [`Assets::list`](crate::Assets::list). With 0, the size
    /// of its file is listed.
    fn memory(&self) -> usize {
        0
    }
}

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

/// An asset's type, without the type.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    pub id: TypeId,
    pub name: fn() -> &'static str,
    pub load: Load,
}

/// Gives the asset and the memory that it takes.
type Load = fn(Vec<u8>, &mut Loader<'_>) -> Result<(Value, usize)>;

/// Stands for an asset, of any type, that a saved game had in memory. Asking for that loads it on the spot.
struct Promise;

impl Kind {
    pub fn without_file<T: 'static>() -> Self {
        let load = |_, _: &mut Loader<'_>| Err(crate::Error::new("it was made in memory"));
        Self { id: TypeId::of::<T>(), name: short_name::<T>, load }
    }

    pub fn promise() -> Self {
        Self::without_file::<Promise>()
    }

    pub fn is_promise(self) -> bool {
        self.id == TypeId::of::<Promise>()
    }

    /// A slot for the asset at `path`, which is normalized.
    pub fn slot(self, path: &str) -> Arc<Slot> {
        if self.is_promise() {
            Slot::made(self, path, Arc::new(Promise))
        } else {
            Slot::empty(path)
        }
    }

    pub fn of<T: Asset>() -> Self {
        let load = |bytes: Vec<u8>, loader: &mut Loader<'_>| {
            let length = bytes.len();
            let asset = T::load(bytes, loader)?;
            let memory = Some(asset.memory()).filter(|&memory| memory > 0).unwrap_or(length);
            Ok((Arc::new(asset) as Value, memory))
        };
        Self { id: TypeId::of::<T>(), name: short_name::<T>, load }
    }
}
