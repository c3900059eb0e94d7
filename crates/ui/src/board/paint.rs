//! Turns each widget that has changed into a collage on its node.

use super::Board;
use super::frame::Grid;
use super::item::measure;
use crate::theme::{Look, Palette};
use crate::widgets::Kind;
use footlight_2d::{Collage, Plate};
use footlight_draw::{Color, Rect};
use footlight_scene::Scene;
use footlight_text::{Align, Text};
use glam::Vec2;

pub(crate) struct Brush<'a> {
    pub collage: Collage,
    pub palette: &'a Palette,
    pub grid: Grid,
    said: Vec<(String, Rect)>,
}

impl Board {
    pub(super) fn paint(&mut self, scene: &mut Scene) {
        let window = self.frame.as_ref().map_or(Vec2::ZERO, |frame| frame.size);
        let in_use = self.field_in_use();
        for (index, item) in self.items.iter_mut().enumerate() {
            item.is_new = false;
            if !std::mem::take(&mut item.needs_paint) {
                continue;
            }
            let editing = in_use == Some(index);
            item.slide_to_caret(editing);
            let (collage, said) = Default::default();
            let mut brush = Brush { collage, palette: &item.palette, grid: item.grid, said };
            if matches!(item.kind, Kind::Modal(_)) {
                // Large enough to cover the window while the dialog is tweened.
                brush.block(Rect::centered(Vec2::ZERO, window * 16.0), item.palette.colors.scrim);
            }
            let look = item.style.look(item.weights);
            brush.plate(item.rect(), &look);
            let lit = editing && (item.scroll.ticks == 0 || !self.focus.caret_is_dark);
            item.paint_content(&mut brush, &look, editing, lit);

            let Brush { mut collage, said, .. } = brush;
            (item.said, collage.is_painted) = (said, true);
            match scene.get_mut::<Collage>(item.node) {
                Some(old) => *old = collage,
                None if collage.is_empty() => {}
                None => scene.insert(item.node, collage),
            }
        }
    }
}

impl Brush<'_> {
    fn shape(&self, size: Vec2, color: Color) -> Plate {
        Plate::new(size.x, size.y, color).anchor(0.0, 0.0).pixelated(self.palette.pixel)
    }

    pub fn block(&mut self, rect: Rect, color: Color) {
        let (min, max) = (self.grid.point(rect.min), self.grid.point(rect.max));
        self.collage.add(self.shape(max - min, color), min, 1.0);
    }

    /// A box as `look` has it: its shadow, its fill or skin, and its ring.
    pub fn plate(&mut self, rect: Rect, look: &Look) {
        let min = self.grid.point(rect.min);
        let size = self.grid.point(rect.max) - min;
        let round = |color| self.shape(size, color).radius(look.radius);
        let (plain, ring) = (round(look.lit(look.fill)), round(Color::TRANSPARENT));
        if look.shadow.a > 0 {
            let blur = (size.min_element() / 9.0).min(1.2 * self.palette.size);
            let drop =
                if self.palette.pixel { self.palette.ring() } else { self.grid.line(blur / 2.0) };
            self.collage.add(round(look.faded(look.shadow)).blur(blur), min + Vec2::Y * drop, 1.0);
        }
        if look.skins[0].is_none() && (look.fill.a > 0 || look.edge.a > 0) {
            self.collage.add(
                plain.border(self.grid.line(look.border), look.faded(look.edge)),
                min,
                1.0,
            );
        }
        for (skin, opacity) in look.skins.iter().flatten() {
            let mut skin = (**skin).clone();
            let tint = look.lit(skin.sprite.tint);
            (skin.size, skin.sprite.tint) =
                (size, Color { a: (f32::from(tint.a) * opacity) as u8, ..tint });
            self.collage.add(skin, min, 1.0);
        }
        if look.ring.a > 0 {
            self.collage.add(
                ring.border(self.grid.line(self.palette.ring()), look.faded(look.ring)),
                min,
                1.0,
            );
        }
    }

    /// `text`, wrapped to `rect` if need be, and `down` of the way down it.
    pub fn words(&mut self, text: &Text, rect: Rect, align: Align, down: f32, look: &Look) {
        let (mut text, room) = (text.clone().align(align), rect.size());
        if measure(&text).x > room.x + 1.0 / self.grid.0 {
            text.wrap = Some(room.x);
        }
        let across = match align {
            Align::Center => 0.5,
            Align::End => 1.0,
            _ => 0.0,
        };
        let corner = rect.min + (room - measure(&text)) * Vec2::new(across, down);
        self.line(text, corner, look);
    }

    /// `text` from `corner`, and noted as on show.
    pub fn line(&mut self, text: Text, corner: Vec2, look: &Look) {
        if !text.text.is_empty() {
            let min = self.grid.point(corner);
            self.said.push((text.text.clone(), Rect { min, max: min + measure(&text) }));
            self.sign(text, corner, look);
        }
    }

    /// Text that is a part of a widget, and no word.
    pub fn sign(&mut self, mut text: Text, corner: Vec2, look: &Look) {
        text.color = look.faded(look.color);
        if look.outline.a > 0 {
            text = text.outline(self.palette.ring(), look.faded(look.outline));
        }
        self.collage.add(text, self.grid.point(corner), 1.0);
    }
}
