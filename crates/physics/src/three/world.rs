//! One screen's 3D physics, and the module that steps it.

use super::*;
use footlight_core::{Context, Sealed};
use footlight_describe::Describe;

/// Gives a [`Context`] its [`Physics3`].
pub trait UsePhysics3: Sealed {
    /// This screen's 3D physics, whose answers are about the scene as it is now.
    fn physics3(&mut self) -> &mut Physics3;
}

impl UsePhysics3 for Context<'_> {
    fn physics3(&mut self) -> &mut Physics3 {
        Physics3::of(self.state, self.scene)
    }
}

/// A screen's 3D physics: its settings, and questions about its colliders. `cx.physics3()` gives it.
///
/// It is kept in `cx.state`. Taken from there, it answers as of the last step or [`refresh`](Self::refresh).
///
/// ```
/// # use footlight_core::*;
/// # use footlight_physics::*;
/// fn on_the_moon(cx: &mut Context) {
///     cx.physics3().gravity.y = -1.62;
/// }
/// ```
#[derive(Clone, Describe)]
#[describe(value)]
#[non_exhaustive]
pub struct Physics3 {
    /// Metres a second squared. The default is 9.81 downwards.
    pub gravity: Vec3,
    /// The rough size of the game's bodies, in metres, which its tolerances follow. The default of 1
    /// suits bodies from about 0.1 to 10.
    pub unit: f32,
    /// The parts into which a step is split, from 1 to 64. The default is 4.
    pub substeps: u32,
    /// Whether colliders and joints are outlined. So does the setting `physics.debug`.
    pub debug: bool,
    #[describe(with = stored)]
    pub(super) inner: Kept,
}

/// Steps each screen's [`Physics3`], after the screen's own systems and its animations.
/// `footlight::game!` adds this module.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Physics3Module;
