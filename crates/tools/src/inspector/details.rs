//! What is selected: a node's transform and switches, and below them its [values](super::values).

use super::tree::Item;
use super::values::{self, Entry, Row, Value};
use super::{Act, Focus};
use crate::form::{Clicks, Form};
use crate::look::{self, AMBER, BLUE, FAINT, GREEN, INK};
use footlight_core::LocalContext;
use footlight_scene::{NodeId, Scene, Transform, Transform3};
use footlight_text::Align;
use footlight_ui::{Button, Class, Layout, TextField, UseUi};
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
    list: NodeId,
    /// Those of the [`numbers`](Self::numbers), as they were last shown.
    pub values: [f32; 9],
    is_3d: bool,
    /// As they were last shown.
    shown_values: Vec<Value>,
    rows: Vec<Row>,
    /// That of the field that is being typed.
    pub path: String,
    /// The text field that is being typed in. It goes when its row is scrolled away.
    pub field: NodeId,
    /// What that last held.
    text: String,
    /// Counts the times that typing has begun, so that each has a new field.
    typings: u32,
    /// The field's row is to be scrolled into view.
    revealing: bool,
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
        self.shown_values.iter().enumerate().skip(from).find_map(|(index, row)| match row {
            Value::Field(entry) if entry.can_edit() => Some((index, entry.clone())),
            _ => None,
        })
    }

    pub fn type_over(&mut self, text: String) {
        (self.field, self.typings, self.revealing) = (NodeId::default(), self.typings + 1, true);
        (self.text, self.untouched) = (text.clone(), text);
    }

    pub fn typed(&self, cx: &LocalContext<'_>) -> Option<String> {
        let text = cx.scene.get::<TextField>(self.field).map_or(&self.text, |field| &field.text);
        (*text != self.untouched).then(|| text.clone())
    }

    fn add_field(&mut self, form: &mut Form<'_, '_, Act>, class: &'static str) {
        self.text = self.typed(form.cx).unwrap_or_else(|| self.untouched.clone());
        self.field = form.keep(format!("typing {}", self.typings), || {
            let mut field = TextField::new(&self.text).limit(1000);
            field.select(0..usize::MAX);
            (field, Class(class), Layout::new().width(0.0).grow(1.0))
        });
    }

    /// Adds its widgets to a `panel` that is `width` points wide.
    pub fn lay_out(
        &mut self,
        panel: &mut Form<'_, '_, Act>,
        item: Item,
        focus: Option<Focus>,
        width: f32,
    ) {
        let (game, is_new) = (panel.cx.game, self.shown.replace(item) != Some(item));
        self.complaint.take_if(|_| is_new);
        let (node, screen) = (item.node(), item.screen(&game.screens));
        let (title, note);
        (title, note, self.shown_values) = match (node, screen) {
            (Some(node), Some(screen)) => {
                let tag = screen.scene.tag(node).filter(|tag| !tag.is_empty());
                (tag.unwrap_or("_"), node.to_string(), Value::of(panel.cx, screen.scene, node))
            }
            (None, Some(screen)) => {
                let values = [
                    Value::pretty(screen.name, screen.value),
                    Value::pretty("State", screen.state),
                ];
                (screen.name, format!("blocks {:?}", screen.blocks), values.into())
            }
            _ => {
                ("The whole game", String::new(), vec![Value::pretty("Resources", &game.resources)])
            }
        };
        let mut details = panel.open("details", Layout::column().height(0.0).grow(1.1).gap(0.0));
        let mut bar = details.bar("title");
        bar.rest(title, AMBER, Align::Start);
        bar.text(&note, FAINT);
        drop(bar);
        let mut editors = details.open("editors", Layout::column().padding((6.0, 3.0)).gap(3.0));
        if let Some((node, screen)) = node.zip(screen) {
            self.lay_out_numbers(&mut editors, screen.scene, node, focus);
            self.lay_out_switches(&mut editors.open("switches", Layout::row()), screen.scene, node);
        }
        drop(editors);

        self.hear_replies(details.cx);
        let complaint = self.complaint.as_ref().map(|(text, _)| &**text);
        let typed = matches!(focus, Some(Focus::Field(_))).then_some(&*self.path);
        let columns = look::columns(details.cx, width).saturating_sub(2);
        self.rows = values::rows(&self.shown_values, complaint, typed, columns);
        self.list = details.list("values", self.rows.len(), 1.0);
        let is_typed = |row: &Row| self.entry_of(row).is_some_and(|it| Some(&*it.path) == typed);
        let typed =
            self.rows.iter().position(is_typed).filter(|_| std::mem::take(&mut self.revealing));
        typed.or(is_new.then_some(0)).inspect(|&row| details.cx.ui().show_row(self.list, row));
    }

    fn entry_of(&self, row: &Row) -> Option<&Entry> {
        let &Row::Field(index) = row else { return None };
        if let Value::Field(entry) = &self.shown_values[index] { Some(entry) } else { None }
    }

    pub fn fill(
        &mut self,
        cx: &mut LocalContext<'_>,
        clicks: &mut Clicks<Act>,
        focus: Option<Focus>,
    ) {
        Form::rows(cx, clicks, self.list, |form, index| match self.rows.get(index) {
            Some(Row::Text(name, text, color)) => {
                form.text(if name.is_empty() { "\u{a0}" } else { name }, GREEN);
                form.rest(text, *color, Align::Start);
            }
            Some(row @ &Row::Field(index)) => {
                let Some(entry) = self.entry_of(row) else { return };
                form.text(&format!("  {}", entry.label), BLUE);
                if matches!(focus, Some(Focus::Field(_))) && entry.path == self.path {
                    form.style("well");
                    return self.add_field(form, "bare");
                } else if entry.can_edit() {
                    form.style("choice-row");
                    form.means(Act::Field(index));
                }
                form.rest(&entry.text, if entry.can_edit() { INK } else { FAINT }, Align::Start);
            }
            None => {}
        });
    }

    fn lay_out_numbers(
        &mut self,
        editors: &mut Form<'_, '_, Act>,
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
        let mut grid = editors.open("numbers", Layout::grid(3).gap(3.0));
        for (index, number) in self.numbers().iter().enumerate() {
            let mut cell = grid.open("cell", Layout::row());
            if focus == Some(Focus::Number(index)) {
                self.add_field(&mut cell, "box");
            } else {
                let layout = Layout::row().width(0.0).grow(1.0);
                let mut well = cell.open(number.field, (Button::new(""), Class("number"), layout));
                well.means(Act::Number(index));
                well.text(number.label, BLUE);
                well.rest(&fitted(self.values[index], 7), INK, Align::End);
            }
        }
    }

    fn lay_out_switches(&self, line: &mut Form<'_, '_, Act>, scene: &Scene, node: NodeId) {
        type IsOn = fn(&Scene, NodeId) -> bool;
        let switches: [(_, IsOn); 2] =
            [("visible", Scene::is_visible), ("enabled", Scene::is_enabled)];
        let (parent, mut inherited) = (scene.parent(node), false);
        for (name, is_on) in switches {
            let on = is_on(scene, node);
            inherited |= parent.is_some_and(|parent| !is_on(scene, parent));
            let label = format!("{} {name}", if on { "●" } else { "○" });
            line.button(name, &label, on, Act::Switch(name, !on));
        }
        let note = match (scene.world3(node).filter(|_| self.is_3d), scene.world(node)) {
            _ if inherited => "off above".to_owned(),
            _ if parent.is_none() => String::new(),
            (Some(world), _) => format!(
                "at {:.1}, {:.1}, {:.1}",
                world.position.x, world.position.y, world.position.z
            ),
            (_, Some(world)) => format!("at {:.0}, {:.0}", world.position.x, world.position.y),
            _ => String::new(),
        };
        line.rest(&note, FAINT, Align::End);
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
