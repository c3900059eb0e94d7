//! Upload buffers that are used again, which spares a large frame allocating and clearing one.

use crate::device::Gpu;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// More frames than this are never under way, unless the device is lost.
const MOST: usize = 4;

#[derive(Default)]
pub(crate) struct Staging {
    /// Each with whether the GPU is done with it, and has mapped it again.
    buffers: Vec<(wgpu::Buffer, Arc<AtomicBool>)>,
}

/// Memory to write to. It must be dropped before the frame is submitted.
pub(crate) struct Staged {
    /// Before `mapping`, so that it is dropped first.
    pub view: wgpu::BufferViewMut,
    mapping: Unmap,
}

impl Staged {
    pub fn buffer(&self) -> &wgpu::Buffer {
        &self.mapping.0
    }
}

struct Unmap(wgpu::Buffer);

impl Drop for Unmap {
    fn drop(&mut self) {
        self.0.unmap();
    }
}

impl Staging {
    /// The first `bytes` of a buffer of `usage`, if any is free. It is free again once the GPU has done
    /// what `encoder` says.
    pub fn stage(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        usage: wgpu::BufferUsages,
        bytes: u64,
    ) -> Option<Staged> {
        self.buffers.retain(|(buffer, _)| buffer.size() >= bytes);
        let free = self.buffers.iter().position(|(_, free)| free.swap(false, Ordering::Acquire));
        let index = free.or((self.buffers.len() < MOST).then_some(self.buffers.len()))?;
        if free.is_none() {
            let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("staging"),
                size: roomy(gpu, bytes),
                usage: wgpu::BufferUsages::MAP_WRITE | usage,
                mapped_at_creation: true,
            });
            self.buffers.push((buffer, Arc::default()));
        }
        let (buffer, free) = &self.buffers[index];
        let view = buffer.get_mapped_range_mut(..bytes).ok()?;
        let free = Arc::clone(free);
        let done = move |mapped: Result<(), _>| free.store(mapped.is_ok(), Ordering::Release);
        encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Write, .., done);
        Some(Staged { view, mapping: Unmap(buffer.clone()) })
    }
}

/// A size for a buffer of `bytes` that leaves it some room to grow.
pub(crate) fn roomy(gpu: &Gpu, bytes: u64) -> u64 {
    let size = (bytes + bytes / 8).next_multiple_of(4096);
    size.min(gpu.device.limits().max_buffer_size).max(bytes)
}
