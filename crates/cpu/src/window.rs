//! The pixels of a window, through softbuffer.

use footlight_draw::{NativeWindow, RenderError};
use glam::UVec2;
use softbuffer::{Context, SoftBufferError, Surface};
use std::num::NonZeroU32;
use std::sync::Arc;

type Handle = Arc<dyn NativeWindow>;

pub struct Window {
    surface: Surface<Handle, Handle>,
    size: UVec2,
}

impl Window {
    /// The bits of a pixel that a window takes. The others must be zero.
    pub const CHANNELS: u32 = 0x00ff_ffff;

    pub fn new(window: Handle) -> Result<Self, RenderError> {
        let context = Context::new(window.clone()).map_err(failed)?;
        Ok(Self { surface: Surface::new(&context, window).map_err(failed)?, size: UVec2::ZERO })
    }

    /// Has `draw` fill all the pixels of a frame of `size`, and shows it, unless it has no area.
    pub fn present(
        &mut self,
        size: UVec2,
        draw: impl FnOnce(&mut [u32]),
    ) -> Result<(), RenderError> {
        let (Some(width), Some(height)) = (NonZeroU32::new(size.x), NonZeroU32::new(size.y)) else {
            return Ok(());
        };
        if size != self.size {
            self.surface.resize(width, height).map_err(failed)?;
            self.size = size;
        }
        let mut buffer = self.surface.buffer_mut().map_err(failed)?;
        // Where the system sizes the buffer, it can be a frame ahead of the list.
        if buffer.len() != size.element_product() as usize {
            return Ok(());
        }
        draw(&mut buffer);
        buffer.present().map_err(failed)
    }
}

fn failed(error: SoftBufferError) -> RenderError {
    RenderError::new(format_args!("cannot draw to the window: {error}"))
}
