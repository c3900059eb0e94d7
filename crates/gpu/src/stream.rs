//! A GPU buffer that is filled afresh each frame.

use crate::device::Gpu;
use crate::staging::{Staged, Staging, roomy};
use bytemuck::Pod;

/// Items are gathered in the cache, then copied to mapped memory in one go, which is how
/// write-combined memory is fastest.
const BURST: usize = 256;
/// Fewer bytes than this go through the queue, which has less to keep track of.
const LARGE: u64 = 64 << 10;

pub(crate) struct Stream<T> {
    /// What this frame reads: `own`, or one of `staging`.
    pub buffer: wgpu::Buffer,
    own: wgpu::Buffer,
    staging: Staging,
    burst: Box<[T; BURST]>,
}

impl<T: Pod> Stream<T> {
    pub fn new(gpu: &Gpu, usage: wgpu::BufferUsages) -> Self {
        let buffer = create(gpu, 4096, usage | wgpu::BufferUsages::COPY_DST);
        Self {
            own: buffer.clone(),
            buffer,
            staging: Staging::default(),
            burst: bytemuck::zeroed_box(),
        }
    }

    /// Starts this frame's contents: at most `count` items. [`buffer`](Self::buffer) may change.
    pub fn write(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        count: usize,
    ) -> Writer<'_, T> {
        let bytes = (count * size_of::<T>()) as u64;
        Writer { memory: self.memory(gpu, encoder, bytes), burst: &mut self.burst, len: 0 }
    }

    /// This gives nothing if the device is lost, where a `StagingBelt` would panic.
    fn memory(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        bytes: u64,
    ) -> Option<Memory> {
        use wgpu::BufferUsages as Use;
        let direct = gpu.shares_memory() && self.own.usage().contains(Use::VERTEX);
        let usage = if direct { Use::VERTEX } else { Use::COPY_SRC };
        let staged =
            (bytes >= LARGE).then(|| self.staging.stage(gpu, encoder, usage, bytes)).flatten();
        if let Some(staged) = staged.as_ref().filter(|_| direct) {
            self.buffer = staged.buffer().clone();
        } else {
            if bytes > self.own.size() {
                self.own = create(gpu, roomy(gpu, bytes), self.own.usage());
            }
            self.buffer = self.own.clone();
            if let Some(staged) = &staged {
                encoder.copy_buffer_to_buffer(staged.buffer(), 0, &self.own, 0, bytes);
            }
        }
        staged.map(Memory::Staged).or_else(|| {
            let size = wgpu::BufferSize::new(bytes)?;
            gpu.queue.write_buffer_with(&self.own, 0, size).map(Memory::Queued)
        })
    }
}

enum Memory {
    Staged(Staged),
    Queued(wgpu::QueueWriteBufferView),
}

/// Appends to a [`Stream`] until it is dropped.
pub(crate) struct Writer<'a, T: Pod> {
    memory: Option<Memory>,
    burst: &'a mut [T; BURST],
    len: usize,
}

impl<T: Pod> Writer<'_, T> {
    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.push_some(|places| {
            places[0] = item;
            1
        });
    }

    /// Has `fill` put items at the start of some free places, at least one, and say how many.
    #[inline(always)]
    pub fn push_some(&mut self, fill: impl FnOnce(&mut [T]) -> usize) {
        let count = fill(&mut self.burst[self.len % BURST..]);
        self.len += count;
        if count > 0 && self.len.is_multiple_of(BURST) {
            self.flush(BURST);
        }
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.len as u32
    }

    /// Copies out the last `count` items.
    #[inline(never)]
    fn flush(&mut self, count: usize) {
        let bytes: &[u8] = bytemuck::cast_slice(&self.burst[..count]);
        let place = (self.len - count) * size_of::<T>()..self.len * size_of::<T>();
        match &mut self.memory {
            Some(Memory::Staged(staged)) => staged.view.slice(place).copy_from_slice(bytes),
            Some(Memory::Queued(view)) => view.slice(place).copy_from_slice(bytes),
            None => {}
        }
    }
}

impl<T: Pod> Drop for Writer<'_, T> {
    fn drop(&mut self) {
        self.flush(self.len % BURST);
    }
}

fn create(gpu: &Gpu, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let descriptor = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
    gpu.device.create_buffer(&descriptor)
}
