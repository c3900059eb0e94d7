//! The component that gives a node a solid or sensing shape.

use super::*;
use footlight_describe::Describe;
use std::fmt;
use std::sync::Arc;

/// A shape that things collide with. It is part of the nearest [`Body`](crate::Body) on its node or
/// above, and with none it is fixed. It is turned, scaled and mirrored with its node.
///
/// ```
/// # use footlight_physics::*;
/// # use footlight_scene::*;
/// # let mut scene = Scene::new();
/// scene.spawn(Node::new("ice").at(160.0, 170.0), Collider::rect(320.0, 20.0).friction(0.0));
/// scene.spawn(Node::new("coin").at(80.0, 140.0), Collider::circle(4.0).sensor());
/// ```
#[derive(Clone, PartialEq, Describe)]
#[describe(component, short = Self::circle(0.0))]
#[non_exhaustive]
#[must_use]
pub struct Collider {
    /// Its shape.
    pub shape: ColliderShape,
    /// Where the shape's origin is in the node's own space.
    pub offset: Vec2,
    /// From 0 for ice; the default is 0.5. Two colliders rub by the geometric mean of theirs.
    #[describe(range = 0.0..)]
    pub friction: f32,
    /// The share of its speed that it keeps in a bounce, from 0 to 1. The higher of two counts.
    #[describe(range = 0.0..=1.0)]
    pub bounce: f32,
    /// The mass of a square pixel. The default is 1.
    pub density: f32,
    /// Whether it only reports [contacts](crate::Contact), stopping nothing and weighing nothing.
    pub sensor: bool,
    /// Whether it stops only what comes down on to its top.
    pub one_way: bool,
    /// The layers that it is on, one for each bit. The default is 1.
    pub layers: u32,
    /// The layers that it meets, by default all. Two colliders meet if each is on a layer of the
    /// other's mask.
    pub mask: u32,
}

/// The shape of a [`Collider`], in pixels. One with no size or a bad number collides with nothing,
/// and is named in the log.
#[derive(Clone, PartialEq, Describe)]
#[non_exhaustive]
pub enum ColliderShape {
    /// A centred rectangle of this size.
    Rect(Vec2),
    /// A circle of this radius. Under a node that is stretched, it takes the larger scale.
    Circle(f32),
    /// A centred rectangle of this size, whose shorter sides are half circles.
    Capsule(Vec2),
    /// A filled polygon of up to 256 corners, in either order. It may be concave.
    Polygon(Arc<[Vec2]>),
    /// A line through up to 65,536 points, with no thickness or mass: for terrain.
    Line(Arc<[Vec2]>),
    /// The tiles of the [`TileMap`](footlight_maps::TileMap) on its node, or else on the parent.
    Tiles(TileShapes),
}

impl Collider {
    /// A centred rectangle.
    pub const fn rect(width: f32, height: f32) -> Self {
        Self::new(ColliderShape::Rect(Vec2::new(width, height)))
    }

    /// A circle.
    pub const fn circle(radius: f32) -> Self {
        Self::new(ColliderShape::Circle(radius))
    }

    /// A [capsule](ColliderShape::Capsule) that fills this box, and so lies along its longer side.
    pub const fn capsule(width: f32, height: f32) -> Self {
        Self::new(ColliderShape::Capsule(Vec2::new(width, height)))
    }

    /// A standing [capsule](Self::capsule) from the numbers that a 3D one takes. Its `height` includes its ends.
    pub const fn upright_capsule(radius: f32, height: f32) -> Self {
        Self::capsule(2.0 * radius, height.max(2.0 * radius))
    }

    /// A [polygon](ColliderShape::Polygon).
    pub fn polygon(corners: impl IntoIterator<Item = Vec2>) -> Self {
        Self::new(ColliderShape::Polygon(corners.into_iter().collect()))
    }

    /// A [line](ColliderShape::Line).
    pub fn line(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::new(ColliderShape::Line(points.into_iter().collect()))
    }

    /// The [tiles](ColliderShape::Tiles) of a map, which it follows as they change.
    pub const fn tiles(shapes: TileShapes) -> Self {
        Self::new(ColliderShape::Tiles(shapes))
    }

    /// This collider with another [`offset`](#structfield.offset).
    pub fn offset(self, x: f32, y: f32) -> Self {
        Self { offset: Vec2::new(x, y), ..self }
    }
}

impl fmt::Debug for Collider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Collider({:?}", self.shape)?;
        crate::write_changed!(f, self, Self::circle(0.0),
            offset friction bounce density sensor one_way layers mask)
    }
}

impl fmt::Debug for ColliderShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rect(size) => write!(f, "rect {}x{}", size.x, size.y),
            Self::Circle(radius) => write!(f, "circle {radius}"),
            Self::Capsule(size) => write!(f, "capsule {}x{}", size.x, size.y),
            Self::Polygon(corners) => write!(f, "polygon {corners:?}"),
            Self::Line(points) => write!(f, "line {points:?}"),
            Self::Tiles(shapes) => shapes.fmt(f),
        }
    }
}
