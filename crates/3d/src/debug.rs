//! Lines that any system can show for one tick.

use footlight_core::Context;
use footlight_describe::Describe;
use footlight_draw::Color;
use footlight_draw::space::{Bounds, Segment};
use footlight_scene::WorldTransform3;
use glam::{BVec3, Vec2, Vec3};
use std::fmt;

/// Lets any system draw lines in the 3D world, to show what it is doing. They are a pixel wide, and stay
/// until the screen's next tick.
///
/// ```
/// # use footlight_3d::*;
/// # use {footlight_scene::*, glam::{Quat, Vec3, vec3}};
/// # use footlight_core::*;
/// # use footlight_draw::Color;
/// fn show_aim(cx: &mut Context, tower: Vec3, target: Vec3) {
///     cx.debug_line(tower, target, Color::RED);
/// }
/// ```
pub trait DebugDraw3: footlight_core::Sealed {
    /// A line, which solids in front of it hide.
    fn debug_line(&mut self, from: Vec3, to: Vec3, color: Color);

    /// A line that shows through solids.
    fn debug_line_on_top(&mut self, from: Vec3, to: Vec3, color: Color);

    /// The edges of a box.
    fn debug_box(&mut self, bounds: Bounds, color: Color) {
        let corner = |bits: u8| {
            Vec3::select(
                BVec3::from([1, 2, 4].map(|axis| bits & axis != 0)),
                bounds.max,
                bounds.min,
            )
        };
        for (bits, axis) in (0..8).flat_map(|bits| [1, 2, 4].map(|axis| (bits, axis))) {
            if bits & axis == 0 && !bounds.is_empty() {
                self.debug_line(corner(bits), corner(bits | axis), color);
            }
        }
    }

    /// Three rings around a ball.
    fn debug_ball(&mut self, center: Vec3, radius: f32, color: Color) {
        const STEPS: u8 = 32;
        for (across, up) in [(Vec3::X, Vec3::Y), (Vec3::Y, Vec3::Z), (Vec3::Z, Vec3::X)] {
            let point = |step: u8| {
                let way =
                    Vec2::from_angle(std::f32::consts::TAU * f32::from(step) / f32::from(STEPS));
                center + (across * way.x + up * way.y) * radius
            };
            (0..STEPS).for_each(|step| self.debug_line(point(step), point(step + 1), color));
        }
    }

    /// The x, y and z axes of `world` in red, green and blue, through any solids.
    fn debug_axes(&mut self, world: WorldTransform3) {
        let WorldTransform3 { x_axis, y_axis, z_axis, position, .. } = world;
        for (axis, color) in [(x_axis, Color::RED), (y_axis, Color::GREEN), (z_axis, Color::BLUE)] {
            self.debug_line_on_top(position, position + axis, color);
        }
    }
}

impl DebugDraw3 for Context<'_> {
    fn debug_line(&mut self, from: Vec3, to: Vec3, color: Color) {
        add(self, Segment { ends: [from, to], color, on_top: false });
    }

    fn debug_line_on_top(&mut self, from: Vec3, to: Vec3, color: Color) {
        add(self, Segment { ends: [from, to], color, on_top: true });
    }
}

fn add(cx: &mut Context<'_>, segment: Segment) {
    cx.state.get_or_default::<DebugLines>().as_of(cx.time.screen_tick).push(segment);
}

#[derive(Clone, Default, Describe)]
#[describe(unsaved)]
pub(crate) struct DebugLines {
    tick: u64,
    pub segments: Vec<Segment>,
}

impl DebugLines {
    /// Those of `tick`. Earlier ones are dropped.
    fn as_of(&mut self, tick: u64) -> &mut Vec<Segment> {
        if std::mem::replace(&mut self.tick, tick) != tick {
            self.segments.clear();
        }
        &mut self.segments
    }
}

/// The lines are no part of a game's state.
impl fmt::Debug for DebugLines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("DebugLines")
    }
}

pub(crate) fn expire_lines(cx: &mut Context<'_>) {
    if let Some(lines) = cx.state.get_mut::<DebugLines>() {
        lines.as_of(cx.time.screen_tick);
    }
}
