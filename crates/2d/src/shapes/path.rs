//! Outlines made of lines and curves.

use footlight_describe::Describe;
use footlight_draw::Rect;
use glam::{Affine2, Vec2};
use std::f32::consts::{FRAC_PI_2, TAU};

/// How far, in pixels, the straight pieces of a curve may stray from it.
const TOLERANCE: f32 = 0.05;
const MOST_PIECES: f32 = 512.0;

/// One or more outlines, for a [`Shape`](crate::Shape). Where closed ones overlap, they make holes.
///
/// ```
/// # use footlight_2d::*;
/// # use glam::vec2;
/// let leaf = Path::new(vec2(0.0, 0.0))
///     .curve(vec2(20.0, -20.0), vec2(40.0, 0.0))
///     .curve(vec2(20.0, 20.0), vec2(0.0, 0.0))
///     .close();
/// ```
#[derive(Clone, Debug, PartialEq, Describe)]
#[describe(written = super::written::Outline)]
#[must_use]
pub struct Path(pub(super) Vec<Step>);

#[derive(Clone, Copy, Debug, PartialEq, Describe)]
pub(super) enum Step {
    Jump(Vec2),
    Line(Vec2),
    Cubic([Vec2; 3]),
    Arc { center: Vec2, radius: f32, start: f32, sweep: f32 },
    Close,
}

/// A path as straight lines.
#[derive(Default)]
pub(super) struct Contours {
    points: Vec<Vec2>,
    /// Where each ends in `points`, and whether it is closed.
    ends: Vec<(usize, bool)>,
}

pub(super) fn direction(angle: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle);
    Vec2::new(cos, sin)
}

/// The straight pieces that `sweep` of a circle of `radius` pixels needs.
pub(super) fn arc_pieces(radius: f32, sweep: f32) -> u32 {
    (sweep.abs() * (radius.abs() / (8.0 * TOLERANCE)).sqrt().max(1.0))
        .ceil()
        .clamp(1.0, MOST_PIECES) as u32
}

impl Path {
    /// A path that starts at `start`.
    pub fn new(start: Vec2) -> Self {
        Self(vec![Step::Jump(start)])
    }

    /// Starts another outline at `start`.
    pub fn jump(self, start: Vec2) -> Self {
        self.then(Step::Jump(start))
    }

    /// Goes straight to `end`.
    pub fn line(self, end: Vec2) -> Self {
        self.then(Step::Line(end))
    }

    /// Goes to `end`, bending towards `control`: a quadratic Bézier curve.
    pub fn curve(self, control: Vec2, end: Vec2) -> Self {
        let start = self.position();
        self.cubic(start.lerp(control, 2.0 / 3.0), end.lerp(control, 2.0 / 3.0), end)
    }

    /// Goes to `end`, leaving towards `first` and arriving from `second`: a cubic Bézier curve.
    pub fn cubic(self, first: Vec2, second: Vec2, end: Vec2) -> Self {
        self.then(Step::Cubic([first, second, end]))
    }

    /// Goes round `center`, clockwise by `sweep` radians.
    pub fn arc(self, center: Vec2, sweep: f32) -> Self {
        let reach = self.position() - center;
        self.then(Step::Arc {
            center,
            radius: reach.length(),
            start: libm::atan2f(reach.y, reach.x),
            sweep,
        })
    }

    /// Goes straight back to where this outline started.
    pub fn close(self) -> Self {
        self.then(Step::Close)
    }

    pub(super) fn through(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self(points.into_iter().map(Step::Line).collect())
    }

    pub(super) const UNIT_CIRCLE: [Step; 2] = Self::circle_steps(1.0);

    const fn circle_steps(radius: f32) -> [Step; 2] {
        [Step::Arc { center: Vec2::ZERO, radius, start: 0.0, sweep: TAU }, Step::Close]
    }

    pub(super) fn circle(radius: f32) -> Self {
        Self(Self::circle_steps(radius).into())
    }

    /// Its centre and radius, if it is one whole circle.
    pub(super) fn as_circle(&self) -> Option<(Vec2, f32)> {
        match self.0[..] {
            [Step::Arc { center, radius, sweep: TAU, .. }, Step::Close] => Some((center, radius)),
            _ => None,
        }
    }

    pub(super) fn rounded(Rect { min, max }: Rect, radius: f32) -> Self {
        let radius = radius.min((max - min).min_element() / 2.0).max(0.0);
        let (min, max) = (min + radius, max - radius);
        let centers = [max, Vec2::new(min.x, max.y), min, Vec2::new(max.x, min.y)];
        let corner = |(center, turns)| Step::Arc {
            center,
            radius,
            start: FRAC_PI_2 * turns as f32,
            sweep: FRAC_PI_2,
        };
        Self(centers.into_iter().zip(0..4).map(corner).chain([Step::Close]).collect())
    }

