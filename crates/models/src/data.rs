//! A model as plain data, whichever format it came from.

use crate::picture::Recipe;
use crate::{Clip, Picture, limits};
use footlight_draw::space::{LampKind, Mesh, Optics, Surface};
use footlight_formats::text;
use footlight_formats::tiled::Properties;
use glam::{Affine3, Quat, Vec3};
use std::collections::BTreeSet;
use std::sync::Arc;

/// All that a model's file describes. Its parts refer to one another by index, and every index that
/// [`parse`](Self::parse) gives is in range.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ModelData {
    /// Its nodes, in the file's order. They form trees.
    pub nodes: Vec<NodeData>,
    /// Its scenes. There is at least one.
    pub scenes: Vec<SceneData>,
    /// The scene to show when none is chosen.
    pub default_scene: usize,
    /// Its meshes, each of which has a part for each material and topology.
    pub meshes: Vec<Vec<MeshPart>>,
    /// Its materials.
    pub materials: Vec<MaterialData>,
    /// What its materials show, not yet decoded.
    pub pictures: Vec<Picture>,
    /// Its skins.
    pub skins: Vec<SkinData>,
    /// Its animations, each with a name of its own.
    pub clips: Vec<Clip>,
    /// The features that it uses and that were left out.
    pub ignored: BTreeSet<String>,
    /// What is wrong with it that did not stop it from loading.
    pub warnings: Vec<String>,
    /// The features of `footlight` that a build needs to load it, besides those of its image files.
    pub needs: BTreeSet<&'static str>,
}

/// One node of a model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NodeData {
    /// Its name, which may be empty or shared.
    pub name: String,
    /// The node that it is under.
    pub parent: Option<usize>,
    /// The nodes under it.
    pub children: Vec<usize>,
    /// Where it is in its parent's space.
    pub position: Vec3,
    /// How it is turned.
    pub rotation: Quat,
    /// How it is stretched.
    pub scale: Vec3,
    /// Its place in [`ModelData::meshes`].
    pub mesh: Option<usize>,
    /// Its place in [`ModelData::skins`]. The skin has every joint that moves the mesh.
    pub skin: Option<usize>,
    /// One for each of its mesh's morph targets.
    pub weights: Vec<f32>,
    /// A camera that looks along its -z.
    pub camera: Option<Optics>,
    /// A light that shines along its -z.
    pub light: Option<LightData>,
    /// Its `extras`, over those of its mesh, its camera and its light.
    pub properties: Properties,
}

/// Some of a model's trees, to be shown together.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SceneData {
    /// Its name, which may be empty.
    pub name: String,
    /// Nodes that have no parent, each given once.
    pub roots: Vec<usize>,
    /// Its `extras`.
    pub properties: Properties,
}

/// Geometry in one material.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MeshPart {
    /// The geometry.
    pub mesh: Mesh,
    /// Its place in [`ModelData::materials`].
    pub material: usize,
}

/// A material.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MaterialData {
    /// Its name, which may be empty or shared.
    pub name: String,
    /// Its looks. Each image is a place in [`ModelData::pictures`].
    pub surface: Surface<usize>,
    /// Its `extras`.
    pub properties: Properties,
}

/// The nodes that bend a mesh.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SkinData {
    /// Places in [`ModelData::nodes`]. There is at least one.
    pub joints: Vec<usize>,
    /// For each joint, from the mesh's space to the joint's own.
    pub inverse_binds: Arc<[Affine3]>,
}

/// A light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LightData {
    /// How it spreads.
    pub kind: LampKind,
    /// Its colour, in linear light.
    pub color: Vec3,
    /// Lux for a sun, and otherwise candelas.
    pub intensity: f32,
    /// How far it reaches, which may be infinite.
    pub range: f32,
}

impl ModelData {
    /// The nodes of `scene`, each before those under it, or none if there is no such scene. They include
    /// the joints of its skins, even where a file leaves those out of the scene.
    pub fn nodes_in(&self, scene: usize) -> Vec<usize> {
        let mut roots = self.scenes.get(scene).map_or(Vec::new(), |scene| scene.roots.clone());
        let (mut order, mut next) = (Vec::new(), 0);
        let (mut seen, mut skins) = (vec![false; self.nodes.len()], vec![false; self.skins.len()]);
        while let Some(&start) = roots.get(next) {
            next += 1;
            if seen[start] {
                continue;
            }
            let mut waiting = vec![self.root_of(start)];
            while let Some(index) = waiting.pop() {
                let node = &self.nodes[index];
                seen[index] = true;
                order.push(index);
                waiting.extend(node.children.iter().rev());
                if let Some(skin) = node.skin.filter(|&it| !std::mem::replace(&mut skins[it], true))
                {
                    roots.extend(&self.skins[skin].joints);
                }
            }
        }
        order
    }

    fn root_of(&self, node: usize) -> usize {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent).last().unwrap_or(node)
    }

    /// Adds a picture, and returns its index.
    pub(crate) fn add_picture(&mut self, place: String, recipe: Recipe) -> Result<usize, String> {
        if self.pictures.len() == limits::PICTURES {
            return Err(format!("the model is over the limit of {} pictures", limits::PICTURES));
        }
        self.pictures.push(Picture { place, recipe });
        Ok(self.pictures.len() - 1)
    }

    /// Notes a feature that is left out. Only the first few are kept.
    pub(crate) fn ignore(&mut self, feature: impl FnOnce() -> String) {
        if self.ignored.len() < 64 {
            self.ignored.insert(feature());
        }
    }
}

impl MaterialData {
    pub(crate) fn new(name: String, surface: Surface<usize>) -> Self {
        Self { name, surface, properties: Properties::default() }
    }
}

impl NodeData {
    pub(crate) fn named(name: String) -> Self {
        Self {
            name,
            parent: None,
            children: Vec::new(),
            position: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
            mesh: None,
            skin: None,
            weights: Vec::new(),
            camera: None,
            light: None,
            properties: Properties::default(),
        }
    }
}

/// `name`, unless it is too long.
pub(crate) fn checked_name(name: &str) -> Result<&str, String> {
    let most = limits::NAME_BYTES;
    if name.len() > most {
        return Err(format!(
            "the name `{}` is over the limit of {most} bytes",
            text::excerpt(name)
        ));
    }
    Ok(name)
}
