//! The scene itself: spawning, despawning, and the components of single nodes.

use crate::bundle::NewNode;
use crate::hash::Hashes;
use crate::non_finite::Watch;
use crate::order::Order;
use crate::storage::Columns;
use crate::tags::TagIndex;
use crate::tree::{Link, NONE, Tree};
use crate::world::{self, Placement, World};
use crate::{
    Bundle, Component, HasNoInnerTuple, IsNoTuple, Node, NodeId, Transform, Transform3,
    WorldTransform, WorldTransform3,
};
use footlight_describe::Describe;
use footlight_describe::Internal;
use std::any::TypeId;
use std::borrow::Cow;
use std::sync::Mutex;

/// A tree of nodes, each with a tag, a [`Transform`] and any [components](Component).
///
/// An id whose node is gone is never an error: reads give `None` and writes do nothing.
///
/// ```
/// # use footlight_scene::*;
/// # use glam::Vec2;
/// #[derive(Clone, Debug)]
/// struct Velocity(Vec2);
///
/// let mut scene = Scene::new();
/// let ship = scene.spawn(Node::new("ship").at(10.0, 0.0), (Velocity(Vec2::X),));
/// let gun = scene.spawn(Node::new("gun").child_of(ship).at(0.0, 4.0), ());
///
/// for (transform, velocity) in scene.query::<(&mut Transform, &Velocity)>() {
///     transform.position += velocity.0;
/// }
/// assert_eq!(scene.world(gun).unwrap().position, Vec2::new(11.0, 4.0));
/// ```
pub struct Scene {
    pub(crate) tree: Tree,
    pub(crate) columns: Columns,
    /// Counts the changes that can alter which nodes a query matches.
    pub(crate) shape: u64,
    /// Counts those that give a node another parent, or enable or disable it.
    pub(crate) rearrangements: u64,
    pub(crate) world: World<WorldTransform>,
    pub(crate) world3: World<WorldTransform3>,
    pub(crate) order: Order,
    pub(crate) watches: [Watch; 2],
    pub(crate) hashes: Mutex<Hashes>,
    pub(crate) tags: Mutex<TagIndex>,
}

