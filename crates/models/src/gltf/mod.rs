//! glTF 2.0. A fault is reported with its place in the JSON, such as `meshes[0]: primitives[1]`.
//!
//! The `gltf` crate is not used: it panics on some bad indices, and does not read quantised meshes.

mod accessor;
mod animation;
mod buffers;
mod compression;
mod cost;
#[cfg(feature = "draco")]
mod draco;
mod extensions;
mod extras;
mod instances;
mod material;
mod mesh;
#[cfg(feature = "meshopt")]
mod meshopt;
mod nodes;
mod pictures;
mod schema;
mod values;

use crate::{Files, ModelData};
use buffers::Buffers;
use footlight_formats::{FormatError, features, json, text};
use schema::{Document, Header, Version};
use values::{Name, Whole};

type Result<T = (), E = String> = std::result::Result<T, E>;

const EXTENSIONS: [&str; 7] = [
    "EXT_mesh_gpu_instancing",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

/// The extensions that are read only with a feature, and that feature.
const OPTIONAL: [(&str, &str); 4] = [
    ("KHR_draco_mesh_compression", "draco"),
    ("EXT_meshopt_compression", "meshopt"),
    ("KHR_meshopt_compression", "meshopt"),
    ("EXT_texture_webp", "webp"),
];

pub(crate) fn parse(
    file: &str,
    bytes: &[u8],
    files: &mut dyn Files,
) -> Result<ModelData, FormatError> {
    let named = |cause| FormatError::new(file, cause);
    let (text, chunk) = buffers::split(bytes).map_err(named)?;
    let document: Document = json::parse(file, text).map_err(|fault| {
        // Another version, or an extension, may be why it does not fit. A limit needs no second look.
        let header = (!fault.cause.contains("limit")).then(|| json::parse::<Header>(file, text));
        let header = header.and_then(Result::ok);
        let lack = header.and_then(|it| check(&it.asset, &it.extensions_required).err());
        lack.map_or(fault, named)
    })?;
    read(file, document, chunk, files).map_err(named)
}

fn read(
    file: &str,
    document: Document,
    chunk: Option<&[u8]>,
    files: &mut dyn Files,
) -> Result<ModelData> {
    check(&document.asset, &document.extensions_required)?;
    let mut model = ModelData::default();
    for name in lacking(&document.extensions_used) {
        model.ignore(|| format!("the extension {name}"));
    }
    for (name, feature) in OPTIONAL {
        if document.extensions_required.iter().any(|it| it.0 == name) {
            require(feature, &mut model)?;
        }
    }
    let mut buffers = Buffers::load(file, document, chunk, files)?;
    let size = compression::unpack(&mut buffers, &mut model)?;
    cost::check(&buffers.document, size)?;
    nodes::read(&buffers.document, &mut model)?;
    material::read(file, &buffers, files, &mut model)?;
    mesh::read(&buffers, &mut model)?;
    animation::skins(&buffers, &mut model)?;
    animation::clips(&buffers, &mut model)?;
    instances::expand(&buffers, &mut model)?;
    Ok(model)
}

/// Notes that `model` cannot be loaded without `feature`, and fails if this build lacks it.
fn require(feature: &'static str, model: &mut ModelData) -> Result {
    model.needs.insert(feature);
    let built = [
        (cfg!(feature = "draco"), "draco", "Draco compression"),
        (cfg!(feature = "meshopt"), "meshopt", "meshopt compression"),
        (features::HAS_WEBP, "webp", "a WebP texture"),
    ];
    let lacking = built.into_iter().find(|&(is_built, name, _)| !is_built && name == feature);
    lacking.map_or(Ok(()), |(.., what)| Err(features::missing(what, feature)))
}

/// Refuses a file that needs a version or an extension that is not read.
fn check(asset: &Version, required: &[Name]) -> Result {
    let is_met = |least: &str| least == "2.0" || matches!(least.split('.').next(), Some("0" | "1"));
    let least = asset.min_version.as_ref().filter(|least| !is_met(&least.0));
    let major = Some(&asset.version).filter(|version| version.0.split('.').next() != Some("2"));
    if let Some(Name(version)) = major.or(least) {
        let version = text::excerpt(version);
        return Err(format!("glTF {version} is not supported; export it as glTF 2.0"));
    }
    match Vec::from_iter(lacking(required).take(8)).join(" and ") {
        names if names.is_empty() => Ok(()),
        names => {
            Err(format!("it requires {names}, which is not supported; export it without that"))
        }
    }
}

fn lacking(extensions: &[Name]) -> impl Iterator<Item = String> {
    let is_known =
        |name: &str| EXTENSIONS.contains(&name) || OPTIONAL.iter().any(|it| it.0 == name);
    let lacking = extensions.iter().filter(move |name| !is_known(&name.0));
    lacking.map(|name| text::excerpt(&name.0))
}

/// The item at `index` in the list called `name`.
fn item<'a, T>(list: &'a [T], name: &str, Whole(index): Whole) -> Result<&'a T> {
    list.get(index).ok_or_else(|| format!("there is no {name}[{index}]; there are {}", list.len()))
}

/// What `read` makes of each item in the list called `name`.
fn each<'a, T, U>(
    list: &'a [T],
    name: &str,
    mut read: impl FnMut(usize, &'a T) -> Result<U>,
) -> Result<Vec<U>> {
    list.iter().enumerate().map(|(index, item)| within(name, index, || read(index, item))).collect()
}

/// Puts `name[index]` before an error of `read`.
fn within<T>(name: &str, index: usize, read: impl FnOnce() -> Result<T>) -> Result<T> {
    read().map_err(|cause| format!("{name}[{index}]: {cause}"))
}

/// The error for a word or a code that glTF does not have.
fn unknown<T>(field: &str, value: impl ToString) -> Result<T> {
    Err(format!("`{}` is not a known {field}", text::excerpt(&value.to_string())))
}
