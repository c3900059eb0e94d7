//! Random numbers that are the same on every run, machine and release.

use footlight_describe::Describe;
use std::ops::{Range, RangeInclusive};

/// A random number generator: PCG32 (XSH RR).
///
/// It is ours rather than a library's because replays depend on every number that it gives, ranges
/// and shuffles included, and those must never change.
///
/// ```
/// # use footlight_core::Rng;
/// let mut rng = Rng::new(7);
/// assert!((1..=6).contains(&rng.range(1..=6)));
/// assert!(rng.range(-1.0..1.0) < 1.0);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Describe)]
#[describe(value)]
pub struct Rng {
    state: u64,
    increment: u64,
}

impl Rng {
    /// A generator whose numbers all follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self::on_stream(seed, 0)
    }

    /// The generators for play and for looks, of a run with `seed`.
    pub(crate) fn pair(seed: u64) -> [Self; 2] {
        [Self::on_stream(seed, 0), Self::on_stream(seed ^ 0x9e37_79b9_7f4a_7c15, 1)]
    }

    pub(crate) fn on_stream(seed: u64, stream: u64) -> Self {
        let increment = stream << 1 | 1;
        let mut rng = Self { state: increment.wrapping_add(seed), increment };
        rng.next_u32();
        rng
    }

    /// 32 random bits.
    pub fn next_u32(&mut self) -> u32 {
        let old = self.state;
        self.state = old.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(self.increment);
        (((old >> 18 ^ old) >> 27) as u32).rotate_right((old >> 59) as u32)
    }

    /// 64 random bits.
    pub fn next_u64(&mut self) -> u64 {
        u64::from(self.next_u32()) << 32 | u64::from(self.next_u32())
    }

    /// A number in `range`, each as likely as another. An empty range gives its start.
    pub fn range<T>(&mut self, range: impl RandomRange<T>) -> T {
        range.pick(self)
    }

    /// True with the given `probability`, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.fraction() < probability
    }

    /// One of `items`, or `None` if there are none.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.range(0..items.len()))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last));
        }
    }

    /// From 0 up to, but not including, 1.
    fn fraction(&mut self) -> f32 {
        (self.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// From 0 to `most`, by rejecting what is too large, so there is no bias.
    fn up_to(&mut self, most: u64) -> u64 {
        let mask = u64::MAX.checked_shr(most.leading_zeros()).unwrap_or(0);
        loop {
            let bits = if mask >> 32 == 0 { self.next_u32().into() } else { self.next_u64() };
            if bits & mask <= most {
                return bits & mask;
            }
        }
    }
}

/// A range that [`Rng::range`] can pick a `T` from: `a..b` or `a..=b`, of integers or `f32`.
pub trait RandomRange<T> {
    #[doc(hidden)]
    fn pick(self, rng: &mut Rng) -> T;
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl RandomRange<$type> for RangeInclusive<$type> {
            fn pick(self, rng: &mut Rng) -> $type {
                let (start, end) = self.into_inner();
                start.wrapping_add(rng.up_to(end.max(start).abs_diff(start) as u64) as $type)
            }
        }

        impl RandomRange<$type> for Range<$type> {
            fn pick(self, rng: &mut Rng) -> $type {
                rng.range(self.start..=self.end.saturating_sub(1))
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 usize i8 i16 i32 i64);

impl RandomRange<f32> for Range<f32> {
    fn pick(self, rng: &mut Rng) -> f32 {
        let value = self.start + (self.end - self.start) * rng.fraction();
        // Rounding can reach the end.
        if self.contains(&value) { value } else { self.start }
    }
}

impl RandomRange<f32> for RangeInclusive<f32> {
    fn pick(self, rng: &mut Rng) -> f32 {
        rng.range(*self.start()..*self.end())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbers_are_those_of_the_reference_pcg32() {
        let mut rng = Rng::on_stream(42, 54);
        assert_eq!([(); 3].map(|()| rng.next_u32()), [0xa15c_02b7, 0x7b47_f409, 0xba1d_3330]);
    }

    #[test]
    fn ranges_and_shuffles_never_change() {
        // Each follows from the three numbers above.
        let rng = Rng::on_stream(42, 54);
        assert_eq!(rng.clone().range(10..=17), 17);
        assert_eq!(rng.clone().range(0.0..16_777_216.0), 0xa1_5c02 as f32);
        let mut items = [0, 1, 2, 3];
        rng.clone().shuffle(&mut items);
        assert_eq!(items, [2, 0, 1, 3]);
    }

    #[test]
    fn ranges_are_even_and_keep_to_their_ends() {
        let mut rng = Rng::new(1);
        let mut counts = [0; 5];
        (0..50_000).for_each(|_| counts[(rng.range(-2..3_i8) + 2) as usize] += 1);
        assert!(counts.iter().all(|count| (9_600..10_400).contains(count)), "{counts:?}");
        let (low, high) = (3, 4);
        assert_eq!((rng.range(high..low), rng.range(0..0_u8), rng.range(2.0..2.0)), (4, 0, 2.0));
        assert_eq!(rng.choose::<u8>(&[]), None);
        assert!((0..64).any(|_| rng.range(i64::MIN..=i64::MAX) < -(1 << 40)));
    }
}
