//! What choosing an item of a menu does.

use super::Confirm;
use footlight_core::{Context, Screen, SomeAnswer, SomeScreen};
use footlight_describe::Describe;
use footlight_scene::Component;
use footlight_ui::Words;
use std::fmt;

/// What choosing an item of a [`Menu`](super::Menu) or a [`Pause`](super::Pause) does.
#[derive(Clone, Describe)]
#[must_use]
pub struct Action {
    effect: Effect,
    question: Option<Words>,
    conditions: Vec<Condition>,
}

#[derive(Clone, Describe)]
enum Effect {
    Open(SomeScreen),
    Replace(SomeScreen),
    GoTo(SomeScreen),
    Back,
    Answer(SomeAnswer),
    Call(fn(&mut Context<'_>)),
    Quit,
}

#[derive(Clone, Describe)]
struct Condition(fn(&mut Context<'_>) -> bool);

impl Action {
    fn of(effect: Effect) -> Self {
        Self { effect, question: None, conditions: Vec::new() }
    }

    /// Opens `screen` over the menu.
    pub fn open(screen: impl Screen) -> Self {
        Self::of(Effect::Open(SomeScreen::of(screen)))
    }

    /// Opens `screen` in place of the menu.
    pub fn replace(screen: impl Screen) -> Self {
        Self::of(Effect::Replace(SomeScreen::of(screen)))
    }

    /// Opens `screen` in place of all the screens.
    pub fn go_to(screen: impl Screen) -> Self {
        Self::of(Effect::GoTo(SomeScreen::of(screen)))
    }

    /// Closes the menu. Cancelling chooses the first item that does this.
    pub fn back() -> Self {
        Self::of(Effect::Back)
    }

    /// Closes the menu, with `answer` for the screen that opened it.
    pub fn answer(answer: impl Component) -> Self {
        Self::of(Effect::Answer(SomeAnswer::of(answer)))
    }

    /// Calls `function` with the menu's context.
    pub fn call(function: fn(&mut Context<'_>)) -> Self {
        Self::of(Effect::Call(function))
    }

    /// Ends the game. Its item is hidden on a web page or in a host's view, which a player leaves in
    /// other ways.
    pub fn quit() -> Self {
        Self::of(Effect::Quit)
    }

    /// This, once the player has said yes to `question`.
    pub fn confirm(self, question: impl Into<Words>) -> Self {
        Self { question: Some(question.into()), ..self }
    }

    /// This, with its item shown only if `condition` holds. That is asked when the menu opens or
    /// is uncovered, and after each choice.
    pub fn when(mut self, condition: fn(&mut Context<'_>) -> bool) -> Self {
        self.conditions.push(Condition(condition));
        self
    }

    pub(crate) fn is_back(&self) -> bool {
        matches!(self.effect, Effect::Back)
    }

    pub(crate) fn is_offered(&self, cx: &mut Context<'_>) -> bool {
        !(matches!(self.effect, Effect::Quit) && cx.settings.window().hosted)
            && self.conditions.iter().all(|it| it.0(cx))
    }

    /// Does it, or asks its question.
    pub(crate) fn begin(&self, cx: &mut Context<'_>) {
        match &self.question {
            Some(question) => cx.screens.push(Confirm::new(question.clone())),
            None => self.run(cx),
        }
    }

    pub(crate) fn asks(&self) -> bool {
        self.question.is_some()
    }

    pub(crate) fn run(&self, cx: &mut Context<'_>) {
        match &self.effect {
            Effect::Open(screen) => screen.push(cx.screens),
            Effect::Replace(screen) => screen.replace(cx.screens),
            Effect::GoTo(screen) => screen.go_to(cx.screens),
            Effect::Back => cx.screens.pop(),
            Effect::Answer(answer) => answer.pop_with(cx.screens),
            Effect::Call(function) => function(cx),
            Effect::Quit => cx.app.quit(0),
        }
    }
}

impl fmt::Debug for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.effect {
            Effect::Open(_) => "open",
            Effect::Replace(_) => "replace",
            Effect::GoTo(_) => "go_to",
            Effect::Back => "back",
            Effect::Answer(_) => "answer",
            Effect::Call(_) => "call",
            Effect::Quit => "quit",
        })
    }
}
