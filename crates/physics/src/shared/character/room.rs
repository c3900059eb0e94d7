//! What is around a character, in a form that its figure can be swept through exactly.
//!
//! Each convex piece nearby is grown by the figure and kept as half-planes, so the character is a point
//! and a sweep clips a line. Unlike an iterative cast, that gives a face's own normal every time.
//! Places are measured from where the figure began the tick, which keeps them precise in a large world.

use super::*;
use rapier::parry::bounding_volume::Aabb;
use rapier::prelude::{ColliderHandle, PhysicsWorld, QueryFilter, RigidBodyHandle};
use std::cmp::Ordering;
use std::ops::Range;

/// The figure is made this much smaller on each side, and kept this far from everything. So it rests
/// flush, fits a gap of its own size, and clears the seams of what it slides along.
pub(crate) const SKIN: f32 = GRAIN / 16.0;
/// How deep in something a character must be left, to be crushed.
pub(super) const CRUSH: f32 = GRAIN;
/// A point this little behind a plane is still on its outer side.
const GRAZE: f32 = 1e-3 * GRAIN;

#[derive(Default)]
pub(super) struct Room {
    pub pieces: Vec<Piece>,
    planes: Vec<Plane>,
    corners: Vec<Vector>,
}

#[derive(Clone)]
pub(super) struct Piece {
    pub part: ColliderHandle,
    pub body: Option<RigidBodyHandle>,
    pub velocity: Vector,
    /// Whether it is dynamic or another character, and so gives way rather than crushes.
    pub yields: bool,
    /// Whether it is a character that stands on this one, or on such a character, and so will follow.
    pub follows: bool,
    /// How far below its top the feet may have been, for it to lift them if it is one-way.
    pub grace: f32,
    /// The way that it faces, if it is one-way.
    pub top: Option<Vector>,
    /// The corners of the box around it, as it was before it was grown.
    pub bounds: (Vector, Vector),
    planes: Range<usize>,
}

#[derive(Clone, Copy)]
struct Plane {
    normal: Vector,
    offset: f32,
}

impl Plane {
    fn distance(&self, point: Vector) -> f32 {
        self.normal.dot(point) - self.offset
    }
}

/// A side of a piece.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub piece: usize,
    pub normal: Vector,
}

/// How the character was as the tick began.
pub(super) struct Before {
    pub at: Vector,
    /// The time for which the pieces have moved since.
    pub dt: f32,
    /// Its figure then and now, each with its centre measured from the body.
    pub figures: [Figure; 2],
}

impl Before {
    /// Where it was from `piece`, as a point of the room as it is now.
    pub fn seen_from(&self, piece: &Piece) -> Vector {
        self.at + piece.velocity * self.dt
    }

    /// How much farther it now reaches along `way`, unless that may be only rounding.
    pub fn growth(&self, way: Vector) -> f32 {
        let [then, now] = self.figures.map(|figure| figure.center.dot(way) + figure.extent(way));
        if (now - then).abs() > 0.25 * SKIN { now - then } else { 0.0 }
    }
}

/// Takes the pieces of one collider into a room.
pub(crate) struct Growing<'a> {
    /// Working space.
    #[allow(unused, reason = "only 2D needs it")]
    pub corners: &'a mut Vec<Vector>,
    pieces: &'a mut Vec<Piece>,
    planes: &'a mut Vec<Plane>,
    /// The next piece.
    piece: Piece,
}

impl Growing<'_> {
    pub fn plane(&mut self, normal: Vector, offset: f32) {
        self.planes.push(Plane { normal, offset });
    }

    /// Makes a piece of the planes since the last one.
    pub fn end_piece(&mut self, corners: &[Vector]) {
        let bounds = corners
            .iter()
            .fold((Vector::MAX, Vector::MIN), |(min, max), &at| (min.min(at), max.max(at)));
        let planes = self.pieces.last().map_or(0, |last| last.planes.end)..self.planes.len();
        self.pieces.push(Piece { bounds, planes, ..self.piece });
    }
}

/// How far `corners` reach along `way`.
pub(crate) fn farthest(corners: &[Vector], way: Vector) -> f32 {
    corners.iter().map(|corner| corner.dot(way)).fold(f32::MIN, f32::max)
}

