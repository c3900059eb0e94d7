//! Assets in a folder on disk.

use crate::disk::read_limited;
use footlight_core::{Error, Result, Source};
use footlight_formats::{did_you_mean, path};
use std::collections::BTreeSet;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

/// A folder of assets. A path's letter case must be right on every system, so that a game made on
/// one works on the others.
#[derive(Clone, Debug)]
pub struct AssetFolder {
    root: PathBuf,
    confined: bool,
}

impl AssetFolder {
    /// The folder `root`, which paths cannot leave.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), confined: true }
    }

    /// Lets paths be absolute or lead out of the folder, as a tool that opens any file needs.
    #[must_use]
    pub fn unconfined(self) -> Self {
        Self { confined: false, ..self }
    }

    fn place(&self, asset: &str) -> Option<PathBuf> {
        (!self.confined || path::is_confined(asset)).then(|| self.root.join(asset))
    }

    /// A hint, which may be empty, if some part of `asset` is not spelt as any entry of its folder is.
    fn misspelling(&self, asset: &str) -> Option<String> {
        let mut folder = self.root.clone();
        for part in Path::new(asset).components() {
            if let std::path::Component::Normal(name) = part {
                let name = name.to_str()?;
                let entries = fs::read_dir(&folder)
                    .ok()?
                    .filter_map(|entry| entry.ok()?.file_name().into_string().ok());
                let mut names: Vec<_> = entries.collect();
                // macOS may list an accented name in another form, and find it all the same.
                let other_case = |other: &String| other.to_lowercase() == name.to_lowercase();
                if !names.iter().any(|other| other == name)
                    && (names.iter().any(other_case) || !folder.join(name).exists())
                {
                    names.sort();
                    return Some(did_you_mean(name, &names));
                }
            }
            folder.push(part);
        }
        None
    }
}

impl Source for AssetFolder {
    fn read(&self, asset: &str) -> Result<Vec<u8>> {
        let Some(file) = self.place(asset) else {
            return Err(Error::new(format_args!(
                "{asset}: this is outside the asset folder; move the file inside"
            )));
        };
        // Linux is strict by itself, and is spared a listing for each file.
        let suspect = !cfg!(target_os = "linux") || !file.exists();
        let place =
            if self.confined { format!(" in {}", self.root.display()) } else { String::new() };
        let missing =
            |detail: String| Error::new(format_args!("{asset}: no such file{place}{detail}"));
        if let Some(hint) = suspect.then(|| self.misspelling(asset)).flatten() {
            return Err(missing(hint));
        }
        read_limited(&file)
            .map_err(|error| Error::from(error).context(asset))?
            .ok_or_else(|| missing(String::new()))
    }

    fn has(&self, asset: &str) -> bool {
        self.place(asset).is_some_and(|file| file.is_file())
            && (cfg!(target_os = "linux") || self.misspelling(asset).is_none())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        // An empty root is the working folder.
        let entries = self.place(folder).and_then(|folder| fs::read_dir(folder.join(".")).ok());
        let files = entries.into_iter().flatten().flatten().filter(|entry| entry.path().is_file());
        let mut names: Vec<_> =
            files.filter_map(|file| file.file_name().into_string().ok()).collect();
        names.sort();
        names
    }

    /// Hidden folders are left out, and a link to a folder is followed only once.
    fn paths(&self) -> Vec<String> {
        let (mut paths, mut folders, mut seen) = (Vec::new(), vec![String::new()], BTreeSet::new());
        while let Some(folder) = folders.pop() {
            let place = self.root.join(&folder).join(".");
            let real = place.canonicalize().ok().filter(|real| seen.insert(real.clone()));
            let entries = real.into_iter().flat_map(fs::read_dir).flatten().flatten();
            let names: BTreeSet<_> = entries.flat_map(|it| it.file_name().into_string()).collect();
            for name in names {
                if place.join(&name).is_file() {
                    paths.push(format!("{folder}{name}"));
                } else if !name.starts_with('.') {
                    folders.push(format!("{folder}{name}/"));
                }
            }
        }
        paths
    }

    fn stamp(&self, asset: &str) -> u64 {
        let Some(Ok(file)) = self.place(asset).map(fs::metadata) else { return 0 };
        let marks = (file.len(), file.modified().ok(), file.created().ok());
        BuildHasherDefault::<DefaultHasher>::default().hash_one(marks)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_paths_are_listed_but_for_hidden_folders_and_loops() {
        let folder = tempfile::tempdir().unwrap();
        for file in ["a", "art/deep/b", ".git/c"].map(|file| folder.path().join(file)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }
        #[cfg(unix)]
        std::os::unix::fs::symlink("..", folder.path().join("art/up")).unwrap();
        assert_eq!(AssetFolder::new(folder.path()).paths(), ["a", "art/deep/b"]);
    }

    #[test]
    fn a_wrong_letter_case_is_an_error_that_suggests_the_right_name() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("Art")).unwrap();
        fs::write(folder.path().join("Art/héros.png"), "x").unwrap();
        let assets = AssetFolder::new(folder.path());
        let error = |path| assets.read(path).unwrap_err().to_string();
        assert_eq!(assets.read("Art/héros.png").unwrap(), b"x");
        assert!(error("art/héros.png").ends_with("did you mean `Art`?"));
        assert!(error("Art/HÉROS.png").ends_with("did you mean `héros.png`?"));
        assert!(error("../secret").contains("outside the asset folder"));
        assert!(error("Art").starts_with("Art: this is a folder"));
    }
}