    fn then(mut self, step: Step) -> Self {
        if self.0.last() == Some(&Step::Close) && !matches!(step, Step::Jump(_)) {
            self.0.push(Step::Jump(self.position()));
        }
        self.0.push(step);
        self
    }

    fn position(&self) -> Vec2 {
        let is_closed = self.0.last() == Some(&Step::Close);
        let mut steps =
            self.0.iter().rev().filter(|step| !is_closed || matches!(step, Step::Jump(_)));
        let end = |step: &Step| match *step {
            Step::Jump(end) | Step::Line(end) | Step::Cubic([_, _, end]) => Some(end),
            Step::Arc { center, radius, start, sweep } => {
                Some(center + direction(start + sweep) * radius)
            }
            Step::Close => None,
        };
        steps.find_map(end).unwrap_or_default()
    }

    /// A box that holds all of it.
    #[inline]
    pub(super) fn bounds(&self) -> Option<Rect> {
        let of_step = |step: &Step| match *step {
            Step::Jump(point) | Step::Line(point) => Some(Rect { min: point, max: point }),
            Step::Cubic([a, b, c]) => Some(Rect { min: a.min(b).min(c), max: a.max(b).max(c) }),
            Step::Arc { center, radius, .. } => {
                Some(Rect::centered(center, Vec2::splat(radius.abs() * 2.0)))
            }
            Step::Close => None,
        };
        self.0.iter().filter_map(of_step).reduce(Rect::union)
    }
}

impl Contours {
    /// Becomes `path`, as it lands through `transform`.
    pub fn flatten(&mut self, path: &Path, transform: Affine2) {
        self.points.clear();
        self.ends.clear();
        let scale = transform.x_axis.length().max(transform.y_axis.length());
        let mut last = Vec2::ZERO;
        for step in &path.0 {
            match *step {
                Step::Close => self.end(true),
                Step::Jump(point) | Step::Line(point) => {
                    if matches!(step, Step::Jump(_)) {
                        self.end(false);
                    }
                    last = self.add(transform.transform_point2(point));
                }
                Step::Cubic(controls) => {
                    let (a, [b, c, d]) =
                        (last, controls.map(|point| transform.transform_point2(point)));
                    let bend = (a - b * 2.0 + c).length().max((b - c * 2.0 + d).length());
                    let pieces = (0.75 * bend / TOLERANCE).sqrt().ceil().clamp(1.0, MOST_PIECES);
                    for t in (0..=pieces as u32).map(|piece| piece as f32 / pieces) {
                        let (ab, bc, cd) = (a.lerp(b, t), b.lerp(c, t), c.lerp(d, t));
                        last = self.add(ab.lerp(bc, t).lerp(bc.lerp(cd, t), t));
                    }
                }
                Step::Arc { center, radius, start, sweep } => {
                    let pieces = arc_pieces(radius * scale, sweep);
                    let (mut reach, turn) =
                        (direction(start) * radius, direction(sweep / pieces as f32));
                    for _ in 0..=pieces {
                        last = self.add(transform.transform_point2(center + reach));
                        reach = turn.rotate(reach);
                    }
                }
            }
        }
        self.end(false);
    }

    /// Each outline, and whether it is closed. No two neighbouring points are the same.
    pub fn iter(&self) -> impl Iterator<Item = (&[Vec2], bool)> + Clone {
        let starts = [0].into_iter().chain(self.ends.iter().map(|(end, _)| *end));
        starts.zip(&self.ends).map(|(start, &(end, closed))| (&self.points[start..end], closed))
    }

    fn start(&self) -> usize {
        self.ends.last().map_or(0, |(end, _)| *end)
    }

    fn add(&mut self, point: Vec2) -> Vec2 {
        let is_new = self.points[self.start()..].last().is_none_or(|last| !same(*last, point));
        // Further out than this, floats are too coarse to draw with.
        if is_new && point.abs().cmplt(Vec2::splat(1e7)).all() {
            self.points.push(point);
        }
        point
    }

    fn end(&mut self, closed: bool) {
        match self.points[self.start()..] {
            [] => return,
            [first, .., last] if closed && same(first, last) => _ = self.points.pop(),
            _ => {}
        }
        self.ends.push((self.points.len(), closed));
    }
}

fn same(a: Vec2, b: Vec2) -> bool {
    a.distance_squared(b) < 1e-3
}

/// Each side of the polygon through `points`.
pub(super) fn sides(points: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

/// Whether `point` is inside the polygon through `points`.
pub(super) fn encloses(points: &[Vec2], point: Vec2) -> bool {
    let crosses = |(a, b): &(Vec2, Vec2)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    };
    sides(points).filter(crosses).count() % 2 == 1
}
