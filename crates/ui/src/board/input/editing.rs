//! Typing into the text field that has the focus.

use super::keys::{Modifiers, Outcome, is_global};
use crate::TextField;
use crate::board::Board;
use crate::widgets::{Kind, Motion, Step};
use footlight_core::{Context, Event, Key, Secrecy};

fn is_secret(kind: &Kind) -> bool {
    matches!(kind, Kind::TextField(field) if field.is_secret())
}

impl Board {
    /// The field that has the focus, or that the keyboard on the screen is for.
    pub fn field_in_use(&self) -> Option<usize> {
        let index = self.index_of(self.popups.field().or(self.focus.node)?)?;
        matches!(self.items[index].kind, Kind::TextField(_)).then_some(index)
    }

    /// Says that a secret field is on show, so that the next tick may type into it.
    pub fn expect_secrets(&self, cx: &mut Context<'_>) {
        if self.items.iter().any(|item| is_secret(&item.kind)) {
            cx.window.keep_secret(Secrecy::Expected);
        }
    }

    /// Says whether the event that is about to be taken goes to a secret field.
    pub fn keep_secrets(&self, cx: &mut Context<'_>) {
        if self.field_in_use().is_some_and(|index| is_secret(&self.items[index].kind)) {
            let is_picked = self.popups.field().is_some();
            cx.window.keep_secret(if is_picked { Secrecy::Picked } else { Secrecy::Typed });
        }
    }

    pub(super) fn edit_field(
        &mut self,
        cx: &mut Context<'_>,
        index: usize,
        edit: impl FnOnce(&mut TextField),
    ) {
        self.change(cx, index, |field: &TextField| field.text.clone(), edit);
    }

    pub(super) fn take_text(&mut self, cx: &mut Context<'_>, event: &Event) -> bool {
        // What a key that the UI used has typed is the UI's too.
        let Some(index) = self.field_in_use() else { return self.keys.has_taken_any() };
        if matches!(event, Event::Text(_)) && self.keys.is_typing_by_accident() {
            return true;
        }
        self.edit_field(cx, index, |field| match event {
            Event::Preedit(text, cursor) => {
                let caret = cursor.map_or(text.len(), |(_, end)| end);
                field.composing = (!text.is_empty()).then(|| (text.clone(), caret));
            }
            Event::Text(text) | Event::Paste(text) if !text.chars().all(char::is_control) => {
                field.composing = None;
                field.insert(text);
            }
            _ => {}
        });
        true
    }

    pub(super) fn edit(&mut self, cx: &mut Context<'_>, key: Key, held: Modifiers) -> Outcome {
        let Some(index) = self.field_in_use().filter(|_| !is_global(key)) else {
            return Outcome::Unused;
        };
        let Some(field) = cx.scene.get::<TextField>(self.items[index].node) else {
            return Outcome::Unused;
        };
        if field.composing.is_some() {
            // Every key is the input method's, which says what became of the composition.
            return Outcome::Used;
        }
        let step = match (held.meta, held.control || held.alt) {
            (true, _) => Step::Line,
            (_, true) => Step::Word,
            _ => Step::Character,
        };
        // AltGr, which types characters, is Ctrl and Alt together on some systems.
        let command = (held.control || held.meta) && !held.alt;
        let forward = matches!(key, Key::ArrowRight | Key::End | Key::Delete);
        let (motion, selected) = (Motion { step, forward }, &field.text[field.selection()]);
        let cuts = command && key == Key::KeyX || held.shift && key == Key::Delete;
        match key {
            Key::ArrowUp | Key::ArrowDown | Key::PageUp | Key::PageDown => return Outcome::Unused,
            Key::Tab | Key::Enter | Key::NumpadEnter | Key::Escape => return Outcome::Unused,
            Key::ArrowLeft | Key::ArrowRight if self.popups.field().is_some() => {
                return Outcome::Unused;
            }
            _ if !selected.is_empty()
                && !field.is_secret()
                && (cuts || command && matches!(key, Key::KeyC | Key::Insert)) =>
            {
                cx.window.copy(selected);
                if cuts {
                    self.edit_field(cx, index, |field| field.insert(""));
                }
                return Outcome::Used;
            }
            Key::KeyA if command => self.edit_field(cx, index, |field| field.select(0..usize::MAX)),
            Key::ArrowLeft | Key::ArrowRight => {
                self.edit_field(cx, index, |field| field.travel(motion, held.shift))
            }
            Key::Home | Key::End => {
                self.edit_field(cx, index, |field| {
                    field.travel(Motion { step: Step::Line, forward }, held.shift)
                });
            }
            Key::Backspace | Key::Delete => {
                self.edit_field(cx, index, |field| field.delete(motion))
            }
            _ => return Outcome::Used,
        }
        Outcome::Repeats
    }
}
