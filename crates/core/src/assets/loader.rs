//! How one asset is made from its files.

use super::handle::{Handle, Value};
use crate::error::guard;
use crate::{Error, Result, Source};
use footlight_draw::Image;
use footlight_formats::ini::Ini;
use footlight_formats::{image, limits, path};
use rustc_hash::FxHashMap;
use std::any::{Any, TypeId};
use std::sync::{Arc, Mutex, PoisonError, Weak};

/// A type that can be loaded from a file.
///
/// ```
/// # use footlight_core::*;
/// struct Words(Vec<String>);
///
/// impl Asset for Words {
///     fn load(bytes: Vec<u8>, _: &mut Loader) -> Result<Self> {
///         Ok(Self(String::from_utf8(bytes)?.lines().map(str::to_owned).collect()))
///     }
/// }
/// ```
pub trait Asset: Sized + Send + Sync + 'static {
    /// Makes the asset from the `bytes` of its file. It runs on another thread, and should depend on
    /// nothing but those bytes and what it gets from `loader`. An error is given the file's name.
    fn load(bytes: Vec<u8>, loader: &mut Loader<'_>) -> Result<Self>;
}

/// Reads a PNG file.
impl Asset for Image {
    fn load(bytes: Vec<u8>, loader: &mut Loader<'_>) -> Result<Self> {
        Ok(Self::new(image::decode(loader.path(), &bytes)?))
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
    load: fn(Vec<u8>, &mut Loader<'_>) -> Result<Value>,
}

impl Kind {
    pub fn of<T: Asset>() -> Self {
        Self { id: TypeId::of::<T>(), load: |bytes, loader| Ok(Arc::new(T::load(bytes, loader)?)) }
    }
}

/// What the loading threads share.
pub(super) struct Library {
    source: Arc<dyn Source>,
    /// The assets that are in memory. It only saves work: what the simulation sees of an asset
    /// never depends on it.
    alive: Mutex<FxHashMap<(TypeId, String), Weak<dyn Any + Send + Sync>>>,
}

/// A file that was read, and the hash of its bytes, or 0 if it was missing.
pub(crate) type FileHash = (String, u64);

impl Library {
    pub fn new(source: Arc<dyn Source>) -> Self {
        Self { source, alive: Mutex::default() }
    }

    pub fn load(&self, kind: Kind, path: &str) -> (Result<Value>, Vec<FileHash>) {
        let mut loader = Loader { library: self, paths: Vec::new(), hashes: Vec::new() };
        (loader.load_value(kind, path), loader.hashes)
    }

    /// The asset that is in memory under `key`. If there is none, `new` becomes it.
    fn share(&self, key: &(TypeId, String), new: Option<Value>) -> Option<Value> {
        let mut alive = self.alive.lock().unwrap_or_else(PoisonError::into_inner);
        alive.get(key).and_then(Weak::upgrade).or_else(|| {
            let new = new?;
            if alive.len() == alive.capacity() {
                alive.retain(|_, value| value.strong_count() > 0);
            }
            alive.insert(key.clone(), Arc::downgrade(&new));
            Some(new)
        })
    }
}

/// Lets an asset that is being loaded reach the files that it refers to.
pub struct Loader<'a> {
    library: &'a Library,
    /// The asset that is being loaded, after those that are waiting for it.
    paths: Vec<String>,
    hashes: Vec<FileHash>,
}

impl Loader<'_> {
    /// The path of the asset that is being loaded.
    pub fn path(&self) -> &str {
        self.paths.last().map_or("", String::as_str)
    }

    /// The asset path that `reference` means when it is written in this asset's file.
    pub fn resolve(&self, reference: &str) -> String {
        path::resolve(self.path(), reference)
    }

    /// The bytes at the asset path `path`.
    pub fn read(&mut self, path: &str) -> Result<Vec<u8>> {
        let path = path::normalize(path);
        let bytes = self.library.source.read(&path);
        self.hashes.push((path, bytes.as_deref().map_or(0, xxhash_rust::xxh3::xxh3_64)));
        bytes
    }

    /// Loads the asset at the asset path `path` now, or shares it if it is in memory.
    pub fn load<T: Asset>(&mut self, path: &str) -> Result<Handle<T>> {
        let path = path::normalize(path);
        Ok(Handle::ready(&path, self.load_value(Kind::of::<T>(), &path)?))
    }

    fn load_value(&mut self, kind: Kind, path: &str) -> Result<Value> {
        let key = (kind.id, path.to_owned());
        if let Some(value) = self.library.share(&key, None) {
            return Ok(value);
        }
        if self.paths.contains(&key.1) {
            return Err(Error::new(format_args!("{path}: it refers to itself")));
        } else if self.paths.len() == limits::NESTING {
            return Err(Error::new(format_args!(
                "{path}: assets refer to others over {} deep",
                limits::NESTING
            )));
        }
        let depth = self.paths.len();
        self.paths.push(path.to_owned());
        let outcome = guard(|| (kind.load)(self.read(path)?, self));
        self.paths.truncate(depth);
        let named = |error: Error| {
            if error.to_string().starts_with(path) { error } else { error.context(path) }
        };
        let value = outcome.map_err(named)?;
        Ok(self.library.share(&key, Some(Arc::clone(&value))).unwrap_or(value))
    }
}
