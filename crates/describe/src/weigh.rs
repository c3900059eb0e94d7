//! About how much memory a value owns beyond its own size.
//!
//! A described value owns the items of its lists, maps and strings. Any other is taken to own twice what it prints.
//! Either can tell of [blocks](block) that its copies share.

use crate::{Purpose, Writer, describe, purpose};
use rustc_hash::FxHashSet;
use std::any::Any;
use std::cell::RefCell;
use std::fmt::{Debug, Write};

thread_local! {
    /// The addresses that have been counted, and their bytes.
    static BLOCKS: RefCell<(FxHashSet<usize>, usize)> = RefCell::default();
}

/// Counts `bytes` at `address`, if a value is being weighed and nothing else has them. Returns whether it did.
pub fn block(address: usize, bytes: usize) -> bool {
    purpose() == Purpose::Weigh
        && BLOCKS.with_borrow_mut(|(seen, total)| {
            let is_new = seen.insert(address);
            *total += if is_new { bytes } else { 0 };
            is_new
        })
}

/// What `value` owns and does not share with `other`, which is of the same type.
pub fn owned(value: (&dyn Any, &dyn Debug), other: Option<(&dyn Any, &dyn Debug)>) -> usize {
    let walk = |(value, printed): (&dyn Any, &dyn Debug)| {
        let mut writer = Writer::hashing();
        match describe(value.type_id()).filter(|it| it.is_saved()) {
            Some(description) => (description.write(value, &mut writer), writer.weight).1,
            None => (write!(writer, "{printed:?}"), 2 * writer.bytes.len()).1,
        }
    };
    Purpose::Weigh.run(|| {
        let (own, shared) = (walk(value), BLOCKS.take().1);
        let Some(other) = other.filter(|_| shared > 0) else { return own + shared };
        walk(other);
        BLOCKS.with_borrow_mut(|(_, total)| *total = 0);
        walk(value) + BLOCKS.take().1
    })
}
