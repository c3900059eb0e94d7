//! Makes the nodes of a model, and keeps them in step with its files.
//!
//! Spawning is a refresh from nothing, so the two cannot disagree. A refresh writes only what differs
//! from the last version of the file, which leaves the game's own changes alone.

use super::asset::Key;
use super::written::{Pending, Spawned};
use super::{Animation3, Model};
use crate::{Light, Morphs, Skin, Solid};
use footlight_core::{Handle, Result};
use footlight_describe::{Describe, Either};
use footlight_draw::Color;
use footlight_draw::space::LampKind;
use footlight_models::{LightData, NodeData};
use footlight_scene::{Component, Keep, Node, NodeId, Scene, Transform3};
use rustc_hash::{FxHashMap, FxHashSet};
use std::fmt;
use std::sync::Arc;

/// What to spawn of a model.
#[derive(Clone, Describe)]
pub(super) struct Choice {
    pub scene: Option<Key>,
    pub camera: Option<Key>,
    pub lights: bool,
}

impl Choice {
    pub fn check(&self, model: &Model) -> Result {
        let scene = self.scene(model)?;
        let camera = self.camera.as_ref();
        camera
            .map(|key| model.camera_node(key, model.data.nodes_in(scene).into_iter()))
            .transpose()?;
        Ok(())
    }

    pub fn scene(&self, model: &Model) -> Result<usize> {
        self.scene.as_ref().map_or(Ok(model.data.default_scene), |key| model.scene(key))
    }
}

/// On the root node of a spawned model.
#[derive(Clone, Describe)]
#[describe(component, name = "Model", written = Either<Spawned>, spawned = super::written::settle)]
pub(super) struct SpawnedModel {
    pub handle: Handle<Model>,
    #[describe(skip)]
    pub version: u32,
    pub choice: Choice,
    #[describe(skip)]
    pub record: Arc<Record>,
    /// What is left to do for one that has come from text.
    #[describe(skip)]
    pub pending: Option<Pending>,
}

/// What was made from one version of a model.
pub(super) struct Record {
    pub model: Arc<Model>,
    /// The model's nodes that were spawned, parents first.
    pub order: Vec<usize>,
    /// For each of the model's nodes, its own, or an id of none.
    pub nodes: Vec<NodeId>,
    /// For each of the model's nodes, those that have the parts of its mesh.
    pub parts: Vec<Vec<NodeId>>,
    /// The model's node that has the camera.
    pub camera: Option<usize>,
}

impl SpawnedModel {
    /// Spawns `model`, which `handle` holds, under `root`.
    pub fn fill(
        scene: &mut Scene,
        root: NodeId,
        handle: Handle<Model>,
        model: Arc<Model>,
        choice: Choice,
    ) {
        let record = Arc::new(build(scene, root, model, &choice, None));
        scene.insert(
            root,
            Self { version: handle.version(), handle, choice, record, pending: None },
        );
    }
}

impl fmt::Debug for SpawnedModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Model({:?})", self.handle)
    }
}

impl Record {
    /// Each node that was given a solid, and the index of its material.
    pub fn solids(&self) -> impl Iterator<Item = (NodeId, usize)> {
        self.order.iter().flat_map(|&at| self.solids_of(at))
    }

    fn solids_of(&self, at: usize) -> impl Iterator<Item = (NodeId, usize)> {
        let data = &self.model.data;
        let parts = data.nodes[at].mesh.into_iter().flat_map(|mesh| &data.meshes[mesh]);
        self.parts[at].iter().copied().zip(parts.map(|part| part.material))
    }

    /// Each node by what it is known by in another version: its name, and how many before it had that.
    pub fn keys(&self) -> impl Iterator<Item = ((&str, usize), usize)> {
        let mut counts = FxHashMap::<&str, usize>::default();
        self.order.iter().map(move |&at| {
            let name = &*self.model.data.nodes[at].name;
            ((name, *counts.entry(name).and_modify(|count| *count += 1).or_default()), at)
        })
    }
}

