//! The contacts of one collider with the convex pieces around it.

use super::pieces::{Convex, Pieces, pieces_near};
use super::*;
use rapier::parry::query::{ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher};

/// The most contacts that each of the others is compared with. A crate on a fine mesh has hundreds.
pub(super) const MOST_COMPARED: usize = 16;
/// In radians: how far off the normal of a flat side can come out.
pub(super) const NOISE: f32 = 0.02;

#[derive(Default)]
pub(super) struct Touches {
    pub near: Vec<Pieces>,
    /// The nearest first.
    pub found: Vec<Touch>,
    manifold: ContactManifold<(), ()>,
}

#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub pieces: Pieces,
    /// Out of the floor.
    pub normal: Vector,
    /// The nearest point of the floor, from the collider.
    pub point: Vector,
    pub gap: f32,
    /// Whether that normal and gap are the best, as far as has been checked.
    pub is_sound: bool,
    /// The collider's own points that are near the floor.
    pub corners: [Option<Vector>; 4],
}

/// No contact of rapier's is across a wider gap than this.
pub(super) fn margin(world: &PhysicsWorld) -> f32 {
    let parameters = &world.integration_parameters;
    parameters.prediction_distance() + FLUSH * parameters.length_unit
}

impl Touches {
    /// Lists the pieces of `floors` that are near those of the collider at `handle`.
    pub fn list(
        &mut self,
        world: &PhysicsWorld,
        handle: ColliderHandle,
        floors: impl Iterator<Item = ColliderHandle>,
    ) {
        self.near.clear();
        let part = &world.colliders[handle];
        for other in floors {
            let floor = &world.colliders[other];
            let is_joined = part.parent().zip(floor.parent()).is_some_and(|(a, b)| {
                world
                    .impulse_joints
                    .joints_between(a, b)
                    .any(|(_, joint)| !joint.data.contacts_enabled)
            });
            if is_joined {
                continue;
            }
            pieces_near(
                part,
                || floor.compute_aabb().loosened(margin(world)),
                |own| {
                    let near = || Convex { part, index: own }.bounds().loosened(margin(world));
                    pieces_near(floor, near, |index| {
                        self.near.push(Pieces { own, floor: (other, index) })
                    });
                },
            );
        }
    }

    /// Finds the contacts with the listed pieces of the floors that are `wanted`.
    pub fn measure(
        &mut self,
        world: &PhysicsWorld,
        handle: ColliderHandle,
        wanted: impl Fn(ColliderHandle) -> bool,
    ) {
        let (part, manifold) = (&world.colliders[handle], &mut self.manifold);
        let origin = ours(part.translation());
        let floors = self.near.chunk_by(|a, b| a.floor.0 == b.floor.0);
        self.found.clear();
        self.found.extend(floors.filter(|all| wanted(all[0].floor.0)).flatten().filter_map(
            |&pieces| {
                let floor = pieces.floor(world);
                let mut corners = [None; 4];
                let touch = floor.with(origin, |shape, pose| {
                    Convex { part, index: pieces.own }.with(origin, |own, place| {
                        // Even its normal is a first guess for the next, which a snapshot would lack.
                        manifold.clear();
                        (manifold.local_n1, manifold.local_n2) = Default::default();
                        let apart = pose.inv_mul(place);
                        let made = DefaultQueryDispatcher.contact_manifold_convex_convex(
                            &apart,
                            shape,
                            own,
                            None,
                            None,
                            margin(world),
                            manifold,
                        );
                        let near = manifold.points.iter().filter(|it| it.dist < margin(world));
                        corners = outermost(near.map(|it| ours(*place * it.local_p2)));
                        made.ok()
                    })?;
                    let nearest =
                        manifold.find_deepest_contact().filter(|it| it.dist < margin(world))?;
                    let (normal, point) =
                        (ours(pose.rotation * manifold.local_n1), ours(*pose * nearest.local_p1));
                    Some(Touch {
                        pieces,
                        normal,
                        point,
                        gap: nearest.dist,
                        is_sound: true,
                        corners,
                    })
                })?;
                let stops = |platform: &Part, other: &Part, outwards: Vector| {
                    let parameters = &world.integration_parameters;
                    platform.user_data & ONE_WAY == 0
                        || OneWay::new(&world.bodies, parameters, platform, other)
                            .stops(outwards, touch.gap)
                };
                (stops(floor.part, part, touch.normal) && stops(part, floor.part, -touch.normal))
                    .then_some(touch)
            },
        ));
        self.found.sort_by(|a, b| a.gap.total_cmp(&b.gap));
    }

    /// The search for the nearest points leaves noise in a normal, and at a corner can go quite wrong. This
    /// takes out the first, and marks the second.
    pub fn check(&mut self, world: &PhysicsWorld, part: &Part) {
        for touch in self.found.iter_mut().filter(|_| Convex { part, index: 0 }.radius() == 0.0) {
            let face = touch.pieces.floor(world).face(touch.normal);
            touch.normal =
                face.filter(|face| face.distance(touch.normal) < NOISE).unwrap_or(touch.normal);
        }
        let least = 0.25 * FLUSH * world.integration_parameters.length_unit;
        for at in 0..self.found.len() {
            let Touch { pieces, normal, gap, .. } = self.found[at];
            let mut wider =
                self.found[at..].iter().filter(|it| it.gap > gap + least).take(MOST_COMPARED);
            let gap_along = |way: Vector| pieces.gap_along(world, part, way);
            self.found[at].is_sound = gap_along(normal) > Some(gap - margin(world))
                && !wider.any(|other| gap_along(other.normal) > Some(gap + least));
        }
    }
}

/// Up to four of some `points` in one plane, which span as much as can be of them all.
pub(super) fn outermost(points: impl Iterator<Item = Vector> + Clone) -> [Option<Vector>; 4] {
    let farthest = |distance: &dyn Fn(Vector) -> f32| {
        let best = points.clone().max_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        best.filter(|&best| distance(best) > SKIN)
    };
    let Some(first) = points.clone().next() else { return [None; 4] };
    let a = farthest(&|it| it.distance(first)).unwrap_or(first);
    let Some(b) = farthest(&|it| it.distance(a)) else { return [Some(a), None, None, None] };
    let aside = |point: Vector| (point - a).reject_from(b - a);
    let c = farthest(&|it| aside(it).length());
    let d = c.and_then(|c| farthest(&|it| -aside(it).dot(aside(c).normalize())));
    [Some(a), Some(b), c, d]
}
