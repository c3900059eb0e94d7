//! Screens that ask one thing, and answer the screen that opened them.

use super::{DIM, add, dialog, freezes, line};
use footlight_core::{Backdrop, Blocks, Context, Result, Screen};
use footlight_describe::Describe;
use footlight_scene::NodeId;
use footlight_ui::{Button, Class, Layout, TextField, UseUi, Words, em, tr};

/// The answer of [`Confirm`]: whether the player said yes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Describe)]
#[describe(value)]
pub struct Confirmed(pub bool);

/// Asks a question, and answers [`Confirmed`]. No has the focus, and cancelling is no.
#[derive(Clone, Debug, Describe)]
#[describe(screen)]
#[must_use]
pub struct Confirm {
    question: Words,
    yes: Words,
    no: Words,
}

impl Confirm {
    /// Asks `question`.
    pub fn new(question: impl Into<Words>) -> Self {
        Self { question: question.into(), yes: tr("ui-yes"), no: tr("ui-no") }
    }

    /// This with `words` in place of "Yes".
    pub fn yes(self, words: impl Into<Words>) -> Self {
        Self { yes: words.into(), ..self }
    }

    /// This with `words` in place of "No".
    pub fn no(self, words: impl Into<Words>) -> Self {
        Self { no: words.into(), ..self }
    }
}

impl Screen for Confirm {
    fn blocks(&self) -> Blocks {
        freezes()
    }

    fn backdrop(&self) -> Backdrop {
        DIM
    }

    fn init(&mut self, cx: &mut Context<'_>) -> Result {
        let panel = dialog(cx, Layout::column().width(em(22.0)).gap(em(0.9)));
        line(cx, panel, "label", self.question.clone());
        let buttons = add(cx, panel, "buttons", Layout::grid(2));
        add(cx, buttons, "yes", Button::new(self.yes.clone()));
        add(cx, buttons, "no", Button::new(self.no.clone()));
        cx.ui().focus("no");
        Ok(())
    }

    fn update(&mut self, cx: &mut Context<'_>) -> Result {
        let yes = cx.ui().clicked("yes");
        if yes || cx.ui().clicked("no") || cx.ui().cancelled() {
            cx.screens.pop_with(Confirmed(yes));
        }
        Ok(())
    }
}

/// The answer of [`NameEntry`]: a name that is trimmed and not empty.
#[derive(Clone, Debug, PartialEq, Eq, Describe)]
#[describe(value)]
pub struct Named(pub String);

/// Asks for a name, and answers [`Named`]. Cancelling closes it with no answer.
#[derive(Clone, Debug, Describe)]
#[describe(screen)]
#[must_use]
pub struct NameEntry {
    title: Words,
    field: TextField,
    ok: NodeId,
}

impl NameEntry {
    /// Asks for a name of up to 16 characters.
    pub fn new() -> Self {
        let field = TextField::new("").placeholder(tr("ui-name-placeholder")).limit(16);
        Self { title: tr("ui-name-title"), field, ok: NodeId::default() }
    }

    /// This with `title` as its question.
    pub fn title(self, title: impl Into<Words>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// This, offering `name`. It is selected, so typing replaces it.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.field.text = name.into();
        self.field.select(0..usize::MAX);
        self
    }

    /// This, taking up to `characters`.
    pub fn limit(self, characters: usize) -> Self {
        Self { field: self.field.limit(characters), ..self }
    }
}

impl Default for NameEntry {
    fn default() -> Self {
        Self::new()
    }
}

impl Screen for NameEntry {
    fn blocks(&self) -> Blocks {
        freezes()
    }

    fn backdrop(&self) -> Backdrop {
        DIM
    }

    fn init(&mut self, cx: &mut Context<'_>) -> Result {
        let panel = dialog(cx, Layout::column().width(em(20.0)).gap(em(0.7)));
        line(cx, panel, "heading", self.title.clone());
        add(cx, panel, "name", self.field.clone());
        let buttons = add(cx, panel, "buttons", Layout::grid(2));
        self.ok = add(cx, buttons, "ok", (Button::new(tr("ui-ok")), Class("primary")));
        add(cx, buttons, "cancel", Button::new(tr("ui-cancel")));
        cx.scene.set_enabled(self.ok, !self.field.text.trim().is_empty());
        Ok(())
    }

    fn update(&mut self, cx: &mut Context<'_>) -> Result {
        if let Some(field) = cx.ui().changed::<TextField>("name") {
            self.field = field.clone();
            cx.scene.set_enabled(self.ok, !self.field.text.trim().is_empty());
        }
        let name = self.field.text.trim();
        if !name.is_empty() && (cx.ui().clicked("name") || cx.ui().clicked(self.ok)) {
            cx.screens.pop_with(Named(name.to_owned()));
        } else if cx.ui().cancelled() || cx.ui().clicked("cancel") {
            cx.screens.pop();
        }
        Ok(())
    }
}
