//! Projects of the LDtk editor. They are read into the types of
//! [`tiled`](crate::tiled), so a game handles the maps of both editors in one way.

mod definitions;
mod entity;
mod layer;
mod project;

pub(crate) use project::{read_lone_level, read_project};

use crate::FormatError;
use crate::tiled::{FileKind, Files, World};

/// Reads the `bytes` of `file`, which is a project (`.ldtk`) or one of its levels (`.ldtkl`).
pub fn parse(file: &str, bytes: &[u8], files: &mut dyn Files) -> Result<World, FormatError> {
    let world = World::parse(file, bytes, files)?;
    match world.kind {
        FileKind::Project | FileKind::Level => Ok(world),
        other => Err(FormatError::new(file, format_args!("this is a Tiled {}", other.noun()))),
    }
}
