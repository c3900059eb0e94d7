//! The events that say when colliders meet and part.

use super::*;
use footlight_core::Events;
use footlight_describe::Describe;
use footlight_scene::{Component, NodeId, Scene};
use rapier::prelude::{
    ColliderHandle, ColliderSet, CollisionEvent, ContactPair, EventHandler, PhysicsWorld,
    RigidBodySet, SoftBodySet, SoftBodyTearEvent,
};
use rustc_hash::{FxHashMap, FxHashSet};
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
#[derive(Default, Describe)]
pub(crate) struct Contacts {
    /// For each pair of nodes, how many pairs of their parts touch. Never iterated.
    touching: FxHashMap<[NodeId; 2], u32>,
    /// Empty between steps. Rapier wants a listener that threads could share.
    #[describe(skip)]
    heard: Mutex<Vec<Heard>>,
    /// What has been sent ahead of rapier, which should report the same in its next step.
    foreseen: Vec<Heard>,
}

#[derive(Clone, Copy, Describe)]
struct Heard {
    contact: Contact,
    parts: [ColliderHandle; 2],
}

/// Where two parts met, the normal from the first to the second, and their closing speed.
type Impact = (Vector, Vector, f32);

impl Heard {
    fn new(
        colliders: &Colliders,
        parts: [ColliderHandle; 2],
        began: bool,
        sensor: bool,
        impact: Impact,
    ) -> Self {
        let (mut owners, (point, mut normal, strength)) =
            (parts.map(|part| colliders.owner(part)), impact);
        if owners[0].node > owners[1].node {
            owners.reverse();
            normal = Vector::ZERO - normal;
        }
        let (nodes, bodies) = (owners.map(|owner| owner.node), owners.map(|owner| owner.body));
        Self { contact: Contact { began, nodes, bodies, sensor, point, normal, strength }, parts }
    }

    /// The same for each report of one event.
    fn key(&self) -> ([(u32, u32); 2], bool) {
        let [a, b] = self.parts.map(ColliderHandle::into_raw_parts);
        ([a.min(b), a.max(b)], self.contact.began)
    }

    fn undone(self) -> Self {
        let (began, (point, normal, strength)) = (!self.contact.began, Impact::default());
        Self { contact: Contact { began, point, normal, strength, ..self.contact }, ..self }
    }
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

    /// Rapier wakes a body that something is put against, but goes on reusing that contact as one that needs
    /// no solving. This has it look afresh. The bodies must not have been written back.
    pub fn renew_woken(&mut self, world: &mut PhysicsWorld, bodies: &Bodies) {
        let heard = self.heard.get_mut().unwrap_or_else(PoisonError::into_inner).iter();
        for Heard { contact, .. } in heard.filter(|it| it.contact.began && !it.contact.sensor) {
            let links = contact.bodies.iter().filter_map(|&node| bodies.table.get(node));
            links
                .filter(|link| link.body.asleep)
                .for_each(|link| renew_contacts(world, link.handle));
        }
    }

    /// Drops what rapier has just reported and was sent already, and takes back what it has not borne out.
    pub fn foresight<'a>(
        &'a mut self,
        colliders: &'a Colliders,
        bodies: &'a Bodies,
    ) -> Foresight<'a> {
        let heard = self.heard.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut awaited: FxHashSet<_> = self.foreseen.iter().map(Heard::key).collect();
        heard.retain(|heard| !awaited.remove(&heard.key()));
        let doubted: Vec<_> =
            self.foreseen.drain(..).filter(|it| awaited.contains(&it.key())).collect();
        heard.extend(doubted.iter().map(|it| it.undone()));
        Foresight { heard, foreseen: &mut self.foreseen, doubted, colliders, bodies }
    }

    /// The parts whose contacts with `own` have `began` or ended, unknown to rapier.
    pub fn foreseen(
        &self,
        own: ColliderHandle,
        began: bool,
    ) -> impl Iterator<Item = ColliderHandle> {
        let pairs = self
            .foreseen
            .iter()
            .filter(move |it| it.contact.began == began && it.parts.contains(&own));
        pairs.map(move |it| it.parts[usize::from(it.parts[0] == own)])
    }

    pub fn send(&mut self, events: &mut Events) {
        let heard = self.heard.get_mut().unwrap_or_else(PoisonError::into_inner);
        heard.retain(|it| it.contact.bodies[0] != it.contact.bodies[1]);
        // Beginnings come first, so a part that is replaced or hands over to the next is no news.
        for Heard { contact, .. } in heard.iter().filter(|it| it.contact.began) {
            let count = self.touching.entry(contact.nodes).or_default();
            *count += 1;
            if *count == 1 {
                events.send(*contact);
            }
        }
        for Heard { contact, .. } in heard.drain(..).filter(|it| !it.contact.began) {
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
        Self {
            touching: self.touching.clone(),
            heard: Mutex::default(),
            foreseen: self.foreseen.clone(),
        }
    }
}

