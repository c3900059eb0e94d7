//! Looks at what touches as a step ends.
//!
//! Rapier finds contacts only as the next step starts, and shows its hook one at a time. That is too late
//! to tell the game, and too little to know a seam by. Running its whole search twice would slow a pile of
//! bodies by a third, so this searches only around what moves, and mostly against what is not dynamic.

use super::*;
mod pieces;
mod seams;
mod sensors;
mod touches;

pub(crate) use seams::Seams;

use footlight_scene::Scene;
use rapier::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier::prelude::{ColliderHandle, PhysicsWorld, RigidBody, RigidBodyHandle};
use touches::Touches;

/// While no more dynamic colliders than this move fast, they are also tried against other dynamic ones.
const FEW: usize = 32;
/// Surfaces are flush, or touch, if no more than this many units lie between them.
const FLUSH: f32 = 2.0 * LIFT;

/// Working space.
#[derive(Default)]
pub(crate) struct Ahead {
    /// The colliders to search around.
    movers: Vec<ColliderHandle>,
    /// By the index of a handle: the straight step by which a mover has come to where it is.
    steps: Vec<Option<Vector>>,
    /// Sorted. The first of each is the one that is more free to move.
    pairs: Vec<[ColliderHandle; 2]>,
    touches: Touches,
}

fn index_of(handle: ColliderHandle) -> usize {
    handle.into_raw_parts().0 as usize
}

fn body_of<'a>(world: &'a PhysicsWorld, part: &Part) -> Option<&'a RigidBody> {
    world.bodies.get(part.parent()?)
}

fn is_dynamic(world: &PhysicsWorld, part: &Part) -> bool {
    body_of(world, part).is_some_and(RigidBody::is_dynamic)
}

impl Ahead {
    /// Finds the seams of the bodies that the game has spawned, moved, woken or launched, before their first step.
    pub fn prepare(
        &mut self,
        world: &mut PhysicsWorld,
        (bodies, colliders): (&Bodies, &Colliders),
        seams: &mut Seams,
    ) {
        seams.forget(colliders.removed());
        let is_launched = |&body: &RigidBodyHandle| {
            let body = &world.bodies[body];
            let is_swept = |part: &Part| seams::is_swept(&world.integration_parameters, body, part);
            body.is_dynamic() && !body.is_ccd_active() && solids(world, body).any(is_swept)
        };
        let mut disturbed: Vec<_> = bodies.pushed().filter(is_launched).collect();
        disturbed.extend(&bodies.disturbed);
        if colliders.added().is_empty() && disturbed.is_empty() {
            return;
        }
        world.bodies.propagate_modified_body_positions_to_colliders(&mut world.colliders);
        let mut has_new_floor = false;
        for &handle in colliders.added() {
            let Some(part) = world.colliders.get(handle).filter(|it| !it.is_sensor()) else {
                continue;
            };
            if is_dynamic(world, part) {
                disturbed.extend(part.parent());
            } else if part.user_data & CHARACTER == 0 {
                let bounds =
                    part.compute_broad_phase_aabb(&world.integration_parameters, &world.bodies);
                world.broad_phase.set_aabb(&world.integration_parameters, handle, bounds);
                has_new_floor = true;
            }
        }
        disturbed.extend(world.islands.active_bodies().filter(|_| has_new_floor));
        self.clear();
        let disturbed = disturbed.iter().filter_map(|&body| world.bodies.get(body));
        for &handle in disturbed.filter(|body| body.is_dynamic()).flat_map(RigidBody::colliders) {
            self.add_mover(handle, Vector::ZERO);
        }
        for at in 0..self.movers.len() {
            self.search(world, self.movers[at], 0.0, false);
        }
        self.sort_pairs();
        self.find_touches(world, seams, None);
    }

