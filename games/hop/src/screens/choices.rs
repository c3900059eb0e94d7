//! A column of words to choose from.

use crate::look;
use footlight::prelude::*;

#[derive(Clone, Debug, Default)]
pub struct Choices {
    rows: Vec<(NodeId, &'static str)>,
    current: usize,
}

impl Choices {
    pub fn spawn(cx: &mut Context, top: f32, words: &[&'static str]) -> Self {
        let mut choices = Self::default();
        for (row, &word) in words.iter().enumerate() {
            let (node, text) =
                (Node::new(word).at(192.0, top + 14.0 * row as f32).z(5.0), look::text(cx, word));
            choices.rows.push((cx.scene.spawn(node, text), word));
        }
        choices.show(cx.scene);
        choices
    }

    /// Follows the player's input, and returns the word that was chosen on this tick.
    pub fn update(&mut self, cx: &mut Context) -> Option<&'static str> {
        for (action, step) in [("next", 1), ("previous", self.rows.len() - 1)] {
            if cx.input.pressed(action) {
                self.current = (self.current + step) % self.rows.len();
                self.show(cx.scene);
                cx.audio().play("sound/menu-move.ogg");
            }
        }
        cx.input.pressed("confirm").then(|| {
            cx.audio().play("sound/menu-select.ogg").detached();
            self.rows[self.current].1
        })
    }

    fn show(&self, scene: &mut Scene) {
        for (row, &(node, word)) in self.rows.iter().enumerate() {
            let Some(text) = scene.get_mut::<Text>(node) else { continue };
            (text.text, text.color) = match row == self.current {
                true => (format!("> {word} <"), look::GOLD),
                false => (word.to_owned(), look::WHITE),
            };
        }
    }
}
