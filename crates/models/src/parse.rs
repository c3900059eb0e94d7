//! Tells a model's format.

use crate::{Files, ModelData, gltf, obj};
use footlight_formats::FormatError;

impl ModelData {
    /// The model in `bytes`, which are those of `file`: glTF 2.0 as JSON or as a GLB, or OBJ if the
    /// name ends in `.obj`. Buffers and MTL files are read from `files`; pictures are not.
    pub fn parse(file: &str, bytes: &[u8], files: &mut dyn Files) -> Result<Self, FormatError> {
        let extension = file.rsplit_once('.').map_or(String::new(), |it| it.1.to_lowercase());
        let refuse = |cause: &str| Err(FormatError::new(file, cause));
        if bytes.starts_with(b"version https://git-lfs") {
            refuse("this is a Git LFS pointer, not a model; run `git lfs pull`")
        } else if bytes.starts_with(b"glTF") {
            gltf::parse(file, bytes, files)
        } else if extension == "obj" {
            obj::parse(file, bytes, files)
        } else if ["fbx", "blend", "dae", "stl", "ply", "3ds", "usd", "usdz"].contains(&&*extension)
        {
            refuse(&format!(".{extension} models are not supported; export it as glTF"))
        } else {
            gltf::parse(file, bytes, files)
        }
    }
}
