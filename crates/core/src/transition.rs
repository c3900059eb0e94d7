//! How one picture gives way to the next when the screens change.

use footlight_draw::{Color, DrawList, Quad, Style};
use glam::Vec2;

/// Draws the frames between two states of the stack. Start one with
/// [`Screens::transition`](crate::Screens::transition).
///
/// ```
/// # use footlight_core::*;
/// # use footlight_draw::*;
/// /// The new picture comes down like a blind.
/// struct Wipe;
///
/// impl Transition for Wipe {
///     fn seconds(&self) -> f32 {
///         0.4
///     }
///
///     fn draw(&self, list: &mut DrawList, old: Quad, new: Quad, progress: f32) {
///         let size = list.size();
///         let shown = Region::new(0, 0, size.x, (size.y as f32 * progress) as u32);
///         list.add_quads(Style::default(), [old]);
///         list.add_quads(Style::default().clip(shown), [new]);
///     }
/// }
/// ```
pub trait Transition: 'static {
    /// How long it takes, in game time.
    fn seconds(&self) -> f32;

    /// Draws a frame that is `progress` of the way through, from 0 to 1. `old` and `new` would each fill
    /// the window with their picture.
    fn draw(&self, list: &mut DrawList, old: Quad, new: Quad, progress: f32);
}

fn smooth(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}

/// The old picture fades to a colour, and the new one from it.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Fade {
    seconds: f32,
    color: Color,
}

impl Fade {
    /// Through black, in `seconds` altogether.
    pub const fn new(seconds: f32) -> Self {
        Self { seconds, color: Color::BLACK }
    }

    /// This fade, through `color`.
    pub const fn through(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

impl Transition for Fade {
    fn seconds(&self) -> f32 {
        self.seconds
    }

    fn draw(&self, list: &mut DrawList, old: Quad, new: Quad, progress: f32) {
        list.add_quads(Style::default(), [if progress < 0.5 { old } else { new }]);
        list.fill(new.bounds(), self.color.with_alpha(smooth(1.0 - (progress * 2.0 - 1.0).abs())));
    }
}

/// The new picture shows through the old one, more and more.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct CrossFade {
    seconds: f32,
}

impl CrossFade {
    /// In `seconds`.
    pub const fn new(seconds: f32) -> Self {
        Self { seconds }
    }
}

impl Transition for CrossFade {
    fn seconds(&self) -> f32 {
        self.seconds
    }

    fn draw(&self, list: &mut DrawList, old: Quad, new: Quad, progress: f32) {
        list.add_quads(
            Style::default(),
            [old, Quad { tint: Color::WHITE.with_alpha(progress), ..new }],
        );
    }
}

/// The new picture pushes the old one out of the window.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Slide {
    seconds: f32,
    way: Vec2,
}

impl Slide {
    /// Both move left, in `seconds`.
    pub const fn left(seconds: f32) -> Self {
        Self { seconds, way: Vec2::NEG_X }
    }

    /// Both move right, in `seconds`.
    pub const fn right(seconds: f32) -> Self {
        Self { seconds, way: Vec2::X }
    }

    /// Both move up, in `seconds`.
    pub const fn up(seconds: f32) -> Self {
        Self { seconds, way: Vec2::NEG_Y }
    }

    /// Both move down, in `seconds`.
    pub const fn down(seconds: f32) -> Self {
        Self { seconds, way: Vec2::Y }
    }
}

impl Transition for Slide {
    fn seconds(&self) -> f32 {
        self.seconds
    }

    fn draw(&self, list: &mut DrawList, old: Quad, new: Quad, progress: f32) {
        let journey = self.way * list.size().as_vec2();
        let origin = (journey * smooth(progress)).round();
        list.add_quads(
            Style::default(),
            [Quad { origin, ..old }, Quad { origin: origin - journey, ..new }],
        );
    }
}
