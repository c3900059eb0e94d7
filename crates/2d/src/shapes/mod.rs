//! Smooth-edged lines, circles, polygons and paths.

mod copies;
mod debug;
mod mesher;
mod path;
mod written;

pub use debug::DebugDraw;
pub(crate) use debug::DebugShapes;
use mesher::Mesher;
pub use path::Path;

use crate::drawable::Drawable;
use crate::pen::Pen;
use footlight_core::Systems;
use footlight_describe::Describe;
use footlight_draw::{Blend, Color, Rect};
use footlight_scene::{Bundle, WorldTransform};
use glam::{Affine2, Vec2};
use path::{Contours, Step, encloses, sides};
use std::fmt;

/// Draws a [`Path`] in its node's space, with smooth edges at any scale.
///
/// With neither a fill nor a stroke it is white: filled if it is closed, and otherwise a thin line.
///
/// ```
/// # use footlight_2d::*;
/// # use footlight_draw::Color;
/// # use glam::vec2;
/// let ball = Shape::circle(12.0).fill(Color::RED).stroke(2.0, Color::WHITE);
/// let rope = Shape::line([vec2(0.0, 0.0), vec2(30.0, 8.0), vec2(60.0, 0.0)]).stroke(1.5, Color::YELLOW);
/// ```
#[derive(Clone, PartialEq, Describe)]
#[describe(component, drawable, short = Self::new(Path(Vec::new())))]
#[non_exhaustive]
#[must_use]
pub struct Shape {
    /// Its outline.
    pub path: Path,
    /// The colour inside the outline.
    pub fill: Option<Color>,
    /// The line along the outline, which is drawn over the fill.
    pub stroke: Option<Stroke>,
    /// How it is combined with what is behind it.
    pub blend: Blend,
}

/// The line of a [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[describe(value, short = Self { width: 1.0, color: Color::WHITE, round: false })]
#[non_exhaustive]
pub struct Stroke {
    /// Its width, in the node's units.
    pub width: f32,
    /// Its colour.
    pub color: Color,
    /// Whether its ends and corners are round. If not, they are square and pointed.
    pub round: bool,
}

impl Shape {
    /// Any outline.
    pub fn new(path: Path) -> Self {
        Self { path, fill: None, stroke: None, blend: Blend::Normal }
    }

    /// A line through `points`.
    pub fn line(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::new(Path::through(points))
    }

    /// The polygon with `points` as its corners. It may be concave.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::new(Path::through(points).close())
    }

    /// A circle around the node. For an ellipse, scale the node.
    pub fn circle(radius: f32) -> Self {
        Self::new(Path::circle(radius))
    }

    /// `rect`, with its corners rounded by `radius`, which may be 0.
    pub fn rect(rect: Rect, radius: f32) -> Self {
        Self::new(Path::rounded(rect, radius))
    }

    /// This with another [`fill`](#structfield.fill).
    pub fn fill(self, fill: Color) -> Self {
        Self { fill: Some(fill), ..self }
    }

    /// This with a line that has square ends and pointed corners.
    pub fn stroke(self, width: f32, color: Color) -> Self {
        Self { stroke: Some(Stroke { width, color, round: false }), ..self }
    }

    /// This with a line that has round ends and corners.
    pub fn round_stroke(self, width: f32, color: Color) -> Self {
        Self { stroke: Some(Stroke { width, color, round: true }), ..self }
    }

    /// This with another [`blend`](#structfield.blend).
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    fn paints(&self) -> (Option<Color>, Option<Stroke>) {
        match (self.fill, self.stroke) {
            (None, None) if self.path.0.last() == Some(&Step::Close) => (Some(Color::WHITE), None),
            (None, None) => (None, Some(Stroke { width: 1.0, color: Color::WHITE, round: false })),
            paints => paints,
        }
    }
}

impl Drawable for Shape {
    const ORDER: i32 = -1;

    fn draw(&self, pen: &mut Pen<'_>, world: &WorldTransform) {
        let (transform, (fill, stroke)) =
            (pen.projection.place(world, false).to_affine(), self.paints());
        let width = stroke
            .map_or(0.0, |stroke| stroke.width * transform.matrix2.determinant().abs().sqrt());
        let Some(Rect { min, max }) =
            self.path.bounds().map(|bounds| bounds.transformed(transform))
        else {
            return;
        };
        let margin = width * 2.0 + 2.0;
        if !(width < 1e6 && Rect { min: min - margin, max: max + margin }.overlaps(pen.ink.view()))
        {
            return;
        }
        let line =
            stroke.filter(|_| width > 0.0).map(|line| (line.color, Some(Stroke { width, ..line })));
        // A node's triangles go over its quads, so a line can be a picture only if the fill is.
        let mut can_copy = true;
        for paint in fill.map(|color| (color, None)).into_iter().chain(line) {
            can_copy = can_copy
                && copies::draw(pen, (&self.path, transform, max - min), paint, self.blend);
            if !can_copy {
                pen.ink.push_mesh(
                    pen.caches.get::<Mesher>().mesh(&self.path, transform, paint),
                    self.blend,
                );
            }
        }
    }

    fn begin_frame(caches: &mut footlight_core::Caches) {
        caches.get::<copies::Pictures>().next_frame();
    }

    fn covers(&self, point: Vec2) -> bool {
        let ((fill, stroke), mut contours) = (self.paints(), Contours::default());
        let reach = stroke.map_or(0.0, |stroke| stroke.width / 2.0);
        let near = |Rect { min, max }| Rect { min: min - reach, max: max + reach }.contains(point);
        if !self.path.bounds().is_some_and(near) {
            return false;
        }
        contours.flatten(&self.path, Affine2::IDENTITY);
        let touches = |(a, b): (Vec2, Vec2)| {
            let along = ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0);
            point.distance(a.lerp(b, along)) < reach
        };
        fill.is_some()
            && contours.iter().filter(|(points, _)| encloses(points, point)).count() % 2 == 1
            || contours.iter().any(|(points, closed)| {
                sides(points).take(points.len() - usize::from(!closed)).any(touches)
            })
    }
}

impl Bundle for Shape {}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Shape({:?}", self.path.0)?;
        footlight_scene::write_changed!(f, self, Self::new(Path(Vec::new())), fill stroke blend)
    }
}

pub(crate) fn systems(systems: &mut Systems) {
    systems.add(debug::expire_debug_shapes);
}
