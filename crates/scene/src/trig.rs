//! Sine and cosine for transforms.
//!
//! A scene needs them for every turned node on every tick, and `libm`'s branch too much to
//! vectorise. These use only IEEE additions and multiplications, so they too are the same on every
//! machine.

use std::f32::consts::FRAC_2_PI;

/// Up to here, [`sin_cos_near`] is within 2e-7 of the truth.
pub(crate) const NEAR: f32 = 8192.0;

#[inline]
pub(crate) fn sin_cos(angle: f32) -> (f32, f32) {
    if angle.to_bits() == 0 {
        (0.0, 1.0)
    } else if angle.abs() <= NEAR {
        sin_cos_near(angle)
    } else {
        libm::sincosf(angle)
    }
}

/// Has no branches.
#[inline]
pub(crate) fn sin_cos_near(angle: f32) -> (f32, f32) {
    // Adding this rounds to a whole number, which is left in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    // A quarter turn in three parts, the first two short enough to multiply exactly.
    const QUARTER: [f32; 3] = [1.570_312_5, 4.837_513e-4, 7.549_79e-8];

    let rounded = angle * FRAC_2_PI + ROUNDER;
    let (quadrant, quarters) = (rounded.to_bits(), rounded - ROUNDER);
    let x = angle - quarters * QUARTER[0] - quarters * QUARTER[1] - quarters * QUARTER[2];

    // Taylor series, which within an eighth of a turn are exact to the last bit or so.
    let xx = x * x;
    let sin =
        x + x * xx * (-1. / 6. + xx * (1. / 120. + xx * (-1. / 5040. + xx * (1. / 362_880.))));
    let cos = 1. + xx * (-0.5 + xx * (1. / 24. + xx * (-1. / 720. + xx * (1. / 40_320.))));

    let (sin, cos) = if quadrant & 1 == 0 { (sin, cos) } else { (cos, sin) };
    let signed =
        |value: f32, quadrant: u32| f32::from_bits(value.to_bits() ^ ((quadrant & 2) << 30));
    (signed(sin, quadrant), signed(cos, quadrant.wrapping_add(1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sine_and_cosine_are_as_close_as_promised() {
        let mut rng = fastrand::Rng::with_seed(1);
        for range in [1.0, 10.0, NEAR, 1e9] {
            for _ in 0..50_000 {
                let angle = (rng.f32() * 2.0 - 1.0) * range;
                let (sin, cos) = sin_cos(angle);
                let exact = libm::sincos(angle.into());
                assert!((f64::from(sin) - exact.0).abs() < 2e-7, "sin {angle}");
                assert!((f64::from(cos) - exact.1).abs() < 2e-7, "cos {angle}");
            }
        }
        assert_eq!(sin_cos_near(0.0).0.to_bits(), 0);
        assert_eq!(sin_cos_near(0.0).1, 1.0);
    }
}
