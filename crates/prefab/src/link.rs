//! What ties spawned nodes to their prefab, so that they follow its file: in a hot reload, and in a later build's save.

use crate::plan::{Nodes, Plan};
use crate::{Prefab, reload};
use footlight_core::{Handle, Result};
use footlight_describe::Internal;
use footlight_describe::{Describe, Error, shared};
use footlight_scene::{NodeId, Scene};
use std::sync::Arc;

/// On the root of a spawned prefab.
#[derive(Clone, Describe)]
#[describe(component, name = "Prefab", written = Written, spawned = |scene, root| Link::follow(scene, root).unwrap_or_else(|it| log::error!("{it}")))]
pub(crate) struct Link {
    pub prefab: Handle<Prefab>,
    /// The node of each of the plan's entries.
    pub nodes: Nodes,
    /// Of the prefab, when it was last looked at.
    #[describe(skip)]
    pub version: u32,
    /// What the nodes were made from.
    #[describe(skip)]
    pub source: Arc<Prefab>,
}

footlight_scene::silent_debug!(Link);

/// A file has each plan once, however many nodes came from it.
#[derive(Describe)]
struct Written {
    file: Handle<Prefab>,
    nodes: Nodes,
    #[describe(with = shared)]
    was: Arc<Plan>,
}

impl From<&Link> for Written {
    fn from(link: &Link) -> Self {
        let Link { prefab, nodes, source, version: _ } = link.clone();
        Self { file: prefab, nodes, was: Arc::clone(&source.plan) }
    }
}

impl TryFrom<Written> for Link {
    type Error = Error;

    fn try_from(Written { file, nodes, was }: Written) -> Result<Self, Error> {
        if nodes.len() != was.nodes.len() || !was.is_a_tree() {
            return Err(Error::new("its nodes are not those of its prefab"));
        }
        // If the file is gone, the nodes stay as they were saved.
        let prefab = Handle::open(Internal, file.path()).map_or(file, |(prefab, _)| prefab);
        Ok(Self { prefab, nodes, version: 0, source: Arc::new(Prefab::of(was)) })
    }
}

impl Link {
    /// Brings the nodes under `root` up to date with their prefab. If that fails, they stay as they are.
    pub fn follow(scene: &mut Scene, root: NodeId) -> Result {
        let Some(link) = scene.get_mut::<Self>(root) else { return Ok(()) };
        link.version = link.prefab.version();
        // One that does not load is logged already.
        let Ok(prefab) = link.prefab.get() else { return Ok(()) };
        prefab.plan.check()?;
        let old = std::mem::replace(&mut link.source, Arc::clone(&prefab));
        if old.plan.digest() != prefab.plan.digest() {
            let nodes = std::mem::take(&mut link.nodes);
            let nodes = reload::update(scene, (&old.plan, &nodes), &prefab.plan);
            scene
                .get_mut::<Self>(root)
                .into_iter()
                .for_each(|link| link.nodes = Nodes::from_slice(&nodes));
        }
        Ok(())
    }
}
