//! Components by slot, in pages that clones of a scene share until one of them writes.
#![expect(unsafe_code, reason = "pages hold values that may be uninitialised")]

mod any_column;
mod column;
mod columns;
mod indices;
mod page;
mod shared;

pub(crate) use any_column::AnyColumn;
pub(crate) use column::Column;
pub(crate) use columns::{Columns, mask_of};
pub(crate) use page::{Among, Page, RawPage};
pub(crate) use shared::Shared;

/// Slots in a page: the unit of sharing and of change tracking.
pub(crate) const PAGE: usize = 1024;
/// 64-bit words in a page's presence bitset.
pub(crate) const WORDS: usize = PAGE / 64;

/// Runs `drop_rest`, which takes values out of something and drops them, until it returns. A value whose
/// `Drop` panics neither leaks the others nor, with a second like it, aborts the process: the first panic
/// goes on at the end, unless another is under way.
pub(crate) fn drop_each(drop_rest: &mut dyn FnMut()) {
    let mut first = None;
    while let Err(panic) = std::panic::catch_unwind(std::panic::AssertUnwindSafe(&mut *drop_rest)) {
        first.get_or_insert(panic);
    }
    if let Some(panic) = first.filter(|_| !std::thread::panicking()) {
        std::panic::resume_unwind(panic);
    }
}

/// The positions of the set bits of `word`, from the lowest.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// The positions of the words of a bitset that are not zero, with no branch for each of the others.
#[inline]
pub(crate) fn words_in_use(words: &[u64; WORDS]) -> impl Iterator<Item = usize> + use<> {
    let used = (0..WORDS).fold(0, |used, word| used | u64::from(words[word] != 0) << word);
    ones(used).map(|word| word % WORDS)
}

/// Hints that what is at `place` will soon be read.
#[inline(always)]
pub(crate) fn prefetch<T>(place: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch has no effect but on speed.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch(place.cast(), _MM_HINT_T0);
    }
    let _ = place;
}

/// The bit for `slot` in its word.
#[inline]
pub(crate) fn bit(slot: usize) -> u64 {
    1 << (slot % 64)
}
