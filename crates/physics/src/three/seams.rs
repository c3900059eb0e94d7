//! Keeps a rolling ball from catching on seams: between colliders, and between triangles that do not
//! share their corners.
//!
//! As a ball nears an edge that is flush with its floor, that edge is almost touching it, and a little
//! ahead. Rapier would keep the ball from running into it, and so throw it up. But a point that is
//! behind the plane of a nearer contact cannot be reached, so its contact can go.
//!
//! Within a step, rapier turns a contact's point with the ball, and so sees a gap that is not there. A fast
//! ball sinks into its floor by that much, and the sweep that stops fast bodies then meets each seam. So its
//! contacts are moved out by as much.

use super::*;
use rapier::dynamics::IntegrationParameters;
use rapier::pipeline::{ModifiableManifold, PhysicsWorld};
use rapier::prelude::ColliderHandle;

/// A ball sinks by this times its radius and the square of its turn in a step, as measured.
const SAG: f32 = 0.2;
/// In units. Past this, rapier pushes it out.
const DEEPEST_SAG: f32 = 0.006;

#[derive(Default)]
pub(crate) struct Seams {
    /// Sorted by ball.
    rests: Vec<Rest>,
    near: Vec<Rest>,
}

/// The nearest point of something that is not dynamic, and that a ball is against.
#[derive(Clone, Copy)]
struct Rest {
    ball: u32,
    center: Vec3,
    /// Towards the ball's centre.
    normal: Vec3,
    distance: f32,
    /// How far the ball would sink into it, by rolling.
    sag: f32,
}

impl Rest {
    /// Whether the point at `arm` back from the ball's centre is no more than `slack` before its plane.
    fn hides(&self, arm: Vec3, slack: f32) -> bool {
        arm.dot(self.normal) >= self.distance - slack
    }
}

fn index_of(handle: ColliderHandle) -> u32 {
    handle.into_raw_parts().0
}

impl Seams {
    pub fn prepare(&mut self, world: &mut PhysicsWorld) {
        // Clusters would lend the normal of one triangle to the contacts of its neighbours.
        world.integration_parameters.contact_clustering = false;
        let parameters = world.integration_parameters;
        let slack = LIFT * 0.5 * parameters.length_unit;
        self.rests.clear();
        let bodies = world.islands.active_bodies().filter_map(|body| world.bodies.get(body));
        let parts = bodies.filter(|body| body.is_dynamic()).flat_map(|body| {
            body.colliders()
                .iter()
                .map(move |&handle| (handle, ours(body.angvel()) * parameters.dt))
        });
        for (handle, turn) in parts {
            let part = &world.colliders[handle];
            let Some(ball) = part.shape().as_ball() else { continue };
            let reach = ball.radius * 0.9..ball.radius + parameters.prediction_distance();
            self.near.extend(world.narrow_phase.contact_pairs_with(handle).filter_map(|pair| {
                let other = if pair.collider1 == handle { pair.collider2 } else { pair.collider1 };
                let other = world.colliders.get(other)?;
                let body = other.parent().and_then(|body| world.bodies.get(body));
                let stops = other.collision_groups().test(part.collision_groups())
                    && (other.user_data & ONE_WAY == 0 || pair.has_any_active_contact());
                if !stops || body.is_some_and(|body| body.is_dynamic()) {
                    return None;
                }
                let local = other.position().inverse_transform_point(part.translation());
                let arm = local - other.shape().project_local_point(local, true).point;
                let (normal, distance) = ours(other.rotation() * arm).normalize_and_length();
                let center = ours(part.translation());
                reach.contains(&distance).then_some(Rest {
                    ball: index_of(handle),
                    center,
                    normal,
                    distance,
                    sag: (SAG * ball.radius * turn.cross(normal).length_squared())
                        .min(DEEPEST_SAG * parameters.length_unit),
                })
            }));
            self.near.sort_unstable_by(|a, b| a.distance.total_cmp(&b.distance));
            let first = self.rests.len();
            for rest in self.near.drain(..) {
                let arm = rest.normal * rest.distance;
                if !self.rests[first..].iter().any(|nearer| nearer.hides(arm, slack)) {
                    self.rests.push(rest);
                }
            }
        }
        self.rests.sort_unstable_by_key(|rest| rest.ball);
    }

    /// Mends the contacts of a `side` that is a ball.
    pub fn mend(
        &self,
        parameters: &IntegrationParameters,
        _: &Colliders,
        side: &Side<'_>,
        _: (&Part, Vec3),
        manifold: &mut ModifiableManifold<'_>,
    ) {
        let (ball, center) = (index_of(side.handle), ours(side.part.translation()));
        let rests = &self.rests[self.rests.partition_point(|rest| rest.ball < ball)..];
        // One that the game has just moved is no longer where they were found.
        let rests = rests.iter().take_while(|rest| (rest.ball, rest.center) == (ball, center));
        let slack = LIFT * 0.5 * parameters.length_unit;
        manifold.solver_contacts.retain(|contact| {
            let arm = center - ours([contact.anchor2, contact.anchor1][side.index]);
            let is_own = |rest: &Rest| arm.distance(rest.normal * rest.distance) < 2.0 * slack;
            let hidden =
                rests.clone().any(|rest| rest.hides(arm, slack)) && !rests.clone().any(is_own);
            !hidden || contact.dist < -8.0 * slack
        });
        let sag = rests.map(|rest| rest.sag).fold(0.0, f32::max);
        manifold.solver_contacts.iter_mut().for_each(|contact| contact.dist -= sag);
    }
}
