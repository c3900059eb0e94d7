//! Makes flush surfaces act as one.
//!
//! A body that lies on one piece of a floor is also against the edge of the next. That contact's normal
//! leans, so it would stop a crate or deflect a ball. But the edge is not in front of the surface that the
//! body lies on, so the contact can be turned to face as that surface does.
//!
//! Rapier's hook sees one contact at a time. So all of a body's contacts are compared between steps, and the
//! hook is turned on only for the colliders that need it, since it keeps rapier from reusing their contacts.

use super::pieces::{Convex, Pieces, pieces_near};
use super::touches::{MOST_COMPARED, NOISE, Touch, Touches, outermost};
use super::*;
use footlight_describe::Describe;
use rapier::pipeline::ModifiableManifold;
use rapier::prelude::{ActiveHooks, IntegrationParameters, RigidBodySet};
use rustc_hash::FxHashMap;

/// A dynamic body counts as a floor while it is slower than this many units a second.
const STILL: f32 = 0.25;
/// Within a step, rapier turns a contact's point with a rolling ball, and so sees a gap that is not there.
/// The ball sinks by this times its radius and the square of its turn in the step, as measured.
const SAG: f32 = 0.2;
/// In units. Past this, rapier pushes it out.
const DEEPEST_SAG: f32 = 0.006;

#[derive(Clone, Default, Describe)]
pub(crate) struct Seams {
    /// For colliders of dynamic bodies. Never iterated.
    mends: FxHashMap<ColliderHandle, Mend>,
}

/// What is to be done to the contacts of one collider.
#[derive(Clone, Describe)]
pub(super) struct Mend {
    /// Where it was when this was worked out.
    at: Vector,
    turns: Vec<Turn>,
    /// If it is fast: the planes that it slides along, each as its normal and its distance from `at`.
    rests: Vec<(Vector, f32)>,
    /// How far it is kept off those. The sweep that stops fast bodies meets each seam of a floor that they
    /// have sunk into, and cannot be told to pass over only some pieces of a collider.
    lift: f32,
}

/// The normal that a contact is given.
#[derive(Clone, Copy, Describe)]
struct Turn {
    pieces: Pieces,
    normal: Vector,
    hold: Hold,
}

/// Up to four points of a collider, from its place.
type Corners = [Option<Vector>; 4];

/// Where a contact holds the body.
#[derive(Clone, Copy, Describe)]
enum Hold {
    /// Nowhere. It is with an edge, and the surface next to that does the holding.
    Idle,
    /// Where rapier has it, or if that has another normal, at these.
    Own(Corners),
    /// At the corners of a flat side that lies across flush pieces. If each held only its own part, they
    /// would take the weight in turn, and tip it.
    Shared(Corners),
}

impl Seams {
    pub(super) fn forget(&mut self, removed: &[ColliderHandle]) {
        removed.iter().for_each(|part| _ = self.mends.remove(part));
    }

    /// Puts `mends` in place of all that the colliders in `looked_at` had.
    pub(super) fn renew(
        &mut self,
        world: &mut PhysicsWorld,
        looked_at: &[ColliderHandle],
        mends: Vec<(ColliderHandle, Mend)>,
    ) {
        let mut changed = Vec::new();
        if !self.mends.is_empty() {
            changed
                .extend(looked_at.iter().copied().filter(|part| self.mends.remove(part).is_some()));
        }
        changed.extend(mends.iter().map(|mend| mend.0));
        self.mends.extend(mends);
        for handle in changed {
            let (part, mut hooks) =
                (&world.colliders[handle], world.colliders[handle].active_hooks());
            let mend = self.mends.get(&handle);
            let sweeps = mend.is_some_and(|mend| !mend.rests.is_empty());
            hooks.set(
                ActiveHooks::MODIFY_SOLVER_CONTACTS,
                mend.is_some() || part.user_data & (ONE_WAY | TILED) != 0,
            );
            hooks.set(ActiveHooks::FILTER_CONTACT_PAIRS, sweeps || part.user_data & ONE_WAY != 0);
            if hooks != part.active_hooks() {
                world.colliders[handle].set_active_hooks(hooks);
            }
        }
    }

