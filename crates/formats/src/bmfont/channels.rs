//! Finds a glyph's colours in the channels of its page.

use super::{BmFont, Glyph};
use footlight_draw::{Color, Pixels};

const ALPHA: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Channels {
    /// Each channel holds other glyphs.
    pub packed: bool,
    pub has_outline: bool,
    /// Of red, green, blue and alpha.
    pub contents: [Content; 4],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Content {
    /// The glyph's coverage, or its outline's.
    #[default]
    Coverage,
    /// The outline's coverage in the lower half of the range, and the glyph's in the upper.
    Both,
    Zero,
    One,
}

impl From<i64> for Content {
    fn from(code: i64) -> Self {
        match code {
            2 => Self::Both,
            3 => Self::Zero,
            4 => Self::One,
            _ => Self::Coverage,
        }
    }
}

/// One of a font's pictures, and how glyphs are stored in it: in colour, in grey with no alpha, or
/// one to a channel.
#[derive(Clone, Debug)]
pub struct Page {
    pixels: Pixels,
    channels: Channels,
    /// The one channel that holds all its glyphs, if they have no colours.
    only: Option<usize>,
}

impl Page {
    /// `pixels` as a page of `font`.
    pub fn new(font: &BmFont, pixels: Pixels) -> Self {
        let mut channels = font.channels;
        let alpha = channels.contents[ALPHA];
        let filled =
            |&index: &usize| !matches!(channels.contents[index], Content::Zero | Content::One);
        let all = |test: fn(&[u8; 4]) -> bool| pixels.rgba().iter().all(test);
        let only = if all(|&[r, g, b, a]| a == 255 && r == g && g == b) {
            // The file describes an 8-bit picture's one channel as alpha.
            if alpha == Content::Both {
                channels.contents[0] = alpha;
            }
            Some(0)
        } else if all(|texel| texel[ALPHA] == 0)
            || alpha == Content::One && all(|t| t[ALPHA] == 255)
        {
            (0..ALPHA).find(filled)
        } else {
            (alpha == Content::Both && channels.has_outline).then_some(ALPHA)
        };
        Self { pixels, channels, only }
    }

    /// The picture as it is stored.
    pub fn pixels(&self) -> &Pixels {
        &self.pixels
    }

    /// The colour of `glyph` at `x` and `y` from its top left corner. A glyph with no colours of its
    /// own is white, and its outline black.
    pub fn color(&self, glyph: &Glyph, x: u32, y: u32) -> Color {
        let region = glyph.region;
        let inside = x < region.width.into() && y < region.height.into();
        let texel = || self.pixels.get(u32::from(region.x) + x, u32::from(region.y) + y);
        let Some(texel) = inside.then(texel).flatten() else { return Color::TRANSPARENT };
        let own =
            [4, 2, 1, 8].iter().position(|&bit| self.channels.packed && glyph.channels == bit);
        let Some(channel) = own.or(self.only) else { return texel };
        let value = texel.to_array()[channel];
        if self.channels.has_outline && self.channels.contents[channel] == Content::Both {
            let light = (2 * i32::from(value) - 255).max(0) as u8;
            Color::rgba(light, light, light, value.saturating_mul(2))
        } else {
            Color { a: value, ..Color::WHITE }
        }
    }
}
