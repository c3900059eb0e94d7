//! What is selected: a node's transform and switches, and below them its [values](super::values).

use super::panel::Panel;
use super::tree::Item;
use super::values::{self, Entry, Value};
use super::{Act, Focus};
use crate::field::Field;
use crate::scroller::Scroller;
use crate::sketch::*;
use footlight_core::LocalContext;
use footlight_draw::Rect;
use footlight_scene::{NodeId, Scene, Transform, Transform3};
use glam::EulerRot;

/// The seconds for which a refused edit is explained.
const COMPLAINT: f32 = 5.0;

pub(super) struct Number {
    /// Its name for the `edit` command.
    pub field: &'static str,
    label: &'static str,
    /// What dragging it by a pixel adds.
    pub step: f32,
}

/// In rows of three.
const NUMBERS: [Number; 6] = [
    Number { field: "x", label: "x", step: 1.0 },
    Number { field: "y", label: "y", step: 1.0 },
    Number { field: "z", label: "z", step: 0.1 },
    Number { field: "scale_x", label: "sx", step: 0.01 },
    Number { field: "scale_y", label: "sy", step: 0.01 },
    Number { field: "rotation", label: "rot", step: 0.01 },
];

/// For a node with a 3D transform.
const NUMBERS_3D: [Number; 9] = [
    Number { field: "x", label: "x", step: 0.02 },
    Number { field: "y", label: "y", step: 0.02 },
    Number { field: "z", label: "z", step: 0.02 },
    Number { field: "scale_x", label: "sx", step: 0.01 },
    Number { field: "scale_y", label: "sy", step: 0.01 },
    Number { field: "scale_z", label: "sz", step: 0.01 },
    Number { field: "yaw", label: "yaw", step: 0.01 },
    Number { field: "pitch", label: "pit", step: 0.01 },
    Number { field: "roll", label: "rol", step: 0.01 },
];

#[derive(Default)]
pub(super) struct Details {
    pub scroller: Scroller,
    /// Those of the [`numbers`](Self::numbers), as they were last shown.
    pub values: [f32; 9],
    is_3d: bool,
    /// As they were last shown.
    rows: Vec<Value>,
    /// That of the field that is being typed.
    pub path: String,
    /// What is being typed.
    pub field: Field,
    /// What the field began with.
    untouched: String,
    shown: Option<Item>,
    /// With the seconds that it has left.
    complaint: Option<(String, f32)>,
}