impl Room {
    /// Takes in all that is within `reach` of `figure`. `relate` fills in what a piece is to this character.
    pub fn gather(
        &mut self,
        world: &PhysicsWorld,
        filter: QueryFilter<'_>,
        figure: &Figure,
        reach: f32,
        relate: impl Fn(&mut Piece, &Part),
    ) {
        let Self { pieces, planes, corners } = self;
        pieces.clear();
        planes.clear();
        let center = raw(figure.center);
        let near = Aabb::from_half_extents(raw(Vector::ZERO), raw(figure.half() + reach));
        let all = world.query_pipeline_with_filter(filter);
        for (handle, part) in all.intersect_aabb_conservative(near.translated(center)) {
            let body = part.parent().and_then(|body| world.bodies.get(body));
            let mut piece = Piece {
                part: handle,
                body: part.parent(),
                velocity: body.map_or(Vector::ZERO, |body| ours(body.velocity_at_point(center))),
                yields: part.user_data & CHARACTER != 0
                    || body.is_some_and(|body| body.is_dynamic()),
                follows: false,
                grace: SKIN,
                top: (part.user_data & ONE_WAY != 0).then(|| top_of(part)),
                bounds: Default::default(),
                planes: 0..0,
            };
            relate(&mut piece, part);
            figure.grow(world, part, &near, &mut Growing { corners, pieces, planes, piece });
        }
        // The first piece wins a tie, and which that is must not depend on the order of spawning.
        pieces.sort_by(|a, b| {
            let key = |piece: &Piece| {
                (piece.bounds.0.to_array(), piece.bounds.1.to_array(), piece.top.is_some())
            };
            let sides =
                |piece: &Piece| planes[piece.planes.clone()].iter().map(|it| it.normal.to_array());
            let order = key(a).partial_cmp(&key(b)).filter(|order| order.is_ne());
            order.or_else(|| sides(a).partial_cmp(sides(b))).unwrap_or(Ordering::Equal)
        });
    }

    /// The share of `step` that can be gone from `from`, and the face that ends it. Only the pieces
    /// that `counts` picks are in the way, and never one that `from` is deep inside.
    pub fn sweep(
        &self,
        from: Vector,
        step: Vector,
        counts: impl Fn(&Piece) -> bool,
    ) -> (f32, Option<Face>) {
        let parallel = step.length() * 1e-5;
        let mut first: Option<(f32, Face)> = None;
        'pieces: for (index, piece) in
            self.pieces.iter().enumerate().filter(|(_, piece)| counts(piece))
        {
            let (mut entry, mut exit) = (None::<(f32, Vector)>, f32::MAX);
            for plane in &self.planes[piece.planes.clone()] {
                let (distance, rate) = (plane.distance(from), plane.normal.dot(step));
                if distance <= -GRAZE {
                    exit = if rate > 0.0 { exit.min(-distance / rate) } else { exit };
                } else if rate >= -parallel {
                    continue 'pieces;
                } else if entry.is_none_or(|(time, _)| distance / -rate > time) {
                    entry = Some((distance / -rate, plane.normal));
                }
            }
            let Some((time, normal)) = entry.or_else(|| self.pinch(piece, from, step)) else {
                continue;
            };
            // Ending inside the skin counts as a hit.
            let reached = time + SKIN / normal.dot(step) < 1.0;
            let stops = piece.top.is_none_or(|top| top.dot(normal) > TOP);
            if reached && time < exit && stops && first.is_none_or(|(best, _)| time < best) {
                first = Some((time, Face { piece: index, normal }));
            }
        }
        match first {
            Some((time, face)) => ((time + SKIN / face.normal.dot(step)).max(0.0), Some(face)),
            None => (1.0, None),
        }
    }

    /// The face of a solid `piece` that `point` is only just behind, if `step` would take it deeper.
    fn pinch(&self, piece: &Piece, point: Vector, step: Vector) -> Option<(f32, Vector)> {
        let planes = self.planes[piece.planes.clone()].iter();
        let plane = planes.max_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))?;
        let is_pinched =
            !piece.yields && piece.top.is_none() && plane.distance(point) >= SKIN - CRUSH;
        (is_pinched && plane.normal.dot(step) < -1e-3 * step.length())
            .then_some((0.0, plane.normal))
    }

    /// The face through which `point` most needs to leave a piece, and how far it has to go.
    pub fn deepest(
        &self,
        point: Vector,
        before: &Before,
        counts: impl Fn(&Piece) -> bool,
    ) -> Option<(f32, Face)> {
        let pieces = self.pieces.iter().enumerate().filter(|(_, piece)| counts(piece));
        let ways = pieces.filter_map(|(index, piece)| {
            let planes = &self.planes[piece.planes.clone()];
            let nearest = |a: &&Plane, b: &&Plane| a.distance(point).total_cmp(&b.distance(point));
            let mut plane =
                planes.iter().max_by(nearest).filter(|plane| plane.distance(point) < SKIN * 0.5)?;
            if let Some(top) = piece.top {
                // It lifts only what was above it before either of them moved or grew.
                let tops = planes.iter().filter(|plane| plane.normal.dot(top) > TOP);
                let height = |plane: &Plane| {
                    plane.distance(before.seen_from(piece)) + before.growth(-plane.normal)
                };
                plane = tops.max_by(nearest).filter(|plane| height(plane) > -piece.grace)?;
            }
            Some((SKIN - plane.distance(point), Face { piece: index, normal: plane.normal }))
        });
        ways.max_by(|a, b| a.0.total_cmp(&b.0))
    }
}
