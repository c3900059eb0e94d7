//! Arithmetic on a vector of positions or colours at once.
//!
//! SIMD levels disagree about NaN in `min`, `max` and conversions, so whatever a game's numbers can
//! reach goes through [`within`] first.

use crate::simd::lanes;
use fearless_simd::prelude::*;
use glam::Vec3;
use std::ops::{Add, Mul, Sub};

/// A [`Vec3`] in each lane.
#[derive(Clone, Copy)]
pub struct Triple<S: Simd>(pub S::f32s, pub S::f32s, pub S::f32s);

impl<S: Simd> Triple<S> {
    #[inline(always)]
    pub fn splat(simd: S, value: Vec3) -> Self {
        Self(splat(simd, value.x), splat(simd, value.y), splat(simd, value.z))
    }

    /// The vector that starts at `at` in the first three of `planes`.
    #[inline(always)]
    pub fn load<const N: usize>(simd: S, planes: &[[f32; N]], at: usize) -> Self {
        Self(get(simd, &planes[0], at), get(simd, &planes[1], at), get(simd, &planes[2], at))
    }

    #[inline(always)]
    pub fn store<const N: usize>(self, planes: &mut [[f32; N]], at: usize) {
        put::<S>(self.0, &mut planes[0], at);
        put::<S>(self.1, &mut planes[1], at);
        put::<S>(self.2, &mut planes[2], at);
    }

    #[inline(always)]
    pub fn times(self, factor: S::f32s) -> Self {
        Self(self.0 * factor, self.1 * factor, self.2 * factor)
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> S::f32s {
        self.0 * other.0 + self.1 * other.1 + self.2 * other.2
    }

    /// Of length 1, or less if it is all but zero.
    #[inline(always)]
    pub fn normalized(self) -> Self {
        self.times((self.dot(self) + 1e-30).sqrt().recip())
    }

    /// `share` of the way to `other`, which a share of 1 gives exactly.
    #[inline(always)]
    pub fn mix(self, other: Self, share: S::f32s) -> Self {
        self.times(-share + 1.0) + other.times(share)
    }

    #[inline(always)]
    pub fn within(self, simd: S, low: f32, high: f32) -> Self {
        let Self(x, y, z) = self;
        Self(within(simd, x, low, high), within(simd, y, low, high), within(simd, z, low, high))
    }
}

macro_rules! each_part {
    ($($name:ident $method:ident),*) => {$(
        impl<S: Simd> $name for Triple<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1), self.2.$method(other.2))
            }
        }
    )*};
}
each_part!(Add add, Sub sub, Mul mul);

#[inline(always)]
pub fn splat<S: Simd>(simd: S, value: f32) -> S::f32s {
    S::f32s::splat(simd, value)
}

/// The vector that starts at `at`.
#[inline(always)]
pub fn get<S: Simd>(simd: S, values: &[f32], at: usize) -> S::f32s {
    S::f32s::from_slice(simd, &values[at..at + lanes::<S>()])
}

#[inline(always)]
pub fn put<S: Simd>(vector: S::f32s, values: &mut [f32], at: usize) {
    vector.store_slice(&mut values[at..at + lanes::<S>()]);
}

/// `values` at each of `places`, or the last for a place that is past the end.
#[inline(always)]
pub fn gather<S: Simd>(simd: S, values: &[u32], places: S::i32s) -> S::u32s {
    let last = values.len().checked_sub(1).expect("there are values");
    let mut found = S::u32s::splat(simd, 0);
    for (found, &place) in found.as_mut_slice().iter_mut().zip(places.as_slice()) {
        *found = values[(place as u32 as usize).min(last)];
    }
    found
}

/// `value` from `low` to `high`. NaN gives `low`.
#[inline(always)]
pub fn within<S: Simd>(simd: S, value: S::f32s, low: f32, high: f32) -> S::f32s {
    value.simd_gt(low).select(value, splat(simd, low)).min(high)
}

/// The polynomial whose coefficients, from the constant up, are `terms`.
#[inline(always)]
pub fn polynomial<S: Simd, const N: usize>(simd: S, x: S::f32s, terms: [f32; N]) -> S::f32s {
    let mut sum = splat(simd, terms[N - 1]);
    for index in (0..N - 1).rev() {
        sum = sum * x + terms[index];
    }
    sum
}

/// The linear light of an sRGB `value` from 0 to 1. The fit is good to 1/80 of a level.
#[inline(always)]
pub fn decode<S: Simd>(simd: S, value: S::f32s) -> S::f32s {
    const FIT: [f32; 6] =
        [0.000_916_920_5, 0.032_745_29, 0.519_388_4, 0.667_140_2, -0.307_350_3, 0.087_269_7];
    value.simd_le(0.04045).select(value * (1.0 / 12.92), polynomial(simd, value, FIT))
}

/// The sRGB level of linear `light` from 0 to 1. The fit is good to 1/25 of a level.
#[inline(always)]
pub fn encode<S: Simd>(simd: S, light: S::f32s) -> S::u32s {
    const FIT: [f32; 7] =
        [-10.769_34, 401.6978, -484.3902, 994.1714, -1275.906, 871.8328, -241.6739];
    let curve = polynomial(simd, light.sqrt(), FIT);
    level::<S>(light.simd_le(0.003_130_8).select(light * (12.92 * 255.0), curve))
}

/// The nearest whole number to a `value` from 0 to 255.
#[inline(always)]
pub fn level<S: Simd>(value: S::f32s) -> S::u32s {
    S::i32s::truncate_from(value + 0.5).bitcast()
}
