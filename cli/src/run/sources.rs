//! Notices when a source of the game, or of a path dependency, is saved.
//!
//! It polls, as the hot reload of assets does, so it works alike on every system and however an editor saves.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// The looks over which the places that nobody is working in share their turns.
const ROUND: usize = 16;
/// The least time between two looks.
const REST: Duration = Duration::from_millis(15);

#[derive(Default)]
pub(super) struct Sources {
    /// Packages' folders, and single files.
    places: BTreeMap<PathBuf, Place>,
    looks: usize,
    last_look: Option<Instant>,
    /// When the latest save was, if that has not been told.
    saved: Option<Instant>,
}

struct Place {
    stamp: u64,
    /// It is looked at every time.
    is_favoured: bool,
}

impl Sources {
    /// Watches the package that `file` is in, which a build that `began` then has read.
    pub fn add_package_of(&mut self, file: &Path, began: SystemTime) {
        let Some(package) = file.ancestors().find(|it| it.join("Cargo.toml").is_file()) else {
            return;
        };
        if !self.places.contains_key(package) {
            self.add(package.to_owned(), began);
            let above = package.ancestors().skip(1).map(|it| it.join("Cargo.toml"));
            let settings = package.ancestors().map(|it| it.join(".cargo/config.toml"));
            above.chain(settings).filter(|it| it.is_file()).for_each(|it| self.add(it, began));
        }
    }

    /// Watches the files in cargo's `list` of what a program was built from, such as those that it includes.
    pub fn add_listed(&mut self, list: &Path, began: SystemTime) {
        let text = std::fs::read_to_string(list).unwrap_or_default().replace("\\ ", "\0");
        for word in text.split_once(": ").unwrap_or_default().1.split_whitespace() {
            let file = PathBuf::from(word.replace('\0', " "));
            let is_watched = is_source(&file)
                && !word.contains("..")
                && file.ancestors().any(|it| self.places.contains_key(it));
            // What a build script writes is no save.
            let is_output = list.parent().is_some_and(|profile| file.starts_with(profile));
            if !is_watched && !is_output {
                self.add(file, began);
            }
        }
    }

    fn add(&mut self, path: PathBuf, began: SystemTime) {
        self.places.entry(path).or_insert_with_key(|path| {
            let (stamp, latest) = look_at(path);
            if latest > began && latest <= SystemTime::now() {
                self.saved = Some(Instant::now());
            }
            Place { stamp, is_favoured: false }
        });
    }

    /// Has `package` looked at every time.
    pub fn favour(&mut self, package: &Path) {
        self.places.get_mut(package).into_iter().for_each(|place| place.is_favoured = true);
    }

    /// When the latest save was, if there has been one since this last said so. Unless it is `thorough`, a
    /// save in a package that has not changed before may take some looks to be seen.
    pub fn changed(&mut self, thorough: bool) -> Option<Instant> {
        self.look(thorough);
        self.saved.take()
    }

    /// Whether [`changed`](Self::changed) has a save to tell of.
    pub fn is_changed(&mut self) -> bool {
        if self.last_look.is_none_or(|last| last.elapsed() > REST) {
            self.look(false);
        }
        self.saved.is_some()
    }

    fn look(&mut self, thorough: bool) {
        (self.looks, self.last_look) = (self.looks + 1, Some(Instant::now()));
        for (index, (path, place)) in self.places.iter_mut().enumerate() {
            if thorough || place.is_favoured || index % ROUND == self.looks % ROUND {
                let (stamp, latest) = look_at(path);
                if std::mem::replace(&mut place.stamp, stamp) != stamp {
                    // A file that was moved here or deleted has no time to go by.
                    let age = latest.elapsed().ok().filter(|age| age.as_secs() < 5);
                    let saved = Instant::now().checked_sub(age.unwrap_or_default());
                    (self.saved, place.is_favoured) = (self.saved.max(saved), true);
                }
            }
        }
    }
}

fn is_source(file: &Path) -> bool {
    file.extension().is_some_and(|it| it == "rs") || file.ends_with("Cargo.toml")
}

/// A hash of the names, sizes and times of the sources at `place`, and the latest of those times.
fn look_at(place: &Path) -> (u64, SystemTime) {
    let (mut stamp, mut latest) = (0_u64, SystemTime::UNIX_EPOCH);
    let mut waiting = vec![place.to_owned()];
    while let Some(path) = waiting.pop() {
        let Ok(metadata) = std::fs::metadata(&path) else { continue };
        if metadata.is_file() {
            let time = metadata.modified().unwrap_or(latest);
            let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one((
                &path,
                metadata.len(),
                time,
            ));
            (stamp, latest) = (stamp.wrapping_add(hash), latest.max(time));
        } else if path == place
            || !["Cargo.toml", "CACHEDIR.TAG"].iter().any(|it| path.join(it).exists())
        {
            for entry in std::fs::read_dir(&path).into_iter().flatten().flatten() {
                let (name, is_folder) =
                    (entry.file_name(), entry.file_type().is_ok_and(|it| it.is_dir()));
                let is_passed = name.as_encoded_bytes().starts_with(b".")
                    || path == place && ["assets", "dist", "target"].iter().any(|it| name == *it);
                if !is_passed && (is_folder || is_source(name.as_ref())) {
                    waiting.push(entry.path());
                }
            }
        }
    }
    (stamp, latest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_of_a_source_or_an_included_file_is_told_once_and_no_other_is() {
        let folder = tempfile::tempdir().unwrap();
        let (root, mut length) = (folder.path().join("my game"), 0);
        let mut save = |name: &str| {
            length += 1;
            footlight::platform::write_atomically(&root.join(name), &vec![b' '; length]).unwrap();
        };
        ["Cargo.toml", "src/main.rs", "words.txt", "other/Cargo.toml"]
            .into_iter()
            .for_each(&mut save);
        let (list, words) = (folder.path().join("debug/game.d"), root.join("words.txt"));
        let listed = format!("game: {}\n", words.display().to_string().replace(' ', "\\ "));
        footlight::platform::write_atomically(&list, listed.as_bytes()).unwrap();
        let (mut sources, began) = (Sources::default(), SystemTime::now() + Duration::from_secs(1));
        sources.add_package_of(&root.join("src/main.rs"), began);
        sources.add_listed(&list, began);
        for name in ["src/main.rs", "src/new/deep.rs", "Cargo.toml", "words.txt"] {
            save(name);
            assert!(sources.changed(true).is_some() && sources.changed(true).is_none(), "{name}");
        }
        for name in
            ["src/.#main.rs", "src/main.rs~", "target/out.rs", "other/lib.rs", "assets/a.png"]
        {
            save(name);
            assert!(sources.changed(true).is_none(), "{name}");
        }
        std::fs::remove_file(root.join("src/new/deep.rs")).unwrap();
        assert!((0..ROUND).any(|_| sources.changed(false).is_some()));
    }
}