    /// Whether the body on `side` is against more than one piece.
    #[allow(unused, reason = "only 2D needs it")]
    pub fn is_at_seam(&self, side: &Side<'_>) -> bool {
        self.of(side).is_some_and(|mend| !mend.turns.is_empty())
    }

    /// How far the body on `side` is to be kept off its floors.
    pub fn lift(&self, side: &Side<'_>) -> f32 {
        self.of(side).map_or(0.0, |mend| mend.lift)
    }

    /// Whether the sweep that stops fast bodies is asking, and all of `floor` that lies along the way of the
    /// body on `side` is behind a plane that it has slid along.
    pub fn slides_over(
        &self,
        hooks: &Hooks<'_>,
        bodies: &RigidBodySet,
        side: &Side<'_>,
        floor: &Part,
    ) -> bool {
        let (Some(mend), Some(body)) =
            (self.of(side), side.part.parent().map(|body| &bodies[body]))
        else {
            return false;
        };
        if body.next_position() == body.position() || !body.is_dynamic() {
            return false;
        }
        let step = ours(body.next_position().translation - body.translation());
        let (start, slack) = (side.part.compute_aabb(), FLUSH * hooks.parameters.length_unit);
        let deepest = 0.25 * side.part.shape().ccd_thickness();
        let mut is_behind = true;
        pieces_near(
            floor,
            || start.merged(&start.translated(raw(step))).loosened(slack),
            |index| {
                is_behind = is_behind
                    && mend.rests.iter().any(|&(normal, level)| {
                        let top = || Convex { part: floor, index }.reach(mend.at, normal);
                        step.dot(normal) > -deepest && top().is_some_and(|top| top <= level + slack)
                    });
            },
        );
        is_behind
    }

    /// One that has moved since is no longer at the same seams.
    fn of(&self, side: &Side<'_>) -> Option<&Mend> {
        self.mends
            .get(&side.handle)
            .filter(|mend| mend.at.abs_diff_eq(ours(side.part.translation()), SKIN))
    }

    /// Whether any contact of `handle` was given a new normal in the last step. Rapier can keep an edge's
    /// normal for as long as a body slides straight on, even when that has left the seam behind.
    pub(super) fn is_misled(&self, world: &PhysicsWorld, handle: ColliderHandle) -> bool {
        let manifolds =
            || world.narrow_phase.contact_pairs_with(handle).flat_map(|pair| pair.manifolds());
        self.mends.contains_key(&handle) && manifolds().any(|it| it.data.user_data & TURNED != 0)
    }

