//! Turns outlines into triangles whose edges fade out over one pixel.

use super::path::{Contours, arc_pieces, direction, encloses, sides};
use super::{Path, Stroke};
use footlight_draw::{Color, Vertex};
use glam::{Affine2, Vec2};
use lyon_tessellation::math::point;
use lyon_tessellation::{BuffersBuilder, FillOptions, FillTessellator, FillVertex, VertexBuffers};
use std::f32::consts::FRAC_PI_2;

/// A corner is cut off or rounded when its point would be this many half-widths long.
const MITER_LIMIT: f32 = 2.5;

/// All that it holds is scratch space, apart from its input and its output.
#[derive(Default)]
pub(crate) struct Mesher {
    contours: Contours,
    triangles: Vec<[Vertex; 3]>,
    ribs: Vec<Rib>,
    filler: FillTessellator,
    filled: VertexBuffers<Vec2, u32>,
}

/// A cut across a line: its middle, and the way to each edge for a unit of half-width.
#[derive(Clone, Copy)]
struct Rib {
    center: Vec2,
    left: Vec2,
    right: Vec2,
    solid: bool,
}

fn vertex(position: Vec2, color: Color) -> Vertex {
    Vertex { position, texel: Vec2::ZERO, color }
}

fn quad(triangles: &mut Vec<[Vertex; 3]>, [a, b]: [Vertex; 2], [c, d]: [Vertex; 2]) {
    let has_area = |[a, b, c]: &[Vertex; 3]| {
        a.position != b.position && b.position != c.position && a.position != c.position
    };
    triangles.extend([[a, b, c], [b, d, c]].into_iter().filter(has_area));
}

/// The directions in which a closed outline arrives at and leaves `points[index]`.
fn directions(points: &[Vec2], index: usize) -> (Vec2, Vec2) {
    let (before, after) =
        (points[(index + points.len() - 1) % points.len()], points[(index + 1) % points.len()]);
    ((points[index] - before).normalize_or_zero(), (after - points[index]).normalize_or_zero())
}

/// The offset that moves both sides of a corner out by one.
fn miter(arriving: Vec2, leaving: Vec2) -> Vec2 {
    (arriving + leaving).perp() / (1.0 + arriving.dot(leaving)).max(1e-4)
}

impl Mesher {
    /// The triangles that fill `path` with `color`, or else those of its `line`, whose width is in pixels.
    pub(super) fn mesh(
        &mut self,
        path: &Path,
        transform: Affine2,
        (color, line): (Color, Option<Stroke>),
    ) -> &[[Vertex; 3]] {
        self.triangles.clear();
        self.contours.flatten(path, transform);
        match line {
            Some(line) => self.stroke(line.width, color, line.round),
            None => self.fill(color),
        }
        &self.triangles
    }

