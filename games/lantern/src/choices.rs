//! A column of things to choose from, with the keyboard, a gamepad or the mouse.

use crate::look;
use footlight::prelude::*;

const ROW: Vec2 = vec2(90.0, 13.0);

#[derive(Clone, Debug, Default)]
pub struct Choices {
    rows: Vec<(&'static str, NodeId)>,
    cursor: NodeId,
    top: f32,
    selected: usize,
}

impl Choices {
    /// Spawns a row for each of `names`, the first at `top`.
    pub fn spawn(cx: &mut Context, top: f32, names: &[&'static str]) -> Self {
        let cursor = look::item(cx, look::CURSOR);
        let mut choices =
            Self { cursor: cx.scene.spawn(Node::new("cursor"), cursor), top, ..Self::default() };
        for (index, &name) in names.iter().enumerate() {
            let text = look::text(cx, name, look::MIST);
            choices.rows.push((
                name,
                look::label(cx, Node::new(name).position(choices.center(index)), text),
            ));
        }
        choices.select(cx.scene, 0);
        choices
    }

    /// Follows this tick's input, and returns the row that was chosen, if one was.
    pub fn update(&mut self, cx: &mut Context) -> Option<&'static str> {
        let (count, before) = (self.rows.len(), self.selected);
        let pointer = cx.projection().to_world(cx.input.pointer());
        let hovered =
            (0..count).find(|&index| Rect::centered(self.center(index), ROW).contains(pointer));
        let clicked = hovered.is_some() && cx.input.pressed(MouseButton::Left);

        if let Some(index) = hovered.filter(|_| cx.input.pointer_moved() || clicked) {
            self.select(cx.scene, index);
        } else if cx.input.pressed("next") {
            self.select(cx.scene, (self.selected + 1) % count);
        } else if cx.input.pressed("previous") {
            self.select(cx.scene, (self.selected + count - 1) % count);
        }
        if self.selected != before {
            cx.audio().play("sound/menu-move.ogg");
        }
        let chosen = clicked || cx.input.pressed("confirm");
        if chosen {
            cx.audio().play("sound/menu-select.ogg").detached();
        }
        chosen.then(|| self.rows[self.selected].0)
    }

    fn center(&self, index: usize) -> Vec2 {
        vec2(look::VIEW.x / 2.0, self.top + index as f32 * ROW.y)
    }

    fn select(&mut self, scene: &mut Scene, selected: usize) {
        self.selected = selected;
        scene.teleport(self.cursor, self.center(selected) - vec2(36.0, 0.0));
        for (index, &(_, node)) in self.rows.iter().enumerate() {
            if let Some(text) = scene.get_mut::<Text>(node) {
                text.color = if index == selected { look::AMBER } else { look::MIST };
            }
        }
    }
}
