//! The colliders as an earlier set of them, and what has changed since.

use super::colliders::Link;
use super::*;
use rapier::prelude::{ColliderBuilder, ColliderHandle, ColliderSet, PhysicsWorld};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::{Arc, LazyLock};

/// Fewer are simply copied.
const FEWEST: usize = 64;
/// About what one collider takes, with its link and its owner.
pub(crate) const PART_BYTES: usize = size_of::<Part>() + size_of::<Link>() + 96;

/// All that is large in the colliders.
#[derive(Clone)]
pub(crate) struct Still {
    set: ColliderSet,
    table: Table<Link>,
    owners: FxHashMap<ColliderHandle, Owner>,
    /// Those that rapier had yet to look at.
    unsettled: Vec<ColliderHandle>,
}

/// What has been done to the colliders since they were as `still` has them. With none, nothing is noted.
#[derive(Clone, Default)]
pub(crate) struct Changes {
    pub(super) still: Option<Arc<Still>>,
    /// Each collider that rapier gained or lost, in order, since that decides the next handles.
    parts: Vec<(ColliderHandle, bool)>,
    /// Never iterated for its order.
    nodes: FxHashSet<NodeId>,
}

/// With the [`Changes`], all that makes the colliders again.
pub(crate) struct Apart {
    /// How many links and parts there are.
    pub nodes: usize,
    pub parts: usize,
    links: Vec<(NodeId, Option<Link>)>,
    owners: Vec<(ColliderHandle, Option<Owner>)>,
    changed: Vec<(ColliderHandle, Part)>,
    /// Those that rapier has yet to look at, in its order.
    unsettled: Vec<(ColliderHandle, Part)>,
}

impl Changes {
    pub fn part(&mut self, handle: ColliderHandle, is_new: bool) {
        if self.still.is_some() {
            self.parts.push((handle, is_new));
            self.give_up_if_many();
        }
    }

    pub(super) fn node(&mut self, node: NodeId) {
        if self.still.is_some() {
            self.nodes.insert(node);
            self.give_up_if_many();
        }
    }

    fn give_up_if_many(&mut self) {
        let most = self.still.as_ref().map_or(0, |still| still.set.len() / 4);
        if self.parts.len().max(self.nodes.len()) > most {
            *self = Self::default();
        }
    }
}

impl Still {
    pub fn take(set: &mut ColliderSet, colliders: &mut Colliders) -> Self {
        use std::mem::take;
        let (table, owners) = (take(&mut colliders.table), take(&mut colliders.parts.owners));
        Self { set: take(set), table, owners, unsettled: Vec::new() }
    }

    pub fn give(self, set: &mut ColliderSet, colliders: &mut Colliders) {
        (*set, colliders.table, colliders.parts.owners) = (self.set, self.table, self.owners);
    }
}

impl Apart {
    /// `None` if there is too little to share. It changes nothing that the simulation sees.
    pub fn of(set: &mut ColliderSet, colliders: &mut Colliders) -> Option<Self> {
        if set.len() < FEWEST {
            return None;
        }
        // Rapier shows this list only by giving it up.
        let handles = set.take_modified();
        let unsettled = Vec::from_iter(handles.iter().map(|&it| (it, set[it].clone())));
        let listed = FxHashSet::from_iter(handles.iter().copied());
        unsettle(set, &unsettled);

        let Colliders { table, parts, .. } = colliders;
        let still = parts.changes.still.get_or_insert_with(|| {
            let (table, owners) = (table.clone(), parts.owners.clone());
            Arc::new(Still { set: set.clone(), table, owners, unsettled: handles.to_vec() })
        });
        let were_listed = FxHashSet::from_iter(still.unsettled.iter().copied());
        let changed = set.iter().filter(|(handle, part)| {
            !listed.contains(handle)
                && (were_listed.contains(handle)
                    || still.set.get(*handle).is_none_or(|old| !is_same(old, part)))
        });
        let changed = Vec::from_iter(changed.map(|(handle, part)| (handle, part.clone())));
        let Changes { parts: handles, nodes, .. } = &parts.changes;
        let mut links = Vec::from_iter(nodes.iter().map(|&it| (it, table.get(it).cloned())));
        links.sort_unstable_by_key(|(node, _)| *node);
        let owners = handles.iter().map(|(it, _)| (*it, parts.owners.get(it).copied())).collect();
        let (nodes, parts) = (table.len(), set.len());
        Some(Self { nodes, parts, links, owners, changed, unsettled })
    }

    /// Fills what [`Still::take`] emptied.
    pub fn put_back(&self, set: &mut ColliderSet, colliders: &mut Colliders) {
        let Changes { still, parts, .. } = &colliders.parts.changes;
        let mut all = Still::clone(still.as_ref().expect("`of` leaves one"));
        let (mut islands, mut bodies, mut soft) = Default::default();
        for &(handle, is_new) in parts {
            if is_new {
                let made = all.set.insert(ColliderBuilder::default());
                debug_assert_eq!(made, handle);
            } else {
                all.set.remove(handle, &mut islands, &mut bodies, &mut soft, false);
            }
        }
        all.set.take_removed();
        self.changed.iter().for_each(|(handle, part)| all.set[*handle] = part.clone());
        unsettle(&mut all.set, &self.unsettled);
        all.table.patch(&self.links);
        for &(handle, owner) in &self.owners {
            match owner {
                Some(owner) => all.owners.insert(handle, owner),
                None => all.owners.remove(&handle),
            };
        }
        all.give(set, colliders);
    }
}

/// Puts `parts` in `set`, and makes them its whole list of those that have been modified.
fn unsettle(set: &mut ColliderSet, parts: &[(ColliderHandle, Part)]) {
    // Rapier lists only a part that is not marked as listed, and only a step takes the mark off.
    static UNMARKED: LazyLock<Part> = LazyLock::new(|| {
        let mut world = PhysicsWorld::default();
        let handle = world.insert_collider(ColliderBuilder::default(), None);
        world.step();
        world.colliders[handle].clone()
    });
    parts.iter().for_each(|(handle, _)| set[*handle] = UNMARKED.clone());
    set.take_modified();
    parts.iter().for_each(|(handle, part)| set[*handle] = part.clone());
}

/// Compares, bit for bit, all that is ever changed in a part. Any other change makes a new one.
fn is_same(old: &Part, new: &Part) -> bool {
    let bits = |part: &Part| {
        let mut bytes = [0; 96];
        let place = (part.position(), part.position_wrt_parent());
        postcard::to_slice(&(place, part.active_hooks(), part.is_enabled()), &mut bytes).ok()?;
        Some(bytes)
    };
    Arc::ptr_eq(&old.shared_shape().0, &new.shared_shape().0)
        && bits(old).is_some_and(|old| Some(old) == bits(new))
}
