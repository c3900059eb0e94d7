//! What an engine runs in: a window, a host's view, or nothing at all.

use crate::{AccessibleTree, Event, Result, WindowSettings};
use footlight_describe::Describe;
use footlight_draw::{Image, NativeWindow, Rect};
use glam::UVec2;
use std::any::Any;
use std::sync::Arc;

/// The engine's surroundings: a source of events, and something of a certain size to draw for.
#[expect(unused_variables, reason = "default methods name their arguments for the docs")]
pub trait Frame: Any {
    /// Adds the events since the last call to `events`, without waiting for any.
    fn poll(&mut self, events: &mut Vec<Event>) -> Result;

    /// Its size and scale now.
    fn metrics(&self) -> Metrics;

    /// Whether anyone can see it.
    fn visibility(&self) -> Visibility {
        Visibility::Shown
    }

    /// Whether it still shows what was presented before the last [`poll`](Self::poll). If so, a frame
    /// that is the same as the last is not rendered.
    fn keeps_picture(&self) -> bool {
        false
    }

    /// What a renderer should present to, if anything.
    fn native_window(&self) -> Option<Arc<dyn NativeWindow>> {
        None
    }

    /// The display's frames a second, if it is known.
    fn refresh_rate(&self) -> Option<f32> {
        None
    }

    /// Called before a renderer that waits for the display is given a frame.
    fn will_present(&mut self) {}

    /// Called after that, unless the renderer skipped the frame.
    fn has_presented(&mut self) {}

    /// Whether a screen reader is listening.
    fn is_read(&self) -> bool {
        false
    }

    /// Called on each frame while one is.
    fn read_out(&mut self, tree: AccessibleTree) {}

    /// Called when the window's settings change during a run.
    fn configure(&mut self, settings: &WindowSettings) {}

    /// Called on the first frame, and whenever the game changes how the window looks.
    fn set_appearance(&mut self, appearance: &Appearance) {}

    /// Called when the game has `text` for the clipboard.
    fn copy(&mut self, text: &str) {}

    /// Called when a script or a replay says that the window has other `metrics`.
    fn follow(&mut self, metrics: Metrics) {}
}

/// The size of what is drawn into.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub struct Metrics {
    /// Width and height, in real pixels.
    pub size: UVec2,
    /// Real pixels for each logical one: 2 on a typical HiDPI display.
    pub scale: f32,
}

impl Metrics {
    /// `size` real pixels, at `scale` of them to a logical one.
    pub const fn new(size: UVec2, scale: f32) -> Self {
        Self { size, scale }
    }
}

/// Whether a [`Frame`] is worth drawing for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Visibility {
    /// Each frame is drawn and rendered.
    Shown,
    /// Views and `draw` hooks run, so their faults show, but nothing is rendered unless a picture
    /// is asked for.
    Unwatched,
    /// The system has yet to show the last frame. Nothing is drawn, and ticks go on.
    Waiting,
    /// Minimised or covered. Nothing is drawn, and the loop slows down. Ticks go on.
    Hidden,
}

/// How a game wants its window to look, with the images loaded.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Appearance {
    /// The title.
    pub title: String,
    /// The icon.
    pub icon: Option<Image>,
    /// Whether there is no cursor.
    pub cursor_hidden: bool,
    /// The cursor and its hotspot, in place of the arrow.
    pub cursor_image: Option<(Image, UVec2)>,
    /// Whether the pointer is held.
    pub grab_cursor: bool,
    /// The caret, while text is being entered.
    pub text_input: Option<Rect>,
    /// Whether that text is a secret.
    pub is_secret: bool,
}

/// A frame with no window and no input of its own.
#[derive(Clone, Debug)]
pub struct Headless {
    metrics: Metrics,
    visibility: Visibility,
    resized: bool,
}

impl Headless {
    /// A frame of `size` pixels that is [unwatched](Visibility::Unwatched).
    pub fn new(size: UVec2) -> Self {
        Self { metrics: Metrics::new(size, 1.0), visibility: Visibility::Unwatched, resized: false }
    }

    /// This frame, with another `visibility`.
    #[must_use]
    pub fn with_visibility(self, visibility: Visibility) -> Self {
        Self { visibility, ..self }
    }
}

impl Frame for Headless {
    fn poll(&mut self, events: &mut Vec<Event>) -> Result {
        events
            .extend(std::mem::take(&mut self.resized).then_some(Event::Resized(self.metrics.size)));
        Ok(())
    }

    fn metrics(&self) -> Metrics {
        self.metrics
    }

    fn visibility(&self) -> Visibility {
        self.visibility
    }

    fn configure(&mut self, settings: &WindowSettings) {
        self.resized |= std::mem::replace(&mut self.metrics.size, settings.size) != settings.size;
    }

    fn follow(&mut self, metrics: Metrics) {
        (self.metrics, self.resized) = (metrics, false);
    }
}
