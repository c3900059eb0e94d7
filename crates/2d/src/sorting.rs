//! Puts many things in drawing order, in time that follows their number.

use footlight_threads as threads;

/// A thread is given at least this many. Each looks through them all for its own, so more threads would gain little.
const SHARE: usize = 8192;
const MOST_THREADS: usize = 8;
/// Below this many, comparing is quicker than counting.
const FEW: usize = 768;
const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 1 << DIGIT_BITS;

/// A place in the drawing order: by z, then by tree order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Depth(u64);

impl Depth {
    /// That of a place which is not used. It is left out of the order.
    pub const HOLE: Self = Self(u64::MAX);

    #[inline]
    pub fn new(z: f32, order: u32) -> Self {
        // Adding zero makes -0 equal to 0. The rest makes floats sort as their bits do.
        let bits = (z + 0.0).to_bits();
        let rank = bits ^ (((bits as i32) >> 31) as u32 | 1 << 31);
        Self(u64::from(rank) << 32 | u64::from(order))
    }

    #[inline]
    pub fn order(self) -> u32 {
        self.0 as u32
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
    /// The first ends up with the keys of them all.
    parts: Vec<Part>,
}

/// The items whose depths are in one range.
#[derive(Default)]
struct Part {
    depths: std::ops::Range<u64>,
    /// The first `count` are in use.
    keys: Vec<Key>,
    count: usize,
    spare: Vec<Key>,
}

impl Sorter {
    /// The indices of the depths, as of the last sort.
    pub fn order(&self) -> &[Key] {
        self.parts.first().map_or(&[], |part| &part.keys[..part.count])
    }

    /// Sorts the indices of `depths`, keeping equal ones in order.
    pub fn sort(&mut self, depths: &[Depth]) {
        let count = match depths.len() / SHARE {
            0 | 1 => 1,
            most => most.min(MOST_THREADS).min(threads::count()),
        };
        self.parts.resize_with(self.parts.len().max(count), Part::default);
        let parts = &mut self.parts[..count];
        parts[0].depths = 0..Depth::HOLE.0;
        if count == 1 {
            return parts[0].sort(depths);
        }
        let mut sample: [_; 255] = std::array::from_fn(|at| depths[at * depths.len() / 255].0);
        sample.sort_unstable();
        let filled = sample.partition_point(|&depth| depth < Depth::HOLE.0);
        for index in 1..count {
            let border = sample[filled * index / count];
            parts[index].depths =
                border..std::mem::replace(&mut parts[index - 1].depths.end, border);
        }
        threads::spread(parts, |part| part.sort(depths));
        let [all, rest @ ..] = parts else { return };
        for part in rest {
            threads::hand_over(&part.keys[..part.count], &mut all.keys[all.count..][..part.count]);
            all.count += part.count;
        }
    }
}

impl Part {
    fn sort(&mut self, depths: &[Depth]) {
        self.keys.resize(self.keys.len().max(depths.len()), Key::default());
        let (start, length, mut count) =
            (self.depths.start, self.depths.end - self.depths.start, 0);
        // With no branch, which would be guessed wrong half of the time.
        for (index, depth) in depths.iter().enumerate() {
            self.keys[count] = Key::new((depth.0 >> 32) as u32, index);
            count += usize::from(depth.0.wrapping_sub(start) < length);
        }
        self.count = count;
        let (keys, order) = (&mut self.keys[..count], |key: &Key| depths[key.index()].order());
        // Storage is mostly in tree order, and then so is each run of one z.
        let is_in_tree_order = keys.is_sorted_by_key(order);
        sort_keys(keys, &mut self.spare);
        if is_in_tree_order {
            return;
        }
        for run in keys.chunk_by_mut(|a, b| a.value() == b.value()).filter(|run| run.len() > 1) {
            run.iter_mut().for_each(|key| *key = Key::new(order(key), key.index()));
            sort_keys(run, &mut self.spare);
        }
    }
}

/// Sorts `keys` in one pass, if their values all differ and have few gaps. The orders under a `YSort` are so.
fn place_if_dense(keys: &mut [Key], spare: &mut Vec<Key>) -> bool {
    const FREE: Key = Key(u64::MAX);
    let widen =
        |(least, most): (u32, u32), key: &Key| (least.min(key.value()), most.max(key.value()));
    let (least, most) = keys.iter().fold((u32::MAX, 0), widen);
    let room = (most - least) as usize + 1;
    if !(keys.len()..=keys.len() * 2).contains(&room) {
        return false;
    }
    spare.clear();
    spare.resize(room, FREE);
    keys.iter().for_each(|&key| spare[(key.value() - least) as usize] = key);
    spare.retain(|&key| key != FREE);
    let all_differ = spare.len() == keys.len();
    if all_differ {
        keys.copy_from_slice(spare);
    }
    all_differ
}

/// A radix sort of `keys`, whose indices must rise.
fn sort_keys(keys: &mut [Key], spare: &mut Vec<Key>) {
    if keys.len() < FEW {
        return keys.sort_unstable();
    }
    if keys.is_sorted() || place_if_dense(keys, spare) {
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
                let (z, order) = match round % 4 {
                    0 => (z, index / 2),
                    1 => (0.0, index * 7919 % 3001),
                    _ => (z, rng.u32(..=orders)),
                };
                if rng.usize(..3) < round % 3 { Depth::HOLE } else { Depth::new(z, order) }
            };
            let depths: Vec<_> = (0..[0, 9, 700, 3000, 20_000][round % 5]).map(depth).collect();
            let mut expected: Vec<_> = (0..depths.len()).collect();
            expected.sort_by_key(|&index| depths[index]);
            expected.retain(|&index| depths[index] != Depth::HOLE);
            sorter.sort(&depths);
            assert!(sorter.order().iter().map(|key| key.index()).eq(expected));
        }
    }
}
