//! The events that say when colliders meet and part.

use super::*;
use footlight_core::Events;
use footlight_scene::{Component, NodeId, Scene};
use rapier::prelude::{
    ColliderSet, CollisionEvent, ContactPair, EventHandler, RigidBodySet, SoftBodySet,
    SoftBodyTearEvent,
};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::sync::{Mutex, PoisonError};

impl Contact {
    /// This contact with `node` first, if it is one of the colliders or bodies.
    pub fn seen_from(&self, node: NodeId) -> Option<Self> {
        let flipped = Self {
            nodes: [self.nodes[1], self.nodes[0]],
            bodies: [self.bodies[1], self.bodies[0]],
            normal: -self.normal,
            ..*self
        };
        [*self, flipped].into_iter().find(|way| way.nodes[0] == node || way.bodies[0] == node)
    }

    /// The node that has an `A` and the node that has a `B`, if there is one on each side. It looks
    /// at a collider's node, and then at its body's.
    pub fn between<A: Component, B: Component>(&self, scene: &Scene) -> Option<(NodeId, NodeId)> {
        let side = |index: usize| [self.nodes[index], self.bodies[index]].into_iter();
        [(0, 1), (1, 0)].into_iter().find_map(|(a, b)| {
            side(a)
                .find(|&node| scene.has::<A>(node))
                .zip(side(b).find(|&node| scene.has::<B>(node)))
        })
    }
}

/// Turns rapier's events, which are about parts, into ours, which are about nodes.
#[derive(Default)]
pub(crate) struct Contacts {
    /// For each pair of nodes, how many pairs of their parts touch. Never iterated.
    touching: FxHashMap<[NodeId; 2], u32>,
    /// Empty between steps. Rapier wants a listener that threads could share.
    heard: Mutex<Vec<Contact>>,
}

impl Contacts {
    pub fn len(&self) -> usize {
        self.touching.len()
    }

    pub fn listener<'a>(
        &'a self,
        colliders: &'a Colliders,
        bodies: &'a Bodies,
    ) -> impl EventHandler {
        Listener { heard: &self.heard, colliders, bodies }
    }

    pub fn send(&mut self, events: &mut Events) {
        let heard = self.heard.get_mut().unwrap_or_else(PoisonError::into_inner);
        // Beginnings come first, so a part that is replaced or hands over to the next is no news.
        for contact in heard.iter().filter(|contact| contact.began) {
            let count = self.touching.entry(contact.nodes).or_default();
            *count += 1;
            if *count == 1 {
                events.send(*contact);
            }
        }
        for contact in heard.drain(..).filter(|contact| !contact.began) {
            let Entry::Occupied(mut count) = self.touching.entry(contact.nodes) else { continue };
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
                events.send(contact);
            }
        }
    }
}

impl Clone for Contacts {
    fn clone(&self) -> Self {
        Self { touching: self.touching.clone(), heard: Mutex::default() }
    }
}

struct Listener<'a> {
    heard: &'a Mutex<Vec<Contact>>,
    colliders: &'a Colliders,
    bodies: &'a Bodies,
}

impl Listener<'_> {
    /// The point, normal and closing speed. This runs before the solver has slowed the bodies.
    fn impact(
        &self,
        bodies: &RigidBodySet,
        parts: &ColliderSet,
        pair: &ContactPair,
    ) -> Option<(Vector, Vector, f32)> {
        let mut impacts = pair.solver_manifolds().iter().filter_map(|manifold| {
            let data = &manifold.data;
            let nearest = data.solver_contacts.iter().min_by(|a, b| a.dist.total_cmp(&b.dist))?;
            let (a, b) = data.solver_contact_world_points(nearest, bodies);
            let point = (a + b) * 0.5;
            let [first, second] = [pair.collider1, pair.collider2].map(|handle| {
                let part = parts.get(handle)?;
                if part.user_data & CHARACTER != 0 {
                    let link = self.bodies.table.get(self.colliders.owner(handle).body)?;
                    if let Some(footing) = &link.footing {
                        return Some(footing.attempt);
                    }
                }
                Some(ours(bodies.get(part.parent()?)?.velocity_at_point(point)))
            });
            let closing = first.unwrap_or_default() - second.unwrap_or_default();
            Some((ours(point), ours(data.normal), closing.dot(ours(data.normal)).max(0.0)))
        });
        let first = impacts.next()?;
        Some(impacts.fold(first, |best, next| if next.2 > best.2 { next } else { best }))
    }
}

impl EventHandler for Listener<'_> {
    fn handle_collision_event(
        &self,
        bodies: &RigidBodySet,
        parts: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        let began = event.started();
        let mut owners: [Owner; 2] =
            [event.collider1(), event.collider2()].map(|part| self.colliders.owner(part));
        let impact = pair.filter(|_| began).and_then(|pair| self.impact(bodies, parts, pair));
        let (point, mut normal, strength) = impact.unwrap_or_default();
        if owners[0].body == owners[1].body {
            return;
        }
        if owners[0].node > owners[1].node {
            owners.reverse();
            normal = Vector::ZERO - normal;
        }
        let (nodes, bodies) = (owners.map(|owner| owner.node), owners.map(|owner| owner.body));
        let contact =
            Contact { began, nodes, bodies, sensor: event.sensor(), point, normal, strength };
        self.heard.lock().unwrap_or_else(PoisonError::into_inner).push(contact);
    }

    fn handle_contact_force_event(
        &self,
        _: f32,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: f32,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
