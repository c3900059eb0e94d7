//! Finds the sensors that have been entered or left, and those that were crossed within the step.

use super::*;
use rapier::parry::query::{ShapeCastOptions, cast_shapes, intersection_test};

impl Ahead {
    pub(super) fn find_overlaps(&self, world: &PhysicsWorld, contacts: &mut Foresight<'_>) {
        let parts = |pair: [ColliderHandle; 2]| pair.map(|part| &world.colliders[part]);
        let overlap = |[a, b]: [&Part; 2]| overlap(a, a.position(), b, b.position());
        for (a, b, _) in world.narrow_phase.intersection_pairs().filter(|pair| pair.2) {
            if self.step_of(a).or(self.step_of(b)).is_some() && !overlap(parts([a, b])) {
                contacts.sense([a, b], false);
            }
        }
        let mut met = Vec::new();
        for &pair @ [a, b] in
            self.pairs.iter().filter(|it| parts(**it).iter().any(|it| it.is_sensor()))
        {
            if world.narrow_phase.intersection_pair(a, b) == Some(true) {
                continue;
            }
            let step = self.step_of(a).unwrap_or_default() - self.step_of(b).unwrap_or_default();
            match overlap(parts(pair)) {
                true => met.push((1.0, pair)),
                false => met.extend(crossing(parts(pair), step).map(|share| (share, pair))),
            }
        }
        met.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (share, pair) in met {
            match share < 1.0 {
                true => contacts.cross(pair),
                false => contacts.sense(pair, true),
            }
        }
    }
}

fn overlap(a: &Part, at: &Pose, b: &Part, other: &Pose) -> bool {
    intersection_test(at, a.shape(), other, b.shape()).is_ok_and(|found| found.intersecting)
}

/// The share of `step`, by which `a` has just moved past `b`, at which they began to overlap.
fn crossing([a, b]: [&Part; 2], step: Vector) -> Option<f32> {
    let length = Some(step.length()).filter(|&length| length > GRAIN)?;
    let still = Pose::from_parts(b.translation() - a.translation(), b.rotation());
    let at = |share: f32| Pose::from_parts(raw(step * (share - 1.0)), a.rotation());
    let options = ShapeCastOptions::with_max_time_of_impact(1.0);
    let hit =
        cast_shapes(&at(0.0), raw(step), a.shape(), &still, raw(Vector::ZERO), b.shape(), options);
    let Some(share) = hit.ok()?.map(|hit| hit.time_of_impact) else {
        // A cast can miss what it starts a hair away from.
        return overlap(a, &at(0.5 * GRAIN / length), b, &still).then_some(0.0);
    };
    // A cast also finds what is only touched, or left behind.
    let mut later = [SKIN, 0.5 * GRAIN, 2.0 * GRAIN].into_iter().map(|on| share + on / length);
    later.any(|share| share < 1.0 && overlap(a, &at(share), b, &still)).then_some(share)
}
