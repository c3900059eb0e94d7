//! Shows text a character at a time.

use super::{Text, graphemes};
use footlight_core::Context;
use footlight_describe::Describe;
use footlight_scene::NodeId;

/// How far a text's typewriter has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Describe)]
pub(crate) struct Typed {
    bytes: usize,
    /// Gains the speed on each tick, and pays the tick rate for a character, so whole speeds are exact.
    credit: f32,
}

impl Text {
    /// This text, appearing at `speed` characters a second. It is laid out whole from the start, so
    /// nothing moves as it goes.
    pub fn typewriter(self, speed: f32) -> Self {
        Self { typewriter: Some(speed), typed: Typed::default(), ..self }
    }

    /// As much of it as the typewriter has shown, or all of it if there is none.
    pub fn shown(&self) -> &str {
        let end = self.typewriter.map_or(usize::MAX, |_| self.typed.bytes);
        &self.text[..self.text.floor_char_boundary(end)]
    }

    /// Whether the typewriter has more to show.
    pub fn is_typing(&self) -> bool {
        self.typewriter.is_some() && self.typed.bytes < self.text.len()
    }

    /// Shows the rest at once.
    pub fn skip(&mut self) {
        self.typed = Typed { bytes: self.text.len(), credit: 0.0 };
    }
}

pub(crate) fn type_text(cx: &mut Context<'_>) {
    // Only read at first, since lending a page for writing copies it if a snapshot shares it.
    let texts = cx.scene.read::<(NodeId, &Text)>();
    let busy = texts.filter(|(_, text)| text.is_typing() && !text.is_loading());
    let rate = cx.time.rate() as f32;
    for node in busy.map(|(node, _)| node).collect::<Vec<_>>() {
        let Some(text) = cx.scene.get_mut::<Text>(node) else { continue };
        text.typed.credit += text.typewriter.unwrap_or(0.0).max(0.0);
        while text.typed.credit >= rate && text.is_typing() {
            let shown = text.shown().len();
            text.typed.bytes = shown + graphemes::first(&text.text[shown..]).len();
            text.typed.credit -= rate;
        }
        if !text.is_typing() {
            text.skip();
        }
    }
}
