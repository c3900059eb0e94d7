//! How a spawned model is written: its file, and which node each of the file's has become.

use super::asset::Key;
use super::spawned::{Choice, Record, SpawnedModel, build};
use super::{Animation3, Model, animation};
use footlight_core::Handle;
use footlight_describe::Internal;
use footlight_describe::{Describe, Either, Error};
use footlight_scene::{Keep, NodeId, Scene, Transform3};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// In short it is the path alone, and is then spawned afresh.
#[derive(Default, Describe)]
#[describe(short = Self { lights: true, ..Default::default() })]
pub(super) struct Spawned {
    file: Option<Handle<Model>>,
    scene: Option<Key>,
    camera: Option<Key>,
    lights: bool,
    /// Of the files that it was spawned from, if it has been.
    digest: Option<u64>,
    /// Each with its name, and the nodes of its solids.
    nodes: Vec<(String, NodeId, Vec<NodeId>)>,
}

#[derive(Clone)]
pub(super) enum Pending {
    Unspawned,
    /// The file has changed since this digest of it was saved, and has lost these nodes.
    Changed(u64, Vec<(String, NodeId, Vec<NodeId>)>),
}

impl From<&SpawnedModel> for Either<Spawned> {
    fn from(SpawnedModel { handle, choice, record, pending, version: _ }: &SpawnedModel) -> Self {
        let Choice { scene, camera, lights } = choice.clone();
        let nodes = record
            .keys()
            .map(|((name, _), at)| (name.to_owned(), record.nodes[at], record.parts[at].clone()));
        let (digest, nodes) = match pending {
            None => (Some(record.model.digest), nodes.collect()),
            Some(Pending::Changed(digest, lost)) => {
                (Some(*digest), nodes.chain(lost.clone()).collect())
            }
            Some(Pending::Unspawned) => (None, Vec::new()),
        };
        Self::Fields(Spawned { file: Some(handle.clone()), scene, camera, lights, digest, nodes })
    }
}

impl TryFrom<Either<Spawned>> for SpawnedModel {
    type Error = Error;

    fn try_from(written: Either<Spawned>) -> Result<Self, Error> {
        let (path, Spawned { scene, camera, lights, digest, nodes: saved, .. }) = match written {
            Either::Text(path) => (path, Spawned { lights: true, ..Spawned::default() }),
            Either::Fields(it) => (
                it.file.as_ref().ok_or_else(|| Error::new("it needs a `file`"))?.path().to_owned(),
                it,
            ),
        };
        let ((handle, model), choice) =
            (Handle::<Model>::open(Internal, &path)?, Choice { scene, camera, lights });
        choice.check(&model).map_err(Error::new)?;
        let (order, count) = (
            model.data.nodes_in(choice.scene(&model).map_err(Error::new)?),
            model.data.nodes.len(),
        );
        let camera = choice
            .camera
            .as_ref()
            .and_then(|key| model.camera_node(key, order.iter().copied()).ok());
        let mut by_name = FxHashMap::<String, Vec<_>>::default();
        saved
            .into_iter()
            .rev()
            .for_each(|(name, node, parts)| by_name.entry(name).or_default().push((node, parts)));
        let (nodes, parts) = (vec![NodeId::default(); count], vec![Vec::new(); count]);
        let mut record =
            Record { model: Arc::clone(&model), order: Vec::new(), nodes, parts, camera };
        for at in order {
            if let Some(known) = by_name.get_mut(&model.data.nodes[at].name).and_then(Vec::pop) {
                (record.nodes[at], record.parts[at]) = known;
                record.order.push(at);
            }
        }
        let lost = by_name
            .into_iter()
            .flat_map(|(name, all)| all.into_iter().map(move |it| (name.clone(), it.0, it.1)));
        let mut lost = Vec::from_iter(lost);
        lost.sort();
        let pending = match digest {
            None => Some(Pending::Unspawned),
            Some(digest) => (digest != model.digest).then_some(Pending::Changed(digest, lost)),
        };
        Ok(Self { handle, version: 0, choice, record: Arc::new(record), pending })
    }
}

/// Spawns a model that text has only named, or brings one that was saved up to date with its file.
pub(super) fn settle(scene: &mut Scene, root: NodeId) {
    let Some(spawned) = scene.get_mut::<SpawnedModel>(root) else { return };
    spawned.version = spawned.handle.version();
    let Some(pending) = spawned.pending.take() else { return };
    let (spawned, is_new) = (spawned.clone(), matches!(pending, Pending::Unspawned));
    if !scene.has::<Transform3>(root) {
        scene.insert(root, Transform3::IDENTITY);
    }
    let old = (!is_new).then_some(&*spawned.record);
    let record =
        Arc::new(build(scene, root, Arc::clone(&spawned.record.model), &spawned.choice, old));
    scene.insert(root, SpawnedModel { record, ..spawned });
    if let Pending::Changed(_, lost) = pending {
        for (_, node, parts) in lost {
            for child in Vec::from_iter(scene.children(node).filter(|child| !parts.contains(child)))
            {
                let _ = scene.reparent(child, Some(root), Keep::World);
            }
            scene.despawn(node);
        }
    }
    scene.get_mut::<Animation3>(root).into_iter().for_each(|animation| animation.is_posed = false);
    animation::pose(scene, root);
}