impl Details {
    /// The numbers that are on show.
    pub fn numbers(&self) -> &'static [Number] {
        if self.is_3d { &NUMBERS_3D } else { &NUMBERS }
    }

    pub fn start_typing(&mut self, index: usize) {
        self.type_over(self.values[index].to_string());
    }

    /// The first field from the row `from` on that can be edited, with its row.
    pub fn entry(&self, from: usize) -> Option<(usize, Entry)> {
        self.rows.iter().enumerate().skip(from).find_map(|(index, row)| match row {
            Value::Field(entry) if entry.can_edit() => Some((index, entry.clone())),
            _ => None,
        })
    }

    pub fn type_over(&mut self, text: String) {
        self.untouched = text;
        self.field.set(&self.untouched);
        self.field.select_all();
    }

    pub fn typed(&self) -> Option<String> {
        Some(self.field.text()).filter(|text| *text != self.untouched)
    }

    pub fn show(
        &mut self,
        panel: &mut Panel,
        cx: &mut LocalContext<'_>,
        mut area: Rect,
        item: Item,
        focus: Option<Focus>,
    ) {
        if self.shown.replace(item) != Some(item) {
            (self.scroller, self.complaint) = Default::default();
        }
        let Sketch { row, pad, .. } = panel.sketch;
        let title = cut_top(&mut area, row + pad);
        panel.sketch.fill(title, BAR);
        cut_top(&mut area, (pad / 2.0).ceil());
        let (title, game) = (inset(title, pad, 0.0), cx.game);
        match (item.node(), item.screen(&game.screens)) {
            (Some(node), Some(screen)) => {
                let title = panel.sketch.text_right(title, &node.to_string(), FAINT);
                panel.sketch.text(
                    title,
                    screen.scene.tag(node).filter(|tag| !tag.is_empty()).unwrap_or("_"),
                    AMBER,
                );
                self.show_editors(panel, cx, &mut area, screen.scene, node, focus);
                self.rows = Value::of(cx, screen.scene, node);
            }
            (None, Some(screen)) => {
                let title =
                    panel.sketch.text_right(title, &format!("blocks {:?}", screen.blocks), FAINT);
                panel.sketch.text(title, screen.name, AMBER);
                self.rows = vec![
                    Value::pretty(screen.name, screen.value),
                    Value::pretty("State", screen.state),
                ];
            }
            _ => {
                panel.sketch.text(title, "The whole game", AMBER);
                self.rows = vec![Value::pretty("Resources", &game.resources)];
            }
        }
        self.hear_replies(cx);
        let complaint = self.complaint.as_ref().map(|(text, _)| &**text);
        let typing =
            matches!(focus, Some(Focus::Field(_))).then_some((&*self.path, &mut self.field));
        values::show((panel, &mut self.scroller, cx), area, (&self.rows, complaint), typing);
    }

    fn show_editors(
        &mut self,
        panel: &mut Panel,
        cx: &mut LocalContext<'_>,
        area: &mut Rect,
        scene: &Scene,
        node: NodeId,
        focus: Option<Focus>,
    ) {
        let Transform { position, rotation, scale, z } =
            scene.get(node).copied().unwrap_or_default();
        self.values = [position.x, position.y, z, scale.x, scale.y, rotation, 0.0, 0.0, 0.0];
        self.is_3d = scene.has::<Transform3>(node);
        if let Some(&Transform3 { position: at, rotation, scale }) = scene.get(node) {
            let (yaw, pitch, roll) = rotation.normalize().to_euler(EulerRot::YXZ);
            // Adding zero makes -0 into 0.
            self.values =
                [at.x, at.y, at.z, scale.x, scale.y, scale.z, yaw, pitch, roll].map(|n| n + 0.0);
        }
        let Sketch { row, pad, hair, .. } = panel.sketch;
        let gap = (pad / 2.0).ceil();
        let mut next_line =
            || inset(cut_top(area, row + gap + 2.0 * hair), pad, (gap / 2.0).floor());
        for first in (0..self.numbers().len()).step_by(3) {
            let mut line = next_line();
            let width = ((line.size().x - 2.0 * gap) / 3.0).floor();
            for (index, number) in self.numbers().iter().enumerate().skip(first).take(3) {
                let focused = focus == Some(Focus::Number(index));
                let entry = panel.well(cut_left(&mut line, width), focused, Act::Number(index));
                cut_left(&mut line, gap);
                let entry = panel.sketch.text(entry, &format!("{} ", number.label), BLUE);
                if focused {
                    self.field.show(cx, &mut panel.sketch, entry, "");
                } else {
                    let text = fitted(self.values[index], panel.sketch.columns(entry.size().x));
                    panel.sketch.text_right(entry, &text, INK);
                }
            }
        }
        let (mut line, parent) = (next_line(), scene.parent(node));
        type IsOn = fn(&Scene, NodeId) -> bool;
        let switches: [(_, IsOn); 2] =
            [("visible", Scene::is_visible), ("enabled", Scene::is_enabled)];
        let mut inherited = false;
        for (name, is_on) in switches {
            let on = is_on(scene, node);
            inherited |= parent.is_some_and(|parent| !is_on(scene, parent));
            let label = format!("{} {name}", if on { "●" } else { "○" });
            panel.button(&mut line, &label, on, Act::Switch(name, !on));
        }
        let world = scene.world(node).map_or(position, |world| world.position);
        if inherited {
            panel.sketch.text_right(line, "off above", FAINT);
        } else if let Some(world) = scene.world3(node).filter(|_| self.is_3d && parent.is_some()) {
            let [x, y, z] = world.position.to_array();
            panel.sketch.text_right(line, &format!("at {x:.1}, {y:.1}, {z:.1}"), FAINT);
        } else if parent.is_some() {
            panel.sketch.text_right(line, &format!("at {:.0}, {:.0}", world.x, world.y), FAINT);
        }
        cut_top(area, gap);
    }

    fn hear_replies(&mut self, cx: &LocalContext<'_>) {
        for reply in cx.replies.iter().filter(|reply| reply.line.starts_with("edit ")) {
            self.complaint =
                reply.result.as_ref().err().map(|error| (error.to_string(), COMPLAINT));
        }
        self.complaint.take_if(|(_, left)| {
            *left -= cx.frame_time.as_secs_f32();
            *left < 0.0
        });
    }
}

/// `value` with as many of three decimals as it needs and `columns` allow.
fn fitted(value: f32, columns: usize) -> String {
    let with = |decimals: usize| match format!("{value:.decimals$}") {
        text if decimals == 0 => text,
        text => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
    };
    (1..=3).rev().map(with).find(|text| text.len() <= columns).unwrap_or_else(|| with(0))
}
