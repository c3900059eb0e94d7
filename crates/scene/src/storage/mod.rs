//! Components by slot, in pages that clones of a scene share until one of them writes.
#![expect(unsafe_code, reason = "pages hold values that may be uninitialised")]

mod column;
mod columns;
mod page;
mod shared;

pub(crate) use column::Column;
pub(crate) use columns::Columns;
pub(crate) use page::Page;
pub(crate) use shared::Shared;

/// Slots in a page: the unit of sharing and of change tracking.
pub(crate) const PAGE: usize = 1024;
/// 64-bit words in a page's presence bitset.
pub(crate) const WORDS: usize = PAGE / 64;

/// The positions of the set bits of `word`, from the lowest.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// The bit for `slot` in its word.
#[inline]
pub(crate) fn bit(slot: usize) -> u64 {
    1 << (slot % 64)
}
