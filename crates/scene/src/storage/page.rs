//! One page of one component type.

use super::{PAGE, Shared, WORDS, bit, ones, prefetch};
use std::mem::MaybeUninit;
use std::sync::Arc;

/// A value is initialised exactly when its bit of `present` is set.
#[repr(C)]
pub struct Page<T> {
    present: [u64; WORDS],
    values: [MaybeUninit<T>; PAGE],
}

impl<T> Page<T> {
    /// Built in place, since a page of large components would overflow the stack.
    #[cold]
    pub(crate) fn empty() -> Shared<Self> {
        let mut page = Arc::<Self>::new_uninit();
        let place = Arc::get_mut(&mut page).expect("a new `Arc` is unique").as_mut_ptr();
        // SAFETY: `place` is valid for writes, and `present` is all that must be initialised.
        Shared::from_arc(unsafe {
            (&raw mut (*place).present).write([0; WORDS]);
            page.assume_init()
        })
    }

    /// Writes to all of its memory, which makes the system supply that now, and in order.
    pub(crate) fn touch(&mut self) {
        for index in 0..PAGE {
            if !self.has(index) {
                self.values[index] = MaybeUninit::zeroed();
            }
        }
    }

    #[inline]
    pub(crate) fn word(&self, word: usize) -> u64 {
        self.present[word]
    }

    #[inline]
    pub(crate) fn has(&self, index: usize) -> bool {
        self.present[index / 64] & bit(index) != 0
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Option<&T> {
        // SAFETY: the bit is set.
        self.has(index).then(|| unsafe { self.values[index].assume_init_ref() })
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        // SAFETY: the bit is set.
        self.has(index).then(|| unsafe { self.values[index].assume_init_mut() })
    }

    /// The values of `word` whose bits are in `mask`.
    #[inline(always)]
    pub(crate) fn among(&self, word: usize, mask: u64) -> Among<'_, T> {
        Among { values: &self.values.as_chunks().0[word], mask: self.present[word] & mask }
    }

    /// Hints that the value at `index` will soon be read.
    #[inline(always)]
    pub(crate) fn prefetch(&self, index: usize) {
        prefetch(&self.present[index / 64]);
        prefetch(&self.values[index]);
        prefetch(self.values[index..].as_ptr().wrapping_add(1).wrapping_byte_sub(1));
    }

    /// The 64 values of `word`, if all are present.
    #[inline]
    pub(crate) fn full_word(&self, word: usize) -> Option<&[T; 64]> {
        let values = &self.values.as_chunks::<64>().0[word];
        // SAFETY: all the bits are set, and `MaybeUninit<T>` has the layout of `T`.
        (self.present[word] == !0).then(|| unsafe { &*values.as_ptr().cast() })
    }

    #[inline]
    pub(crate) fn insert(&mut self, index: usize, value: T) -> Option<T> {
        let present = self.present[index / 64];
        // SAFETY: the bit is set, and the value is written over at once, so it is read only once.
        let old = self.has(index).then(|| unsafe { self.values[index].assume_init_read() });
        self.values[index].write(value);
        self.present[index / 64] = present | bit(index);
        old
    }

    #[inline]
    pub(crate) fn remove(&mut self, index: usize) -> Option<T> {
        self.has(index).then(|| {
            self.present[index / 64] &= !bit(index);
            // SAFETY: the bit was set, and is now clear, so the value is read only once.
            unsafe { self.values[index].assume_init_read() }
        })
    }

    /// A word of the bitset, read without making a reference to the values.
    ///
    /// # Safety
    /// `page` is null or points to a live page.
    #[inline]
    pub(crate) unsafe fn raw_word(page: *const Self, word: usize) -> u64 {
        // SAFETY: as the caller promises.
        if page.is_null() { 0 } else { unsafe { (*page).present[word % WORDS] } }
    }

    /// The place of one value, found without making a reference to the others.
    ///
    /// # Safety
    /// `page` points to a live page, and `index < PAGE`.
    #[inline]
    pub(crate) unsafe fn raw_value(page: *mut Self, index: usize) -> *mut T {
        // SAFETY: as the caller promises.
        unsafe { (&raw mut (*page).values).cast::<T>().add(index) }
    }
}

/// Some of the values of one word, each with its bit.
pub(crate) struct Among<'a, T> {
    values: &'a [MaybeUninit<T>; 64],
    /// Only bits of values that are present.
    mask: u64,
}

impl<T> Among<'_, T> {
    #[inline(always)]
    pub fn mask(&self) -> u64 {
        self.mask
    }

    /// Those of them whose bits are in `mask`.
    #[inline(always)]
    pub fn only(&self, mask: u64) -> Self {
        Self { values: self.values, mask: self.mask & mask }
    }
}

impl<'a, T> Iterator for Among<'a, T> {
    type Item = (usize, &'a T);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let bit = ones(self.mask).next()?;
        self.mask &= self.mask - 1;
        // SAFETY: the bit was in the mask.
        Some((bit, unsafe { self.values[bit].assume_init_ref() }))
    }
}

impl<T: Clone> Page<T> {
    #[cold]
    pub(crate) fn duplicate(&self) -> Shared<Self> {
        let mut shared = Self::empty();
        let copy = shared.make_mut(|_| Self::empty());
        for word in 0..WORDS {
            if let Some(values) = self.full_word(word) {
                copy.values[word * 64..][..64].write_clone_of_slice(values);
                copy.present[word] = !0;
                continue;
            }
            for index in ones(self.present[word]).map(|bit| word * 64 + bit) {
                if let Some(value) = self.get(index) {
                    copy.insert(index, value.clone());
                }
            }
        }
        shared
    }
}

impl<T> Drop for Page<T> {
    fn drop(&mut self) {
        if std::mem::needs_drop::<T>() {
            for word in 0..WORDS {
                ones(self.present[word]).for_each(|bit| drop(self.remove(word * 64 + bit)));
            }
        }
    }
}
