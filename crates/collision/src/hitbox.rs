//! Convex areas, and whether they overlap.

use footlight_describe::Describe;
use footlight_draw::Rect;
use footlight_scene::{Bundle, WorldTransform};
use glam::Vec2;
use std::fmt;
use std::sync::Arc;

/// A convex area that can be tested against another. The engine does nothing with one by itself.
///
/// Areas that only touch do not overlap, and one with a number that is not finite overlaps nothing.
///
/// ```
/// # use footlight_collision::Hitbox;
/// # use footlight_draw::Rect;
/// # use glam::vec2;
/// let wall = Hitbox::rect(Rect::new(10.0, 0.0, 10.0, 50.0));
/// let ball = Hitbox::circle(vec2(8.0, 20.0), 5.0);
/// assert_eq!(ball.push_out(&wall), Some(vec2(-3.0, 0.0)));
/// ```
#[derive(Clone, PartialEq, Describe)]
#[describe(component, written = Written)]
#[must_use]
pub struct Hitbox {
    /// In order round the edge. The area is all that is within `radius` of what they enclose.
    corners: Corners,
    radius: f32,
    /// The lowest corner of its bounds, and minus the highest, so that one comparison tests all four sides. It is
    /// infinite if there is nothing that could overlap.
    #[describe(skip)]
    sides: [f32; 4],
}

/// Only polygons of more than four corners allocate.
#[derive(Clone, PartialEq, Describe)]
enum Corners {
    Few([Vec2; 4], u8),
    Many(Arc<[Vec2]>),
}

impl Hitbox {
    /// An upright rectangle.
    pub fn rect(Rect { min, max }: Rect) -> Self {
        Self::from_corners([min, max.with_y(min.y), max, min.with_y(max.y)].into_iter(), 0.0)
    }

    /// A circle.
    pub fn circle(center: Vec2, radius: f32) -> Self {
        Self::from_corners([center].into_iter(), radius.abs())
    }

    /// A straight line with no thickness.
    pub fn segment(from: Vec2, to: Vec2) -> Self {
        Self::from_corners([from, to].into_iter(), 0.0)
    }

