//! Takes away the contacts that should not be: through one-way platforms, and at the seams of tiles.

use crate::numbers::{ours, raw};
use crate::sync::{Colliders, ONE_WAY, TILES};
use footlight_draw::Rect;
use glam::Vec2;
use rapier2d::prelude::{
    Collider, ContactModificationContext, IntegrationParameters, PairFilterContext, PhysicsHooks,
    RigidBodySet, SolverFlags,
};

/// The cosine of the steepest face of a one-way platform that counts as its top.
pub(crate) const TOP: f32 = 0.5;
/// Bodies meet tiles as if those were this many units higher. The sweep that stops fast bodies keeps
/// half as far from things, so it does not stop one that slides along a floor at each seam.
pub(crate) const LIFT: f32 = 1.0 / 512.0;
/// In a manifold's user data: it began from above.
const LANDED: u32 = 1;

pub(crate) struct Hooks<'a> {
    pub colliders: &'a Colliders,
    pub parameters: IntegrationParameters,
    /// Against gravity.
    pub up: Vec2,
}

/// The way that the top of a one-way platform faces.
pub(crate) fn top_of(platform: &Collider) -> Vec2 {
    ours(platform.rotation() * raw(Vec2::NEG_Y))
}

/// How fast `other` goes the way that the top of `platform` faces.
fn rise(bodies: &RigidBodySet, platform: &Collider, other: &Collider) -> f32 {
    let [theirs, its] = [other, platform].map(|part| {
        let body = part.parent().and_then(|body| bodies.get(body));
        body.map_or(Vec2::ZERO, |body| ours(body.velocity_at_point(other.translation())))
    });
    (theirs - its).dot(top_of(platform))
}

impl PhysicsHooks for Hooks<'_> {
    /// The sweep that stops fast bodies asks only this, so it must let through what is shot upwards.
    fn filter_contact_pair(&self, cx: &PairFilterContext<'_>) -> Option<SolverFlags> {
        let (a, b) = (&cx.colliders[cx.collider1], &cx.colliders[cx.collider2]);
        let passes = |(platform, other): (&Collider, &Collider)| {
            platform.user_data & ONE_WAY != 0
                && rise(cx.bodies, platform, other) > 4.0 * self.parameters.length_unit
        };
        (![(a, b), (b, a)].into_iter().any(passes)).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, cx: &mut ContactModificationContext<'_>) {
        let (bodies, parts, handles) = (cx.bodies, cx.colliders, [cx.collider1, cx.collider2]);
        let Some(manifold) = cx.rigid_mut() else { return };
        for side in 0..2 {
            let (part, other) = (&parts[handles[side]], &parts[handles[1 - side]]);
            let outwards = ours(*manifold.normal) * [1.0, -1.0][side];
            let contacts = &mut *manifold.solver_contacts;
            if part.user_data & ONE_WAY != 0 {
                let fallen = (-rise(bodies, part, other)).max(0.0) * self.parameters.dt;
                let deepest = fallen + self.parameters.length_unit / 16.0;
                let landed = !contacts.is_empty()
                    && outwards.dot(top_of(part)) > TOP
                    && (*manifold.user_data == LANDED
                        || contacts.iter().all(|contact| contact.dist > -deepest));
                *manifold.user_data = if landed { LANDED } else { 0 };
                if !landed {
                    contacts.clear();
                }
            } else if part.user_data & TILES != 0 {
                let link = self.colliders.table.get(self.colliders.owner(handles[side]).node);
                let Some(chunks) = link.and_then(|link| link.chunks.as_ref()) else { continue };
                let normal = ours(part.rotation().inverse() * raw(outwards));
                let bounds = other.shape().compute_aabb(&part.position().inv_mul(other.position()));
                let bounds = Rect { min: ours(bounds.mins), max: ours(bounds.maxs) };
                let slack = 2.0 * LIFT * self.parameters.length_unit;
                let real = contacts.iter().any(|contact| {
                    let point = [contact.anchor1, contact.anchor2][side];
                    let point = ours(part.position().inverse_transform_point(point));
                    chunks.is_surface(point, normal)
                        && !chunks.is_graze(point, normal, bounds, slack)
                });
                if !real {
                    contacts.clear();
                }
            }
            if part.user_data & TILES != 0 {
                let lift = LIFT * self.parameters.length_unit * outwards.dot(self.up);
                contacts.iter_mut().for_each(|contact| contact.dist -= lift);
            }
        }
    }
}
