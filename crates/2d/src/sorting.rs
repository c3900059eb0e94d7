//! Puts many things in drawing order, in time that follows their number.

/// Below this many, comparing is quicker than counting.
const FEW: usize = 768;
const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 1 << DIGIT_BITS;

/// A place in the drawing order: by z, then by tree order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Depth(u64);

impl Depth {
    #[inline]
    pub fn new(z: f32, order: u32) -> Self {
        // Adding zero makes -0 equal to 0. The rest makes floats sort as their bits do.
        let bits = (z + 0.0).to_bits();
        let rank = bits ^ (((bits as i32) >> 31) as u32 | 1 << 31);
        Self(u64::from(rank) << 32 | u64::from(order))
    }
}

/// An index in the low half, under what it is being sorted by.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(u64);

impl Key {
    #[inline]
    fn new(value: u32, index: usize) -> Self {
        Self(u64::from(value) << 32 | index as u64)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline]
    fn value(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

#[derive(Default)]
pub(crate) struct Sorter {
    keys: Vec<Key>,
    spare: Vec<Key>,
}

impl Sorter {
    /// The indices of `items`, as of the last sort.
    pub fn order(&self) -> &[Key] {
        &self.keys
    }

    /// Sorts the indices of `items` by depth, keeping equal ones in order.
    pub fn sort<T>(&mut self, items: &[T], depth: impl Fn(&T) -> Depth) {
        let Self { keys, spare } = self;
        keys.clear();
        let z = |item| (depth(item).0 >> 32) as u32;
        keys.extend(items.iter().enumerate().map(|(index, item)| Key::new(z(item), index)));
        sort_keys(keys, spare);
        // Storage is mostly in tree order, and then so is each run of one z.
        let order = |item| depth(item).0 as u32;
        if items.is_sorted_by_key(order) {
            return;
        }
        for run in keys.chunk_by_mut(|a, b| a.value() == b.value()).filter(|run| run.len() > 1) {
            run.iter_mut().for_each(|key| *key = Key::new(order(&items[key.index()]), key.index()));
            sort_keys(run, spare);
        }
    }
}

/// A radix sort of `keys`, whose indices must rise.
fn sort_keys(keys: &mut [Key], spare: &mut Vec<Key>) {
    if keys.len() < FEW {
        return keys.sort_unstable();
    }
    if keys.is_sorted() {
        return;
    }
    let digit =
        |key: Key, place: usize| (key.value() >> (place as u32 * DIGIT_BITS)) as usize % DIGITS;
    let mut counts = [[0_u32; DIGITS]; 3];
    for &key in &*keys {
        (0..3).for_each(|place| counts[place][digit(key, place)] += 1);
    }
    spare.resize(spare.len().max(keys.len()), Key::default());
    let (mut to, mut from, mut in_spare) = (&mut spare[..keys.len()], keys, false);
    for (place, starts) in counts.iter_mut().enumerate() {
        if starts[digit(from[0], place)] as usize == from.len() {
            continue;
        }
        starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for &key in &*from {
            let next = &mut starts[digit(key, place)];
            to[*next as usize] = key;
            *next += 1;
        }
        (from, to, in_spare) = (to, from, !in_spare);
    }
    if in_spare {
        to.copy_from_slice(from);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_stable_sort_by_comparison() {
        let (mut rng, mut sorter) = (fastrand::Rng::with_seed(1), Sorter::default());
        for round in 0..120 {
            let (levels, orders) = (1 << rng.u32(..24), u32::MAX >> rng.u32(..32));
            let depth = |index: u32| {
                let z = rng.u32(..levels) as f32 - levels as f32 / 4.0;
                Depth::new(z, if round % 4 == 0 { index / 2 } else { rng.u32(..=orders) })
            };
            let depths: Vec<_> = (0..[0, 9, 700, 3000, 5000][round % 5]).map(depth).collect();
            let mut expected: Vec<_> = (0..depths.len()).collect();
            expected.sort_by_key(|&index| depths[index]);
            sorter.sort(&depths, |depth| *depth);
            assert!(sorter.order().iter().map(|key| key.index()).eq(expected));
        }
    }
}
