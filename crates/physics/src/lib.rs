//! Footlight's rigid bodies, colliders and character controller.

/// Steps each screen's bodies.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Physics2d;

impl footlight_core::Module for Physics2d {}

/// What most games use.
pub mod prelude {}