    /// Finds the seams for the next step, and tells `contacts` what that step would find. `walked` has the
    /// steps of the characters. The bodies must not have been written back.
    pub fn look(
        &mut self,
        scene: &Scene,
        world: &mut PhysicsWorld,
        walked: impl Iterator<Item = (RigidBodyHandle, Vector)>,
        (seams, contacts): (&mut Seams, &mut Foresight<'_>),
    ) {
        self.clear();
        for (body, step) in walked {
            world.bodies[body].colliders().iter().for_each(|&handle| self.add_mover(handle, step));
        }
        let fast = self.add_bodies(scene, world, contacts);
        self.pair_up(world, &fast);
        self.pairs.extend(contacts.unconfirmed(world));
        self.sort_pairs();
        self.find_overlaps(world, contacts);
        self.find_touches(world, seams, Some(contacts));
    }

    fn clear(&mut self) {
        self.movers.drain(..).for_each(|handle| self.steps[index_of(handle)] = None);
        self.pairs.clear();
    }

    fn add_mover(&mut self, handle: ColliderHandle, step: Vector) {
        self.steps.resize(self.steps.len().max(index_of(handle) + 1), None);
        if self.steps[index_of(handle)].is_none() {
            self.steps[index_of(handle)] = Some(step);
            self.movers.push(handle);
        }
    }

    fn step_of(&self, handle: ColliderHandle) -> Option<Vector> {
        self.steps.get(index_of(handle)).copied().flatten()
    }

    /// Adds the bodies that are awake, and returns the dynamic colliders that may have come from beyond
    /// rapier's margin, if those are few.
    fn add_bodies(
        &mut self,
        scene: &Scene,
        world: &PhysicsWorld,
        owners: &Foresight<'_>,
    ) -> Vec<ColliderHandle> {
        let parameters = &world.integration_parameters;
        let (margin, mut fast) = (parameters.prediction_distance() * 0.5, Vec::new());
        for body in world.islands.active_bodies().map(|body| &world.bodies[body]) {
            for &handle in body.colliders() {
                let node = || owners.colliders.owner(handle).body;
                let link = || owners.bodies.table.get(node());
                let mut step = ours(body.linvel()) * parameters.dt;
                if body.is_kinematic() {
                    let place = world.colliders[handle].translation();
                    step = ours(body.velocity_at_point(place)) * parameters.dt;
                    if step != Vector::ZERO && scene.has_jumped(node()) {
                        // Only its velocity has taken it through anything.
                        let velocity = link().map_or(Vector::ZERO, |link| link.body.velocity);
                        step = tamed(velocity, LARGEST) * parameters.dt;
                    }
                } else if body.is_ccd_active() && owners.colliders.has_sensors() {
                    // It may have been stopped short, or have bounced.
                    let start = link().and_then(|link| link.last_seen());
                    step = start.map_or(step, |start| ours(body.translation()) - start);
                }
                if body.is_dynamic() && fast.len() <= FEW && step.length_squared() > margin * margin
                {
                    fast.push(handle);
                }
                self.add_mover(handle, step);
            }
        }
        if fast.len() > FEW { Vec::new() } else { fast }
    }

    /// Searches around the movers, or around all but a crowd of them, whichever are fewer.
    fn pair_up(&mut self, world: &PhysicsWorld, fast: &[ColliderHandle]) {
        let steps = self.movers.iter().filter_map(|&handle| self.step_of(handle));
        let farthest = steps.map(Vector::length_squared).fold(0.0, f32::max).sqrt();
        let count = self.movers.len();
        let others = (count > 4 && world.colliders.len() < 16 * count).then(|| {
            // No two of a crowd make a pair: it is of bullets that pass through each other, or of dynamic solids.
            let typical = world.colliders[self.movers[count / 2]].collision_groups();
            let is_of_crowd = |part: &Part| match typical.test(typical) {
                false => part.collision_groups() == typical,
                true => !part.is_sensor() && is_dynamic(world, part),
            };
            let others = world.colliders.iter().filter(|(_, part)| !is_of_crowd(part));
            others.map(|(handle, _)| handle).take(count).collect::<Vec<_>>()
        });
        match others.filter(|others| others.len() < count) {
            Some(others) => {
                others.into_iter().for_each(|handle| self.search(world, handle, farthest, false));
                fast.iter().for_each(|&handle| self.search(world, handle, 0.0, true));
            }
            None => (0..count).for_each(|at| {
                // A sensor and another that pass each other may each end outside the other's way.
                let handle = self.movers[at];
                let reach = if world.colliders[handle].is_sensor() { farthest } else { 0.0 };
                self.search(world, handle, reach, fast.contains(&handle));
            }),
        }
    }

    /// The box around all of the way of a collider.
    fn way_of(&self, handle: ColliderHandle, part: &Part) -> Aabb {
        let end = part.compute_aabb();
        self.step_of(handle).map_or(end, |step| end.merged(&end.translated(raw(-step))))
    }

    /// Pairs a collider with those whose ways come near its own, and that end within `reach` of that. Two
    /// dynamic solids make a pair only if it `is_fast`.
    fn search(&mut self, world: &PhysicsWorld, handle: ColliderHandle, reach: f32, is_fast: bool) {
        let (part, step) = (&world.colliders[handle], self.step_of(handle));
        let way = self.way_of(handle, part).loosened(touches::margin(world));
        let mut pairs = std::mem::take(&mut self.pairs);
        let freedom = |handle: ColliderHandle, part: &Part| {
            let rank =
                if is_dynamic(world, part) { 2 } else { u8::from(part.user_data & CHARACTER != 0) };
            (rank, self.step_of(handle).map(Vector::length_squared), handle.into_raw_parts())
        };
        let (own, all) = (freedom(handle, part), world.query_pipeline());
        for (other, near) in all.intersect_aabb_conservative(way.loosened(reach)) {
            if near.parent() == part.parent()
                || step.or(self.step_of(other)).is_none()
                || !near.collision_groups().test(part.collision_groups())
            {
                continue;
            }
            let theirs = freedom(other, near);
            let counts = part.is_sensor()
                || near.is_sensor()
                || own.0 + theirs.0 > 0 && (is_fast || own.0 + theirs.0 < 4);
            if counts && (reach == 0.0 || self.way_of(other, near).intersects(&way)) {
                pairs.push(if own > theirs { [handle, other] } else { [other, handle] });
            }
        }
        self.pairs = pairs;
    }

    fn sort_pairs(&mut self) {
        self.pairs.sort_unstable_by_key(|pair| pair.map(index_of));
        self.pairs.dedup();
    }

    /// Goes over the pairs of solids, a collider at a time.
    fn find_touches(
        &mut self,
        world: &mut PhysicsWorld,
        seams: &mut Seams,
        mut contacts: Option<&mut Foresight<'_>>,
    ) {
        let mut mends = Vec::new();
        self.pairs.retain(|pair| !pair.iter().any(|&part| world.colliders[part].is_sensor()));
        for pairs in self.pairs.chunk_by(|a, b| a[0] == b[0]) {
            let handle = pairs[0][0];
            let part = &world.colliders[handle];
            let is_new = |other: ColliderHandle| {
                let known = world.narrow_phase.contact_pair(handle, other);
                !known.is_some_and(|pair| pair.has_any_active_contact())
            };
            let (touches, floors) = (&mut self.touches, pairs.iter().map(|pair| pair[1]));
            let body = body_of(world, part).filter(|body| body.is_dynamic());
            touches.list(world, handle, floors.filter(|&other| body.is_some() || is_new(other)));
            let is_misled = seams.is_misled(world, handle);
            let is_on_smooth = || {
                let &[[_, only]] = pairs else { return false };
                touches.near.iter().all(|it| it.floor(world).is_smooth()) && !is_new(only)
            };
            let may_catch = body.filter(|body| {
                seams::is_swept(&world.integration_parameters, body, part)
                    || (is_misled || touches.near.len() > 1) && !is_on_smooth()
            });
            touches.measure(world, handle, |other| {
                may_catch.is_some() || contacts.is_some() && is_new(other)
            });
            let mend =
                may_catch.and_then(|body| seams::plan(world, (body, part), touches, is_misled));
            mends.extend(mend.map(|mend| (handle, mend)));
            let Some(contacts) = contacts.as_deref_mut() else { continue };
            // The nearest comes first, and speaks for its pair.
            let close = FLUSH * world.integration_parameters.length_unit;
            for (at, touch) in touches.found.iter().enumerate().filter(|it| it.1.gap < close) {
                let other = touch.pieces.floor.0;
                if touches.found[..at].iter().all(|it| it.pieces.floor.0 != other) && is_new(other)
                {
                    let point = ours(part.translation()) + touch.point;
                    contacts.touch(world, [other, handle], point, touch.normal);
                }
            }
        }
        seams.renew(world, &self.movers, mends);
    }
}
