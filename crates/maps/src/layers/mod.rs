//! Makes the nodes of a map's levels and layers, and keeps them in step with its files.
//!
//! Spawning is a refresh from nothing, so the two cannot disagree. A refresh writes only what
//! differs from the last version of the file, which leaves the game's own changes alone.

mod builder;

use super::object::{Links, scope};
use super::objects::{self, objects_of};
use super::{Map, MapObject, TileMap};
use builder::Builder;
use footlight_2d::Parallax;
use footlight_2d::TiledSprite;
use footlight_core::{Handle, Result};
use footlight_describe::Internal;
use footlight_describe::{Describe, Either, Session};
use footlight_draw::{Blend, Color};
use footlight_scene::Opacity;
use footlight_scene::{Component, Keep, NodeId, Scene};
use glam::Vec2;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

/// Which levels to spawn.
#[derive(Clone, PartialEq, Describe)]
pub(crate) enum Choice {
    /// Those of the world with this name, or of the first.
    World(Option<String>),
    /// Those with these ids.
    Levels(Vec<String>),
}

/// On the root node of a spawned map.
#[derive(Clone, Describe)]
#[describe(component, name = "Map", written = Either<Spawned>, spawned = settle)]
pub(crate) struct SpawnedMap {
    map: Handle<Map>,
    #[describe(skip)]
    version: u32,
    choice: Choice,
    parallax: bool,
    #[describe(skip)]
    record: Arc<Record>,
    /// It was saved for a reload of the code, so a change to its file is an editor's.
    #[describe(skip)]
    is_live: bool,
}

/// The form of a [`SpawnedMap`]. In short it is the path alone, and is then spawned afresh.
#[derive(Describe)]
#[describe(short = Self { file: None, levels: Choice::World(None), parallax: true, record: None })]
struct Spawned {
    file: Option<Handle<Map>>,
    levels: Choice,
    parallax: bool,
    record: Option<Arc<Record>>,
}

impl From<&SpawnedMap> for Either<Spawned> {
    fn from(spawned: &SpawnedMap) -> Self {
        let SpawnedMap { map, choice, parallax, record, .. } = spawned.clone();
        Self::Fields(Spawned {
            file: Some(map),
            levels: choice,
            parallax,
            record: record.digest.map(|_| record),
        })
    }
}

impl TryFrom<Either<Spawned>> for SpawnedMap {
    type Error = footlight_describe::Error;

    fn try_from(written: Either<Spawned>) -> Result<Self, Self::Error> {
        let (path, choice, parallax, record) = match written {
            Either::Text(path) => (Some(path), Choice::World(None), true, None),
            Either::Fields(it) => {
                (it.file.map(|it| it.path().to_owned()), it.levels, it.parallax, it.record)
            }
        };
        let (map, _) =
            Handle::open(Internal, &path.ok_or_else(|| Self::Error::new("it needs a `file`"))?)?;
        let is_live = record.is_some() && Session::types().is_forgiving();
        Ok(Self { map, version: 0, choice, parallax, record: record.unwrap_or_default(), is_live })
    }
}

/// Spawns a map that text has only named, or brings one that was saved up to date with its file.
fn settle(scene: &mut Scene, root: NodeId) {
    let Some(spawned) = scene.get_mut::<SpawnedMap>(root) else { return };
    spawned.version = spawned.map.version();
    let Ok(map) = spawned.map.get() else { return };
    let mut is_changed = spawned.record.digest != Some(map.digest);
    if spawned.is_live && std::mem::take(&mut is_changed) {
        // That leaves it to the next `refresh`.
        spawned.version = spawned.version.wrapping_sub(1);
    }
    let (record, spawned) = (Arc::clone(&spawned.record), spawned.clone());
    if is_changed {
        let _ = spawned.build(scene, root, true);
    }
    let objects = map.levels().iter().enumerate().filter(|_| is_changed).flat_map(|(at, level)| {
        objects_of(level)
            .map(move |object| ((scope(at, &object.id), &object.class, &object.name), (at, object)))
    });
    let objects = BTreeMap::from_iter(objects);
    for &node in &record.objects {
        let Some(own) = scene.get_mut::<MapObject>(node) else { continue };
        own.links = Arc::clone(&record.links);
        // In old files all objects have the same id.
        let old = Arc::clone(&own.object);
        let same = objects.get(&(scope(own.level, &old.id), &old.class, &old.name));
        if let Some(&(level, object)) = same.filter(|_| record.links.len() == record.objects.len())
        {
            (own.level, own.object) = (level, Arc::clone(object));
        }
    }
}

/// A level's id, a layer's or an object's id or name, and how many before it had the same.
type Key = (String, String, usize);

/// What was made from one version of a map.
#[derive(Default, Describe)]
struct Record {
    parts: BTreeMap<Key, Part>,
    /// Each part's node and its parent's, in drawing order.
    order: Vec<(NodeId, NodeId)>,
    /// The nodes that show objects. In old files all objects have the same id.
    pictures: BTreeMap<Key, NodeId>,
    /// The nodes of the objects, as a list and by their ids.
    objects: Vec<NodeId>,
    links: Arc<Links>,
    /// Of the map's files. With none, nothing has been spawned.
    digest: Option<u64>,
}

/// The node of a level or a layer, and what the file said of it.
#[derive(Clone, Default, Describe)]
struct Part {
    node: NodeId,
    name: String,
    hidden: bool,
    position: Vec2,
    scale: Vec2,
    opacity: Option<Opacity>,
    parallax: Option<Parallax>,
    /// The fingerprint of its tiles.
    tiles: Option<u64>,
    look: (Color, Blend),
}