    /// Adds the inside of the contours.
    fn fill(&mut self, color: Color) {
        let Self { contours, triangles, ribs, filler, filled } = self;
        let outlines =
            || contours.iter().map(|(points, _)| points).filter(|points| points.len() > 2);
        let (alone, clear) = (outlines().count() == 1, Color { a: 0, ..color });
        let options = FillOptions::even_odd();
        filled.clear();
        let mut output =
            BuffersBuilder::new(filled, |at: FillVertex<'_>| Vec2::from(at.position().to_array()));
        let mut builder = filler.builder(&options, &mut output);
        for (number, points) in outlines().enumerate() {
            let area: f32 =
                sides(points).map(|(a, b)| (a - points[0]).perp_dot(b - points[0])).sum();
            let around = outlines()
                .enumerate()
                .filter(|(other, outer)| *other != number && encloses(outer, points[0]));
            let inward = if (area > 0.0) == (around.count() % 2 == 0) { 0.5 } else { -0.5 };
            let (mut convex, mut turned) = (alone, 0);
            ribs.clear();
            ribs.extend((0..points.len()).map(|index| {
                let (arriving, leaving) = directions(points, index);
                convex &= arriving.perp_dot(leaving) * area >= -1e-3 * area.abs();
                turned += u32::from((arriving.x > 0.0) != (leaving.x > 0.0));
                let left = miter(arriving, leaving).clamp_length_max(MITER_LIMIT) * inward;
                Rib { center: points[index], left, right: -left, solid: true }
            }));
            let inner = |rib: &Rib| rib.center + rib.left;
            let edge =
                |rib: &Rib| [vertex(inner(rib), color), vertex(rib.center + rib.right, clear)];
            for (a, b) in ribs.iter().zip(ribs.iter().cycle().skip(1)) {
                quad(triangles, edge(a), edge(b));
            }
            if convex && turned <= 2 {
                // Zigzagging across it makes fewer slivers than a fan does.
                let corner = |step: usize| {
                    if step.is_multiple_of(2) { step / 2 } else { ribs.len() - 1 - step / 2 }
                };
                let triangle = |step| {
                    [step, step + 1, step + 2].map(|step| vertex(inner(&ribs[corner(step)]), color))
                };
                triangles.extend((0..ribs.len() - 2).map(triangle));
            } else {
                let mut corners = ribs.iter().map(inner).map(|at| point(at.x, at.y));
                corners.next().inspect(|&first| _ = builder.begin(first));
                corners.for_each(|corner| _ = builder.line_to(corner));
                builder.end(true);
            }
        }
        if builder.build().is_ok() {
            let corner = |index: u32| vertex(filled.vertices[index as usize], color);
            triangles.extend(
                filled.indices.as_chunks().0.iter().map(|indices: &[u32; 3]| indices.map(corner)),
            );
        }
    }

    /// Adds a line of `width` pixels along the contours.
    fn stroke(&mut self, width: f32, color: Color, round: bool) {
        let Self { contours, triangles, ribs, .. } = self;
        // A line that is thinner than a pixel is drawn fainter instead.
        let color = color.with_alpha(f32::from(color.a) / 255.0 * width.min(1.0));
        let (half, clear) = (width.max(1.0) / 2.0, Color { a: 0, ..color });
        for (points, closed) in contours.iter() {
            let closed = closed && points.len() > 2;
            ribs.clear();
            if closed {
                (0..points.len()).for_each(|index| add_corner(ribs, points, index, half, round));
                ribs.push(ribs[0]);
            } else {
                let last = points.len() - 1;
                let (first_way, last_way) = match last {
                    0 => (Vec2::X, Vec2::X),
                    _ => (directions(points, 0).1, directions(points, last).0),
                };
                add_cap(ribs, points[0], first_way, -1.0, half, round);
                ribs.reverse();
                (1..last).for_each(|index| add_corner(ribs, points, index, half, round));
                add_cap(ribs, points[last], last_way, 1.0, half, round);
            }
            let across = |rib: &Rib| {
                let color = if rib.solid { color } else { clear };
                let at =
                    |way: Vec2, reach: f32, color| vertex(rib.center + way * (half + reach), color);
                [
                    at(rib.left, 0.5, clear),
                    at(rib.left, -0.5, color),
                    at(rib.right, -0.5, color),
                    at(rib.right, 0.5, clear),
                ]
            };
            for pair in ribs.windows(2) {
                let (a, b) = (across(&pair[0]), across(&pair[1]));
                (0..3).for_each(|band| {
                    quad(triangles, [a[band], a[band + 1]], [b[band], b[band + 1]])
                });
            }
        }
    }
}

/// Adds ribs from `center` out to the tip of a line that runs along `way`: ahead if `end` is 1, and
/// behind if it is -1.
fn add_cap(ribs: &mut Vec<Rib>, center: Vec2, way: Vec2, end: f32, half: f32, round: bool) {
    let (left, out) = (way.perp(), way * end);
    if round {
        let pieces = arc_pieces(half, FRAC_PI_2);
        ribs.extend((0..=pieces).map(|piece| {
            let Vec2 { x: side, y: ahead } = direction(FRAC_PI_2 * piece as f32 / pieces as f32);
            Rib {
                center,
                left: out * ahead + left * side,
                right: out * ahead - left * side,
                solid: true,
            }
        }));
    } else {
        ribs.extend([(-0.5, true), (0.5, false)].map(|(reach, solid)| Rib {
            center: center + out * reach,
            left,
            right: -left,
            solid,
        }));
    }
}

fn add_corner(ribs: &mut Vec<Rib>, points: &[Vec2], index: usize, half: f32, round: bool) {
    let (center, (arriving, leaving)) = (points[index], directions(points, index));
    let (point, turn) =
        (miter(arriving, leaving), libm::atan2f(arriving.perp_dot(leaving), arriving.dot(leaving)));
    let pieces = if round { arc_pieces(half, turn) } else { 1 };
    if point.length() <= MITER_LIMIT && (!round || pieces <= 2 && turn.abs() < 1.0) {
        return ribs.push(Rib { center, left: point, right: -point, solid: true });
    }
    // The inner edges meet, unless the sides are too short for that. The outer one sweeps round.
    let neighbours = [index + points.len() - 1, index + 1]
        .map(|other| points[other % points.len()].distance(center));
    let side = turn.signum();
    let inner = point.clamp_length_max((neighbours[0].min(neighbours[1]) / half).max(1.0)) * side;
    ribs.extend((0..=pieces).map(|piece| {
        let outer = direction(turn * piece as f32 / pieces as f32).rotate(arriving.perp() * -side);
        let (left, right) = if side > 0.0 { (inner, outer) } else { (outer, inner) };
        Rib { center, left, right, solid: true }
    }));
}