/// Brings each spawned model that has been reloaded up to date.
pub(super) fn refresh(scene: &mut Scene) {
    let models = scene.read::<(NodeId, &SpawnedModel)>();
    let stale = models.filter(|(_, spawned)| spawned.version != spawned.handle.version());
    for (root, old) in Vec::from_iter(stale.map(|(root, spawned)| (root, spawned.clone()))) {
        // An asset that has loaded once keeps its last good value.
        let Ok(model) = old.handle.get() else { continue };
        if let Err(error) = old.choice.check(&model) {
            model.warnings.warn(error);
        }
        let record = Arc::new(build(scene, root, model, &old.choice, Some(&old.record)));
        scene.insert(root, SpawnedModel { version: old.handle.version(), record, ..old });
        if let Some(animation) = scene.get_mut::<Animation3>(root) {
            animation.is_posed = false;
        }
    }
}

pub(super) fn build(
    scene: &mut Scene,
    root: NodeId,
    model: Arc<Model>,
    choice: &Choice,
    old: Option<&Record>,
) -> Record {
    let chosen = |model: &Model| choice.scene(model).unwrap_or(model.data.default_scene);
    let order = model.data.nodes_in(chosen(&model));
    let camera = choice.camera.as_ref();
    let camera = camera.and_then(|key| model.camera_node(key, order.iter().copied()).ok());
    let count = model.data.nodes.len();
    let (nodes, parts) = (vec![NodeId::default(); count], vec![Vec::new(); count]);
    let new = Record { model: Arc::clone(&model), order, nodes, parts, camera };
    let known = FxHashMap::from_iter(old.into_iter().flat_map(Record::keys));
    let pairs = Vec::from_iter(new.keys().map(|(key, at)| (at, old.zip(known.get(&key).copied()))));
    let skins = vec![None; model.data.skins.len()];
    let mut builder = Builder { scene, root, model: &model, lights: choice.lights, new, skins };
    let object = |model: &Model| {
        let scene = &model.data.scenes[chosen(model)];
        model.object(&scene.properties, "scene", &scene.name)
    };
    builder.update(root, old.and_then(|old| object(&old.model)), object(&model));
    pairs.iter().for_each(|&(at, was)| builder.node(at, was));
    // Joints can come after the meshes that they move.
    pairs.iter().for_each(|&(at, was)| builder.mesh(at, was));
    old.inspect(|old| builder.tidy(old));
    builder.new
}

/// A node's last version: the record, and its index there.
type Was<'a> = Option<(&'a Record, usize)>;

struct Builder<'a> {
    scene: &'a mut Scene,
    root: NodeId,
    model: &'a Model,
    lights: bool,
    new: Record,
    skins: Vec<Option<Skin>>,
}

