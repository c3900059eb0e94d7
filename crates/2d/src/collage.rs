//! Several drawables on one node.

use crate::Drawable;
use crate::pen::Pen;
use crate::projection::region_of;
use footlight_describe::Describe;
use footlight_draw::Rect;
use footlight_scene::{Bundle, Held, WorldTransform};
use glam::Vec2;
use std::fmt;
use std::sync::Arc;

/// Draws any number of drawables at one node, in order and under the node's others. They are a still
/// picture: no system animates them, and the pointer does not pick them.
///
/// ```
/// # use footlight_2d::*;
/// # use footlight_draw::Color;
/// # use glam::{Vec2, vec2};
/// let mut badge = Collage::default();
/// badge.add(Plate::new(60.0, 20.0, Color::RED).radius(10.0), Vec2::ZERO, 1.0);
/// badge.add(Shape::circle(4.0).fill(Color::WHITE), vec2(-20.0, 0.0), 1.0);
/// ```
#[derive(Clone, Default, Describe)]
#[describe(component, drawable, short = Self::default(), derived = |it| it.is_painted)]
pub struct Collage {
    pieces: Vec<Piece>,
    clip: Option<Rect>,
    /// A widget has painted it, and will again, so it is not saved.
    #[describe(skip)]
    #[doc(hidden)]
    pub is_painted: bool,
}

#[derive(Clone, Describe)]
struct Piece {
    #[describe(with = any_drawable)]
    drawable: Arc<dyn AnyDraw>,
    position: Vec2,
    scale: f32,
    clip: Option<Rect>,
}

pub(crate) trait AnyDraw: Send + Sync {
    fn held(&self) -> Held<'_>;
    fn draw_any(&self, pen: &mut Pen<'_>, world: &WorldTransform);
}

impl<D: Drawable> AnyDraw for D {
    fn held(&self) -> Held<'_> {
        Held { value: self, printed: self, type_name: std::any::type_name::<D>() }
    }

    fn draw_any(&self, pen: &mut Pen<'_>, world: &WorldTransform) {
        self.draw(pen, world);
    }
}

impl Collage {
    /// Adds `drawable` over the others, at `position` of the node's space and `scale` times its size.
    pub fn add(&mut self, drawable: impl Drawable, position: Vec2, scale: f32) {
        self.pieces.push(Piece { drawable: Arc::new(drawable), position, scale, clip: self.clip });
    }

    /// Whether nothing has been added.
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    /// Lets what is added from now on show only inside `clip`, a part of the node's space.
    pub fn clip(&mut self, clip: Option<Rect>) {
        self.clip = clip;
    }
}

impl Drawable for Collage {
    const ORDER: i32 = -9;

    fn draw(&self, pen: &mut Pen<'_>, world: &WorldTransform) {
        for piece in &self.pieces {
            let mut at = *world;
            at.position = world.to_world(piece.position);
            (at.x_axis, at.y_axis) = (world.x_axis * piece.scale, world.y_axis * piece.scale);
            match piece.clip {
                Some(clip) => {
                    let clip = clip.transformed(pen.projection.place(world, true).to_affine());
                    pen.within(region_of(clip), |pen| piece.drawable.draw_any(pen, &at));
                }
                None => piece.drawable.draw_any(pen, &at),
            }
        }
    }
}

impl Bundle for Collage {}

impl fmt::Debug for Collage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Collage({})", self.pieces.len())
    }
}

mod any_drawable {
    use super::{AnyDraw, Arc};
    use footlight_describe::{Error, Tagged, serialize_any};
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(drawable: &Arc<dyn AnyDraw>, to: S) -> Result<S::Ok, S::Error> {
        let held = (**drawable).held();
        serialize_any(held.value, (held.type_name, held.printed), to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Arc<dyn AnyDraw>, D::Error> {
        let read = Tagged::deserialize(from)?.read().map_err(Error::pass)?;
        let drawable =
            read.and_then(|(it, value)| (it.role::<crate::DrawableRole>()?.for_collage)(&*value));
        drawable.ok_or_else(|| Error::new("expected a drawable").pass())
    }
}
