//! A GPU buffer that is filled afresh each frame.

use crate::device::Gpu;
use bytemuck::Pod;

/// Items are gathered in the cache, then copied to mapped memory in one go, which is how
/// write-combined memory is fastest.
const BURST: usize = 256;

pub(crate) struct Stream<T> {
    pub buffer: wgpu::Buffer,
    burst: Vec<T>,
}

impl<T: Pod> Stream<T> {
    pub fn new(gpu: &Gpu, usage: wgpu::BufferUsages) -> Self {
        let buffer = create(gpu, 4096, usage | wgpu::BufferUsages::COPY_DST);
        Self { buffer, burst: Vec::with_capacity(BURST) }
    }

    /// Starts this frame's contents: at most `count` items. [`buffer`](Self::buffer) may change.
    pub fn write(&mut self, gpu: &Gpu, count: usize) -> Writer<'_, T> {
        let bytes = (count * size_of::<T>()) as u64;
        if bytes > self.buffer.size() {
            let roomy = (bytes + bytes / 4).next_multiple_of(4096);
            let size = roomy.min(gpu.device.limits().max_buffer_size).max(bytes);
            self.buffer = create(gpu, size, self.buffer.usage());
        }
        // This gives nothing if the device is lost, where a `StagingBelt` would panic.
        let view = wgpu::BufferSize::new(bytes)
            .and_then(|size| gpu.queue.write_buffer_with(&self.buffer, 0, size));
        Writer { view, burst: &mut self.burst, flushed: 0 }
    }
}

/// Appends to a [`Stream`] until it is dropped.
pub(crate) struct Writer<'a, T: Pod> {
    view: Option<wgpu::QueueWriteBufferView>,
    burst: &'a mut Vec<T>,
    flushed: usize,
}

impl<T: Pod> Writer<'_, T> {
    #[inline]
    pub fn push(&mut self, item: T) {
        self.burst.push(item);
        if self.burst.len() == BURST {
            self.flush();
        }
    }

    #[inline]
    pub fn len(&self) -> u32 {
        (self.flushed + self.burst.len()) as u32
    }

    fn flush(&mut self) {
        if let Some(view) = &mut self.view {
            let bytes: &[u8] = bytemuck::cast_slice(self.burst);
            let start = self.flushed * size_of::<T>();
            view.slice(start..start + bytes.len()).copy_from_slice(bytes);
        }
        self.flushed += self.burst.len();
        self.burst.clear();
    }
}

impl<T: Pod> Drop for Writer<'_, T> {
    fn drop(&mut self) {
        self.flush();
    }
}

fn create(gpu: &Gpu, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let descriptor = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
    gpu.device.create_buffer(&descriptor)
}
