//! The 3D character component, and the ways along walls that only space has.

use super::*;
use footlight_describe::Describe;

/// Moves its node by its velocity as an action game would: it walks up slopes and steps, keeps to the
/// ground, slides along walls, rides platforms, and pushes dynamic bodies.
///
/// It moves as an upright eight-sided pillar, as wide and tall as its solid colliders, however its node
/// is turned. Its node is given a kinematic [`Body3`] if it has none; while that is of another kind,
/// the character is idle.
///
/// ```
/// # use footlight_core::*;
/// # use footlight_physics::*;
/// fn steer(cx: &mut Context) {
///     for hero in cx.scene.query::<&mut Character3>() {
///         [hero.velocity.x, hero.velocity.z] = (cx.input.arrows() * 4.0).into();
///         if hero.ground().is_some() && cx.input.pressed(Key::Space) {
///             hero.velocity.y = 5.0;
///         }
///     }
/// }
/// ```
#[derive(Clone, Copy, PartialEq, Describe)]
#[describe(component, short = Self::new())]
#[non_exhaustive]
#[must_use]
pub struct Character3 {
    /// Metres a second, on top of the motion of what it stands on. Each step adds gravity, and takes
    /// away what runs into something.
    pub velocity: Vec3,
    /// Multiplies the world's gravity.
    pub gravity_scale: f32,
    /// The way from the ground to its head. With zero there is no ground, and all is wall.
    pub up: Vec3,
    /// The steepest slope that it stands on, in radians. The default is 50°.
    pub max_slope: f32,
    /// The highest step that it walks up or down. The default is 0.3.
    pub step_height: f32,
    /// The most force with which it pushes dynamic bodies. The default of 20 moves a crate of about 1.5
    /// metres a side.
    pub push_force: f32,
    pub(super) ground: Option<Support3>,
    pub(super) wall: Option<Support3>,
    pub(super) ceiling: Option<Support3>,
    pub(super) crushed: bool,
    pub(super) dropping: bool,
}

impl Character3 {
    /// A character that walks.
    pub const fn new() -> Self {
        Self::with(0.3, 20.0)
    }

    /// A character that flies or swims, with no gravity and no [`up`](#structfield.up).
    pub const fn flying() -> Self {
        Self { gravity_scale: 0.0, up: Vec3::ZERO, ..Self::new() }
    }
}

/// The most faces that one move slides along.
pub(super) const TURNS: usize = 8;

/// What is left of a level `step` that meets a wall, after the wall `before`.
pub(super) fn along_wall(step: Vec3, wall: Vec3, before: Option<Vec3>, up: Vec3) -> Vec3 {
    let level = |normal: Vec3| normal.reject_from_normalized(up).normalize_or_zero();
    let left = step - level(wall) * step.dot(level(wall)).min(0.0);
    let cornered = before.is_some_and(|before| runs_into(left, level(before)));
    if cornered { Vec3::ZERO } else { left }
}

/// What is left of a `step` that meets a face, after the face `before`.
pub(super) fn deflect(step: Vec3, face: Vec3, before: Option<Vec3>) -> Vec3 {
    let left = step.reject_from_normalized(face);
    match before.filter(|&before| runs_into(left, before)) {
        Some(before) => step.project_onto_normalized(face.cross(before).normalize_or_zero()),
        None => left,
    }
}

fn runs_into(step: Vec3, normal: Vec3) -> bool {
    step.dot(normal) < -1e-3 * step.length()
}

/// Whether two steep faces make a V that holds a character: one whose crease could be walked along.
pub(super) fn is_wedge(a: Vec3, b: Vec3, up: Vec3, level: f32) -> bool {
    let opposed = a.reject_from_normalized(up).dot(b.reject_from_normalized(up)) < 0.0;
    opposed && a.cross(b).normalize_or_zero().cross(up).length() >= level
}
