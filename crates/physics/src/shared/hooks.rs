//! Takes away the contacts that should not be: through one-way platforms, and at seams.

use super::*;
use rapier::prelude::{
    ColliderHandle, ContactModificationContext, IntegrationParameters, PairFilterContext,
    PhysicsHooks, RigidBodySet, SolverFlags,
};

/// The cosine of the steepest face of a one-way platform that counts as its top.
pub(crate) const TOP: f32 = 0.5;
/// Bodies are kept this many units above a floor with seams. The sweep that stops fast bodies keeps
/// half as far from things, so it does not stop one that slides along a floor at each seam.
pub(crate) const LIFT: f32 = 1.0 / 512.0;
/// In a manifold's user data: it began from above.
const LANDED: u32 = 1;

pub(crate) struct Hooks<'a> {
    pub colliders: &'a Colliders,
    pub parameters: IntegrationParameters,
    pub seams: &'a Seams,
}

/// One of two colliders that are in contact.
#[derive(Clone, Copy)]
pub(crate) struct Side<'a> {
    /// 0 or 1.
    pub index: usize,
    pub handle: ColliderHandle,
    pub part: &'a Part,
}

/// The way that the top of a one-way platform faces.
pub(crate) fn top_of(platform: &Part) -> Vector {
    ours(platform.rotation() * raw(UP))
}

/// How fast `other` goes the way that the top of `platform` faces.
fn rise(bodies: &RigidBodySet, platform: &Part, other: &Part) -> f32 {
    let [theirs, its] = [other, platform].map(|part| {
        let body = part.parent().and_then(|body| bodies.get(body));
        body.map_or(Vector::ZERO, |body| ours(body.velocity_at_point(other.translation())))
    });
    (theirs - its).dot(top_of(platform))
}

impl PhysicsHooks for Hooks<'_> {
    /// The sweep that stops fast bodies asks only this, so it must let through what is shot upwards.
    fn filter_contact_pair(&self, cx: &PairFilterContext<'_>) -> Option<SolverFlags> {
        let (a, b) = (&cx.colliders[cx.collider1], &cx.colliders[cx.collider2]);
        let passes = |(platform, other): (&Part, &Part)| {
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
            }
            if part.user_data & SEAMED != 0 {
                let side = Side { index: side, handle: handles[side], part };
                self.seams.mend(
                    &self.parameters,
                    self.colliders,
                    &side,
                    (other, outwards),
                    manifold,
                );
            }
        }
    }
}
