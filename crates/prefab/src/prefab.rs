//! The asset.

use crate::parse::{Outline, Place, decode};
use crate::plan::Plan;
use crate::plan::Root;
use footlight_core::{Asset, Handle, Loader, Result};
use footlight_describe::Internal;
use footlight_describe::Raw;
use footlight_scene::{NodeId, Scene};
use std::fmt;
use std::sync::Arc;

/// A file of nodes that is spawned as a whole, by [`spawn_prefab`](crate::UsePrefabs::spawn_prefab).
/// Loading it reads its components, and loads their assets and the prefabs that it nests.
pub struct Prefab {
    pub(crate) plan: Arc<Plan>,
    /// These stay in memory with it.
    _nested: Vec<Handle<Self>>,
}

impl Prefab {
    pub(crate) fn of(plan: Arc<Plan>) -> Self {
        Self { plan, _nested: Vec::new() }
    }

    /// The number of nodes that its text has, with those of the prefabs that it nests.
    pub fn node_count(&self) -> usize {
        self.plan.nodes.len()
    }

    /// The names of its components that this program does not know, sorted. A tool lacks all the game's own.
    pub fn own_components(&self) -> Vec<&str> {
        let mut names = Vec::from_iter(self.plan.unknown.iter().map(|(name, _)| &**name));
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Spawns it on `root` without its [own components](Self::own_components).
    pub fn spawn_known(&self, scene: &mut Scene, root: NodeId) -> Result {
        self.plan.spawn(scene, Root::Old(root)).map(drop)
    }
}

impl Asset for Prefab {
    fn load(bytes: Vec<u8>, loader: &mut Loader<'_>) -> Result<Self> {
        let (file, types, mut nested) =
            (loader.path().to_owned(), loader.types(Internal).clone(), Vec::new());
        let place = Place { file: &file, lines_before: 0 };
        let text = Raw::parse(decode(&file, &bytes)?).map_err(|error| place.error(error))?;
        let outline = Outline::of(
            &text,
            place,
            Some(&mut |path| {
                let prefab: &Handle<Self> = nested.push_mut(loader.load(path)?);
                Ok(Arc::clone(&prefab.get()?.plan))
            }),
        )?;
        // A component at a time, so that an asset that fails is blamed on its line.
        let plan = outline.read((&types, place, false), &mut |read| loader.deserialize(read))?;
        Ok(Self { plan: Arc::new(plan), _nested: nested })
    }
}

impl fmt::Debug for Prefab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Prefab({} nodes)", self.node_count())
    }
}
