//! A camera that circles a point.

use super::STEEPEST;
use footlight_core::{Context, MouseButton, PadAxis};
use footlight_describe::Describe;
use footlight_draw::space::Bounds;
use footlight_scene::Bundle;
use glam::{Quat, Vec2, Vec3};
use std::f32::consts::FRAC_PI_8;

/// Keeps its node looking at a point of its parent's space, from an angle and a distance. Under another
/// node, it goes where that goes.
///
/// ```
/// # use footlight_3d::*;
/// # use {footlight_scene::*, glam::{Quat, Vec3, vec3}};
/// # use footlight_scene::*;
/// # let mut scene = Scene::new();
/// scene.spawn(Node::new("camera"), (Camera3::new(), Orbit::new(Vec3::ZERO, 8.0).steered()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[describe(component, short = Self::new(Vec3::ZERO, 1.0))]
#[non_exhaustive]
#[must_use]
pub struct Orbit {
    /// The point that it looks at.
    pub center: Vec3,
    /// How far away it is.
    pub distance: f32,
    /// Radians around the y axis, from +z toward +x.
    pub yaw: f32,
    /// Radians above the level of the centre.
    pub pitch: f32,
    /// The nearest and the farthest that the wheel takes it.
    pub limits: (f32, f32),
    /// Whether the player steers it: a drag or the right stick turns it, a drag with the right or middle
    /// button moves the centre, and the wheel goes nearer.
    pub steered: bool,
    /// Where the pointer was, during a drag.
    grip: Option<Vec2>,
}

impl Orbit {
    /// Looks at `center` from a little above and to the right of +z.
    pub fn new(center: Vec3, distance: f32) -> Self {
        let limits = (distance / 20.0, distance * 20.0);
        Self { center, distance, yaw: 0.5, pitch: 0.35, limits, steered: false, grip: None }
    }

    /// From just far enough that [`Camera3::new`](crate::Camera3::new) takes in all of `bounds` at any angle,
    /// in a picture that is at least as wide as it is tall.
    pub fn around(bounds: Bounds) -> Self {
        let radius = bounds.size().length() / 2.0;
        let radius = if radius > 0.0 && radius.is_finite() { radius } else { 1.0 };
        Self::new(bounds.center(), radius / libm::sinf(FRAC_PI_8))
    }

    /// This with another [`yaw`](#structfield.yaw) and [`pitch`](#structfield.pitch).
    pub fn angles(self, yaw: f32, pitch: f32) -> Self {
        Self { yaw, pitch, ..self }
    }

    /// This with other [`limits`](#structfield.limits).
    pub fn limits(self, nearest: f32, farthest: f32) -> Self {
        Self { limits: (nearest, farthest), ..self }
    }

    /// This, [`steered`](#structfield.steered) by the player.
    pub fn steered(self) -> Self {
        Self { steered: true, ..self }
    }

    pub(super) fn rotation(&self) -> Quat {
        Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(-self.pitch)
    }

    pub(super) fn position(&self) -> Vec3 {
        self.center + self.rotation() * Vec3::Z * self.distance
    }
}

impl Bundle for Orbit {}

pub(super) fn steer(cx: &mut Context<'_>) {
    let (input, height) = (cx.input, cx.window.metrics().size.y.max(1) as f32);
    let pad = input.player(0);
    let stick = Vec2::new(pad.pad_axis(PadAxis::RightX), pad.pad_axis(PadAxis::RightY));
    let is_panning = input.held(MouseButton::Right) || input.held(MouseButton::Middle);
    let grip = (is_panning || input.held(MouseButton::Left)).then(|| input.pointer());
    for orbit in cx.scene.query::<&mut Orbit>().filter(|orbit| orbit.steered) {
        let drag = std::mem::replace(&mut orbit.grip, grip).zip(grip);
        let drag = drag.map_or(Vec2::ZERO, |(from, to)| (to - from) / height);
        // Steering would spread a NaN from one field to the others.
        if !orbit.position().is_finite() {
            continue;
        }
        let turn = stick * 2.5 * cx.time.dt + if is_panning { Vec2::ZERO } else { drag * 4.0 };
        if is_panning {
            orbit.center +=
                orbit.rotation() * Vec3::new(-drag.x, drag.y, 0.0) * orbit.distance * 0.83;
        }
        if turn != Vec2::ZERO {
            orbit.yaw -= turn.x;
            orbit.pitch = (orbit.pitch + turn.y).clamp(-STEEPEST, STEEPEST);
        }
        if input.wheel().y != 0.0 {
            let distance = orbit.distance * libm::exp2f(input.wheel().y * -0.2);
            orbit.distance = distance.max(orbit.limits.0).min(orbit.limits.1);
        }
    }
}
