//! Shares the bands of a pass among threads.

use crate::block::TILE_HEIGHT;
use crate::tile::{Job, Tile};
use fearless_simd::{Level, dispatch};
use rayon_core::{Scope, ThreadPool, ThreadPoolBuilder};
use std::sync::{Mutex, PoisonError};

/// A target gets a thread for this many pixels: fewer take less time to draw than one does to wake.
const PIXELS_PER_THREAD: usize = 16_384;

/// The calling thread, and those that help it.
pub struct Workers {
    pub level: Level,
    threads: Threads,
    /// One for each thread that has drawn.
    tiles: Vec<Tile>,
}

enum Threads {
    /// As many as rayon's global pool has, which is one where there are no threads.
    Shared,
    /// The caller and this pool.
    Own(ThreadPool),
    One,
}

impl Workers {
    pub fn new() -> Self {
        Self { level: Level::new(), threads: Threads::Shared, tiles: Vec::new() }
    }

    pub fn threads(&self) -> usize {
        match &self.threads {
            Threads::Shared => rayon_core::current_num_threads(),
            Threads::Own(pool) => pool.current_num_threads() + 1,
            Threads::One => 1,
        }
    }

    pub fn set_threads(&mut self, count: usize) {
        self.threads = match count {
            0 => Threads::Shared,
            1 => Threads::One,
            _ => (ThreadPoolBuilder::new().num_threads(count - 1))
                .thread_name(|index| format!("renderer {index}"))
                .build()
                .inspect_err(|error| log::warn!("drawing on one thread, as no more start: {error}"))
                .map_or(Threads::One, Threads::Own),
        };
    }

    /// How many threads to use for work that is enough for `count`.
    pub fn useful(&self, count: usize) -> usize {
        if count > 1 { count.min(self.threads()) } else { 1 }
    }

    /// Draws `job` into `pixels`.
    pub fn draw(&mut self, job: &Job, pixels: &mut [u32]) {
        let useful = pixels.len() / PIXELS_PER_THREAD;
        let bands = pixels.chunks_mut(job.width * TILE_HEIGHT).enumerate();
        let (level, threads) = (self.level, self.useful(useful.min(bands.len())));
        let mut tiles = std::mem::take(&mut self.tiles);
        tiles.resize_with(tiles.len().max(threads), Tile::default);
        self.share(&mut tiles[..threads], bands, |tile, (band, rows)| {
            dispatch!(level, simd => tile.draw_band(simd, job, band, rows));
        });
        self.tiles = tiles;
    }

    /// Does `work` on all of `tasks`, with a thread for each of `memories`.
    pub fn share<M: Send, T>(
        &self,
        memories: &mut [M],
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut M, T) + Sync,
    ) {
        let tasks = Mutex::new(tasks);
        let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = |memory: &mut M| {
            while let Some(task) = next() {
                work(memory, task);
            }
        };
        match (&self.threads, memories) {
            (_, [only]) => work(only),
            (Threads::Own(pool), all) => pool.in_place_scope(|scope| spread(scope, all, &work)),
            (_, all) => rayon_core::in_place_scope(|scope| spread(scope, all, &work)),
        }
    }
}

/// Works with the first of `memories` on this thread, which is already awake, and the rest in `scope`.
fn spread<'a, M: Send>(
    scope: &Scope<'a>,
    memories: &'a mut [M],
    work: &'a (impl Fn(&mut M) + Sync),
) {
    let Some((own, others)) = memories.split_first_mut() else { return };
    for memory in others {
        scope.spawn(move |_| work(memory));
    }
    work(own);
}
