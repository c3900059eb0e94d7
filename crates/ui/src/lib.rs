//! Footlight's widgets, layout, themes and ready-made screens.

/// Gives every screen the systems behind its widgets.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct UiModule;

impl footlight_core::Module for UiModule {}

/// What most games use.
pub mod prelude {}
