//! Arithmetic on vectors of premultiplied `0xAARRGGBB` pixels. Products round to the nearest.

use fearless_simd::prelude::*;

/// The alpha bits of a pixel.
pub const ALPHA: u32 = 0xff00_0000;

/// A pixel from red, green, blue and alpha.
#[inline]
pub fn pack([r, g, b, a]: [u8; 4]) -> u32 {
    u32::from_be_bytes([a, r, g, b])
}

/// The red, green, blue and alpha of `pixel`.
#[inline]
pub fn unpack(pixel: u32) -> [u8; 4] {
    let [a, r, g, b] = pixel.to_be_bytes();
    [r, g, b, a]
}

/// Pixels with 16 bits to a channel. The channels stay in their pixel's lane, so that widening and
/// narrowing need no shuffle.
#[derive(Clone, Copy)]
pub struct Wide<S: Simd> {
    red_blue: S::u16s,
    alpha_green: S::u16s,
}

impl<S: Simd> Wide<S> {
    #[inline(always)]
    pub fn new(pixels: S::u32s) -> Self {
        let halves: S::u16s = pixels.bitcast();
        Self { red_blue: halves & 0xff, alpha_green: halves >> 8 }
    }

    /// Pixels that have `level`, which is less than 65,536, in all four channels.
    #[inline(always)]
    pub fn level(level: S::u32s) -> Self {
        let both = (level | (level << 16)).bitcast();
        Self { red_blue: both, alpha_green: both }
    }

    #[inline(always)]
    pub fn narrow(self) -> S::u32s {
        (self.red_blue | (self.alpha_green << 8)).bitcast()
    }

    /// `self * other / 255`, channel by channel.
    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        Self {
            red_blue: over_255::<S>(self.red_blue * other.red_blue),
            alpha_green: over_255::<S>(self.alpha_green * other.alpha_green),
        }
    }

    /// `weight` 256ths of the way to `other`.
    #[inline(always)]
    pub fn lerp(self, other: Self, weight: Self) -> Self {
        // The terms wrap, but their sum fits.
        let red_blue = (self.red_blue << 8) + (other.red_blue - self.red_blue) * weight.red_blue;
        let alpha_green =
            (self.alpha_green << 8) + (other.alpha_green - self.alpha_green) * weight.alpha_green;
        Self { red_blue: (red_blue + 128) >> 8, alpha_green: (alpha_green + 128) >> 8 }
    }
}

#[inline(always)]
fn over_255<S: Simd>(product: S::u16s) -> S::u16s {
    let product = product + 128;
    (product + (product >> 8)) >> 8
}

#[inline(always)]
fn saturating_sum<S: Simd>(a: S::u32s, b: S::u32s) -> S::u32s {
    a.to_bytes().saturating_add(b.to_bytes()).bitcast()
}

/// The part of `under` that shows through `source`.
#[inline(always)]
fn through<S: Simd>(source: S::u32s, under: S::u32s) -> S::u32s {
    Wide::<S>::new(under).times(Wide::level(!source >> 24)).narrow()
}

/// `pixels` multiplied by `tint`.
#[inline(always)]
pub fn tinted<S: Simd>(pixels: S::u32s, tint: S::u32s) -> S::u32s {
    Wide::<S>::new(pixels).times(Wide::new(tint)).narrow()
}

/// `pixels` moved `grey` 255ths of the way to their luma.
#[inline(always)]
pub fn greyed<S: Simd>(simd: S, pixels: S::u32s, grey: u8) -> S::u32s {
    let Wide { red_blue, alpha_green } = Wide::<S>::new(pixels);
    let red_blue_weights: S::u16s = S::u32s::splat(simd, (77 << 16) | 29).bitcast();
    let green_weight: S::u16s = S::u32s::splat(simd, 150).bitcast();
    let halves: S::u32s = (red_blue * red_blue_weights + alpha_green * green_weight).bitcast();
    let luma = Wide::<S>::level(((halves >> 16) + (halves & 0xffff) + 128) >> 8);
    let (grey, colour) = (u16::from(grey), u16::from(255 - grey));
    let mixed = Wide::<S> {
        red_blue: over_255::<S>(red_blue * colour + luma.red_blue * grey),
        alpha_green: over_255::<S>(alpha_green * colour + luma.alpha_green * grey),
    };
    (mixed.narrow() & !ALPHA) | (pixels & ALPHA)
}

/// [`Blend::Normal`](footlight_draw::Blend::Normal). Like the other modes, it gives back `under`
/// exactly where `source` is zero.
#[inline(always)]
pub fn normal<S: Simd>(source: S::u32s, under: S::u32s) -> S::u32s {
    saturating_sum::<S>(source, through::<S>(source, under))
}

/// [`Blend::Add`](footlight_draw::Blend::Add).
#[inline(always)]
pub fn add<S: Simd>(source: S::u32s, under: S::u32s) -> S::u32s {
    saturating_sum::<S>(source & !ALPHA, under)
}

/// [`Blend::Multiply`](footlight_draw::Blend::Multiply).
#[inline(always)]
pub fn multiply<S: Simd>(source: S::u32s, under: S::u32s) -> S::u32s {
    // `s + 1 - s.a` as a factor up to 1, and an excess where colour is brighter than its alpha.
    let alpha = Wide::<S>::level(source >> 24).narrow().to_bytes();
    let factor = !alpha.saturating_sub(source.to_bytes());
    let excess = source.to_bytes().saturating_sub(alpha);
    saturating_sum::<S>(tinted::<S>(under, factor.bitcast()), tinted::<S>(under, excess.bitcast()))
}

/// [`Blend::Screen`](footlight_draw::Blend::Screen).
#[inline(always)]
pub fn screen<S: Simd>(source: S::u32s, under: S::u32s) -> S::u32s {
    saturating_sum::<S>(source, tinted::<S>(under, !source))
}
