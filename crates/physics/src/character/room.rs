//! What is around a character, in a form that its box can be swept through exactly.
//!
//! Each convex piece nearby is grown by the box and kept as half-planes, so the character is a point
//! and a sweep clips a line. Unlike an iterative cast, that gives a face's own normal every time.
//! Places are measured from where the box began the tick, which keeps them precise in a large world.

use crate::hooks::{TOP, top_of};
use crate::numbers::{ours, raw};
use crate::shapes::{edges, for_each_outline};
use crate::sync::{CHARACTER, ONE_WAY};
use glam::Vec2;
use rapier2d::math::Pose;
use rapier2d::parry::bounding_volume::Aabb;
use rapier2d::prelude::{ColliderHandle, Cuboid, PhysicsWorld, QueryFilter, RigidBodyHandle};
use std::ops::Range;

/// The box is made this much smaller on each side, and kept this far from everything. So it rests
/// flush, fits a gap of its own size, and clears the seams of what it slides along.
pub(super) const SKIN: f32 = 1.0 / 16.0;
/// A point this little behind a plane is still on its outer side.
const GRAZE: f32 = 1e-3;

#[derive(Clone, Default)]
pub(super) struct Room {
    pub pieces: Vec<Piece>,
    planes: Vec<Plane>,
    ring: Vec<Vec2>,
}

#[derive(Clone)]
pub(super) struct Piece {
    pub part: ColliderHandle,
    pub body: Option<RigidBodyHandle>,
    pub velocity: Vec2,
    /// Whether it is dynamic or another character, and so gives way rather than crushes.
    pub yields: bool,
    /// The way that it faces, if it is one-way.
    pub top: Option<Vec2>,
    /// The corners of the box around it, as it was before it was grown.
    pub bounds: (Vec2, Vec2),
    planes: Range<usize>,
}

#[derive(Clone, Copy)]
struct Plane {
    normal: Vec2,
    offset: f32,
}

impl Plane {
    fn distance(&self, point: Vec2) -> f32 {
        self.normal.dot(point) - self.offset
    }
}

/// A side of a piece.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub piece: usize,
    pub normal: Vec2,
}

impl Room {
    /// Takes in all that is within `reach` of a box at `center`.
    pub fn gather(
        &mut self,
        world: &PhysicsWorld,
        filter: QueryFilter<'_>,
        center: Vec2,
        half: Vec2,
        reach: f32,
    ) {
        let Self { pieces, planes, ring } = self;
        pieces.clear();
        planes.clear();
        let near = Aabb::from_half_extents(raw(Vec2::ZERO), raw(half + reach));
        let half = (half - SKIN).max(Vec2::ZERO);
        let all = world.query_pipeline_with_filter(filter);
        for (handle, part) in all.intersect_aabb_conservative(near.translated(raw(center))) {
            let body = part.parent().and_then(|body| world.bodies.get(body));
            let is_character = part.user_data & CHARACTER != 0;
            let mut add = |ring: &[Vec2]| {
                let start = planes.len();
                let sides = edges(ring).filter_map(|(from, to)| (from - to).perp().try_normalize());
                let slanted = sides.filter(|normal| normal.x != 0.0 && normal.y != 0.0);
                for normal in
                    [Vec2::NEG_Y, Vec2::Y, Vec2::NEG_X, Vec2::X].into_iter().chain(slanted)
                {
                    let farthest =
                        ring.iter().map(|corner| corner.dot(normal)).fold(f32::MIN, f32::max);
                    planes.push(Plane { normal, offset: farthest + normal.abs().dot(half) });
                }
                pieces.push(Piece {
                    part: handle,
                    body: part.parent(),
                    velocity: body
                        .map_or(Vec2::ZERO, |body| ours(body.velocity_at_point(raw(center)))),
                    yields: is_character || body.is_some_and(|body| body.is_dynamic()),
                    top: (part.user_data & ONE_WAY != 0).then(|| top_of(part)),
                    bounds: ring
                        .iter()
                        .fold((Vec2::MAX, Vec2::MIN), |(min, max), &at| (min.min(at), max.max(at))),
                    planes: start..planes.len(),
                });
            };
            if is_character {
                // It moves as a box, so it must be met as one.
                let bounds = part.compute_aabb();
                let pose = Pose::from_translation(bounds.center() - raw(center));
                for_each_outline(&Cuboid::new(bounds.half_extents()), &pose, &near, ring, &mut add);
            } else {
                let pose = Pose::from_parts(part.translation() - raw(center), part.rotation());
                for_each_outline(part.shape(), &pose, &near, ring, &mut add);
            }
        }
    }

    /// The share of `step` that can be gone from `from`, and the face that ends it. Only the pieces
    /// that `counts` picks are in the way, and never one that `from` is inside.
    pub fn sweep(
        &self,
        from: Vec2,
        step: Vec2,
        counts: impl Fn(&Piece) -> bool,
    ) -> (f32, Option<Face>) {
        let parallel = step.length() * 1e-5;
        let mut first: Option<(f32, Face)> = None;
        'pieces: for (index, piece) in
            self.pieces.iter().enumerate().filter(|(_, piece)| counts(piece))
        {
            let (mut entry, mut exit) = (None::<(f32, Vec2)>, f32::MAX);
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
            let Some((time, normal)) = entry else { continue };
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

    /// The face through which `point` most needs to leave a piece, and how far it has to go. `dt` is
    /// the time for which the pieces have just moved.
    pub fn deepest(
        &self,
        point: Vec2,
        dt: f32,
        counts: impl Fn(&Piece) -> bool,
    ) -> Option<(f32, Face)> {
        let pieces = self.pieces.iter().enumerate().filter(|(_, piece)| counts(piece));
        let ways = pieces.filter_map(|(index, piece)| {
            let planes = &self.planes[piece.planes.clone()];
            let nearest = |a: &&Plane, b: &&Plane| a.distance(point).total_cmp(&b.distance(point));
            let mut plane =
                planes.iter().max_by(nearest).filter(|plane| plane.distance(point) < SKIN * 0.5)?;
            if let Some(top) = piece.top {
                // It lifts only what was above it before it moved.
                let tops = planes.iter().filter(|plane| plane.normal.dot(top) > TOP);
                let risen = |plane: &Plane| plane.normal.dot(piece.velocity).max(0.0) * dt;
                plane = tops
                    .max_by(nearest)
                    .filter(|plane| plane.distance(point) + risen(plane) > -SKIN)?;
            }
            Some((SKIN - plane.distance(point), Face { piece: index, normal: plane.normal }))
        });
        ways.max_by(|a, b| a.0.total_cmp(&b.0))
    }
}
