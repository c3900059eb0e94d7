//! How one asset is made from its files.

use super::entry::{Contents, Entry, Kind, Slot, Stamps, Value};
use super::handle::Handle;
use super::library::Library;
use crate::error::{guard, short_name};
use crate::files::FileHash;
use crate::{Error, Result, Source};
use footlight_describe::Internal;
use footlight_formats::{limits, path};
use rustc_hash::FxHashSet;
use std::any::{Any, TypeId};
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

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

/// Lets an asset that is being loaded reach the files that it refers to. With hot reload on, the
/// asset is loaded again when any of them changes.
pub struct Loader<'a> {
    pub(super) library: &'a Arc<Library>,
    /// The asset that is being loaded, after those that are waiting for it.
    open: Vec<Open>,
    progress: &'a AtomicU32,
    pub(super) hashes: Vec<FileHash>,
}

crate::opaque_debug!(Loader<'_>);

struct Open {
    kind: Kind,
    path: String,
    files: Stamps,
    assets: FxHashSet<(TypeId, String)>,
    height: u32,
    digest: u64,
}

impl<'a> Loader<'a> {
    pub(super) fn new(library: &'a Arc<Library>, progress: &'a AtomicU32) -> Self {
        Self { library, open: Vec::new(), progress, hashes: Vec::new() }
    }

    /// The path of the asset that is being loaded.
    pub fn path(&self) -> &str {
        self.open.last().map_or("", |open| &open.path)
    }

    /// The asset path that `reference` means when it is written in this asset's file.
    pub fn resolve(&self, reference: &str) -> String {
        path::resolve(self.path(), reference)
    }

    /// The bytes at the asset path `path`.
    pub fn read(&mut self, path: &str) -> Result<Vec<u8>> {
        let path = self.locate(path);
        self.depend_on(path.clone());
        let bytes = self.library.source.read(&path);
        let hash = bytes.as_deref().map_or(0, xxhash_rust::xxh3::xxh3_64);
        self.open
            .last_mut()
            .into_iter()
            .for_each(|open| open.digest = open.digest.rotate_left(7) ^ hash);
        self.hashes.push((path, hash));
        bytes
    }

    /// Whether there is a file at the asset path `path`.
    pub fn has(&mut self, path: &str) -> bool {
        let path = self.locate(path);
        self.depend_on(path.clone());
        self.library.source.has(&path)
    }

    /// The names of the files in the asset folder `folder`, sorted.
    pub fn list(&mut self, folder: &str) -> Vec<String> {
        let folder = path::normalize(folder);
        self.depend_on(format!("{folder}/"));
        self.library.source.list(&folder)
    }

    /// Loads the asset at the asset path `path` now, or shares it if it is in memory.
    pub fn load<T: Asset>(&mut self, path: &str) -> Result<Handle<T>> {
        self.load_slot(Kind::of::<T>(), path).map(Handle::of)
    }

    pub(super) fn load_slot(&mut self, kind: Kind, path: &str) -> Result<Arc<Slot>> {
        let path = self.locate(path);
        if self.open.iter().any(|open| open.path == path && open.kind.id == kind.id) {
            return Err(Error::new(format_args!("{path}: it refers to itself")));
        } else if self.open.len() == limits::NESTING {
            let most = limits::NESTING;
            return Err(Error::new(format_args!(
                "{path}: assets refer to others over {most} deep"
            )));
        }
        let entry = self.entry(kind, &path);
        let contents = entry.contents();
        if let Some(open) = self.open.last_mut() {
            contents
                .files
                .iter()
                .for_each(|(file, stamp)| _ = open.files.entry(file.clone()).or_insert(*stamp));
            open.assets.extend(contents.assets.iter().cloned().chain([(kind.id, path.clone())]));
            open.height = open.height.max(contents.height + 1);
        }
        // An edit can close a circle through an asset that is in memory already.
        let circle = self
            .open
            .iter()
            .find(|open| contents.assets.contains(&(open.kind.id, open.path.clone())));
        let circle = circle
            .map(|open| Error::new(format_args!("{path}: {}: it refers to itself", open.path)));
        let failure = contents.value.as_ref().err().cloned().or(circle);
        drop(contents);
        self.count_files();
        failure.map_or_else(|| Ok(Slot::holding(entry)), Err)
    }

    /// A hash of the files that this load has read itself, in order. A save keeps it, to tell whether they have changed.
    #[doc(hidden)]
    pub fn digest(&self, _: Internal) -> u64 {
        self.open.last().map_or(0, |open| open.digest)
    }

    /// The types that the game knows.
    #[doc(hidden)]
    pub fn types(&self, _: Internal) -> &footlight_describe::Types {
        &self.library.types
    }

    /// Logs a warning about this asset, after its name.
    pub fn warn(&self, message: impl fmt::Display) {
        log::warn!("{}: {message}", self.path());
    }

    /// The value that this load is to take the place of, if it is a hot reload.
    pub(super) fn previous<T: Asset>(&self) -> Option<Arc<T>> {
        let entry = self.library.find(Kind::of::<T>(), self.path())?;
        let value = entry.contents().value.clone();
        value.ok()?.downcast().ok()
    }

    pub(super) fn entry(&mut self, kind: Kind, path: &str) -> Arc<Entry> {
        let library = self.library;
        let load = || library.share(Entry::new(kind, path, self.contents(kind, path)));
        library.find(kind, path).unwrap_or_else(load)
    }

    pub(super) fn contents(&mut self, kind: Kind, path: &str) -> Contents {
        let depth = self.open.len();
        self.open.push(Open {
            kind,
            path: path.to_owned(),
            files: Stamps::default(),
            assets: FxHashSet::default(),
            height: 0,
            digest: 0,
        });
        let outcome =
            guard(|| match kind.load.and_then(|load| (load as &dyn Any).downcast_ref::<Load>()) {
                Some(load) => load(self.read(path)?, self),
                None => Err(Error::new("it was made in memory")),
            });
        let Open { files, assets, height, .. } = self.open.remove(depth);
        let named = |error: Error| {
            if error.to_string().starts_with(path) { error } else { error.context(path) }
        };
        let bytes = outcome.as_ref().map_or(0, |(_, bytes)| *bytes);
        Contents {
            value: outcome.map(|(value, _)| value).map_err(named),
            bytes,
            files,
            assets,
            height,
        }
    }

    /// A `%` may be a part of a file's name, or the start of a character that an editor encoded.
    fn locate(&self, path: &str) -> String {
        let path = path::normalize(path);
        let decoded = path::percent_decode(&path).filter(|_| !self.library.source.has(&path));
        decoded.map_or(path, |decoded| path::normalize(&decoded))
    }

    fn depend_on(&mut self, path: String) {
        if let Some(open) = self.open.last_mut() {
            open.files.entry(path).or_insert_with_key(|path| self.library.stamp(path));
        }
        self.count_files();
    }

    fn count_files(&self) {
        let files = self.open.first().map_or(0, |open| open.files.len());
        self.progress.store(files.saturating_sub(1) as u32, Ordering::Relaxed);
    }
}

/// Gives the asset and the memory that it takes.
type Load = fn(Vec<u8>, &mut Loader<'_>) -> Result<(Value, usize)>;

impl Kind {
    pub fn of<T: Asset>() -> Self {
        fn load<T: Asset>(bytes: Vec<u8>, loader: &mut Loader<'_>) -> Result<(Value, usize)> {
            let length = bytes.len();
            let asset = T::load(bytes, loader)?;
            let memory = Some(asset.memory()).filter(|&memory| memory > 0).unwrap_or(length);
            Ok((Arc::new(asset), memory))
        }
        Self {
            id: TypeId::of::<T>(),
            name: short_name::<T>,
            load: Some(const { &(load::<T> as Load) }),
        }
    }
}

impl Library {
    /// Loads or shares an asset. `progress` counts the files that it refers to, as they are read.
    pub fn load(
        self: &Arc<Self>,
        kind: Kind,
        path: &str,
        progress: &AtomicU32,
    ) -> (Arc<Entry>, Vec<FileHash>) {
        let mut loader = Loader::new(self, progress);
        (loader.entry(kind, path), loader.hashes)
    }

    /// Loads an asset afresh, sharing those that it refers to.
    pub fn reload(self: &Arc<Self>, entry: &Entry) -> Contents {
        Loader::new(self, &AtomicU32::new(0)).contents(entry.kind, &entry.path)
    }
}

impl<T: Asset> Handle<T> {
    /// Loads `path` from `source` on this thread, with no engine, as a tool or a test may want.
    pub fn load_from(source: impl Source + 'static, path: &str) -> Result<Self> {
        Loader::new(&Library::new(Arc::new(source), Default::default()), &AtomicU32::new(0))
            .load(path)
    }
}
