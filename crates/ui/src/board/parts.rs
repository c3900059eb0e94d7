//! The parts of each kind of widget: where they are, and how they are painted.

use super::item::measure;
use super::{Brush, Item};
use crate::theme::{Look, State};
use crate::widgets::Kind;
use crate::{Choice, Slider, TextField};
use footlight_draw::Rect;
use footlight_text::{Align, Text};
use glam::Vec2;
use unicode_segmentation::UnicodeSegmentation;

/// The middle `height` of `rect`.
fn band(item: &Item, rect: Rect, height: f32) -> Rect {
    let height = item.grid.line(height);
    let top = item.grid.snap(rect.min.y + (rect.size().y - height) / 2.0 - 0.01);
    Rect::new(rect.min.x, top, rect.size().x, height)
}

fn between(rect: Rect, left: f32, right: f32) -> Rect {
    Rect { min: rect.min.with_x(left), max: rect.max.with_x(right) }
}

impl Item {
    /// Where its caption goes, and the control that is to the right of it.
    pub fn halves(&self) -> (Rect, Rect) {
        let (face, em) = (self.local(self.face), self.palette.size);
        let is_toggle = matches!(self.kind, Kind::Toggle(_));
        match self.content.text {
            Some(_) => {
                let split = face.max.x - self.content.rest.x;
                (
                    between(face, face.min.x, split),
                    between(face, self.grid.snap(split + em), face.max.x),
                )
            }
            None if is_toggle => {
                (face, between(face, face.min.x, face.min.x + self.content.rest.x))
            }
            None => (face, face),
        }
    }

    /// The line along which the middle of a slider's knob goes, as high as the knob.
    pub fn travel(&self, slider: &Slider) -> Rect {
        let (control, em) = (self.halves().1, self.palette.size);
        let ends = [*slider.range.start(), *slider.range.end(), slider.last_step()];
        let widths =
            ends.map(|end| measure(&self.palette.text(&self.style, slider.readout(end))).x);
        let readout = widths.into_iter().fold(0.0, f32::max) + 0.4 * em;
        let knob = band(self, control, 0.95 * em);
        let half = knob.size().y / 2.0;
        between(knob, knob.min.x + half, (knob.max.x - readout - half).max(knob.min.x + half + 1.0))
    }

    /// Each tab has its own width, and an equal share of what is to spare.
    pub fn tab_rects(&self) -> impl Iterator<Item = Rect> {
        let strip = self.local(self.face);
        let total: f32 = self.texts.iter().map(|text| measure(text).x).sum();
        let spare = (strip.size().x - total) / self.texts.len() as f32;
        self.texts.iter().scan(strip.min.x, move |x, text| {
            let left = std::mem::replace(x, *x + measure(text).x + spare);
            Some(between(strip, self.grid.snap(left), self.grid.snap(*x)))
        })
    }

    /// Where a caret before `byte` of a field's text is, in the item's own space.
    pub fn caret_before(&self, byte: usize) -> Rect {
        let Some(text) = self.texts.first() else { return Rect::default() };
        let byte =
            if let Kind::TextField(field) = &self.kind { field.masked_byte(byte) } else { byte };
        let (face, caret) = (self.local(self.face), text.caret(byte));
        let x = self.grid.snap(face.min.x + caret.min.x - self.scroll.at as f32);
        band(self, between(face, x, x + self.grid.line(self.palette.size / 12.0)), caret.size().y)
    }

    pub fn caret(&self) -> Rect {
        match &self.kind {
            Kind::TextField(field) => self.caret_before(field.display().1),
            _ => Rect::default(),
        }
    }

    /// Slides a field's text so that its caret shows, or back to the start if it is not in use.
    pub(super) fn slide_to_caret(&mut self, editing: bool) {
        if let (Kind::TextField(field), Some(text)) = (&self.kind, self.texts.first()) {
            let (x, room) =
                (text.caret(field.masked_byte(field.display().1)).min.x, self.face.size().x);
            let slid = (self.scroll.at as f32).max(x - room).min(x).min(measure(text).x - room);
            self.scroll.at = if editing { self.grid.snap(slid.max(0.0)).into() } else { 0.0 };
        }
    }

