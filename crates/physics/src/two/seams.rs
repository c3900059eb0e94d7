//! Keeps bodies from catching on the seams of tiles.

use super::*;
use footlight_draw::Rect;
use rapier::dynamics::IntegrationParameters;
use rapier::pipeline::{ModifiableManifold, PhysicsWorld};

#[derive(Default)]
pub(crate) struct Seams {
    /// Against gravity.
    up: Vec2,
}

impl Seams {
    pub fn prepare(&mut self, world: &mut PhysicsWorld) {
        self.up = -ours(world.gravity).normalize_or_zero();
    }

    /// Mends the contacts of a `side` that is [`SEAMED`].
    /// The `other` collider lies `outwards` from it.
    pub fn mend(
        &self,
        parameters: &IntegrationParameters,
        colliders: &Colliders,
        side: &Side<'_>,
        (other, outwards): (&Part, Vec2),
        manifold: &mut ModifiableManifold<'_>,
    ) {
        let Side { index, handle, part } = *side;
        let contacts = &mut *manifold.solver_contacts;
        if part.user_data & ONE_WAY == 0 {
            let link = colliders.table.get(colliders.owner(handle).node);
            let Some(chunks) = link.and_then(|link| link.copied.chunks()) else { return };
            let normal = ours(part.rotation().inverse() * raw(outwards));
            let bounds = other.shape().compute_aabb(&part.position().inv_mul(other.position()));
            let bounds = Rect { min: ours(bounds.mins), max: ours(bounds.maxs) };
            let slack = 2.0 * LIFT * parameters.length_unit;
            let real = contacts.iter().any(|contact| {
                let point = [contact.anchor1, contact.anchor2][index];
                let point = ours(part.position().inverse_transform_point(point));
                chunks.is_surface(point, normal) && !chunks.is_graze(point, normal, bounds, slack)
            });
            if !real {
                contacts.clear();
            }
        }
        // As if the tiles were higher.
        let lift = LIFT * parameters.length_unit * outwards.dot(self.up);
        contacts.iter_mut().for_each(|contact| contact.dist -= lift);
    }
}
