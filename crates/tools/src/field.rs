//! One line of text that is being edited.

use crate::hotkey::{control, shift};
use crate::sketch::{AMBER, CHOSEN, FAINT, INK, Sketch, inset};
use footlight_core::{Event, Key, LocalContext};
use footlight_draw::Rect;
use std::ops::Range;

/// The most characters in a field. Any line of them is within a command's limit.
const LONGEST: usize = 1000;

#[derive(Default)]
pub(crate) struct Field {
    chars: Vec<char>,
    caret: usize,
    /// The other end of the selection.
    anchor: usize,
    /// What an input method is composing.
    preedit: String,
    /// The first character in view.
    first: usize,
}

impl Field {
    pub fn text(&self) -> String {
        self.chars.iter().collect()
    }

    pub fn set(&mut self, text: &str) {
        *self = Self::default();
        self.insert(text);
    }

    /// While it is, the keys are the input method's.
    pub fn is_composing(&self) -> bool {
        !self.preedit.is_empty()
    }

    /// For when it has lost the focus, and so will not hear how a composition ends.
    pub fn stop_composing(&mut self) {
        self.preedit.clear();
    }

    pub fn select_all(&mut self) {
        (self.anchor, self.caret) = (0, self.chars.len());
    }

    pub fn edit(&mut self, cx: &mut LocalContext<'_>, event: &Event) {
        match event {
            Event::Text(text) => {
                self.stop_composing();
                self.insert(text);
            }
            Event::Paste(text) => self.insert(text.trim_end_matches('\n')),
            Event::Preedit(text, _) => self.preedit = text.chars().take(LONGEST).collect(),
            Event::KeyDown(key) | Event::KeyRepeat(key) if !self.is_composing() => {
                self.press(cx, *key)
            }
            _ => {}
        }
    }

    fn press(&mut self, cx: &mut LocalContext<'_>, key: Key) {
        let (control, selection) = (control(cx.input), self.selection());
        let to = match key {
            Key::ArrowLeft | Key::Backspace if control => {
                let before = &self.chars[..self.caret];
                let end = before.iter().rposition(|c| c.is_alphanumeric()).unwrap_or(0);
                before[..end].iter().rposition(|c| !c.is_alphanumeric()).map_or(0, |at| at + 1)
            }
            Key::ArrowRight | Key::Delete if control => {
                let mut after = self
                    .chars
                    .iter()
                    .enumerate()
                    .skip(self.caret)
                    .skip_while(|(_, c)| !c.is_alphanumeric());
                after.find(|(_, c)| !c.is_alphanumeric()).map_or(self.chars.len(), |(at, _)| at)
            }
            Key::ArrowLeft if !selection.is_empty() && !shift(cx.input) => selection.start,
            Key::ArrowRight if !selection.is_empty() && !shift(cx.input) => selection.end,
            Key::ArrowLeft | Key::Backspace => self.caret.saturating_sub(1),
            Key::ArrowRight | Key::Delete => self.chars.len().min(self.caret + 1),
            Key::Home => 0,
            Key::End => self.chars.len(),
            Key::KeyA if control => return self.select_all(),
            Key::KeyC | Key::KeyX if control && !selection.is_empty() => {
                cx.copy(String::from_iter(&self.chars[selection]));
                if key == Key::KeyX {
                    self.insert("");
                }
                return;
            }
            _ => return,
        };
        if matches!(key, Key::Backspace | Key::Delete) {
            self.caret = if selection.is_empty() { to } else { self.caret };
            self.insert("");
        } else {
            (self.caret, self.anchor) = (to, if shift(cx.input) { self.anchor } else { to });
        }
    }

    fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    /// Puts `text` in place of the selection.
    fn insert(&mut self, text: &str) {
        let selection = self.selection();
        let after = self.chars.len() - selection.end;
        let new = text.chars().take(LONGEST - selection.start - after);
        self.chars.splice(selection, new.map(|c| if c.is_control() { ' ' } else { c }));
        self.caret = self.chars.len() - after;
        self.anchor = self.caret;
    }

    /// Shows it with the focus, followed by a faint `hint`.
    pub fn show(&mut self, cx: &mut LocalContext<'_>, sketch: &mut Sketch, rect: Rect, hint: &str) {
        let mut chars = self.chars.clone();
        chars.splice(self.caret..self.caret, self.preedit.chars());
        let caret = self.caret + self.preedit.chars().count();
        let columns = sketch.columns(rect.size().x).max(1);
        self.first = self
            .first
            .min((chars.len() + 1).saturating_sub(columns))
            .clamp((caret + 1).saturating_sub(columns), caret);
        let (first, column) = (self.first, sketch.column);
        let line = inset(rect, 0.0, (rect.size().y - sketch.row) / 2.0 + sketch.hair);
        let place = |range: Range<usize>| {
            let [start, end] = [range.start, range.end]
                .map(|at| (at.clamp(first, first + columns) - first) as f32 * column);
            Rect::new(line.min.x + start, line.min.y, end - start, line.size().y)
        };
        let marked = if self.preedit.is_empty() { self.selection() } else { self.caret..caret };
        sketch.plate(place(marked), CHOSEN);
        let rest =
            sketch.text(rect, &String::from_iter(chars.iter().skip(first).take(columns)), INK);
        sketch.text(rest, hint, FAINT);
        let mut bar = place(caret..caret);
        bar.max.x += 2.0 * sketch.hair;
        sketch.plate(bar, AMBER);
        cx.text_input(bar);
    }
}
