//! Our shapes as rapier's, and rapier's as convex outlines.

use super::*;
use footlight_maps::TileMap;
use rapier2d::parry::bounding_volume::Aabb;
use rapier2d::parry::shape::{Compound, CompoundFlags, Shape, SharedShape, TypedShape};
use rapier2d::prelude::{ColliderBuilder, ColliderSet, MassProperties, RigidBody};
use std::f32::consts::TAU;

/// The most corners of a polygon.
pub(crate) const MOST_CORNERS: usize = 256;
/// The most points of a line.
const MOST_POINTS: usize = 65_536;
/// The sides of the polygon that stands for a circle.
const ROUND_SIDES: usize = 32;

/// Makes rapier's shapes. In 2D they are too cheap to be worth sharing.
#[derive(Clone, Default)]
pub(crate) struct Shapes;

impl Shapes {
    pub fn build(
        &self,
        shape: &ColliderShape,
        _: Option<&TileMap>,
        scale: Vec2,
    ) -> Result<SharedShape, &'static str> {
        build(shape, scale)
    }

    pub fn finish(part: ColliderBuilder, density: f32, _unit: f32) -> ColliderBuilder {
        part.density(density)
    }
}

/// The mass of a body that rapier does not take from its parts.
pub(super) fn mass_apart(_: &RigidBody, _: &ColliderSet) -> MassProperties {
    MassProperties::default()
}

/// Whether a body may turn more than an eighth of the way round in a step.
pub(super) fn spins_freely(_: &RigidBody, _: &ColliderSet) -> bool {
    false
}

/// `shape` at `scale`, or what is wrong with it.
fn build(shape: &ColliderShape, scale: Vec2) -> Result<SharedShape, &'static str> {
    let half = |size: Vec2| match size.abs() {
        size if is_near(size) && size.min_element() >= SMALLEST => Ok(size * 0.5),
        _ => Err("its size is not from 0.01 to 10,000,000"),
    };
    match shape {
        ColliderShape::Rect(size) => {
            half(size * scale).map(|half| SharedShape::cuboid(half.x, half.y))
        }
        ColliderShape::Circle(radius) => {
            half(Vec2::splat(2.0 * radius * scale.abs().max_element()))
                .map(|half| SharedShape::ball(half.x))
        }
        ColliderShape::Capsule(size) => half(size * scale).map(|half| {
            let radius = half.min_element();
            match half - radius {
                end if end.max_element() < SMALLEST => SharedShape::ball(radius),
                end => SharedShape::capsule(raw(-end), raw(end), radius),
            }
        }),
        ColliderShape::Polygon(corners) if corners.len() > MOST_CORNERS => {
            Err("it has more than 256 corners")
        }
        ColliderShape::Polygon(corners) => {
            let pieces = convex_pieces(corners.iter().map(|&corner| corner * scale));
            match &pieces[..] {
                [] => Err("its corners enclose nothing, or are out of range"),
                [only] => Ok(only.clone()),
                _ => {
                    let parts = pieces.into_iter().map(|piece| (Pose::IDENTITY, piece));
                    let mut compound = Compound::new(parts.collect());
                    compound.set_flags(CompoundFlags::FIX_INTERNAL_EDGES, None);
                    Ok(SharedShape::new(compound))
                }
            }
        }
        ColliderShape::Line(points) if points.len() > MOST_POINTS => {
            Err("it has more than 65,536 points")
        }
        ColliderShape::Line(points) => match distinct(points.iter().map(|&point| point * scale)) {
            points if points.len() < 2 => Err("it has no length, or its points are out of range"),
            points => Ok(SharedShape::polyline(points.into_iter().map(raw).collect(), None)),
        },
        ColliderShape::Tiles(_) => Err("neither its node nor the parent has a TileMap"),
    }
}

/// `points` without repeats in a row. It is empty if any is out of range.
fn distinct(points: impl Iterator<Item = Vec2>) -> Vec<Vec2> {
    let mut points: Vec<_> = points.collect();
    if !points.iter().all(|&point| is_near(point)) {
        points.clear();
    }
    points.dedup_by(|a, b| a.distance(*b) < SMALLEST);
    points
}

