//! Where a caret stands in a text.

use super::Text;
use super::layout::Glyph;
use footlight_draw::Rect;

impl Text {
    /// Where a caret before `byte` stands in the node's space: a box of no width, as high as a line.
    /// Past the end, it is after the last character.
    pub fn caret(&self, byte: usize) -> Rect {
        let layout = self.layout.get(self);
        let byte = self.text.floor_char_boundary(byte);
        let index = layout.lines.partition_point(|line| line.start <= byte).saturating_sub(1);
        let x = layout.lines.get(index).map_or(0.0, |line| {
            let glyphs = &layout.glyphs[line.glyphs.clone()];
            let before = glyphs.iter().filter(|glyph| glyph.start as usize <= byte);
            // Of the glyphs of one cluster, the widest is the letter and the others are its marks.
            let holder =
                before.max_by(|a, b| a.start.cmp(&b.start).then(a.advance.total_cmp(&b.advance)));
            holder.map_or(line.indent, |glyph| self.across(glyph, byte))
        });
        let (corner, pitch) =
            (-layout.size * self.anchor, layout.size.y / layout.lines.len().max(1) as f32);
        Rect::new(corner.x + x, corner.y + index as f32 * pitch, 0.0, pitch)
    }

    /// The characters of a ligature share its width evenly.
    fn across(&self, glyph: &Glyph, byte: usize) -> f32 {
        let count =
            |end: usize| self.text.get(glyph.start as usize..end).map_or(0, |s| s.chars().count());
        let share = (count(byte) as f32 / count(glyph.end as usize).max(1) as f32).min(1.0);
        glyph.at.x + glyph.advance * if glyph.leftwards { 1.0 - share } else { share }
    }
}
