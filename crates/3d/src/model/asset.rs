//! The asset that holds a model of either format.

use super::images::{Images, Through};
use super::parts;
use super::{ModelObject, bounds};
use crate::{Camera3, Material3, Solid};
use footlight_core::{Asset, Error, Loader, Result};
use footlight_describe::Describe;
use footlight_describe::Internal;
use footlight_draw::CacheKey;
use footlight_draw::space::{Bounds, Mesh};
use footlight_formats::tiled::Properties;
use footlight_formats::{Warnings, did_you_mean};
use footlight_models::{Clip, ModelData};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::OnceLock;

/// A glTF or OBJ model, with its buffers, materials and images. A [`ModelSpawner`](super::ModelSpawner)
/// puts it in a scene.
pub struct Model {
    path: String,
    pub(super) data: ModelData,
    /// One for each of the file's materials.
    pub(super) materials: Vec<Material3>,
    /// One for each part of each mesh.
    pub(super) solids: Vec<Vec<Solid>>,
    clip_places: FxHashMap<String, usize>,
    pub(super) images: Images,
    /// By their keys in a save.
    meshes: OnceLock<FxHashMap<String, Mesh>>,
    /// Of its files.
    pub(super) digest: u64,
    bounds: OnceLock<Bounds>,
    pub(super) warnings: Warnings,
}

footlight_core::opaque_debug!(Model);

/// Names a scene or a camera of a [`Model`]: by its name, or by its index.
pub trait ModelKey {
    #[doc(hidden)]
    fn index_in(&self, kind: &str, names: &[&str]) -> Result<usize, String>;
    #[doc(hidden)]
    fn owned(&self) -> Key;
}

/// Any [`ModelKey`].
#[derive(Clone, Describe)]
pub enum Key {
    Index(usize),
    Name(String),
}

impl ModelKey for Key {
    fn owned(&self) -> Key {
        self.clone()
    }

    fn index_in(&self, kind: &str, names: &[&str]) -> Result<usize, String> {
        match self {
            Self::Index(index) => index.index_in(kind, names),
            Self::Name(name) => name.index_in(kind, names),
        }
    }
}

impl ModelKey for usize {
    fn owned(&self) -> Key {
        Key::Index(*self)
    }

    fn index_in(&self, kind: &str, names: &[&str]) -> Result<usize, String> {
        let missing = || format!("there is no {kind} {self}; it has {}, from 0", names.len());
        names.get(*self).map(|_| *self).ok_or_else(missing)
    }
}

impl ModelKey for &str {
    fn owned(&self) -> Key {
        Key::Name((*self).to_owned())
    }

    fn index_in(&self, kind: &str, names: &[&str]) -> Result<usize, String> {
        names.iter().position(|name| name == self).ok_or_else(|| missing(kind, self, names))
    }
}

impl ModelKey for String {
    fn owned(&self) -> Key {
        Key::Name(self.clone())
    }

    fn index_in(&self, kind: &str, names: &[&str]) -> Result<usize, String> {
        self.as_str().index_in(kind, names)
    }
}

/// Says that `name` is not among `names`, and what is.
pub(super) fn missing(kind: &str, name: &str, names: &[&str]) -> String {
    const LISTED: usize = 8;
    let names = Vec::from_iter(names.iter().copied().filter(|name| !name.is_empty()));
    let advice = match did_you_mean(name, &names) {
        close if !close.is_empty() => close,
        _ if names.is_empty() => "; it has none with a name".to_owned(),
        _ if names.len() <= LISTED => format!("; it has `{}`", names.join("`, `")),
        _ => format!("; it has `{}` and more", names[..LISTED].join("`, `")),
    };
    format!("there is no {kind} `{name}`{advice}")
}

impl Model {
    /// The box around its default scene at rest, with skins and morphs applied.
    pub fn bounds(&self) -> Bounds {
        *self.bounds.get_or_init(|| bounds::at_rest(&self.data))
    }

    /// The names of its clips, in the file's order.
    pub fn clips(&self) -> impl Iterator<Item = &str> {
        self.data.clips.iter().map(|clip| &*clip.name)
    }

    /// The seconds that `clip` lasts. For `""` it is the longest of them.
    pub fn duration(&self, clip: &str) -> Result<f32> {
        let missing = || self.error(missing("clip", clip, &Vec::from_iter(self.clips())));
        let clips = self.clips_called(clip).ok_or_else(missing)?;
        Ok(clips.iter().fold(0.0, |longest, clip| clip.duration.max(longest)))
    }

    /// What the first node called `node` shows, in that node's own space: a mesh for each material.
    pub fn solids(&self, node: &str) -> Result<&[Solid]> {
        let nodes = self.data.nodes.iter().filter_map(|it| Some((&*it.name, it.mesh?)));
        let (names, meshes): (Vec<_>, Vec<_>) = nodes.unzip();
        Ok(&self.solids[meshes[self.find("mesh node", &node, &names)?]])
    }

    /// The first material called `name`.
    pub fn material(&self, name: &str) -> Result<Material3> {
        let names = Vec::from_iter(self.data.materials.iter().map(|it| &*it.name));
        Ok(self.materials[self.find("material", &name, &names)?].clone())
    }

    /// The custom properties of the first node called `node`, as its [`ModelObject`] has them.
    pub fn properties(&self, node: &str) -> Result<Properties> {
        let names = Vec::from_iter(self.data.nodes.iter().map(|it| &*it.name));
        let properties = &self.data.nodes[self.find("node", &node, &names)?].properties;
        Ok(self.owned(properties, "node", node))
    }

