//! The scene as a tree: parents and children, tags and paths, and inherited flags.

use crate::scene::Tag;
use crate::tree::{Flags, NONE, assign, some};
use crate::{NodeId, Scene, Transform, Transform3, WorldTransform, WorldTransform3};
use glam::{Vec2, Vec3};
use std::borrow::Cow;
use std::fmt;

/// What stays the same when a node [changes parent](Scene::reparent).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// Its [`Transform`] and [`Transform3`], so it moves to the same place beside its new parent.
    Local,
    /// Its place in the world, z included, as nearly as a transform with no skew can. Under a parent
    /// with a scale of zero nothing can, and the local transform is kept. In 3D this holds for a node
    /// that has a [`Transform3`].
    World,
}

/// Why a node's parent was left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReparentError {
    /// The node or its new parent is not in the scene.
    Gone,
    /// The new parent is the node itself, or below it.
    Cycle,
}

impl fmt::Display for ReparentError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Gone => "cannot reparent: the node or its new parent is not in the scene",
            Self::Cycle => "cannot reparent a node under itself or one of its descendants",
        })
    }
}

impl std::error::Error for ReparentError {}

impl Scene {
    /// The parent of `node`, or `None` for a root.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        some(self.tree.link(self.tree.slot(node)?).parent).map(|slot| self.tree.id(slot))
    }

    /// The children of `node`, oldest first.
    #[inline]
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let slots = self.tree.slot(node).into_iter().flat_map(|slot| self.tree.children(slot));
        slots.map(|slot| self.tree.id(slot))
    }

    /// Whether `node` has any children.
    #[inline]
    pub fn has_children(&self, node: NodeId) -> bool {
        self.tree.slot(node).is_some_and(|slot| self.tree.link(slot).children.first != NONE)
    }

    /// The nodes that have no parent, oldest first.
    pub fn roots(&self) -> impl Iterator<Item = NodeId> {
        self.tree.children(NONE).map(|slot| self.tree.id(slot))
    }

    /// All that is below `node`, parents before children.
    pub fn descendants(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let slots = self.tree.slot(node).into_iter().flat_map(|slot| self.tree.subtree(slot));
        slots.skip(1).map(|slot| self.tree.id(slot))
    }

    /// Every node, parents before children.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.tree.subtree(NONE).map(|slot| self.tree.id(slot))
    }

    /// Makes `node` the last child of `parent`, or with `None` the last root.
    pub fn reparent(
        &mut self,
        node: NodeId,
        parent: Option<NodeId>,
        keep: Keep,
    ) -> Result<(), ReparentError> {
        let slot = self.tree.slot(node).ok_or(ReparentError::Gone)?;
        let under =
            parent.map_or(Some(NONE), |id| self.tree.slot(id)).ok_or(ReparentError::Gone)?;
        if self.tree.lineage(under).any(|ancestor| ancestor == slot) {
            return Err(ReparentError::Cycle);
        }
        let world = self.world(node).filter(|_| keep == Keep::World);
        let frame = parent.and_then(|id| self.world(id)).unwrap_or(WorldTransform::IDENTITY);
        // Borrowing the transform also tells the world cache that the node's page has changed.
        if let (Some(local), Some(world)) = (self.get_mut::<Transform>(node), world) {
            *local = world.relative_to(&frame, local.scale.x < 0.0).unwrap_or(*local);
        }
        if keep == Keep::World && self.has::<Transform3>(node) {
            let world = self.world3(node);
            let frame = parent.and_then(|id| self.world3(id)).unwrap_or(WorldTransform3::IDENTITY);
            if let (Some(local), Some(world)) = (self.get_mut::<Transform3>(node), world) {
                *local = world.relative_with_signs(&frame, local.scale).unwrap_or(*local);
            }
        }
        self.tree.detach(*self.tree.link(slot));
        self.tree.attach(slot, under);
        self.order.invalidate();
        self.forget_tags();
        self.rearrangements += 1;
        self.pass_flags_down(slot);
        self.reset_interpolation(node);
        Ok(())
    }

    /// Puts `node` at `position` from its parent, without it being drawn on the way there.
    pub fn teleport(&mut self, node: NodeId, position: Vec2) {
        if let Some(transform) = self.get_mut::<Transform>(node) {
            transform.position = position;
        }
        self.reset_interpolation(node);
    }

    /// As [`teleport`](Self::teleport), for the node's [`Transform3`].
    pub fn teleport3(&mut self, node: NodeId, position: Vec3) {
        if let Some(transform) = self.get_mut::<Transform3>(node) {
            transform.position = position;
        }
        self.reset_interpolation(node);
    }

    /// Has `node` and all below it drawn exactly where they end this tick.
    pub fn reset_interpolation(&mut self, node: NodeId) {
        if let Some(slot) = self.tree.slot(node) {
            self.tree.visit_subtree(slot, |tree, slot| tree.mark_jumped(slot));
        }
    }

    /// Whether `node` was spawned, teleported or reparented on this tick, and so did not travel to where
    /// it is.
    pub fn has_jumped(&self, node: NodeId) -> bool {
        self.tree.slot(node).is_some_and(|slot| self.tree.flag(slot, |flags| flags.jumped))
    }

    /// The tag of `node`, which is empty if it was given none.
    pub fn tag(&self, node: NodeId) -> Option<&str> {
        self.contains(node).then(|| self.get::<Tag>(node).map_or("", |tag| &tag.0))
    }

    /// Changes the tag of `node`.
    pub fn set_tag(&mut self, node: NodeId, tag: impl Into<Cow<'static, str>>) {
        let tag = tag.into();
        self.note_tag(&tag);
        self.get_mut::<Tag>(node)
            .map(|old| std::mem::take(&mut old.0))
            .inspect(|old| self.note_tag(old));
        self.insert(node, Tag(tag));
    }

    /// The nodes whose tag is `tag`, parents before children.
    pub fn find_all(&self, tag: &str) -> impl Iterator<Item = NodeId> {
        self.nodes().filter(move |&node| self.tag(node) == Some(tag))
    }

    /// The first node at `path`, such as `hero/arm/hand`: a root's tag, then a child's, and so on.
    pub fn find_path(&self, path: &str) -> Option<NodeId> {
        // No root with the tag comes before the first node that has it.
        let first = self.find(path.split('/').next()?)?;
        self.follow(
            if self.parent(first).is_none() { first.slot } else { self.tree.roots.first },
            path,
        )
    }

    /// As [`find_path`](Self::find_path), starting with the children of `node`.
    pub fn find_child(&self, node: NodeId, path: &str) -> Option<NodeId> {
        self.follow(self.tree.link(self.tree.slot(node)?).children.first, path)
    }

    /// Looks among `first` and the siblings after it.
    fn follow(&self, first: u32, path: &str) -> Option<NodeId> {
        let (tag, rest) = path.split_once('/').unwrap_or((path, ""));
        let siblings = std::iter::successors(some(first), |&slot| some(self.tree.link(slot).next));
        let mut matches =
            siblings.map(|slot| self.tree.id(slot)).filter(|&node| self.tag(node) == Some(tag));
        matches
            .find_map(|node| if rest.is_empty() { Some(node) } else { self.find_child(node, rest) })
    }

    /// Whether `node` is drawn: neither it nor an ancestor is hidden.
    pub fn is_visible(&self, node: NodeId) -> bool {
        self.tree.slot(node).is_some_and(|slot| self.tree.flag(slot, |flags| flags.shown))
    }

    /// Whether `node` itself is hidden, whatever its ancestors are.
    pub fn is_self_hidden(&self, node: NodeId) -> bool {
        self.tree.slot(node).is_some_and(|slot| self.tree.flag(slot, |flags| flags.hidden))
    }

    /// Whether `node` itself is disabled, whatever its ancestors are.
    pub fn is_self_disabled(&self, node: NodeId) -> bool {
        self.tree.slot(node).is_some_and(|slot| self.tree.flag(slot, |flags| flags.disabled))
    }

    /// Shows or hides `node` and its subtree. Hidden nodes still match queries.
    pub fn set_visible(&mut self, node: NodeId, visible: bool) {
        self.set_flag(node, !visible, |flags| &mut flags.hidden);
    }

    /// Whether `node` matches queries: neither it nor an ancestor is disabled.
    pub fn is_enabled(&self, node: NodeId) -> bool {
        self.tree.slot(node).is_some_and(|slot| self.tree.is_active(slot))
    }

    /// Lets `node` and its subtree into queries, or keeps them out. Disabled nodes are still drawn.
    pub fn set_enabled(&mut self, node: NodeId, enabled: bool) {
        self.rearrangements += u64::from(self.is_self_disabled(node) == enabled);
        self.set_flag(node, !enabled, |flags| &mut flags.disabled);
    }

    fn set_flag(&mut self, node: NodeId, value: bool, flag: fn(&mut Flags) -> &mut u64) {
        let Some(slot) = self.tree.slot(node) else { return };
        let word = flag(self.tree.flags_mut(slot));
        let before = *word;
        assign(word, slot, value);
        if *word != before {
            self.pass_flags_down(slot);
        }
    }

    fn pass_flags_down(&mut self, slot: u32) {
        self.shape += 1;
        self.tree.visit_subtree(slot, |tree, slot| tree.inherit(slot, tree.link(slot).parent));
    }
}
