//! The looks that a map's text objects can have, beyond those of any text.

use super::Text;
use footlight_2d::Placed;
use footlight_describe::Describe;
use footlight_draw::{Blend, ImageId, Quad, Region};
use glam::Vec2;

/// How far an italic glyph leans, for each unit of its height.
pub(crate) const SLANT: f32 = 0.2;

/// The looks that a [`Text`] can have beyond its font's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Describe)]
#[describe(short = Self::default())]
pub struct Emphasis {
    /// Its glyphs lean.
    pub italic: bool,
    /// It has a line under it.
    pub underline: bool,
    /// It has a line through it.
    pub strikeout: bool,
    /// How it is combined with what is behind it.
    pub blend: Blend,
}

impl Text {
    /// Emits the lines under and through each of its lines.
    pub(crate) fn draw_rules(&self, placed: Placed, mut emit: impl FnMut(Quad)) {
        let Emphasis { underline, strikeout, .. } = self.emphasis;
        if !(underline || strikeout) || self.is_loading() {
            return;
        }
        let (layout, matrix) = (self.layout.get(self), placed.to_affine());
        let thickness = (self.size / 16.0).max(1.0);
        for glyphs in layout.lines.iter().map(|line| &layout.glyphs[line.glyphs.clone()]) {
            let Some(first) = glyphs.first() else { continue };
            let left = glyphs.iter().fold(first.at.x, |left, it| left.min(it.at.x));
            let right = glyphs.iter().fold(left, |right, it| right.max(it.at.x + it.advance));
            // In ems below the baseline.
            for (_, drop) in [(underline, 0.08), (strikeout, -0.3)].into_iter().filter(|it| it.0) {
                let start = Vec2::new(left, first.at.y + drop * self.size);
                emit(Quad {
                    origin: matrix.transform_point2(start - layout.size * self.anchor),
                    x_axis: matrix.x_axis * (right - left),
                    y_axis: matrix.y_axis * thickness,
                    region: Region::new(0, 0, 1, 1),
                    tint: self.color,
                    image: ImageId::WHITE,
                });
            }
        }
    }
}
