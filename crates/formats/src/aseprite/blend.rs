//! The blend modes: those of the W3C's "Compositing and Blending", and three more. They work on
//! straight alpha, and round where Aseprite does, so that a frame has the values of its export.

use std::array::from_fn;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
    Unknown,
}

type Rgba = [i32; 4];

impl Mode {
    pub fn numbered(number: u16) -> Self {
        use Mode::*;
        #[rustfmt::skip]
        let modes = [
            Normal, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight,
            SoftLight, Difference, Exclusion, Hue, Saturation, Color, Luminosity, Addition,
            Subtract, Divide,
        ];
        modes.get(usize::from(number)).copied().unwrap_or(Unknown)
    }

    /// Draws `source` on `ground`.
    #[inline]
    pub fn paint(self, ground: &mut [u8; 4], source: [u8; 4], opacity: u8) {
        let normal = matches!(self, Self::Normal | Self::Unknown);
        if normal && source[3] & opacity == 255 {
            *ground = source;
        } else if source[3] != 0 {
            let (back, source) = (ground.map(i32::from), source.map(i32::from));
            let alpha = times(source[3], opacity.into());
            if alpha == 0 {
                return;
            }
            let mut result = over(back, source, alpha);
            if !normal && back[3] != 0 {
                // The mode counts for as much as there is something below to blend with.
                let blended = over(back, self.mix(back, source), alpha);
                for share in [back[3], times(back[3], alpha)] {
                    result = from_fn(|c| result[c] + times(blended[c] - result[c], share));
                }
            }
            *ground = result.map(|value| value as u8);
        }
    }

    /// The colour that `source` makes of `back`, where both are opaque.
    fn mix(self, back: Rgba, source: Rgba) -> Rgba {
        let each = |mix: fn(i32, i32) -> i32| from_fn(|c| mix(back[c], source[c]));
        let whole = |mix: fn(Rgb, Rgb) -> Rgb| {
            let unit = |color: Rgba| from_fn(|c| f64::from(color[c]) / 255.0);
            let [r, g, b] = mix(unit(back), unit(source)).map(|c| i32::from((c * 255.0) as u8));
            [r, g, b, 0]
        };
        match self {
            Self::Normal | Self::Unknown => source,
            Self::Multiply => each(times),
            Self::Screen => each(screen),
            Self::Overlay => each(|b, s| hard_light(s, b)),
            Self::Darken => each(i32::min),
            Self::Lighten => each(i32::max),
            Self::ColorDodge => each(|b, s| divide(b, 255 - s)),
            Self::ColorBurn => each(|b, s| 255 - divide(255 - b, s)),
            Self::HardLight => each(hard_light),
            Self::SoftLight => each(soft_light),
            Self::Difference => each(|b, s| (b - s).abs()),
            Self::Exclusion => each(|b, s| b + s - 2 * times(b, s)),
            Self::Hue => whole(|b, s| with_luma(with_range(s, range(b)), luma(b))),
            Self::Saturation => whole(|b, s| with_luma(with_range(b, range(s)), luma(b))),
            Self::Color => whole(|b, s| with_luma(s, luma(b))),
            Self::Luminosity => whole(|b, s| with_luma(b, luma(s))),
            Self::Addition => each(|b, s| (b + s).min(255)),
            Self::Subtract => each(|b, s| (b - s).max(0)),
            Self::Divide => each(divide),
        }
    }
}

/// `a * b / 255`, rounded.
#[inline]
pub(super) fn times(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

/// The colour of `source` at `alpha`, which is not 0, over `back`.
#[inline]
fn over(back: Rgba, source: Rgba, alpha: i32) -> Rgba {
    let total = alpha + back[3] - times(back[3], alpha);
    from_fn(|c| if c == 3 { total } else { back[c] + (source[c] - back[c]) * alpha / total })
}

fn screen(back: i32, source: i32) -> i32 {
    back + source - times(back, source)
}

fn hard_light(back: i32, source: i32) -> i32 {
    if source < 128 { times(back, 2 * source) } else { screen(back, 2 * source - 255) }
}

fn soft_light(back: i32, source: i32) -> i32 {
    let (b, pull) = (f64::from(back) / 255.0, 2.0 * f64::from(source) / 255.0 - 1.0);
    let lightest = if b <= 0.25 { ((16.0 * b - 12.0) * b + 4.0) * b } else { b.sqrt() };
    let room = if pull <= 0.0 { b * (1.0 - b) } else { lightest - b };
    ((b + pull * room) * 255.0 + 0.5) as i32
}

fn divide(a: i32, b: i32) -> i32 {
    if a == 0 { 0 } else { (a * 255 + b / 2).checked_div(b).map_or(255, |ratio| ratio.min(255)) }
}

type Rgb = [f64; 3];

fn luma([r, g, b]: Rgb) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn extremes([r, g, b]: Rgb) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn range(color: Rgb) -> f64 {
    let (low, high) = extremes(color);
    high - low
}

/// Aseprite departs from the W3C here. Where green ties for the lowest level, it takes one channel for
/// both the lowest and the middle one, and so the first channel of the tie keeps its level.
fn with_range(color @ [r, g, b]: Rgb, range: f64) -> Rgb {
    let (low, high) = extremes(color);
    let kept = [r == g && g <= b, g == b && b < r, false];
    from_fn(|c| match color[c] {
        level if kept[c] => level,
        level if level == low => 0.0,
        // Of two that tie for the highest, only the last is spared the rounding of a division.
        level if level == high && !color[c + 1..].contains(&high) => range,
        level => (level - low) * range / (high - low),
    })
}

fn with_luma(color: Rgb, wanted: f64) -> Rgb {
    let shift = wanted - luma(color);
    let color = color.map(|c| c + shift);
    let (grey, (low, high)) = (luma(color), extremes(color));
    // What has left the gamut is drawn in towards its grey.
    color.map(|c| match c - grey {
        away if low < 0.0 => grey + away * grey / (grey - low),
        away if high > 1.0 => grey + away * (1.0 - grey) / (high - grey),
        _ => c,
    })
}
