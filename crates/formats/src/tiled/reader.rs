//! What is kept while a file and those that it refers to are read.

use super::{FileKind, Item, MAX_INHERITED, Object, Tileset, open};
use crate::xml::Result;
use crate::{limits, path};
use glam::UVec2;
use std::collections::{BTreeMap, BTreeSet};

/// The files that a map may refer to, by their asset paths. An error names the file and the cause.
pub trait Files {
    /// The bytes at `path`.
    fn read(&mut self, path: &str) -> std::result::Result<Vec<u8>, String>;

    /// The names of the files in `folder`, which is empty for the top, sorted.
    fn list(&mut self, folder: &str) -> Vec<String>;
}

impl Files for BTreeMap<String, Vec<u8>> {
    fn read(&mut self, path: &str) -> std::result::Result<Vec<u8>, String> {
        self.get(path).cloned().ok_or_else(|| format!("{path}: no such file"))
    }

    fn list(&mut self, folder: &str) -> Vec<String> {
        let split = self.keys().map(|file| file.rsplit_once('/').unwrap_or(("", file)));
        split.filter(|(home, _)| *home == folder).map(|(_, name)| name.to_owned()).collect()
    }
}

pub(crate) struct Reader<'a> {
    pub files: &'a mut dyn Files,
    /// The files that are being read, each for the one before.
    open: Vec<String>,
    cells_left: u64,
    inherited: usize,
    pub ignored: BTreeSet<String>,
    /// External tilesets, by path.
    pub(super) known_tilesets: BTreeMap<String, Tileset>,
    /// Those of the present map, in the order of their `first_gid`.
    pub(super) tilesets: Vec<Tileset>,
    /// Those of the present map, by path, with their tiles as it numbers them.
    pub(super) templates: BTreeMap<String, Object>,
}

impl<'a> Reader<'a> {
    pub fn new(file: &str, files: &'a mut dyn Files) -> Self {
        let (inherited, ignored, known_tilesets, tilesets, templates) = Default::default();
        let (open, cells_left) = (vec![path::normalize(file)], limits::MAP_CELLS);
        Self { files, open, cells_left, inherited, ignored, known_tilesets, tilesets, templates }
    }

    pub fn ignore(&mut self, feature: impl Into<String>) {
        self.ignored.insert(feature.into());
    }

    /// Counts a block of cells against the limits. They are stored in whole chunks.
    pub fn spend(&mut self, at: Item<'_>, size: UVec2, corner: UVec2) -> Result<()> {
        let [width, height] = size.to_array().map(|side| u64::from(side).next_multiple_of(16));
        let (cells, reach) = (limits::MAP_CELLS, limits::MAP_REACH);
        if size.max(corner).max_element() > reach || width * height > self.cells_left {
            return Err(
                at.error(format_args!("a map is limited to {cells} cells, and {reach} a side"))
            );
        }
        self.cells_left -= width * height;
        Ok(())
    }

    /// Counts the `bytes` that are about to be copied from a definition, which a small file could multiply.
    pub fn inherit(&mut self, at: Item<'_>, bytes: usize) -> Result<()> {
        self.inherited += bytes;
        if self.inherited > MAX_INHERITED {
            let limit =
                format!("{} MiB from templates, tiles and definitions", MAX_INHERITED >> 20);
            return Err(at.error(format_args!("objects are limited to inheriting {limit}")));
        }
        Ok(())
    }

    /// Reads `file`, which `from` refers to, and which must be of `kind`.
    pub fn follow<T>(
        &mut self,
        from: Item<'_>,
        file: &str,
        kind: FileKind,
        read: impl FnOnce(Item<'_>, &mut Self) -> Result<T>,
    ) -> Result<T> {
        let noun = kind.noun();
        if self.open.iter().any(|open| open == file) {
            return Err(from.error(format_args!("the {noun} {file} refers to itself")));
        } else if self.open.len() > 8 {
            return Err(from.error("files refer to others over 8 deep"));
        }
        let bytes = (self.files.read(file))
            .map_err(|cause| from.error(format_args!("needs the {noun} {cause}")))?;
        self.open.push(file.to_owned());
        let outcome = open(file, &bytes, |root| match FileKind::of_root(root) {
            Some(found) if found == kind => read(root, self),
            Some(found) => Err(root.error(format_args!("this is a {}", found.noun()))),
            None => Err(root.error(format_args!("this is not a {noun}"))),
        });
        self.open.pop();
        outcome.map_err(|error| from.error(format_args!("needs the {noun} {error}")))
    }
}
