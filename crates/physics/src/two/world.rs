//! One screen's physics, and the module that steps it.

use super::*;

/// A screen's physics: its settings, and questions about its colliders. It is in `cx.state`, from
/// the first tick on which the screen has a collider or a body.
///
/// Answers are about the world as the last step left it, which does not hold what was spawned or
/// moved since.
///
/// ```
/// # use footlight_core::*;
/// # use footlight_physics::*;
/// # use glam::Vec2;
/// fn seen_from_above(cx: &mut Context) {
///     cx.state.get_or_default::<Physics>().gravity = Vec2::ZERO;
/// }
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Physics {
    /// Pixels a second squared. The default is 980 downwards.
    pub gravity: Vec2,
    /// The rough size of the game's bodies, in pixels, which its tolerances follow. The default of
    /// 32 suits bodies from about 4 to 300 pixels.
    pub unit: f32,
    /// The parts into which a step is split, from 1 to 64. The default is 4. More make tall stacks
    /// and long chains stiffer.
    pub substeps: u32,
    /// Whether colliders and joints are outlined over the screen. So does the setting
    /// `physics.debug`.
    pub debug: bool,
    pub(super) inner: Simulation,
}

/// Steps each screen's [`Physics`], after the screen's own systems. `footlight::game!` adds this
/// module.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct PhysicsModule;
