//! Shares work among threads, when there is enough of it to be worth waking them.
//!
//! The clock decides only who does each piece, so it has no bearing on any result.

mod hand_over;
mod wide;

pub use hand_over::hand_over;
pub use wide::wide;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Less work than this is done before another thread could be of use.
const WORTH_SHARING: Duration = Duration::from_micros(60);
/// How long the caller waits for the others before it sleeps, which takes about as long to wake from.
const PATIENCE: Duration = Duration::from_micros(100);

/// How many threads work can be shared among. It is 1 in a browser.
pub fn count() -> usize {
    if cfg!(target_family = "wasm") { 1 } else { rayon_core::current_num_threads() }
}

/// Calls `work` once with each of `pieces` and its index, in any order and on any threads.
#[inline]
pub fn share<T: Send>(pieces: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
    let run = |first: usize, pieces: &mut [T]| {
        (first..).zip(pieces).for_each(|(index, piece)| work(index, piece));
    };
    share_runs(pieces, &run);
}

/// As [`share`], for a few pieces that are known to be worth a thread each.
pub fn spread<T: Send>(pieces: &mut [T], work: impl Fn(&mut T) + Sync) {
    spread_runs(0, pieces, &|_, pieces| pieces.iter_mut().for_each(&work));
}

fn share_runs<T: Send>(mut pieces: &mut [T], run: &(dyn Fn(usize, &mut [T]) + Sync)) {
    if pieces.len() < 2 || cfg!(target_family = "wasm") {
        return run(0, pieces);
    }
    let (longest, mut first, mut since) = (pieces.len().div_ceil(16), 0, Instant::now());
    loop {
        let count = (first + 1).min(longest).min(pieces.len());
        let next;
        (next, pieces) = pieces.split_at_mut(count);
        run(first, next);
        first += count;
        if pieces.len() < 2 {
            return run(first, pieces);
        }
        let now = Instant::now();
        let taken = now - std::mem::replace(&mut since, now);
        if taken * pieces.len() as u32 > WORTH_SHARING * count as u32 {
            return spread_runs(first, pieces, run);
        }
    }
}

fn spread_runs<T: Send>(first: usize, pieces: &mut [T], run: &(dyn Fn(usize, &mut [T]) + Sync)) {
    let threads = count().min(pieces.len()).max(1);
    let rest = Mutex::new((first, pieces));
    // The caller starts at the front and the others at the back, so each finds its data in its own cache.
    let take = |from_front: bool| {
        let (first, rest) = &mut *rest.lock().unwrap_or_else(PoisonError::into_inner);
        let count = rest.len().div_ceil(3 * threads);
        match from_front {
            _ if count == 0 => None,
            true => Some((std::mem::replace(first, *first + count), rest.split_off_mut(..count)?)),
            false => Some((*first + rest.len() - count, rest.split_off_mut(rest.len() - count..)?)),
        }
    };
    on_threads(threads, &|is_caller| {
        while let Some((first, pieces)) = take(is_caller) {
            run(first, pieces);
        }
    });
}

/// Calls `work` with true on this thread, and with false on the others.
fn on_threads(threads: usize, work: &(dyn Fn(bool) + Sync)) {
    if threads == 1 {
        return work(true);
    }
    let busy = AtomicUsize::new(threads - 1);
    rayon_core::in_place_scope(|scope| {
        for _ in 1..threads {
            scope.spawn(|_| {
                work(false);
                busy.fetch_sub(1, Ordering::Relaxed);
            });
        }
        work(true);
        let since = Instant::now();
        while busy.load(Ordering::Relaxed) > 0 && since.elapsed() < PATIENCE {
            std::hint::spin_loop();
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_piece_is_done_once_with_its_own_index_and_slow_ones_on_several_threads() {
        let pool = rayon_core::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
        for count in [0, 1, 2, 3, 17, 200] {
            let mut pieces = vec![Vec::new(); count];
            pool.install(|| {
                share(&mut pieces, |index, piece| {
                    std::thread::sleep(Duration::from_millis(2));
                    piece.push((index, std::thread::current().id()));
                });
            });
            assert!(pieces.concat().iter().map(|done| done.0).eq(0..count));
            assert!(count < 200 || pieces.iter().any(|piece| piece[0].1 != pieces[0][0].1));
        }
    }
}
