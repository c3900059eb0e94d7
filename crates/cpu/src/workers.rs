//! Shares the bands of a pass among threads.

use crate::block::TILE_HEIGHT;
use crate::tile::{Job, Tile};
use fearless_simd::{Level, dispatch};
use rayon::{Scope, ThreadPool, ThreadPoolBuilder};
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
            Threads::Shared => rayon::current_num_threads(),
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

    /// Draws `job` into `pixels`.
    pub fn draw(&mut self, job: &Job, pixels: &mut [u32]) {
        let useful = pixels.len() / PIXELS_PER_THREAD;
        let bands = pixels.chunks_mut(job.width * TILE_HEIGHT).enumerate();
        let threads = match useful.min(bands.len()) {
            0 | 1 => 1,
            useful => useful.min(self.threads()),
        };
        self.tiles.resize_with(self.tiles.len().max(threads), Tile::default);
        let (level, bands) = (self.level, Mutex::new(bands));
        let next = || bands.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = |tile: &mut Tile| {
            while let Some((band, rows)) = next() {
                dispatch!(level, simd => tile.draw_band(simd, job, band, rows));
            }
        };
        let tiles = &mut self.tiles[..threads];
        match &self.threads {
            _ if threads == 1 => work(&mut tiles[0]),
            Threads::Own(pool) => pool.in_place_scope(|scope| share(scope, tiles, &work)),
            _ => rayon::in_place_scope(|scope| share(scope, tiles, &work)),
        }
    }
}

/// Works with the first of `tiles` on this thread, which is already awake, and the rest in `scope`.
fn share<'a>(scope: &Scope<'a>, tiles: &'a mut [Tile], work: &'a (impl Fn(&mut Tile) + Sync)) {
    let Some((own, others)) = tiles.split_first_mut() else { return };
    for tile in others {
        scope.spawn(move |_| work(tile));
    }
    work(own);
}
