//! Puts a map in a scene, and lets the game say what its objects become.

use super::layers::{Choice, SpawnedMap};
use super::{LevelKey, Map, MapObject};
use footlight_core::{Context, Error, Handle, Result};
use footlight_describe::Internal;
use footlight_formats::{did_you_mean, warn_once};
use footlight_scene::{Component, Node, NodeId};
use std::collections::BTreeSet;

type Handler<'a> = Box<dyn FnMut(&mut Context<'_>, &MapObject) -> Result + 'a>;

/// Spawns a [`Map`] as nodes: one for each layer, tagged with its name, and one for each object,
/// tagged with its name or else its class. The levels of a world or a project have a node each too,
/// at their places in the world. All have a z of 0, so they are drawn in the editor's order.
///
/// ```
/// # use {footlight_2d::*, footlight_maps::*};
/// # use footlight_core::*;
/// # use footlight_scene::*;
/// # #[derive(Clone, Debug)] struct Spikes;
/// # #[derive(Clone, Debug)] struct Lever { door: NodeId, seconds: f32 }
/// #[derive(Clone, Debug)]
/// struct Cave;
///
/// impl Screen for Cave {
///     fn assets(&self, group: &mut Group) {
///         group.add::<Map>("cave.tmx");
///     }
///
///     fn init(&mut self, cx: &mut Context) -> Result {
///         MapSpawner::new(cx.assets.load("cave.tmx"))
///             .with("spikes", |_| Ok(Spikes))
///             .with("lever", |it| Ok(Lever { door: it.link("door")?, seconds: it.get("seconds")? }))
///             .spawn(cx, Node::new("map"))?;
///         Ok(())
///     }
/// }
/// ```
#[must_use]
pub struct MapSpawner<'a> {
    map: Handle<Map>,
    levels: Vec<Box<dyn LevelKey + 'a>>,
    world: Option<String>,
    parallax: bool,
    /// Each with its class, and whether it can be run again on the same object.
    handlers: Vec<(String, bool, Handler<'a>)>,
}

footlight_core::opaque_debug!(MapSpawner<'_>);

impl<'a> MapSpawner<'a> {
    /// A spawner for all the levels of `map`, or of its first world if it has several.
    pub fn new(map: Handle<Map>) -> Self {
        Self { map, levels: Vec::new(), world: None, parallax: true, handlers: Vec::new() }
    }

    /// Spawns only the level `key`, and any others that are chosen in this way.
    pub fn level(mut self, key: impl LevelKey + 'a) -> Self {
        self.levels.push(Box::new(key));
        self
    }

    /// Spawns the levels of the LDtk world `name`, unless some are chosen with [`level`](Self::level).
    pub fn world(self, name: &str) -> Self {
        Self { world: Some(name.to_owned()), ..self }
    }

    /// With `false`, every layer stays at its own place wherever the camera is.
    pub fn parallax(self, parallax: bool) -> Self {
        Self { parallax, ..self }
    }

    /// Gives each object of `class` the component that `make` returns for it.
    pub fn with<T: Component>(
        mut self,
        class: &str,
        mut make: impl FnMut(&MapObject) -> Result<T> + 'a,
    ) -> Self {
        let insert = move |cx: &mut Context<'_>, object: &MapObject| {
            make(object).map(|made| cx.scene.insert(object.node, made))
        };
        self.handlers.push((class.to_owned(), true, Box::new(insert)));
        self
    }

    /// Calls `handle` for each object of `class`, in drawing order, once all the map's nodes exist.
    pub fn on(
        mut self,
        class: &str,
        handle: impl FnMut(&mut Context<'_>, &MapObject) -> Result + 'a,
    ) -> Self {
        self.handlers.push((class.to_owned(), false, Box::new(handle)));
        self
    }

    /// Spawns `root` with the map under it. The map must have loaded. After an error, none of its
    /// nodes are left.
    pub fn spawn(mut self, cx: &mut Context<'_>, root: Node) -> Result<NodeId> {
        let choice = self.choice(&*self.map.get()?)?;
        let mut is_rehearsal = false;
        cx.for_real(Internal, |cx, nodes| {
            is_rehearsal = true;
            self.finish_edited(cx, nodes, &choice);
            Ok(())
        })?;
        let root = cx.scene.spawn(root, ());
        let objects = SpawnedMap::fill(cx.scene, root, self.map.clone(), choice, self.parallax);
        let outcome = objects.and_then(|objects| {
            self.check_classes(&objects);
            let mut results = objects.iter().map(|object| self.handle(cx, object, true));
            results.try_for_each(|result| if is_rehearsal { Ok(()) } else { result })
        });
        outcome.map(|()| root).inspect_err(|_| _ = cx.scene.despawn(root))
    }

    fn handle(&mut self, cx: &mut Context<'_>, object: &MapObject, is_new: bool) -> Result {
        let handlers = self.handlers.iter_mut();
        let mut due =
            handlers.filter(|(class, repeats, _)| *class == object.class && (is_new || *repeats));
        due.try_for_each(|(.., handle)| handle(cx, object))
    }

    /// Takes those of `nodes` that an editor has added to this map or changed. One may be only half made yet.
    fn finish_edited(
        &mut self,
        cx: &mut Context<'_>,
        nodes: &mut Vec<(NodeId, bool)>,
        choice: &Choice,
    ) {
        let own =
            nodes.extract_if(.., |(node, _)| SpawnedMap::has(cx.scene, *node, &self.map, choice));
        for (node, is_new) in Vec::from_iter(own) {
            let Some(object) = cx.scene.get::<MapObject>(node).cloned() else { continue };
            if let Err(error) = self.handle(cx, &object, is_new) {
                log::warn!("{error}");
                cx.scene
                    .get_mut::<MapObject>(node)
                    .into_iter()
                    .for_each(|it| it.is_half_made = is_new);
            }
        }
    }

    /// Warns of a class that no object has, if it is much like one that has no handler.
    fn check_classes(&self, objects: &[MapObject]) {
        let mut others = BTreeSet::from_iter(objects.iter().map(|object| &*object.class));
        let classes = || self.handlers.iter().map(|(class, ..)| &**class);
        let unused = Vec::from_iter(classes().filter(|class| !others.contains(class)));
        classes().for_each(|class| _ = others.remove(class));
        for class in unused {
            let (hint, map) = (did_you_mean(class, &others), self.map.path());
            if !hint.is_empty() {
                warn_once(format_args!("{map}: no object is of the class `{class}`{hint}"));
            }
        }
    }

    fn choice(&self, map: &Map) -> Result<Choice> {
        if !self.levels.is_empty() {
            let ids =
                self.levels.iter().map(|key| Ok(map.levels()[map.index_of(&**key)?].id.clone()));
            return ids.collect::<Result<_>>().map(Choice::Levels);
        }
        match &self.world {
            Some(name) if map.in_world(Some(name)).next().is_none() => {
                let advice = did_you_mean(name, map.levels().iter().map(|level| &level.world));
                Err(Error::new(format_args!(
                    "{}: there is no world `{name}`{advice}",
                    self.map.path()
                )))
            }
            world => Ok(Choice::World(world.clone())),
        }
    }
}