impl Builder<'_> {
    fn node(&mut self, at: usize, was: Was<'_>) {
        let data = &self.model.data.nodes[at];
        let before = was.map(|(old, at)| &old.model.data.nodes[at]);
        let parent = data.parent.map_or(self.root, |parent| self.new.nodes[parent]);
        let node = match was {
            Some((old, at)) => {
                let former = old.model.data.nodes[at].parent.map_or(self.root, |it| old.nodes[it]);
                if former != parent {
                    // It fails only for nodes that the game has despawned or rearranged.
                    let _ = self.scene.reparent(old.nodes[at], Some(parent), Keep::Local);
                }
                old.nodes[at]
            }
            None if !self.scene.contains(parent) => return,
            None => self.scene.spawn(Node::new(data.name.clone()).child_of(parent), ()),
        };
        self.new.nodes[at] = node;
        self.update(node, before.map(transform_of), Some(transform_of(data)));
        let morphs = |it: &NodeData| (!it.weights.is_empty()).then(|| Morphs(it.weights.clone()));
        self.update(node, before.and_then(morphs), morphs(data));
        let object = |it: &NodeData| self.model.object(&it.properties, "node", &it.name);
        self.update(node, before.and_then(object), object(data));
        if self.lights {
            self.update(node, before.and_then(|it| it.light).map(light), data.light.map(light));
        }
        let camera =
            |record: &Record, at| record.model.camera_of(record.camera.filter(|&it| it == at)?);
        self.update(node, was.and_then(|(old, at)| camera(old, at)), camera(&self.new, at));
    }

    fn mesh(&mut self, at: usize, was: Was<'_>) {
        let (model, node) = (self.model, self.new.nodes[at]);
        if !self.scene.contains(node) {
            return;
        }
        let data = &model.data.nodes[at];
        match data.skin.map(|skin| self.skin(skin)) {
            Some(skin) => self.scene.insert(node, skin),
            // A skin of no joints keeps the parent's away from this mesh.
            None if is_reached_by_skin(model, at) => self.scene.insert(node, Skin::new([], [])),
            None if was.is_some_and(|(old, at)| is_reached_by_skin(&old.model, at)) => {
                self.scene.remove::<Skin>(node);
            }
            None => {}
        }
        let mut former = was.map_or(Vec::new(), |(old, at)| self.take_parts(old, at));
        let Some(mesh) = data.mesh else { return };
        let is_lone = model.solids[mesh].len() == 1;
        for (part, solid) in model.data.meshes[mesh].iter().zip(&model.solids[mesh]) {
            let name = &model.data.materials[part.material].name;
            let same = former.iter().position(|it| it.name == name || is_lone && it.node == node);
            let same = same.map(|at| former.remove(at));
            let holder = match &same {
                _ if is_lone => node,
                Some(same) if same.node != node => same.node,
                _ => self.scene.spawn(Node::new(name.clone()).child_of(node), ()),
            };
            self.new.parts[at].push(holder);
            let Solid { mesh, material, .. } = solid.clone();
            match same.map(|it| (it.solid, it.is_repainted)) {
                None => self.scene.insert(holder, solid.clone()),
                Some((Some(kept), true)) => self.scene.insert(holder, Solid { mesh, ..kept }),
                Some((Some(kept), _)) => {
                    self.scene.insert(holder, Solid { mesh, material, ..kept })
                }
                // The game took it away.
                Some((None, _)) => {}
            }
        }
    }

    /// Lifts the solids of a node's last version out of the scene.
    fn take_parts<'a>(&mut self, old: &'a Record, at: usize) -> Vec<Former<'a>> {
        let parts = old.solids_of(at).map(|(node, material)| {
            let solid = self.scene.remove::<Solid>(node);
            let is_repainted =
                solid.as_ref().is_some_and(|it| it.material != old.model.materials[material]);
            Former { node, name: &old.model.data.materials[material].name, solid, is_repainted }
        });
        parts.collect()
    }

    fn skin(&mut self, index: usize) -> Skin {
        let data = &self.model.data.skins[index];
        let joints = Vec::from_iter(data.joints.iter().map(|&joint| self.new.nodes[joint]));
        self.skins[index]
            .get_or_insert_with(|| Skin::new(joints, Arc::clone(&data.inverse_binds)))
            .clone()
    }

    /// Changes a component of `node`, if the file's has changed.
    fn update<T: Component + PartialEq>(&mut self, node: NodeId, old: Option<T>, new: Option<T>) {
        match new {
            _ if old == new => {}
            Some(new) => self.scene.insert(node, new),
            None => _ = self.scene.remove::<T>(node),
        }
    }

    /// Despawns what the file no longer has. The game's nodes that were under it go to the root.
    fn tidy(&mut self, old: &Record) {
        let all = |record: &Record| [record.nodes.clone(), record.parts.concat()].concat();
        let kept = FxHashSet::from_iter(all(&self.new));
        for node in all(old).into_iter().filter(|node| !kept.contains(node)) {
            for child in Vec::from_iter(self.scene.children(node)) {
                let _ = self.scene.reparent(child, Some(self.root), Keep::World);
            }
            self.scene.despawn(node);
        }
    }
}

/// One part of a mesh's last version, as the game left it.
struct Former<'a> {
    node: NodeId,
    /// Its material's name.
    name: &'a String,
    solid: Option<Solid>,
    is_repainted: bool,
}

/// Whether the node `at` has a mesh, and it or its parent has a skin.
fn is_reached_by_skin(model: &Model, at: usize) -> bool {
    let nodes = &model.data.nodes;
    let has_skin = |at: usize| nodes[at].skin.is_some();
    nodes[at].mesh.is_some() && (has_skin(at) || nodes[at].parent.is_some_and(has_skin))
}

pub(super) fn transform_of(&NodeData { position, rotation, scale, .. }: &NodeData) -> Transform3 {
    Transform3 { position, rotation, scale }
}

fn light(LightData { kind, color, intensity, range, .. }: LightData) -> Light {
    let kind = if let LampKind::Sun { .. } = kind { Light::sun().kind } else { kind };
    // A dim colour would lose its hue in eight bits.
    let peak = color.max_element().max(f32::MIN_POSITIVE);
    let color = Color::from_linear((color / peak).extend(1.0).to_array());
    Light { kind, color, intensity: intensity * peak, range }
}
