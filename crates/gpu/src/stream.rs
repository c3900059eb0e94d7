//! A GPU buffer that is filled afresh each frame.

use crate::device::Gpu;
use crate::staging::{Staged, Staging, roomy};
use bytemuck::Pod;

/// Items that come one by one are gathered in the cache, then copied to mapped memory in one go, which is how
/// write-combined memory is fastest.
const BURST: usize = 256;
/// Fewer bytes than this go through the queue, which has less to keep track of.
const LARGE: u64 = 64 << 10;

pub(crate) struct Stream<T> {
    /// What this frame reads: `own`, or one of `staging`.
    pub buffer: wgpu::Buffer,
    own: wgpu::Buffer,
    staging: Staging,
    burst: Vec<T>,
}

impl<T: Pod> Stream<T> {
    pub fn new(gpu: &Gpu, usage: wgpu::BufferUsages) -> Self {
        let buffer = create(gpu, 4096, usage | wgpu::BufferUsages::COPY_DST);
        Self {
            own: buffer.clone(),
            buffer,
            staging: Staging::default(),
            burst: Vec::with_capacity(BURST),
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
        Writer { memory: self.memory(gpu, encoder, bytes), burst: &mut self.burst, flushed: 0 }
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

impl Memory {
    /// All of it after the first `start` bytes.
    fn after(&mut self, start: usize) -> wgpu::WriteOnly<'_, [u8]> {
        match self {
            Self::Staged(staged) => staged.view.slice(start..),
            Self::Queued(view) => view.slice(start..),
        }
    }
}

/// Appends to a [`Stream`] until it is dropped.
pub(crate) struct Writer<'a, T: Pod> {
    memory: Option<Memory>,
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

    /// The memory that is left, to be written in any order. Nothing may be pushed after it.
    pub fn rest(&mut self) -> Option<wgpu::WriteOnly<'_, [u8]>> {
        self.flush();
        self.memory.as_mut().map(|memory| memory.after(self.flushed * size_of::<T>()))
    }

    #[inline]
    pub fn len(&self) -> u32 {
        (self.flushed + self.burst.len()) as u32
    }

    fn flush(&mut self) {
        if let Some(memory) = self.memory.as_mut().filter(|_| !self.burst.is_empty()) {
            let bytes: &[u8] = bytemuck::cast_slice(self.burst);
            let free = memory.after(self.flushed * size_of::<T>());
            free.into_slice(..bytes.len()).copy_from_slice(bytes);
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
