//! Tells a system which nodes have come under it, and which have gone.

use crate::{NodeId, ReadOnly, Scene};
use std::fmt;
use std::marker::PhantomData;

/// Follows the set of nodes that match `Q`. Keep one in a system's state.
///
/// ```
/// # use footlight_scene::*;
/// # #[derive(Clone, Debug)] struct Enemy;
/// let mut scene = Scene::new();
/// let mut enemies = Tracker::<&Enemy>::default();
///
/// let bat = scene.spawn(Node::new("bat"), (Enemy,));
/// enemies.update(&scene);
/// assert_eq!(enemies.joined(), [bat]);
///
/// scene.despawn(bat);
/// enemies.update(&scene);
/// assert_eq!(enemies.left(), [bat]);
/// ```
pub struct Tracker<Q> {
    /// Sorted.
    members: Vec<NodeId>,
    joined: Vec<NodeId>,
    left: Vec<NodeId>,
    spare: Vec<NodeId>,
    /// The scene's number and shape at the last update.
    seen: Option<(u32, u64)>,
    query: PhantomData<fn() -> Q>,
}

impl<Q: ReadOnly> Tracker<Q> {
    /// Works out what has changed since the last update. It costs nothing if no node or component
    /// has come or gone. A node that both joined and left in between is in neither list.
    pub fn update(&mut self, scene: &Scene) {
        self.joined.clear();
        self.left.clear();
        let now = Some((scene.tree.number, scene.shape));
        if std::mem::replace(&mut self.seen, now) == now {
            return;
        }
        std::mem::swap(&mut self.members, &mut self.spare);
        let mut before = self.spare.drain(..).peekable();
        scene.read::<(NodeId, Q)>().for_each(|(node, _)| {
            self.left.extend(std::iter::from_fn(|| before.next_if(|old| *old < node)));
            if before.next_if_eq(&node).is_none() {
                self.joined.push(node);
            }
            self.members.push(node);
        });
        self.left.extend(before);
    }
}

impl<Q> Tracker<Q> {
    /// The nodes that matched at the last update and not at the one before.
    pub fn joined(&self) -> &[NodeId] {
        &self.joined
    }

    /// The nodes that stopped matching: they lost a component, or were disabled or despawned.
    pub fn left(&self) -> &[NodeId] {
        &self.left
    }

    /// All the nodes that matched at the last update.
    pub fn members(&self) -> &[NodeId] {
        &self.members
    }
}

impl<Q> Default for Tracker<Q> {
    fn default() -> Self {
        let [members, joined, left, spare] = Default::default();
        Self { members, joined, left, spare, seen: None, query: PhantomData }
    }
}

impl<Q> Clone for Tracker<Q> {
    fn clone(&self) -> Self {
        let [members, joined, left] = [&self.members, &self.joined, &self.left].map(Vec::clone);
        Self { members, joined, left, seen: self.seen, ..Self::default() }
    }
}

impl<Q> fmt::Debug for Tracker<Q> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tracker").field(&self.members).finish()
    }
}

impl<Q> serde::Serialize for Tracker<Q> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        [&self.members, &self.joined, &self.left].serialize(to)
    }
}

impl<'de, Q> serde::Deserialize<'de> for Tracker<Q> {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let [members, joined, left] = serde::Deserialize::deserialize(from)?;
        Ok(Self { members, joined, left, ..Self::default() })
    }
}
