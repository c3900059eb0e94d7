//! The colliders that have changed since the last step, for questions to see.
//!
//! They are kept apart from rapier's world, so that asking has no effect on what the next step does.

use super::colliders::{below, groups_of};
use super::*;
use rapier::parry::partitioning::Bvh;
use rapier::prelude::{
    ColliderBuilder, ColliderHandle, ColliderSet, PhysicsWorld, QueryPipeline, SharedShape,
};

#[derive(Clone, Default)]
pub(crate) struct Recent {
    /// The nodes whose parts in rapier's world are out of date, in order.
    stale: Vec<NodeId>,
    table: Table<Entry>,
    parts: Parts,
    /// Of the scene that was last looked at.
    revision: Scratch<Option<Revision>>,
    roll: Scratch<Roll>,
}

#[derive(Clone, Default)]
struct Parts {
    set: ColliderSet,
    /// It keeps the leaves of parts that are gone, which a question passes over.
    tree: Bvh,
    /// By the index of a handle.
    owners: Vec<Owner>,
}

#[derive(Clone)]
struct Entry {
    collider: Collider,
    owner: Owner,
    at: Affine,
    /// Of `whole` and `copied`.
    scale: Option<Scale>,
    whole: Option<SharedShape>,
    copied: Copied,
    handles: Vec<ColliderHandle>,
}

impl Recent {
    pub fn clear(&mut self) {
        self.revision.0 = None;
        if !self.is_empty() || !self.parts.owners.is_empty() {
            *self = Self::default();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.stale.is_empty() && self.table.len() == 0
    }

    /// Whether the last step's parts for `node` no longer count.
    pub fn hides(&self, node: NodeId) -> bool {
        self.stale.binary_search(&node).is_ok()
    }

    pub fn owner(&self, handle: ColliderHandle) -> Owner {
        self.parts.owners[handle.into_raw_parts().0 as usize]
    }

    /// `like`, but over these colliders.
    pub fn pipeline<'a>(&'a self, like: QueryPipeline<'a>) -> QueryPipeline<'a> {
        QueryPipeline { bvh: &self.parts.tree, colliders: &self.parts.set, ..like }
    }

    pub fn take_in(
        &mut self,
        scene: &mut Scene,
        world: &PhysicsWorld,
        (bodies, colliders): (&Bodies, &Colliders),
    ) {
        if self.revision.0 == Some(revision(scene)) {
            return;
        }
        ready_transforms(scene);
        self.revision.0 = Some(revision(scene));
        let Self { stale, table, parts, roll, .. } = self;
        stale.clear();
        let (scene, mut links, mut hint) = (&*scene, colliders.table.iter().peekable(), 0);
        roll.0.call(scene, &[], |holder, (node, collider, at, own_body, _)| {
            stale.extend(std::iter::from_fn(|| Some(links.next_if(|gone| gone.0 < node)?.0)));
            let link = links.next_if(|row| row.0 == node).map(|row| row.1);
            // A new character has yet to be given its body.
            let moves = |&node: &NodeId| scene.has::<Body>(node) || scene.has::<Character>(node);
            let body = own_body.map(|_| node).or_else(|| lineage(scene, node).find(moves));
            let owner = Owner { node, body: body.unwrap_or(holder) };
            let source = collider.shape.source(scene, node);
            let is_current = link.is_some_and(|link| {
                let is_in_place = match body {
                    Some(body) => bodies.table.get_next(body, &mut hint).is_some_and(|held| {
                        link.mount.body == Some(held.handle)
                            && held.is_in_place(scene, body)
                            && (body == node
                                || link.seen == scaling(held.scale) * below(scene, body, node))
                    }),
                    None => link.mount.body.is_none() && link.seen == Affine::from(at),
                };
                is_in_place
                    && link.mount.owner == owner
                    && link.collider == *collider
                    && link.copied.is_of(source)
            });
            if is_current {
                return;
            }
            stale.extend(link.map(|_| node));
            let at = own_body.and_then(|_| world_of(scene, node)).unwrap_or(at).into();
            let now = (collider, owner, at, source);
            match table.visit(node) {
                Some(entry) if entry.is(now) => {}
                Some(entry) => entry.update(parts, &colliders.shapes, now),
                None => {
                    // It starts from the shapes that the last step made.
                    let whole = link.and_then(|link| world.colliders.get(link.whole?));
                    let mut entry = Entry {
                        collider: link.map_or(collider, |link| &link.collider).clone(),
                        owner,
                        at,
                        scale: link.and_then(|link| link.scale),
                        whole: whole.map(|part| part.shared_shape().clone()),
                        copied: link.map(|link| link.copied.clone()).unwrap_or_default(),
                        handles: Vec::new(),
                    };
                    entry.update(parts, &colliders.shapes, now);
                    table.add(node, entry);
                }
            }
        });
        stale.extend(links.map(|gone| gone.0));
        table.finish(|entry| entry.handles.into_iter().for_each(|handle| parts.remove(handle)));
    }
}

/// A collider as the scene has it.
type Now<'a> = (&'a Collider, Owner, Affine, Option<&'a Source>);

impl Entry {
    fn is(&self, (collider, owner, at, source): Now<'_>) -> bool {
        (self.owner, self.at) == (owner, at)
            && self.collider == *collider
            && self.copied.is_of(source)
    }

    fn update(
        &mut self,
        parts: &mut Parts,
        shapes: &Shapes,
        (collider, owner, at, source): Now<'_>,
    ) {
        self.handles.drain(..).for_each(|handle| parts.remove(handle));
        let place = Place::of(at * Affine::from_translation(collider.offset));
        let same_scale = place.zip(self.scale).is_some_and(|(place, scale)| place.has_scale(scale));
        if !(same_scale && self.collider.shape == collider.shape && self.copied.fits(source)) {
            (self.scale, self.whole, self.copied) = Default::default();
        }
        (self.collider, self.owner, self.at) = (collider.clone(), owner, at);
        let Some(place) = place else { return };
        let scale = *self.scale.get_or_insert(place.scale);
        if !self.copied.is_of(source) {
            self.copied.follow(&collider.shape, source, scale, |_, _| None);
        }
        if self.whole.is_none() {
            self.whole = shapes.build(&collider.shape, source, scale).ok();
        }
        self.handles.extend(self.whole.iter().chain(self.copied.shapes()).map(|shape| {
            let part = ColliderBuilder::new(shape.clone()).position(place.pose);
            parts.add(
                part.sensor(collider.sensor).collision_groups(groups_of(collider)).build(),
                owner,
            )
        }));
    }
}

impl Parts {
    fn add(&mut self, part: Part, owner: Owner) -> ColliderHandle {
        let bounds = part.compute_aabb();
        let handle = self.set.insert(part);
        let index = handle.into_raw_parts().0;
        self.tree.insert(bounds, index);
        self.owners.resize(self.owners.len().max(index as usize + 1), owner);
        self.owners[index as usize] = owner;
        handle
    }

    fn remove(&mut self, handle: ColliderHandle) {
        let (mut islands, mut bodies, mut soft_bodies) = Default::default();
        self.set.remove(handle, &mut islands, &mut bodies, &mut soft_bodies, false);
    }
}
