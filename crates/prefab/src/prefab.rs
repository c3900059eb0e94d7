//! The asset.

use crate::Components;
use crate::components::is_component;
use crate::parse::{decode, parse};
use crate::plan::{Built, Plan};
use footlight_core::{Asset, Context, Handle, Loader, Result};
use footlight_scene::{Node, NodeId, Scene};
use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

/// A file of nodes that is spawned as a whole, by [`spawn_prefab`](crate::UsePrefabs::spawn_prefab).
/// Loading it checks the engine's components in it, and loads their assets and the prefabs that it nests.
pub struct Prefab {
    pub(crate) plan: Arc<Plan>,
    /// These keep in memory what it refers to.
    held: (Scene, Vec<Handle<Self>>),
}

impl Prefab {
    /// The number of nodes that it spawns.
    pub fn node_count(&self) -> usize {
        self.plan.nodes.len()
    }

    /// The names of its components that are not the engine's, sorted. The game must register them.
    #[doc(hidden)]
    pub fn own_components(&self) -> Vec<&str> {
        let (engine, fields) =
            (Components::default(), self.plan.nodes.iter().flat_map(|node| &node.fields));
        let names = BTreeSet::from_iter(fields.map(|field| &*field.name));
        names.into_iter().filter(|name| engine.kind(name).is_none()).collect()
    }

    /// Its nodes with the engine's components alone, and with all their assets loaded.
    #[doc(hidden)]
    pub fn scene(&self) -> &Scene {
        &self.held.0
    }

    /// Spawns it on `root` with the engine's components alone, for a tool that lacks the game's.
    #[doc(hidden)]
    pub fn spawn_known(&self, cx: &mut Context<'_>, root: NodeId) -> Result {
        let (built, engine) = (Built::bare(&self.plan, cx.scene, root), Components::default());
        cx.assets.deserialize(|| {
            for (entry, &node) in self.plan.nodes.iter().zip(&*built.nodes) {
                let mut known =
                    entry.fields.iter().flat_map(|it| engine.kind(&it.name).zip(Some(it)));
                known.try_for_each(|(kind, field)| built.set(cx.scene, node, kind, field))?;
            }
            Ok(())
        })
    }
}

impl Asset for Prefab {
    fn load(bytes: Vec<u8>, loader: &mut Loader<'_>) -> Result<Self> {
        let (file, mut nested) = (loader.path().to_owned(), Vec::new());
        let text = decode(&file, &bytes)?;
        let plan = Arc::new(parse(&file, &text, &mut |path| {
            let prefab: &Handle<Self> = nested.push_mut(loader.load(path)?);
            Ok(Arc::clone(&prefab.get()?.plan))
        })?);
        let mut scene = Scene::new();
        let root = scene.spawn(Node::default(), ());
        let (built, engine) = (Built::bare(&plan, &mut scene, root), Components::default());
        built.load_each(&mut scene, &engine, loader)?;
        Ok(Self { plan, held: (scene, nested) })
    }
}

impl Built {
    /// As `dress`, a field at a time, so that an asset that fails is blamed on its line.
    fn load_each(&self, scene: &mut Scene, engine: &Components, loader: &mut Loader<'_>) -> Result {
        for (entry, &node) in self.plan.nodes.iter().zip(&*self.nodes) {
            for field in &entry.fields {
                let kind = match engine.kind(&field.name) {
                    None if is_component(&field.name) => continue,
                    kind => kind.ok_or_else(|| field.unknown(engine))?,
                };
                // Only a failure to load is the outer error.
                let loaded = loader.deserialize(|| Ok(self.set(scene, node, kind, field)));
                loaded.map_err(|error| field.place.error(error))??;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Prefab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Prefab({} nodes)", self.node_count())
    }
}
