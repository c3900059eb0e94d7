//! A camera that looks around with the mouse.

use super::STEEPEST;
use footlight_core::{Context, PadAxis};
use footlight_describe::Describe;
use footlight_scene::{Bundle, Transform3};
use glam::{Quat, Vec2, Vec3};

/// Turns its node as the mouse or the right stick moves, and captures the pointer while its screen runs.
/// Put it on a camera at the height of the eyes, under the node that walks.
///
/// ```
/// # use footlight_3d::*;
/// # use {footlight_scene::*, glam::{Quat, Vec3, vec3}};
/// # use footlight_core::*;
/// fn wanted_velocity(cx: &Context, eyes: &FirstPerson) -> Vec3 {
///     eyes.along_ground(cx.input.arrows()) * 4.0
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[describe(component, short = Self::new())]
#[non_exhaustive]
#[must_use]
pub struct FirstPerson {
    /// Radians to the left of -z.
    pub yaw: f32,
    /// Radians above the level.
    pub pitch: f32,
    /// Radians for each step of the mouse, across and down. A negative `y` inverts it. The stick counts as
    /// 1,000 steps a second.
    pub sensitivity: Vec2,
    /// Metres a second at which [`arrows`](footlight_core::Input::arrows) fly it the way that it looks. The
    /// default is 0.
    pub fly: f32,
}

impl FirstPerson {
    /// Looks along -z.
    pub const fn new() -> Self {
        Self { yaw: 0.0, pitch: 0.0, sensitivity: Vec2::splat(0.0025), fly: 0.0 }
    }

    /// This with another [`yaw`](#structfield.yaw) and [`pitch`](#structfield.pitch).
    pub const fn angles(self, yaw: f32, pitch: f32) -> Self {
        Self { yaw, pitch, ..self }
    }

    /// This with another [`fly`](#structfield.fly).
    pub const fn fly(self, fly: f32) -> Self {
        Self { fly, ..self }
    }

    /// The level direction, in its parent's space, that a stick or the arrows mean: up is ahead.
    pub fn along_ground(&self, stick: Vec2) -> Vec3 {
        Quat::from_rotation_y(self.yaw) * Vec3::new(stick.x, 0.0, stick.y)
    }

    pub(super) fn rotation(&self) -> Quat {
        Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(self.pitch)
    }
}

impl Default for FirstPerson {
    fn default() -> Self {
        Self::new()
    }
}

impl Bundle for FirstPerson {}

pub(super) fn steer(cx: &mut Context<'_>) {
    let (pad, seconds) = (cx.input.player(0), cx.time.dt);
    let stick = Vec2::new(pad.pad_axis(PadAxis::RightX), pad.pad_axis(PadAxis::RightY));
    for (eyes, transform) in cx.scene.query::<(&mut FirstPerson, Option<&mut Transform3>)>() {
        cx.window.capture_pointer();
        let turn = (cx.input.motion() + stick * 1000.0 * seconds) * eyes.sensitivity;
        eyes.yaw = (eyes.yaw - turn.x) % std::f32::consts::TAU;
        eyes.pitch = (eyes.pitch - turn.y).clamp(-STEEPEST, STEEPEST);
        if let Some(transform) = transform {
            let [right, back] = (cx.input.arrows() * eyes.fly * seconds).into();
            transform.position += eyes.rotation() * Vec3::new(right, 0.0, back);
        }
    }
}
