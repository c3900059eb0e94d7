//! The debug view: the edges of what rapier holds.

use footlight_core::Context;

pub(super) fn show(_: &mut Context<'_>) {}