    /// The custom properties of the first material called `name`.
    pub fn material_properties(&self, name: &str) -> Result<Properties> {
        let names = Vec::from_iter(self.data.materials.iter().map(|it| &*it.name));
        let properties = &self.data.materials[self.find("material", &name, &names)?].properties;
        Ok(self.owned(properties, "material", name))
    }

    /// The camera that `key` names among the nodes that have one.
    pub fn camera(&self, key: impl ModelKey) -> Result<Camera3> {
        let node = self.camera_node(&key, 0..self.data.nodes.len())?;
        Ok(self.camera_of(node).unwrap_or_default())
    }

    /// The features that it uses and that were left out. They are logged when it loads.
    pub fn ignored(&self) -> impl Iterator<Item = &str> {
        self.data.ignored.iter().map(String::as_str)
    }

    /// All that its file describes: its scenes, nodes, meshes, skins and keyframes.
    pub fn data(&self) -> &ModelData {
        &self.data
    }

    /// The clip called `name`, or all of them for `""`.
    pub(super) fn clips_called(&self, name: &str) -> Option<&[Clip]> {
        match name {
            "" => Some(&self.data.clips),
            name => self.clip_places.get(name).map(|&at| &self.data.clips[at..=at]),
        }
    }

    pub(super) fn scene(&self, key: &dyn ModelKey) -> Result<usize> {
        self.find("scene", key, &Vec::from_iter(self.data.scenes.iter().map(|it| &*it.name)))
    }

    /// The node that `key` names, among those of `nodes` that have a camera.
    pub(super) fn camera_node(
        &self,
        key: &dyn ModelKey,
        nodes: impl Iterator<Item = usize>,
    ) -> Result<usize> {
        let mut nodes = Vec::from_iter(nodes.filter(|&at| self.data.nodes[at].camera.is_some()));
        nodes.sort_unstable();
        let names = Vec::from_iter(nodes.iter().map(|&at| &*self.data.nodes[at].name));
        Ok(nodes[self.find("camera", key, &names)?])
    }

    pub(super) fn mesh(&self, key: &str) -> Option<&Mesh> {
        let all = || parts::mesh_keys(&self.data).map(|(key, mesh)| (key, mesh.clone())).collect();
        self.meshes.get_or_init(all).get(key)
    }

    pub(super) fn camera_of(&self, node: usize) -> Option<Camera3> {
        self.data.nodes[node].camera.map(|projection| Camera3 { projection, ..Camera3::new() })
    }

    /// The component for the `kind` of thing called `name`, if it has any `properties`.
    pub(super) fn object(
        &self,
        properties: &Properties,
        kind: &str,
        name: &str,
    ) -> Option<ModelObject> {
        properties
            .iter()
            .next()
            .map(|_| ModelObject { properties: self.owned(properties, kind, name) })
    }

    /// `properties`, with errors that name this file and the `kind` of thing called `name`.
    fn owned(&self, properties: &Properties, kind: &str, name: &str) -> Properties {
        let mut properties = properties.clone();
        properties.set_owner(Internal, &self.path, format!("the {kind} `{name}`"));
        properties
    }

    pub(super) fn error(&self, cause: String) -> Error {
        Error::new(cause).context(&self.path)
    }

    fn find(&self, kind: &str, key: &dyn ModelKey, names: &[&str]) -> Result<usize> {
        key.index_in(kind, names).map_err(|cause| self.error(cause))
    }
}

impl Asset for Model {
    fn load(bytes: Vec<u8>, loader: &mut Loader<'_>) -> Result<Self> {
        let path = loader.path().to_owned();
        let data = ModelData::parse(&path, &bytes, &mut Through(loader))?;
        let images = Images::load(&data.pictures, loader).map_err(|error| error.context(&path))?;
        data.warnings.iter().for_each(|warning| loader.warn(warning));
        if !data.ignored.is_empty() {
            let features = Vec::from_iter(data.ignored.iter().map(String::as_str));
            loader.warn(format_args!("not supported, and left out: {}", features.join("; ")));
        }
        let surfaces = data.materials.iter().map(|it| &it.surface);
        let surfaces = surfaces.map(|it| it.map_images(|&at| images.handles[at].clone()));
        let mut materials = Vec::from_iter(surfaces.map(Material3::from));
        for (material, key) in materials.iter_mut().zip(parts::material_keys(&data)) {
            material.part = Some((path.clone(), key).into());
        }
        parts::mesh_keys(&data).for_each(|(key, mesh)| mesh.name_part(Internal, &path, &key));
        let solids = data.meshes.iter().map(|parts| {
            parts
                .iter()
                .map(|it| Solid::new(it.mesh.clone(), materials[it.material].clone()))
                .collect()
        });
        Ok(Self {
            path,
            solids: solids.collect(),
            materials,
            clip_places: data.clips.iter().map(|clip| clip.name.clone()).zip(0..).collect(),
            data,
            images,
            meshes: OnceLock::new(),
            digest: loader.digest(Internal),
            bounds: OnceLock::new(),
            warnings: Warnings::default(),
        })
    }

    fn memory(&self) -> usize {
        let mut seen = FxHashSet::default();
        let meshes = self.solids.iter().flatten().filter(|it| seen.insert(it.mesh.address()));
        let channels = self.data.clips.iter().flat_map(|clip| &clip.channels);
        meshes.map(|it| it.mesh.data().memory()).sum::<usize>()
            + channels.map(|it| size_of_val(it.times()) * it.width()).sum::<usize>()
            + size_of_val(&*self.data.nodes)
            + self.images.pixels as usize * 4
    }
}
