//! One screen's physics, and the module that steps it.

use super::*;
use footlight_core::{Context, Sealed};
use footlight_describe::Describe;

/// Gives a [`Context`] its [`Physics`].
pub trait UsePhysics: Sealed {
    /// This screen's physics, whose answers are about the scene as it is now.
    fn physics(&mut self) -> &mut Physics;
}

impl UsePhysics for Context<'_> {
    fn physics(&mut self) -> &mut Physics {
        Physics::of(self.state, self.scene)
    }
}

/// A screen's physics: its settings, and questions about its colliders. `cx.physics()` gives it.
///
/// It is kept in `cx.state`. Taken from there, it answers as of the last step or [`refresh`](Self::refresh).
///
/// ```
/// # use footlight_core::*;
/// # use footlight_physics::*;
/// # use glam::Vec2;
/// fn seen_from_above(cx: &mut Context) {
///     cx.physics().gravity = Vec2::ZERO;
/// }
/// ```
#[derive(Clone, Describe)]
#[describe(value)]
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
    #[describe(with = stored)]
    pub(super) inner: Kept,
}

/// Steps each screen's [`Physics`], after the screen's own systems. `footlight::game!` adds this
/// module.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct PhysicsModule;
