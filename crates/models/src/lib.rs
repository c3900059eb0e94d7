//! Footlight's readers of glTF and OBJ models, from bytes to plain data.
//!
//! Nothing here touches the file system, and no input makes it panic.

mod clip;
mod data;
mod files;
mod gloss;
mod gltf;
pub mod limits;
mod obj;
mod parse;
mod picture;

pub use clip::{Channel, Clip, Interpolation, Property};
pub use data::{LightData, MaterialData, MeshPart, ModelData, NodeData, SceneData, SkinData};
pub use files::Files;
pub use picture::Picture;
