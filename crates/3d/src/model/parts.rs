//! The meshes, materials and images of a model, under keys by which a save finds them again.

use super::Model;
use super::images::{OPAQUE, OpaqueImage};
use crate::Material3;
use footlight_core::Handle;
use footlight_describe::Internal;
use footlight_describe::shared::Parts;
use footlight_describe::{Error, Result};
use footlight_draw::Image;
use footlight_draw::space::Mesh;
use footlight_models::ModelData;
use rustc_hash::FxHashMap;
use std::any::{Any, TypeId};

/// Each name, with a number after any that is not the first like it.
fn numbered<'a>(names: impl Iterator<Item = &'a str>) -> impl Iterator<Item = String> {
    let mut counts = FxHashMap::default();
    names.map(move |name| match *counts.entry(name).and_modify(|count| *count += 1).or_insert(1) {
        1 => name.to_owned(),
        count => format!("{name}/{count}"),
    })
}

pub(super) fn material_keys(data: &ModelData) -> impl Iterator<Item = String> {
    numbered(data.materials.iter().map(|material| &*material.name))
}

/// A mesh is known by the nodes that show it.
pub(super) fn mesh_keys(data: &ModelData) -> impl Iterator<Item = (String, &Mesh)> {
    let each = || {
        let nodes =
            data.nodes.iter().filter_map(|node| Some((&*node.name, &data.meshes[node.mesh?])));
        nodes.flat_map(|(name, parts)| parts.iter().map(move |part| (name, &part.mesh)))
    };
    numbered(each().map(|it| it.0)).zip(each().map(|it| it.1))
}

fn find(kind: TypeId, path: &str, key: &str) -> Result<Box<dyn Any>> {
    let is_image = kind == TypeId::of::<Handle<Image>>();
    if is_image && key == OPAQUE {
        return Ok(Box::new(Handle::<OpaqueImage>::open(Internal, path)?.1.0.clone()));
    }
    let (_, model) = Handle::<Model>::open(Internal, path)?;
    let found: Option<Box<dyn Any>> = if is_image {
        let name = format!("{path}#{key}");
        model.images.handles.iter().find(|it| it.path() == name).map(|it| Box::new(it.clone()) as _)
    } else if kind == TypeId::of::<Mesh>() {
        model.mesh(key).map(|mesh| Box::new(mesh.clone()) as _)
    } else {
        let is_it =
            |material: &&Material3| material.part.as_ref().is_some_and(|part| part.1 == key);
        model.materials.iter().find(is_it).map(|it| Box::new(it.clone()) as _)
    };
    found.ok_or_else(|| Error::new(format_args!("{path} has no part {key:?}")))
}

footlight_describe::inventory::submit!(Parts(|kind, path, key| {
    let kinds = [TypeId::of::<Mesh>(), TypeId::of::<Material3>(), TypeId::of::<Handle<Image>>()];
    kinds.contains(&kind).then(|| find(kind, path, key))
}));
