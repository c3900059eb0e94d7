//! Projects of the LDtk editor. They are read into the types of
//! [`tiled`](crate::tiled), so a game handles the maps of both editors in one way.

mod definitions;
mod entity;
mod layer;
mod project;

pub(crate) use project::{read_lone_level, read_project};
