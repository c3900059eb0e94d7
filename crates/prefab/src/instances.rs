//! Spawning, and the system that fills prefabs in when they arrive or change.

use crate::link::Link;
use crate::plan::Root;
use crate::{Prefab, Subtree};
use footlight_core::{Commands, Context, Error, Handle, Module, Result, System, Systems};
use footlight_describe::Describe;
use footlight_describe::Internal;
use footlight_scene::{Node, NodeId, Scene};
use std::borrow::Cow;

/// Lets a [`Context`] capture and spawn subtrees and prefabs.
pub trait UsePrefabs: footlight_core::Sealed {
    /// Spawns the prefab at `path`, with `node` as its root. Whatever `node` sets, such as a tag or a
    /// position, stands in place of the root's own.
    ///
    /// If the prefab is not loaded yet, the root is bare until this tick is over, and an error in the
    /// file comes then. Name it in the screen's `assets` to have all of it at once.
    fn spawn_prefab(&mut self, path: &str, node: Node) -> Result<NodeId>;

    /// Spawns `subtree`, with `node` as its root in the same way. If it fails, nothing is spawned.
    fn spawn_subtree(&mut self, subtree: &Subtree, node: Node) -> Result<NodeId>;

    /// `node` and all below it, but for what is marked as unsaved. It may be of any open screen, so a
    /// menu can save the level under it. It fails if a component's type is not described.
    fn capture(&self, node: NodeId) -> Result<Subtree>;
}

impl UsePrefabs for Context<'_> {
    fn spawn_prefab(&mut self, path: &str, node: Node) -> Result<NodeId> {
        build(self.scene, Root::New(node), self.assets.load(path), self.assets.hot_reloads())
    }

    fn spawn_subtree(&mut self, subtree: &Subtree, node: Node) -> Result<NodeId> {
        Ok(subtree.plan(self.assets)?.spawn(self.scene, Root::New(node))?[0])
    }

    fn capture(&self, node: NodeId) -> Result<Subtree> {
        let mut scenes =
            [&*self.scene].into_iter().chain(self.screens.iter().map(|screen| screen.scene));
        let gone = || Error::new(format_args!("cannot capture {node:?}: there is no such node"));
        let scene = scenes.find(|scene| scene.contains(node)).ok_or_else(gone)?;
        Subtree::of(scene, node, self.assets.types(Internal))
    }
}

/// Lets [`Commands`] spawn a prefab, from inside a query.
pub trait QueuePrefab: footlight_core::Sealed {
    /// Queues [`spawn_prefab`](UsePrefabs::spawn_prefab).
    fn spawn_prefab(&mut self, path: impl Into<Cow<'static, str>>, node: Node);
}

impl QueuePrefab for Commands {
    fn spawn_prefab(&mut self, path: impl Into<Cow<'static, str>>, node: Node) {
        let path = path.into();
        self.later(move |cx| cx.spawn_prefab(&path, node));
    }
}

/// On a root whose prefab has yet to arrive, or with hot reload on, to be put right.
#[derive(Clone, Describe)]
#[describe(component, name = "AwaitedPrefab")]
struct Waiting {
    prefab: Handle<Prefab>,
    /// Of the prefab, when it was last looked at.
    #[describe(skip)]
    version: u32,
}

footlight_scene::silent_debug!(Waiting);

fn build(
    scene: &mut Scene,
    root: Root,
    prefab: Handle<Prefab>,
    hot_reloads: bool,
) -> Result<NodeId> {
    let version = prefab.version();
    let source = match prefab.get().map(|it| it.plan.check().map(|()| it)) {
        Ok(Ok(source)) => source,
        // A slip in a file that is being edited should not end the game. One that does not load is logged already.
        failure if version == 0 || hot_reloads => {
            failure
                .iter()
                .for_each(|it| _ = it.as_ref().inspect_err(|error| log::error!("{error}")));
            let root = match root {
                Root::New(node) => scene.spawn(node, ()),
                Root::Old(node) => node,
            };
            scene.insert(root, Waiting { prefab, version });
            return Ok(root);
        }
        Ok(Err(error)) | Err(error) => return Err(error),
    };
    let nodes = source.plan.spawn(scene, root)?;
    let root = nodes[0];
    scene.insert(root, Link { prefab, nodes, version, source });
    Ok(root)
}

/// Gives every screen the system behind its prefabs. `footlight::game!` adds this module.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct PrefabModule;

impl Module for PrefabModule {
    fn systems(&self, systems: &mut Systems) {
        systems.add(Prefabs);
    }
}

#[derive(Clone, Debug, Describe)]
#[describe(unsaved)]
struct Prefabs;

impl System for Prefabs {
    fn run(&mut self, _: &mut Context<'_>) -> Result {
        Ok(())
    }

    fn settle(&mut self, cx: &mut Context<'_>) -> Result {
        let waiting = cx.scene.read::<(NodeId, &Waiting)>().include_disabled();
        let arrived = waiting.filter(|(_, it)| it.version != it.prefab.version());
        for root in Vec::from_iter(arrived.map(|(root, _)| root)) {
            if let Some(Waiting { prefab, .. }) = cx.scene.remove(root) {
                build(cx.scene, Root::Old(root), prefab, cx.assets.hot_reloads())?;
            }
        }
        if cx.assets.hot_reloads() {
            let links = cx.scene.read::<(NodeId, &Link)>().include_disabled();
            let stale = links.filter(|(_, link)| link.version != link.prefab.version());
            for root in Vec::from_iter(stale.map(|(root, _)| root)) {
                Link::follow(cx.scene, root).unwrap_or_else(|error| log::error!("{error}"));
            }
        }
        Ok(())
    }
}
