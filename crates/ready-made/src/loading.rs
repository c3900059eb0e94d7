//! A bar that fills while assets load.

use super::{Action, add, line, page};
use footlight_core::{Context, Group, Result, Screen};
use footlight_describe::Describe;
use footlight_scene::NodeId;
use footlight_ui::{
    Button, Class, Label, Layout, Panel, Progress, Scroll, UseUi, Words, em, percent, tr,
};

/// More than this are counted and not listed.
const MOST_ERRORS: usize = 50;

/// Loads a group behind a progress bar, and gives way to another screen. If anything fails it lists
/// the errors, and lets the player continue or quit.
#[derive(Clone, Debug, Describe)]
#[describe(screen)]
#[must_use]
pub struct Loading {
    group: Group,
    next: Action,
    title: Words,
    seconds: f32,
    page: NodeId,
    has_failed: bool,
}

/// Keeps the last group in memory, since the next screen may not ask for all of it at once.
#[derive(Clone, Debug, Describe)]
#[describe(value)]
struct Loaded(Group);

impl Loading {
    /// Starts `group` when it opens, and gives way to `next` when that is done.
    pub fn new(group: Group, next: impl Screen) -> Self {
        let (next, title) = (Action::replace(next), tr("ui-loading"));
        Self { group, next, title, seconds: 0.0, page: NodeId::default(), has_failed: false }
    }

    /// This with `title` in place of "Loading".
    pub fn title(self, title: impl Into<Words>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// This, lasting for at least `seconds`, so that its title can be read.
    pub fn at_least(self, seconds: f32) -> Self {
        Self { seconds, ..self }
    }

    fn show_errors(&mut self, cx: &mut Context<'_>) {
        self.has_failed = true;
        cx.scene.despawn(self.page);
        self.page = page(cx);
        let layout = Layout::column().width(em(30.0)).max_width(percent(100.0));
        let panel = add(cx, self.page, "failure", (Panel, layout));
        line(
            cx,
            panel,
            "heading",
            tr("ui-loading-failed").arg("count", self.group.errors().count()),
        );
        let errors = add(cx, panel, "errors", Scroll);
        for error in self.group.errors().take(MOST_ERRORS) {
            add(cx, errors, "error", (Label::new(error.to_string()), Class("error")));
        }
        let buttons = add(cx, panel, "buttons", Layout::grid(2));
        add(cx, buttons, "continue", Button::new(tr("ui-continue")));
        add(cx, buttons, "quit", Button::new(tr("ui-quit")));
        cx.ui().focus(buttons);
    }
}

impl Screen for Loading {
    fn init(&mut self, cx: &mut Context<'_>) -> Result {
        cx.assets.start(&mut self.group);
        self.page = page(cx);
        line(cx, self.page, "heading", self.title.clone());
        add(cx, self.page, "progress", (Progress::new(0.0), Layout::new().width(em(16.0))));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context<'_>) -> Result {
        let waited = if self.seconds > 0.0 { cx.time.elapsed() / self.seconds } else { 1.0 };
        if let Some(bar) = cx.ui().get::<Progress>("progress") {
            bar.value = self.group.progress().min(waited);
        }
        let is_done = !self.has_failed && self.group.is_done();
        if is_done && self.group.errors().next().is_some() {
            self.show_errors(cx);
        } else if is_done && waited >= 1.0 || cx.ui().clicked("continue") {
            cx.resources.insert(Loaded(self.group.clone()));
            self.next.run(cx);
        } else if cx.ui().clicked("quit") {
            cx.app.quit(1);
        }
        Ok(())
    }
}
