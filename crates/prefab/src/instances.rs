//! Spawning, and the system that fills prefabs in when they arrive or change.

use crate::plan::{Built, Plan};
use crate::{Components, Prefab, Subtree, reload};
use footlight_core::{Context, Error, Handle, Module, Result, System, Systems};
use footlight_scene::{Node, NodeId};
use std::fmt;
use std::sync::Arc;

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

    /// `node` and all below it, with their registered components. It may be of any open screen, so a
    /// menu can save the level under it. An id of a node outside the subtree comes back naming nothing.
    fn capture(&self, node: NodeId) -> Result<Subtree>;
}

impl UsePrefabs for Context<'_> {
    fn spawn_prefab(&mut self, path: &str, node: Node) -> Result<NodeId> {
        let (prefab, root) = (self.assets.load(path), self.scene.spawn(node, ()));
        let mut instance = Instance { prefab, root, version: 0, built: None };
        let is_kept = instance.follow(self).inspect_err(|_| _ = self.scene.despawn(root))?;
        self.state.get_or_default::<Instances>().0.extend(is_kept.then_some(instance));
        Ok(root)
    }

    fn spawn_subtree(&mut self, subtree: &Subtree, node: Node) -> Result<NodeId> {
        let (plan, root) = (Arc::new(subtree.plan()?), self.scene.spawn(node, ()));
        build(self, &plan, root).map(|_| root).inspect_err(|_| _ = self.scene.despawn(root))
    }

    fn capture(&self, node: NodeId) -> Result<Subtree> {
        let mut scenes =
            [&*self.scene].into_iter().chain(self.screens.iter().map(|screen| screen.scene));
        let gone = || Error::new(format_args!("cannot capture {node:?}: there is no such node"));
        let scene = scenes.find(|scene| scene.contains(node)).ok_or_else(gone)?;
        Subtree::of(scene, node, self.resources.get().unwrap_or(&Components::default()))
    }
}

fn build(cx: &mut Context<'_>, plan: &Arc<Plan>, root: NodeId) -> Result<Built> {
    let (none, built) = (Components::default(), Built::bare(plan, cx.scene, root));
    let components = cx.resources.get().unwrap_or(&none);
    let given = built.given(cx.scene, components);
    cx.assets.deserialize(|| built.dress(cx.scene, components, &given)).map(|()| built)
}

/// The prefabs that a screen is waiting for or, with hot reload on, has spawned.
#[derive(Clone, Default)]
struct Instances(Vec<Instance>);

#[derive(Clone)]
struct Instance {
    prefab: Handle<Prefab>,
    root: NodeId,
    /// Of the prefab, when it was last looked at.
    version: u32,
    built: Option<Built>,
}

impl Instance {
    /// Brings its nodes up to date, and returns whether there may be more to come.
    fn follow(&mut self, cx: &mut Context<'_>) -> Result<bool> {
        let version = self.prefab.version();
        if !cx.scene.contains(self.root) {
            return Ok(false);
        } else if std::mem::replace(&mut self.version, version) == version {
            return Ok(true);
        } else if !cx.assets.hot_reloads() {
            return build(cx, &self.prefab.get()?.plan, self.root).map(|_| false);
        }
        // A slip in a file that is being edited should not end the game. One that does not load is
        // logged already.
        let Ok(prefab) = self.prefab.get() else { return Ok(true) };
        let built = reload::try_out(cx, &prefab.plan).and_then(|()| match &self.built {
            Some(old) => reload::update(cx, old, &prefab.plan),
            None => build(cx, &prefab.plan, self.root),
        });
        self.built = built.inspect_err(|error| log::error!("{error}")).ok().or(self.built.take());
        Ok(true)
    }
}

/// Only those that are waited for are state: hot reload may be on for one online player and not another.
impl fmt::Debug for Instances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let waiting = self.0.iter().filter(|it| it.version == 0);
        f.debug_map().entries(waiting.map(|it| (it.root, &it.prefab))).finish()
    }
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

#[derive(Clone)]
struct Prefabs;

footlight_scene::silent_debug!(Prefabs);

impl System for Prefabs {
    fn run(&mut self, _: &mut Context<'_>) -> Result {
        Ok(())
    }

    fn settle(&mut self, cx: &mut Context<'_>) -> Result {
        let Some(Instances(mut instances)) = cx.state.get_mut().map(std::mem::take) else {
            return Ok(());
        };
        let mut result = Ok(());
        instances.retain_mut(|it| {
            it.follow(cx).unwrap_or_else(|error| {
                result = Err(error);
                false
            })
        });
        *cx.state.get_or_default() = Instances(instances);
        result
    }
}