    /// As much of a label's text as fits in `room` with an ellipsis, unless all of it fits.
    fn shortened(&self, room: f32) -> Option<Text> {
        let (whole, room) = (&self.texts[0], room + 0.5 / self.grid.0);
        if measure(whole).x <= room {
            return None;
        }
        let cut = |end: usize| {
            let mut text = whole.clone();
            text.set([whole.text[..end].trim_end(), "…"].concat());
            text
        };
        let ends = Vec::from_iter(whole.text.grapheme_indices(true).map(|(at, _)| at));
        Some(match ends[..ends.partition_point(|&end| measure(&cut(end)).x <= room)].last() {
            Some(&end) => cut(end),
            None => Text::new(""),
        })
    }

    fn part(&self, name: &str) -> Look {
        self.palette.style(name, None).look(self.weights)
    }

    pub(super) fn paint_content(
        &self,
        brush: &mut Brush<'_>,
        look: &Look,
        editing: bool,
        lit: bool,
    ) {
        let (face, em) = (self.local(self.face), self.palette.size);
        if let (Kind::Toggle(_) | Kind::Slider(_) | Kind::Choice(_), Some(text)) =
            (&self.kind, &self.content.text)
        {
            brush.words(text, self.halves().0, Align::Start, 0.5, look);
        }
        match &self.kind {
            Kind::Label(label) => {
                let look = Look { color: label.color.unwrap_or(look.color), ..look.clone() };
                let cut = label.one_line.then(|| self.shortened(face.size().x)).flatten();
                brush.words(cut.as_ref().unwrap_or(&self.texts[0]), face, label.align, 0.0, &look);
            }
            Kind::Button(_) => {
                self.texts.iter().for_each(|text| brush.words(text, face, Align::Center, 0.5, look))
            }
            Kind::Picture(picture) => {
                let Some(bounds) = self.bounds.filter(|bounds| bounds.size().min_element() > 0.0)
                else {
                    return;
                };
                let scale = (face.size() / bounds.size()).min_element();
                let scale = if self.palette.pixel && scale >= 1.0 { scale.floor() } else { scale };
                let corner = self.grid.point(face.center() - bounds.size() * scale / 2.0);
                let mut sprite = picture.sprite.clone().anchor(0.0, 0.0);
                sprite.tint = look.lit(sprite.tint);
                brush.collage.add(sprite, corner, scale);
            }
            Kind::Progress(progress) => {
                let mut fill = self.part("fill");
                if let Some(color) = progress.color {
                    (fill.fill, fill.skins) = (color, Default::default());
                }
                if progress.value > 0.0 {
                    let width = self.grid.line(face.size().x * progress.value.min(1.0));
                    brush.plate(between(face, face.min.x, face.min.x + width), &fill);
                }
            }
            Kind::Toggle(_) => {
                let (track, on) =
                    (band(self, self.halves().1, 1.1 * em), self.weights[State::On as usize]);
                let (on, inset) = (on * on * (3.0 - 2.0 * on), self.grid.line(0.14 * em));
                let (fill, side) = (self.part("fill"), track.size().y - 2.0 * inset);
                brush.plate(track, &self.part("track"));
                brush.plate(track, &Look { opacity: fill.opacity * on, ..fill });
                let left = self
                    .grid
                    .snap(track.min.x + inset + (track.size().x - side - 2.0 * inset) * on);
                brush.plate(Rect::new(left, track.min.y + inset, side, side), &self.part("knob"));
            }
            Kind::Slider(slider) => self.paint_slider(brush, look, slider),
            Kind::Choice(choice) => self.paint_choice(brush, look, choice),
            Kind::TextField(field) => self.paint_field(brush, look, field, editing, lit),
            Kind::Tabs(_) => {
                let (style, mut strip) = (self.palette.style("tab", None), self.part("track"));
                strip.radius = self.palette.radius;
                brush.plate(face, &strip);
                for ((rect, text), weights) in self.tab_rects().zip(&self.texts).zip(&self.parts) {
                    let look = style.look(*weights);
                    brush.plate(rect, &look);
                    brush.line(text.clone(), rect.center() - measure(text) / 2.0, &look);
                }
            }
            _ => {}
        }
        if let (Some((_, thumb)), Some(weights)) = (self.bar(), self.parts.first()) {
            brush.plate(thumb, &self.palette.style("scrollbar", None).look(*weights));
        }
    }