impl SpawnedMap {
    /// Spawns the map under `root`, and returns its objects.
    pub fn fill(
        scene: &mut Scene,
        root: NodeId,
        map: Handle<Map>,
        choice: Choice,
        parallax: bool,
    ) -> Result<Vec<MapObject>> {
        let spawned =
            Self { map, version: 0, choice, parallax, record: Arc::default(), is_live: false };
        Ok(spawned.build(scene, root, false)?.into_iter().map(|(object, _)| object).collect())
    }

    /// Whether `node` is an object of this `choice` of the levels of `map`.
    pub fn has(scene: &Scene, node: NodeId, map: &Handle<Map>, choice: &Choice) -> bool {
        let mut lineage = std::iter::successors(Some(node), |&node| scene.parent(node));
        let nearest = lineage.find_map(|node| scene.get::<Self>(node));
        nearest.is_some_and(|it| it.map.path() == map.path() && it.choice == *choice)
    }

    /// Returns the objects that want the game's components, each with whether it is new.
    ///
    /// If it `was_saved`, its tile maps have the file's new tiles already, under the game's changes, and its objects
    /// are the player's to keep.
    fn build(
        mut self,
        scene: &mut Scene,
        root: NodeId,
        was_saved: bool,
    ) -> Result<Vec<(MapObject, bool)>> {
        let map = self.map.get()?;
        let mut levels = match &self.choice {
            Choice::World(name) => Vec::from_iter(map.in_world(name.as_deref())),
            Choice::Levels(ids) => {
                (0..map.levels().len()).filter(|&at| ids.contains(&map.levels()[at].id)).collect()
            }
        };
        levels.sort_by_key(|&index| map.levels()[index].depth);
        let old = &self.record;
        let follows_objects = old.digest.is_none()
            || !was_saved
                && old.links.len() == old.objects.len()
                && objects::have_own_ids(map.levels(), &levels);
        let (new, objects, links, counts) = Default::default();
        let mut builder = Builder {
            scene,
            map: &map,
            spawned: &self,
            new,
            objects,
            links,
            counts,
            keeps_tiles: was_saved,
            follows_objects,
        };
        levels.into_iter().for_each(|index| builder.level(index, root));
        let Builder { mut new, mut objects, links, .. } = builder;
        if follows_objects {
            let lost = old.links.iter().filter(|(id, node)| links.get(id) != Some(node));
            lost.for_each(|(_, &node)| _ = scene.despawn(node));
            new.links = Arc::new(links);
            for (object, _) in &mut objects {
                object.links = Arc::clone(&new.links);
                scene.insert(object.node, object.clone());
            }
        } else {
            (new.objects, new.links) = (old.objects.clone(), Arc::clone(&old.links));
        }
        if old.digest.is_some() {
            tidy(scene, old, &new);
        }
        new.digest = Some(map.digest);
        (self.version, self.record) = (self.map.version(), Arc::new(new));
        scene.insert(root, self);
        Ok(objects.into_iter().filter_map(|(object, is_new)| Some((object, is_new?))).collect())
    }
}

impl fmt::Debug for SpawnedMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Map({:?})", self.map)
    }
}

/// Brings each spawned map that has been reloaded up to date. Returns the objects that want the game's
/// components, each with whether it is new.
pub(crate) fn refresh(scene: &mut Scene) -> Vec<(NodeId, bool)> {
    let maps = scene.read::<(NodeId, &SpawnedMap)>();
    let stale = maps.filter(|(_, spawned)| spawned.version != spawned.map.version());
    let stale = Vec::from_iter(stale.map(|(root, spawned)| (root, spawned.clone())));
    // An asset that has loaded once keeps its last good value, so this cannot fail.
    let built = stale.into_iter().flat_map(|(root, spawned)| spawned.build(scene, root, false));
    built.flatten().map(|(object, is_new)| (object.node, is_new)).collect()
}

/// Gives `node` the `new` component, or none, unless the file had the same before.
pub(crate) fn update<T: Component + PartialEq>(
    scene: &mut Scene,
    node: NodeId,
    old: Option<T>,
    new: Option<T>,
) {
    match new {
        _ if new == old => {}
        Some(new) => scene.insert(node, new),
        None => _ = scene.remove::<T>(node),
    }
}

/// Puts the layers in their new order, and takes away those that are no longer in the file.
fn tidy(scene: &mut Scene, old: &Record, new: &Record) {
    if old.order == new.order {
        return;
    }
    let ours = BTreeSet::from_iter(old.order.iter().chain(&new.order).map(|(node, _)| *node));
    let homes = BTreeMap::from_iter(old.order.iter().copied());
    // One that the game has moved elsewhere stays there.
    let mut moves = new.order.clone();
    moves.retain(|(node, _)| homes.get(node).is_none_or(|&home| scene.parent(*node) == Some(home)));
    // The game's own nodes stay over the layers beside them.
    for parent in BTreeSet::from_iter(new.order.iter().map(|(_, parent)| *parent)) {
        let others = scene.children(parent).filter(|child| !ours.contains(child));
        moves.extend(others.map(|child| (child, parent)));
    }
    for (node, parent) in moves {
        // This fails only for a node that the game has despawned.
        let _ = scene.reparent(node, Some(parent), Keep::Local);
    }
    let kept = BTreeSet::from_iter(new.order.iter().map(|(node, _)| *node));
    for &(node, _) in old.order.iter().rev().filter(|(node, _)| !kept.contains(node)) {
        let _ = (scene.remove::<TileMap>(node), scene.remove::<TiledSprite>(node));
        if scene.children(node).next().is_none() {
            scene.despawn(node);
        }
    }
}