/// Takes the contacts that are found as a step ends.
pub(crate) struct Foresight<'a> {
    heard: &'a mut Vec<Heard>,
    foreseen: &'a mut Vec<Heard>,
    /// What was foreseen in the last step, and rapier has not reported.
    doubted: Vec<Heard>,
    pub colliders: &'a Colliders,
    pub bodies: &'a Bodies,
}

impl Foresight<'_> {
    /// The pairs of solids that will have parted unless they are found to touch again. Rapier does not look
    /// afresh at a pair that has barely moved.
    pub fn unconfirmed(&self, world: &PhysicsWorld) -> impl Iterator<Item = [ColliderHandle; 2]> {
        let meet = |[a, b]: &[ColliderHandle; 2]| {
            world.colliders.contains(*a) && world.colliders.contains(*b)
        };
        let solids = self.doubted.iter().filter(|it| !it.contact.sensor);
        solids.map(|it| [it.parts[1], it.parts[0]]).filter(meet)
    }

    /// Two solids have met at `point`. `normal` is from the first to the second.
    pub fn touch(
        &mut self,
        world: &PhysicsWorld,
        parts: [ColliderHandle; 2],
        point: Vector,
        normal: Vector,
    ) {
        let closing =
            closing((self.bodies, self.colliders), (&world.bodies, &world.colliders), parts, point);
        let impact = (point, normal, closing.dot(normal).max(0.0));
        self.foresee(Heard::new(self.colliders, parts, true, false, impact));
    }

    /// A sensor and another have `began` or ceased to overlap.
    pub fn sense(&mut self, parts: [ColliderHandle; 2], began: bool) {
        self.foresee(Heard::new(self.colliders, parts, began, true, Impact::default()));
    }

    /// A sensor and another have met and parted within the step.
    pub fn cross(&mut self, parts: [ColliderHandle; 2]) {
        let met = Heard::new(self.colliders, parts, true, true, Impact::default());
        self.heard.extend([met, met.undone()]);
    }

    fn foresee(&mut self, heard: Heard) {
        self.heard.push(heard);
        self.foreseen.push(heard);
    }
}

/// The velocity of the first of `handles` at `point`, less that of the second. A character's is what it tried.
fn closing(
    (links, colliders): (&Bodies, &Colliders),
    (bodies, parts): (&RigidBodySet, &ColliderSet),
    handles: [ColliderHandle; 2],
    point: Vector,
) -> Vector {
    let [first, second] = handles.map(|handle| {
        let part = parts.get(handle)?;
        if part.user_data & CHARACTER != 0
            && let Some(footing) = &links.table.get(colliders.owner(handle).body)?.footing
        {
            return Some(footing.attempt);
        }
        Some(ours(bodies.get(part.parent()?)?.velocity_at_point(raw(point))))
    });
    first.unwrap_or_default() - second.unwrap_or_default()
}

struct Listener<'a> {
    heard: &'a Mutex<Vec<Heard>>,
    colliders: &'a Colliders,
    bodies: &'a Bodies,
}

impl Listener<'_> {
    /// This runs before the solver has slowed the bodies.
    fn impact(
        &self,
        bodies: &RigidBodySet,
        parts: &ColliderSet,
        pair: &ContactPair,
    ) -> Option<Impact> {
        let mut impacts = pair.solver_manifolds().iter().filter_map(|manifold| {
            let data = &manifold.data;
            let nearest = data.solver_contacts.iter().min_by(|a, b| a.dist.total_cmp(&b.dist))?;
            let (a, b) = data.solver_contact_world_points(nearest, bodies);
            let (point, handles) = (ours((a + b) * 0.5), [pair.collider1, pair.collider2]);
            let closing = closing((self.bodies, self.colliders), (bodies, parts), handles, point);
            Some((point, ours(data.normal), closing.dot(ours(data.normal)).max(0.0)))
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
        let impact = pair.filter(|_| began).and_then(|pair| self.impact(bodies, parts, pair));
        let parts = [event.collider1(), event.collider2()];
        let heard =
            Heard::new(self.colliders, parts, began, event.sensor(), impact.unwrap_or_default());
        self.heard.lock().unwrap_or_else(PoisonError::into_inner).push(heard);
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
