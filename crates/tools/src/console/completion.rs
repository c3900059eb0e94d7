//! What the word at the end of the console's line could be.

use super::built_in::commands;
use crate::form::Form;
use crate::look::{AMBER, BLUE, FAINT};
use footlight_core::LocalContext;
use footlight_text::Align;
use std::collections::BTreeSet;

const FIELDS: [&str; 8] = ["x", "y", "z", "rotation", "scale_x", "scale_y", "visible", "enabled"];
/// The most nodes of one screen whose tags are offered.
const MOST_NODES: usize = 2000;

#[derive(Default)]
pub(super) struct Completion {
    /// The line that the rest is for.
    line: String,
    /// Where its last word starts.
    start: usize,
    choices: Vec<String>,
    /// The one that Tab has stepped to.
    chosen: Option<usize>,
    /// That of the line's command.
    help: Option<String>,
}

impl Completion {
    pub fn follow(&mut self, cx: &LocalContext<'_>, line: &str) {
        if line == self.line && !line.is_empty() {
            return;
        }
        let start = line.rfind(' ').map_or(0, |space| space + 1);
        let (before, word) = (line[..start].to_lowercase(), line[start..].to_lowercase());
        let (before, commands) = (Vec::from_iter(before.split_whitespace()), commands(cx));
        let screens = cx.game.screens.iter();
        let mut choices: BTreeSet<&str> = match before[..] {
            [] | ["help"] => commands.keys().copied().collect(),
            ["set"] => cx.game.settings.names().collect(),
            ["dump"] => screens.map(|screen| screen.name).collect(),
            ["edit"] => screens
                .flat_map(|screen| {
                    let nodes = screen.scene.search(&word).into_iter().take(MOST_NODES);
                    nodes.filter_map(move |node| screen.scene.tag(node))
                })
                .collect(),
            ["edit", .., "visible" | "enabled"] => ["true", "false"].into(),
            ["edit", ..] if before.len() % 2 == 0 => FIELDS.into(),
            _ => BTreeSet::new(),
        };
        choices.retain(|choice| !choice.is_empty() && choice.to_lowercase().starts_with(&word));
        let name = before.first().copied().unwrap_or(&word);
        *self = Self {
            line: line.to_owned(),
            start,
            choices: choices.into_iter().map(str::to_owned).collect(),
            chosen: None,
            help: commands.get(name).map(|help| format!("{name} {help}")),
        };
    }

    /// The line after a press of Tab: with all that the choices have in common, or else the next one.
    pub fn complete(&mut self) -> String {
        let word = match (&self.choices[..], self.ghost()) {
            ([], _) => return self.line.clone(),
            ([only], _) => format!("{only} "),
            (_, "") => {
                let next = self.chosen.map_or(0, |chosen| (chosen + 1) % self.choices.len());
                self.choices[*self.chosen.insert(next)].clone()
            }
            _ => self.common().to_owned(),
        };
        self.line.replace_range(self.start.., &word);
        // After a whole word, the next `follow` must start afresh.
        if self.choices.len() == 1 { std::mem::take(self).line } else { self.line.clone() }
    }

    /// What Tab would add.
    fn ghost(&self) -> &str {
        self.common().get(self.line.len().saturating_sub(self.start)..).unwrap_or_default()
    }

    fn common(&self) -> &str {
        let (Some(first), Some(last)) = (self.choices.first(), self.choices.last()) else {
            return "";
        };
        let same = first.chars().zip(last.chars()).take_while(|(a, b)| a == b);
        &first[..same.map(|(c, _)| c.len_utf8()).sum()]
    }

    /// Shows the choices, or the command's help.
    pub fn show(&self, form: &mut Form<'_, '_, ()>) {
        if let Some(help) = self.help.as_ref().filter(|_| self.choices.len() < 2) {
            return form.rest(help, FAINT, Align::Start);
        }
        let next = self.chosen.map_or(0, |chosen| chosen + 1);
        self.chosen.inspect(|&chosen| form.text(&format!("{} ", self.choices[chosen]), AMBER));
        let others = &self.choices[next..self.choices.len().min(next + 40)];
        form.rest(&others.join("  "), BLUE, Align::Start);
    }
}