    /// The smallest convex polygon that holds `points`, which may be in any order.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::from_corners(hull(points.into_iter().collect()).into_iter(), 0.0)
    }

    fn from_corners(corners: impl ExactSizeIterator<Item = Vec2>, radius: f32) -> Self {
        let (mut few, count) = ([Vec2::ZERO; 4], corners.len());
        let corners = if count > few.len() {
            Corners::Many(corners.collect())
        } else {
            few.iter_mut().zip(corners).for_each(|(place, corner)| *place = corner);
            Corners::Few(few, count as u8)
        };
        let mut hitbox = Self { corners, radius, sides: [f32::INFINITY; 4] };
        if count > 0 && radius.is_finite() && hitbox.corners().iter().all(|at| at.is_finite()) {
            let Rect { min, max } = hitbox.bounds();
            hitbox.sides = [min.x, min.y, -max.x, -max.y];
        }
        hitbox
    }

    /// This area, moved by `offset`.
    pub fn moved(&self, offset: Vec2) -> Self {
        Self::from_corners(self.corners().iter().map(|&corner| corner + offset), self.radius)
    }

    /// This area of a node's own space, in the world. A circle stays round, at the larger scale.
    pub fn placed(&self, world: &WorldTransform) -> Self {
        let corners = self.corners().iter().map(|&corner| world.to_world(corner));
        Self::from_corners(corners, self.radius * world.scale().abs().max_element())
    }

    /// The smallest upright rectangle that holds it.
    pub fn bounds(&self) -> Rect {
        let around = |&corner: &Vec2| Rect { min: corner - self.radius, max: corner + self.radius };
        self.corners().iter().map(around).reduce(Rect::union).unwrap_or_default()
    }

    /// Whether `point` is inside.
    pub fn contains(&self, point: Vec2) -> bool {
        self.overlaps(&Self::circle(point, 0.0))
    }

    /// Whether the two overlap.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.push_out(other).is_some()
    }

    /// The shortest move that takes this out of `other`, if they overlap.
    #[inline]
    pub fn push_out(&self, other: &Self) -> Option<Vec2> {
        let [left, top, right, bottom] = self.sides;
        let reach = [-right, -bottom, -left, -top];
        let is_near = (0..4).fold(true, |near, side| near & (other.sides[side] < reach[side]));
        if is_near { self.separate(other) } else { None }
    }

    #[inline(never)]
    fn separate(&self, other: &Self) -> Option<Vec2> {
        let mut least = (f32::INFINITY, Vec2::ZERO);
        let mut overlaps_along = |axis: Vec2| {
            let Some(axis) = axis.try_normalize() else { return true };
            let (mine, theirs) = (self.shadow(axis), other.shadow(axis));
            for (depth, way) in [(theirs.1 - mine.0, axis), (mine.1 - theirs.0, -axis)] {
                if depth < least.0 {
                    least = (depth, way);
                }
            }
            least.0 > 0.0
        };
        // The first two serve for circles with the same centre.
        let sides = [Vec2::NEG_Y, Vec2::X].into_iter().chain(self.normals()).chain(other.normals());
        if !sides.into_iter().all(&mut overlaps_along) {
            return None;
        }
        if self.radius + other.radius > 0.0 {
            let between = |&mine: &Vec2| other.corners().iter().map(move |&theirs| mine - theirs);
            if !self.corners().iter().flat_map(between).all(&mut overlaps_along) {
                return None;
            }
        }
        Some(least.1 * least.0).filter(|push| push.is_finite())
    }

    fn corners(&self) -> &[Vec2] {
        match &self.corners {
            Corners::Few(corners, count) => &corners[..usize::from(*count)],
            Corners::Many(corners) => corners,
        }
    }

    fn normals(&self) -> impl Iterator<Item = Vec2> {
        let corners = self.corners();
        corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| (to - from).perp())
    }

    /// The least and the most that it reaches along `axis`.
    fn shadow(&self, axis: Vec2) -> (f32, f32) {
        let along = self.corners().iter().map(|corner| corner.dot(axis));
        let (min, max) =
            along.fold((f32::MAX, f32::MIN), |(min, max), at| (min.min(at), max.max(at)));
        (min - self.radius, max + self.radius)
    }
}

/// Andrew's monotone chain. It is empty if any point is not finite.
fn hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    if !points.iter().all(|point| point.is_finite()) {
        return Vec::new();
    }
    // Adding zero makes -0 sort as 0.
    points.iter_mut().for_each(|point| *point += 0.0);
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let mut hull: Vec<Vec2> = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &point in &points {
            while matches!(hull[start..], [.., a, b] if (b - a).perp_dot(point - a) <= 0.0) {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}

impl From<Rect> for Hitbox {
    fn from(rect: Rect) -> Self {
        Self::rect(rect)
    }
}

impl Bundle for Hitbox {}

impl fmt::Debug for Hitbox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.corners() {
            [center] => write!(f, "Hitbox({center}, radius={})", self.radius),
            corners => write!(f, "Hitbox({corners:?})"),
        }
    }
}

/// Its form in saves and prefabs.
#[derive(Describe)]
enum Written {
    Rect(Rect),
    Circle(Vec2, f32),
    /// Convex already, and in order.
    Corners(Vec<Vec2>),
    Polygon(Vec<Vec2>),
}

#[doc(hidden)]
impl From<Written> for Hitbox {
    fn from(written: Written) -> Self {
        match written {
            Written::Rect(rect) => Self::rect(rect),
            Written::Circle(center, radius) => Self::circle(center, radius),
            Written::Corners(corners) => Self::from_corners(corners.into_iter(), 0.0),
            Written::Polygon(points) => Self::polygon(points),
        }
    }
}

impl From<&Hitbox> for Written {
    fn from(hitbox: &Hitbox) -> Self {
        match *hitbox.corners() {
            [center] => Self::Circle(center, hitbox.radius),
            [min, _, max, _] if *hitbox == Hitbox::rect(Rect { min, max }) => {
                Self::Rect(Rect { min, max })
            }
            ref corners => Self::Corners(corners.to_vec()),
        }
    }
}
