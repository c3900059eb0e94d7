//! What choosing an item of a menu does.

use super::Confirm;
use crate::Words;
use footlight_core::{Context, Screen};
use footlight_scene::Component;
use std::fmt;
use std::rc::Rc;

/// What choosing an item of a [`Menu`](super::Menu) or a [`Pause`](super::Pause) does.
#[derive(Clone)]
#[must_use]
pub struct Action {
    name: &'static str,
    /// It holds only values that it clones, so it is no state.
    run: Rc<dyn Fn(&mut Context<'_>)>,
    question: Option<Words>,
    pub(super) conditions: Vec<fn(&mut Context<'_>) -> bool>,
}

impl Action {
    fn of(name: &'static str, run: impl Fn(&mut Context<'_>) + 'static) -> Self {
        Self { name, run: Rc::new(run), question: None, conditions: Vec::new() }
    }

    /// Opens `screen` over the menu.
    pub fn open(screen: impl Screen) -> Self {
        Self::of("open", move |cx| cx.screens.push(screen.clone()))
    }

    /// Opens `screen` in place of the menu.
    pub fn replace(screen: impl Screen) -> Self {
        Self::of("replace", move |cx| cx.screens.replace(screen.clone()))
    }

    /// Opens `screen` in place of all the screens.
    pub fn go_to(screen: impl Screen) -> Self {
        Self::of("go_to", move |cx| cx.screens.go_to(screen.clone()))
    }

    /// Closes the menu. Cancelling chooses the first item that does this.
    pub fn back() -> Self {
        Self::of("back", |cx| cx.screens.pop())
    }

    /// Closes the menu, with `answer` for the screen that opened it.
    pub fn answer(answer: impl Component) -> Self {
        Self::of("answer", move |cx| cx.screens.pop_with(answer.clone()))
    }

    /// Calls `function` with the menu's context.
    pub fn call(function: fn(&mut Context<'_>)) -> Self {
        Self::of("call", function)
    }

    /// Ends the game. Its item is hidden on a web page or in a host's view, which a player leaves in
    /// other ways.
    pub fn quit() -> Self {
        Self::of("quit", |cx| cx.app.quit(0)).when(|cx| !cx.settings.window().hosted)
    }

    /// This, once the player has said yes to `question`.
    pub fn confirm(self, question: impl Into<Words>) -> Self {
        Self { question: Some(question.into()), ..self }
    }

    /// This, with its item shown only if `condition` holds. That is asked when the menu opens or
    /// is uncovered, and after each choice.
    pub fn when(mut self, condition: fn(&mut Context<'_>) -> bool) -> Self {
        self.conditions.push(condition);
        self
    }

    pub(super) fn is_back(&self) -> bool {
        self.name == "back"
    }

    /// Does it, or asks its question.
    pub(super) fn begin(&self, cx: &mut Context<'_>) {
        match &self.question {
            Some(question) => cx.screens.push(Confirm::new(question.clone())),
            None => self.run(cx),
        }
    }

    pub(super) fn asks(&self) -> bool {
        self.question.is_some()
    }

    pub(super) fn run(&self, cx: &mut Context<'_>) {
        (self.run)(cx);
    }
}

impl fmt::Debug for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