    fn paint_slider(&self, brush: &mut Brush<'_>, look: &Look, slider: &Slider) {
        let (travel, control) = (self.travel(slider), self.halves().1);
        let (side, half) = (travel.size().y, travel.size().y / 2.0);
        // As much of the knob is above the track as is below it.
        let rim = self.grid.snap(0.3 * side);
        let track = Rect {
            min: travel.min + Vec2::new(-half, rim),
            max: travel.max + Vec2::new(half, -rim),
        };
        let x = travel.min.x + travel.size().x * slider.share();
        brush.plate(track, &self.part("track"));
        brush.plate(between(track, track.min.x, x), &self.part("fill"));
        brush.plate(
            Rect::new(self.grid.snap(x - half), travel.min.y, side, side),
            &self.part("knob"),
        );
        let readout = self.palette.text(&self.style, slider.readout(slider.value));
        brush.words(&readout, control, Align::End, 0.5, &self.quiet(look));
    }

    fn paint_choice(&self, brush: &mut Brush<'_>, look: &Look, choice: &Choice) {
        let control = self.halves().1;
        if let Some(text) = self.texts[1..].get(choice.selected) {
            brush.words(text, control, Align::Center, 0.5, look);
        }
        let mut arrows = self.quiet(look);
        arrows.color =
            arrows.color.lerp(self.palette.colors.accent, self.weights[State::Focus as usize]);
        let signs = if self.palette.pixel { ["<", ">"] } else { ["◂", "▸"] };
        for (sign, across) in signs.into_iter().zip([0.0, 1.0]) {
            let text = self.palette.text(&self.style, sign);
            let corner = control.min + (control.size() - measure(&text)) * Vec2::new(across, 0.5);
            brush.sign(text, corner, &arrows);
        }
    }

    fn paint_field(
        &self,
        brush: &mut Brush<'_>,
        look: &Look,
        field: &TextField,
        editing: bool,
        lit: bool,
    ) {
        let (face, accent) = (self.local(self.face), self.palette.colors.accent);
        let (caret, marked) = (self.caret(), field.display().2);
        let corner = Vec2::new(face.min.x - self.scroll.at as f32, caret.min.y);
        brush.collage.clip(Some(between(self.rect(), face.min.x, face.max.x + caret.size().x)));
        if editing && !marked.is_empty() {
            let [a, b] = [marked.start, marked.end].map(|byte| self.caret_before(byte).min.x);
            let mut mark = between(caret, a.min(b), a.max(b));
            if field.composing.is_some() {
                mark.min.y = mark.max.y - caret.size().x;
            }
            brush
                .block(mark, accent.with_alpha(if field.composing.is_some() { 1.0 } else { 0.35 }));
        }
        match self.texts[0].text.is_empty() {
            true => brush.line(self.texts[1].clone(), corner, &self.quiet(look)),
            false => brush.line(self.texts[0].clone(), corner, look),
        }
        if lit {
            brush.block(caret, accent);
        }
    }

    fn quiet(&self, look: &Look) -> Look {
        Look { color: self.palette.colors.muted, ..look.clone() }
    }
}
