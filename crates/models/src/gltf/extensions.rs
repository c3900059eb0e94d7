//! The JSON of the extensions that change how a file's data is stored, or what it stands for.

use super::schema::{Attributes, TextureUse};
use super::values::{Name, Real, Whole};
use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct PrimitiveExtensions {
    #[serde(rename = "KHR_draco_mesh_compression")]
    pub draco: Option<Draco>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(not(feature = "draco"), expect(dead_code))]
pub(super) struct Draco {
    pub buffer_view: Whole,
    /// The ids that they have in the compressed mesh.
    pub attributes: Attributes,
}

/// Those of a buffer, or of a view.
#[derive(Deserialize)]
pub(super) struct StorageExtensions<T> {
    #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
    pub meshopt: Option<T>,
}

#[derive(Deserialize)]
pub(super) struct MeshoptBuffer {
    /// Whether only a reader that lacks the extension needs it.
    #[serde(default)]
    pub fallback: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(not(feature = "meshopt"), expect(dead_code))]
pub(super) struct Meshopt {
    pub buffer: Whole,
    #[serde(default)]
    pub byte_offset: Whole,
    pub byte_length: Whole,
    pub byte_stride: Whole,
    pub count: Whole,
    pub mode: Name,
    pub filter: Option<Name>,
}

#[derive(Deserialize)]
pub(super) struct SourceExtensions {
    #[serde(rename = "EXT_texture_webp")]
    pub webp: Option<Source>,
}

#[derive(Deserialize)]
pub(super) struct Source {
    pub source: Option<Whole>,
}

#[derive(Deserialize)]
pub(super) struct Instancing {
    #[serde(default)]
    pub attributes: Attributes,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SpecularGlossiness {
    pub diffuse_factor: Option<[Real; 4]>,
    pub diffuse_texture: Option<TextureUse>,
    pub specular_factor: Option<[Real; 3]>,
    pub glossiness_factor: Option<Real>,
    pub specular_glossiness_texture: Option<TextureUse>,
}
