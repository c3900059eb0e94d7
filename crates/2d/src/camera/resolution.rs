//! The virtual resolution that a game is designed for.

use footlight_describe::Describe;
use glam::Vec2;

/// The size that a game is designed for, and how that fits a window of another.
///
/// As a resource of the game it holds for every screen. With none, one unit is one logical pixel.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[describe(value, setting)]
#[non_exhaustive]
pub struct Resolution {
    /// Width and height, in world units.
    pub size: Vec2,
    /// How it is scaled.
    pub fit: Fit,
}

impl Resolution {
    /// `width` by `height` world units, fitted as `fit` says.
    pub const fn new(width: u32, height: u32, fit: Fit) -> Self {
        Self { size: Vec2::new(width as f32, height as f32), fit }
    }
}

/// How a [`Resolution`] is scaled to the window. None of them stretches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Describe)]
#[non_exhaustive]
pub enum Fit {
    /// As large as fits, with black bars on two sides.
    Letterbox,
    /// As large as fits, showing more of the world where the bars would be.
    Expand,
    /// By the largest whole number that fits, with bars around, as pixel art wants. In a window
    /// smaller than the resolution it shrinks as `Letterbox` does.
    Whole,
}
