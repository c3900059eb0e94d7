//! One page of one component type.

use super::{PAGE, Shared, WORDS, bit, drop_each, ones, prefetch};
use std::alloc::Layout;
use std::mem::MaybeUninit;
use std::sync::Arc;

/// A value is initialised exactly when its bit of `present` is set, and no bit is set past the end of
/// `values`. Those are a whole number of words, up to [`PAGE`]: the many copies that snapshots hold of a
/// small scene must not each take the room of a full page.
#[repr(C)]
pub struct Page<T> {
    present: [u64; WORDS],
    values: [MaybeUninit<T>],
}

/// The start of a [`Page`], for a thin pointer to it.
#[repr(C)]
pub struct RawPage<T> {
    present: [u64; WORDS],
    values: [T; 0],
}

impl<T> Page<T> {
    /// The bytes of a page with room for `slots` values.
    pub(crate) fn bytes(slots: usize) -> usize {
        size_of::<RawPage<T>>() + slots * size_of::<T>()
    }

    /// With room for at least `slots` values. It is built in place, since a page of large components
    /// would overflow the stack.
    #[cold]
    pub(crate) fn empty(slots: usize) -> Shared<Self> {
        /// As large as a page's alignment, or a whole multiple of it that divides the page's size.
        #[repr(C)]
        struct Unit<T>([T; 0], u64);

        let slots = slots.next_multiple_of(64).min(PAGE);
        let memory = Arc::<[Unit<T>]>::new_uninit_slice(Self::bytes(slots) / size_of::<Unit<T>>());
        let (layout, start) = (Layout::for_value(&*memory), Arc::into_raw(memory).cast::<T>());
        let page = std::ptr::slice_from_raw_parts_mut(start.cast_mut(), slots) as *mut Self;
        // SAFETY: the memory is ours alone, and has the size and alignment of a page of this length, as
        // `from_raw` requires. `present` is all of it that must be initialised.
        let page = unsafe {
            (&raw mut (*page).present).write([0; WORDS]);
            Arc::from_raw(page)
        };
        debug_assert_eq!(Layout::for_value(&*page), layout);
        Shared::from_arc(page)
    }

    /// How many values it has room for.
    #[inline]
    pub(crate) fn room(&self) -> usize {
        self.values.len()
    }

    /// A page with room for at least `slots` values, which has taken all of these.
    #[cold]
    pub(crate) fn moved(&mut self, slots: usize) -> Shared<Self> {
        let mut shared = Self::empty(slots.max(self.room()));
        let larger = shared.make_mut(|_| unreachable!("it is new"));
        larger.values[..self.room()].swap_with_slice(&mut self.values);
        larger.present = std::mem::take(&mut self.present);
        shared
    }

    /// Writes to all of its memory, which makes the system supply that now, and in order.
    pub(crate) fn touch(&mut self) {
        for index in 0..self.room() {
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
        self.has(index).then(|| unsafe { self.values.get_unchecked(index).assume_init_ref() })
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        // SAFETY: the bit is set.
        self.has(index).then(|| unsafe { self.values.get_unchecked_mut(index).assume_init_mut() })
    }

    /// The values of `word` whose bits are in `mask`.
    #[inline(always)]
    pub(crate) fn among(&self, word: usize, mask: u64) -> Among<'_, T> {
        let values = self.values.get(word * 64..).unwrap_or_default();
        Among { values, mask: self.present[word] & mask }
    }

    /// Hints that the value at `index` will soon be read.
    #[inline(always)]
    pub(crate) fn prefetch(&self, index: usize) {
        prefetch(&self.present[index / 64]);
        let value = self.values.as_ptr().wrapping_add(index);
        prefetch(value);
        prefetch(value.wrapping_add(1).wrapping_byte_sub(1));
    }

    /// The 64 values of `word`, if all are present.
    #[inline]
    pub(crate) fn full_word(&self, word: usize) -> Option<&[T; 64]> {
        let values = self.values.as_chunks::<64>().0.get(word)?;
        // SAFETY: all the bits are set, and `MaybeUninit<T>` has the layout of `T`.
        (self.present[word] == !0).then(|| unsafe { &*values.as_ptr().cast() })
    }

    /// It must have room for `index`.
    #[inline]
    pub(crate) fn insert(&mut self, index: usize, value: T) -> Option<T> {
        let (present, place) = (self.present[index / 64], &mut self.values[index]);
        // SAFETY: the bit is set, and the value is written over at once, so it is read only once.
        let old = (present & bit(index) != 0).then(|| unsafe { place.assume_init_read() });
        place.write(value);
        self.present[index / 64] = present | bit(index);
        old
    }

    #[inline]
    pub(crate) fn remove(&mut self, index: usize) -> Option<T> {
        self.has(index).then(|| {
            self.present[index / 64] &= !bit(index);
            // SAFETY: the bit was set, and is now clear, so the value is read only once.
            unsafe { self.values.get_unchecked(index).assume_init_read() }
        })
    }
}

impl<T> RawPage<T> {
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
    /// `page` points to a live page, which has room for `index`.
    #[inline]
    pub(crate) unsafe fn raw_value(page: *mut Self, index: usize) -> *mut T {
        // SAFETY: as the caller promises.
        unsafe { (&raw mut (*page).values).cast::<T>().add(index) }
    }
}

/// Some of the values of one word, each with its bit.
pub(crate) struct Among<'a, T> {
    /// From the first of the word.
    values: &'a [MaybeUninit<T>],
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
        Some((bit, unsafe { self.values.get_unchecked(bit).assume_init_ref() }))
    }
}

impl<T: Clone> Page<T> {
    /// A copy with no more room than its values need. If a `clone` panics, the bits of the copy so far
    /// cover just the values that it has, so those are dropped.
    #[cold]
    pub(crate) fn duplicate(&self) -> Shared<Self> {
        let words = self.present.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
        let mut shared = Self::empty(words * 64);
        let copy = shared.make_mut(|_| unreachable!("it is new"));
        for word in 0..words {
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
            drop_each(&mut || {
                for word in 0..WORDS {
                    ones(self.present[word]).for_each(|bit| drop(self.remove(word * 64 + bit)));
                }
            });
        }
    }
}
