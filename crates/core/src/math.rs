//! Maths that gives the same bits on every system and processor.
//!
//! `f32::sin` and the like come from the system, and differ in their last bits between systems. That is enough
//! to spoil a replay or an online game. Arithmetic, `sqrt`, rounding and all of glam's methods are safe as they are.
//!
//! ```
//! # use footlight_core::math;
//! let bob = 4.0 * math::sin(0.5);
//! assert_eq!(bob, 1.9177022);
//! ```

macro_rules! functions {
    ($($doc:literal $name:ident($($argument:ident),*) -> $result:tt = $single:ident $double:ident;)*) => {
        $(
            #[doc = $doc]
            #[inline]
            pub fn $name($($argument: Real),*) -> $result {
                libm::$single($($argument),*)
            }
        )*

        /// The same functions for `f64`.
        pub mod double {
            use core::primitive::f64 as Real;

            $(
                #[doc = $doc]
                #[inline]
                pub fn $name($($argument: Real),*) -> $result {
                    libm::$double($($argument),*)
                }
            )*
        }
    };
}

use core::primitive::f32 as Real;

functions! {
    "The sine of `radians`." sin(radians) -> Real = sinf sin;
    "The cosine of `radians`." cos(radians) -> Real = cosf cos;
    "The sine and the cosine of `radians`." sin_cos(radians) -> (Real, Real) = sincosf sincos;
    "The tangent of `radians`." tan(radians) -> Real = tanf tan;
    "The angle whose sine is `x`." asin(x) -> Real = asinf asin;
    "The angle whose cosine is `x`." acos(x) -> Real = acosf acos;
    "The angle whose tangent is `x`." atan(x) -> Real = atanf atan;
    "The angle of the direction (`x`, `y`), from -π to π." atan2(y, x) -> Real = atan2f atan2;
    "The hyperbolic sine of `x`." sinh(x) -> Real = sinhf sinh;
    "The hyperbolic cosine of `x`." cosh(x) -> Real = coshf cosh;
    "The hyperbolic tangent of `x`." tanh(x) -> Real = tanhf tanh;
    "e to the power `x`." exp(x) -> Real = expf exp;
    "2 to the power `x`." exp2(x) -> Real = exp2f exp2;
    "The natural logarithm of `x`." ln(x) -> Real = logf log;
    "The logarithm of `x` to base 2." log2(x) -> Real = log2f log2;
    "The logarithm of `x` to base 10." log10(x) -> Real = log10f log10;
    "`base` to the power `exponent`." pow(base, exponent) -> Real = powf pow;
    "The cube root of `x`." cbrt(x) -> Real = cbrtf cbrt;
    "The length of (`x`, `y`)." hypot(x, y) -> Real = hypotf hypot;
}
