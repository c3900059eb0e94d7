//! The JSON of a glTF file, as it is written.

use super::extensions::{
    Instancing, Meshopt, MeshoptBuffer, PrimitiveExtensions, SourceExtensions, SpecularGlossiness,
    StorageExtensions,
};
use super::extras::Extras;
use super::values::{List, Name, Real, Whole};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::BTreeMap;

/// Accessors, by what they hold.
pub(super) type Attributes = BTreeMap<String, Whole>;

/// What says whether the rest can be understood.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Header {
    pub asset: Version,
    #[serde(default)]
    pub extensions_required: List<Name>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Version {
    pub version: Name,
    pub min_version: Option<Name>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Document {
    pub asset: Version,
    #[serde(default)]
    pub extensions_required: List<Name>,
    #[serde(default)]
    pub extensions_used: List<Name>,
    pub scene: Option<Whole>,
    #[serde(default)]
    pub scenes: List<Scene>,
    #[serde(default)]
    pub nodes: List<Node>,
    #[serde(default)]
    pub meshes: List<Mesh>,
    #[serde(default)]
    pub accessors: List<Accessor>,
    #[serde(default)]
    pub buffer_views: List<View>,
    #[serde(default)]
    pub buffers: List<Buffer>,
    #[serde(default)]
    pub materials: List<Material>,
    #[serde(default)]
    pub textures: List<Texture>,
    #[serde(default)]
    pub images: List<Image>,
    #[serde(default)]
    pub samplers: List<Sampler>,
    #[serde(default)]
    pub skins: List<Skin>,
    #[serde(default)]
    pub animations: List<Animation>,
    #[serde(default)]
    pub cameras: List<Camera>,
    pub extensions: Option<DocumentExtensions>,
}

#[derive(Deserialize)]
pub(super) struct DocumentExtensions {
    #[serde(rename = "KHR_lights_punctual")]
    pub lights: Option<Lights>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Lights {
    pub lights: List<Light>,
}

#[derive(Deserialize)]
pub(super) struct Light {
    #[serde(rename = "type")]
    pub kind: Name,
    pub color: Option<[Real; 3]>,
    pub intensity: Option<Real>,
    pub range: Option<Real>,
    pub spot: Option<Spot>,
    #[serde(default)]
    pub extras: Extras,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Spot {
    pub inner_cone_angle: Option<Real>,
    pub outer_cone_angle: Option<Real>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Scene {
    pub name: Name,
    pub nodes: List<Whole>,
    pub extras: Extras,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Node {
    pub name: Name,
    pub children: List<Whole>,
    pub matrix: Option<[Real; 16]>,
    pub translation: Option<[Real; 3]>,
    pub rotation: Option<[Real; 4]>,
    pub scale: Option<[Real; 3]>,
    pub mesh: Option<Whole>,
    pub skin: Option<Whole>,
    pub camera: Option<Whole>,
    pub weights: Option<List<Real>>,
    pub extensions: Option<NodeExtensions>,
    pub extras: Extras,
}

#[derive(Deserialize)]
pub(super) struct NodeExtensions {
    #[serde(rename = "KHR_lights_punctual")]
    pub light: Option<NodeLight>,
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<Instancing>,
}

#[derive(Deserialize)]
pub(super) struct NodeLight {
    pub light: Whole,
}

#[derive(Deserialize)]
pub(super) struct Camera {
    #[serde(rename = "type")]
    pub kind: Name,
    pub perspective: Option<Perspective>,
    pub orthographic: Option<Orthographic>,
    #[serde(default)]
    pub extras: Extras,
}

#[derive(Deserialize)]
pub(super) struct Perspective {
    pub yfov: Real,
    pub znear: Real,
    pub zfar: Option<Real>,
}

#[derive(Deserialize)]
pub(super) struct Orthographic {
    pub ymag: Real,
    pub znear: Real,
    pub zfar: Real,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Mesh {
    pub name: Name,
    pub primitives: List<Primitive>,
    pub weights: List<Real>,
    pub extras: Extras,
}

#[derive(Deserialize)]
pub(super) struct Primitive {
    pub attributes: Attributes,
    pub indices: Option<Whole>,
    pub material: Option<Whole>,
    pub mode: Option<Whole>,
    #[serde(default)]
    pub targets: List<Attributes>,
    pub extensions: Option<PrimitiveExtensions>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Accessor {
    pub buffer_view: Option<Whole>,
    #[serde(default)]
    pub byte_offset: Whole,
    pub component_type: Whole,
    #[serde(default)]
    pub normalized: bool,
    pub count: Whole,
    #[serde(rename = "type")]
    pub kind: Name,
    pub sparse: Option<Sparse>,
}

#[derive(Deserialize)]
pub(super) struct Sparse {
    pub count: Whole,
    pub indices: SparseIndices,
    pub values: SparseValues,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SparseIndices {
    pub buffer_view: Whole,
    #[serde(default)]
    pub byte_offset: Whole,
    pub component_type: Whole,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SparseValues {
    pub buffer_view: Whole,
    #[serde(default)]
    pub byte_offset: Whole,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct View {
    pub buffer: Whole,
    #[serde(default)]
    pub byte_offset: Whole,
    pub byte_length: Whole,
    #[serde(default)]
    pub byte_stride: Whole,
    pub extensions: Option<StorageExtensions<Meshopt>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Buffer {
    pub uri: Option<String>,
    pub byte_length: Whole,
    pub extensions: Option<StorageExtensions<MeshoptBuffer>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Material {
    pub name: Name,
    pub pbr_metallic_roughness: Option<Pbr>,
    pub normal_texture: Option<TextureUse>,
    pub occlusion_texture: Option<TextureUse>,
    pub emissive_texture: Option<TextureUse>,
    pub emissive_factor: Option<[Real; 3]>,
    pub alpha_mode: Option<Name>,
    pub alpha_cutoff: Option<Real>,
    pub double_sided: bool,
    pub extensions: Option<MaterialExtensions>,
    pub extras: Extras,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Pbr {
    pub base_color_factor: Option<[Real; 4]>,
    pub base_color_texture: Option<TextureUse>,
    pub metallic_factor: Option<Real>,
    pub roughness_factor: Option<Real>,
    pub metallic_roughness_texture: Option<TextureUse>,
}

#[derive(Deserialize)]
pub(super) struct MaterialExtensions {
    #[serde(rename = "KHR_materials_unlit")]
    pub unlit: Option<IgnoredAny>,
    #[serde(rename = "KHR_materials_emissive_strength")]
    pub emissive: Option<EmissiveStrength>,
    #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
    pub gloss: Option<SpecularGlossiness>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EmissiveStrength {
    pub emissive_strength: Option<Real>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TextureUse {
    pub index: Whole,
    #[serde(default)]
    pub tex_coord: Whole,
    pub scale: Option<Real>,
    pub strength: Option<Real>,
    pub extensions: Option<TextureExtensions>,
}

#[derive(Deserialize)]
pub(super) struct TextureExtensions {
    #[serde(rename = "KHR_texture_transform")]
    pub transform: Option<TextureTransform>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TextureTransform {
    pub offset: Option<[Real; 2]>,
    pub rotation: Real,
    pub scale: Option<[Real; 2]>,
    pub tex_coord: Option<Whole>,
}

#[derive(Deserialize)]
pub(super) struct Texture {
    pub sampler: Option<Whole>,
    pub source: Option<Whole>,
    pub extensions: Option<SourceExtensions>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Image {
    pub uri: Option<String>,
    pub buffer_view: Option<Whole>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Sampler {
    pub mag_filter: Option<Whole>,
    pub min_filter: Option<Whole>,
    pub wrap_s: Option<Whole>,
    pub wrap_t: Option<Whole>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Skin {
    pub joints: List<Whole>,
    pub inverse_bind_matrices: Option<Whole>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Animation {
    pub name: Name,
    pub channels: List<Channel>,
    pub samplers: List<Keyframes>,
}

#[derive(Deserialize)]
pub(super) struct Channel {
    pub sampler: Whole,
    pub target: Target,
}

#[derive(Deserialize)]
pub(super) struct Target {
    pub node: Option<Whole>,
    pub path: Name,
}

#[derive(Deserialize)]
pub(super) struct Keyframes {
    pub input: Whole,
    pub output: Whole,
    pub interpolation: Option<Name>,
}
