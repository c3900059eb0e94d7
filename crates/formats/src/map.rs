//! Reads a file of either map editor.

use crate::tiled::{
    FileKind, Files, Reader, World, open, read_map, read_template, read_tileset, read_world,
};
use crate::{FormatError, ldtk};

impl World {
    /// Reads the `bytes` of `file`, which may be of any [`FileKind`], whatever its name.
    pub fn parse(file: &str, bytes: &[u8], files: &mut dyn Files) -> Result<Self, FormatError> {
        let reader = &mut Reader::new(file, files);
        open(file, bytes, |root| {
            let unknown = || root.error("this is not a Tiled or LDtk file");
            let kind = FileKind::of_root(root).ok_or_else(unknown)?;
            let levels = match kind {
                FileKind::Map => vec![read_map(root, reader)?],
                FileKind::Tileset => vec![read_tileset(root, reader)?],
                FileKind::Template => vec![read_template(root, reader)?],
                FileKind::World => read_world(root, reader)?,
                FileKind::Project => ldtk::read_project(root, reader)?,
                FileKind::Level => vec![ldtk::read_lone_level(root, reader)?],
            };
            Ok(Self { kind, levels, ignored: std::mem::take(&mut reader.ignored) })
        })
    }
}
