//! Components by their descriptions, for code that does not know their types.

use crate::scene::Tag;
use crate::storage::{AnyColumn, Column};
use crate::{Bundle, Component, Node, NodeId, Scene, Transform, Transform3};
use footlight_describe::Internal;
use footlight_describe::{Describe, Description, Result};
use std::any::{Any, TypeId};
use std::fmt::Debug;

/// Leaves its node, and all below that, out of saves and subtrees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Describe)]
#[describe(component)]
pub struct Unsaved;

impl Bundle for Unsaved {}

/// The role of a type that can be a component.
pub struct ComponentRole {
    id: TypeId,
    pub(crate) new_column: fn() -> Box<dyn AnyColumn>,
    /// Is called for each node that text has given the component, once all the others from that text are there.
    pub spawned: Option<fn(&mut Scene, NodeId)>,
}

impl ComponentRole {
    /// That of `T`.
    pub fn of<T: Component>() -> Self {
        Self { id: TypeId::of::<T>(), new_column: || Box::new(Column::<T>::new()), spawned: None }
    }

    /// This with a [`spawned`](Self::spawned) function.
    #[must_use]
    pub fn spawned(self, spawned: fn(&mut Scene, NodeId)) -> Self {
        Self { spawned: Some(spawned), ..self }
    }

    /// That of the type which has `description`.
    pub fn find(description: &Description) -> Result<&Self> {
        description.role().ok_or_else(|| description.is_not("a component"))
    }
}

/// A component of any type.
#[derive(Clone, Copy)]
pub struct Held<'a> {
    /// The component.
    pub value: &'a dyn Any,
    /// The same, to print.
    pub printed: &'a dyn Debug,
    /// The full name of its type.
    pub type_name: &'static str,
}

impl<'a> Held<'a> {
    pub(crate) fn parts(self) -> (&'a dyn Any, &'a dyn Debug) {
        (self.value, self.printed)
    }
}

#[doc(hidden)]
impl Scene {
    /// The components of `node`, apart from its transform.
    pub fn values(&self, _: Internal, node: NodeId) -> impl Iterator<Item = Held<'_>> {
        let slot = self.tree.slot(node).into_iter();
        let held = slot
            .flat_map(|slot| self.columns.held::<Tag>(slot as usize, self.tree.link(slot).columns));
        held.map(|(_, held)| held)
    }

    /// The component of the type `id` on `node`.
    pub fn value(&self, _: Internal, node: NodeId, id: TypeId) -> Option<&dyn Any> {
        Some(self.columns.find(id)?.held(self.tree.slot(node)? as usize)?.value)
    }

    /// As [`value`](Self::value), to change.
    pub fn value_mut(&mut self, _: Internal, node: NodeId, id: TypeId) -> Option<&mut dyn Any> {
        self.note_change_of(id);
        self.columns.find_mut(id)?.0.value_mut(self.tree.slot(node)? as usize)
    }

    /// Gives `node` a copy of `value`, whose type has `role`.
    pub fn insert_copy(&mut self, node: NodeId, role: &ComponentRole, value: &dyn Any) {
        if role.id == TypeId::of::<Transform3>() && !self.has::<Transform3>(node) {
            self.reset_interpolation(node);
        }
        let Some(slot) = self.tree.slot(node) else { return };
        let bit = self.put_copy(slot, role, value);
        self.shape += 1;
        self.tree.link_mut(slot).columns |= bit;
    }

    /// Gives the 3D transform of `node` whatever `own` has that is not the default.
    pub fn overrule(&mut self, _: Internal, node: NodeId, own: Transform3) {
        let Transform3 { position, rotation, scale } = Transform3::IDENTITY;
        if let Some(now) = self.get_mut::<Transform3>(node) {
            now.position = if own.position == position { now.position } else { own.position };
            now.rotation = if own.rotation == rotation { now.rotation } else { own.rotation };
            now.scale = if own.scale == scale { now.scale } else { own.scale };
        }
    }

    /// Spawns `node` with a copy of each of `values`. What it says of its place in 3D outranks them.
    #[inline]
    pub fn spawn_copies<'a>(
        &mut self,
        node: Node,
        values: impl Iterator<Item = (&'a ComponentRole, &'a dyn Any)>,
    ) -> NodeId {
        let own = node.transform3;
        let Some(new) = self.spawn_bare(node) else { return NodeId::default() };
        let slot = new.slot as u32;
        let mask = values.fold(new.mask, |mask, (role, it)| mask | self.put_copy(slot, role, it));
        self.tree.link_mut(slot).columns = mask;
        let node = self.tree.id(slot);
        own.into_iter().for_each(|own| self.overrule(Internal, node, own));
        node
    }

    /// Returns the column's bits.
    #[inline]
    fn put_copy(&mut self, slot: u32, role: &ComponentRole, value: &dyn Any) -> u64 {
        self.note_change_of(role.id);
        loop {
            if let Some((column, bit)) = self.columns.find_mut(role.id) {
                column.insert_copy(slot as usize, value);
                return bit;
            }
            self.columns.adopt((role.new_column)());
        }
    }

    /// Takes the component of the type `id` from `node`.
    pub fn remove_value(&mut self, _: Internal, node: NodeId, id: TypeId) {
        self.note_change_of(id);
        let slot = self.tree.slot(node).filter(|_| id != TypeId::of::<Transform>());
        if let Some((slot, (column, _))) = slot.zip(self.columns.find_mut(id)) {
            self.shape += 1;
            column.discard(slot as usize);
        }
    }

    /// `root` and all below it, parents before children, without what is [`Unsaved`].
    pub fn saved_nodes(&self, _: Internal, root: NodeId) -> Vec<NodeId> {
        let slots = self.tree.slot(root).map(|top| self.saved_slots(top)).unwrap_or_default();
        slots.into_iter().map(|slot| self.tree.id(slot)).collect()
    }

    /// The `wanted` types that any of the [`saved_nodes`](Self::saved_nodes) has, each with its name and one such node.
    pub fn types_in(
        &self,
        _: Internal,
        root: NodeId,
        wanted: impl Fn(TypeId) -> bool,
    ) -> Vec<(TypeId, &'static str, NodeId)> {
        let is_saved = |&node: &NodeId| {
            let mut above = self.tree.lineage(node.slot).map(|slot| self.tree.id(slot));
            above.find(|&node| node == root || self.has::<Unsaved>(node)) == Some(root)
        };
        let found =
            self.columns.all().filter(|column| wanted(column.identity().0)).filter_map(|column| {
                let ((id, name), mut nodes) =
                    (column.identity(), column.slots().map(|slot| self.tree.id(slot as u32)));
                Some((id, name, nodes.find(is_saved)?))
            });
        found.collect()
    }
}
