//! Colours, as art tools write them.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

/// An sRGB colour with straight alpha, eight bits to a channel.
///
/// ```
/// # use footlight_draw::Color;
/// assert_eq!(Color::hex(0xff8800), Color::rgb(255, 136, 0));
/// assert_eq!("#f80".parse(), Ok(Color::hex(0xff8800)));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 0 is invisible and 255 is solid.
    pub a: u8,
}

impl Color {
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// `#000000`.
    pub const BLACK: Self = Self::hex(0x000000);
    /// `#ffffff`. As a tint it changes nothing.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// `#ff0000`.
    pub const RED: Self = Self::hex(0xff0000);
    /// `#00ff00`.
    pub const GREEN: Self = Self::hex(0x00ff00);
    /// `#0000ff`.
    pub const BLUE: Self = Self::hex(0x0000ff);
    /// `#ffff00`.
    pub const YELLOW: Self = Self::hex(0xffff00);

    /// A solid colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with an opacity.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// A solid colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// This colour with its opacity set to `alpha`, from 0 to 1.
    #[must_use]
    pub const fn with_alpha(self, alpha: f32) -> Self {
        Self { a: (alpha * 255.0 + 0.5) as u8, ..self }
    }

    /// The colour `t` of the way to `other`, for `t` from 0 to 1.
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        let mix = |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * t + 0.5) as u8;
        self.zip(other, mix)
    }

    /// This colour seen through `tint`: each channel is multiplied.
    #[must_use]
    pub fn tinted(self, tint: Self) -> Self {
        self.zip(tint, multiply)
    }

    /// Red, green and blue multiplied by alpha, then alpha: the form in which renderers blend.
    #[inline]
    pub const fn premultiplied(self) -> [u8; 4] {
        [multiply(self.r, self.a), multiply(self.g, self.a), multiply(self.b, self.a), self.a]
    }

    /// The inverse of [`premultiplied`](Self::premultiplied), as far as rounding allows.
    #[inline]
    pub fn from_premultiplied([r, g, b, a]: [u8; 4]) -> Self {
        let alpha = u32::from(a);
        let divide = |channel: u8| ((u32::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8;
        match a {
            0 => Self::TRANSPARENT,
            255 => Self { r, g, b, a },
            _ => Self::rgba(divide(r), divide(g), divide(b), a),
        }
    }

    /// Red, green, blue and alpha.
    #[inline]
    pub const fn to_array(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// Red, green and blue in linear light, and straight alpha, each from 0 to 1.
    #[inline]
    pub fn to_linear(self) -> [f32; 4] {
        static LINEAR: LazyLock<[f32; 256]> =
            LazyLock::new(|| std::array::from_fn(|level| Color::decode(level as f32 / 255.0)));
        let [r, g, b] = [self.r, self.g, self.b].map(|level| LINEAR[usize::from(level)]);
        [r, g, b, f32::from(self.a) / 255.0]
    }

    /// An sRGB level, from 0 to 1, in linear light.
    pub fn decode(level: f32) -> f32 {
        match level.clamp(0.0, 1.0) {
            level @ ..=0.04045 => level / 12.92,
            level => libm::powf((level + 0.055) / 1.055, 2.4),
        }
    }

    /// The colour nearest to one in linear light with straight alpha.
    pub fn from_linear([r, g, b, a]: [f32; 4]) -> Self {
        let encode = |value: f32| match value {
            ..=0.003_130_8 => value * 12.92,
            _ => 1.055 * libm::powf(value, 1.0 / 2.4) - 0.055,
        };
        [encode(r), encode(g), encode(b), a].map(|value| (value * 255.0 + 0.5) as u8).into()
    }

    fn zip(self, other: Self, f: impl Fn(u8, u8) -> u8) -> Self {
        Self::rgba(f(self.r, other.r), f(self.g, other.g), f(self.b, other.b), f(self.a, other.a))
    }
}

/// `a * b / 255`, rounded to the nearest.
#[inline]
const fn multiply(a: u8, b: u8) -> u8 {
    let product = a as u32 * b as u32 + 128;
    ((product + (product >> 8)) >> 8) as u8
}

impl From<[u8; 4]> for Color {
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)?;
        if self.a == 255 { Ok(()) } else { write!(f, "{:02x}", self.a) }
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`. The `#` is optional.
impl FromStr for Color {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits: Option<Vec<u8>> = (text.strip_prefix('#').unwrap_or(text).chars())
            .map(|digit| digit.to_digit(16).map(|value| value as u8))
            .collect();
        let digits = digits.unwrap_or_default();
        let width = match digits.len() {
            3 | 4 => 1,
            6 | 8 => 2,
            _ => return Err("a colour is written #rrggbb or #rrggbbaa"),
        };
        let mut channels = [255; 4];
        for (channel, digits) in channels.iter_mut().zip(digits.chunks(width)) {
            *channel = digits[0] * 16 + digits[width - 1];
        }
        Ok(channels.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn multiplying_rounds_to_the_nearest() {
        for (a, b) in (0..=255).flat_map(|a| (0..=255).map(move |b| (a, b))) {
            let exact = (f64::from(a) * f64::from(b) / 255.0).round();
            assert_eq!(f64::from(multiply(a, b)), exact);
        }
    }

    #[test]
    fn premultiplied_values_survive_a_round_trip() {
        for (value, alpha) in (0..=255).flat_map(|alpha| (0..=alpha).map(move |v| (v, alpha))) {
            let texel = [value, 0, alpha, alpha];
            assert_eq!(Color::from_premultiplied(texel).premultiplied(), texel);
        }
    }

    #[test]
    fn colours_read_back_as_they_print() {
        for color in [Color::hex(0x0a1b2c), Color::rgba(1, 2, 3, 4)] {
            assert_eq!(color.to_string().parse(), Ok(color));
        }
        for wrong in ["", "#12", "#12345", "#gggggg", "#ééé", "+1+2+3"] {
            assert!(wrong.parse::<Color>().is_err(), "{wrong}");
        }
    }
}
