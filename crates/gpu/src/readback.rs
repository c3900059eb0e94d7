//! Copies a texture back from the GPU.

use crate::device::Gpu;
use footlight_draw::{Pixels, RenderError};
use glam::UVec2;

/// Waits for all that was submitted, then returns what `texture` holds.
pub(crate) fn read(gpu: &Gpu, texture: &wgpu::Texture) -> Result<Pixels, RenderError> {
    let size = UVec2::new(texture.width(), texture.height());
    let stride = (size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("readback"),
        size: u64::from(stride) * u64::from(size.y),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    gpu.queue.submit([encoder.finish()]);

    // A failure to map shows up in `get_mapped_range`.
    buffer.map_async(wgpu::MapMode::Read, .., |_| {});
    gpu.poll(wgpu::PollType::wait_indefinitely())?;
    let bytes = buffer.get_mapped_range(..).map_err(RenderError::new)?;
    let rows = bytes.chunks(stride as usize).map(|row| &row.as_chunks().0[..size.x as usize]);
    Pixels::from_premultiplied(size, rows.flatten().copied().collect())
        .ok_or_else(|| RenderError::new("the GPU returned a picture of the wrong size"))
}
