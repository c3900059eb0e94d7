//! Finds the folder that a game would load a file from.

use footlight::platform::AssetFolder;
use footlight::raw::formats::path::normalize;
use footlight::{Asset, Error, Handle, Result, Source};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Where the paths in a file start from.
#[derive(Clone, Debug)]
pub(crate) enum Root {
    /// Nowhere: the file may refer to any other, by a path relative to itself.
    Anywhere,
    /// An absolute folder above the file, which paths cannot leave.
    Folder(PathBuf),
}

impl Root {
    /// The folder called `assets` that `file` is in, if there is one.
    pub fn assets_of(file: &Path) -> Self {
        assets_folders(&absolute(file)).pop().map_or(Self::Anywhere, Self::Folder)
    }

    /// The root of a `T` whose paths start at the top of the assets, as those of a prefab do. Outside
    /// a folder called `assets`, that is the nearest folder above it in which they are all found.
    pub fn search<T: Asset>(file: &Path) -> Self {
        let whole = absolute(file);
        let mut folders = assets_folders(&whole);
        if folders.is_empty() {
            folders.extend(whole.ancestors().skip(1).map(Path::to_owned));
        }
        // If it loads from none, the one in which it gets furthest gives the most useful error.
        let mut best = (0, Self::Anywhere);
        for root in folders.into_iter().map(Self::Folder) {
            let source = Arc::new(Counting(root.source(), AtomicUsize::new(0)));
            let load = || Handle::<T>::load_from(Arc::clone(&source), &root.path_of(file));
            if crate::kind::quietly(load).is_ok() {
                return root;
            } else if source.1.load(Relaxed) > best.0 {
                best = (source.1.load(Relaxed), root);
            }
        }
        best.1
    }

    pub fn source(&self) -> AssetFolder {
        match self {
            Self::Anywhere => AssetFolder::new(".").unconfined(),
            Self::Folder(folder) => AssetFolder::new(folder),
        }
    }

    /// The asset path of `file` in this root's source.
    pub fn path_of(&self, file: &Path) -> String {
        let whole = absolute(file);
        let inner = match self {
            Self::Anywhere => file,
            Self::Folder(folder) => whole.strip_prefix(folder).unwrap_or(file),
        };
        normalize(&inner.to_string_lossy())
    }

    /// Loads `file`. An error calls it what the user did.
    pub fn load<T: Asset>(&self, file: &Path) -> Result<Arc<T>> {
        let (inner, given) = (self.path_of(file), normalize(&file.to_string_lossy()));
        let loaded = Handle::load_from(self.source(), &inner).and_then(|handle| handle.get());
        loaded.map_err(|error| match error.to_string().strip_prefix(&inner) {
            Some(rest) => Error::new(format_args!("{given}{rest}")),
            None => error.context(given),
        })
    }
}

/// `path` from the top of the disk, with no `..` in it. Links stay, since `assets` may be one.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        match part {
            Component::ParentDir => _ = whole.pop(),
            part => whole.push(part),
        }
    }
    whole
}

/// The folders called `assets` above `file`, nearest first. One that is a game's stands alone.
fn assets_folders(file: &Path) -> Vec<PathBuf> {
    let all = file.ancestors().skip(1).filter(|folder| folder.ends_with("assets"));
    let of_game = all.clone().find(|folder| folder.with_file_name("Cargo.toml").is_file());
    of_game.map_or_else(|| all.map(Path::to_owned).collect(), |folder| vec![folder.to_owned()])
}

/// A folder, and how many files have been read from it.
struct Counting(AssetFolder, AtomicUsize);

impl Source for Counting {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        self.0.read(path).inspect(|_| _ = self.1.fetch_add(1, Relaxed))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.0.list(folder)
    }
}
