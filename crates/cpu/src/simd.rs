//! Vectors of pixels: their loads and stores, and the operations that need an instruction by name.

use fearless_simd::Level;
use fearless_simd::prelude::*;

/// The pixels in the widest vector of any level.
pub const MAX_LANES: usize = 16;

/// The pixels in one vector.
#[inline(always)]
pub const fn lanes<S: Simd>() -> usize {
    S::u32s::LEN
}

/// What `level` is called in the log.
pub fn name(level: Level) -> &'static str {
    match level {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx512(_) => "AVX-512",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx2(_) => "AVX2",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Sse4_2(_) => "SSE4.2",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Sse2(_) => "SSE2",
        #[cfg(target_arch = "aarch64")]
        Level::Neon(_) => "NEON",
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        Level::WasmSimd128(_) => "SIMD128",
        _ => "scalar",
    }
}

/// The vector that starts at `at`.
#[inline(always)]
pub fn load<S: Simd>(simd: S, pixels: &[u32], at: usize) -> S::u32s {
    S::u32s::from_slice(simd, &pixels[at..at + lanes::<S>()])
}

/// Asks that `value`, which is no longer than a cache line, be brought into the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    let first = std::ptr::from_ref(value).cast::<i8>();
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = Level::baseline().as_sse2() {
        x86::prefetch(cpu, first);
        x86::prefetch(cpu, first.wrapping_add(size_of::<T>() - 1));
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = first;
}

/// `a & b`. Where debug assertions are on, the operators of masks are calls, and this is not.
#[inline(always)]
pub fn both<S: Simd, M: SimdMask<S>>(a: M, b: M) -> M {
    M::from_vector(a.to_vector() & b.to_vector())
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub fn ramp<S: Simd>(simd: S) -> S::f32s {
    S::f32s::from_fn(simd, |lane| lane as f32)
}

/// The lanes of `pixels` in the order given by `order`, whose values are less than [`lanes`].
#[inline(always)]
pub fn permute<S: Simd>(simd: S, pixels: S::u32s, order: S::u32s) -> S::u32s {
    #[cfg(target_arch = "x86_64")]
    {
        use fearless_simd::{u32x8, u32x16};
        match simd.level() {
            Level::Avx512(cpu) => {
                let [pixels, order] = [&pixels, &order].map(|v| v.as_slice());
                let (pixels, order) =
                    (u32x16::from_slice(cpu, pixels), u32x16::from_slice(cpu, order));
                return load(simd, &*x86::permute_16(cpu, pixels, order), 0);
            }
            Level::Avx2(cpu) => {
                let [pixels, order] = [&pixels, &order].map(|v| v.as_slice());
                let (pixels, order) =
                    (u32x8::from_slice(cpu, pixels), u32x8::from_slice(cpu, order));
                return load(simd, &*x86::permute_8(cpu, pixels, order), 0);
            }
            // It has no shuffle that takes its order from a register.
            Level::Sse2(_) => return S::u32s::from_fn(simd, |i| pixels[order[i] as usize % 4]),
            _ => {}
        }
    }
    let bytes = order * 0x0404_0404 + S::u32s::splat(simd, u32::from_ne_bytes([0, 1, 2, 3]));
    pixels.swizzle_dyn(bytes.to_bytes())
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use fearless_simd::prelude::*;
    use fearless_simd::{Avx2, Avx512, kernel, u32x8, u32x16};
    use std::arch::x86_64::*;

    kernel!(
        #[inline(always)]
        pub fn prefetch(cpu: Sse2, address: *const i8) {
            _mm_prefetch::<_MM_HINT_T0>(address);
        }
    );

    kernel!(
        #[inline(always)]
        pub fn permute_8(cpu: Avx2, pixels: u32x8<Avx2>, order: u32x8<Avx2>) -> u32x8<Avx2> {
            _mm256_permutevar8x32_epi32(pixels.into(), order.into()).simd_into(cpu)
        }
    );

    kernel!(
        #[inline(always)]
        pub fn permute_16(
            cpu: Avx512,
            pixels: u32x16<Avx512>,
            order: u32x16<Avx512>,
        ) -> u32x16<Avx512> {
            _mm512_permutexvar_epi32(order.into(), pixels.into()).simd_into(cpu)
        }
    );
}