    /// Turns the contact of the body on `side` with `floor`, if it is at a seam.
    pub fn mend(
        &self,
        unit: f32,
        side: &Side<'_>,
        floor: &Side<'_>,
        manifold: &mut ModifiableManifold<'_>,
    ) {
        let pieces = Pieces::of(manifold.manifold, side.index, floor.handle);
        let turn =
            self.of(side).and_then(|mend| mend.turns.iter().find(|turn| turn.pieces == pieces));
        let Some(&Turn { normal, hold, .. }) = turn else { return };
        let (origin, sign) = (ours(side.part.translation()), [-1.0, 1.0][side.index]);
        let before = ours(std::mem::replace(manifold.normal, raw(normal * sign))) * sign;
        *manifold.user_data |= if before.distance(normal) > NOISE { TURNED } else { 0 };
        let contacts = &mut *manifold.solver_contacts;
        let mut corners: Vec<_> = match hold {
            // Taking it away would end the contact, and begin it again a moment later.
            Hold::Idle => return contacts.iter_mut().for_each(|contact| contact.dist = unit),
            Hold::Own(_) if is_same(before, normal) => return,
            Hold::Own(corners) | Hold::Shared(corners) => corners.into_iter().flatten().collect(),
        };
        if corners.len() > contacts.len() {
            corners.clear();
        }
        let top = Convex { part: floor.part, index: pieces.floor.1 }.reach(origin, normal);
        let Some(top) = top else { return };
        let radius = Convex { part: side.part, index: pieces.own }.radius();
        let skins = side.part.contact_skin() + floor.part.contact_skin();
        for contact in contacts {
            let mut point = ours([contact.anchor1, contact.anchor2][side.index]) - origin
                + (before - normal) * radius;
            // Each goes to the nearest corner, since it remembers its last impulse.
            let distance = |at: &usize| corners[*at].distance(point);
            if let Some(at) = (0..corners.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
            {
                point = corners.swap_remove(at);
            }
            let gap = point.dot(normal) - top;
            let mut anchors = [point, point - normal * gap].map(|anchor| raw(origin + anchor));
            anchors.swap(0, side.index);
            ([contact.anchor1, contact.anchor2], contact.dist) = (anchors, gap - skins);
        }
    }
}

fn is_same(a: Vector, b: Vector) -> bool {
    a.distance_squared(b) < 1e-9
}

/// Whether `part` is about fast enough for rapier to sweep it.
pub(super) fn is_swept(parameters: &IntegrationParameters, body: &RigidBody, part: &Part) -> bool {
    body.is_ccd_active()
        || body.linvel().length() * parameters.dt > 0.4 * part.shape().ccd_thickness()
}

/// What must be done to the contacts of `part`, if anything. The normals of its `touches` are put right.
pub(super) fn plan(
    world: &PhysicsWorld,
    (body, part): (&RigidBody, &Part),
    touches: &mut Touches,
    is_misled: bool,
) -> Option<Mend> {
    touches.check(world, part);
    let Touches { near, found: touches, .. } = touches;
    let parameters = &world.integration_parameters;
    let is_floor = |touch: &&Touch| {
        let floor = body_of(world, &world.colliders[touch.pieces.floor.0]);
        floor.is_none_or(|it| {
            !it.is_dynamic() || it.linvel().length() < STILL * parameters.length_unit
        })
    };
    let floors = || touches.iter().filter(is_floor);
    let rests = || floors().filter(|touch| touch.is_sound);
    // One edge must not lend its normal to another.
    let is_real = |touch: &&Touch| {
        let mut normals =
            rests().take(MOST_COMPARED).filter_map(|rest| true_normal(world, part, touch, rest));
        normals.all(|normal| is_same(normal, touch.normal))
    };
    let mut real: Vec<_> = rests().filter(is_real).take(MOST_COMPARED).copied().collect();
    if real.is_empty() {
        real.push(*rests().next()?);
    }
    let (base, corners) = base_of(world, part, real[0], floors());
    let mut turns = Vec::new();
    // Even a normal that is right here is laid down, since rapier may have kept an older one.
    let is_at_seam = is_misled || floors().nth(1).is_some();
    for touch in touches.iter_mut().filter(|touch| is_at_seam && is_floor(&&**touch)) {
        let others = || real.iter().filter(|rest| rest.pieces != touch.pieces);
        let found = others().find_map(|rest| Some((true_normal(world, part, touch, rest)?, rest)));
        let ceiling = || others().find(|rest| is_ceiling(world, (body, part), touch, rest));
        let found = found.or_else(|| ceiling().map(|rest| (-rest.normal, rest))).or_else(|| {
            let own = real.iter().find(|rest| rest.pieces == touch.pieces)?;
            Some((true_normal(world, part, touch, own)?, own))
        });
        if let Some((normal, rest)) = found {
            let hold = match is_same(normal, touch.normal) {
                true if base.contains(&touch.pieces) => Hold::Shared(corners),
                true => Hold::Own(touch.corners),
                false if normal == rest.normal && touch.pieces.own == rest.pieces.own => Hold::Idle,
                false => Hold::Own([None; 4]),
            };
            turns.push(Turn { pieces: touch.pieces, normal, hold });
            touch.normal = normal;
        }
    }
    // Where two corners only just meet, rapier may find a contact that was not found here.
    for &pieces in near.iter().filter(|&&near| touches.iter().all(|touch| touch.pieces != near)) {
        let rest = real.iter().find(|rest| is_behind(world, part, pieces, rest));
        turns.extend(rest.map(|rest| Turn {
            pieces,
            normal: rest.normal,
            hold: Hold::Own([None; 4]),
        }));
    }

    let normals = || touches.iter().map(|touch| touch.normal);
    let is_squeezed = || normals().any(|a| normals().any(|b| a.dot(b) < -0.9));
    let mut lift = 0.0;
    let rests = real.iter().filter(|_| is_swept(parameters, body, part));
    let rests: Vec<_> = rests.map(|rest| (rest.normal, rest.point.dot(rest.normal))).collect();
    if !rests.is_empty() && !is_squeezed() {
        let turn = our_spin(body.angvel()) * parameters.dt;
        let rolled = real.iter().map(|rest| roll_squared(turn, rest.normal)).fold(0.0, f32::max);
        let sag = SAG * Convex { part, index: 0 }.radius() * rolled;
        lift = sag.min(DEEPEST_SAG * parameters.length_unit);
    }
    (!rests.is_empty() || !turns.is_empty()).then(|| Mend {
        at: ours(part.translation()),
        turns,
        rests,
        lift,
    })
}

/// The pieces that are flush with that of `rest` and just like it, and the corners of `part` on them all.
fn base_of<'a>(
    world: &PhysicsWorld,
    part: &Part,
    rest: Touch,
    touches: impl Iterator<Item = &'a Touch>,
) -> (Vec<Pieces>, Corners) {
    let nature = |touch: &Touch| {
        let floor = &world.colliders[touch.pieces.floor.0];
        let motion =
            body_of(world, floor).map(|body| (ours(body.linvel()), our_spin(body.angvel())));
        (touch.pieces.own, floor.friction(), floor.restitution(), motion.unwrap_or_default())
    };
    let slack = FLUSH * world.integration_parameters.length_unit;
    let is_flush = |it: &Touch| {
        is_same(it.normal, rest.normal) && (it.point - rest.point).dot(rest.normal).abs() < slack
    };
    let alike: Vec<_> = touches.filter(|it| is_flush(it) && nature(it) == nature(&rest)).collect();
    if alike.len() < 2 || (Convex { part, index: rest.pieces.own }).radius() > 0.0 {
        return Default::default();
    }
    let corners = outermost(alike.iter().flat_map(|touch| touch.corners).flatten());
    (alike.iter().map(|touch| touch.pieces).collect(), corners)
}

