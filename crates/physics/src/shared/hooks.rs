//! Changes contacts before rapier solves them: at one-way platforms, and at seams.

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
/// In the same: its normal has been changed, at a seam.
pub(crate) const TURNED: u32 = 2;

pub(crate) struct Hooks<'a> {
    pub colliders: &'a Colliders,
    pub parameters: IntegrationParameters,
    pub seams: &'a Seams,
    /// Against gravity.
    pub up: Vector,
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

/// A one-way platform and something that meets it.
pub(crate) struct OneWay {
    top: Vector,
    /// Whether the other is shot up through it.
    passes: bool,
    /// How deep the other may be in it, if it has just come down.
    deepest: f32,
}

impl OneWay {
    pub fn new(
        bodies: &RigidBodySet,
        parameters: &IntegrationParameters,
        platform: &Part,
        other: &Part,
    ) -> Self {
        let [theirs, its] = [other, platform].map(|part| {
            let body = part.parent().and_then(|body| bodies.get(body));
            body.map_or(Vector::ZERO, |body| ours(body.velocity_at_point(other.translation())))
        });
        let (top, unit) = (top_of(platform), parameters.length_unit);
        let rise = (theirs - its).dot(top);
        Self {
            top,
            passes: rise > 4.0 * unit,
            deepest: (-rise).max(0.0) * parameters.dt + unit / 16.0,
        }
    }

    /// Whether it stops the other, which lies `outwards` from it across `gap`.
    pub fn stops(&self, outwards: Vector, gap: f32) -> bool {
        !self.passes && outwards.dot(self.top) > TOP && gap > -self.deepest
    }
}

impl PhysicsHooks for Hooks<'_> {
    /// The sweep that stops fast bodies asks only this, so it must let through what is shot upwards, and
    /// what slides over a seam.
    fn filter_contact_pair(&self, cx: &PairFilterContext<'_>) -> Option<SolverFlags> {
        let handles = [cx.collider1, cx.collider2];
        let passes = |index: usize| {
            let (part, floor) = (&cx.colliders[handles[index]], &cx.colliders[handles[1 - index]]);
            floor.user_data & ONE_WAY != 0
                && OneWay::new(cx.bodies, &self.parameters, floor, part).passes
                || self.seams.slides_over(
                    self,
                    cx.bodies,
                    &Side { index, handle: handles[index], part },
                    floor,
                )
        };
        (!passes(0) && !passes(1)).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, cx: &mut ContactModificationContext<'_>) {
        let (bodies, parts, handles) = (cx.bodies, cx.colliders, [cx.collider1, cx.collider2]);
        let Some(manifold) = cx.rigid_mut() else { return };
        let sides = [0, 1].map(|index| Side {
            index,
            handle: handles[index],
            part: &parts[handles[index]],
        });
        let both_ways = [(&sides[0], &sides[1]), (&sides[1], &sides[0])];
        let outwards = |side: &Side<'_>, normal| ours(normal) * [1.0, -1.0][side.index];
        *manifold.user_data &= !TURNED;
        for (floor, side) in both_ways {
            if floor.part.user_data & TILED != 0 && side.part.user_data & CHARACTER == 0 {
                mend_tiles(self, floor, (side, outwards(floor, *manifold.normal)), manifold);
            }
        }
        for (floor, side) in both_ways {
            self.seams.mend(self.parameters.length_unit, side, floor, manifold);
        }
        for (floor, side) in both_ways.into_iter().filter(|it| it.0.part.user_data & ONE_WAY != 0) {
            let had_landed = *manifold.user_data & LANDED != 0
                || self.colliders.had_landed(side.part, floor.handle);
            let gaps =
                manifold.solver_contacts.iter().map(|it| if had_landed { 0.0 } else { it.dist });
            let platform = OneWay::new(bodies, &self.parameters, floor.part, side.part);
            let stops = |gap| platform.stops(outwards(floor, *manifold.normal), gap);
            if gaps.reduce(f32::min).is_some_and(stops) {
                *manifold.user_data |= LANDED;
            } else {
                *manifold.user_data &= !LANDED;
                manifold.solver_contacts.clear();
            }
        }
        for (floor, side) in both_ways {
            let mut lift = self.seams.lift(side);
            if floor.part.user_data & TILED != 0 {
                // As if the tiles were higher.
                let level = outwards(floor, *manifold.normal).dot(self.up);
                let raised = LIFT * self.parameters.length_unit * level;
                lift = if lift > 0.0 { lift.max(raised) } else { raised };
            }
            manifold.solver_contacts.iter_mut().for_each(|contact| contact.dist -= lift);
        }
    }
}
