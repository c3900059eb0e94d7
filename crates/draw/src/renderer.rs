//! The one door between the engine and whatever turns a draw list into pixels.

use crate::{DrawList, Pixels};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use std::any::Any;
use std::fmt;

/// Shows draw lists, in a window or in memory.
pub trait Renderer: Any {
    /// What it is and what it runs on, for the log.
    fn describe(&self) -> String;

    /// Whether it has finished starting, or starting again. The engine asks each frame. It starts no
    /// screen before, and draws nothing while this is false.
    fn is_ready(&mut self) -> Result<bool, RenderError> {
        Ok(true)
    }

    /// Draws `list`, and presents it if there is a window. A list with no area is skipped.
    fn render(&mut self, list: &DrawList) -> Result<RenderStats, RenderError>;

    /// Draws `list` and returns the picture, without presenting it.
    fn capture(&mut self, list: &DrawList) -> Result<Pixels, RenderError>;

    /// Asks that presenting wait for the display, or not. Returns whether it now does; if not, the
    /// loop paces the frames itself.
    fn set_vsync(&mut self, _vsync: bool) -> bool {
        false
    }
}

/// A window or view of the operating system that a renderer can present to.
pub trait NativeWindow: HasWindowHandle + HasDisplayHandle + fmt::Debug + Send + Sync {}

impl<T: HasWindowHandle + HasDisplayHandle + fmt::Debug + Send + Sync> NativeWindow for T {}

/// What one frame cost a renderer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RenderStats {
    /// Draw calls on a GPU, or batches on the CPU.
    pub draw_calls: usize,
    /// The images that the renderer holds.
    pub images: usize,
    /// The meshes that the renderer holds a copy of.
    pub meshes: usize,
    /// It was not drawn, as happens while a window is covered or a GPU is lost.
    pub is_skipped: bool,
    /// It may come out otherwise if it is drawn again, since a shader has yet to be accepted.
    pub is_provisional: bool,
}

impl RenderStats {
    /// Those of a frame that was not drawn.
    pub const SKIPPED: Self =
        Self { draw_calls: 0, images: 0, meshes: 0, is_skipped: true, is_provisional: false };
}

/// Why a renderer could not start or draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RenderError(String);

impl RenderError {
    /// An error that says `cause`.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }
}

impl fmt::Display for RenderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for RenderError {}
