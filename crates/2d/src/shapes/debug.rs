//! Shapes that any system can show for one tick.

use super::Shape;
use crate::pen::Pen;
use footlight_core::Context;
use footlight_describe::Describe;
use footlight_scene::Transform;
use glam::Vec2;
use std::fmt;

/// Lets any system draw, to show what it is doing.
///
/// ```
/// # use footlight_2d::*;
/// # use footlight_core::*;
/// # use footlight_draw::Color;
/// # use glam::Vec2;
/// fn show_range(cx: &mut Context, tower: Vec2) {
///     cx.debug_shape(Shape::circle(80.0).stroke(1.0, Color::GREEN), tower);
/// }
/// ```
pub trait DebugDraw: footlight_core::Sealed {
    /// Draws `shape` at `position` of the world, over the screen's nodes, until its next tick.
    fn debug_shape(&mut self, shape: Shape, position: Vec2);
}

impl DebugDraw for Context<'_> {
    fn debug_shape(&mut self, shape: Shape, position: Vec2) {
        let tick = self.time.screen_tick;
        let shapes = self.state.get_or_default::<DebugShapes>();
        shapes.forget_before(tick);
        shapes.shapes.push((shape, position));
    }
}

#[derive(Clone, Default, Describe)]
#[describe(unsaved)]
pub(crate) struct DebugShapes {
    tick: u64,
    shapes: Vec<(Shape, Vec2)>,
}

impl DebugShapes {
    fn forget_before(&mut self, tick: u64) {
        if std::mem::replace(&mut self.tick, tick) != tick {
            self.shapes.clear();
        }
    }

    pub fn draw(&self, pen: &mut Pen<'_>) {
        for (shape, position) in &self.shapes {
            pen.draw_node(
                shape,
                &Transform { z: f32::MAX, ..Transform::new(*position) }.into(),
                u32::MAX,
            );
        }
    }
}

impl fmt::Debug for DebugShapes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("DebugShapes")
    }
}

pub(super) fn expire_debug_shapes(cx: &mut Context<'_>) {
    if let Some(shapes) = cx.state.get_mut::<DebugShapes>() {
        shapes.forget_before(cx.time.screen_tick);
    }
}
