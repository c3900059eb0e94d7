//! Takes away the contacts with the edges of tiles that other tiles cover.

use crate::two::*;
use footlight_draw::Rect;
use rapier::pipeline::ModifiableManifold;

/// Mends the contacts of a `side` that is [`TILED`]. The `other` collider lies `outwards` from it.
pub(crate) fn mend_tiles(
    hooks: &Hooks<'_>,
    side: &Side<'_>,
    (other, outwards): (&Side<'_>, Vec2),
    manifold: &mut ModifiableManifold<'_>,
) {
    let (Side { index, handle, part }, colliders) = (*side, hooks.colliders);
    let link = colliders.table.get(colliders.owner(handle).node);
    let chunks = link.and_then(|link| link.copied.chunks());
    let Some(chunks) = chunks.filter(|_| part.user_data & ONE_WAY == 0) else { return };
    let normal = ours(part.rotation().inverse() * raw(outwards));
    let bounds = other.part.shape().compute_aabb(&part.position().inv_mul(other.part.position()));
    let bounds = Rect { min: ours(bounds.mins), max: ours(bounds.maxs) };
    let slack = 2.0 * LIFT * hooks.parameters.length_unit;
    let is_at_seam = hooks.seams.is_at_seam(other);
    let real = manifold.solver_contacts.iter().any(|contact| {
        let point = [contact.anchor1, contact.anchor2][index];
        let point = ours(part.position().inverse_transform_point(point));
        (!is_at_seam || chunks.is_surface(point, normal))
            && !chunks.is_graze(point, normal, bounds, slack)
    });
    if !real {
        manifold.solver_contacts.clear();
    }
}