/// A polygon whole if it is convex, or else as triangles. Where it crosses itself, parts are lost.
pub(crate) fn convex_pieces(corners: impl Iterator<Item = Vec2>) -> Vec<SharedShape> {
    let mut ring = distinct(corners);
    while ring.len() > 1 && ring[0].distance(ring[ring.len() - 1]) < SMALLEST {
        ring.pop();
    }
    if area(&ring) < 0.0 {
        ring.reverse();
    }
    let side = |a: Vec2, b: Vec2, point: Vec2| (b - a).perp_dot(point - a);
    if edges(&ring).all(|(a, b)| ring.iter().all(|&point| side(a, b, point) >= 0.0)) {
        return convex(&ring).into_iter().collect();
    }
    let mut pieces = Vec::new();
    while ring.len() >= 3 {
        let around = |at: usize| [ring.len() - 1, 0, 1].map(|step| ring[(at + step) % ring.len()]);
        let is_ear = |&at: &usize| {
            let ear @ [a, b, c] = around(at);
            let holds = |point: Vec2| edges(&ear).all(|(a, b)| side(a, b, point) >= 0.0);
            side(a, b, c) >= 0.0 && !ring.iter().any(|point| !ear.contains(point) && holds(*point))
        };
        let ear = (0..ring.len()).find(is_ear);
        pieces.extend(ear.and_then(|at| convex(&around(at))));
        ring.remove(ear.unwrap_or(0));
    }
    pieces
}

/// `None` for a sliver, which has no normals to speak of.
fn convex(ring: &[Vec2]) -> Option<SharedShape> {
    let longest = edges(ring).map(|(a, b)| a.distance(b)).fold(SMALLEST, f32::max);
    if area(ring) < longest * SMALLEST.max(longest * 1e-5) {
        return None;
    }
    let corners = (0..ring.len()).filter(|&at| {
        let [a, b, c] = [ring.len() - 1, 0, 1].map(|step| ring[(at + step) % ring.len()]);
        (b - a).perp_dot(c - b) > 0.0
    });
    let corners: Vec<_> = corners.map(|at| raw(ring[at])).collect();
    (corners.len() >= 3).then(|| SharedShape::convex_polyline_unmodified(corners))?
}

/// Positive if `ring` runs clockwise on the screen.
fn area(ring: &[Vec2]) -> f32 {
    edges(ring).map(|(a, b)| (a - ring[0]).perp_dot(b - ring[0])).sum::<f32>() * 0.5
}

pub(crate) fn edges(ring: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Calls `visit` with the corners of each convex part of `shape` at `pose` that may be in `near`,
/// clockwise on the screen. A part of a line has two.
pub(crate) fn for_each_outline(
    shape: &dyn Shape,
    pose: &Pose,
    near: &Aabb,
    ring: &mut Vec<Vec2>,
    visit: &mut impl FnMut(&[Vec2]),
) {
    ring.clear();
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => {
            let half = ours(cuboid.half_extents);
            ring.extend([-half, half.with_y(-half.y), half, half.with_x(-half.x)]);
        }
        TypedShape::ConvexPolygon(polygon) => {
            ring.extend(polygon.points().iter().map(|&at| ours(at)))
        }
        TypedShape::Segment(segment) => ring.extend([segment.a, segment.b].map(ours)),
        TypedShape::Ball(ball) => ring.extend(round(Vec2::ZERO, ball.radius)),
        TypedShape::Capsule(capsule) => ring.extend(round(ours(capsule.segment.b), capsule.radius)),
        TypedShape::Compound(compound) => {
            for index in compound.bvh().intersect_aabb(&near.transform_by(&pose.inverse())) {
                let (place, part) = &compound.shapes()[index as usize];
                for_each_outline(&**part, &(*pose * *place), near, ring, visit);
            }
            return;
        }
        TypedShape::Polyline(line) => {
            for index in line.bvh().intersect_aabb(&near.transform_by(&pose.inverse())) {
                for_each_outline(&line.segment(index), pose, near, ring, visit);
            }
            return;
        }
        _ => return,
    }
    ring.iter_mut().for_each(|corner| *corner = ours(*pose * raw(*corner)));
    visit(ring);
}

/// A polygon whose sides touch all that is within `radius` of the line from `-end` to `end`.
fn round(end: Vec2, radius: f32) -> impl Iterator<Item = Vec2> {
    let step = TAU / ROUND_SIDES as f32;
    let reach = radius / libm::cosf(step * 0.5);
    (0..ROUND_SIDES).map(move |index| {
        let way = Vec2::from_angle((index as f32 + 0.5) * step);
        way * reach + end * way.dot(end).signum()
    })
}