/// Stored like a component, so that untagged nodes pay nothing.
#[derive(Clone, Describe)]
#[describe(component)]
pub(crate) struct Tag(pub Cow<'static, str>);

/// Prints nothing, which keeps it out of a dump's list of components.
impl std::fmt::Debug for Tag {
    fn fmt(&self, _: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        Ok(())
    }
}

impl Scene {
    /// An empty scene.
    pub fn new() -> Self {
        Self::numbered(Internal, 0)
    }

    /// An empty scene whose ids mean nothing to scenes of any other number.
    #[doc(hidden)]
    pub fn numbered(_: Internal, number: u32) -> Self {
        let (shape, world, world3, order, watches) = Default::default();
        Self {
            tree: Tree::new(number),
            columns: Columns::new(),
            shape,
            world,
            world3,
            order,
            watches,
            hashes: Mutex::default(),
            tags: Mutex::default(),
            rearrangements: 0,
        }
    }

    /// Adds `node`, with `components`. Every query whose terms it has matches it at once.
    ///
    /// If the node's parent is gone, so is the node: the id names nothing.
    #[inline]
    pub fn spawn<M>(&mut self, node: Node, components: impl Bundle + HasNoInnerTuple<M>) -> NodeId {
        let Some(mut new) = self.spawn_bare(node) else { return NodeId::default() };
        components.add_to(&mut new);
        let (slot, mask) = (new.slot as u32, new.mask);
        let link = self.tree.link_mut(slot);
        link.columns = mask;
        NodeId { slot, generation: link.generation, scene: self.tree.number }
    }

    #[inline]
    pub(crate) fn spawn_bare(&mut self, node: Node) -> Option<NewNode<'_>> {
        let parent = match node.parent {
            Some(parent) => self.tree.slot(parent)?,
            None => NONE,
        };
        let (slot, previous) = self.tree.add(parent, node.hidden, node.disabled);
        self.order.spawned(&self.tree, slot, parent, previous);
        self.shape += 1;

        let slot = slot as usize;
        self.columns.transforms.insert(slot, node.transform);
        let mut mask = 0;
        if !node.tag.is_empty() {
            self.note_tag(&node.tag);
            mask = self.columns.insert(slot, Tag(node.tag));
        }
        if let Some(transform3) = node.transform3 {
            mask |= self.columns.insert(slot, transform3);
        }
        Some(NewNode { columns: &mut self.columns, slot, mask })
    }

    /// Removes `node` and all below it. Returns whether it was there.
    pub fn despawn(&mut self, node: NodeId) -> bool {
        let Some(slot) = self.tree.slot(node) else { return false };
        let link = *self.tree.link(slot);
        self.shape += 1;
        if link.children.first == NONE {
            self.tree.detach(link);
            self.tree.free(slot);
            let undo = Revival(self, slot);
            undo.0.columns.discard(slot as usize, link.columns);
            std::mem::forget(undo);
        } else {
            self.despawn_subtree(slot);
        }
        true
    }

    /// The components go first, so that if one panics, the nodes are all still there.
    #[inline(never)]
    fn despawn_subtree(&mut self, top: u32) {
        for slot in self.tree.subtree(top) {
            self.columns.discard(slot as usize, self.tree.link(slot).columns);
        }
        self.tree.detach(*self.tree.link(top));
        self.tree.visit_subtree(top, Tree::free);
    }

    /// Whether `node` is in this scene.
    #[inline]
    pub fn contains(&self, node: NodeId) -> bool {
        self.tree.slot(node).is_some()
    }

    /// The number of nodes.
    pub fn len(&self) -> usize {
        self.tree.len
    }

    /// Whether there are no nodes.
    pub fn is_empty(&self) -> bool {
        self.tree.len == 0
    }

    /// The `T` of `node`.
    #[inline]
    pub fn get<T: Component>(&self, node: NodeId) -> Option<&T> {
        self.columns.get()?.get(self.tree.slot(node)? as usize)
    }

    /// The `T` of `node`, to change.
    #[inline]
    pub fn get_mut<T: Component>(&mut self, node: NodeId) -> Option<&mut T> {
        self.columns.get_mut()?.get_mut(self.tree.slot(node)? as usize)
    }

    /// Whether `node` has a `T`.
    pub fn has<T: Component>(&self, node: NodeId) -> bool {
        self.get::<T>(node).is_some()
    }

    /// Gives `node` one component, in place of any of the same type. A tuple is for
    /// [`insert_all`](Self::insert_all).
    pub fn insert<T: Component + IsNoTuple<M>, M>(&mut self, node: NodeId, component: T) {
        if TypeId::of::<T>() == TypeId::of::<Transform3>() && !self.has::<T>(node) {
            self.reset_interpolation(node);
        }
        if let Some(slot) = self.tree.slot(node) {
            self.shape += 1;
            self.tree.link_mut(slot).columns |= self.columns.insert(slot as usize, component);
        }
    }

    /// Gives `node` a tuple of components, each in place of any of the same type.
    pub fn insert_all<M>(&mut self, node: NodeId, components: impl Bundle + HasNoInnerTuple<M>) {
        let Some(slot) = self.tree.slot(node) else { return };
        let was_in_3d = self.has::<Transform3>(node);
        self.shape += 1;
        let mask = std::mem::replace(&mut self.tree.link_mut(slot).columns, Link::ANY_COLUMN);
        let mut new = NewNode { columns: &mut self.columns, slot: slot as usize, mask };
        components.add_to(&mut new);
        self.tree.link_mut(slot).columns = new.mask;
        if !was_in_3d && self.has::<Transform3>(node) {
            self.reset_interpolation(node);
        }
    }

    /// Takes the `T` from `node`. A node's [`Transform`] cannot be taken.
    pub fn remove<T: Component>(&mut self, node: NodeId) -> Option<T> {
        let slot =
            self.tree.slot(node).filter(|_| TypeId::of::<T>() != TypeId::of::<Transform>())?;
        let component = self.columns.get_mut()?.remove(slot as usize)?;
        self.shape += 1;
        Some(component)
    }

    /// Where `node` is in the world, right now. The cost follows its depth in the tree.
    pub fn world(&self, node: NodeId) -> Option<WorldTransform> {
        Some(world::walk(self, self.tree.slot(node)?))
    }

    /// Where `node` is in the 3D world, right now. The cost follows its depth in the tree.
    pub fn world3(&self, node: NodeId) -> Option<WorldTransform3> {
        Some(world::walk(self, self.tree.slot(node)?))
    }

    /// Refreshes the caches whose [bits](Placement::BIT) are in `worlds`.
    pub(crate) fn refresh_worlds(&mut self, worlds: u8) {
        if worlds & WorldTransform::BIT != 0 {
            self.world.refresh(&self.tree, self.columns.get());
        }
        if worlds & WorldTransform3::BIT != 0 {
            self.world3.refresh(&self.tree, self.columns.get());
        }
    }
}

/// Puts a despawned node back if one of its components panics, so that a new node in its slot does not get
/// the others. Dropping the components first would be simpler, and is a seventh slower.
struct Revival<'a>(&'a mut Scene, u32);

impl Drop for Revival<'_> {
    #[cold]
    fn drop(&mut self) {
        self.0.tree.revive(self.1);
        self.0.order.invalidate();
        self.0.forget_tags();
    }
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}

/// Costs a pointer for each page of storage. A page is copied when either scene next writes to it.
impl Clone for Scene {
    fn clone(&self) -> Self {
        let (world, world3, order, watches) = Default::default();
        Self {
            tree: self.tree.clone(),
            columns: self.columns.clone(),
            shape: self.shape,
            world,
            world3,
            order,
            watches,
            hashes: Mutex::default(),
            tags: Mutex::default(),
            rearrangements: 0,
        }
    }
}