/// Whether all of the floor in `pieces` is behind the surface that `part` has for a `rest`.
fn is_behind(world: &PhysicsWorld, part: &Part, pieces: Pieces, rest: &Touch) -> bool {
    let level = rest.point.dot(rest.normal) + FLUSH * world.integration_parameters.length_unit;
    pieces.floor(world).reach(ours(part.translation()), rest.normal).is_some_and(|top| top <= level)
}

/// The normal that `touch` should have, if it is with an edge that is hidden while `part` lies on `rest`.
/// Each answer is the normal of a plane that lies between the two pieces, so it lets nothing through.
fn true_normal(world: &PhysicsWorld, part: &Part, touch: &Touch, rest: &Touch) -> Option<Vector> {
    let slack = FLUSH * world.integration_parameters.length_unit;
    if touch.is_sound && rest.gap > touch.gap + slack {
        return None;
    }
    let clears =
        |way: Vector, depth: f32| touch.pieces.gap_along(world, part, way) > Some(-depth - slack);
    let (level, sunk) = (rest.point.dot(rest.normal) + slack, (-rest.gap).max(0.0));
    if touch.point.dot(rest.normal) > level {
        return None;
    }
    if is_behind(world, part, touch.pieces, rest) {
        return Some(rest.normal);
    }
    // The foot of a ramp.
    let is_nearer = |face: &Vector| face.dot(rest.normal) > touch.normal.dot(rest.normal) + 1e-5;
    touch.pieces.floor(world).face(rest.normal).filter(is_nearer).filter(|&face| clears(face, sunk))
}

/// Whether `touch` is with the edge of a ceiling that `part` just fits under, as it slides along `rest`.
fn is_ceiling(
    world: &PhysicsWorld,
    (body, part): (&RigidBody, &Part),
    touch: &Touch,
    rest: &Touch,
) -> bool {
    let (slack, velocity) = (FLUSH * world.integration_parameters.length_unit, ours(body.linvel()));
    touch.normal.dot(rest.normal).abs() < 0.1
        && -velocity.dot(touch.normal) > velocity.dot(rest.normal).abs()
        && touch.pieces.gap_along(world, part, -rest.normal) > Some(-slack)
}
